"""Compiles decoders, and keeps the latest in memory by their hashes."""

import functools
import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable
from importlib import resources
from typing import TYPE_CHECKING, NamedTuple

import wasmtime

from inlay._errors import DecoderError
from inlay._sandbox.survey import survey

if TYPE_CHECKING:
    from inlay._sandbox.instance import Instance

_CACHED_DECODERS = 32
_RELEASED = frozenset({"3bd6a8cc82f053ea33274c5bfffd274563cfe938b3deaa1e38a76eb9feeeaba8"})
"""Built-in decoders of earlier releases. Today's are known by their twins."""

# Makes a row of calls, so that Python pays for one. It stops at the first that does not return OK,
# and gives that call's address with the status above it.
_DRIVER = """
(module
  (import "" "" (func $export (param i32) (result i32)))
  (func (export "run") (param $call i32) (param $end i32) (result i64) (local $status i32)
    (block $done
      (loop $next
        (br_if $done (local.tee $status (call $export (local.get $call))))
        (br_if $next
          (i32.lt_u (local.tee $call (i32.add (local.get $call) (i32.const 160))) (local.get $end)))))
    (i64.or (i64.shl (i64.extend_i32_u (local.get $status)) (i64.const 32))
            (i64.extend_i32_u (local.get $call)))))
"""


class Compiled(NamedTuple):
    engine: wasmtime.Engine
    module: wasmtime.Module
    driver: wasmtime.Module
    built_in: bool
    work: int
    """What compiling it counts as."""
    spares: list["Instance"]


_lock = threading.Lock()
_cache: OrderedDict[tuple[str, bool], Compiled] = OrderedDict()


def compiled(digest: str, find: Callable[[], bytes], use_twin: bool) -> Compiled:
    """The decoder with this hash. `find` is called unless it is at hand."""
    key = digest, use_twin
    with _lock:
        if key in _cache:
            _cache.move_to_end(key)
            return _cache[key]
    twin = resources.files(__package__) / "twins" / f"{digest}.wasm"
    built_in = twin.is_file() or digest in _RELEASED
    if use_twin and twin.is_file():
        code = twin.read_bytes()
    elif hashlib.sha256(code := find()).hexdigest() != digest:
        raise DecoderError("missing: the module in the file has another hash")
    work = 0 if built_in else survey(code)
    with _lock:
        if key not in _cache:
            engine, driver = _engine(built_in)
            _cache[key] = Compiled(engine, _compile(engine, code), driver, built_in, work, [])
            if len(_cache) > _CACHED_DECODERS:
                _cache.popitem(last=False)
        return _cache[key]


def interrupt_strangers() -> None:
    """Traps every running call of a decoder that is not built in."""
    _engine(False)[0].increment_epoch()


def _compile(engine: wasmtime.Engine, code: bytes) -> wasmtime.Module:
    if not code.startswith(b"\0asm"):  # wasmtime would take it for text.
        raise DecoderError("refused: it is not WebAssembly")
    try:
        module = wasmtime.Module(engine, code)
    except wasmtime.WasmtimeError as error:
        raise DecoderError(f"refused: {' '.join(str(error).split())}") from None
    exports = {export.name: export.type for export in module.exports}
    if not isinstance(exports.get("memory"), wasmtime.MemoryType):
        raise DecoderError("refused: it exports no memory")
    required = {"abi_version": 0, "open": 1, "decode": 1}
    for name, parameters in (required | {"shareable": 0, "select": 1, "filter": 1}).items():
        found = exports.get(f"inlay_{name}")
        if found is None and name not in required:
            continue
        if not isinstance(found, wasmtime.FuncType) or (
            [*map(str, found.params)] != ["i32"] * parameters
            or [*map(str, found.results)] != ["i32"]
        ):
            raise DecoderError(f"refused: the export inlay_{name} is missing or has another type")
    return module


@functools.cache
def _engine(built_in: bool) -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.epoch_interruption = not built_in
    config.wasm_simd = built_in
    config.wasm_relaxed_simd = config.wasm_threads = config.wasm_tail_call = False
    config.wasm_multi_value = config.wasm_multi_memory = config.wasm_memory64 = False
    config.wasm_gc = config.wasm_function_references = config.wasm_exceptions = False
    config.gc_support = False
    config.memory_may_move = False  # Instances keep views of their memory.
    config.memory_init_cow = False  # It would take a file descriptor for each module.
    config.parallel_compilation = False  # Its threads would not survive a fork.
    config.max_wasm_stack = 256 << 10
    engine = wasmtime.Engine(config)
    return engine, wasmtime.Module(engine, _DRIVER)


def _unlock_in_child() -> None:
    global _lock
    _lock = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unlock_in_child)
