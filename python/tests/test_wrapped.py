"""Files that wrap ROOT and LAS. .ci/steps/63-foreign.sh compares many more with uproot and laspy."""

import lzma
import os
import shutil
import zlib

import pyarrow as pa
import pyarrow.fs
import pyarrow.parquet as pq
import pytest
from support import ROOT, read_in_sandbox

import inlay
from inlay._format.ranges import Range, RangeList

WRAPPED = ROOT / "fixtures/wrapped"
FROZEN = [*sorted(WRAPPED.glob("*.wrapped.parquet")), WRAPPED / "points.las.parquet"]
POINTS = pq.read_table(WRAPPED / "points.expected.parquet")


@pytest.fixture
def sidecar(tmp_path):
    for name in ("points.las", "points.las.parquet"):
        shutil.copyfile(WRAPPED / name, tmp_path / name)
    os.utime(tmp_path / "points.las", (0, 0))
    return tmp_path / "points.las.parquet"


def flip(path, offset):
    data = bytearray(path.read_bytes())
    data[offset] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("path", FROZEN, ids=lambda path: path.name)
def test_frozen_files_read_as_their_formats_libraries_do(path):
    expected = pq.read_table(WRAPPED / f"{path.name.split('.')[0]}.expected.parquet")
    assert read_in_sandbox(path).to_pydict() == expected.to_pydict()


def test_filters_batches_and_picked_rows(sidecar):
    found = read_in_sandbox(sidecar, ["x", "normal"], [("gps_time", ">=", 37)])
    assert found.to_pydict() == POINTS.select(["x", "normal"]).slice(296).to_pydict()
    with inlay.open(sidecar) as reader:
        assert reader.take([299, 3]).to_pydict() == POINTS.take([299, 3]).to_pydict()
        assert reader.iter_batches(70).read_all().to_pydict() == POINTS.to_pydict()


def test_a_folder_of_originals_and_sidecars_is_a_table_on_any_file_system(sidecar):
    other = pyarrow.fs.SubTreeFileSystem(str(sidecar.parent.parent), pyarrow.fs.LocalFileSystem())
    for folder, system in ((sidecar.parent, None), (sidecar.parent.name, other)):
        with inlay.open(folder, filesystem=system) as reader:
            assert reader.read().to_pydict() == POINTS.to_pydict()


def test_an_original_without_a_sidecar_is_an_error_in_its_folder(sidecar):
    (sidecar.parent / "notes.txt").write_text("left out")
    assert inlay.read_table(sidecar.parent).num_rows == 300
    shutil.copyfile(WRAPPED / "points.las", sidecar.parent / "more.LAS")
    with pytest.raises(inlay.TableError, match=r"more\.LAS has no sidecar"):
        inlay.open(sidecar.parent)
    assert inlay.read_table(sidecar.parent / "*.parquet").num_rows == 300

    pq.write_table(POINTS, sidecar)
    assert inlay.read_table(sidecar.parent).num_rows == 300


def test_records_are_fetched_once_for_all_columns(sidecar, monkeypatch):
    with inlay.open(sidecar) as reader:
        storage = reader._table._lone.original._storage
        sizes, read = [], storage.read
        monkeypatch.setattr(storage, "read", lambda at, size: sizes.append(size) or read(at, size))
        assert reader.read().num_columns == 22
    assert sizes == [300 * 42]


def test_a_missing_original_is_an_error(sidecar):
    with sidecar.open("rb") as file, pytest.raises(inlay.InlayError, match="by its path"):
        inlay.open(file)
    sidecar.with_suffix("").unlink()
    with pytest.raises(inlay.InlayError, match=r"the original, points\.las, is missing"):
        inlay.open(sidecar)


def test_a_changed_original_is_an_error_at_once_or_at_its_page(sidecar):
    original = sidecar.with_suffix("")
    flip(original, 6000)
    with pytest.raises(inlay.CorruptFileError, match=r"has changed since .*SHA-256"):
        inlay.open(sidecar)
    os.utime(original, (0, 0))
    with pytest.raises(inlay.CorruptFileError, match=r"has changed since .*checksum"):
        read_in_sandbox(sidecar)
    flip(original, 131)
    with pytest.raises(inlay.CorruptFileError, match="first or last bytes"):
        inlay.open(sidecar)
    original.write_bytes(b"abc")
    with pytest.raises(inlay.CorruptFileError, match="it has 3 bytes"):
        inlay.open(sidecar)


@pytest.mark.parametrize("codec", range(1, 6))
def test_a_range_must_expand_to_exactly_its_size(codec):
    data = b"inlay " * 100
    stored = {
        1: zlib.compress(data),
        2: pa.compress(data, "lz4_raw", asbytes=True),
        3: pa.compress(data, "zstd", asbytes=True),
        4: lzma.compress(data),
        5: zlib.compress(data, wbits=-15),
    }[codec]
    assert Range(0, len(stored), codec, len(data)).expand(memoryview(stored)) == data
    for part, size in ((stored, 599), (stored, 601), (stored[:-2], 600)):
        with pytest.raises(inlay.CorruptFileError, match="do not expand"):
            Range(0, len(part), codec, size).expand(memoryview(part))


@pytest.mark.parametrize(
    ("ranges", "error"),
    [
        (b"\x01\x10", inlay.CorruptFileError),
        (b"\x14\x10", inlay.CorruptFileError),
        (b"\x00\x11\xff\x7f", inlay.CorruptFileError),
        (b"\x00\x00" * 70_000, inlay.CorruptFileError),
        (b"\x00\x16\x01", inlay.NewerFormatError),
    ],
    ids=["before", "after", "ratio", "many", "codec"],
)
def test_impossible_ranges_are_refused(ranges, error):
    with pytest.raises(error):
        RangeList(memoryview(bytes(5) + ranges), 10)
