"""The foreign file that a wrapped file holds, or lies beside."""

import functools
import hashlib
import os
import threading
import zlib
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from inlay._errors import CorruptFileError, InlayError
from inlay._format.bodies import Page, expand
from inlay._format.ranges import Range, RangeList
from inlay._format.storage import Storage
from inlay._format.tail import OriginalEntry

_RANGES_FORM = 2
_MAX_LIST_BYTES = 16 << 20
_END_BYTES = 4096
_PIECE_BYTES = 4 << 20
_REMOTE_GAP = 16 << 10

# Columns are read one after another, so this holds the records of a whole row group.
_KEPT_BYTES = 136 << 20


class Neighbour(NamedTuple):
    """A sidecar's original, open."""

    name: str
    file: pa.NativeFile
    is_newer_local_file: bool
    """Whether it is a local file that was not written before its sidecar."""


def no_neighbour() -> Neighbour:
    raise InlayError("its data is in the file beside it, so it must be opened by its path")


class Original:
    """Safe for many threads. A neighbour is checked at once, since statistics answer for it."""

    def __init__(
        self, entry: OriginalEntry, wrapper: Storage, neighbour: Callable[[], Neighbour]
    ) -> None:
        self._entry = entry
        self._lock = threading.Lock()
        self._kept: OrderedDict[tuple[Range, int], _Once] = OrderedDict()
        self._kept_bytes = 0
        self._storage = wrapper
        self._mismatch = "the original inside the file is damaged"
        self.bytes_beside = 0
        if not entry.start:
            found = neighbour()
            self._storage = Storage(found.file)
            self._mismatch = f"the original, {found.name}, has changed since it was wrapped"
            self.bytes_beside = entry.size
            self._check(found)

    def _check(self, found: Neighbour) -> None:
        storage, entry = self._storage, self._entry
        if storage.size != entry.size:
            raise self._changed(f"it has {storage.size} bytes, not {entry.size}")
        count = min(_END_BYTES, entry.size)
        ends = storage.read(0, count) + storage.read(entry.size - count, count)
        if zlib.crc32(ends) != entry.ends_crc:
            raise self._changed("its first or last bytes differ")
        if found.is_newer_local_file:
            status = os.fstat(found.file.fileno())
            known = _hash_of_version(found.name, status.st_ino, status.st_mtime_ns, entry.size)
            if not known:
                known.append(self._hash())
            if known[0] != entry.sha256:
                raise self._changed("its SHA-256 differs")

    def _hash(self) -> bytes:
        digest = hashlib.sha256()
        for start in range(0, self._entry.size, _PIECE_BYTES):
            digest.update(self._storage.read(start, min(_PIECE_BYTES, self._entry.size - start)))
        return digest.digest()

    def _changed(self, sign: str) -> CorruptFileError:
        return CorruptFileError(f"{self._mismatch}: {sign}")

    def with_ranges(self, page: Page) -> Page:
        if page.payload[:1] != bytes([_RANGES_FORM]):
            return page
        listed = expand(page.payload[1:], _MAX_LIST_BYTES)
        return page._replace(ranges=RangeList(listed, self._entry.size))

    def join(self, page: Page) -> memoryview:
        """What the decoder gets. Records that other columns share are fetched once for all."""
        ranges = page.ranges
        if ranges is None:
            return expand(page.payload)
        if not page.shares_records:
            return self._join(ranges)
        key = ranges.ranges[0], ranges.crc
        with self._lock:
            if key not in self._kept:
                self._kept[key] = _Once(functools.partial(self._join, ranges))
                self._kept_bytes += ranges.size
            records = self._kept[key]
            while self._kept_bytes > _KEPT_BYTES:
                self._kept_bytes -= self._kept.popitem(last=False)[0][0].size
        return records.get()

    def _join(self, ranges: RangeList) -> memoryview:
        stored = list(self._fetch(ranges.ranges))
        if functools.reduce(lambda crc, part: zlib.crc32(part, crc), stored, 0) != ranges.crc:
            raise self._changed("the page's ranges fail their checksum")
        if ranges.is_plain:
            return stored[0]
        return memoryview(b"".join([ranges.inline, *map(Range.expand, ranges.ranges, stored)]))

    def _fetch(self, ranges: Sequence[Range]) -> Iterator[memoryview]:
        """From a remote store, ranges that follow one another closely come in one request."""
        gap = 0 if self._storage.is_local else _REMOTE_GAP
        first = 0
        while first < len(ranges):
            start = ranges[first].start
            end, last = start + ranges[first].length, first + 1
            while last < len(ranges) and 0 <= ranges[last].start - end <= gap:
                if end - start > _PIECE_BYTES:
                    break
                end, last = ranges[last].start + ranges[last].length, last + 1
            data = memoryview(self._storage.read(self._entry.start + start, end - start))
            for each in ranges[first:last]:
                yield data[each.start - start :][: each.length]
            first = last


class _Once:
    def __init__(self, make: Callable[[], memoryview]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._value: memoryview | None = None

    def get(self) -> memoryview:
        with self._lock:
            if self._value is None:
                self._value = self._make()
            return self._value


@functools.lru_cache(maxsize=1 << 14)
def _hash_of_version(*version: object) -> list[bytes]:
    """Empty until this process has hashed that version of a local file."""
    return []
