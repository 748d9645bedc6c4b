"""PyIceberg and the inlay command on each other's tables. .ci/steps/72-iceberg.sh runs this."""

import json
import os
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.table import StaticTable, Table
from pyiceberg.transforms import DayTransform

SECRET = "dummy-secret-key"


def inlay(*arguments: str, fails: bool = False) -> str:
    done = subprocess.run(["inlay", *arguments], capture_output=True, text=True, check=False)
    assert (done.returncode != 0) == fails, (arguments, done.stdout, done.stderr)
    assert SECRET not in done.stdout + done.stderr
    return done.stderr if fails else done.stdout


def rows(table: Table) -> list[str]:
    """As text, in which NaN equals NaN."""
    return sorted(map(repr, table.scan().to_arrow().to_pylist()))


def hadoop_table(folder: Path) -> Table:
    version = (folder / "metadata/version-hint.text").read_text()
    return StaticTable.from_metadata(str(folder / f"metadata/v{version}.metadata.json"))


def check_histories(warehouse: Path) -> None:
    folders = sorted((warehouse / "db").iterdir())
    assert folders
    for folder in folders:
        converted = hadoop_table(folder)
        assert all("/inlay-dual-" in task.file.file_path for task in converted.scan().plan_files())
        assert rows(converted) == rows(hadoop_table(warehouse / "plain" / folder.name)), folder


def events(first: int, count: int) -> pa.Table:
    ids = range(first, first + count)
    start = datetime(2026, 1, 1)
    return pa.table(
        {
            "id": pa.array(ids, pa.int32()),
            "at": [start + timedelta(minutes=n) for n in ids],
            "my note": [None if n % 7 == 0 else f"note {n % 50}" for n in ids],
            "tags": [[str(n)] * (n % 3) for n in ids],
        }
    )


def same_rows(table: Table, *name: str) -> None:
    def key(row: dict[str, Any]) -> tuple[Any, ...]:
        return row["id"], row["note"], row["tags"]

    ours = [json.loads(line) for line in inlay("cat", *name, "--format", "jsonl").splitlines()]
    theirs = table.refresh().scan().to_arrow().to_pylist()
    assert sorted(map(key, ours)) == sorted(map(key, theirs))


def check_catalog(work: Path, name: str, warehouse: str, storage: dict[str, str]) -> None:
    """A table that PyIceberg writes in its SQL catalog, which Java knows as a JDBC catalog."""
    database = work / f"{name}.db"
    catalog = SqlCatalog(name, uri=f"sqlite:///{database}", warehouse=warehouse, **storage)
    catalog.create_namespace("db")
    table = catalog.create_table("db.events", events(0, 2).schema)
    with table.io.new_output(f"{warehouse}/no-ids.parquet").create() as imported:
        pq.write_table(events(-500, 500), imported)
    table.add_files([f"{warehouse}/no-ids.parquet"])
    table.update_spec().add_field("at", DayTransform()).commit()
    table.append(events(0, 4000))
    table.delete("id > 3900")
    table.update_schema().rename_column("my note", "note").commit()

    settings = {"type": "jdbc", "uri": f"jdbc:sqlite:{database}", "warehouse": warehouse}
    settings |= {key.replace("s3.region", "client.region"): text for key, text in storage.items()}
    settings |= {"s3.path-style-access": "true"} if storage else {}
    file = work / f"{name}.properties"
    file.write_text("".join(f"{key}={text}\n" for key, text in settings.items()))
    named = ("db.events", "--catalog", str(file))

    assert "does not say which" in inlay("cat", table.location(), fails=True)
    same_rows(table, table.metadata_location)
    before = rows(table)
    assert "4 files converted" in inlay("convert", *named, "--in-place")
    assert rows(table.refresh()) == before
    same_rows(table, *named)
    day = "at >= '2026-01-02' AND at < '2026-01-03'"
    scanned = json.loads(inlay("scan", *named, "--where", day, "--strict", "--json"))
    assert (scanned["rows"], scanned["files_read"]) == (1440, 1)
    assert scanned["sandbox_pages"] > 0


def main(work: Path) -> None:
    check_histories(work / "warehouse")
    check_catalog(work, "local", f"file://{work}/local", {})
    s3 = {
        "s3.endpoint": os.environ["AWS_ENDPOINT_URL"],
        "s3.region": "us-east-1",
        "s3.access-key-id": "dummy",
        "s3.secret-access-key": SECRET,
    }
    check_catalog(work, "bucket", "s3://my-lake/tables", s3)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
