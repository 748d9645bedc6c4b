"""INT96 timestamps. pyarrow would wrap those that their unit cannot hold, so we count them here."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from inlay._errors import OutOfRangeError
from inlay._vector import Bytes, Mask

_STORED = np.dtype([("nanoseconds", "<i8"), ("day", "<i4")])
_JULIAN_1970 = 2_440_588
_MICROSECONDS = {"s": 10**6, "ms": 10**3, "us": 1}


def ticks(values: Bytes, unit: str, present: Mask | None = None) -> NDArray[np.int64]:
    stored: NDArray[Any] = values.view(_STORED)
    within_day, nanoseconds = np.divmod(stored["nanoseconds"], 1000)
    # This sum may wrap, which undoes the same wrap in Spark's writer near the year 294247.
    days = stored["day"].astype(np.int64) - _JULIAN_1970
    microseconds: NDArray[np.int64] = days * 86_400_000_000 + within_day
    if unit != "ns":
        return microseconds // _MICROSECONDS[unit]
    counted: NDArray[np.int64] = microseconds * 1000 + nanoseconds
    wrapped = counted // 1000 != microseconds
    if len(found := microseconds[wrapped if present is None else wrapped & present]):
        raise OutOfRangeError(
            f"nanoseconds cannot hold the INT96 timestamp {np.datetime64(int(found[0]), 'us')}:"
            ' pass options=inlay.ReadOptions(int96_unit="us")'
        )
    return counted


def restore(array: pa.Array, target: pa.DataType, present: Mask | None = None) -> pa.Array:
    """An array whose INT96 leaves were read as 12 bytes, with timestamps in their place."""
    if array.type == target:
        return array
    if isinstance(target, pa.BaseExtensionType):
        inner = array.storage if isinstance(array, pa.ExtensionArray) else array
        return target.wrap_array(restore(inner, target.storage_type, present))
    # What lies below a null is undefined.
    valid = array.is_valid().to_numpy(zero_copy_only=False)
    present = valid if present is None else valid & present
    if pa.types.is_struct(target):
        fields = [restore(array.field(at), field.type, present) for at, field in enumerate(target)]
        nulls = array.is_null() if array.null_count else None
        return pa.StructArray.from_arrays(fields, fields=target.fields, mask=nulls)
    if array.offset:
        array = pa.concat_arrays([array])
    buffers = array.buffers()[: target.num_buffers]
    if pa.types.is_timestamp(target):
        stored = np.frombuffer(buffers[1], np.uint8, len(array) * _STORED.itemsize)
        buffers[1] = pa.py_buffer(ticks(stored, target.unit, present))
        return pa.Array.from_buffers(target, len(array), buffers)
    items, below = array.values, None
    if pa.types.is_fixed_size_list(target):
        below = present.repeat(target.list_size)
        items = items[: len(below)]
    children = [restore(items, target.field(0).type, below)]
    return pa.Array.from_buffers(target, len(array), buffers, children=children)
