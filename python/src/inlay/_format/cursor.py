"""Reads bytes and varints, never past the end."""

from inlay._errors import CorruptFileError

VARINT = rb"([\x80-\xff]{0,8}[\x00-\x7f])"
"""A pattern, for layouts that are read too often to take a field at a time."""


def varint_value(varint: bytes) -> int:
    value = 0
    for byte in varint[::-1]:
        value = value << 7 | byte & 0x7F
    return value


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
