"""A table as a lazy frame."""

import io
import json
import operator
from collections.abc import Iterator
from typing import Any

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
from polars.io.plugins import register_io_source

from inlay._reader import Reader

_COMPARISONS = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtEq": operator.le,
    "Gt": operator.gt,
    "GtEq": operator.ge,
}
_MIRRORED = {"Eq": "Eq", "NotEq": "NotEq", "Lt": "Gt", "LtEq": "GtEq", "Gt": "Lt", "GtEq": "LtEq"}


def lazy_frame(reader: Reader) -> pl.LazyFrame:
    def frames(
        columns: list[str] | None, predicate: pl.Expr | None, limit: int | None, size: int | None
    ) -> Iterator[pl.DataFrame]:
        # Polars means the limit to apply before the predicate.
        filters = None if predicate is None or limit is not None else _translate(predicate, reader)
        for batch in reader.iter_batches(size or 65_536, columns, filters):
            frame = pl.DataFrame(batch[:limit])
            yield frame if predicate is None else frame.filter(predicate)
            if limit is not None and (limit := limit - len(batch)) <= 0:
                return

    return register_io_source(frames, schema=pl.DataFrame(reader.schema.empty_table()).schema)


def _translate(predicate: pl.Expr, reader: Reader) -> pc.Expression | None:
    """A filter that keeps at least the predicate's rows. Polars still has the last word."""
    try:
        tree = json.loads(predicate.meta.serialize(format="json"))
    except pl.exceptions.PolarsError:
        return None  # It calls a Python function.
    return _implied(tree, reader.schema)


def _implied(tree: Any, schema: pa.Schema) -> pc.Expression | None:
    match tree:
        case {"BinaryExpr": {"op": "And" | "LogicalAnd", "left": left, "right": right}}:
            return _both(_implied(left, schema), _implied(right, schema))
        case {"BinaryExpr": {"op": "Or" | "LogicalOr", "left": left, "right": right}}:
            left, right = _implied(left, schema), _implied(right, schema)
            return None if left is None or right is None else left | right
        case {"BinaryExpr": {"op": name, "left": {"Column": column}, "right": value}}:
            return _compare(schema.field(column), name, value)
        case {"BinaryExpr": {"op": name, "left": value, "right": {"Column": column}}}:
            return _compare(schema.field(column), _MIRRORED.get(name), value)
        case {"Function": {"function": {"Boolean": test}, "input": [{"Column": column}, *values]}}:
            return _test(schema.field(column), test, values)
    return None


def _test(field: pa.Field, test: Any, values: list[Any]) -> pc.Expression | None:
    match test, values:
        case "IsNull", []:
            return pc.field(field.name).is_null()
        case "IsNotNull", []:
            return pc.field(field.name).is_valid()
        case {"IsBetween": _}, [low, high]:
            return _both(_compare(field, "GtEq", low), _compare(field, "LtEq", high))
        case {"IsIn": _}, [listed] if not pa.types.is_floating(field.type):
            choices = _literals(listed, field)
            return None if choices is None else pc.field(field.name).isin(choices)
    return None


def _compare(field: pa.Field, name: str | None, value: Any) -> pc.Expression | None:
    literals = _literals(value, field)
    if name not in _COMPARISONS or literals is None or len(literals) != 1:
        return None
    if pa.types.is_dictionary(field.type) and name != "Eq":
        return None  # An Enum has an order of its own.
    compared = _COMPARISONS[name](pc.field(field.name), literals[0])
    if not pa.types.is_floating(field.type):
        return compared
    # To Polars, NaN is the greatest number and equals itself.
    if pc.is_nan(literals[0]).as_py():
        return None
    return compared | pc.field(field.name).is_nan() if name in ("Gt", "GtEq") else compared


def _literals(tree: Any, field: pa.Field) -> pa.Array | None:
    """A literal's values in the column's type, if it is of the same kind and they fit exactly."""
    target = field.type.value_type if pa.types.is_dictionary(field.type) else field.type
    if not isinstance(tree, dict) or "Literal" not in tree or _kind(target) is None:
        return None
    try:
        literal = pl.Expr.deserialize(io.StringIO(json.dumps(tree)), format="json")
    except pl.exceptions.PolarsError:
        return None  # JSON has no NaN or infinity.
    series = pl.select(literal).to_series()
    if isinstance(series.dtype, pl.List) and len(series) == 1:
        series = series.explode()
    if isinstance(series.dtype, pl.Categorical | pl.Enum):
        series = series.cast(pl.String)
    array = series.to_arrow()
    if _kind(array.type) != _kind(target) or array.null_count:
        return None
    try:
        fitted = array.cast(target)
        return fitted if fitted.cast(array.type).equals(array) else None
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None


def _kind(kind: pa.DataType) -> str | None:
    if kind in (pa.string(), pa.large_string()):
        return "text"
    if pa.types.is_timestamp(kind):
        return "instant" if kind.tz else "timestamp"
    names = ("integer", "float32", "float64", "decimal128", "date32", "boolean")
    return next((name for name in names if getattr(pa.types, f"is_{name}")(kind)), None)


def _both(left: pc.Expression | None, right: pc.Expression | None) -> pc.Expression | None:
    return right if left is None else left if right is None else left & right
