"""Fills a folder with ROOT files, each with the values that uproot reads from it.

Usage: make_root.py FOLDER
"""

import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

import awkward as ak
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import uproot

CHECKOUT = Path(__file__).resolve().parents[4]
PUBLIC = CHECKOUT.parent / "shared/data/foreign"
SAMPLES = CHECKOUT / "importers/src/test/resources/dev/inlay/importers/root"
NUMBERS = ["bool", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"]


def to_arrow(values: ak.Array) -> pa.Array:
    """Arrays of a fixed size become lists, as they do in Parquet."""
    lists = ak.from_regular(values, axis=None)
    return ak.to_arrow(lists, list_to32=True, string_to32=True, extensionarray=False)


def expect(path: Path, tree_name: str | None = None, left_out: Iterable[str] = ()) -> None:
    """Writes what uproot reads, and the arguments that make `inlay wrap` choose the same."""
    with uproot.open(path) as file:
        tree = file[tree_name or file.keys()[0]]
        branches = [branch for branch in tree.values() if not branch.branches]
        kept = [b for b in branches if b.name not in left_out and "TLorentz" not in b.typename]
        kept = [branch for branch in kept if not branch.typename.startswith("TVector")]
        table = pa.table({branch.name: to_arrow(branch.array()) for branch in kept})
    pq.write_table(table, f"{path}.expected.parquet")
    arguments = ["--table", tree_name] if tree_name else []
    if len(kept) < len(branches):
        arguments += ["--columns", ",".join(table.column_names)]
    if arguments:
        Path(f"{path}.args").write_text("".join(f"{argument}\n" for argument in arguments))


def numbers(random: np.random.Generator, kind: str, count: int) -> np.ndarray:
    """Values from the whole range of a type."""
    if kind == "bool":
        return random.random(count) < 0.3
    if kind.startswith("f"):
        return random.normal(0, 1e3, count).astype(kind)
    limits = np.iinfo(kind)
    return random.integers(limits.min, limits.max, count, kind, endpoint=True)


def batch(random: np.random.Generator, first: int, rows: int) -> dict[str, object]:
    counts = random.poisson(1.5, rows)
    columns: dict[str, object] = {"event": np.arange(first, first + rows)}
    columns |= {f"one_{kind}": numbers(random, kind, rows) for kind in NUMBERS}
    columns["matrix"] = numbers(random, "i2", rows * 6).reshape(rows, 2, 3)
    columns["label"] = ak.Array(["é" * (row % 200) for row in range(first, first + rows)])
    columns["many"] = ak.zip(
        {kind: ak.unflatten(numbers(random, kind, counts.sum()), counts) for kind in NUMBERS}
    )
    return columns


def write(path: Path, compression: object, basket_rows: list[int]) -> None:
    random = np.random.default_rng(len(basket_rows))
    with uproot.recreate(path, compression=compression) as file:
        first = 0
        for rows in basket_rows:
            columns = batch(random, first, rows)
            if first == 0:
                types = {name: ak.Array(column).type.content for name, column in columns.items()}
                file.mktree("events", types | {"label": "string"})
            file["events"].extend(columns)
            first += rows
    expect(path)


def main(folder: Path) -> None:
    for public in sorted(PUBLIC.glob("*.root")):
        expect(Path(shutil.copyfile(public, folder / public.name)))

    # uproot does not read the branches that are left out here, or not as ROOT wrote them.
    samples = {
        "leaves.root": ("saved", ["text", "tail"]),
        "objects.root": ("objects", ["clones.fBits", "halves", "hits.tag"]),
    }
    for name, (tree_name, left_out) in samples.items():
        expect(Path(shutil.copyfile(SAMPLES / name, folder / name)), tree_name, left_out)

    write(folder / "written-zlib.root", uproot.ZLIB(1), [20_000, 1, 7_000])
    write(folder / "written-lz4.root", uproot.LZ4(1), [100] * 30)
    write(folder / "written-zstd.root", uproot.ZSTD(1), [3_000, 2_000])
    write(folder / "written-lzma.root", uproot.LZMA(1), [2_000])
    write(folder / "written-plain.root", None, [5_000, 10, 500, 3])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
