"""What is inside a head page and a data page."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from inlay._errors import CorruptFileError, NewerFormatError
from inlay._format.cursor import Cursor
from inlay._format.ranges import RangeList

BOOLEAN, INT32, INT64, INT96, FLOAT, DOUBLE, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY = range(8)
_NAMES = [
    "BOOLEAN",
    "INT32",
    "INT64",
    "INT96",
    "FLOAT",
    "DOUBLE",
    "BYTE_ARRAY",
    "FIXED_LEN_BYTE_ARRAY",
]
_WIDTHS = (1, 4, 8, 12, 4, 8, 0)

MAX_PAGE_BYTES = 64 << 20
MAX_PAYLOAD_BYTES = 128 << 20


class ColumnType(NamedTuple):
    """The first four fields of a call."""

    physical: int
    width: int
    max_repetition: int
    max_definition: int

    @classmethod
    def of(cls, column: "pa.parquet.ColumnSchema") -> "ColumnType":
        physical = _NAMES.index(column.physical_type)
        width = column.length if physical == FIXED_LEN_BYTE_ARRAY else _WIDTHS[physical]
        return cls(physical, width, column.max_repetition_level, column.max_definition_level)


class Page(NamedTuple):
    first_row: int
    rows: int
    slots: int
    values: int
    value_bytes: int
    payload: memoryview
    ranges: RangeList | None = None
    """What the payload lists, once a wrapped file's reader has parsed it."""

    @property
    def shares_records(self) -> bool:
        """Whether it is a run of the original that holds other columns too."""
        ranges = self.ranges
        return ranges is not None and ranges.is_plain and ranges.size > self.value_bytes


class Head:
    """A chunk's head page."""

    def __init__(self, body: memoryview) -> None:
        head = Cursor(body, "the head page")
        version, features = head.byte(), head.varint()
        if version > 1 or features:
            raise NewerFormatError("the head page was written by a newer version of Inlay")
        if version < 1:
            raise CorruptFileError("the head page has version 0")
        self.decoder = head.take(32).hex()
        self.type = ColumnType(head.varint(), head.varint(), head.varint(), head.varint())
        self.rows = head.varint()
        self.pages = head.varint()
        fields = {}
        while tag := head.varint():
            fields[tag] = head.sized()
        self.payload = head.rest()
        self.module = fields.get(3)
        self._declared = fields.get(5)
        self._name = fields.get(1, b"")

    def __str__(self) -> str:
        """Names the decoder."""
        name = bytes(self._name[:64])
        shown = name.decode() + " " if name.replace(b"-", b"").isalnum() else ""
        return f"decoder {shown}{self.decoder[:12]}"

    def declared_dictionary(self) -> list[bytes]:
        """The categories of a column of byte arrays, in their order."""
        if self._declared is None:
            return []
        field = Cursor(self._declared, "the declared dictionary")
        count, size = (int.from_bytes(field.take(4), "little") for _ in range(2))
        plain = Cursor(_decompress(field.rest(), size, 1 << 30), "the declared dictionary")
        return [bytes(plain.take(int.from_bytes(plain.take(4), "little"))) for _ in range(count)]


def expanded_size(payload: memoryview) -> int:
    if payload and payload[0] == 1:
        return Cursor(payload[1:], "a payload").varint()
    return len(payload)


def expand(payload: memoryview, limit: int = MAX_PAYLOAD_BYTES) -> memoryview:
    """The bytes that a payload stands for."""
    if payload and payload[0] == 0:
        return payload[1:]
    stored = Cursor(payload, "a payload")
    form = stored.byte()
    if form == 2:
        raise CorruptFileError(
            "the page's values are in a wrapped original, which this file lacks;"
            " a tool may have rewritten the file"
        )
    if form != 1:
        raise NewerFormatError("a payload was compressed by a newer version of Inlay")
    size = stored.varint()
    return _decompress(stored.rest(), size, limit)


def expand_all(payloads: Sequence[memoryview]) -> list[memoryview]:
    """Takes the frames of small payloads together, since Zstandard is slow to start."""
    packed = {
        index: Cursor(payload[1:], "a payload")
        for index, payload in enumerate(payloads)
        if payload and payload[0] == 1
    }
    sizes = [stored.varint() for stored in packed.values()]
    if len(sizes) < 2 or sum(sizes) > 1 << 21:
        return [*map(expand, payloads)]
    frames = b"".join([stored.rest() for stored in packed.values()])
    together = Cursor(_decompress(memoryview(frames), sum(sizes), MAX_PAYLOAD_BYTES), "a payload")
    parts = dict(zip(packed, map(together.take, sizes), strict=True))
    return [parts[i] if i in parts else expand(payload) for i, payload in enumerate(payloads)]


def _decompress(frames: memoryview, size: int, limit: int) -> memoryview:
    if size > limit:
        raise CorruptFileError(f"a payload declares {size} bytes; the limit is {limit}")
    try:
        return memoryview(pa.Codec("zstd").decompress(frames, size)).cast("B")
    except (OSError, pa.ArrowInvalid) as error:
        raise CorruptFileError(f"a payload does not expand to {size} bytes: {error}") from error
