"""Frozen fixtures, public data and an outside author's encoding."""

import json
import random
import uuid

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import (
    COMPACT,
    DUAL,
    FIXTURES,
    ROOT,
    SHARED,
    assert_same,
    convert,
    needs_shared,
    read_in_sandbox,
)

import inlay
from inlay._embedded import EmbeddedLeaf
from inlay._file import InlayFile
from inlay._workers import run_all

PUBLIC = sorted((SHARED / "data").glob("*/*.parquet"))
# The first two must be refused, the third expands past 2 GB, and pyarrow cannot read the last.
UNREADABLE = (
    "datapage_v1-corrupt",
    "rle-dict-uncompressed-corrupt",
    "large_string",
    "incorrect_map",
)
READABLE = [path for path in PUBLIC if not path.name.startswith(UNREADABLE)]
FAR_TIMES = SHARED / "data/parquet-testing/int96_from_spark.parquet"
PLUGINS = sorted((ROOT / "examples/uuid-encoding/target").glob("*.jar"))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.parquet")), ids=lambda path: path.name)
def test_fixture_has_its_frozen_levels_and_values(path):
    name = path.name.split(".")[0]
    assert_same(read_in_sandbox(path), pq.read_table(FIXTURES / f"{name}.dual.parquet"))
    expected = map(json.loads, (FIXTURES / f"{name}.expected.jsonl").read_text().splitlines())
    file = InlayFile(name, pa.OSFile(str(path)), inlay.ReadOptions(), inlay.ReadStats())
    leaves = [leaf for node in file.nodes for leaf in node.leaf_nodes()]
    for leaf, frozen in zip(leaves, expected, strict=True):
        if path.name != "types.compact.parquet" or frozen["path"][0] not in ("id", "label"):
            [found] = run_all([lambda leaf=leaf: decode(file, leaf)], use_threads=False)
            assert {"path": frozen["path"], **found} == frozen


def decode(file, leaf):
    found = {"repetition": [], "definition": [], "values": []}
    for group in range(len(file.group_rows)):
        chunk = file.embedded_chunk(group, leaf.leaves.start)
        for vector in EmbeddedLeaf(file, group, leaf, chunk).vectors(None):
            for name, usual in ("repetition", 0), ("definition", vector.type.max_definition):
                levels = getattr(vector, name)
                found[name] += [usual] * vector.slots if levels is None else levels.tolist()
            ends = vector.offsets
            if ends is None:
                ends = range(0, len(vector.values) + 1, vector.type.width)
            found["values"] += [bytes(part).hex() for part in np.split(vector.values, ends)[1:-1]]
    return found


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    (folder / "in").mkdir()
    for path in READABLE:
        (folder / "in" / path.name).symlink_to(path)
    convert(folder / "in", folder / "compact", *COMPACT, "--page-rows", 8192)
    convert(folder / "in", folder / "dual", *DUAL)
    return folder


@needs_shared
@pytest.mark.parametrize(
    "path", [p for p in READABLE if p != FAR_TIMES], ids=lambda path: path.name
)
def test_public_file_equals_pyarrows_read_of_the_original(public, path):
    expected = pq.read_table(path)
    assert_same(inlay.read_table(path), expected)
    for layout, simd in ("dual", True), ("compact", True), ("compact", False):
        options = inlay.ReadOptions(vector_instructions=simd)
        with inlay.open(public / layout / path.name, options=options) as reader:
            assert_same(reader.read(), expected)
            assert reader.stats.sandbox_pages or not len(expected)


@needs_shared
def test_public_times_that_pyarrow_wraps_are_refused_or_right(public):
    expected = pq.read_table(FAR_TIMES, coerce_int96_timestamp_unit="us")["a"].cast(pa.int64())
    far = np.datetime64("290000-12-30T23:00:00", "us")  # pyarrow gets it wrong in every unit.
    for path in FAR_TIMES, public / "dual" / FAR_TIMES.name, public / "compact" / FAR_TIMES.name:
        with pytest.raises(inlay.OutOfRangeError, match="9999-12-31"):
            inlay.read_table(path)
        found = inlay.read_table(path, options=inlay.ReadOptions(int96_unit="us"))["a"]
        assert found.cast(pa.int64()).to_pylist() == [*expected[:-1].to_pylist(), far.astype(int)]


@needs_shared
@pytest.mark.parametrize(
    "path",
    [*(SHARED / "data").glob("*/*corrupt-checksum*"), *(SHARED / "data").glob("*/*.encrypted")],
    ids=lambda path: path.name,
)
def test_wrong_checksum_or_encryption_is_an_error(path):
    with pytest.raises(OSError, match="CRC|[Ee]ncrypt|decrypt"):
        inlay.read_table(path)


@pytest.mark.skipif(not PLUGINS, reason="needs mvn -f examples/pom.xml package")
def test_example_plugins_decoder_runs_without_the_plugin(tmp_path):
    rng = random.Random(1)
    ids = [str(uuid.UUID(int=rng.getrandbits(128))) if n % 50 else None for n in range(150_000)]
    table = pa.table({"id": [*ids, "not an id"]})
    pq.write_table(table, tmp_path / "in.parquet")
    options = (*COMPACT, "--plugin", PLUGINS[0], "--encoding", "id=uuid")
    path = convert(tmp_path / "in.parquet", tmp_path / "out.parquet", *options)
    assert read_in_sandbox(path).equals(table)
    with pytest.raises(inlay.DecoderError, match="decoder uuid .* policy"):
        read_in_sandbox(path, decoders="none")
