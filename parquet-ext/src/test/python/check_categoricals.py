"""Converts categorical columns with the command on the PATH, with pyarrow's reader as judge."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

SIZES = ["small", "medium", "large", "unused"]


def categorical(codes: list[int | None], entries: list[str] = SIZES) -> pa.Array:
    return pa.DictionaryArray.from_arrays(pa.array(codes, pa.int32()), entries, ordered=True)


def samples() -> dict[str, list[pa.Array]]:
    """One array for each row group."""
    sizes = categorical([2, None, 0, 2])
    many = [f"category number {n:030}" for n in range(60_000, 0, -1)]
    return {
        "groups": [sizes, categorical([1]), categorical([1, 0], ["huge", "small"])],
        "nulls": [categorical([None, None]), sizes, categorical([None])],
        "list": [pa.ListArray.from_arrays([0, 3, 3, 4], sizes)],
        "struct": [pa.StructArray.from_arrays([pa.array(range(4)), sizes], ["n", "size"])],
        "map": [pa.MapArray.from_arrays([0, 1, 4], list("abcd"), sizes)],
        "large": [categorical([n * 7919 % 50_000 for n in range(30_000)], many)],
    }


def categories(array: pa.Array) -> list[str]:
    """The dictionary of the last leaf."""
    while not pa.types.is_dictionary(array.type):
        array = array.flatten()[-1] if pa.types.is_struct(array.type) else array.values
    return array.dictionary.to_pylist()


def opened(path: Path) -> pq.ParquetFile:
    """Older pyarrow gives a map's values as a dictionary only when asked."""
    return pq.ParquetFile(path, read_dictionary=["c.key_value.value"] * (path.stem == "map"))


def row_groups(path: Path) -> list[tuple[list[object], list[str]]]:
    file = opened(path)
    columns = [file.read_row_group(i)["c"].combine_chunks() for i in range(file.num_row_groups)]
    return [(column.to_pylist(), categories(column)) for column in columns]


def inlay(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["inlay", *arguments], capture_output=True, text=True, check=False)


class CategoricalsTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "input").mkdir()
        for name, arrays in samples().items():
            self.write(self.folder / "input" / f"{name}.parquet", arrays)

    def write(self, path: Path, arrays: list[pa.Array]) -> None:
        with pq.ParquetWriter(path, pa.schema([("c", arrays[0].type)])) as writer:
            for array in arrays:
                writer.write_table(pa.table({"c": array}))

    def convert(self, source: str, target: str, *options: str) -> None:
        done = inlay("convert", self.folder / source, self.folder / target, *options)
        self.assertEqual(done.returncode, 0, done.stderr)

    def pairs(self, target: str) -> list[tuple[Path, Path]]:
        names = [f"{name}.parquet" for name in samples()]
        return [(self.folder / target / name, self.folder / "input" / name) for name in names]

    def test_every_layout_and_codec_keeps_each_dictionary(self) -> None:
        self.convert("input", "zstd", "--codec", "zstd", "--overhead", "all")
        self.convert("zstd", "compact", "--layout", "compact")
        self.convert("compact", "standard", "--layout", "standard")
        for found, expected in self.pairs("zstd") + self.pairs("standard"):
            with self.subTest(found):
                self.assertEqual(pq.read_schema(found), pq.read_schema(expected))
                self.assertEqual(row_groups(found), row_groups(expected))

    def test_new_row_groups_keep_the_order_of_the_whole(self) -> None:
        self.convert("input", "regrouped", "--row-group-rows", "20000")
        for paths in self.pairs("regrouped"):
            with self.subTest(paths[0]):
                found, expected = (opened(path).read()["c"].combine_chunks() for path in paths)
                self.assertEqual(found.to_pylist(), expected.to_pylist())
                self.assertEqual(categories(found), categories(expected))

    def test_verify_sees_another_order_in_a_list(self) -> None:
        other = self.folder / "other.parquet"
        reversed_sizes = categorical([1, None, 3, 1], SIZES[::-1])
        self.write(other, [pa.ListArray.from_arrays([0, 3, 3, 4], reversed_sizes)])
        done = inlay("verify", other, "--against", self.folder / "input/list.parquet")
        self.assertEqual(done.returncode, 1)
        self.assertIn("their order", done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
