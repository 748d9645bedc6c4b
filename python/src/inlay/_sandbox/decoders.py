"""The decoders of one open file, under its policy and limits."""

import threading
from collections import defaultdict
from collections.abc import Callable

from inlay._errors import DecoderError
from inlay._options import ReadOptions
from inlay._sandbox.budget import MemoryBudget, MemoryLease, WorkAccount, WorkTab
from inlay._sandbox.compiler import Compiled, compiled
from inlay._sandbox.instance import Instance

_MAX_DECODERS = 16

# Fresh memory costs a small file more than decoding does. So each built-in decoder keeps a few
# instances for later files, wiped.
_SPARE_INSTANCES = 4
_SPARE_INSTANCE_BYTES = 16 << 20


class FileDecoders:
    """Lends out instances that have seen nothing of any other file."""

    def __init__(self, file_bytes: int, options: ReadOptions) -> None:
        self._options = options
        self._accounts = {
            built_in: WorkAccount(file_bytes, built_in, options.work_factor)
            for built_in in (False, True)
        }
        self._memory = MemoryBudget(options.memory_limit)
        self._lock = threading.Lock()
        self._known: dict[str, Compiled | str] = {}
        self._idle: defaultdict[str, list[Instance]] = defaultdict(list)

    def borrow(self, digest: str, find: Callable[[], bytes], chunk: object) -> Instance:
        with self._lock:
            decoder = self._load(digest, find)
            instance = self._idle[digest].pop() if self._idle[digest] else None
        work = WorkTab(self._accounts[decoder.built_in], chunk)
        if instance is None:
            try:
                instance = decoder.spares.pop()
            except IndexError:
                return Instance(decoder, work, MemoryLease(self._memory))
            instance.lease = MemoryLease(self._memory)
            instance.lease.resize(instance.size)
        instance.work = work
        return instance

    def give_back(self, digest: str, instance: Instance) -> None:
        """Only for an instance whose calls all returned."""
        if instance.is_shareable:
            with self._lock:
                self._idle[digest].append(instance)

    def close(self) -> None:
        with self._lock:
            idle = [instance for instances in self._idle.values() for instance in instances]
            self._idle.clear()
        for instance in idle:
            spares = instance.decoder.spares
            small = instance.size <= _SPARE_INSTANCE_BYTES
            if instance.decoder.built_in and small and len(spares) < _SPARE_INSTANCES:
                instance.wipe()
                spares.append(instance)

    def _load(self, digest: str, find: Callable[[], bytes]) -> Compiled:
        if digest not in self._known:
            if not self._options.allows(digest):
                raise DecoderError(f"refused by the policy; its hash is {digest}")
            if len(self._known) == _MAX_DECODERS:
                raise DecoderError(f"refused: the file has over {_MAX_DECODERS} (decoders)")
            try:
                loaded = compiled(digest, find, self._options.vector_instructions)
                WorkTab(self._accounts[loaded.built_in], digest).charge(loaded.work)
                self._known[digest] = loaded
            except DecoderError as refusal:
                self._known[digest] = str(refusal)
        decoder = self._known[digest]
        if isinstance(decoder, str):
            raise DecoderError(decoder)
        return decoder
