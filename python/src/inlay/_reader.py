"""An open file or table."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import ArrayLike

from inlay._options import ReadStats
from inlay._projection import Projection
from inlay._row_group import RowGroup
from inlay._scan import Columns, GroupScan
from inlay._streams import as_arrow, pick
from inlay._tables.table import Member, Table
from inlay._vector import RowNumbers

if TYPE_CHECKING:
    from inlay._filters import Filter

Filters = Any
"""A `pyarrow.compute.Expression`, or tuples as `pyarrow.parquet.read_table` takes them."""


class Reader:
    """What `inlay.open` returns. It serves any number of reads, from any threads."""

    def __init__(self, table: Table, use_threads: bool) -> None:
        self._table = table
        self._use_threads = use_threads

    @property
    def schema(self) -> pa.Schema:
        return self._table.schema

    @property
    def metadata(self) -> pq.FileMetaData:
        """The footer. A table of several files has none."""
        if len(self._table.members) > 1:
            raise ValueError(f"{len(self.files)} files have no one footer: open one of `files`")
        with self._table.open(self._table.members[0]) as file:
            return file.metadata

    @property
    def files(self) -> list[str]:
        return [member.source.name for member in self._table.members]

    @property
    def num_rows(self) -> int:
        return sum(member.rows for member in self._table.members)

    @property
    def stats(self) -> ReadStats:
        return self._table.stats

    def read(self, columns: Sequence[str] | None = None, filters: Filters = None) -> pa.Table:
        """The rows that pass the filters, in order."""
        projection = Projection(self.schema, columns)
        test = self._filter(filters)
        tables = []
        for scan, candidates in self._scans(test):
            if test is None:
                tables.append(projection.apply(scan.read(projection.columns), scan.rows))
                continue
            tested = scan.read(test.columns, candidates)
            if len(passing := test.passing(self._named(tested))):
                wanted = passing if candidates is None else candidates[passing]
                found = scan.read([c for c in projection.columns if c not in tested], wanted)
                found |= {c: pick(tested[c], 0, passing) for c in projection.columns if c in tested}
                tables.append(projection.apply(found, len(wanted)))
        return _join(tables, projection)

    def iter_batches(
        self,
        batch_size: int = 65_536,
        columns: Sequence[str] | None = None,
        filters: Filters = None,
    ) -> pa.RecordBatchReader:
        """The same rows as `read`, at most `batch_size` at a time, in bounded memory."""
        if batch_size < 1:
            raise ValueError(f"batch_size must be positive, not {batch_size}")
        projection = Projection(self.schema, columns)
        batches = self._batches(projection, self._filter(filters), batch_size)
        return pa.RecordBatchReader.from_batches(projection.schema, batches)

    def take(self, rows: ArrayLike, columns: Sequence[str] | None = None) -> pa.Table:
        """The rows with these numbers, counted from 0 through all files, in the order given."""
        projection = Projection(self.schema, columns)
        numbers = np.asarray(rows)
        if numbers.ndim != 1 or (numbers.size and numbers.dtype.kind not in "iu"):
            raise TypeError("rows is a list of integers")
        if len(outside := numbers[(numbers < 0) | (numbers >= self.num_rows)]):
            raise IndexError(f"there is no row {outside[0]} among {self.num_rows}")
        wanted, order = np.unique(numbers.astype(np.int64), return_inverse=True)
        tables = []
        end = 0
        for member in self._table.members:
            start, end = end, end + member.rows
            if wanted.searchsorted(start) == wanted.searchsorted(end):
                continue
            with self._table.open(member) as file:
                for number, count in enumerate(file.group_rows):
                    first, last = wanted.searchsorted((start, start + count))
                    if first < last:
                        scan = self._scan(member, RowGroup(file, number, self._use_threads))
                        found = scan.read(projection.columns, wanted[first:last] - start)
                        tables.append(projection.apply(found, last - first))
                    start += count
        if not projection.columns:
            return projection.apply({}, len(order))
        return _join(tables, projection).take(as_arrow(order.astype(np.int64)))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """A new stream of all rows, for DuckDB, Polars, pandas and others."""
        return self.iter_batches().__arrow_c_stream__(requested_schema)

    def close(self) -> None:
        """Closes what `inlay.open` opened. A caller's file object stays open."""
        self._table.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _filter(self, filters: Filters) -> "Filter | None":
        if filters is None:
            return None
        from inlay._filters import Filter  # pyarrow.dataset is slow to import.

        return Filter(filters, self.schema)

    def _scans(self, test: "Filter | None") -> Iterator[tuple[GroupScan, RowNumbers | None]]:
        """Each row group that could have a passing row, with the rows that could, unless all."""
        table = self._table
        if test is not None:
            from inlay._candidates import candidates
            from inlay._pruning import Pruner, members_to_read
        for member in table.members if test is None else members_to_read(table, test):
            with table.open(member) as file:
                pruner = None if test is None else Pruner(table, member, file, test)
                for number in pruner.row_groups() if pruner else range(len(file.group_rows)):
                    if file.group_rows[number]:
                        scan = self._scan(member, RowGroup(file, number, self._use_threads))
                        rows = candidates(pruner, number) if pruner else None
                        if rows is None or len(rows):
                            yield scan, rows

    def _scan(self, member: Member, group: RowGroup) -> GroupScan:
        self.stats._add(row_groups=1)
        return GroupScan(self._table, member, group, self._use_threads)

    def _batches(
        self, projection: Projection, test: "Filter | None", batch_size: int
    ) -> Iterator[pa.RecordBatch]:
        needed = sorted({*projection.columns, *(test.columns if test else ())})
        for scan, candidates in self._scans(test):
            for rows, found in scan.batches(needed, candidates, batch_size):
                if test is not None:
                    wanted = test.passing(self._named({c: found[c] for c in test.columns}))
                    found = {c: pick(found[c], 0, wanted) for c in projection.columns}
                    rows = len(wanted)
                if rows:
                    yield from projection.apply(found, rows).to_batches()

    def _named(self, columns: Columns) -> pa.Table:
        return pa.table(list(columns.values()), [self.schema.field(c).name for c in columns])


def _join(tables: list[pa.Table], projection: Projection) -> pa.Table:
    if not projection.columns:
        return projection.apply({}, sum(map(len, tables)))
    return pa.concat_tables(tables) if tables else pa.Table.from_batches([], projection.schema)
