"""Walks through the pages of an embedded chunk, and checks their framing."""

import functools
import re
import zlib
from collections.abc import Iterator, Sequence

from inlay._errors import CorruptFileError
from inlay._format.bodies import MAX_PAGE_BYTES, ColumnType, Head, Page
from inlay._format.cursor import VARINT, varint_value
from inlay._format.page_index import Span
from inlay._format.storage import Extent, Storage
from inlay._format.thrift import Thrift, number_at

_ENCODING = 18764
_DATA_PAGE, _DICTIONARY_PAGE = 0, 2
_HEADER_ROOM = 1024

# Headers as Inlay spells them, with size, CRC and count. Any other goes to the Thrift parser.
_USUAL_HEADERS = {
    kind: re.compile(pattern % ((VARINT,) * 3))
    for kind, pattern in {
        _DATA_PAGE: rb"\x15\0\x15%b\x15\1\x15%b\x1c\x15%b\x15\x98\xa5\x02\x15\x06\x15\x06\0\0",
        _DICTIONARY_PAGE: rb"\x15\x04\x15%b\x15\1\x15%b\x3c\x15%b\x15\x98\xa5\x02\0\0",
    }.items()
}
_BODY = re.compile(rb"\xff\xff\xff\x7f" + VARINT * 5)


_common_number = functools.lru_cache(maxsize=1 << 13)(varint_value)


def is_embedded(storage: Storage, chunk: Extent) -> bool:
    """Tells by the first page header."""
    try:
        start = storage.read(chunk.start, min(chunk.size, _HEADER_ROOM))
        return number_at(Thrift(start, "a page header").struct(), 7, 2) == _ENCODING
    except CorruptFileError:
        return False  # A standard header with long statistics, or one for pyarrow to refuse.


class EmbeddedChunk:
    """Reads the head page at once, and the others a window at a time."""

    def __init__(self, storage: Storage, extent: Extent) -> None:
        """The extent may end after the head page, if `pages` will be given spans."""
        self._storage = storage
        self._enter(extent)
        self.head = Head(self._next_body(_DICTIONARY_PAGE)[0])

    def pages(
        self, column: ColumnType, rows: int, spans: Sequence[Span] | None = None
    ) -> Iterator[Page]:
        head = self.head
        if (head.type, head.rows) != (column, rows):
            raise CorruptFileError(
                f"the head page has {head.rows} rows of {head.type}, the footer {rows} of {column}"
            )
        if spans is None:
            yield from self._walk(column, 0, rows, head.pages)
        for span in spans or ():
            self._enter(span.extent)
            yield from self._walk(column, span.rows.start, span.rows.stop, span.pages)

    def _enter(self, extent: Extent) -> None:
        self._end = extent.start + extent.size
        self._window = b""
        self._view = memoryview(self._window)
        self._window_start = extent.start
        self._at = 0
        self._advance(0)

    def _walk(self, column: ColumnType, row: int, rows: int, pages: int) -> Iterator[Page]:
        width, repeats, nullable = column.width, column.max_repetition, column.max_definition
        slot_bytes = (width or 4) + bool(repeats) + bool(nullable)
        for _ in range(pages):
            body, stated_slots = self._next_body(_DATA_PAGE)
            counts = _BODY.match(body)
            if not counts:
                raise CorruptFileError(f"the page at row {row} does not start as a data page")
            doubled, first_row, count, nulls, size = map(_common_number, counts.groups())
            slots = doubled >> 1
            if (
                doubled != 2 * stated_slots
                or first_row != row
                or not 0 < count <= rows - row
                or (slots < count if repeats else slots != count)
                or nulls > (slots if nullable else 0)
                or (size and (width or nulls == slots))
                or size + slots * slot_bytes > MAX_PAGE_BYTES
            ):
                raise CorruptFileError(
                    f"the page at row {row} of {rows} has impossible counts: first row {first_row},"
                    f" {count} rows, {slots} slots ({stated_slots} in its header), {nulls} nulls,"
                    f" {size} bytes"
                )
            values = slots - nulls
            yield Page(row, count, slots, values, size or values * width, body[counts.end() :])
            row += count
        if row != rows or self._window_start + self._at != self._end:
            raise CorruptFileError(f"the pages hold {row} rows of {rows}, or do not fill the chunk")

    def _next_body(self, kind: int) -> tuple[memoryview, int]:
        """The next page's body, and the `num_values` of its header."""
        usual = _USUAL_HEADERS[kind].match(self._window, self._at)
        if usual:
            size, crc, slots = (
                _common_number(usual[1]),
                varint_value(usual[2]),
                _common_number(usual[3]),
            )
            size, crc, slots = size >> 1, (crc >> 1) ^ -(crc & 1), slots >> 1
            self._at = usual.end()
        else:
            size, crc, slots = self._parse_header(kind)
        if self._at + size > len(self._window):
            self._advance(size)
        body = self._view[self._at : self._at + size]
        if len(body) != size or zlib.crc32(body) != crc & 0xFFFFFFFF:
            raise CorruptFileError(
                f"the page at offset {self._window_start + self._at} fails its checksum"
            )
        self._at += size
        return body, slots

    def _parse_header(self, kind: int) -> tuple[int, int, int]:
        if self._at + _HEADER_ROOM > len(self._window):
            self._advance(_HEADER_ROOM)
        cursor = Thrift(self._view[self._at :], "a page header")
        header = cursor.struct()
        details = 5 if kind == _DATA_PAGE else 7
        size, crc, slots = number_at(header, 3), number_at(header, 4), number_at(header, details, 1)
        found = number_at(header, 1), number_at(header, 2), number_at(header, details, 2)
        if found != (kind, size, _ENCODING) or not size or size < 0 or crc is None or slots is None:
            raise CorruptFileError(
                f"the page header at offset {self._window_start + self._at} is damaged"
            )
        self._at += cursor.position
        return size, crc, slots

    def _advance(self, needed: int) -> None:
        """Moves the window to the position, unless it holds the rest of the chunk."""
        if self._window_start + len(self._window) < self._end:
            self._window_start += self._at
            size = min(
                max(needed + _HEADER_ROOM, self._storage.window), self._end - self._window_start
            )
            self._window = self._storage.read(self._window_start, size)
            self._view = memoryview(self._window)
            self._at = 0
