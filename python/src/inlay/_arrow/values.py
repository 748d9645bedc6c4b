"""Physical values as the bytes of Arrow's fixed-width types."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from inlay._errors import CorruptFileError, InlayError
from inlay._format.bodies import INT32, INT64, INT96
from inlay._vector import Bytes, Vector, allocate

_INT96 = np.dtype([("nanoseconds", "<u8"), ("day", "<u4")])
_JULIAN_1970 = 2_440_588
_PER_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}


def fixed_width(vector: Vector, target: pa.DataType) -> Bytes:
    physical, width = vector.type.physical, vector.type.width
    if pa.types.is_decimal(target):
        if physical in (INT32, INT64):
            return _widen(vector.values.view(f"<i{width}"), target.byte_width)
        return _from_big_endian(vector, target.byte_width)
    if physical == INT96:
        return _timestamps(vector.values.view(_INT96), _PER_SECOND[target.unit])
    if target.byte_width == width:
        return vector.values
    if physical == INT32 and pa.types.is_integer(target):
        return vector.values.view("<i4").astype(f"<i{target.byte_width}").view(np.uint8)
    if physical == INT32 and pa.types.is_date64(target):
        return (vector.values.view("<i4").astype(np.int64) * 86_400_000).view(np.uint8)
    raise InlayError(f"values of {width} bytes cannot be read as {target}")


def _widen(numbers: NDArray[Any], width: int) -> Bytes:
    if width <= 8:
        return numbers.astype(f"<i{width}", copy=False).view(np.uint8)
    numbers = numbers.astype(np.int64, copy=False)
    words = allocate(len(numbers) * width // 8, np.int64).reshape(-1, width // 8)
    if width == 16 and numbers.min(initial=0) >= 0:
        # Making complex numbers copies each word and puts a zero after it, in one pass.
        np.copyto(words.view(np.complex128)[:, 0], numbers.view(np.float64))
    else:
        words[:, 0] = numbers
        for word in range(1, width // 8):
            np.right_shift(numbers, 63, out=words[:, word])
    return words.reshape(-1).view(np.uint8)


def _from_big_endian(vector: Vector, width: int) -> Bytes:
    if vector.offsets is None:
        return _reverse(vector.values.reshape(-1, vector.type.width), width).reshape(-1)
    starts, lengths = vector.offsets[:-1], np.diff(vector.offsets)
    result = np.empty((len(starts), width), np.uint8)
    for length in np.unique(lengths):
        chosen = lengths == length
        result[chosen] = _reverse(vector.values[starts[chosen, None] + np.arange(length)], width)
    return result.reshape(-1)


def _reverse(numbers: Bytes, width: int) -> Bytes:
    """Rows of big-endian two's complement, as little-endian rows of another width."""
    count, length = numbers.shape
    if not length:
        raise CorruptFileError("a decimal has no bytes")
    padded = np.empty((count, max(width, length)), np.uint8)
    padded[:, -length:] = numbers
    signs = (padded[:, -min(width, length), None].view(np.int8) >> 7).view(np.uint8)
    if length < width:
        padded[:, :-length] = signs
    elif (padded[:, :-width] != signs).any():
        raise CorruptFileError(f"a decimal does not fit {width} bytes")
    word = min(width, 8)
    words = np.ascontiguousarray(padded[:, -width:]).view(f">u{word}")
    return words[:, ::-1].astype(f"<u{word}", order="C").view(np.uint8)


def _timestamps(stored: NDArray[Any], per_second: int) -> Bytes:
    """Wraps outside the unit's range, as pyarrow does."""
    days = stored["day"].astype(np.uint64) - np.uint64(_JULIAN_1970)
    within_day = stored["nanoseconds"] // np.uint64(10**9 // per_second)
    ticks: NDArray[np.uint64] = days * np.uint64(86_400 * per_second) + within_day
    return ticks.view(np.uint8)
