"""Damaged files give the right rows or an error, and dual files fall back."""

import io
import os
import random
import struct
import warnings
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from craft import COUNTS, Column, module
from support import FIXTURES, ROOT, assert_same, read_in_sandbox

import inlay

RESOURCES = ROOT / "compat-tests/src/test/resources/dev/inlay/compat"
JAVA_FILES = os.environ.get("INLAY_FAULTY_FILES")


def changed(data, position, mask=0xFF):
    damaged = bytearray(data)
    damaged[position] ^= mask
    return io.BytesIO(damaged)


def footer_start(data):
    return len(data) - 8 - struct.unpack("<I", data[-8:-4])[0]


def test_compact_file_with_a_byte_changed_gives_the_right_rows_or_our_error():
    data = (FIXTURES / "types.compact.parquet").read_bytes()
    expected = read_in_sandbox(io.BytesIO(data))
    rng = random.Random(1)
    trailer = range(footer_start(data) - 88, footer_start(data))
    errors = 0
    for position in [*rng.sample(range(len(data)), 400), *range(60), *trailer, *range(-8, 0)]:
        try:
            assert_same(inlay.read_table(changed(data, position, 1 << position % 8)), expected)
        except inlay.InlayError:
            errors += 1
    assert errors > 300
    for length in rng.sample(range(len(data)), 30) + [0, 4, 11]:
        with pytest.raises(inlay.CorruptFileError):
            inlay.read_table(io.BytesIO(data[:length]))


def test_damage_that_checksums_miss_causes_no_crash(orders, monkeypatch):
    class AnyChecksum:
        crc32 = staticmethod(lambda body: AnyChecksum())

        def __ne__(self, other):
            return False

    monkeypatch.setattr("inlay._format.chunk.zlib", AnyChecksum)
    data = orders["compact"].read_bytes()
    group = pq.read_metadata(orders["compact"]).row_group(1)
    start = group.column(0).dictionary_page_offset
    rng = random.Random(2)
    outcomes = set()
    for position in rng.sample(range(start, start + group.total_byte_size), 400):
        try:
            with inlay.open(changed(data, position, rng.randrange(1, 256))) as reader:
                table = reader.take(range(1000, 2000))
            table.validate()
            outcomes.add(len(table))
        except inlay.InlayError as error:
            outcomes.add(type(error))
    assert {1000, inlay.DecoderError, inlay.CorruptFileError} <= outcomes


@pytest.mark.parametrize("layout", ["standard", "compact"])
def test_damaged_footer_with_no_hash_over_it_causes_no_crash(orders, layout):
    data = orders[layout].read_bytes().replace(b"INLAYIDX", b"rewrote!")
    assert_same(inlay.read_table(io.BytesIO(data)), pq.read_table(orders["standard"]))
    rng = random.Random(4)
    errors = 0
    for position in rng.sample(range(footer_start(data), len(data)), 250):
        try:
            damaged = changed(data, position, 1 << rng.randrange(8))
            inlay.read_table(damaged, filters=[("id", ">", 2500), ("name", ">", "b")]).validate()
        except (OSError, ValueError, pa.ArrowException):
            errors += 1
    assert errors > 20


def test_dual_file_survives_any_change_to_what_inlay_added(orders):
    data = orders["dual"].read_bytes()
    expected = pq.read_table(orders["standard"])
    metadata = pq.read_metadata(orders["dual"])
    last, following = metadata.row_group(1).column(10), metadata.row_group(2).column(0)
    copies = range(
        last.dictionary_page_offset + last.total_compressed_size, following.dictionary_page_offset
    )
    tail = range(footer_start(data) - 150, footer_start(data) - 2 - 8, 5)
    fallbacks = 0
    for position in [*random.Random(3).sample(copies, 60), *tail]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert_same(inlay.read_table(changed(data, position)), expected)
        fallbacks += len(caught)
        assert len(caught) <= 1
    assert fallbacks > 60


def test_fallback_goes_on_from_the_same_row(monkeypatch):
    monkeypatch.setattr("inlay._embedded._RUN_PAGES", 1)
    fill = "(memory.fill {values} (i32.const 255) (i32.const 32))"
    decoder = module("(if (i32.load8_u {page}) (then unreachable))" + fill + COUNTS)
    file = Column(payloads=(b"\0", b"\0", b"\1", b"\0")).dual(decoder)
    expected = [-1] * 16 + [*range(16, 32)]
    with inlay.open(file) as reader:
        with pytest.warns(inlay.FallbackWarning, match="trapped") as caught:
            assert reader.read()["x"].to_pylist() == expected
        assert reader.iter_batches(5).read_all()["x"].to_pylist() == expected
        assert reader.take([3, 17, 31])["x"].to_pylist() == [-1, 17, 31]
        assert (len(caught), reader.stats.fallbacks) == (1, 3)
    with pytest.raises(inlay.DecoderError, match="trapped"):
        read_in_sandbox(file)


def test_policy_of_none_reads_a_dual_files_standard_pages(orders):
    with inlay.open(orders["dual"], options=inlay.ReadOptions(decoders="none")) as reader:
        with pytest.warns(inlay.FallbackWarning, match="policy") as caught:
            assert_same(reader.read(), pq.read_table(orders["standard"]))
        assert (len(caught), reader.stats.sandbox_pages) == (1, 0)


def test_newer_version_is_told_from_damage(orders):
    compact, dual = (orders[layout].read_bytes() for layout in ("compact", "dual"))
    with pytest.raises(inlay.NewerFormatError):
        inlay.open(changed(compact, footer_start(compact) - 12, 3))
    with pytest.warns(inlay.FallbackWarning, match="newer version"):
        assert len(inlay.read_table(changed(dual, footer_start(dual) - 12, 3))) == 4000


def test_failing_storage_is_no_reason_to_fall_back(orders):
    class Failing(io.BytesIO):
        broken = False

        def read(self, size=-1):
            if self.broken:
                raise TimeoutError("the disk is gone")
            return super().read(size)

    file = Failing(orders["dual"].read_bytes())
    with inlay.open(file) as reader, pytest.raises(TimeoutError):
        file.broken = True
        reader.read(["id"])


def test_loop_over_cache_misses_is_refused():
    with pytest.raises(inlay.DecoderError, match="work budget"):
        inlay.read_table(RESOURCES / "faulty/slow-loop.parquet")


@pytest.mark.parametrize("path", sorted(RESOURCES.glob("dense/*")), ids=lambda path: path.name)
def test_honest_file_with_many_values_to_the_byte_is_within_its_grant(path):
    with inlay.open(path) as reader:
        assert sum(map(len, reader.iter_batches(1 << 20))) == reader.num_rows
        assert reader.stats.sandbox_pages > 0


@pytest.mark.skipif(not JAVA_FILES, reason="needs INLAY_FAULTY_FILES; see .ci/steps/67-python.sh")
@pytest.mark.filterwarnings("ignore::inlay.FallbackWarning")
def test_java_tests_faulty_and_costly_files_end_in_rows_or_our_error():
    outcomes = set()
    for path in Path(JAVA_FILES).rglob("*.parquet"):
        try:
            with inlay.open(path) as reader:
                for batch in reader.iter_batches():
                    batch.validate()
                outcomes.add("fell back" if reader.stats.fallbacks else "read")
        except inlay.DecoderError:
            assert not path.read_bytes().count(b"\1\0\1\0INLAYIDX"), f"{path} is dual"
            outcomes.add("refused")
    assert outcomes == {"read", "fell back", "refused"}
