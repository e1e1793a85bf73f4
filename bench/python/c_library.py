"""The C library's batches through ctypes, as the baseline for what the package adds."""

import ctypes
import math
from collections.abc import Callable
from ctypes import byref, c_double, c_int32, c_size_t, c_ssize_t, c_uint32, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Points(ctypes.Structure):
    _fields_ = (("x", c_void_p), ("y", c_void_p), ("count", c_size_t), ("stride", c_ssize_t), ("type", c_int32 * 2))


class Options(ctypes.Structure):
    _fields_ = (("struct_size", c_uint32), ("threads", c_uint32), ("allocator", c_void_p * 3))


def argument(value: object) -> object:
    """Coordinates become a view, other arrays an address, a float a double and an int a size."""
    if isinstance(value, np.ndarray):
        address = value.ctypes.data
        is_points = value.shape[1:] == (2,) and value.dtype == np.float64
        return (
            byref(Points(address, address + value.strides[1], len(value), value.strides[0]))
            if is_points
            else c_void_p(address)
        )
    return c_double(value) if isinstance(value, float) else c_size_t(value) if isinstance(value, int) else value


class Library:
    def __init__(self, path: str) -> None:
        self._functions = ctypes.CDLL(path)

    def _call(self, name: str, *arguments: object) -> None:
        if (status := self._functions[f"segdist_{name}"](*map(argument, arguments))) != 0:
            raise RuntimeError(f"segdist_{name} gave {status}")

    def create(self, name: str, *arguments: object, threads: int = 1) -> c_void_p:
        handle = c_void_p()
        self._call(name, *arguments, byref(Options(ctypes.sizeof(Options), threads)), byref(handle))
        return handle

    def batch(
        self, name: str, *arguments: object, shape: tuple[int, ...], size: int, field: int, dtype: str = "f8"
    ) -> Callable[[], Array]:
        """The call, with a new array of structs of `size` bytes. It returns their field at offset `field`."""
        struct = np.dtype({"names": ["field"], "formats": [dtype], "offsets": [field], "itemsize": size})

        def call() -> Array:
            out = np.empty(math.prod(shape), struct)
            self._call(name, *arguments, out)
            return out["field"].reshape(shape)

        return call
