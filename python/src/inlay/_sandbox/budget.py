"""The work and memory that one file's decoders may use."""

import threading

from inlay._errors import DecoderError

_MOST_FUEL = 1 << 62


class WorkAccount:
    """One file's grant of work, and what each of its chunks owes of it.

    A unit is one of wasmtime's fuel: an instruction, or a byte that is copied or filled.
    """

    def __init__(self, file_bytes: int, built_in: bool, factor: float) -> None:
        self.factor = factor
        self.fixed = 1 << 31 if built_in else 1 << 24
        self.paid_bytes = 4096 if built_in else 16
        self.free_length = 4 << 20 if built_in else 64 << 10
        self.length_cost = 1.0 if built_in else 0.25
        self.host_weight = 128 if built_in else 1
        self.left = (self.fixed + file_bytes * (1 << 18 if built_in else 512)) * factor
        self._lock = threading.Lock()
        self._owed: dict[object, float] = {}

    def book(self, chunk: object, owed: float) -> None:
        """A chunk owes what its latest read does, so a file can be read any number of times."""
        with self._lock:
            self.left -= owed - self._owed.get(chunk, 0)
            self._owed[chunk] = owed


class WorkTab:
    """What one read of one chunk owes."""

    def __init__(self, account: WorkAccount, chunk: object) -> None:
        self._account = account
        self._chunk = chunk
        self._owed = 0.0
        self._for_good = 0.0

    def worth(self, slots: int, value_bytes: int) -> float:
        """What so many decoded values pay back."""
        paying = slots + min(value_bytes, slots * self._account.paid_bytes)
        return (256 * paying + 2 * value_bytes) * self._account.factor

    def fuel(self, size: int, worth: float) -> int:
        """The most for calls on `size` bytes and slots, whose values will be worth so much."""
        account = self._account
        units = min((account.fixed + 1024 * size) * account.factor, max(account.left, 0) + worth)
        return min(int(units), _MOST_FUEL)

    def burn(self, fuel: int) -> None:
        self._add(fuel)

    def charge(self, units: float, worth: float = 0) -> None:
        """For the host's own steps."""
        self._add(units * self._account.host_weight)
        if self._account.left + worth < 0:
            raise self.exhausted()

    def repay(self, slots: int, value_bytes: int) -> None:
        """Nothing is saved up, and what very long values cost is never paid back."""
        account = self._account
        excess = max(value_bytes - slots * account.free_length, 0) * account.length_cost
        repaid = min(self.worth(slots, value_bytes), self._owed - self._for_good)
        self._for_good += excess
        self._add(excess - repaid)
        if excess and account.left < 0:
            raise self.exhausted()

    def exhausted(self) -> DecoderError:
        return DecoderError("it has used up its work budget (work_factor)")

    def _add(self, units: float) -> None:
        self._owed += units
        self._account.book(self._chunk, self._owed)


class MemoryBudget:
    """The bytes in all instances of one file."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.held: dict[int, int] = {}


class MemoryLease:
    """One instance's share of a budget, until it is dropped."""

    def __init__(self, budget: MemoryBudget) -> None:
        self._budget = budget

    def resize(self, size: int) -> None:
        budget = self._budget
        budget.held[id(self)] = size
        if sum(budget.held.copy().values()) > budget.limit:
            raise DecoderError(
                f"the file's decoders need over {budget.limit} bytes of memory (memory_limit)"
            )

    def __del__(self) -> None:
        self._budget.held.pop(id(self), None)
