"""Times compact files in Inlay against the same data in Zstandard Parquet in pyarrow and Polars.

Give it the Zstandard files that benchmarks/run keeps; docs/python.md has the method.
"""

import argparse
import datetime
import functools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any
from unittest import mock

os.environ["POLARS_MAX_THREADS"] = "1"

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

import inlay
from inlay._file import InlayFile
from inlay._sandbox.instance import Instance

COMMAND = Path(__file__).resolve().parents[2] / "inlay"
SCALAR = inlay.ReadOptions(vector_instructions=False)
Timer = Callable[[], float]

# Columns and filters for lineitem.
QUERIES: dict[str, tuple[list[str] | None, list[tuple[str, str, object]]]] = {
    "lookup": (None, [("l_orderkey", "=", 300_001)]),
    "q6": (
        ["l_extendedprice", "l_discount"],
        [
            ("l_shipdate", ">=", datetime.date(1994, 1, 1)),
            ("l_shipdate", "<", datetime.date(1995, 1, 1)),
            ("l_discount", ">=", Decimal("0.05")),
            ("l_discount", "<=", Decimal("0.07")),
            ("l_quantity", "<", Decimal("24.00")),
        ],
    ),
    "text": (["l_orderkey", "l_comment"], [("l_shipmode", "=", "AIR"), ("l_returnflag", "=", "R")]),
    "day": (None, [("l_shipdate", "=", datetime.date(1995, 6, 1))]),
    "most": (["l_orderkey", "l_tax"], [("l_shipdate", "<=", datetime.date(1998, 9, 2))]),
}


def medians(timers: Mapping[str, Timer], seconds: float) -> dict[str, float]:
    """The contenders take at least five turns."""
    samples: dict[str, list[float]] = {name: [] for name in timers}
    end = time.monotonic() + seconds
    while len(samples["inlay"]) < 5 or time.monotonic() < end:
        for name, timer in timers.items():
            timer()  # Otherwise it would pay for memory that the one before gave back.
            samples[name].append(timer())
    return {name: statistics.median(found) for name, found in samples.items()}


def timed(job: Callable[[], object], clock: Timer = time.process_time) -> Timer:
    def timer() -> float:
        start = clock()
        result = job()
        spent = clock() - start
        del result
        return spent

    return timer


def warm(standard: Path, compact: Path) -> dict[str, Timer]:
    arrow = timed(lambda: pq.read_table(standard, use_threads=False))
    return {
        "inlay": timed(lambda: inlay.read_table(compact, use_threads=False)),
        "pyarrow": arrow,
        "control": arrow,
        "Polars": timed(lambda: pl.read_parquet(standard)),
    }


def fresh(standard: Path, compact: Path) -> dict[str, Timer]:
    environment = {name: value for name, value in os.environ.items() if "POLARS" not in name}

    def process(module: str, call: str, path: Path) -> Timer:
        code = f"import sys, {module} as reader; table = reader.{call}"
        command = [sys.executable, "-c", code, str(path)]
        return timed(lambda: subprocess.run(command, check=True, env=environment), time.monotonic)

    arrow = process("pyarrow.parquet", "read_table(sys.argv[1])", standard)
    return {
        "inlay": process("inlay", "read_table(sys.argv[1])", compact),
        "pyarrow": arrow,
        "control": arrow,
        "ParquetFile": process("pyarrow.parquet", "ParquetFile(sys.argv[1]).read()", standard),
        "Polars": process("polars", "read_parquet(sys.argv[1])", standard),
    }


def twins(standard: Path, compact: Path) -> dict[str, Timer]:
    """The time inside the sandbox alone."""
    run = Instance.run

    def decoding(options: inlay.ReadOptions) -> float:
        spent = []

        def counted(*arguments: Any) -> tuple[int, int]:
            start = time.perf_counter()
            result = run(*arguments)
            spent.append(time.perf_counter() - start)
            return result

        with mock.patch.object(Instance, "run", counted):
            inlay.read_table(compact, use_threads=False, options=options)
        return sum(spent)

    return {
        "inlay": lambda: decoding(inlay.ReadOptions()),
        "scalar": lambda: decoding(SCALAR),
        "control": lambda: decoding(inlay.ReadOptions()),
    }


def query(name: str, standard: Path, compact: Path) -> dict[str, Timer]:
    """Each control goes without one more thing."""
    columns, filters = QUERIES[name]
    ours = functools.partial(inlay.read_table, compact, columns, filters, use_threads=False)
    theirs = functools.partial(
        pq.read_table, standard, columns=columns, filters=filters, use_threads=False
    )
    if not ours().equals(theirs()):
        sys.exit(f"{compact} differs from {standard} in the query {name}")

    def only(*exports: str) -> pa.Table:
        with mock.patch.object(Instance, "has", lambda _, export: export in exports):
            return ours()

    def unindexed() -> pa.Table:
        with mock.patch.object(InlayFile, "page_index", lambda *_: None):
            return only()

    return {
        "inlay": timed(ours),
        "no filter": timed(lambda: only("select")),
        "no select": timed(only),
        "no page index": timed(unindexed),
        "pyarrow": timed(theirs),
    }


def prepare(standard: Path, folder: Path) -> Path:
    """Converts the file unless that has been done, and checks that the readers agree."""
    compact = folder / standard.name
    if not compact.exists():
        convert = [str(COMMAND), "convert", str(standard), str(compact), "--layout", "compact"]
        subprocess.run(convert, check=True, stdout=subprocess.DEVNULL)
    with inlay.open(compact) as reader:
        if not reader.read().equals(pq.read_table(standard)) or not reader.stats.sandbox_pages:
            sys.exit(f"{compact} differs from {standard}, or was not read in the sandbox")
    return compact


def main() -> None:
    suites: dict[str, Callable[[Path, Path], dict[str, Timer]]]
    suites = {"warm": warm, "fresh": fresh, "twins": twins}
    suites |= {name: functools.partial(query, name) for name in QUERIES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=suites)
    parser.add_argument("files", nargs="+", type=Path, help="Parquet files, in Zstandard")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the compact files")
    parser.add_argument("--seconds", type=float, default=2, help="the least time for each file")
    arguments = parser.parse_args()
    pa.set_cpu_count(1)
    print(f"pyarrow {pa.__version__}, Polars {pl.__version__}; time, and its ratio to Inlay's")
    ratios: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for standard in arguments.files:
            compact = prepare(standard, arguments.keep or Path(scratch))
            times = medians(suites[arguments.suite](standard, compact), arguments.seconds)
            cells = []
            for name, spent in times.items():
                ratios.setdefault(name, []).append(spent / times["inlay"])
                cells.append(f"{name} {1000 * spent:7.1f} ms {ratios[name][-1]:4.2f}")
            print(f"{standard.stem:20}", " | ".join(cells), flush=True)
    means = (f"{name} {statistics.geometric_mean(found):.2f}" for name, found in ratios.items())
    print(f"{'geometric mean':20}", " | ".join(means))


if __name__ == "__main__":
    main()
