"""Reads a file with uproot or laspy, and times itself. PeerProcess.java is the other end.

Usage: PATH COLUMN LOW HIGH. Each line of input is `TASK answer` or `TASK SECONDS`.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import awkward as ak
import laspy
import numpy as np
import uproot

PATH, COLUMN = sys.argv[1:3]
LOW, HIGH = map(int, sys.argv[3:5])


def root_arrays(choose: Callable[[Any], dict[str, Any]]) -> list[Any]:
    with uproot.open(PATH, array_cache=None) as file:
        tree = file["events"]
        arrays = tree.arrays(**choose(tree))
        return [arrays[name] for name in tree.keys()]  # noqa: SIM118


def entry_range(tree: Any) -> dict[str, Any]:
    """What a user can do who knows that the passing entries lie together."""
    values = tree[COLUMN].array(library="np")
    passing = np.flatnonzero((values >= LOW) & (values < HIGH))
    return {"entry_start": passing[0], "entry_stop": passing[-1] + 1}


def las_arrays(*, filtered: bool) -> list[Any]:
    """Each field as an array of its own, not a view of the records, with scaled coordinates."""
    points = laspy.read(PATH).points
    if filtered:
        points = points[(points[COLUMN] >= LOW) & (points[COLUMN] < HIGH)]
    names = [name.lower() for name in points.point_format.dimension_names]
    return [np.ascontiguousarray(points[name]) for name in names]


TASKS: dict[str, Callable[[], list[Any]]] = {
    "uproot-scan": lambda: root_arrays(lambda _: {}),
    "uproot-filter": lambda: root_arrays(
        lambda _: {"cut": f"({COLUMN} >= {LOW}) & ({COLUMN} < {HIGH})"}
    ),
    "uproot-range": lambda: root_arrays(entry_range),
    "laspy-scan": lambda: las_arrays(filtered=False),
    "laspy-filter": lambda: las_arrays(filtered=True),
}


def checksum(columns: list[Any]) -> str:
    """The same as Checksum.java."""
    count = total = 0
    for index, column in enumerate(columns):
        values = ak.to_numpy(ak.flatten(column, axis=None))
        if values.itemsize >= 4:
            values = values.view(f"i{values.itemsize}")
        mixed = (values.astype("i8").view("u8") + 1) * np.uint64(0x9E3779B97F4A7C15) + index
        mixed = (mixed ^ (mixed >> 32)) * np.uint64(0xD6E8FEB86659FD93)
        total += int((mixed ^ (mixed >> 32)).sum())
        count += len(values)
    return f"{count} values, {total % (1 << 64):016x}"


def timing(task: Callable[[], object], seconds: float) -> str:
    cpu_start, wall_start, runs = time.process_time(), time.perf_counter(), 0
    while runs == 0 or time.perf_counter() - wall_start < seconds:
        task()
        runs += 1
    cpu, wall = time.process_time() - cpu_start, time.perf_counter() - wall_start
    return f"{cpu / runs} {wall / runs}"


for line in sys.stdin:
    name, request = line.split()
    task = TASKS[name]
    print(checksum(task()) if request == "answer" else timing(task, float(request)), flush=True)
