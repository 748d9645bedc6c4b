"""Inlay's Python package behind the protocol in compat-tests/README.md."""

from protocol import Rows, Task, rows, selection, serve

import inlay


def run(task: Task) -> Rows:
    with inlay.open(task["path"], options=inlay.ReadOptions(strict=True)) as reader:
        if task["action"] == "COUNT":
            return [[str(reader.num_rows)]]
        return rows(reader.read(**selection(task)))


if __name__ == "__main__":
    serve(run)
