"""Writes the inputs of the suite `foreign` with uproot and laspy. Usage: KIND OUTPUT"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import awkward as ak
import laspy
import numpy as np
import uproot

LEAST_BYTES = 200 << 20
RANDOM = np.random.default_rng(1)


def measured(count: int) -> Any:
    """Floats with 10 bits of mantissa, as NanoAOD rounds most of its own."""
    values = RANDOM.exponential(30, count).astype("f4")
    return (values.view("u4") & np.uint32(0xFFFFE000)).view("f4")


def collection(rows: int, mean_length: float, floats: int) -> Any:
    counts = RANDOM.poisson(mean_length, rows)
    total = int(counts.sum())
    fields = {f"f{i}": measured(total) for i in range(floats)}
    fields["index"] = RANDOM.integers(-1, 8, total, "i4")
    fields["quality"] = RANDOM.integers(0, 4, total, "u1")
    fields["tight"] = RANDOM.random(total) < 0.8
    return ak.zip({name: ak.unflatten(values, counts) for name, values in fields.items()})


def wide_events(first: int) -> dict[str, Any]:
    """Like NanoAOD: 347 branches, most of them lists or trigger bits."""
    rows = 10_000
    columns: dict[str, Any] = {"event": np.arange(first, first + rows)}
    columns |= {f"MET{i}": measured(rows) for i in range(20)}
    columns |= {f"HLT{i}": RANDOM.random(rows) < 0.5 ** (1 + i % 12) for i in range(150)}
    for i, mean_length in enumerate([0.2, 0.5, 1, 1, 2, 4, 8, 12]):
        columns[f"Object{i}"] = collection(rows, mean_length, 18)
    return columns


def narrow_events(first: int) -> dict[str, Any]:
    """Few branches in large baskets, where uproot spends next to no time in Python."""
    rows = 200_000
    columns: dict[str, Any] = {"event": np.arange(first, first + rows)}
    columns |= {f"x{i}": measured(rows) for i in range(4)}
    columns |= {f"weight{i}": measured(rows).astype("f8") for i in range(2)}
    columns["Muon"] = collection(rows, 2, 3)
    return columns


def write_root(path: Path, events: Callable[[int], dict[str, Any]], compression: Any) -> None:
    with uproot.recreate(path, compression=compression) as file:
        columns = events(0)
        tree = file.mktree("events", {k: ak.Array(v).type.content for k, v in columns.items()})
        while path.stat().st_size < LEAST_BYTES:
            tree.extend(columns)
            columns = events(tree.num_entries)


def write_las(path: Path) -> None:
    """Points with time and colour, in the order of their flight."""
    header = laspy.LasHeader(point_format=7, version="1.4")
    header.scales = np.array([0.01, 0.01, 0.01])
    header.offsets = np.array([500_000.0, 4_000_000.0, 0.0])
    rows = 500_000
    with path.open("wb") as out, laspy.open(out, mode="w", header=header) as writer:
        for first in range(0, LEAST_BYTES // header.point_format.size, rows):
            points = laspy.ScaleAwarePointRecord.zeros(rows, header=header)
            for field in header.point_format.dimensions:
                if field.name != "gps_time":
                    points[field.name] = RANDOM.integers(0, min(field.max, 1 << 20) + 1, rows)
            points["gps_time"] = np.arange(first, first + rows) / 1024
            writer.write_points(points)


WRITERS: dict[str, Callable[[Path], None]] = {
    "zlib": lambda path: write_root(path, wide_events, uproot.ZLIB(1)),
    "lzma": lambda path: write_root(path, wide_events, uproot.LZMA(1)),
    "zstd": lambda path: write_root(path, narrow_events, uproot.ZSTD(5)),
    "lz4": lambda path: write_root(path, narrow_events, uproot.LZ4(4)),
    "las": write_las,
}

WRITERS[sys.argv[1]](Path(sys.argv[2]))
