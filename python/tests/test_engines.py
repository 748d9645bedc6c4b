"""Polars, DuckDB, and the manual's examples."""

import datetime
import re
import shutil

import duckdb
import polars as pl
import pyarrow.parquet as pq
import pytest
from polars.testing import assert_frame_equal
from support import COMPACT, ROOT, convert

import inlay
from inlay._polars import lazy_frame

C = pl.col
PREDICATES = [
    ((C("id") >= 1990) & (C("id") < 2010), 2),
    ((C("id") == 5) | (3998 < C("id")), 2),
    ((C("id") == 5) | (C("id") % 1000 == 7), 4),
    ((C("id") < 5) & C("name").str.ends_with("3"), 1),
    (C("id").is_in([5, 7]), 1),
    (C("name").is_in(["a5", None], nulls_equal=True), 4),
    (C("id").is_between(5, 7, closed="none"), 1),
    (~C("id").is_between(5, 3000), 4),
    (C("price") > 3, 4),
    (C("price") < 2, 2),
    (C("price").eq(float("nan")), 4),
    (C("name").is_null(), 4),
    (C("name") == "z1234", 1),
    (C("day") == datetime.date(2024, 1, 12), 1),
    (C("at") < datetime.datetime(1970, 1, 1, 0, 0, 0, 1, datetime.UTC), 1),
    (C("debt") > 10, 1),
    (C("kind") == "c", 1),
    (C("id") * 1000 == C("big"), 4),
    (C("id").cast(pl.String) < "11", 4),
]


@pytest.mark.parametrize(("predicate", "row_groups"), PREDICATES, ids=str)
def test_polars_predicate_keeps_its_meaning_and_prunes(orders, predicate, row_groups):
    expected = pl.DataFrame(pq.read_table(orders["standard"])).filter(predicate)
    with inlay.open(orders["compact"]) as reader:
        assert_frame_equal(lazy_frame(reader).filter(predicate).collect(), expected)
        assert reader.stats.row_groups <= row_groups


def test_polars_asks_only_for_its_columns_and_rows(orders):
    with inlay.open(orders["compact"]) as reader:
        assert lazy_frame(reader).select("id").head(3).collect()["id"].to_list() == [0, 1, 2]
        assert reader.stats.sandbox_pages == 10
    frame = inlay.scan_polars(orders["compact"])
    assert len(frame.head(1500).filter(C("id") >= 1200).collect()) == 300
    assert frame.select(pl.len()).collect().item() == 4000


def connect():
    return duckdb.connect(
        config={"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    )


def test_duckdb_queries_a_reader_any_number_of_times(orders):
    query = "SELECT a.kind, sum(b.debt) FROM {0} a JOIN {0} b USING (id) GROUP BY 1 ORDER BY 1"
    with connect() as connection, inlay.open(orders["compact"]) as reader:
        connection.register("orders", reader)
        expected = connection.sql(query.format(f"'{orders['standard']}'")).fetchall()
        for _ in range(2):
            assert connection.sql(query.format("orders")).fetchall() == expected
        assert reader.stats.sandbox_pages > 0


def test_manuals_examples_print_what_they_say(tmp_path, monkeypatch, capsys):
    convert(ROOT / "fixtures/sample.parquet", tmp_path / "daylight.parquet", *COMPACT)
    for year in 2024, 2025:
        (tmp_path / f"lake/year={year}").mkdir(parents=True)
        shutil.copy(tmp_path / "daylight.parquet", tmp_path / f"lake/year={year}")
    monkeypatch.chdir(tmp_path)
    duckdb.execute("SET autoinstall_known_extensions = false")
    code = "".join(
        re.findall("```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    )
    exec(code, {})  # noqa: S102 - the manual is what is under test
    promised = re.findall("# prints (.*)", code)
    assert promised and capsys.readouterr().out.splitlines() == promised
