"""The protocol in compat-tests/README.md, for readers that return Arrow tables."""

import datetime
import json
import sys
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow

Task = dict[str, Any]
Rows = list[list[object]]

NANOS_PER_UNIT = {"s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}


def plain(value: object) -> object:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, dict):
        return plain(list(value.values()))
    if isinstance(value, (list, tuple)):
        return [plain(element) for element in value]
    if isinstance(value, str):
        return value.encode().hex()
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, uuid.UUID):
        return value.hex
    if isinstance(value, datetime.date):
        return str((value - datetime.date(1970, 1, 1)).days)
    if isinstance(value, float):
        return json.dumps(value)
    return str(value)


def column_values(column: pyarrow.ChunkedArray) -> list[object]:
    if not hasattr(column.type, "unit"):
        return [plain(value) for value in column.to_pylist()]
    # Python's own time types stop at microseconds.
    nanos = NANOS_PER_UNIT[column.type.unit]
    counts = [scalar.value for scalar in column]
    return [None if count is None else f"{count * nanos}ns" for count in counts]


def rows(table: pyarrow.Table) -> Rows:
    return [list(row) for row in zip(*map(column_values, table.columns), strict=True)]


def selection(task: Task) -> dict[str, Any]:
    """The task's columns and filter, as arguments of `read_table`."""
    bound = task.get("filter")
    return {
        "columns": task["columns"] or None,
        "filters": bound and [(bound["column"], ">=", bound["atLeast"])],
    }


def serve(run: Callable[[Task], Rows]) -> None:
    tasks, answers = map(Path, sys.argv[1:])
    with answers.open("w", encoding="utf-8") as output:
        for task in json.loads(tasks.read_text(encoding="utf-8")):
            try:
                answer = {"id": task["id"], "rows": run(task)}
            except (pyarrow.ArrowException, OSError) as failure:
                answer = {"id": task["id"], "error": repr(failure)}
            print(json.dumps(answer), file=output)
