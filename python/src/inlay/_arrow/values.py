"""Physical values as the bytes of Arrow's fixed-width types."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from inlay._arrow.int96 import ticks
from inlay._errors import CorruptFileError, InlayError
from inlay._format.bodies import INT32, INT64, INT96
from inlay._vector import Bytes, Vector, allocate


def fixed_width(vector: Vector, target: pa.DataType) -> Bytes:
    physical, width = vector.type.physical, vector.type.width
    if pa.types.is_decimal(target):
        if physical in (INT32, INT64):
            return _widen(vector.values.view(f"<i{width}"), target.byte_width)
        return _from_big_endian(vector, target.byte_width)
    if physical == INT96:
        return ticks(vector.values, target.unit).view(np.uint8)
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
    count = max(width // 8, 1)
    if vector.offsets is None:
        words = _to_words(vector.values, vector.type.width, count)
    else:
        starts, lengths = vector.offsets[:-1], np.diff(vector.offsets)
        words = np.empty((len(starts), count), np.int64)
        for length in np.unique(lengths).tolist():
            chosen = lengths == length
            numbers = vector.values[starts[chosen, None] + np.arange(length)]
            words[chosen] = _to_words(numbers.reshape(-1), length, count)
    return words.reshape(-1).astype(f"<i{min(width, 8)}", copy=False).view(np.uint8)


def _to_words(numbers: Bytes, length: int, count: int) -> NDArray[np.int64]:
    """Big-endian numbers of `length` bytes, each as `count` words from the lowest up."""
    if not length:
        raise CorruptFileError("a decimal has no bytes")
    rows = len(numbers) // length
    if length < 8 or not rows:
        numbers = np.concatenate([numbers, np.zeros(max(length, 8), np.uint8)])
    words = allocate(rows * count, np.int64).reshape(rows, count)
    for word in range(count):
        left = length - 8 * word
        if left <= 0:
            np.right_shift(words[:, word - 1], 63, out=words[:, word])
            continue
        words[:, word] = np.ndarray(rows, ">i8", numbers, max(left - 8, 0), (length,))
        if left < 8:
            words[:, word] >>= 8 * (8 - left)
    if length > 8 * count:
        extra = numbers[: rows * length].reshape(rows, length)[:, : length - 8 * count]
        if (extra.view(np.int8) != words[:, -1:] >> 63).any():
            raise CorruptFileError(f"a decimal does not fit {8 * count} bytes")
    return words
