"""Finds the rows of a row group that could pass a filter, without decoding its columns."""

import numpy as np
import pyarrow as pa

from inlay._embedded import EmbeddedLeaf
from inlay._errors import InlayError, at
from inlay._filters import decoded
from inlay._pruning import Pruner
from inlay._sandbox.predicate import Predicate
from inlay._vector import RowNumbers
from inlay._workers import run_all

# A longer list takes too much memory, and one of most rows saves nothing.
_MOST_ROWS = 1 << 22
# pyarrow tests numbers in less time than Python needs for one more pass over their pages.
_TESTED_BY_DECODERS = (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())


def candidates(pruner: Pruner, group: int) -> RowNumbers | None:
    """None stands for all rows."""
    [rows] = run_all([_Search(pruner, group).run], use_threads=False)
    return rows


class _Search:
    def __init__(self, pruner: Pruner, group: int) -> None:
        self._pruner = pruner
        self._file = pruner.file
        self._group = group
        self._most = min(self._file.group_rows[group] // 2, _MOST_ROWS)

    def run(self) -> RowNumbers | None:
        steps = [(self._by_pages, column) for column in self._pruner.bounded]
        steps += [(self._by_decoder, column) for column in self._pruner.stored]
        rows = None
        for step, column in steps:
            name = self._pruner.stored[column].field.name
            place = f"{self._file.name}, row group {self._group}, column {name}"
            with at(place):
                try:
                    rows = step(column, rows)
                except InlayError as error:
                    self._file.fall_back(error, place)
                    break
            if rows is not None and not len(rows):
                break
        return rows

    def _by_pages(self, column: int, rows: RowNumbers | None) -> RowNumbers | None:
        index = self._file.page_index(self._group, self._pruner.stored[column].leaves.start)
        if index is None or (bounds := index.bounds()) is None:
            return rows
        kept = np.zeros(len(index), np.bool_)
        kept[self._pruner.pages(column, bounds)] = True
        if rows is not None:
            return rows[kept.repeat(np.diff(rows.searchsorted(index.first_rows)))]
        starts, ends = index.first_rows[:-1][kept], index.first_rows[1:][kept]
        if (ends - starts).sum() > self._most:
            return None
        return np.concatenate([np.empty(0, np.int64), *map(np.arange, starts, ends)])

    def _by_decoder(self, column: int, rows: RowNumbers | None) -> RowNumbers | None:
        node = self._pruner.stored[column]
        if decoded(node.field.type) not in _TESTED_BY_DECODERS:
            return rows
        test = Predicate.of(self._pruner.test.comparisons.get(column, ()))
        chunk = self._file.embedded_chunk(self._group, node.leaves.start)
        if test is None or chunk is None:
            return rows
        leaf = EmbeddedLeaf(self._file, self._group, node, chunk, skips_pages=rows is not None)
        found = leaf.passing(test, rows, self._most)
        return rows if found is None else found
