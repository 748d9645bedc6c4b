"""One running decoder, with the memory that the host has added to it."""

import ctypes
from collections.abc import Callable
from typing import Any, cast

import numpy as np
import wasmtime

from inlay._errors import DecoderError, NewerFormatError
from inlay._sandbox.budget import MemoryLease, WorkTab
from inlay._sandbox.compiler import Compiled
from inlay._sandbox.machine import Machine, OutOfFuel
from inlay._sandbox.survey import MAX_OWN_MEMORY, MAX_TABLE_ELEMENTS

CALL_BYTES = 160
_SLACK = 64
_PAGE = 1 << 16
_MAX_MEMORY = (1 << 31) - _PAGE


class Instance:
    """Serves one chunk on one thread at a time. That chunk's `work` and its file's `lease` pay."""

    def __init__(self, decoder: Compiled, work: WorkTab, lease: MemoryLease) -> None:
        self.decoder = decoder
        self.work = work
        self.lease = lease
        self.size = 0
        self._added = 0
        self._regions: dict[str, tuple[int, int]] = {}
        self._used: dict[int, int] = {}
        self._machine = machine = Machine(decoder.engine)
        self._allow_memory()
        work.charge(4096)
        started = self._run(machine.start, 0, lambda s: wasmtime.Instance(s, decoder.module, []))
        exports = started.exports(machine.store)
        self._memory = cast(wasmtime.Memory, exports["memory"])
        self._count_memory()
        self._image = self.array.copy() if decoder.built_in else None
        version: int = self._run(machine.start, 0, exports["inlay_abi_version"])
        if version > 1:
            raise NewerFormatError(f"it needs version {version} of the ABI, so a newer Inlay")
        if version < 1:
            raise DecoderError(f"refused: it gives its ABI version as {version}")
        shareable = exports.get("inlay_shareable")
        self.is_shareable = shareable is not None and self._run(machine.start, 0, shareable) == 1
        self._open = exports["inlay_open"]
        self._exports = exports
        self._drivers: dict[str, Any] = {}

    def has(self, export: str) -> bool:
        return f"inlay_{export}" in self._exports

    def region(self, name: str, size: int) -> int:
        """The address of at least `size` bytes and their slack. Growing loses the content."""
        address, capacity = self._regions.get(name, (0, -1))
        if size > capacity:
            pages = (max(size + size // 4, 2 * capacity) + _SLACK) // _PAGE + 1
            if self.size + pages * _PAGE > _MAX_MEMORY:
                raise DecoderError("its buffers do not fit 2 GiB of memory")
            self._added += pages * _PAGE
            self._allow_memory()
            try:
                address = self._memory.grow(self._machine.store, pages) * _PAGE
            except wasmtime.WasmtimeError:
                raise DecoderError(f"its memory cannot grow by {size} bytes") from None
            self._count_memory()
            self._regions[name] = address, pages * _PAGE - _SLACK
        if size > self._used.get(address, -1):
            self._used[address] = size
        return address

    def open(self, call: int, size: int) -> int:
        """Returns the status."""
        status: int = self._run(self._machine.call, size, self._open, call)
        return status & 0xFFFFFFFF

    def run(self, export: str, first: int, count: int, size: int, worth: float) -> tuple[int, int]:
        """Makes adjacent calls. Returns how many returned OK, and the status of the next."""
        if (driver := self._drivers.get(export)) is None:
            store, imports = self._machine.store, [self._exports[f"inlay_{export}"]]
            driver = wasmtime.Instance(store, self.decoder.driver, imports).exports(store)["run"]
            self._drivers[export] = driver
        end = first + count * CALL_BYTES
        outcome: int = self._run(self._machine.call, size, driver, first, end, worth=worth)
        return ((outcome & 0xFFFFFFFF) - first) // CALL_BYTES, outcome >> 32

    def wipe(self) -> None:
        """Makes a built-in decoder as new. Between calls it has no state but its memory.

        Only a hostile page makes it write outside its buffers, and nothing relies on what is there.
        """
        assert self._image is not None
        self.array[: len(self._image)] = self._image
        for address, size in self._used.items():
            self.array[address : address + size + _SLACK].fill(0)
        self._used.clear()

    def _run(self, way: Callable[..., Any], size: int, *arguments: Any, worth: float = 0) -> Any:
        built_in = self.decoder.built_in
        if not built_in:
            self._machine.store.set_epoch_deadline(1)
        try:
            result = way(self.work.fuel(size, worth), *arguments)
        except OutOfFuel:
            raise self.work.exhausted() from None
        finally:
            self.work.burn(self._machine.burnt)
        if self.size and not built_in:  # Built-in decoders never grow their memory.
            self._count_memory()
        return result

    def _allow_memory(self) -> None:
        self._machine.store.set_limits(MAX_OWN_MEMORY + self._added, MAX_TABLE_ELEMENTS)

    def _count_memory(self) -> None:
        store = self._machine.store
        size = self._memory.data_len(store)
        if size > self.size:
            self.lease.resize(size)
            self.work.charge((size - self.size) // 128)
            self.size = size
            start = ctypes.addressof(self._memory.data_ptr(store).contents)
            raw = (ctypes.c_ubyte * size).from_address(start)
            raw.store = store  # type: ignore[attr-defined]  # No view outlives the memory.
            self.array = np.frombuffer(memoryview(raw), np.uint8)
            self.view = self.array.data
