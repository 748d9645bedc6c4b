"""What the tests share: the command, public data, and an exact comparison of tables."""

import subprocess
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

import inlay

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures/v1"
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared")

COMPACT = ("--layout", "compact")
DUAL = ("--overhead", "all")


def convert(source: Path, target: Path, *options: object) -> Path:
    command = [ROOT / "inlay", "convert", source, target, *map(str, options)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return target


def read_in_sandbox(source, columns=None, filters=None, **options) -> pa.Table:
    with inlay.open(source, options=inlay.ReadOptions(strict=True, **options)) as reader:
        table = reader.read(columns, filters)
        assert reader.stats.sandbox_pages > 0
    return table


def assert_same(found: pa.Table, expected: pa.Table) -> None:
    """Schemas with their metadata, categories in their order, and floats bit for bit."""
    assert found.schema.equals(expected.schema, check_metadata=True), (
        found.schema,
        expected.schema,
    )
    assert found.num_rows == expected.num_rows
    found.validate(full=True)
    for name, ours, theirs in zip(found.schema.names, found.columns, expected.columns, strict=True):
        assert _same(ours.combine_chunks(), theirs.combine_chunks()), name


def _same(ours: pa.Array, theirs: pa.Array) -> bool:
    kind = ours.type
    if isinstance(kind, pa.BaseExtensionType):
        return _same(ours.storage, theirs.storage)
    if pa.types.is_floating(kind):
        bits = pa.from_numpy_dtype(np.dtype(f"u{kind.byte_width}"))
        return ours.view(bits).equals(theirs.view(bits))
    if not kind.num_fields:
        return ours.equals(theirs)
    if not ours.is_null().equals(theirs.is_null()):
        return False
    if pa.types.is_struct(kind):
        return all(map(_same, ours.flatten(), theirs.flatten()))
    if pa.types.is_map(kind):
        ours, theirs = (each.cast(pa.list_(kind.field(0))) for each in (ours, theirs))
    return ours.value_lengths().equals(theirs.value_lengths()) and _same(
        ours.flatten(), theirs.flatten()
    )
