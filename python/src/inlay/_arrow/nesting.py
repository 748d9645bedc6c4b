"""Builds structs, lists and maps from levels."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from inlay._arrow.leaves import bitmap, leaf_array
from inlay._arrow.nodes import Node
from inlay._errors import CorruptFileError
from inlay._vector import Mask, Vector

Parts = Mapping[range, Vector | pa.Array]
"""The same rows of a column, by leaves: a decoded leaf, or pyarrow's read of a whole subtree."""


def assemble(node: Node, parts: Parts, categories: Mapping[int, pa.Array]) -> pa.Array:
    try:
        return _build(node, parts, categories, 0)
    except pa.ArrowInvalid as error:
        raise CorruptFileError(f"its values do not make a {node.field.type}: {error}") from error


def _build(node: Node, parts: Parts, categories: Mapping[int, pa.Array], depth: int) -> pa.Array:
    vector = parts.get(node.leaves)
    if vector is None:  # Any leaf below has the node's levels.
        below = (parts.get(range(leaf, leaf + 1)) for leaf in node.leaves)
        vector = next(part for part in below if isinstance(part, Vector))
    elif not isinstance(vector, Vector):
        return _descend(vector, depth)
    starts = _starts(node, vector)
    valid = None
    if vector.definition is not None and node.defined > node.reached:
        valid = vector.definition >= node.defined
        if starts is not None:
            none_null = np.count_nonzero(starts & ~valid) == 0
            valid = None if none_null else valid[starts]

    if node.children:
        children = [_build(child, parts, categories, depth + 1) for child in node.children]
        length = vector.slots if starts is None else int(np.count_nonzero(starts))
        has_nulls = valid is not None and node.field.nullable and not valid.all()
        validity = bitmap(valid) if valid is not None and has_nulls else None
        if pa.types.is_struct(node.storage):
            _require_length(children, length)
            array = pa.Array.from_buffers(node.storage, length, [validity], children=children)
        else:
            array = _list(node, vector, starts, validity, children[0])
    else:
        declared = categories.get(node.leaves.start)
        array = leaf_array(vector, node.storage, valid, node.field.nullable, declared)
    return _as_extension(array, node.field.type)


def _starts(node: Node, vector: Vector) -> Mask | None:
    """The slots that start an element of the node's array, unless all do."""
    starts = None
    if vector.repetition is not None and node.repetition < vector.type.max_repetition:
        starts = vector.repetition <= node.repetition
    if vector.definition is not None and node.reached:
        reached = vector.definition >= node.reached
        starts = reached if starts is None else starts & reached
    return starts


def _list(
    node: Node, vector: Vector, starts: Mask | None, validity: pa.Buffer | None, items: pa.Array
) -> pa.Array:
    assert starts is not None and vector.repetition is not None
    inner = node.children[0]
    if vector.definition is not None:
        empty = vector.definition < inner.reached
        if ((vector.repetition[1:] == inner.repetition) & (empty[1:] | empty[:-1])).any():
            raise CorruptFileError("its levels continue a list that is null or empty")
    item_starts = _starts(inner, vector)
    if item_starts is not None:  # Only slots that start a list or an item matter.
        kept = starts | item_starts
        if not kept.all():
            starts, item_starts = starts[kept], item_starts[kept]
    offsets = np.append(starts, True).nonzero()[0]
    if item_starts is not None and not item_starts.all():
        offsets[1:] -= np.cumsum(~item_starts[offsets[:-1]])  # An empty list takes a slot too.
    _require_length([items], int(offsets[-1]))

    target = node.storage
    if pa.types.is_map(target) and items.field(0).null_count:
        raise CorruptFileError("a map has a null key")
    large = pa.types.is_large_list(target) or pa.types.is_large_list_view(target)
    offsets = offsets.astype(np.int64 if large else np.int32, copy=False)
    buffers = [validity, pa.py_buffer(offsets)]
    if pa.types.is_list_view(target) or pa.types.is_large_list_view(target):
        buffers.append(pa.py_buffer(np.diff(offsets)))
    built = pa.list_(target.field(0)) if pa.types.is_fixed_size_list(target) else target
    array = pa.Array.from_buffers(built, len(offsets) - 1, buffers, children=[items])
    return array if built is target else array.cast(target)


def _descend(column: pa.Array, depth: int) -> pa.Array:
    """pyarrow wraps a subtree in what is left of its ancestors, each with one child."""
    for _ in range(depth):
        if isinstance(column, pa.ExtensionArray):
            column = column.storage
        column = column.field(0) if pa.types.is_struct(column.type) else column.flatten()
    return column


def _as_extension(array: pa.Array, target: pa.DataType) -> pa.Array:
    if not isinstance(target, pa.BaseExtensionType):
        return array
    return pa.ExtensionArray.from_storage(target, _as_extension(array, target.storage_type))


def _require_length(arrays: list[pa.Array], length: int) -> None:
    if any(len(array) != length for array in arrays):
        raise CorruptFileError("its leaves disagree about the shape of a row")
