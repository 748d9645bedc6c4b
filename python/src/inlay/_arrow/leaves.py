"""A leaf's values as an Arrow array."""

import numpy as np
import pyarrow as pa

from inlay._arrow.values import fixed_width
from inlay._errors import CorruptFileError
from inlay._format.bodies import BOOLEAN
from inlay._vector import Bytes, Mask, Offsets, Vector, allocate

_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view())


def bitmap(mask: Mask | Bytes) -> pa.Buffer:
    return pa.py_buffer(np.packbits(mask, bitorder="little"))


def leaf_array(
    vector: Vector,
    target: pa.DataType,
    present: Mask | None,
    nullable: bool = True,
    categories: pa.Array | None = None,
) -> pa.Array:
    """`present` says which of the array's elements have a value, unless all have."""
    if pa.types.is_dictionary(target):
        return _categorical(leaf_array(vector, pa.binary(), present), target, categories)
    offsets = vector.offsets
    count = len(vector.values) // vector.type.width if offsets is None else len(offsets) - 1
    length = count if present is None else len(present)
    if pa.types.is_null(target):
        return pa.nulls(length)
    if length == count:
        present = None
    validity = bitmap(present) if present is not None and nullable else None
    nulls = 0 if validity is None else length - count

    if offsets is not None and not pa.types.is_decimal(target):
        plain = _TEXT_TYPES[0] if target in _TEXT_TYPES else pa.binary()
        spread = offsets if present is None else _spread_offsets(offsets, present)
        buffers = [validity, pa.py_buffer(spread), pa.py_buffer(vector.values)]
        array = pa.Array.from_buffers(plain, length, buffers, nulls)
        return array if target == plain else array.cast(target)
    if vector.type.physical == BOOLEAN:
        data = bitmap(_spread(vector.values, 1, present))
    else:
        data = pa.py_buffer(_spread(fixed_width(vector, target), target.byte_width, present))
    return pa.Array.from_buffers(target, length, [validity, data], nulls)


def _spread(values: Bytes, width: int, present: Mask | None) -> Bytes:
    """Leaves room for the nulls."""
    if present is None:
        return values
    if not len(values) and width > 64:
        return np.zeros(len(present) * width, np.uint8)  # The system maps it only if it is read.
    element = f"u{width}" if width in (1, 2, 4, 8) else f"V{width}"
    result = allocate(len(present) * width, np.uint8)
    result.fill(0)
    result.view(element)[present] = values.view(element)
    return result


def _spread_offsets(offsets: Offsets, present: Mask) -> Offsets:
    """Repeats an offset for each null. It goes by the rarer of values and nulls."""
    values = len(offsets) - 1
    if 2 * values < len(present):
        bounds = np.empty(values + 2, np.int64)
        bounds[0], bounds[1:-1], bounds[-1] = -1, present.nonzero()[0], len(present)
        return offsets.repeat(bounds[1:] - bounds[:-1])
    (nulls,) = (~present).nonzero()
    result = allocate(len(present) + 1, np.int32)
    result[0] = 0
    result[1:][present] = offsets[1:]
    result[nulls + 1] = offsets[nulls - np.arange(len(nulls))]
    return result


def _categorical(values: pa.Array, target: pa.DataType, categories: pa.Array | None) -> pa.Array:
    """The declared categories come first, used or not, and other values as they occur."""
    declared = 0 if categories is None else len(categories)
    encoded = (pa.concat_arrays([categories, values]) if declared else values).dictionary_encode()
    try:
        codes = encoded.indices[declared:].cast(target.index_type)
    except pa.ArrowInvalid as error:
        raise CorruptFileError(f"it has more categories than {target} can count") from error
    entries = encoded.dictionary
    if target.value_type in _TEXT_TYPES:
        entries = entries.view(pa.string())
    return pa.DictionaryArray.from_arrays(
        codes, entries.cast(target.value_type), ordered=target.ordered, safe=False
    )
