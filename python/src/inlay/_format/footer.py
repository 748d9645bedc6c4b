"""The footer's descriptions of chunks.

pyarrow reads the rest of the footer. Its Python view of a chunk is not used, because it aborts the
process if the chunk is encrypted or its statistics are damaged.
"""

import re
from typing import Any

from inlay._errors import CorruptFileError
from inlay._format.bodies import FIXED_LEN_BYTE_ARRAY, INT96
from inlay._format.cursor import VARINT, varint_value
from inlay._format.storage import Extent
from inlay._format.thrift import Thrift, number_at

_SCHEMA, _ROW_GROUPS, _COLUMN_ORDERS = 2, 4, 7
_CHUNKS = 1
_DETAILS, _OFFSET_INDEX, _COLUMN_INDEX = 3, 4, 6
_CODEC, _SIZE, _DATA_PAGE, _DICTIONARY_PAGE, _STATISTICS = 4, 7, 9, 11, 12
_KNOWN_ORDERS: tuple[object, ...] = ({1: {}}, {2: {}})

# A description as Inlay spells it, before and after the column's path.
_BEFORE_PATH = re.compile(rb"\x26%b\x1c\x15.\x19(?:\x15.|\x25..|\x35...)\x19" % VARINT, re.DOTALL)
_AFTER_PATH = re.compile(rb"\x15.\x16%b\x16%b\x16%b\x26%b\x26%b" % ((VARINT,) * 5), re.DOTALL)


class ChunkDescription:
    """A Thrift `ColumnChunk`, parsed as far as it is needed."""

    def __init__(self, data: bytes | memoryview) -> None:
        self._data = data

    @property
    def is_uncompressed(self) -> bool:
        return self._details(_CODEC).get(_CODEC) == 0

    def extent(self) -> Extent:
        details = self._usual_place() or self._details(_DICTIONARY_PAGE)
        size, data_page = number_at(details, _SIZE), number_at(details, _DATA_PAGE)
        if size is None or data_page is None:
            raise CorruptFileError("a chunk's description does not say where it is")
        dictionary_page = number_at(details, _DICTIONARY_PAGE) or 0
        return Extent(dictionary_page if 0 < dictionary_page < data_page else data_page, size)

    def bounds(self, ordered: bool, signed: bool) -> tuple[bytes, bytes] | None:
        """The usual pair needs a known order, and the deprecated one a type that sorts signed."""
        statistics = self._details(_STATISTICS).get(_STATISTICS)
        for low, high, usable in (6, 5, ordered or signed), (2, 1, signed):
            if usable and isinstance(statistics, dict):
                pair = statistics.get(low), statistics.get(high)
                if isinstance(pair[0], memoryview) and isinstance(pair[1], memoryview):
                    return bytes(pair[0]), bytes(pair[1])
        return None

    def page_indexes(self) -> tuple[Extent | None, Extent | None]:
        """Where the offset index and the column index are."""
        chunk = Thrift(self._data, "a chunk's description")
        found = chunk.struct(skipped=_DETAILS)

        def place(field: int) -> Extent | None:
            start, size = number_at(found, field), number_at(found, field + 1)
            return None if start is None or size is None else Extent(start, size)

        return place(_OFFSET_INDEX), place(_COLUMN_INDEX)

    def _usual_place(self) -> dict[int, Any] | None:
        if not (start := _BEFORE_PATH.match(self._data)):
            return None
        path = Thrift(self._data, "a chunk's description")
        path.position = start.end()
        for _ in range(path.list_header()[0]):
            path.sized()
        if not (found := _AFTER_PATH.match(self._data, path.position)):
            return None
        size, data_page, dictionary_page = (varint_value(each) >> 1 for each in found.groups()[2:])
        return {_SIZE: size, _DATA_PAGE: data_page, _DICTIONARY_PAGE: dictionary_page}

    def _details(self, last: int) -> dict[int, Any]:
        chunk = Thrift(self._data, "a chunk's description")
        for number, kind in chunk.fields():
            if number == _DETAILS:
                return chunk.struct(last=last)
            chunk.skip(kind)
        return {}


class Chunks:
    def __init__(self, footer: bytes) -> None:
        self._footer = memoryview(footer)
        self._starts: list[list[int]] = []
        self._orders: Any = []
        cursor = Thrift(footer, "the footer")
        for number, kind in cursor.fields():
            if number == _ROW_GROUPS:
                self._starts = [_chunk_starts(cursor) for _ in range(cursor.list_header()[0])]
            elif number == _COLUMN_ORDERS:
                self._orders = [cursor.struct() for _ in range(cursor.list_header()[0])]
            else:
                cursor.skip(kind)

    def describe(self, group: int, leaf: int) -> ChunkDescription:
        try:
            return ChunkDescription(self._footer[self._starts[group][leaf] :])
        except IndexError:
            raise CorruptFileError("the footer's row groups are ambiguous") from None

    def is_ordered(self, leaf: int) -> bool:
        return leaf < len(self._orders) and self._orders[leaf] in _KNOWN_ORDERS


def may_have_uncompressed_chunk(footer: bytes) -> bool:
    """Looks for a codec of 0 before a count of values, which spares most footers the parsing."""
    return b"\x15\x00\x16" in footer


def with_int96_as_bytes(footer: bytes) -> bytes:
    """A footer, with its length and magic, whose INT96 columns have a fixed length of 12."""
    cursor = Thrift(footer, "the footer")
    parts, done = [], 0
    for number, kind in cursor.fields():
        if number != _SCHEMA:
            cursor.skip(kind)
            continue
        for _ in range(cursor.list_header()[0]):
            if cursor.struct().get(1) == INT96:
                # A field that is given again, here by its number, replaces the earlier value.
                again = bytes([5, 2 * 1, 2 * FIXED_LEN_BYTE_ARRAY, 5, 2 * 2, 2 * 12])
                parts += [footer[done : cursor.position - 1], again]
                done = cursor.position - 1
        break
    body = b"".join([*parts, footer[done:-8]])
    return body + len(body).to_bytes(4, "little") + footer[-4:]


def _chunk_starts(cursor: Thrift) -> list[int]:
    starts = []
    for number, kind in cursor.fields():
        if number == _CHUNKS:
            count, kind = cursor.list_header()
            for _ in range(count):
                starts.append(cursor.position)
                cursor.skip(kind)
        else:
            cursor.skip(kind)
    return starts
