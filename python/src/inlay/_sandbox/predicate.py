"""A set of byte arrays, as `inlay_filter` takes it."""

import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

_BYTE_ORDER = 3
_HEAD = struct.Struct("<6I")
_CUT = struct.Struct("<3I")

_Cut = tuple[bytes, bool]
"""A value, and whether the cut lies after it."""


class Predicate(NamedTuple):
    """No null passes it. A chunk is only ever given one."""

    starts_inside: bool
    cuts: list[_Cut]

    @classmethod
    def of(cls, comparisons: Sequence[tuple[str, Any]]) -> "Predicate | None":
        """What meets all comparisons. It leaves out any whose literals are not text or bytes."""
        lows: list[_Cut] = []
        highs: list[_Cut] = []
        sets: list[set[bytes]] = []
        for operator, literal in comparisons:
            is_list = operator == "in" and isinstance(literal, list | tuple | set | frozenset)
            literals = literal if is_list else [literal]
            if is_list != (operator == "in") or not {*map(type, literals)} <= {str, bytes}:
                continue
            values = [each.encode() if isinstance(each, str) else each for each in literals]
            if operator in ("=", "==", "in"):
                sets.append(set(values))
            elif operator in (">", ">="):
                lows.append((values[0], operator == ">"))
            elif operator in ("<", "<="):
                highs.append((values[0], operator == "<="))
        if sets:
            values = sorted(set.intersection(*sets))
            return cls(False, [(value, after) for value in values for after in (False, True)])
        if lows and highs:
            return cls(False, [max(lows), min(highs)] if max(lows) < min(highs) else [])
        if lows:
            return cls(False, [max(lows)])
        return cls(True, [min(highs)]) if highs else None

    def laid_out(self, address: int) -> bytes:
        cuts_at = address + _HEAD.size
        parts = [_HEAD.pack(1, _BYTE_ORDER, 0, self.starts_inside, len(self.cuts), cuts_at)]
        value_at = cuts_at + _CUT.size * len(self.cuts)
        for value, after in self.cuts:
            parts.append(_CUT.pack(value_at, len(value), after))
            value_at += len(value)
        return b"".join(parts + [value for value, _ in self.cuts])
