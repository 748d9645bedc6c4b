"""Wraps foreign files, and compares each reader's values with those of the formats' own libraries.

Usage: check.py FOLDER COMMAND_LIB PLUGIN SPARK_CLASS_PATH

Beside each file NAME in FOLDER lie NAME.expected.parquet, and NAME.args if `wrap` needs any.
"""

import filecmp
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

import inlay

HERE = Path(__file__).parent
OPENED = ["java.nio", "sun.nio.ch", "sun.util.calendar", "java.lang.invoke"]
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"]
JAVA += [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED]


def run(commands, lib, work):
    script = work / "commands"
    script.write_text("".join("\t".join(map(str, line)) + "\n" for line in commands), "utf-8")
    path = lib / "inlay.jar"
    subprocess.run([*JAVA, "-Xmx512m", "-cp", path, HERE / "Commands.java", script], check=True)


def without_importers(lib, copy):
    """The command's jar names the others, relative to itself."""
    copy.mkdir()
    shutil.copyfile(lib / "inlay.jar", copy / "inlay.jar")
    (importers,) = lib.glob("inlay-importers-*.jar")
    for jar in set(lib.glob("*.jar")) - {importers, lib / "inlay.jar"}:
        (copy / jar.name).symlink_to(jar.resolve())
    return copy


def same(found, expected):
    """Engines may widen integers. Floats must keep their bits, but for those of a NaN."""
    if len(found) != len(expected) or found.null_count:
        return False
    if pa.types.is_struct(expected.type):
        return all(map(same, found.flatten(), expected.flatten()))
    if pa.types.is_nested(expected.type):
        lengths = [np.asarray(each.value_lengths()) for each in (found, expected)]
        return np.array_equal(*lengths) and same(found.flatten(), expected.flatten())
    if not pa.types.is_floating(expected.type):
        return found.cast(expected.type).equals(expected)
    ours, theirs = np.asarray(found), np.asarray(expected)
    if ours.dtype != theirs.dtype:
        return False
    bits = f"u{ours.itemsize}"
    return bool(np.all((ours.view(bits) == theirs.view(bits)) | np.isnan(ours) & np.isnan(theirs)))


def differences(found, expected):
    if found.num_columns != expected.num_columns:
        return [f"{found.num_columns} columns, not {expected.num_columns}"]
    lowered = [name.lower() for name in expected.column_names]
    return [
        name
        for index, name in enumerate(expected.column_names)
        # DuckDB renames a column that differs from an earlier one by case alone.
        if (found.column_names[index] != name and name.lower() not in lowered[:index])
        or not same(found.column(index).combine_chunks(), expected.column(index).combine_chunks())
    ]


def main(folder, lib, plugin, spark_path):
    suffix = ".expected.parquet"
    names = sorted(path.name.removesuffix(suffix) for path in folder.glob("*" + suffix))
    work = folder / "work"
    work.mkdir()
    log = work / "log"
    writing, reading = [], []
    for name in names:
        listed = folder / f"{name}.args"
        options = [
            "--plugin",
            plugin,
            *(listed.read_text().splitlines() if listed.exists() else []),
        ]
        original, sidecar, whole = (
            folder / name,
            folder / f"{name}.parquet",
            work / f"{name}.parquet",
        )
        writing += [
            [log, "wrap", original, whole, *options],
            [log, "wrap", original, "--beside", *options],
            [log, "convert", original, work / f"{name}.plain", "--layout=standard", *options],
        ]
        reading += [
            [work / f"{name}.cat", "cat", whole, "--format=arrow"],
            [work / f"{name}.query", "query", f"FROM read_inlay('{sidecar}')", "--format=arrow"],
            [log, "verify", whole],
            [log, "unwrap", whole, work / name],
        ]
    run(writing, lib, work)

    # Spark gets every other file as a sidecar, and the largest whole, to be split.
    largest = max(names, key=lambda name: (folder / name).stat().st_size)
    for_spark = [
        (work if i % 2 or name == largest else folder) / f"{name}.parquet"
        for i, name in enumerate(names)
    ]
    command = [*JAVA, "-Xmx2g", "-cp", spark_path, HERE / "SparkCopies.java", work / "spark"]
    with subprocess.Popen([*command, *for_spark]) as spark:
        run(reading, without_importers(lib, work / "lib"), work)
    if spark.returncode:
        sys.exit("Spark failed")

    faults = []
    for name in names:
        expected = pq.read_table(folder / f"{name}{suffix}")
        parts = sorted((work / "spark" / f"{name}.parquet").glob("part-*"))
        tables = {
            "cat": pa.ipc.open_stream(work / f"{name}.cat").read_all(),
            "query": pa.ipc.open_stream(work / f"{name}.query").read_all(),
            "Spark": pa.concat_tables(map(pq.read_table, parts)),
            "convert": pq.read_table(work / f"{name}.plain"),
        }
        for place in (folder, work):
            with inlay.open(place / f"{name}.parquet") as reader:
                tables[f"Python in {place.name}"] = reader.read()
                if len(expected) and not reader.stats.sandbox_pages:
                    faults.append(f"{name}: Python ran no decoder")
        for reader, table in tables.items():
            if wrong := differences(table, expected):
                faults.append(f"{name} through {reader}: {', '.join(wrong[:10])}")
        if not filecmp.cmp(folder / name, work / name, shallow=False):
            faults.append(f"{name}: unwrap gave other bytes")
    if faults or not names:
        sys.exit("\n".join(faults) or "there are no files")
    print(f"foreign files: {len(names)} read alike through cat, query, Spark, Python and convert")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4])
