"""Reads a table's columns in one row group: at once, or a batch at a time."""

import functools
from collections.abc import Iterator, Sequence

import pyarrow as pa

from inlay._row_group import RowGroup
from inlay._streams import Piece, cut
from inlay._tables.table import Member, Table
from inlay._vector import RowNumbers
from inlay._workers import run_all

Columns = dict[int, pa.ChunkedArray]
"""By their positions in the table."""


class GroupScan:
    def __init__(self, table: Table, member: Member, group: RowGroup, use_threads: bool) -> None:
        self.rows = group.rows
        self._table = table
        self._member = member
        self._group = group
        self._use_threads = use_threads

    def read(self, columns: Sequence[int], wanted: RowNumbers | None = None) -> Columns:
        """All rows, or the wanted ones, of which there is at least one."""
        streams = self._group.streams(self._stored(columns), wanted)
        streams.sort(key=lambda stream: -stream.stored_bytes)
        jobs = [functools.partial(list[Piece], stream.batches) for stream in streams]
        found: Columns = {}
        for stream, batches in zip(streams, run_all(jobs, self._use_threads), strict=True):
            found.update(zip(stream.columns, pa.Table.from_batches(batches).columns, strict=True))
        return self._in_table(columns, found, self.rows if wanted is None else len(wanted))

    def batches(
        self, columns: Sequence[int], wanted: RowNumbers | None, most_rows: int
    ) -> Iterator[tuple[int, Columns]]:
        """Each batch's row count and columns. Only a run of pages of each column is held."""
        streams = self._group.streams(self._stored(columns), wanted)
        pieces: list[Piece] = [None] * len(streams)
        left = self.rows if wanted is None else len(wanted)
        while True:
            spent = [index for index, piece in enumerate(pieces) if piece is None]
            jobs = [functools.partial(next, streams[index].batches, None) for index in spent]
            for index, piece in zip(spent, run_all(jobs, self._use_threads), strict=True):
                pieces[index] = piece
            if not left:  # By now the streams have made their last checks.
                return
            rows = min(most_rows, left, *map(len, pieces))
            found = {
                column: pa.chunked_array([array])
                for stream, batch in zip(streams, cut(pieces, rows), strict=True)
                for column, array in zip(stream.columns, batch.columns, strict=True)
            }
            yield rows, self._in_table(columns, found, rows)
            left -= rows

    def _stored(self, columns: Sequence[int]) -> list[int]:
        stored = (self._member.stored[column] for column in columns)
        return [column for column in stored if column is not None]

    def _in_table(self, columns: Sequence[int], found: Columns, rows: int) -> Columns:
        return {column: self._table.column(self._member, column, found, rows) for column in columns}
