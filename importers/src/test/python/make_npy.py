"""Writes .npy files, and beside each the values that NumPy reads. Usage: make_npy.py FOLDER"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq


def column(values):
    array = pa.array(values.ravel().astype(values.dtype.newbyteorder("=")))
    for extent in reversed(values.shape[1:]):
        array = pa.ListArray.from_arrays(np.arange(0, len(array) + 1, extent), array)
    return array


def write(path, values):
    np.save(path, values)
    saved = np.load(path)
    fields = {name: saved[name] for name in saved.dtype.names or ()} or {"value": saved}
    pq.write_table(pa.table({k: column(v) for k, v in fields.items()}), f"{path}.expected.parquet")


def main(folder):
    random = np.random.default_rng(1)
    kinds = [order + kind for order in "<>" for kind in ("i2", "u2", "i4", "u4", "i8", "u8")]
    fields = [(f"n{number}", kind) for number, kind in enumerate([*kinds, "i1", "u1", "?"])]
    fields += [("big_float", ">f4"), ("big_double", ">f8"), ("größe", "<f4", (2, 3))]
    records = np.zeros(20_000, np.dtype(fields, align=True))
    for name in records.dtype.names:
        records[name] = random.integers(-(2**63), 2**63, records[name].shape)
    records["n14"] = random.random(len(records)) < 0.5
    write(folder / "records.npy", records)
    write(folder / "vector.npy", random.normal(size=1000))
    write(folder / "images.npy", random.integers(0, 256, (50, 4, 5, 3), np.uint8))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
