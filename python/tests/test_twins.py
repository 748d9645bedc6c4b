"""Each built-in decoder and its SIMD twin give the same bits, for every step and width."""

import hashlib
import random
import struct
from importlib import resources

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import COMPACT, ROOT, assert_same, convert, read_in_sandbox

from inlay._sandbox import compiler

ROWS = 2600


def hashes(folder):
    return {hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.glob("*.wasm")}


BUILT_IN = hashes(ROOT / "wasm-pages/src/main/resources/dev/inlay/pages/cascade")


def columns():
    """By the step to force, and a name."""
    rng, pick = np.random.default_rng(1), random.Random(1)
    for kind in np.int32, np.int64:
        lane = np.iinfo(kind)
        for bits in [*range(1, 34), 47, 56, 63][: 31 if kind == np.int32 else None]:
            numbers = rng.integers(0, 1 << bits, ROWS, np.uint64).astype(kind)
            base = pick.choice([0, -7, lane.min, lane.max - (1 << bits) + 1])
            for step in "bitpack", "byte-planes":
                yield step, f"{lane.bits}_{bits}", numbers + kind(base)
            skewed = (numbers >> 1) * rng.choice([-1, 0, 0, 1], ROWS).astype(kind)
            yield "byte-planes", f"signed{lane.bits}_{bits}", skewed
            yield "delta", f"{lane.bits}_{bits}", numbers.cumsum(dtype=kind)
        small = rng.integers(-500, 500, ROWS).astype(kind)
        runs = small.repeat(rng.integers(1, 90, ROWS))[:ROWS]
        for step in "divisor", "bins", "dictionary":
            yield step, lane.bits, small * 1000 + 3
        for step in "rle", "constant", "sparse":
            yield step, lane.bits, runs
        yield "sequence", lane.bits, np.arange(ROWS, dtype=kind) * -3
    for kind in np.float32, np.float64:
        for bits in 8, 31, 33, 52:
            digits = rng.integers(-(1 << bits), 1 << bits, ROWS)
            yield "alp", f"{kind.__name__}_{bits}", (digits / 100).astype(kind)
        yield "alp-rd", kind.__name__, rng.normal(size=ROWS).astype(kind)
        yield "short-float", kind.__name__, rng.normal(size=ROWS).astype(np.float16).astype(kind)
    yield "grid", "scaled", rng.integers(0, 60_000, ROWS) * 0.0018311 + 247.3
    for longest in 1, 7, 8, 15, 16, 23, 24, 31, 32, 70:
        words = [pick.randbytes(pick.randint(0, longest)) for _ in range(99)] + [b"x" * longest]
        yield "dictionary", f"text{longest}", pick.choices(words, k=ROWS)
    lines = sorted(b" ".join(pick.choices(words, k=pick.randrange(5))) for _ in range(ROWS))
    for step in "plain", "fsst", "substrings", "prefix":
        yield step, "lines", lines
    yield "spelled", "digests", [pick.randbytes(16).hex() for _ in range(ROWS)]
    yield "spelled", "dna", ["".join(pick.choices("ACGT", k=n % 90)) for n in range(ROWS)]
    yield "geometry", "points", [struct.pack("<BIdd", 1, 1, n / 100, -n / 10) for n in range(ROWS)]


def test_every_built_in_decoder_has_a_twin_and_every_release_is_known():
    twins = resources.files("inlay._sandbox") / "twins"
    assert {twin.name.removesuffix(".wasm") for twin in twins.iterdir()} == BUILT_IN
    assert hashes(ROOT / "wasm-pages/src/main/released") - BUILT_IN == compiler._RELEASED


@pytest.mark.parametrize("goal", ["speed", "size"])
def test_twin_and_scalar_module_agree_with_the_input(tmp_path, goal, monkeypatch):
    arrays, options = {}, []
    nulls = np.random.default_rng(2).random(ROWS) < 0.1
    for step, name, values in columns():
        arrays[f"{step}_{name}"] = pa.array(values, mask=nulls if len(arrays) % 3 else None)
        options.append(f"--encoding={step}_{name}={step}")
    source = tmp_path / "in.parquet"
    pq.write_table(pa.table(arrays), source)
    path = convert(source, tmp_path / "out.parquet", *COMPACT, "--optimize", goal, *options)

    codes = []
    compile_module = compiler._compile
    monkeypatch.setattr(compiler, "_cache", type(compiler._cache)())
    monkeypatch.setattr(
        compiler,
        "_compile",
        lambda engine, code: codes.append(code) or compile_module(engine, code),
    )
    for simd in False, True:
        codes.clear()
        assert_same(read_in_sandbox(path, vector_instructions=simd), pq.read_table(source))
        ran = {hashlib.sha256(code).hexdigest() for code in codes}
        assert len(ran) == len(BUILT_IN)
        assert ran.isdisjoint(BUILT_IN) if simd else ran == BUILT_IN
