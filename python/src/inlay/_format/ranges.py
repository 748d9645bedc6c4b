"""The pages of a wrapped file, which name ranges of its original."""

import lzma
import zlib
from typing import NamedTuple

import pyarrow as pa

from inlay._errors import CorruptFileError, NewerFormatError
from inlay._format.cursor import Cursor

_NONE, _ZLIB, _LZ4, _ZSTANDARD, _XZ, _DEFLATE = range(6)
_BEST_RATIOS = (1, 1032, 256, 32768, 32768, 1032)
_MAX_RANGES = 1 << 16
_MAX_BYTES = 128 << 20
_XZ_MEMORY = 65 << 20


class Range(NamedTuple):
    start: int
    length: int
    codec: int
    size: int

    def expand(self, stored: memoryview) -> bytes | memoryview:
        if self.codec == _NONE:
            return stored
        try:
            data, whole = self._decompress(stored)
        except (OSError, pa.ArrowInvalid, zlib.error, lzma.LZMAError) as error:
            raise CorruptFileError(f"{self} do not expand: {error}") from error
        if not whole or len(data) != self.size:
            raise CorruptFileError(f"{self} do not expand to {self.size} bytes")
        return data

    def _decompress(self, stored: memoryview) -> tuple[bytes | memoryview, bool]:
        """The bytes, and whether the stream has ended."""
        if self.codec in (_ZLIB, _DEFLATE, _XZ):
            stream = (
                lzma.LZMADecompressor(lzma.FORMAT_XZ, _XZ_MEMORY)
                if self.codec == _XZ
                else zlib.decompressobj(zlib.MAX_WBITS if self.codec == _ZLIB else -zlib.MAX_WBITS)
            )
            return stream.decompress(stored, self.size + 1), stream.eof
        if self.codec == _LZ4:
            return _lz4(stored, self.size)
        return memoryview(pa.Codec("zstd").decompress(stored, self.size)).cast("B"), True

    def __str__(self) -> str:
        return f"the original's {self.length} bytes at offset {self.start}"


def _lz4(block: memoryview, size: int) -> tuple[memoryview, bool]:
    """pyarrow does not tell of a block that is too short, and leaves the rest of its buffer unset."""
    codec = pa.Codec("lz4_raw")
    data = memoryview(codec.decompress(block, size)).cast("B")
    try:
        codec.decompress(block, max(size - 1, 0))
    except (OSError, pa.ArrowInvalid):
        return data, True
    return data, size == 0


class RangeList:
    """Some bytes of its own, and then ranges. All lie within `limit`, the original's length."""

    def __init__(self, data: memoryview, limit: int) -> None:
        fields = Cursor(data, "the list of ranges")
        self.inline = fields.sized()
        self.crc = int.from_bytes(fields.take(4), "little")
        self.ranges: list[Range] = []
        self.size = len(self.inline)
        self.work = len(data)
        """In the units of the decoder ABI."""
        end = stored = 0
        while fields.remaining:
            step, packed = fields.varint(), fields.varint()
            start, length, codec = end + (step >> 1 ^ -(step & 1)), packed >> 4, packed & 15
            if codec > _DEFLATE:
                raise NewerFormatError("a range was compressed by a newer version of Inlay")
            size = fields.varint() if codec else length
            end = start + length
            stored += length
            self.size += size
            if start < 0 or end > limit or size > length * _BEST_RATIOS[codec]:
                raise CorruptFileError(
                    f"a range of {length} bytes at offset {start}, expanding to {size}, does not"
                    f" fit the original's {limit} bytes"
                )
            if len(self.ranges) == _MAX_RANGES or max(stored, self.size) > _MAX_BYTES:
                raise CorruptFileError(
                    f"a page is past the limit of {_MAX_RANGES} ranges and {_MAX_BYTES} bytes"
                )
            self.ranges.append(Range(start, length, codec, size))
            self.work += 1024 + (32 * length + size // 8 if codec else 0)

    @property
    def is_plain(self) -> bool:
        """Whether the page is one run of the original, as it is stored."""
        return not self.inline and len(self.ranges) == 1 and self.ranges[0].codec == _NONE
