"""One open file: its footer, where its chunks are, and its decoders."""

import functools
import threading
import warnings
from collections.abc import Callable, Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from inlay._arrow.int96 import restore
from inlay._arrow.nodes import top_nodes
from inlay._errors import (
    CorruptFileError,
    DecoderError,
    FallbackWarning,
    InlayError,
    OutOfRangeError,
    at,
)
from inlay._format.bodies import Head, expand
from inlay._format.chunk import EmbeddedChunk, is_embedded
from inlay._format.footer import Chunks, may_have_uncompressed_chunk, with_int96_as_bytes
from inlay._format.page_index import PageIndex
from inlay._format.storage import Extent, Storage
from inlay._format.tail import Entry, Index, Tail
from inlay._options import ReadOptions, ReadStats
from inlay._original import Neighbour, Original, no_neighbour
from inlay._sandbox.decoders import FileDecoders
from inlay._sandbox.survey import MAX_MODULE_BYTES


class InlayFile:
    """Safe for many threads. It does not close the file that it is given."""

    def __init__(
        self,
        name: str,
        file: pa.NativeFile,
        options: ReadOptions,
        stats: ReadStats,
        neighbour: Callable[[], Neighbour] = no_neighbour,
    ) -> None:
        self.name = name
        self.stats = stats
        self.storage = Storage(file)
        self._options = options
        self._warned = threading.Lock()
        self._index: Index | None = None
        self._page_indexes: tuple[int, dict[int, PageIndex | None]] = -1, {}
        with at(name):
            tail = Tail(self.storage)
            self.is_dual = tail.is_dual
            self._footer = tail.footer
            # Without an index, only its first page shows that a chunk is embedded.
            self._may_hide_chunks = not tail.is_dual and may_have_uncompressed_chunk(tail.footer)
            try:
                self._index = tail.index()
            except InlayError as error:
                self.fall_back(error, name)
            entry = self._index and self._index.original
            self.original = Original(entry, self.storage, neighbour) if entry else None
            beside = self.original.bytes_beside if self.original else 0
            self.decoders = FileDecoders(self.storage.size + beside, options)
            try:
                footer = self._reader(pa.BufferReader(tail.footer), None)
                self.metadata: pq.FileMetaData = footer.metadata
                self.schema: pa.Schema = footer.schema_arrow
                self.nodes = top_nodes(self.schema)
            except (OSError, pa.ArrowException, UnicodeDecodeError) as error:
                raise CorruptFileError(f"pyarrow cannot read the footer: {error}") from error
            self._row_groups = [*map(self.metadata.row_group, range(self.metadata.num_row_groups))]
            self.group_rows: list[int] = [group.num_rows for group in self._row_groups]
            self._check_counts()

    def standard_batches(
        self, group: int, leaves: list[int], size: int, use_threads: bool
    ) -> Iterator[pa.RecordBatch]:
        reader = self._reader(self.storage.file, self.metadata)  # It serves one thread.
        if not any(self._is_int96(leaf) for leaf in leaves):
            yield from reader.iter_batches(size, [group], leaves, use_threads)
            return
        schema = reader.read_row_groups([], leaves).schema
        reader = self._reader(self.storage.file, self._metadata_without_int96)
        for batch in reader.iter_batches(size, [group], leaves, use_threads):
            columns = list(map(restore, batch.columns, schema.types))
            yield pa.RecordBatch.from_arrays(columns, schema=schema)

    def _is_int96(self, leaf: int) -> bool:
        return bool(self.metadata.schema.column(leaf).physical_type == "INT96")

    @functools.cached_property
    def _metadata_without_int96(self) -> pq.FileMetaData:
        return self._reader(pa.BufferReader(with_int96_as_bytes(self._footer)), None).metadata

    def _reader(self, file: pa.NativeFile, metadata: pq.FileMetaData | None) -> pq.ParquetReader:
        reader = pq.ParquetReader()
        reader.open(
            file,
            metadata=metadata,
            buffer_size=self.storage.window,
            coerce_int96_timestamp_unit=self._options.int96_unit,
            page_checksum_verification=True,
            arrow_extensions_enabled=True,
        )
        return reader

    @functools.cached_property
    def chunks(self) -> Chunks:
        return Chunks(self._footer)

    def embedded_chunk(self, group: int, leaf: int) -> Extent | None:
        if self._index is not None:
            entry = self._entry(self._index, group, leaf)
            if not entry.is_embedded:
                return None
            return entry.copy.extent() if self.is_dual else self._footer_chunk(group, leaf)
        if not (self._may_hide_chunks and self.chunks.describe(group, leaf).is_uncompressed):
            return None
        chunk = self._footer_chunk(group, leaf)
        return chunk if is_embedded(self.storage, chunk) else None

    def page_index(self, group: int, leaf: int) -> PageIndex | None:
        """An embedded chunk's, if the file's index vouches for it. One row group's are kept."""
        latest, known = self._page_indexes
        if latest != group:
            known = {}
            self._page_indexes = group, known
        if leaf not in known:
            known[leaf] = self._read_page_index(group, leaf)
        return known[leaf]

    def _read_page_index(self, group: int, leaf: int) -> PageIndex | None:
        if self._index is None or not (entry := self._entry(self._index, group, leaf)).is_embedded:
            return None
        chunk = entry.copy if self.is_dual else self.chunks.describe(group, leaf)
        return PageIndex(self.storage, chunk, entry.index_checksums, self.group_rows[group]) or None

    def check_standard_chunk(self, group: int, leaf: int) -> None:
        if self._index is not None and not self.is_dual:
            entry = self._entry(self._index, group, leaf)
            entry.check_standard_pages(self.storage, self._footer_chunk(group, leaf))

    def find_module(self, head: Head) -> bytes:
        for holder in self._heads_that_may_hold(head):
            if holder.decoder == head.decoder and holder.module is not None:
                return bytes(expand(holder.module, MAX_MODULE_BYTES))
        raise DecoderError("missing from the file")

    def fall_back(self, error: InlayError, place: str) -> None:
        """Lets a dual file go on with its standard pages, with one warning. Otherwise raises."""
        if not self.is_dual or self._options.strict or isinstance(error, OutOfRangeError):
            raise error
        self.stats._add(fallbacks=1)
        if self._warned.acquire(blocking=False):
            message = f"{place}: {error}; reading the standard pages instead"
            warnings.warn(message, FallbackWarning, stacklevel=1)

    def _check_counts(self) -> None:
        columns = self.metadata.num_columns
        if any(group.num_columns != columns or group.num_rows < 0 for group in self._row_groups):
            raise CorruptFileError("a row group does not fit the schema")
        if (self.nodes[-1].leaves.stop if self.nodes else 0) != columns:
            raise CorruptFileError("the schema has a group with no columns")
        if self._index and len(self._index.entries) != columns * len(self._row_groups):
            self._index = None
            self.fall_back(CorruptFileError("the index lacks an entry for each chunk"), self.name)

    def _entry(self, index: Index, group: int, leaf: int) -> Entry:
        return Entry(index.entries[group * self.metadata.num_columns + leaf])

    def _footer_chunk(self, group: int, leaf: int) -> Extent:
        return self.chunks.describe(group, leaf).extent()

    def _heads_that_may_hold(self, head: Head) -> Iterator[Head]:
        yield head
        if self._index is None:
            for group in range(len(self._row_groups)):
                for leaf in range(self.metadata.num_columns):
                    if chunk := self.embedded_chunk(group, leaf):
                        yield EmbeddedChunk(self.storage, chunk).head
        elif page := self._index.decoders.get(head.decoder):
            yield EmbeddedChunk(self.storage, page).head
