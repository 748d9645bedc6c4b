"""The functions that users call."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from inlay._options import ReadOptions
from inlay._reader import Filters, Reader
from inlay._tables.sources import Sources, resolve
from inlay._tables.table import Table

if TYPE_CHECKING:
    import pandas
    import polars

_DEFAULTS = ReadOptions()


def open(
    source: Sources,
    filesystem: Any = None,
    *,
    use_threads: bool = True,
    options: ReadOptions = _DEFAULTS,
) -> Reader:
    """Opens Parquet files of any layout as one table, and reads their footers.

    `source` is a file, a folder, a glob, a URI, a binary file object, or a list of those.
    `filesystem` is one of pyarrow's or fsspec's, in which the paths lie.
    """
    return Reader(Table(resolve(source, filesystem), options), use_threads)


def read_table(
    source: Sources,
    columns: Sequence[str] | None = None,
    filters: Filters = None,
    filesystem: Any = None,
    *,
    use_threads: bool = True,
    options: ReadOptions = _DEFAULTS,
) -> pa.Table:
    """Returns what `pyarrow.parquet.read_table` returns for the same data in standard pages."""
    with open(source, filesystem, use_threads=use_threads, options=options) as reader:
        return reader.read(columns, filters)


def read_pandas(
    source: Sources,
    columns: Sequence[str] | None = None,
    filters: Filters = None,
    filesystem: Any = None,
    *,
    use_threads: bool = True,
    options: ReadOptions = _DEFAULTS,
) -> "pandas.DataFrame":
    """Returns a data frame, with its stored index even if `columns` leaves that out."""
    with open(source, filesystem, use_threads=use_threads, options=options) as reader:
        if columns is not None and not isinstance(columns, str):
            index = (reader.schema.pandas_metadata or {}).get("index_columns", [])
            stored = [name for name in index if isinstance(name, str) and name not in columns]
            columns = [*columns, *stored]
        return reader.read(columns, filters).to_pandas(use_threads=use_threads)


def scan_polars(
    source: Sources,
    filesystem: Any = None,
    *,
    use_threads: bool = True,
    options: ReadOptions = _DEFAULTS,
) -> "polars.LazyFrame":
    """Returns a lazy frame that reads only the columns, files and row groups that a query needs."""
    from inlay._polars import lazy_frame

    return lazy_frame(open(source, filesystem, use_threads=use_threads, options=options))
