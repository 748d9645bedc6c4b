"""pyarrow behind the protocol in compat-tests/README.md."""

import pyarrow.compute
import pyarrow.dataset
import pyarrow.parquet
from protocol import Rows, Task, rows, selection, serve


def run(task: Task) -> Rows:
    if task["action"] == "COUNT":
        return [[str(pyarrow.dataset.dataset(task["path"]).count_rows())]]
    table = pyarrow.parquet.read_table(task["path"], **selection(task))
    if task["action"] == "REWRITE":
        index = table.schema.get_field_index("amount")
        amounts = pyarrow.compute.add(table["amount"], 1)
        table = table.set_column(index, "amount", amounts)
        pyarrow.parquet.write_table(table, task["output"])
        return []
    return rows(table)


if __name__ == "__main__":
    serve(run)
