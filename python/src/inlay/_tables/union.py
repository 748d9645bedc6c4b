"""Unites the schemas of files by name, at every depth, and brings arrays into the result."""

from collections.abc import Sequence

import pyarrow as pa
from pyarrow import types

from inlay._tables.widening import wider


class Conflict(Exception):
    """Two types that nothing holds. `path` names their field."""

    def __init__(self, first: pa.DataType, second: pa.DataType) -> None:
        self.types = first, second
        self.path: list[str] = []


def positions(wanted: Sequence[str], found: Sequence[str]) -> list[int | None]:
    """Where each name is found. Letter case counts only where it alone tells two names apart."""
    exact = any(len({name.lower() for name in names}) < len(names) for names in (wanted, found))
    places = {name if exact else name.lower(): place for place, name in enumerate(found)}
    return [places.get(name if exact else name.lower()) for name in wanted]


def unite(first: Sequence[pa.Field], second: Sequence[pa.Field]) -> list[pa.Field]:
    places = positions([field.name for field in first], [field.name for field in second])
    united = [
        field.with_nullable(True) if place is None else _unite_field(field, second[place])
        for field, place in zip(first, places, strict=True)
    ]
    new = sorted(set(range(len(second))) - set(places))
    return united + [second[place].with_nullable(True) for place in new]


def _unite_field(first: pa.Field, second: pa.Field) -> pa.Field:
    try:
        kind = _unite_type(first.type, second.type)
    except Conflict as conflict:
        conflict.path.insert(0, first.name)
        raise
    return first.with_type(kind).with_nullable(first.nullable or second.nullable)


def _unite_type(first: pa.DataType, second: pa.DataType) -> pa.DataType:
    if first == second or types.is_null(second):
        return first
    if types.is_null(first):
        return second
    if types.is_struct(first) and types.is_struct(second):
        return pa.struct(unite(first.fields, second.fields))
    if types.is_map(first) and types.is_map(second):
        key = _unite_field(first.key_field, second.key_field)
        return pa.map_(key, _unite_field(first.item_field, second.item_field))
    if _is_list(first) and _is_list(second):
        return pa.list_(_unite_field(first.value_field, second.value_field))
    kind = wider(first, second)
    if kind is None:
        raise Conflict(first, second)
    return kind


def _is_list(kind: pa.DataType) -> bool:
    return bool(types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind))


def conform(array: pa.Array, target: pa.DataType) -> pa.Array:
    """Raises `ArrowInvalid` for a value that the united type cannot hold."""
    if array.type == target:
        return array
    if types.is_null(array.type):
        return pa.nulls(len(array), target)
    if not target.num_fields:
        return array.cast(target)
    nulls = array.is_null() if array.null_count else None
    if types.is_struct(target):
        children = [
            pa.nulls(len(array), field.type)
            if place is None
            else conform(array.field(place), field.type)
            for field, place in zip(target, positions(target.names, array.type.names), strict=True)
        ]
        return pa.StructArray.from_arrays(children, fields=target.fields, mask=nulls)
    if not types.is_map(target):
        array = array.cast(pa.list_(array.type.value_field))
    array = pa.concat_arrays([array])  # The offsets of a slice cannot be given a mask.
    if types.is_map(target):
        keys, items = conform(array.keys, target.key_type), conform(array.items, target.item_type)
        return pa.MapArray.from_arrays(array.offsets, keys, items, target, mask=nulls)
    items = conform(array.values, target.value_type)
    return pa.ListArray.from_arrays(array.offsets, items, target, mask=nulls)
