"""Decodes one embedded chunk, a run of pages at a time."""

from collections.abc import Iterator

import pyarrow as pa

from inlay._arrow.nodes import Node
from inlay._errors import CorruptFileError, at
from inlay._file import InlayFile
from inlay._format.bodies import ColumnType, Page, expanded_size
from inlay._format.chunk import EmbeddedChunk
from inlay._format.storage import Extent
from inlay._sandbox.calls import ChunkDecoder
from inlay._sandbox.machine import Interrupted
from inlay._vector import RowNumbers, Vector
from inlay._workers import stop_if_cancelled

# A run ends once it has so many bytes: enough to hide Python's costs, and still in the cache.
_RUN_BYTES = 1 << 20
_RUN_PAGES = 256


class EmbeddedLeaf:
    def __init__(self, file: InlayFile, group: int, node: Node, extent: Extent) -> None:
        self._file = file
        self._extent = extent
        self._rows = file.group_rows[group]
        self._type = ColumnType.of(file.metadata.schema.column(node.leaves.start))
        if (node.repetition, node.defined) != self._type[2:] or max(self._type[2:]) > 255:
            raise CorruptFileError(f"{node.field} cannot have the levels of {self._type}")
        self._chunk = EmbeddedChunk(file.storage, extent)
        self._decoder: ChunkDecoder | None = None

    def categories(self) -> pa.Array:
        return pa.array(self._chunk.head.declared_dictionary(), pa.binary())

    def vectors(self, wanted: RowNumbers | None) -> Iterator[Vector]:
        """All pages, or those that hold a wanted row."""
        head = self._chunk.head
        for run in self._runs(wanted):
            with at(head):
                vector = self._decode(run)
            self._file.stats._add(sandbox_pages=len(run))
            if vector.first_row + vector.rows == self._rows:
                self._release()  # The column's next leaf can have it.
            yield vector
        self._release()

    def _release(self) -> None:
        if self._decoder is not None:
            self._file.decoders.give_back(self._chunk.head.decoder, self._decoder.instance)
            self._decoder = None

    def _runs(self, wanted: RowNumbers | None) -> Iterator[list[Page]]:
        run: list[Page] = []
        size = 0
        for page in self._chunk.pages(self._type, self._rows):
            if wanted is not None:
                before = wanted.searchsorted(page.first_row)
                if before == len(wanted):
                    break
                if wanted[before] >= page.first_row + page.rows:
                    if run:
                        yield run
                    run, size = [], 0
                    continue
            run.append(page)
            nulls = page.slots - page.values
            decoded = page.value_bytes + nulls * self._type.width + 4 * page.slots
            size += max(decoded, expanded_size(page.payload))
            if size >= _RUN_BYTES or len(run) == _RUN_PAGES:
                yield run
                run, size = [], 0
        if run:
            yield run

    def _decode(self, run: list[Page]) -> Vector:
        file, head = self._file, self._chunk.head
        while True:
            stop_if_cancelled()
            try:
                if self._decoder is None:
                    instance = file.decoders.borrow(
                        head.decoder, lambda: file.find_module(head), self._extent
                    )
                    self._decoder = ChunkDecoder(instance, head)
                return self._decoder.decode(run)
            except Interrupted:
                self._decoder = None  # If the interrupt was meant for another read, start again.
