"""Rules out files by their partitions, and row groups and pages by their statistics."""

import functools
import math
import operator
import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inlay._arrow.leaves import leaf_array
from inlay._arrow.nodes import Node
from inlay._errors import InlayError
from inlay._file import InlayFile
from inlay._filters import Filter, decoded
from inlay._format.bodies import DOUBLE, FLOAT, INT32, INT64, INT96, ColumnType
from inlay._format.page_index import PageBounds
from inlay._tables.table import Member, Table
from inlay._vector import Vector

# Other writers have misordered or shifted decimals, times and unsigned numbers, so only their
# plainest bounds count. Counts of nulls are never used.
_RELIABLE_WRITER = re.compile(r"inlay|parquet-mr|DuckDB|parquet-cpp-arrow version (?!10\.)\d\d")
_UNRELIABLE_WRITER = re.compile("arrow2|parquet-cpp", re.IGNORECASE)

# Asking pyarrow about a page costs more than decoding it, so it is asked about stretches of pages.
_STRETCHES = 8
_MOST_QUESTIONS = 64


def members_to_read(table: Table, test: Filter) -> list[Member]:
    kept = test.may_pass([_constants(table, member, test) for member in table.members])
    return [member for member, keep in zip(table.members, kept, strict=True) if keep]


class Pruner:
    """Rows are out if, for one column, no value in their bounds could pass, nor null or NaN."""

    def __init__(self, table: Table, member: Member, file: InlayFile, test: Filter) -> None:
        self.file = file
        self.test = test
        self._schema = table.schema
        self._constants = _constants(table, member, test)
        self.stored: dict[int, Node] = {
            column: file.nodes[stored]
            for column in test.columns
            if (stored := member.stored[column]) is not None and not file.nodes[stored].children
        }
        """The filter's columns that are leaves of this file, by their positions in the table."""
        self.bounded = [column for column in self.stored if self._goes_by_bounds(column)]

    def field(self, column: int) -> pa.Field:
        return self._schema.field(column)

    def row_groups(self) -> list[int]:
        groups = list(range(len(self.file.group_rows)))
        for column in self.bounded:
            if _trusts_writer(self.file, self.stored[column].field.type):
                kept = self.test.may_pass([self._group_bounds(column, group) for group in groups])
                groups = [group for group, keep in zip(groups, kept, strict=True) if keep]
        return groups

    def pages(self, column: int, bounds: PageBounds) -> list[int]:
        """Splits the stretches that could pass, for as long as that rules any out."""
        minima, maxima = self._values(column, bounds.minima), self._values(column, bounds.maxima)
        if minima is None or maxima is None:
            return bounds.pages
        stretches = [range(len(bounds.pages))]
        while 0 < len(stretches) * _STRETCHES <= _MOST_QUESTIONS:
            parts = [part for stretch in stretches for part in _split(stretch)]
            cuts = [slice(part.start, part.stop) for part in parts]
            kept = self.test.may_pass(
                [self._between(column, pc.min(minima[cut]), pc.max(maxima[cut])) for cut in cuts]
            )
            stretches = [part for part, keep in zip(parts, kept, strict=True) if keep]
            if all(kept) or all(len(stretch) == 1 for stretch in stretches):
                break
        return [bounds.pages[page] for stretch in stretches for page in stretch]

    def _goes_by_bounds(self, column: int) -> bool:
        node, field = self.stored[column], self.field(column)
        is_float = pa.types.is_floating(field.type)
        if (
            node.field.type != node.storage
            or node.storage in (pa.float16(), pa.null(), pa.string_view(), pa.binary_view())
            or self._column_type(column).physical == INT96
            or (is_float and self.test.mentions_nan)
            or len(self._schema.get_all_field_indices(field.name)) > 1
        ):
            return False
        value = pc.field(field.name)
        unbounded = [value.is_null()] if field.nullable else []
        unbounded += [value == pa.scalar(math.nan, field.type)] if is_float else []
        return not any(self.test.may_pass([self._constants & case for case in unbounded]))

    def _column_type(self, column: int) -> ColumnType:
        return ColumnType.of(self.file.metadata.schema.column(self.stored[column].leaves.start))

    def _group_bounds(self, column: int, group: int) -> pc.Expression:
        node, chunks = self.stored[column], self.file.chunks
        signed = self._column_type(column).physical in (INT32, INT64, FLOAT, DOUBLE)
        signed &= not pa.types.is_unsigned_integer(node.storage)
        leaf = node.leaves.start
        stated = chunks.describe(group, leaf).bounds(chunks.is_ordered(leaf), signed)
        pair = None if stated is None else self._values(column, list(stated))
        return self._constants if pair is None else self._between(column, pair[0], pair[1])

    def _between(self, column: int, low: pa.Scalar, high: pa.Scalar) -> pc.Expression:
        """What holds for the values that are neither null nor NaN."""
        value = pc.field(self.field(column).name)
        if pc.less_equal(low, high).as_py():  # Not so with a NaN.
            return self._constants & (value >= low) & (value <= high)
        return self._constants

    def _values(self, column: int, stated: list[bytes]) -> pa.Array | None:
        """Bounds in the table's type, if pyarrow can compare them."""
        kind = self._column_type(column)
        if not stated or {*map(len, stated)} != {kind.width} != {0}:
            return None
        data = np.frombuffer(b"".join(stated), np.uint8)
        offsets = None if kind.width else np.cumsum([0, *map(len, stated)], dtype=np.int32)
        vector = Vector(kind, 0, len(stated), None, None, offsets, data)
        try:
            values = leaf_array(vector, decoded(self.stored[column].storage), None)
            values = values.cast(decoded(self.field(column).type))
            values.validate(full=True)
            pc.less_equal(pc.min(values[:1]), values[0])
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError, InlayError):
            return None  # Such as text that was shortened in the middle of a character.
        return values


def _split(stretch: range) -> list[range]:
    step = -(-len(stretch) // _STRETCHES)
    return [stretch[start : start + step] for start in range(0, len(stretch), step)]


def _constants(table: Table, member: Member, test: Filter) -> pc.Expression:
    facts = []
    for column in test.columns:
        if member.stored[column] is None:
            field, value = pc.field(table.schema.field(column).name), table.constant(member, column)
            facts.append(field == value if value.is_valid else field.is_null())
    return functools.reduce(operator.and_, facts, pc.scalar(True))


def _trusts_writer(file: InlayFile, kind: pa.DataType) -> bool:
    writer = file.metadata.created_by or ""
    # A dual file with copied chunks has their writer's name, and may have its bounds.
    if _RELIABLE_WRITER.match(writer):
        return True
    plain = pa.types.is_signed_integer(kind) or pa.types.is_floating(kind)
    return (plain or kind in (pa.string(), pa.large_string())) and not (
        _UNRELIABLE_WRITER.match(writer)
    )
