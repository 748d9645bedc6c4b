"""How to read, and what a read did."""

import re
import threading
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Settings that are right by default."""

    decoders: Literal["any", "none"] | Collection[str] = "any"
    """Which decoders may run: any, none, or those with these SHA-256 hashes."""

    strict: bool = False
    """Fail where a dual file would fall back to its standard pages."""

    vector_instructions: bool = True
    """Run a built-in decoder's SIMD twin in its place."""

    int96_unit: Literal["s", "ms", "us", "ns"] = "ns"
    """The unit of INT96 timestamps. Nanoseconds refuse years outside 1677 to 2262."""

    work_factor: float = 1
    """Multiplies the work that decoders may do."""

    memory_limit: int = 4 << 30
    """The bytes that all sandboxes of one file may hold together."""

    def __post_init__(self) -> None:
        if self.decoders not in ("any", "none") and (
            isinstance(self.decoders, str)
            or not all(re.fullmatch("[0-9a-fA-F]{64}", digest) for digest in self.decoders)
        ):
            raise ValueError(
                f"decoders is 'any', 'none' or a list of SHA-256 hashes, not {self.decoders!r}"
            )
        if self.int96_unit not in ("s", "ms", "us", "ns"):
            raise ValueError(f"int96_unit is 's', 'ms', 'us' or 'ns', not {self.int96_unit!r}")
        if not (0 < self.work_factor < float("inf") and self.memory_limit > 0):
            raise ValueError("work_factor and memory_limit must be positive numbers")

    def allows(self, digest: str) -> bool:
        """Whether the decoder with this hash, in lower case, may run."""
        if isinstance(self.decoders, str):
            return self.decoders == "any"
        return digest in map(str.lower, self.decoders)


@dataclass
class ReadStats:
    """Totals over all reads of a `Reader`."""

    sandbox_pages: int = 0
    """Pages that a decoder decoded."""

    row_groups: int = 0
    """Row groups that were not ruled out."""

    fallbacks: int = 0
    """Times that a dual file's standard pages took the place of embedded copies."""

    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False, compare=False)

    def _add(self, *, sandbox_pages: int = 0, row_groups: int = 0, fallbacks: int = 0) -> None:
        with self._lock:
            self.sandbox_pages += sandbox_pages
            self.row_groups += row_groups
            self.fallbacks += fallbacks
