"""Reads bytes, varints and Thrift's compact protocol, never past the end."""

from typing import Any

from inlay._errors import CorruptFileError

_MAX_DEPTH = 16
_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _SET, _MAP, _STRUCT = range(1, 13)


class Cursor:
    """A position in some bytes. `what` names them in errors."""

    def __init__(self, data: bytes | memoryview, what: str) -> None:
        self._data = memoryview(data)
        self._what = what
        self.position = 0

    @property
    def remaining(self) -> int:
        return len(self._data) - self.position

    def take(self, size: int) -> memoryview:
        taken = self._data[self.position : self.position + size]
        if len(taken) < size:
            raise CorruptFileError(f"{self._what} is cut short")
        self.position += size
        return taken

    def rest(self) -> memoryview:
        return self.take(self.remaining)

    def byte(self) -> int:
        try:
            value = self._data[self.position]
        except IndexError:
            raise CorruptFileError(f"{self._what} is cut short") from None
        self.position += 1
        return value

    def varint(self, bits: int = 63) -> int:
        data, position = self._data, self.position
        value = shift = 0
        try:
            while (byte := data[position]) > 0x7F:
                value |= (byte & 0x7F) << shift
                shift += 7
                position += 1
                if shift >= bits:
                    raise CorruptFileError(f"{self._what} has a number of more than {bits} bits")
        except IndexError:
            raise CorruptFileError(f"{self._what} is cut short") from None
        self.position = position + 1
        return value | byte << shift

    def sized(self) -> memoryview:
        """A varint length and that many bytes."""
        return self.take(self.varint())

    def tagged_fields(self) -> dict[int, memoryview]:
        """All fields up to the end."""
        fields = {}
        while self.position < len(self._data):
            tag = self.varint()
            fields[tag] = self.take(self.varint())
        return fields

    def struct(self, depth: int = 0) -> dict[int, Any]:
        """A Thrift structure, as its fields by number."""
        fields = {}
        number = 0
        while header := self.byte():
            number = number + (header >> 4) if header >> 4 else self._signed()
            kind = header & 15
            fields[number] = kind == _TRUE if kind in (_TRUE, _FALSE) else self._value(kind, depth)
        return fields

    def _signed(self) -> int:
        folded = self.varint(64)
        return (folded >> 1) ^ -(folded & 1)

    def _value(self, kind: int, depth: int) -> object:
        if _I16 <= kind <= _I64:
            return self._signed()
        if kind in (_TRUE, _FALSE, _BYTE):
            return self.byte()
        if kind == _BINARY:
            return self.sized()
        if kind == _DOUBLE:
            return self.take(8)
        if kind == _STRUCT and depth < _MAX_DEPTH:
            return self.struct(depth + 1)
        if kind in (_LIST, _SET) and depth < _MAX_DEPTH:
            header = self.byte()
            count = self.varint() if header >> 4 == 15 else header >> 4
            return [self._value(header & 15, depth + 1) for _ in range(count)]
        raise CorruptFileError(f"{self._what} is not valid Thrift")


def number_at(struct: object, *path: int) -> int | None:
    """The integer that a path of Thrift field numbers leads to, if there is one."""
    for number in path:
        struct = struct.get(number) if isinstance(struct, dict) else None
    return struct if isinstance(struct, int) else None
