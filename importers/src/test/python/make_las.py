"""Writes LAS files, and beside each the values that laspy reads. Usage: make_las.py FOLDER"""

import shutil
import sys
from pathlib import Path

import laspy
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

PUBLIC = Path(__file__).resolve().parents[5] / "shared" / "data" / "foreign"
NUMBERS = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"]


def write(path, version, point_format, count, extra=()):
    """Every bit of the points is random, but for the floats, which are kept finite."""
    random = np.random.default_rng(count + point_format)
    header = laspy.LasHeader(version=version, point_format=point_format)
    header.scales = np.array([0.01, 0.00025, 1 / 3])
    header.offsets = np.array([637_000.5, -849_000.1, 0])
    header.add_extra_dims(list(extra))
    dtype = header.point_format.dtype()
    records = random.integers(0, 256, count * dtype.itemsize, np.uint8).view(dtype)
    for name in dtype.names:
        if dtype[name].base.kind == "f":
            records[name] = random.normal(0, 1000, records[name].shape)
    las = laspy.LasData(header, laspy.PackedPointRecord(records, header.point_format))
    if version == "1.4":
        las.evlrs = laspy.vlrs.vlrlist.VLRList([laspy.VLR("test", 1, record_data=b"after" * 99)])
    las.write(path)


def expect(path):
    las = laspy.read(path)
    columns = {}
    for name in las.point_format.dimension_names:
        column = name.lower() if name in ("X", "Y", "Z") else name
        values = np.asarray(las[column])
        if column.lower() in map(str.lower, columns):
            column += "_1"
        flat = pa.array(values.ravel())
        columns[column] = (
            flat
            if values.ndim == 1
            else pa.ListArray.from_arrays(np.arange(len(values) + 1) * values.shape[1], flat)
        )
    pq.write_table(pa.table(columns), f"{path}.expected.parquet")


def main(folder):
    for path in PUBLIC.glob("*.las"):
        shutil.copyfile(path, folder / path.name)
    versions = ["1.1"] * 2 + ["1.2"] * 2 + ["1.3"] * 2 + ["1.4"] * 5
    for point_format, version in enumerate(versions):
        write(folder / f"format{point_format}.las", version, point_format, 300)
    write(folder / "empty.las", "1.2", 0, 0)
    write(folder / "pages.las", "1.2", 1, 40_000)
    write(folder / "large.las", "1.4", 6, 1_100_000)
    extra = [laspy.ExtraBytesParams(f"plain_{kind}", kind) for kind in NUMBERS]
    extra += [
        laspy.ExtraBytesParams(f"scaled_{kind}", kind, scales=np.array([0.1]), offsets=[-7.5])
        for kind in NUMBERS
    ]
    extra += [
        laspy.ExtraBytesParams("pair", "2i2"),
        laspy.ExtraBytesParams("normal", "3i4", scales=[0.5, 0.1, 3], offsets=[0, 1, -2]),
        laspy.ExtraBytesParams("opaque", "7u1"),
    ]
    write(folder / "extra.las", "1.4", 7, 500, extra)
    for path in folder.glob("*.las"):
        expect(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
