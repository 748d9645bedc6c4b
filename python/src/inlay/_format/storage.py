"""Ranges of a file."""

from typing import NamedTuple

import pyarrow as pa

from inlay._errors import CorruptFileError

MAX_PART_BYTES = 1_000_000_000
"""The largest page, footer or index."""


class Extent(NamedTuple):
    start: int
    size: int


class Storage:
    """An open file, which many threads may read at once."""

    def __init__(self, file: pa.NativeFile) -> None:
        self.file = file
        self.size: int = file.size()
        self.is_local = isinstance(file, pa.OSFile | pa.BufferReader)
        # A small window stays in the processor's cache; a large one saves round trips.
        self.window = 1 << 18 if self.is_local else 1 << 23

    def read(self, start: int, size: int) -> bytes:
        if start < 0 or not 0 <= size <= min(self.size - start, MAX_PART_BYTES):
            raise CorruptFileError(
                f"it names {size} bytes at offset {start}, in a file of {self.size} bytes"
            )
        data: bytes = self.file.read_at(size, start)
        if len(data) != size:
            raise OSError(f"the file was cut short at offset {start + len(data)} while being read")
        return data
