"""The work and memory that one file's decoders may use."""

import threading

from inlay._errors import DecoderError

# wasmtime burns a unit of fuel for each instruction, and for each byte that is copied or filled.
# The ABI counts eight such bytes as one unit, so this grants at least what every reader must.
_FUEL_PER_UNIT = 8
_MOST_FUEL = 1 << 62


class WorkAccount:
    """One file's grant of work, in the ABI's units, and what its chunks owe of it."""

    def __init__(self, file_bytes: int, built_in: bool, factor: float) -> None:
        self._factor = factor
        self._fixed = 1 << 31 if built_in else 1 << 24
        self._grant = (self._fixed + file_bytes * (1 << 18 if built_in else 512)) * factor
        self._paid_bytes = 4096 if built_in else 16
        self._host_weight = 128 if built_in else 1
        self._fuel_per_unit = 1 if built_in else _FUEL_PER_UNIT
        self._lock = threading.Lock()
        self._owed: dict[object, float] = {}
        self._total = 0.0

    def worth(self, slots: int, value_bytes: int) -> float:
        """What so many decoded values pay back."""
        paying = slots + min(value_bytes, slots * self._paid_bytes)
        return (256 * paying + value_bytes // 4) * self._factor

    def fuel(self, size: int, worth: float = 0) -> int:
        """The most for calls on `size` bytes and slots, whose values will be worth so much."""
        ceiling = (self._fixed + 1024 * size) * self._factor
        left = max(self._grant - self._total, 0) + worth
        return min(int(min(ceiling, left) * self._fuel_per_unit), _MOST_FUEL)

    def burn(self, chunk: object, fuel: int) -> None:
        self._book(chunk, fuel / self._fuel_per_unit)

    def charge(self, chunk: object, units: float) -> None:
        """For the host's own steps, before it takes them."""
        self._book(chunk, units * self._host_weight)
        if self._total > self._grant:
            raise self.exhausted()

    def repay(self, chunk: object, units: float = float("inf")) -> None:
        """Nothing is saved up. Without `units`, a new read takes the place of the chunk's last."""
        self._book(chunk, -units)

    def exhausted(self) -> DecoderError:
        return DecoderError("it has used up its work budget (work_factor)")

    def _book(self, chunk: object, units: float) -> None:
        with self._lock:
            before = self._owed.pop(chunk, 0)
            after = max(before + units, 0)
            self._total += after - before
            if after:
                self._owed[chunk] = after


class MemoryBudget:
    """The bytes in all instances of one file."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: dict[object, int] = {}
        self._total = 0
        self._lock = threading.RLock()  # The garbage collector may release at any point.

    def hold(self, instance: object, size: int) -> None:
        with self._lock:
            more = size - self._held.get(instance, 0)
            if self._total + more > self._limit:
                raise DecoderError(
                    f"the file's decoders need over {self._limit} bytes of memory (memory_limit)"
                )
            self._total += more
            self._held[instance] = size

    def release(self, instance: object) -> None:
        with self._lock:
            self._total -= self._held.pop(instance, 0)
