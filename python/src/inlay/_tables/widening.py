"""The one type that holds the values of two others exactly."""

import pyarrow as pa
from pyarrow import types

_UNITS = ["s", "ms", "us", "ns"]
_TEXT = (pa.string(), pa.large_string(), pa.string_view())
_BINARY = (pa.binary(), pa.large_binary(), pa.binary_view())
_DIGITS = {8: 3, 16: 5, 32: 10, 64: 19}


def wider(first: pa.DataType, second: pa.DataType) -> pa.DataType | None:
    """For types that are not nested, and differ. None if there is no such type."""
    first, second = _plain(first), _plain(second)
    return first if first == second else _wider(first, second) or _wider(second, first)


def _plain(kind: pa.DataType) -> pa.DataType:
    if types.is_dictionary(kind):
        return kind.value_type
    return kind.storage_type if isinstance(kind, pa.JsonType) else kind


def _wider(a: pa.DataType, b: pa.DataType) -> pa.DataType | None:
    if types.is_integer(a) and types.is_integer(b):
        if types.is_signed_integer(a) == types.is_signed_integer(b):
            return a if a.bit_width > b.bit_width else b
        signed, unsigned = (a, b) if types.is_signed_integer(a) else (b, a)
        bits = max(signed.bit_width, 2 * unsigned.bit_width)
        return pa.type_for_alias(f"int{bits}") if bits <= 64 else pa.decimal128(20, 0)
    if types.is_decimal(a) and (types.is_decimal(b) or types.is_integer(b)):
        if types.is_integer(b):
            b = pa.decimal128(_DIGITS[b.bit_width] + (b == pa.uint64()), 0)
        scale = max(a.scale, b.scale)
        digits = max(a.precision - a.scale, b.precision - b.scale) + scale
        decimal = pa.decimal128 if digits <= 38 else pa.decimal256
        return decimal(digits, scale) if digits <= 76 else None
    if types.is_floating(a) and (types.is_floating(b) or types.is_integer(b)):
        bits = max(a.bit_width, b.bit_width * (2 if types.is_integer(b) else 1))
        return pa.type_for_alias(f"float{bits}") if bits <= 64 else None
    if types.is_time(a) and types.is_time(b):
        return a if _UNITS.index(a.unit) > _UNITS.index(b.unit) else b
    if types.is_timestamp(a) and types.is_timestamp(b) and (a.tz is None) == (b.tz is None):
        return pa.timestamp(max(a.unit, b.unit, key=_UNITS.index), a.tz if a.tz == b.tz else "UTC")
    if types.is_timestamp(a) and a.tz is None and types.is_date(b):
        return a
    if a in _TEXT + _BINARY and b in _TEXT + _BINARY:
        text, binary = _TEXT[:2], _BINARY[:2]
        large = any(kind in (text[1], binary[1]) for kind in (a, b))
        return (text if a in _TEXT and b in _TEXT else binary)[large]
    return None
