"""An embedded chunk's offset index and column index."""

import zlib
from typing import NamedTuple

import numpy as np

from inlay._errors import CorruptFileError
from inlay._format.footer import ChunkDescription
from inlay._format.storage import Extent, Storage
from inlay._format.thrift import Thrift
from inlay._vector import RowNumbers

# A page's location is seven varints: three field headers, each before its number, and a stop.
_LOCATION_MARKS = {0: 0x16, 2: 0x15, 4: 0x16, 6: 0}
_NULL_PAGES, _MINIMA, _MAXIMA = 1, 2, 3


class Span(NamedTuple):
    """Adjacent data pages."""

    extent: Extent
    rows: range
    pages: int


class PageBounds(NamedTuple):
    pages: list[int]
    """The pages that hold a value."""
    minima: list[bytes]
    maxima: list[bytes]


class PageIndex:
    """Reads the offset index at once. `starts` and `first_rows` end with the chunk's ends."""

    def __init__(
        self, storage: Storage, chunk: ChunkDescription, checksums: memoryview, rows: int
    ) -> None:
        self._storage = storage
        self._checksums = checksums
        offsets, self._column_index = chunk.page_indexes()
        extent = chunk.extent()
        found = _locations(self._read(offsets, 1, "offset index"))
        self.starts: RowNumbers = np.append(found[:, 0], extent.start + extent.size)
        self.first_rows: RowNumbers = np.append(found[:, 2], rows)
        if len(found) and not (
            self.starts[0] > extent.start
            and (np.diff(self.starts) == found[:, 1]).all()
            and self.first_rows[0] == 0
            and (np.diff(self.first_rows) > 0).all()
        ):
            raise CorruptFileError("the offset index does not fit its chunk")

    def __len__(self) -> int:
        """The number of pages, or 0 if the index is missing or in a spelling that is not ours."""
        return len(self.starts) - 1

    def spans(self, wanted: RowNumbers) -> list[Span]:
        """The pages that hold these rows, with any gap that is cheaper to read than to skip."""
        pages = np.flatnonzero(np.diff(wanted.searchsorted(self.first_rows)))
        gaps = self.starts[pages[1:]] - self.starts[pages[:-1] + 1]
        (breaks,) = (gaps > self._storage.window // 16).nonzero()
        firsts = pages[np.append(0, breaks + 1)].tolist()
        ends = (pages[np.append(breaks, -1)] + 1).tolist()
        starts, rows = self.starts.tolist(), self.first_rows.tolist()
        return [
            Span(Extent(starts[a], starts[b] - starts[a]), range(rows[a], rows[b]), b - a)
            for a, b in zip(firsts, ends, strict=True)
        ]

    def bounds(self) -> PageBounds | None:
        if not (data := self._read(self._column_index, 0, "column index")):
            return None
        index = Thrift(data, "the column index").struct(last=_MAXIMA)
        lists = [index.get(field) for field in (_NULL_PAGES, _MINIMA, _MAXIMA)]
        nulls, minima, maxima = (each if isinstance(each, list) else [] for each in lists)
        if not len(nulls) == len(minima) == len(maxima) == len(self) or (
            {*map(type, nulls + minima + maxima)} != {memoryview}
        ):
            raise CorruptFileError("the column index does not fit its chunk")
        pages = [page for page, flag in enumerate(nulls) if flag != b"\1"]
        return PageBounds(pages, *([bytes(each[p]) for p in pages] for each in (minima, maxima)))

    def _read(self, extent: Extent | None, place: int, what: str) -> bytes:
        data = b"" if extent is None else self._storage.read(*extent)
        if zlib.crc32(data).to_bytes(4, "little") != self._checksums[4 * place : 4 * place + 4]:
            raise CorruptFileError(f"the {what} fails its checksum")
        return data


def _locations(data: bytes) -> RowNumbers:
    """Each page's offset, size and first row. Python's own loops would cost more than they save."""
    none = np.empty((0, 3), np.int64)
    if not data.startswith(b"\x19"):
        return none
    cursor = Thrift(data[1:], "the offset index")
    count = cursor.list_header()[0]
    stored = np.frombuffer(cursor.rest(), np.uint8)
    ends = np.flatnonzero(stored < 0x80)[: 7 * count] + 1
    lengths = np.diff(ends, prepend=0)
    if not count or len(ends) < 7 * count or lengths.max() > 9:
        return none
    starts = ends - lengths
    shifts = 7 * (np.arange(ends[-1]) - starts.repeat(lengths))
    bits = (stored[: ends[-1]] & 0x7F).astype(np.int64) << shifts
    numbers: RowNumbers = np.add.reduceat(bits, starts).reshape(count, 7)
    if (numbers[:, list(_LOCATION_MARKS)] != list(_LOCATION_MARKS.values())).any():
        return none
    return numbers[:, 1::2] >> 1
