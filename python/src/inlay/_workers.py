"""Runs decoding off the caller's thread, which therefore always answers Ctrl-C."""

import functools
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import TypeVar

import pyarrow as pa

from inlay._sandbox.compiler import interrupt_strangers

_Result = TypeVar("_Result")
_current = threading.local()


class Cancelled(Exception):
    """Nobody waits for this job any more."""


def stop_if_cancelled() -> None:
    if _current.cancelled.is_set():
        raise Cancelled


def run_all(jobs: Sequence[Callable[[], _Result]], use_threads: bool) -> list[_Result]:
    """The jobs' results, in order. They start in order too."""
    cancelled = threading.Event()

    def run(some: Sequence[Callable[[], _Result]]) -> list[_Result]:
        _current.cancelled = cancelled
        return [job() for job in some]

    pool = _pool(pa.cpu_count())
    futures = []
    try:
        for some in [[job] for job in jobs] if use_threads else [jobs]:
            futures.append(pool.submit(run, some))
        # A signal may reach another thread, and then only the end of a wait delivers it.
        while (state := wait(futures, 0.1, FIRST_EXCEPTION)).not_done:
            for future in state.done:
                future.result()
        return [result for future in futures for result in future.result()]
    except BaseException:
        cancelled.set()
        running = [future for future in futures if not future.cancel()]
        while wait(running, timeout=0.05).not_done:
            interrupt_strangers()
        raise


@functools.lru_cache(maxsize=1)
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="inlay")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.cache_clear)
