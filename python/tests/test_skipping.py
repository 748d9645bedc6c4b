"""Page indexes and optional exports save work, and change no answer."""

import io
import random

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from craft import BYTE_ARRAY, COUNTS, Column, module, store
from support import COMPACT, DUAL, assert_same, convert, read_in_sandbox

import inlay
from inlay._format import page_index

ROWS = 60_000
WORDS = ["", "a", "ab", "b", "é", "zz" * 50, "\U0001f600", None]
LAYOUTS = {"compact": COMPACT, "small": (*COMPACT, "--optimize", "size"), "dual": DUAL}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("skipping")
    rng = random.Random(1)
    rows = range(ROWS)
    table = pa.table(
        {
            "id": rows,
            "noise": [rng.randbytes(rng.randrange(100)) if n % 7 else None for n in rows],
            "word": [rng.choice(WORDS) for _ in rows],
            "key": [None if n // 3000 == 4 else f"{n // 10:05}" for n in rows],
            "wave": [float("nan") if n // 2000 == 9 else (n % 20_000) / 8 - 900 for n in rows],
            "tags": [[rng.getrandbits(60), None][: n % 3] if n % 5 else None for n in rows],
            "kind": pa.array([rng.choice(WORDS) for _ in rows]).dictionary_encode(),
        }
    )
    pq.write_table(table, standard := folder / "standard.parquet")
    return pq.read_table(standard), {
        name: convert(standard, folder / f"{name}.parquet", *options, "--page-rows", 500)
        for name, options in LAYOUTS.items()
    }


def random_comparison(rng):
    column, draw = rng.choice(
        [
            ("id", lambda: rng.randrange(-5, ROWS + 5)),
            ("word", lambda: rng.choice(WORDS[:-1] + ["aa"])),
            ("kind", lambda: rng.choice(WORDS[:-1])),
            ("key", lambda: f"{rng.randrange(6100):05}"),
            ("wave", lambda: rng.randrange(-8000, 14_000) / 8),
            ("noise", lambda: rng.randbytes(rng.randrange(3))),
        ]
    )
    operator = rng.choice(["=", "<", "<=", ">", ">=", "!=", "in", "not in"])
    if "in" in operator:
        return column, operator, [draw(), draw(), *[None] * (rng.random() < 0.2)]
    return column, operator, draw()


def plain(table):
    at = table.schema.get_field_index("kind")
    return table.set_column(at, "kind", table["kind"].cast(pa.string()))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_filters_and_rows_equal_pyarrows(files, layout):
    whole, paths = files
    rng = random.Random(layout)
    with inlay.open(paths[layout], options=inlay.ReadOptions(strict=True)) as reader:
        for _ in range(50):
            filters = [
                [random_comparison(rng) for _ in range(rng.randint(1, 3))]
                for _ in range(rng.choice([1, 1, 1, 2]))
            ]
            expected = plain(whole.filter(pq.filters_to_expression(filters)))
            assert_same(plain(reader.read(filters=filters)), expected)
            assert_same(plain(reader.iter_batches(7000, None, filters).read_all()), expected)
        for count in 1, 9, 400, 15_000, 25_000:
            rows = rng.sample(range(ROWS), count)
            assert_same(plain(reader.take(rows)), plain(whole.take(rows)))
        assert reader.stats.sandbox_pages > 0


class Counting(io.BytesIO):
    read_bytes = 0

    def read(self, size=-1):
        data = super().read(size)
        self.read_bytes += len(data)
        return data


@pytest.mark.parametrize("layout", ["compact", "dual"])
def test_lookup_reads_and_decodes_one_page_of_each_column(files, layout):
    whole, paths = files
    file = Counting(paths[layout].read_bytes())
    with inlay.open(file) as reader:
        reader._table._lone.storage.window = 1 << 12
        found = reader.read(["noise", "tags"], pc.field("id") == 31_234)
        assert found.equals(whole.select(["noise", "tags"]).slice(31_234, 1))
        assert reader.stats.sandbox_pages == 3
    assert file.read_bytes < paths["compact"].stat().st_size / 15


def test_each_offset_index_is_parsed_once(files, monkeypatch):
    parsed = []
    parse = page_index._locations
    monkeypatch.setattr(page_index, "_locations", lambda data: parsed.append(data) or parse(data))
    with inlay.open(files[1]["compact"]) as reader:
        reader._table._lone.storage.window = 1 << 8
        assert len(reader.read(["id", "key"], [("key", "=", "03123")])) == 10
    assert len(parsed) == len(set(parsed)) == 2


def test_damaged_page_index_is_an_error_or_a_fallback(files):
    whole, paths = files
    for layout in "compact", "dual":
        data = bytearray(paths[layout].read_bytes())
        with inlay.open(paths[layout]) as reader:
            data[reader._table._lone.page_index(0, 0)._column_index.start + 200] ^= 1
        if layout == "compact":
            with pytest.raises(inlay.CorruptFileError, match="column id: the column index fails"):
                inlay.read_table(io.BytesIO(data), ["id"], [("id", "=", 7)])
        else:
            with pytest.warns(inlay.FallbackWarning, match="column index fails"):
                found = inlay.read_table(io.BytesIO(data), ["id"], [("id", "=", 7)])
            assert found.equals(whole.select(["id"]).slice(7, 1))


NUMBERS = store("values", 4, "10 11 12 13 14 15 16 17") + COUNTS
LETTERS = store("values", 1, "97 98 99 100") + store("offsets", 4, "0 1 2 3 4") + COUNTS
TEXT = Column(BYTE_ARRAY, rows=4, value_bytes=4)
UNSUPPORTED = "(return (i32.const 2))"


@pytest.mark.parametrize(
    ("exports", "value"),
    [({}, 15), ({"select": UNSUPPORTED}, 15), ({"select": store("values", 4, "-1") + COUNTS}, -1)],
)
def test_select_is_used_where_the_decoder_offers_it(exports, value):
    file = Column().compact(module(NUMBERS, **exports))
    assert inlay.open(file).take([5])["x"].to_pylist() == [value]


@pytest.mark.parametrize(
    ("exports", "found"),
    [({}, [b"c"]), ({"filter": UNSUPPORTED}, [b"c"]), ({"filter": ""}, [])],
)
def test_filter_is_used_where_the_decoder_offers_it(exports, found):
    file = TEXT.compact(module(LETTERS, **exports))
    assert read_in_sandbox(file, filters=[("x", "=", b"c")])["x"].to_pylist() == found


@pytest.mark.parametrize(
    ("select", "message"),
    [
        ("({slot_count=} (i32.const 2)) ({value_count=} (i32.const 2))", "counts 2 slots"),
        ("({slot_count=} (i32.const 1))", "1 slots and 0 values"),
        (store("offsets", 4, "0 5") + COUNTS, "offsets pass the bytes"),
        (store("offsets", 4, "0 -1") + COUNTS, "offsets pass the bytes"),
        (store("offsets", 4, "1 1") + COUNTS, "offsets do not span"),
    ],
)
def test_wrong_selection_is_refused(select, message):
    file = Column(BYTE_ARRAY, value_bytes=4).compact(module(LETTERS, select=select))
    with pytest.raises(inlay.DecoderError, match=message):
        inlay.open(file).take([1])


@pytest.mark.parametrize(
    ("rows", "count", "message"),
    [("4", 1, "not those of"), ("0", -1, "not those of"), ("2 1", 2, "do not ascend")],
)
def test_wrong_passing_rows_are_refused(rows, count, message):
    answer = store("values", 4, rows) + f"({{value_count=}} (i32.const {count}))"
    with pytest.raises(inlay.DecoderError, match=message):
        inlay.read_table(TEXT.compact(module(LETTERS, filter=answer)), filters=[("x", "=", b"c")])
