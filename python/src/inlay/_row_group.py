"""Picks each column's copy in one row group, and reads it as a stream of arrays."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from inlay._arrow.nesting import assemble
from inlay._arrow.nodes import Node
from inlay._embedded import EmbeddedLeaf
from inlay._errors import CorruptFileError, InlayError, at
from inlay._file import InlayFile
from inlay._format.storage import Extent
from inlay._streams import Piece, aligned, pick
from inlay._vector import RowNumbers, Vector
from inlay._workers import stop_if_cancelled

_STANDARD_BATCH_ROWS = 1 << 16


class Stream(NamedTuple):
    """Some of a file's top-level columns, in batches that are never empty."""

    columns: list[int]
    batches: Iterator[pa.RecordBatch]
    stored_bytes: float


class RowGroup:
    def __init__(self, file: InlayFile, number: int, use_threads: bool) -> None:
        self.file = file
        self.number = number
        self.rows = file.group_rows[number]
        self._use_threads = use_threads
        self._place = f"{file.name}, row group {number}"

    def streams(self, columns: Sequence[int], wanted: RowNumbers | None) -> list[Stream]:
        """One for each column with embedded leaves, and one for all others. None has started."""
        streams = []
        standard = []
        for column in sorted(set(columns)):
            node = self.file.nodes[column]
            if chunks := self._embedded_chunks(node):
                size = sum(chunk.size for chunk in chunks.values())
                streams.append(Stream([column], self._column(node, chunks, wanted), size))
            else:
                standard.append(column)
        if standard:
            leaves = [leaf for column in standard for leaf in self.file.nodes[column].leaves]
            batches = self._standard_columns(leaves, wanted)
            streams.append(Stream(standard, batches, float("inf")))
        return streams

    def _embedded_chunks(self, node: Node) -> dict[int, Extent]:
        try:
            return {
                leaf.leaves.start: chunk
                for leaf in node.leaf_nodes()
                # In a dual file only the standard chunk has the categories.
                if not (self.file.is_dual and pa.types.is_dictionary(leaf.storage))
                and (chunk := self.file.embedded_chunk(self.number, leaf.leaves.start))
            }
        except InlayError as error:
            with at(self._place):
                self.file.fall_back(error, self._place)
            return {}

    def _column(
        self, node: Node, chunks: dict[int, Extent], wanted: RowNumbers | None
    ) -> Iterator[pa.RecordBatch]:
        place = f"{self._place}, column {node.field.name}"
        schema = pa.schema([node.field])
        done = 0
        with at(place):
            try:
                for picked, end_row in self._embedded(node, chunks, wanted):
                    if len(picked):
                        yield pa.RecordBatch.from_arrays([picked], schema=schema)
                    done = end_row
                return
            except InlayError as error:
                self.file.fall_back(error, place)
            yield from self._standard(list(node.leaves), wanted, done)

    def _embedded(
        self, node: Node, chunks: dict[int, Extent], wanted: RowNumbers | None
    ) -> Iterator[tuple[pa.Array, int]]:
        """Arrays of the wanted rows, each with the row that the reading has come to."""
        # The pages of several leaves need not line up, so only a lone leaf skips any.
        skips = wanted is not None and len(node.leaves) == 1
        sources: dict[range, Iterator[Piece]] = {}
        categories = {}
        pending = [node]
        while pending:
            part = pending.pop()
            if not any(leaf in chunks for leaf in part.leaves):
                batches = self._standard(list(part.leaves), None)
                sources[part.leaves] = (batch.column(0) for batch in batches)
            elif part.children:
                pending += part.children
            else:
                leaf = EmbeddedLeaf(self.file, self.number, part, chunks[part.leaves.start], skips)
                sources[part.leaves] = leaf.vectors(wanted if skips else None)
                if pa.types.is_dictionary(part.storage):
                    categories[part.leaves.start] = leaf.categories()
        for pieces in aligned(list(sources.values())):
            vector = next(piece for piece in pieces if isinstance(piece, Vector))
            array = assemble(node, dict(zip(sources, pieces, strict=True)), categories)
            if vector.chosen is None:
                yield pick(array, vector.first_row, wanted), vector.first_row + vector.rows
            else:
                yield array, int(vector.chosen[-1]) + 1

    def _standard_columns(
        self, leaves: list[int], wanted: RowNumbers | None
    ) -> Iterator[pa.RecordBatch]:
        with at(self._place):
            yield from self._standard(leaves, wanted)

    def _standard(
        self, leaves: list[int], wanted: RowNumbers | None, skipped: int = 0
    ) -> Iterator[pa.RecordBatch]:
        for leaf in leaves:
            self.file.check_standard_chunk(self.number, leaf)
        row = 0
        try:
            for batch in self.file.standard_batches(
                self.number, leaves, _STANDARD_BATCH_ROWS, self._use_threads
            ):
                stop_if_cancelled()
                start, row = row, row + len(batch)
                if row > self.rows:
                    break
                first = min(max(start, skipped), row)
                if len(picked := pick(batch.slice(first - start), first, wanted)):
                    yield picked
                if wanted is not None and row > wanted[-1]:
                    return
        except pa.ArrowInvalid as error:
            raise CorruptFileError(f"pyarrow cannot read the standard pages: {error}") from error
        except OSError as error:  # pyarrow's word for damage and for failing storage alike.
            error.add_note(f"in the standard pages of {self._place}")
            raise
        if row != self.rows:
            raise CorruptFileError(f"the standard pages hold {row} rows, not {self.rows}")
