"""Every type and nesting reads as pyarrow reads the standard form."""

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from samples import every_type, special_types
from support import COMPACT, DUAL, assert_same, convert, read_in_sandbox

import inlay

ROWS = 700
FRAME = pd.DataFrame(
    {
        "size": pd.Categorical(["l", "s", None], ["s", "m", "l"], ordered=True),
        "count": pd.array([1, None, 3], "Int64"),
    },
    pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)], names=["letter", "number"]),
)
TIMES = pa.table({"at": pa.array([-1, None, 253402300799_000000], pa.timestamp("us"))})
NANOSECONDS = pa.timestamp("ns")
EDGE_TIMES = pa.table({"at": pa.array([-1, None, 2**63 - 1, 1 - 2**63], NANOSECONDS)})
NESTED_TIMES = pa.table(
    {
        "zoned": pa.array([1, None, -3], pa.timestamp("ns", "Europe/Oslo")),
        "struct": pa.array(
            [{"at": 1, "n": 2}, None, {"at": -3, "n": None}],
            pa.struct([pa.field("at", NANOSECONDS, False), ("n", pa.int32())]),
        ),
        "lists": pa.array([[[1, None], None], None, []], pa.large_list(pa.list_(NANOSECONDS))),
        "pair": pa.array([[1, 2], [None, 4], [5, 6]], pa.list_(NANOSECONDS, 2)),
        "map": pa.array([[(1, 2), (3, None)], None, []], pa.map_(NANOSECONDS, NANOSECONDS)),
    }
)
NAMES = ["seed1", "seed2", "seed3", "special", "frame", "int96", "nested96"]
LAYOUTS = {
    "compact": (*COMPACT, "--page-rows", 97),
    "small": (*COMPACT, "--optimize", "size", "--page-rows", 1000),
    "dual": DUAL,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("types")
    (source := folder / "standard").mkdir()
    for seed in 1, 2, 3:
        table, path = every_type(seed, ROWS), source / f"seed{seed}.parquet"
        pq.write_table(table, path, row_group_size=400, store_decimal_as_integer=seed == 2)
    pq.write_table(special_types(ROWS), source / "special.parquet", row_group_size=400)
    for name, table in ("far96", TIMES), ("int96", EDGE_TIMES), ("nested96", NESTED_TIMES):
        pq.write_table(table, source / f"{name}.parquet", use_deprecated_int96_timestamps=True)
    FRAME.to_parquet(source / "frame.parquet")
    with pq.ParquetWriter(source / "gaps.parquet", TIMES.schema) as writer:
        for part in TIMES, TIMES[:0], TIMES:
            writer.write_table(part)
    pq.ParquetWriter(source / "empty.parquet", TIMES.schema).close()
    for layout, options in LAYOUTS.items():
        convert(source, folder / layout, *options)
    return folder


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", [*NAMES, "gaps"])
@pytest.mark.parametrize("simd", [True, False])
def test_table_equals_pyarrows(folder, layout, name, simd):
    found = read_in_sandbox(folder / layout / f"{name}.parquet", vector_instructions=simd)
    assert_same(found, pq.read_table(folder / f"standard/{name}.parquet"))


@pytest.mark.parametrize("layout", [*LAYOUTS, "standard"])
def test_file_without_rows_has_its_schema(folder, layout):
    assert_same(inlay.read_table(folder / layout / "empty.parquet"), TIMES.schema.empty_table())


@pytest.mark.parametrize("size", [1, 96, 97, 98, 10_000])
def test_batches_join_to_the_table(folder, size):
    with inlay.open(folder / "compact/seed1.parquet") as reader:
        batches = list(reader.iter_batches(size))
    assert all(0 < len(batch) <= size for batch in batches)
    assert_same(pa.Table.from_batches(batches), pq.read_table(folder / "standard/seed1.parquet"))


@pytest.mark.parametrize("parity", [0, 1])
def test_one_column_may_have_standard_and_embedded_leaves(folder, tmp_path, parity, monkeypatch):
    monkeypatch.setattr("inlay._embedded._RUN_BYTES", 1500)  # So that leaves do not line up.
    monkeypatch.setattr("inlay._row_group._STANDARD_BATCH_ROWS", 150)
    source = folder / "standard/seed3.parquet"
    leaves = [column.path for column in pq.read_metadata(source).schema][parity::2]
    options = [f"--encoding={leaf}=standard" for leaf in leaves]
    mixed = convert(source, tmp_path / "mixed.parquet", *COMPACT, "--page-rows", 37, *options)
    assert_same(read_in_sandbox(mixed), pq.read_table(source))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_pandas_gets_its_index_and_categories(folder, layout):
    path = folder / layout / "frame.parquet"
    pd.testing.assert_frame_equal(inlay.read_pandas(path), FRAME)
    found = inlay.read_pandas(path, ["size"], [("number", "=", 1)])
    pd.testing.assert_frame_equal(found, FRAME[["size"]].iloc[[0, 2]])


@pytest.mark.parametrize("name", ["int96", "nested96"])
def test_int96_in_standard_pages_equals_pyarrows(folder, name):
    path = folder / f"standard/{name}.parquet"
    assert_same(inlay.read_table(path), pq.read_table(path))


@pytest.mark.parametrize("layout", [*LAYOUTS, "standard"])
@pytest.mark.filterwarnings("error")
def test_int96_past_2262_needs_a_coarser_unit(folder, layout):
    path = folder / layout / "far96.parquet"
    with pytest.raises(inlay.OutOfRangeError, match="9999-12-31T23:59:59.*int96_unit"):
        inlay.read_table(path)
    assert inlay.read_table(path, options=inlay.ReadOptions(int96_unit="us")).equals(TIMES)


def test_name_with_a_dot_is_a_column_before_it_is_a_path(folder):
    columns = ["a.b", "within.n"]
    expected = pq.read_table(folder / "standard/special.parquet", columns=columns)
    assert_same(read_in_sandbox(folder / "compact/special.parquet", columns), expected)
