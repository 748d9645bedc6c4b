"""Filters: which columns they need, which rows pass, and what they rule out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
import pyarrow.fs
import pyarrow.parquet as pq

from inlay._vector import RowNumbers


def decoded(kind: pa.DataType) -> pa.DataType:
    return kind.value_type if pa.types.is_dictionary(kind) else kind


class Filter:
    def __init__(self, filters: Any, schema: pa.Schema) -> None:
        self._expression = pq.filters_to_expression(filters)
        self._schema = schema
        self._text = str(self._expression)
        self.comparisons = _comparisons(filters, schema)
        """By column, operators and literals that every passing row meets."""
        # An expression does not list its fields, but its text has their names. Binding it proves
        # that none was missed.
        self.columns = [index for index, name in enumerate(schema.names) if name in self._text]
        self.columns = self.columns or [0]  # Something has to count the rows.
        if "FieldPath" in self._text or not self._binds(self.columns):
            self.columns = list(range(len(schema)))
            self.passing(pa.Table.from_batches([], schema))
        else:
            for index in list(self.columns):
                if self._binds(fewer := [other for other in self.columns if other != index]):
                    self.columns = fewer or self.columns

    @property
    def mentions_nan(self) -> bool:
        return "nan" in self._text

    def passing(self, table: pa.Table) -> RowNumbers:
        """The numbers of the rows that pass, given the filter's columns."""
        mask = ds.dataset(table).to_table({"mask": self._expression}, use_threads=False)["mask"]
        if mask.type not in (pa.bool_(), pa.null()):
            raise TypeError(f"a filter must be true or false, but {self._text} is {mask.type}")
        return np.flatnonzero(mask.cast(pa.bool_()).fill_null(False).to_numpy())

    def may_pass(self, guarantees: Sequence[pc.Expression]) -> list[bool]:
        """For each guarantee about some rows, whether one of them could pass."""
        # A dataset is pyarrow's public way to simplify an expression. It opens none of these paths.
        dataset = ds.FileSystemDataset.from_paths(
            [f"/{number}" for number in range(len(guarantees))],
            pa.schema([field.with_type(decoded(field.type)) for field in self._schema]),
            ds.ParquetFileFormat(),
            pyarrow.fs.LocalFileSystem(),
            list(guarantees),
        )
        kept = {fragment.path for fragment in dataset.get_fragments(self._expression)}
        return [f"/{number}" in kept for number in range(len(guarantees))]

    def _binds(self, columns: list[int]) -> bool:
        try:
            self.passing(pa.Table.from_batches([], pa.schema(map(self._schema.field, columns))))
        except pa.ArrowInvalid:
            return False
        return True


def _comparisons(filters: Any, schema: pa.Schema) -> dict[int, list[tuple[str, Any]]]:
    """Only tuples show their parts: an expression does not."""
    found: dict[int, list[tuple[str, Any]]] = {}
    if isinstance(filters, pc.Expression):
        return found
    alternatives = [filters] if isinstance(filters[0][0], str) else filters
    for name, operator, literal in alternatives[0] if len(alternatives) == 1 else ():
        if isinstance(name, str) and (column := schema.get_field_index(name)) >= 0:
            found.setdefault(column, []).append((operator, literal))
    return found
