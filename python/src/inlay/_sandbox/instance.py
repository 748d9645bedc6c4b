"""One running decoder, with the memory that the host has added to it."""

import ctypes
import weakref
from typing import Any, cast

import numpy as np
import wasmtime

from inlay._errors import DecoderError, NewerFormatError
from inlay._sandbox.budget import MemoryBudget, WorkAccount
from inlay._sandbox.compiler import Compiled
from inlay._sandbox.survey import MAX_OWN_MEMORY, MAX_TABLE_ELEMENTS

CALL_BYTES = 160
_SLACK = 64
_PAGE = 1 << 16
_MAX_MEMORY = (1 << 31) - _PAGE


class Interrupted(Exception):
    """Some thread's Ctrl-C has stopped a call. The instance is of no further use."""


class Instance:
    """Serves one chunk on one thread at a time. Its work is booked to `chunk`."""

    def __init__(
        self, decoder: Compiled, work: WorkAccount, budget: MemoryBudget, chunk: object
    ) -> None:
        self.chunk = chunk
        self.work = work
        self._budget = budget
        self._key = object()
        weakref.finalize(self, budget.release, self._key)
        self._regions: dict[str, tuple[int, int]] = {}
        self._size = self._added = 0
        self._store = store = wasmtime.Store(decoder.engine)
        self._allow_memory()
        work.charge(chunk, 4096)
        started = self._run(work.fuel(0), wasmtime.Instance, decoder.module, [])
        exports = started.exports(store)
        self._memory = cast(wasmtime.Memory, exports["memory"])
        self._count_memory()
        version = self._run(work.fuel(0), exports["inlay_abi_version"])
        if version > 1:
            raise NewerFormatError(f"it needs version {version} of the ABI, so a newer Inlay")
        if version < 1:
            raise DecoderError(f"refused: it gives its ABI version as {version}")
        shareable = exports.get("inlay_shareable")
        self.is_shareable = shareable is not None and self._run(work.fuel(0), shareable) == 1
        self._open = exports["inlay_open"]
        driver = wasmtime.Instance(store, decoder.driver, [exports["inlay_decode"]])
        self._decode = driver.exports(store)["run"]

    def region(self, name: str, size: int) -> int:
        """The address of at least `size` bytes and their slack. Growing loses the content."""
        address, capacity = self._regions.get(name, (0, -1))
        if size > capacity:
            # Pages that are never touched cost nothing, so there is room to spare.
            pages = (max(size + size // 2, 2 * capacity) + _SLACK) // _PAGE + 1
            if self._size + pages * _PAGE > _MAX_MEMORY:
                raise DecoderError("its buffers do not fit 2 GiB of memory")
            self._added += pages * _PAGE
            self._allow_memory()
            try:
                address = self._memory.grow(self._store, pages) * _PAGE
            except wasmtime.WasmtimeError:
                raise DecoderError(f"its memory cannot grow by {size} bytes") from None
            self._count_memory()
            self._regions[name] = address, pages * _PAGE - _SLACK
        return address

    def open(self, call: int, fuel: int) -> int:
        """Returns the status."""
        status: int = self._run(fuel, self._open, call)
        self._count_memory()
        return status

    def decode(self, first_call: int, count: int, fuel: int) -> tuple[int, int]:
        """Makes adjacent calls. Returns how many returned OK, and the status of the next."""
        outcome: int = self._run(fuel, self._decode, first_call, first_call + count * CALL_BYTES)
        self._count_memory()
        return ((outcome & 0xFFFFFFFF) - first_call) // CALL_BYTES, outcome >> 32

    def _run(self, fuel: int, function: Any, *arguments: object) -> Any:
        store = self._store
        store.set_fuel(fuel)
        store.set_epoch_deadline(1)
        try:
            return function(store, *arguments)
        except wasmtime.Trap as trap:
            cause = trap.message.rpartition("wasm trap: ")[2].strip()
            if "interrupt" in cause:
                raise Interrupted from None
            if "fuel" in cause:
                raise self.work.exhausted() from None
            raise DecoderError(f"it trapped: {cause}") from None
        except wasmtime.WasmtimeError as error:
            raise DecoderError(f"refused: {' '.join(str(error).split())}") from None
        finally:
            self.work.burn(self.chunk, fuel - store.get_fuel())

    def _allow_memory(self) -> None:
        self._store.set_limits(MAX_OWN_MEMORY + self._added, MAX_TABLE_ELEMENTS)

    def _count_memory(self) -> None:
        size = self._memory.data_len(self._store)
        if size > self._size:
            self._budget.hold(self._key, size)
            self.work.burn(self.chunk, (size - self._size) // 16)
            self._size = size
            start = ctypes.addressof(self._memory.data_ptr(self._store).contents)
            raw = (ctypes.c_ubyte * size).from_address(start)
            raw.store = self._store  # type: ignore[attr-defined]  # No view outlives the memory.
            self.array = np.frombuffer(raw, np.uint8)
            self.view = self.array.data
