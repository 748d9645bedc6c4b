"""Reads Parquet files that carry their own WebAssembly decoders."""

from inlay._api import open, read_pandas, read_table, scan_polars
from inlay._errors import (
    CorruptFileError,
    DecoderError,
    FallbackWarning,
    InlayError,
    NewerFormatError,
    OutOfRangeError,
    TableError,
)
from inlay._options import ReadOptions, ReadStats
from inlay._reader import Reader

__all__ = [
    "CorruptFileError",
    "DecoderError",
    "FallbackWarning",
    "InlayError",
    "NewerFormatError",
    "OutOfRangeError",
    "ReadOptions",
    "ReadStats",
    "Reader",
    "TableError",
    "open",
    "read_pandas",
    "read_table",
    "scan_polars",
]
