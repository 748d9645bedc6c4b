"""What can go wrong with a file, and where."""


class InlayError(OSError):
    """A file or table cannot be read. A failure of the storage is a plain `OSError` instead."""


class CorruptFileError(InlayError):
    """The file is damaged, or is not Parquet."""


class NewerFormatError(InlayError):
    """The file was written by a newer version of Inlay."""


class DecoderError(InlayError):
    """A decoder is missing or refused, or it trapped, passed a limit or answered wrongly."""


class OutOfRangeError(InlayError):
    """A stored value does not fit the type that it is read as."""


class TableError(InlayError):
    """The files do not make one table."""


class FallbackWarning(UserWarning):
    """A dual file is being read from its standard pages, because its embedded copies failed."""


class at:
    """A context that puts the place in front of the message of any `InlayError`."""

    def __init__(self, place: object) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InlayError):
            error.args = (f"{self._place}: {error}",)
