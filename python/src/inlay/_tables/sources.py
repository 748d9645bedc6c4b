"""What a caller names, as a list of files."""

import os
import posixpath
import re
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import IO, Any

import pyarrow as pa
import pyarrow.fs

from inlay._errors import InlayError, TableError
from inlay._original import Neighbour, no_neighbour
from inlay._tables.listing import Lister

_OneSource = str | os.PathLike[str] | IO[bytes]
Sources = _OneSource | Sequence[_OneSource]

_URI = re.compile("[a-zA-Z][a-zA-Z0-9+.-]+://|file:/")


@dataclass(frozen=True)
class Source:
    """A path in a file system, or a caller's own file."""

    name: str
    filesystem: pyarrow.fs.FileSystem | None = None
    borrowed: pa.NativeFile | None = None
    folders: tuple[str, ...] = ()
    """Those between the table's base and the file, which may name partitions."""

    def open(self) -> pa.NativeFile:
        if self.filesystem is None:
            return self.borrowed
        if isinstance(self.filesystem, pyarrow.fs.LocalFileSystem):
            return pa.OSFile(self.name)
        return self.filesystem.open_input_file(self.name)

    def neighbour(self, resources: ExitStack) -> Neighbour:
        """A sidecar's original, which has its name less the extension. `resources` closes it."""
        if self.filesystem is None:
            return no_neighbour()
        path = self.name.removesuffix(".parquet")
        name = posixpath.basename(path)
        if path == self.name or name in ("", ".", ".."):
            raise InlayError(
                "its data is in the file beside it, so its name must be that file's and then .parquet"
            )
        original, sidecar = self.filesystem.get_file_info([path, self.name])
        if not original.is_file:
            raise InlayError(f"the original, {name}, is missing: it must lie beside this file")
        file = resources.enter_context(Source(path, self.filesystem).open())
        is_local = isinstance(self.filesystem, pyarrow.fs.LocalFileSystem)
        return Neighbour(path, file, is_local and original.mtime_ns >= sidecar.mtime_ns)


def resolve(sources: Sources, filesystem: Any) -> list[Source]:
    if isinstance(sources, bytes):
        raise TypeError("source is a path or a file object: wrap bytes in io.BytesIO")
    given = list(sources) if isinstance(sources, list | tuple) else [sources]
    if not given:
        raise TableError("the list of sources is empty")
    if filesystem is not None and not isinstance(filesystem, pyarrow.fs.FileSystem):
        filesystem = pyarrow.fs.PyFileSystem(pyarrow.fs.FSSpecHandler(filesystem))
    listers: list[Lister] = []
    found: list[Source] = []
    bases = []
    for source in given:
        if not isinstance(source, str | os.PathLike):
            found.append(_borrow(source))
            continue
        system, path = _locate(os.fspath(source), filesystem)
        lister = next((each for each in listers if each.filesystem.equals(system)), None)
        if lister is None:
            listers.append(lister := Lister(system))
        base, paths = lister.list(path, alone=len(given) == 1)
        bases.append(base.rstrip("/").split("/"))
        found += [Source(each, system) for each in paths]
    if not found:
        raise TableError(f"there is no Parquet file in {', '.join(map(str, given))}")
    depth = len(os.path.commonprefix(bases))
    return [
        Source(
            each.name, each.filesystem, None, (*posixpath.dirname(each.name).split("/")[depth:],)
        )
        if each.filesystem is not None
        else each
        for each in found
    ]


def _locate(path: str, filesystem: Any) -> tuple[pyarrow.fs.FileSystem, str]:
    if filesystem is None and _URI.match(path):
        filesystem, path = pyarrow.fs.FileSystem.from_uri(path)
    elif filesystem is None:
        filesystem = pyarrow.fs.LocalFileSystem()
    if isinstance(filesystem, pyarrow.fs.LocalFileSystem):
        path = os.path.join(os.getcwd(), os.path.expanduser(path))
        # Going up from a link leads to its target's parent.
        path = os.path.realpath(path) if ".." in path.split(os.sep) else os.path.normpath(path)
        return filesystem, path.replace(os.sep, "/")
    return filesystem, _URI.sub("", path, count=1).rstrip("/") if _URI.match(path) else path


def _borrow(file: Any) -> Source:
    if isinstance(file, pa.Buffer):
        file = pa.BufferReader(file)
    elif not hasattr(file, "read") or not hasattr(file, "seek"):
        raise TypeError(f"source is a path, a seekable file or a list, not {type(file).__name__}")
    name = str(getattr(file, "name", "the file object"))
    return Source(name, borrowed=file if isinstance(file, pa.NativeFile) else _Lent.wrap(file))


class _Lent:
    """A caller's file, which pyarrow must not close."""

    def __init__(self, file: IO[bytes]) -> None:
        self.read, self.seek, self.tell = file.read, file.seek, file.tell
        self.closed = False

    @classmethod
    def wrap(cls, file: IO[bytes]) -> pa.NativeFile:
        if not isinstance(file.read(0), bytes):
            raise TypeError("the file must be opened in binary mode")
        return pa.PythonFile(cls(file), "r")

    def close(self) -> None:
        self.closed = True
