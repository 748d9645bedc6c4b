"""Thrift's compact protocol, with no need of a schema."""

import re
from collections.abc import Iterator
from typing import Any

from inlay._errors import CorruptFileError
from inlay._format.cursor import Cursor

_MAX_DEPTH = 16
_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _SET, _MAP, _STRUCT = range(1, 13)


def _headers(*kinds: int) -> bytes:
    headers = bytes(step << 4 | kind for step in range(1, 16) for kind in kinds)
    return b"[%b]" % re.escape(headers)


# The commonest fields, to be skipped in one step: flags, numbers, short binaries and short lists.
_NUMBER = rb"[\x80-\xff]*+[\0-\x7f]"
_SIMPLE_FIELDS = re.compile(
    b"(?:%b%b|%b|%b(?:%b)|%b(?:%b))*+"
    % (
        _headers(_I16, _I32, _I64),
        _NUMBER,
        _headers(_TRUE, _FALSE),
        _headers(_BINARY),
        b"|".join(rb"\x%02x.{%d}" % (size, size) for size in range(33)),
        _headers(_LIST),
        b"|".join(rb"[\x%x5\x%x6](?:%b){%d}" % (n, n, _NUMBER, n) for n in range(6)),
    ),
    re.DOTALL,
)


class Thrift(Cursor):
    def fields(self) -> Iterator[tuple[int, int]]:
        """A structure's field numbers and kinds. The caller reads or skips each value."""
        number = 0
        while header := self.byte():
            number = number + (header >> 4) if header >> 4 else self._signed()
            yield number, header & 15

    def struct(self, depth: int = 0, last: int = -1, skipped: int = -1) -> dict[int, Any]:
        """A structure's fields by number, up to the one numbered `last` if that is there."""
        found = {}
        for number, kind in self.fields():
            if number == skipped:
                self.skip(kind)
                continue
            found[number] = kind == _TRUE if kind in (_TRUE, _FALSE) else self._value(kind, depth)
            if number == last:
                break
        return found

    def list_header(self) -> tuple[int, int]:
        """The number of elements, and their kind."""
        header = self.byte()
        count = self.varint() if header >> 4 == 15 else header >> 4
        if count > self.remaining:
            raise self._invalid()
        return count, _BYTE if header & 15 in (_TRUE, _FALSE) else header & 15

    def skip(self, kind: int, depth: int = 0) -> None:
        if kind == _STRUCT and depth < _MAX_DEPTH:
            while simple := _SIMPLE_FIELDS.match(self._data, self.position):
                self.position = simple.end()
                if not (header := self.byte()):
                    return
                if header < 16:
                    self._signed()
                self.skip(header & 15, depth + 1)
        elif kind in (_LIST, _SET) and depth < _MAX_DEPTH:
            count, kind = self.list_header()
            for _ in range(count):
                self.skip(kind, depth + 1)
        elif kind not in (_TRUE, _FALSE):
            self._value(kind, depth)

    def _signed(self) -> int:
        folded = self.varint(64)
        return (folded >> 1) ^ -(folded & 1)

    def _value(self, kind: int, depth: int) -> object:
        if _I16 <= kind <= _I64:
            return self._signed()
        if kind == _BINARY:
            return self.sized()
        if kind in (_BYTE, _DOUBLE):
            return self.take(1 if kind == _BYTE else 8)
        if kind == _STRUCT and depth < _MAX_DEPTH:
            return self.struct(depth + 1)
        if kind in (_LIST, _SET) and depth < _MAX_DEPTH:
            count, kind = self.list_header()
            return [self._value(kind, depth + 1) for _ in range(count)]
        raise self._invalid()

    def _invalid(self) -> CorruptFileError:
        return CorruptFileError(f"{self._what} is not valid Thrift")


def number_at(struct: object, *path: int) -> int | None:
    """The integer that a path of Thrift field numbers leads to, if there is one."""
    for number in path:
        struct = struct.get(number) if isinstance(struct, dict) else None
    return struct if isinstance(struct, int) else None
