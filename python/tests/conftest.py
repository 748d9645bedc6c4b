import datetime
import decimal
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import COMPACT, DUAL, convert


@pytest.fixture(scope="session")
def orders(tmp_path_factory) -> dict[str, Path]:
    """By layout: four row groups of 1,000 rows, in pages of 100."""
    folder = tmp_path_factory.mktemp("orders")
    ids = range(4000)
    price = [None if n % 11 == 0 else np.nan if n == 1500 else n // 1000 + 0.5 for n in ids]
    table = pa.table(
        {
            "id": ids,
            "price": price,
            "name": [None if n % 13 == 0 else f"{'azéü'[n // 1000]}{n}" for n in ids],
            "day": [datetime.date(2024, 1, 1) + datetime.timedelta(n // 100) for n in ids],
            "at": pa.array(ids, pa.timestamp("ns", "UTC")),
            "big": pa.array([n * 1_000_000 for n in ids], pa.uint32()),
            "debt": pa.array([decimal.Decimal(n - 2500) / 100 for n in ids], pa.decimal128(20, 2)),
            "kind": pa.array(["abcd"[n // 1000] for n in ids]).dictionary_encode(),
            "tags": [[n] * (n % 3) for n in ids],
            "place": [{"x": n, "y": str(n)} if n % 5 else None for n in ids],
        }
    )
    standard = folder / "standard.parquet"
    pq.write_table(table, standard, row_group_size=1000)
    return {
        "standard": standard,
        "dual": convert(standard, folder / "dual.parquet", *DUAL, "--page-rows", 100),
        "compact": convert(standard, folder / "compact.parquet", *COMPACT, "--page-rows", 100),
    }
