"""The end of a file: footer, trailer and index."""

import hashlib
import struct
import zlib
from typing import NamedTuple

from inlay._errors import CorruptFileError, InlayError, NewerFormatError
from inlay._format.cursor import Cursor
from inlay._format.footer import ChunkDescription
from inlay._format.storage import Extent, Storage

_TRAILER = struct.Struct("<32s32sQIHH8s")
_DUAL, _COMPACT = 1, 2
_WRAPS = 1


class Entry:
    """What the index says about one chunk of the footer."""

    def __init__(self, data: memoryview) -> None:
        self._fields = Cursor(data, "an entry of the index").tagged_fields()

    @property
    def is_embedded(self) -> bool:
        return 1 in self._fields

    @property
    def copy(self) -> ChunkDescription:
        """A dual file's embedded copy."""
        return ChunkDescription(self._fields.get(2, b""))

    @property
    def index_checksums(self) -> memoryview:
        return self._fields.get(3, memoryview(b""))

    def check_standard_pages(self, storage: Storage, chunk: Extent) -> None:
        """Compares a compact file's standard chunk, page headers included, with its checksums."""
        if 4 not in self._fields:
            raise CorruptFileError("the index has no checksums for a standard chunk")
        pages = Cursor(self._fields[4], "the list of checksums")
        window = Cursor(b"", "")
        position, end = chunk.start, chunk.start + chunk.size
        while pages.remaining:
            size = pages.varint()
            if size > window.remaining:
                ahead = max(size, min(storage.window, end - position))
                window = Cursor(storage.read(position, ahead), "a standard page")
            if zlib.crc32(window.take(size)) != int.from_bytes(pages.take(4), "little"):
                raise CorruptFileError(f"the standard page at offset {position} fails its checksum")
            position += size
        if position != end:
            raise CorruptFileError("a standard chunk's pages do not add up to its size")


class OriginalEntry(NamedTuple):
    """The foreign file that pages take their ranges from."""

    start: int
    """0 if it lies beside the file."""

    size: int
    sha256: bytes
    ends_crc: int

    @classmethod
    def parse(cls, data: bytes | memoryview, data_end: int) -> "OriginalEntry":
        fields = Cursor(data, "the index's description of the original")
        start, size, digest = fields.varint(), fields.varint(), bytes(fields.take(32))
        if start and start + size > data_end:
            raise CorruptFileError("the original lies outside the file's data")
        return cls(start, size, digest, int.from_bytes(fields.take(4), "little"))


class Index(NamedTuple):
    decoders: dict[str, Extent]
    """By hash, a head page that holds the module."""

    entries: list[memoryview]
    original: OriginalEntry | None


class Tail:
    """A file's footer, and its index if it has one."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        end = storage.read(storage.size - 8, 8) if storage.size >= 12 else b""
        if end.endswith(b"PARE"):
            raise InlayError("the file is encrypted, so it has no embedded pages: use pyarrow")
        if not end.endswith(b"PAR1"):
            raise CorruptFileError("not a Parquet file, or cut short: it does not end in PAR1")
        size = int.from_bytes(end[:4], "little")
        self._footer_start = storage.size - 8 - size
        lead = _TRAILER.size if self._footer_start >= 4 + _TRAILER.size else 0
        data = storage.read(self._footer_start - lead, lead + size)
        self.footer = data[lead:] + end
        """With its length and magic."""
        self._trailer = _TRAILER.unpack(data[:lead]) if data[:lead].endswith(b"INLAYIDX") else None
        self.is_dual = self._trailer is not None and self._trailer[5] == _DUAL

    def index(self) -> Index | None:
        if self._trailer is None:
            return None
        footer_hash, index_hash, start, size, version, layout, _ = self._trailer
        if version > 1:
            raise NewerFormatError(f"written by a newer version of Inlay, in format {version}")
        if version < 1 or start + size != self._footer_start - _TRAILER.size:
            raise CorruptFileError("the trailer is damaged")
        if hashlib.sha256(self.footer[:-8]).digest() != footer_hash:
            raise CorruptFileError("the footer does not match its hash")
        data = self._storage.read(start, size)
        if hashlib.sha256(data).digest() != index_hash:
            raise CorruptFileError("the index does not match its hash")
        index = Cursor(data, "the index")
        features = index.varint()
        if features & ~(_WRAPS if layout == _COMPACT else 0):
            raise NewerFormatError(f"written by a newer version of Inlay: features {features:#x}")
        if index.varint() != layout or layout not in (_DUAL, _COMPACT):
            raise CorruptFileError(f"the trailer's layout {layout} is unknown, or not the index's")
        fields = index.tagged_fields()
        result = Index({}, [], OriginalEntry.parse(fields.get(3, b""), start) if features else None)
        decoders = Cursor(fields.get(1, b""), "the list of decoders")
        while decoders.remaining:
            digest = decoders.take(32).hex()
            result.decoders[digest] = Extent(decoders.varint(), decoders.varint())
        entries = Cursor(fields.get(2, b""), "the list of chunks")
        while entries.remaining:
            result.entries.append(entries.sized())
        return result
