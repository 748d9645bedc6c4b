"""Rewrites IN as OUT with each leaf's smallest standard encoding, at Zstandard level 9."""

import sys

import pyarrow
import pyarrow.parquet

DICTIONARY = "RLE_DICTIONARY"
INTEGERS = {"INT32", "INT64"}
NUMBERS_AND_FIXED = INTEGERS | {"FLOAT", "DOUBLE", "FIXED_LEN_BYTE_ARRAY"}
# Every type can also be PLAIN.
TYPES_BY_ENCODING = {
    DICTIONARY: NUMBERS_AND_FIXED | {"BYTE_ARRAY", "INT96"},
    "DELTA_BINARY_PACKED": INTEGERS,
    "DELTA_LENGTH_BYTE_ARRAY": {"BYTE_ARRAY"},
    "DELTA_BYTE_ARRAY": {"BYTE_ARRAY", "FIXED_LEN_BYTE_ARRAY"},
    "BYTE_STREAM_SPLIT": NUMBERS_AND_FIXED,
}

# parquet-java cuts longer bounds short. pyarrow cannot, so such leaves get no statistics.
LONGEST_BOUND = 64


class Source:
    """A file's rows, to be written again with its row groups and physical types."""

    def __init__(self, path: str) -> None:
        file = pyarrow.parquet.ParquetFile(path)
        self.schema = file.schema_arrow
        self.groups = [file.read_row_group(index) for index in range(file.num_row_groups)]
        self.int96 = any(leaf.physical_type == "INT96" for leaf in file.schema)
        self.integer_decimals = any(
            leaf.logical_type.type == "DECIMAL" and leaf.physical_type in INTEGERS
            for leaf in file.schema
        )

    def write(
        self, fields: list[str], encodings: dict[str, str], statistics: list[str]
    ) -> pyarrow.Buffer:
        """Like parquet-java's, the file has page indexes and checksums."""
        output = pyarrow.BufferOutputStream()
        with pyarrow.parquet.ParquetWriter(
            output,
            pyarrow.schema([self.schema.field(name) for name in fields]),
            compression="zstd",
            compression_level=9,
            use_dictionary=[leaf for leaf, name in encodings.items() if name == DICTIONARY],
            column_encoding={leaf: name for leaf, name in encodings.items() if name != DICTIONARY},
            use_deprecated_int96_timestamps=self.int96,
            store_decimal_as_integer=self.integer_decimals,
            store_schema=False,
            write_statistics=statistics,
            write_page_index=True,
            write_page_checksum=True,
        ) as writer:
            for group in self.groups:
                writer.write_table(group.select(fields), row_group_size=max(1, group.num_rows))
        return output.getvalue()


def leaf_chunks(file: pyarrow.Buffer) -> dict[str, list[pyarrow.parquet.ColumnChunkMetaData]]:
    footer = pyarrow.parquet.read_metadata(pyarrow.BufferReader(file))
    groups = [footer.row_group(index) for index in range(footer.num_row_groups)]
    return {
        leaf.path: [group.column(index) for group in groups]
        for index, leaf in enumerate(footer.schema)
    }


def size(chunks: list[pyarrow.parquet.ColumnChunkMetaData]) -> int:
    return sum(chunk.total_compressed_size for chunk in chunks)


def main(input_path: str, output_path: str) -> None:
    source = Source(input_path)
    best: dict[str, tuple[int, str]] = {}
    statistics = []
    for field in source.schema.names:
        plain = leaf_chunks(source.write([field], {}, []))
        for leaf, chunks in plain.items():
            best[leaf] = (size(chunks), "PLAIN")
            if all(c.total_uncompressed_size <= c.num_values * LONGEST_BOUND for c in chunks):
                statistics.append(leaf)
        for encoding, types in TYPES_BY_ENCODING.items():
            trial = {leaf: encoding for leaf in plain if plain[leaf][0].physical_type in types}
            if trial:
                tried = leaf_chunks(source.write([field], trial, []))
                best.update(
                    {leaf: min(best[leaf], (size(tried[leaf]), encoding)) for leaf in trial}
                )
    encodings = {leaf: encoding for leaf, (_, encoding) in best.items()}
    with open(output_path, "wb") as output:
        output.write(source.write(source.schema.names, encodings, statistics))


if __name__ == "__main__":
    main(*sys.argv[1:])
