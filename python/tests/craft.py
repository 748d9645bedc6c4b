"""Lays out files by hand, since the command would not let a faulty decoder through."""

import hashlib
import io
import re
import struct
import zlib
from dataclasses import dataclass

import wasmtime

INT32, BYTE_ARRAY, BOOLEAN = 1, 6, 0
COUNTS = "({slot_count=} {row_count}) ({value_count=} {row_count})"
_FIELDS = {
    "chunk_state.needed": 36,
    "page": 40,
    "page_state.size": 56,
    "page_state.needed": 60,
    "row_count": 88,
    "repetition": 100,
    "definition": 112,
    "offsets": 124,
    "values": 136,
    "values.needed": 144,
    "slot_count": 148,
    "value_count": 152,
}


def text(
    decode: str = COUNTS, opening: str = "", more: str = "", memory: str = "1", **optional: str
) -> str:
    """A decoder. `{field}` reads a field of the call, and `{field=}` starts a store to it."""

    def access(field: re.Match) -> str:
        operands = f"offset={_FIELDS[field[1]]} (local.get $call)"
        return f"i32.store {operands}" if field[2] else f"(i32.load {operands})"

    exports = "".join(
        f'(func (export "inlay_{name}") (param $call i32) (result i32) (local $at i32)'
        f" {body} (i32.const 0))"
        for name, body in [("open", opening), ("decode", decode), *optional.items()]
    )
    return re.sub(
        r"\{([a-z_.]+)(=?)}",
        access,
        f'(module {more} (memory (export "memory") {memory})'
        f' (func (export "inlay_abi_version") (result i32) (i32.const 1)) {exports})',
    )


def module(*arguments, **parts) -> bytes:
    return bytes(wasmtime.wat2wasm(text(*arguments, **parts)))


def store(buffer: str, width: int, numbers: str) -> str:
    return "".join(
        f"(i32.store{'8' * (width == 1)} offset={index * width} {{{buffer}}} (i32.const {number}))"
        for index, number in enumerate(numbers.split())
    )


def varint(*numbers: int) -> bytes:
    data = bytearray()
    for number in numbers:
        while number > 127:
            data.append(number & 127 | 128)
            number >>= 7
        data.append(number)
    return bytes(data)


class Long(int):
    """A Thrift i64."""


def _thrift(item) -> tuple[int, bytes]:
    if isinstance(item, int):
        return 6 if isinstance(item, Long) else 5, varint(item << 1 ^ item >> 63)
    if isinstance(item, bytes):
        return 8, varint(len(item)) + item
    if isinstance(item, list):
        kinds, parts = zip(*map(_thrift, item), strict=True)
        return 9, bytes([0xF0 | kinds[0]]) + varint(len(item)) + b"".join(parts)
    fields, before = b"", 0
    for number, inner in item.items():
        kind, data = _thrift(inner)
        # A first field takes the long form, so a reader cannot rely on how Inlay spells headers.
        header = [number - before << 4 | kind] if before else [kind, 2 * number]
        fields, before = fields + bytes(header) + data, number
    return 12, fields + b"\0"


def _page(kind: int, body: bytes, count: int, encoding: int = 18764) -> bytes:
    crc = struct.unpack("i", struct.pack("I", zlib.crc32(body)))[0]
    details = {7: {1: count, 2: encoding}} if kind else {5: {1: count, 2: encoding, 3: 3, 4: 3}}
    return _thrift({1: kind, 2: len(body), 3: len(body), 4: crc, **details})[1] + body


@dataclass(frozen=True)
class Column:
    """A required column, or an optional list, in pages that all have these counts."""

    physical: int = INT32
    rows: int = 8
    slots: int = 0
    nulls: int = 0
    value_bytes: int = 0
    payloads: tuple[bytes, ...] = (b"",)

    def chunk(self, decoder: bytes, digest: bytes | None = None) -> bytes:
        levels = (1, 2) if self.slots else (0, 0)
        head = b"\1\0" + (digest or hashlib.sha256(decoder).digest())
        head += varint(self.physical, {INT32: 4, BOOLEAN: 1}.get(self.physical, 0), *levels)
        head += varint(self.rows * len(self.payloads), len(self.payloads), 3, len(decoder) + 1)
        chunk = _page(2, head + b"\0" + decoder + b"\0\0", 1)
        slots = self.slots or self.rows
        for number, payload in enumerate(self.payloads):
            counts = varint(2 * slots, number * self.rows, self.rows, self.nulls, self.value_bytes)
            chunk += _page(0, b"\xff\xff\xff\x7f" + counts + b"\0" + payload, slots)
        return chunk

    def compact(self, *decoders: bytes, digest: bytes | None = None) -> io.BytesIO:
        """A row group for each decoder, and no index, as after another tool's rewrite."""
        data, chunks = b"PAR1", []
        for decoder in decoders:
            chunk = self.chunk(decoder, digest)
            chunks.append(self._describe(len(data), len(chunk)))
            data += chunk
        return _finish(data, self._footer(chunks))

    def dual(self, decoder: bytes) -> io.BytesIO:
        """The standard pages hold the rows' numbers."""
        rows = self.rows * len(self.payloads)
        standard = _page(0, struct.pack(f"<{rows}i", *range(rows)), rows, encoding=0)
        copy = self.chunk(decoder)
        data = b"PAR1" + standard + copy
        footer = self._footer([self._describe(4, len(standard))])
        described = _thrift(self._describe(4 + len(standard), len(copy)))[1]
        entry = varint(1, 1, 0, 2, len(described)) + described
        entries = varint(len(entry)) + entry
        index = varint(0, 1, 2, len(entries)) + entries
        trailer = hashlib.sha256(footer).digest() + hashlib.sha256(index).digest()
        trailer += struct.pack("<QIHH8s", len(data), len(index), 1, 1, b"INLAYIDX")
        return _finish(data + index + trailer, footer)

    def _describe(self, start: int, size: int) -> dict:
        slots = Long((self.slots or self.rows) * len(self.payloads))
        sizes = {5: slots, 6: Long(size), 7: Long(size), 9: Long(start)}
        return {2: Long(0), 3: {1: self.physical, 2: [0], 3: [b"x"], 4: 0, **sizes}}

    def _footer(self, chunks: list[dict]) -> bytes:
        schema = [{1: self.physical, 3: 0, 4: b"x"}]
        if self.slots:
            schema = [{3: 1, 4: b"x", 5: 1, 6: 3}, {1: self.physical, 3: 2, 4: b"array"}]
        rows = self.rows * len(self.payloads)
        groups = [{1: [chunk], 2: Long(0), 3: Long(rows)} for chunk in chunks]
        root = {4: b"root", 5: 1}
        return _thrift({1: 1, 2: [root, *schema], 3: Long(rows * len(chunks)), 4: groups})[1]


def _finish(data: bytes, footer: bytes) -> io.BytesIO:
    return io.BytesIO(data + footer + struct.pack("<I", len(footer)) + b"PAR1")
