"""Rules out files by their partitions, and row groups by their statistics."""

import functools
import math
import operator
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inlay._arrow.leaves import leaf_array
from inlay._errors import InlayError
from inlay._file import InlayFile
from inlay._filters import Filter, decoded
from inlay._format.bodies import DOUBLE, FLOAT, INT32, INT64, INT96, ColumnType
from inlay._tables.table import Member, Table
from inlay._vector import Vector

# Other writers have misordered or shifted decimals, times and unsigned numbers, so only their
# plainest bounds count. Counts of nulls are never used.
_RELIABLE_WRITER = re.compile(r"inlay|parquet-mr|DuckDB|parquet-cpp-arrow version (?!10\.)\d\d")
_UNRELIABLE_WRITER = re.compile("arrow2|parquet-cpp", re.IGNORECASE)


def members_to_read(table: Table, test: Filter) -> list[Member]:
    kept = test.may_pass([_constants(table, member, test) for member in table.members])
    return [member for member, keep in zip(table.members, kept, strict=True) if keep]


def row_groups_to_read(table: Table, member: Member, file: InlayFile, test: Filter) -> list[int]:
    """A row group is out if, for one column, no value in its bounds could pass, nor null or NaN."""
    constants = _constants(table, member, test)
    groups = list(range(len(file.group_rows)))
    for column in test.columns:
        stored, field = member.stored[column], table.schema.field(column)
        is_float = pa.types.is_floating(field.type)
        if stored is None or not _has_bounds(file, stored) or (is_float and test.mentions_nan):
            continue
        if len(table.schema.get_all_field_indices(field.name)) > 1:
            continue
        value = pc.field(field.name)
        unbounded = [value.is_null()] if field.nullable else []
        unbounded += [value == pa.scalar(math.nan, field.type)] if is_float else []
        if not any(test.may_pass([constants & case for case in unbounded])):
            cases = [constants & _bounds(file, group, stored, value, field) for group in groups]
            kept = test.may_pass(cases)
            groups = [group for group, keep in zip(groups, kept, strict=True) if keep]
    return groups


def _constants(table: Table, member: Member, test: Filter) -> pc.Expression:
    facts = []
    for column in test.columns:
        if member.stored[column] is None:
            field, value = pc.field(table.schema.field(column).name), table.constant(member, column)
            facts.append(field == value if value.is_valid else field.is_null())
    return functools.reduce(operator.and_, facts, pc.scalar(True))


def _has_bounds(file: InlayFile, column: int) -> bool:
    node = file.nodes[column]
    kind = node.field.type
    if node.children or kind != node.storage or kind in (pa.float16(), pa.null()):
        return False
    writer = file.metadata.created_by or ""
    # A dual file with copied chunks has their writer's name, and may have its bounds.
    if _RELIABLE_WRITER.match(writer):
        return True
    plain = pa.types.is_signed_integer(kind) or pa.types.is_floating(kind)
    return (plain or kind in (pa.string(), pa.large_string())) and not (
        _UNRELIABLE_WRITER.match(writer)
    )


def _bounds(
    file: InlayFile, group: int, column: int, value: pc.Expression, field: pa.Field
) -> pc.Expression:
    """What holds for the values that are neither null nor NaN."""
    node = file.nodes[column]
    kind = ColumnType.of(file.metadata.schema.column(node.leaves.start))
    signed = kind.physical in (INT32, INT64, FLOAT, DOUBLE)
    signed &= not pa.types.is_unsigned_integer(node.storage)
    leaf = node.leaves.start
    stated = file.chunks.describe(group, leaf).bounds(file.chunks.is_ordered(leaf), signed)
    if stated is None or kind.physical == INT96 or {*map(len, stated)} != {kind.width} != {0}:
        return pc.scalar(True)
    data = np.frombuffer(b"".join(stated), np.uint8)
    offsets = None if kind.width else np.array([0, len(stated[0]), len(data)], np.int32)
    try:
        bounds = leaf_array(
            Vector(kind, 0, 2, None, None, offsets, data), decoded(node.storage), None
        )
        bounds = bounds.cast(decoded(field.type))
        bounds.validate(full=True)
        if pc.less_equal(bounds[0], bounds[1]).as_py():  # Not so with a NaN.
            return (value >= bounds[0]) & (value <= bounds[1])
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, InlayError):
        pass  # Such as text that was shortened in the middle of a character.
    return pc.scalar(True)
