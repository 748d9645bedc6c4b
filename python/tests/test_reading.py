"""Sources, columns, filters and rows by number."""

import datetime
import decimal
import io
import multiprocessing
import random
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.fs
import pyarrow.parquet as pq
import pytest
from support import COMPACT, DUAL, ROOT, SHARED, assert_same, convert, needs_shared

import inlay

LAYOUTS = ["standard", "dual", "compact"]
F = pc.field
# Each with the row groups that it cannot rule out.
FILTERS = [
    ([("id", ">=", 1990), ("id", "<", 2010)], 2),
    ([[("id", "=", 5)], [("id", "=", 3999)]], 2),
    ([("id", "in", [5, 7])], 1),
    ([("id", "not in", [5, 7])], 4),
    (F("id") < 0, 0),
    (F("price") < 2, 2),
    (F("price") != 1.5, 4),
    (~(F("price") < 3), 4),
    (F("price").is_nan(), 4),
    (F("name").is_null(), 4),
    (F("name") >= "é", 2),
    (F("day") == datetime.date(2024, 1, 12), 1),
    (F("at") > pa.scalar(2998, pa.timestamp("ns", "UTC")), 2),
    (F("big") > 2**31, 2),
    (F("debt") < decimal.Decimal("-14.99"), 2),
    (F("kind") == "c", 1),
    (F("place", "x") == 11, 4),
    (F(0) == 3, 4),
    (F("id") * 1000 == F("big"), 4),
    (pc.scalar(True), 4),
]


def decoded(table):
    return table.to_pydict().__repr__()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("filters", "row_groups"), FILTERS, ids=str)
def test_filter_keeps_the_rows_that_pass_and_prunes(orders, layout, filters, row_groups):
    columns = ["tags", "id", "place", "price", "kind"]
    whole = pq.read_table(orders["standard"])
    expected = whole.filter(pq.filters_to_expression(filters)).select(columns)
    with inlay.open(orders[layout]) as reader:
        assert decoded(reader.read(columns, filters)) == decoded(expected)
        assert reader.stats.row_groups == row_groups
        assert decoded(reader.iter_batches(333, columns, filters).read_all()) == decoded(expected)
        assert reader.read([], filters).num_rows == len(expected)
        assert sum(map(len, reader.iter_batches(333, [], filters))) == len(expected)


def test_other_columns_decode_only_pages_with_a_passing_row(orders):
    with inlay.open(orders["compact"]) as reader:
        assert reader.read(["name", "tags"], F("id") == 1234).to_pylist() == [
            {"name": "z1234", "tags": [1234]}
        ]
        assert reader.stats.sandbox_pages == 1 + 1 + 1


@needs_shared
@pytest.mark.parametrize(
    ("name", "filters", "rows"),
    [
        ("null-count-zero", F("tag").is_null(), 200),
        ("timestamp-bounds-shifted", F("t") == datetime.datetime(2024, 3, 1, 12), 3),
    ],
)
def test_statistics_that_a_writer_got_wrong_lose_no_row(name, filters, rows):
    assert len(inlay.read_table(SHARED / f"cases/{name}.parquet", filters=filters)) == rows


@needs_shared
@pytest.mark.parametrize(("options", "row_groups"), [(DUAL, 1), (COMPACT, 0)])
def test_a_copied_chunk_is_trusted_no_more_than_its_writer(tmp_path, options, row_groups):
    source = SHARED / "cases/timestamp-bounds-shifted.parquet"
    with inlay.open(convert(source, tmp_path / "a.parquet", *options)) as reader:
        assert len(reader.read(filters=F("t") == datetime.datetime(1999, 1, 1))) == 0
        assert reader.stats.row_groups == row_groups


@pytest.mark.parametrize("layout", LAYOUTS)
def test_take_returns_rows_in_the_order_asked(orders, layout):
    whole = pq.read_table(orders["standard"])
    rng = random.Random(1)
    with inlay.open(orders[layout]) as reader:
        for rows in [3999, 0, 0, 99, 100, 999, 1000], rng.choices(range(4000), k=60):
            assert decoded(reader.take(rows)) == decoded(whole.take(rows))
        assert reader.take([]).schema == whole.schema
        assert reader.take([1, 1], []).num_rows == 2
        before = reader.stats.sandbox_pages
        assert reader.take([250, 251, 3000], ["id"])["id"].to_pylist() == [250, 251, 3000]
        assert reader.stats.sandbox_pages - before == (0 if layout == "standard" else 2)


def test_every_kind_of_source(orders, monkeypatch):
    path, expected = orders["compact"], pq.read_table(orders["standard"])
    monkeypatch.chdir(path.parent)
    with path.open("rb") as file:
        sources = [path, path.name, path.as_uri(), [path], file, io.BytesIO(path.read_bytes())]
        for source in [*sources, pa.memory_map(str(path)), pa.py_buffer(path.read_bytes())]:
            assert_same(inlay.read_table(source), expected)
        assert not file.closed
    below = pyarrow.fs.SubTreeFileSystem(str(path.parent), pyarrow.fs.LocalFileSystem())
    assert_same(inlay.read_table(path.name, filesystem=below), expected)
    with inlay.open(path) as reader:
        assert (reader.num_rows, reader.metadata.num_row_groups) == (4000, 4)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda reader: reader.read(["nope"]), ValueError, "'nope' does not exist"),
        (lambda reader: reader.read("id"), TypeError, "list of names"),
        (lambda reader: reader.read(filters=F("nope") > 1), ValueError, "nope"),
        (lambda reader: reader.read(filters=F("id") + 1), TypeError, "true or false"),
        (lambda reader: reader.take([4000]), IndexError, "no row 4000"),
        (lambda reader: reader.take([-1]), IndexError, "no row -1"),
        (lambda reader: reader.take([1.5]), TypeError, "integers"),
        (lambda reader: reader.iter_batches(0), ValueError, "positive"),
        (lambda reader: reader.close() or reader.read(), ValueError, "closed"),
        (lambda _: inlay.open("no/such.parquet"), FileNotFoundError, "no/such.parquet"),
        (lambda _: inlay.open(ROOT / "README.md"), inlay.CorruptFileError, "not a Parquet file"),
        (lambda _: inlay.open(io.StringIO("text")), TypeError, "binary mode"),
        (lambda _: inlay.ReadOptions(decoders="all"), ValueError, "SHA-256"),
    ],
)
def test_mistake_is_named(orders, call, error, message):
    with inlay.open(orders["compact"]) as reader, pytest.raises(error, match=message):
        call(reader)


def test_threads_share_a_reader(orders):
    expected = pq.read_table(orders["standard"])
    with inlay.open(orders["compact"]) as reader, ThreadPoolExecutor(8) as pool:
        for found in pool.map(lambda _: reader.read(), range(16)):
            assert_same(found, expected)


def test_forked_process_reads_too(orders):
    expected = inlay.read_table(orders["compact"])
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_same(pool.apply_async(inlay.read_table, [orders["compact"]]).get(60), expected)


def test_batches_hold_little_of_a_row_group():
    path = ROOT / "compat-tests/src/test/resources/dev/inlay/compat/dense/long-strings.parquet"
    before = pa.total_allocated_bytes()
    held = read = 0
    with inlay.open(path) as reader:
        for batch in reader.iter_batches():
            held = max(held, pa.total_allocated_bytes() - before)
            read += batch.nbytes
    assert 0 < held < read / 8
