"""The decoders of one open file, under its policy and limits."""

import threading
from collections import defaultdict
from collections.abc import Callable

from inlay._errors import DecoderError
from inlay._options import ReadOptions
from inlay._sandbox.budget import MemoryBudget, WorkAccount
from inlay._sandbox.compiler import Compiled, compiled
from inlay._sandbox.instance import Instance

_MAX_DECODERS = 16


class FileDecoders:
    """Lends out instances. They never serve another file."""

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
        work = self._accounts[decoder.built_in]
        work.repay(chunk)
        if instance is None:
            return Instance(decoder, work, self._memory, chunk)
        instance.chunk = chunk
        return instance

    def give_back(self, digest: str, instance: Instance) -> None:
        """Only for an instance whose calls all ended well."""
        if instance.is_shareable:
            self._idle[digest].append(instance)

    def close(self) -> None:
        self._idle.clear()

    def _load(self, digest: str, find: Callable[[], bytes]) -> Compiled:
        if digest not in self._known:
            if not self._options.allows(digest):
                raise DecoderError(f"refused by the policy; its hash is {digest}")
            if len(self._known) == _MAX_DECODERS:
                raise DecoderError(f"refused: the file has over {_MAX_DECODERS} (decoders)")
            try:
                loaded = compiled(digest, find, self._options.vector_instructions)
                self._accounts[loaded.built_in].charge(digest, loaded.work)
                self._known[digest] = loaded
            except DecoderError as refusal:
                self._known[digest] = str(refusal)
        decoder = self._known[digest]
        if isinstance(decoder, str):
            raise DecoderError(decoder)
        return decoder
