"""The columns that a caller asks for."""

from collections.abc import Mapping, Sequence

import pyarrow as pa


class Projection:
    """Top-level columns, or as in pyarrow the fields of structs, by their dotted paths."""

    def __init__(self, schema: pa.Schema, names: Sequence[str] | None) -> None:
        if isinstance(names, str):
            raise TypeError(f"columns is a list of names, such as [{names!r}]")
        if names is None:
            self._paths = [[column] for column in range(len(schema))]
            self.schema = schema
        else:
            found = [_resolve(schema, name) for name in names]
            self._paths = [path for path, _ in found]
            self.schema = pa.schema([field for _, field in found], schema.metadata)
        self.columns = sorted({path[0] for path in self._paths})

    def apply(self, columns: Mapping[int, pa.ChunkedArray], rows: int) -> pa.Table:
        if not self._paths:
            counted = pa.table([pa.nulls(rows)], ["rows"]).replace_schema_metadata(
                self.schema.metadata
            )
            return counted.select([])
        arrays = []
        for column, *steps in self._paths:
            array = columns[column]
            for step in steps:
                array = array.flatten()[step]
            arrays.append(array)
        return pa.Table.from_arrays(arrays, schema=self.schema)


def _resolve(schema: pa.Schema, name: str) -> tuple[list[int], pa.Field]:
    path = []
    level = schema
    nullable = False
    for step in [name] if schema.get_all_field_indices(name) else name.split("."):
        found = level.get_all_field_indices(step)
        if len(found) != 1:
            fault = "is ambiguous" if found else "does not exist"
            raise pa.ArrowInvalid(f"column {name!r} {fault}; the columns are {schema.names}")
        path += found
        field = level.field(found[0])
        nullable |= field.nullable
        level = field.type if pa.types.is_struct(field.type) else pa.struct([])
    return path, field.with_nullable(nullable)
