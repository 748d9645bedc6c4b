"""A store of wasmtime's, called with less ceremony than its Python binding has.

The binding's own calls take longer than decoding a page. This is the one place that reaches below
it, to the C API that it wraps, and the reason why pyproject.toml names a single major version.
"""

import ctypes
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import wasmtime
from wasmtime import _ffi

from inlay._errors import DecoderError

_Result = TypeVar("_Result")
_POINTER, _SIZE, _U64 = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint64

# Only a call of WebAssembly is long enough to release the interpreter's lock for.
_call = ctypes.CFUNCTYPE(_POINTER, _POINTER, _POINTER, _POINTER, _SIZE, _POINTER)(
    ("wasmtime_func_call_unchecked", _ffi.dll)
)
_set_fuel = ctypes.PYFUNCTYPE(_POINTER, _POINTER, _U64)(("wasmtime_context_set_fuel", _ffi.dll))
_get_fuel = ctypes.PYFUNCTYPE(_POINTER, _POINTER, _POINTER)(("wasmtime_context_get_fuel", _ffi.dll))


class Interrupted(Exception):
    """A read that was cancelled, on any thread, has stopped this call. The instance is spoilt."""


class OutOfFuel(Exception):
    pass


class Machine:
    """Serves one thread at a time."""

    def __init__(self, engine: wasmtime.Engine) -> None:
        self.store = wasmtime.Store(engine)
        self._context = ctypes.cast(self.store._context(), _POINTER)
        # Two values of 16 bytes, in and out; then a trap and the fuel that is left.
        self._words = (_U64 * 6)()
        self._values = ctypes.addressof(self._words)
        self._fuel = 0

    @property
    def burnt(self) -> int:
        """The fuel that the latest call took, however it ended."""
        _get_fuel(self._context, self._values + 40)
        left: int = self._words[5]
        return self._fuel - left

    def start(self, fuel: int, step: Callable[[wasmtime.Store], _Result]) -> _Result:
        """Runs a step through the binding."""
        self._fuel = fuel
        self.store.set_fuel(fuel)
        self.store.set_epoch_deadline(1)
        try:
            return step(self.store)
        except (wasmtime.Trap, wasmtime.WasmtimeError) as failure:
            _translate(failure)

    def call(self, fuel: int, function: wasmtime.Func, first: int, second: int = 0) -> int:
        """Calls a function whose type is known: up to two i32, and one i32 or i64 result."""
        words = self._words
        words[0], words[2], words[4] = first, second, 0
        self._fuel = fuel
        _set_fuel(self._context, fuel)
        address = ctypes.addressof(function._func)
        error = _call(self._context, address, self._values, 2, self._values + 32)
        if error:
            _translate(wasmtime.WasmtimeError._from_ptr(_typed(error, _ffi.wasmtime_error_t)))
        if words[4]:
            _translate(wasmtime.Trap._from_ptr(_typed(words[4], _ffi.wasm_trap_t)))
        result: int = words[0]
        return result


def _typed(address: int, kind: Any) -> Any:
    return ctypes.cast(address, ctypes.POINTER(kind))


def _translate(failure: Exception) -> NoReturn:
    code = failure.trap_code if isinstance(failure, wasmtime.Trap) else None
    if code == wasmtime.TrapCode.INTERRUPT:
        raise Interrupted from None
    if code == wasmtime.TrapCode.OUT_OF_FUEL:
        raise OutOfFuel from None
    _, trapped, cause = " ".join(str(failure).split()).rpartition("wasm trap: ")
    raise DecoderError(f"it trapped: {cause}" if trapped else f"refused: {cause}") from None
