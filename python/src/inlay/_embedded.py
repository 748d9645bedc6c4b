"""Decodes one embedded chunk, a run of pages at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa

from inlay._arrow.nodes import Node
from inlay._errors import CorruptFileError, at
from inlay._file import InlayFile
from inlay._format.bodies import ColumnType, Page, expanded_size
from inlay._format.chunk import EmbeddedChunk
from inlay._format.storage import Extent
from inlay._sandbox.calls import ChunkDecoder
from inlay._sandbox.machine import Interrupted
from inlay._sandbox.predicate import Predicate
from inlay._vector import RowNumbers, Vector
from inlay._workers import stop_if_cancelled

# A run ends once it has so many bytes: enough to hide Python's costs, and still in the cache.
_RUN_BYTES = 1 << 20
_RUN_PAGES = 256

_Result = TypeVar("_Result")


class _Run(NamedTuple):
    """Pages for one entry into the sandbox: adjacent ones, or any with the rows to take."""

    pages: list[Page]
    rows: list[RowNumbers] | None

    @property
    def span(self) -> tuple[int, int]:
        return self.pages[0].first_row, self.pages[-1].first_row + self.pages[-1].rows


class EmbeddedLeaf:
    def __init__(
        self, file: InlayFile, group: int, node: Node, extent: Extent, skips_pages: bool = False
    ) -> None:
        self._file = file
        self._extent = extent
        self._payer: object = extent
        self._rows = file.group_rows[group]
        self._type = ColumnType.of(file.metadata.schema.column(node.leaves.start))
        if (node.repetition, node.defined) != self._type[2:] or max(self._type[2:]) > 255:
            raise CorruptFileError(f"{node.field} cannot have the levels of {self._type}")
        self._index = None
        if skips_pages and extent.size > file.storage.window:
            self._index = file.page_index(group, node.leaves.start)
        if self._index is not None:
            extent = Extent(extent.start, int(self._index.starts[0]) - extent.start)
        self._chunk = EmbeddedChunk(file.storage, extent)
        self._decoder: ChunkDecoder | None = None

    def categories(self) -> pa.Array:
        return pa.array(self._chunk.head.declared_dictionary(), pa.binary())

    def vectors(self, wanted: RowNumbers | None) -> Iterator[Vector]:
        """All pages, or those that hold a wanted row, or just the wanted rows where they are few."""
        selects = wanted is not None and self._has("select")
        for run in self._runs(wanted, selects):
            if run.rows is None:
                vector = self._decode(run.pages)
            elif (selected := self._call(ChunkDecoder.select, *run)) is not None:
                self._file.stats._add(sandbox_pages=len(run.pages))
                vector = selected
            else:
                yield from (self._decode([page]) for page in run.pages)
                continue
            if run.span[1] == self._rows:
                self._release()  # The column's next leaf can have it.
            elif run.pages[0].shares_records and _input_bytes(run.pages[0]) > _RUN_BYTES:
                self._release()  # Or each of the records' columns would hold a copy of them.
                self._payer = self._extent, run.span
            yield vector
        self._release()

    def passing(self, test: Predicate, wanted: RowNumbers | None, most: int) -> RowNumbers | None:
        """The rows that pass. None if the decoder cannot tell, or once over `most` have."""
        found = self._passing(test, wanted, most) if self._has("filter") else None
        self._release()
        return found

    def _passing(self, test: Predicate, wanted: RowNumbers | None, most: int) -> RowNumbers | None:
        found = []
        for run in self._runs(wanted, wanted is not None):
            rows = self._call(ChunkDecoder.filter, *run, test)
            self._file.stats._add(sandbox_pages=len(run.pages))
            if rows is None or (most := most - len(rows)) < 0:
                return None
            if wanted is not None and run.rows is None:
                rows = rows[np.isin(rows, wanted[slice(*wanted.searchsorted(run.span))])]
            found.append(rows)
        return np.concatenate(found)

    def _decode(self, pages: list[Page]) -> Vector:
        vector = self._call(ChunkDecoder.decode, pages)
        self._file.stats._add(sandbox_pages=len(pages))
        return vector

    def _has(self, export: str) -> bool:
        return bool(self._call(lambda decoder: decoder.instance.has(export)))

    def _release(self) -> None:
        if self._decoder is not None:
            self._file.decoders.give_back(self._chunk.head.decoder, self._decoder.instance)
            self._decoder = None

    def _runs(self, wanted: RowNumbers | None, may_list_rows: bool) -> Iterator[_Run]:
        run = _Run([], None)
        size = end = 0
        spans = None if self._index is None or wanted is None else self._index.spans(wanted)
        for page in self._chunk.pages(self._type, self._rows, spans):
            if wanted is not None:
                first, last = wanted.searchsorted((page.first_row, page.first_row + page.rows))
                if first == len(wanted):
                    break
                if first == last:
                    continue
                # Listing pays for a third of the rows or so. The margin keeps runs long.
                share = 0.25 if run.rows is None else 0.5
                lists = may_list_rows and last - first < share * page.rows
                if lists != (run.rows is not None) or not (lists or page.first_row == end):
                    if run.pages:
                        yield run
                    run, size = _Run([], [] if lists else None), 0
                if run.rows is not None:
                    run.rows.append(wanted[first:last])
            if self._file.original is not None:
                page = self._file.original.with_ranges(page)
            run.pages.append(page)
            end = page.first_row + page.rows
            nulls = page.slots - page.values
            decoded = page.value_bytes + nulls * self._type.width + 4 * page.slots
            size += max(decoded, _input_bytes(page))
            if size >= _RUN_BYTES or len(run.pages) == _RUN_PAGES:
                yield run
                run, size = _Run([], None if run.rows is None else []), 0
        if run.pages:
            yield run

    def _call(self, step: Callable[..., _Result], *arguments: object) -> _Result:
        file, head = self._file, self._chunk.head
        while True:
            stop_if_cancelled()
            try:
                with at(head):
                    if self._decoder is None:
                        instance = file.decoders.borrow(
                            head.decoder, lambda: file.find_module(head), self._payer
                        )
                        self._decoder = ChunkDecoder(instance, head, file.original)
                    return step(self._decoder, *arguments)
            except Interrupted:
                self._decoder = None  # If the interrupt was meant for another read, start again.


def _input_bytes(page: Page) -> int:
    """With the list itself, which a page can fill with empty ranges."""
    if page.ranges is None:
        return expanded_size(page.payload)
    return page.ranges.size + 64 * len(page.ranges.ranges)
