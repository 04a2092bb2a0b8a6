"""Real arrays from whatever a caller passes, with no copy where that can be done."""

import contextlib
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._native import Error

Array = NDArray[Any]
NUMBERS = (bool, int, float, complex)


def mistake(message: str) -> Error:
    """An error at the innermost line that is the user's."""
    return Error(f"{_native.user_line()}: {message}")


def as_dtype(dtype: DTypeLike) -> np.dtype[Any]:
    """A dtype that frit has, in this machine's byte order."""
    native = np.dtype(dtype).newbyteorder("=")
    if not _native.has_dtype(native):
        raise mistake(f"frit has no dtype {native}; it has bool, integers, floats and complex")
    return native


def as_array(thing: Any) -> Array:
    """A plain ndarray of a dtype that frit has."""
    if isinstance(thing, np.ndarray | np.generic):
        if hasattr(thing, "mask") or isinstance(thing, np.matrix):
            kind = type(thing).__name__
            raise mistake(f"a {kind} would lose its meaning when compiled; pass a plain array")
    elif hasattr(thing, "__dlpack__"):
        if hasattr(thing, "resolve_neg"):  # PyTorch exports a lazily negated view without its sign
            thing = thing.resolve_neg()
        return _native.from_dlpack(thing.__dlpack__())
    array = np.asarray(thing)
    if array.dtype == np.dtype("V2"):  # what np.load makes of bf16
        import ml_dtypes

        array = array.view(ml_dtypes.bfloat16)
    if array.dtype == object and not isinstance(thing, np.ndarray):
        raise mistake(
            f"cannot make an array of this {type(thing).__name__}; if it is a setting, "
            "name it in static_argnums or static_argnames, and if it holds arrays, "
            "pass a dict or a named tuple"
        )
    return array if _native.has_dtype(array.dtype) else array.astype(as_dtype(array.dtype))


def owner_of(array: Array) -> Array:
    """The array that it is a view of, or itself."""
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array


def as_writable(thing: Any) -> Array:
    """The same memory as an ndarray, for `out=`."""
    if isinstance(thing, np.ndarray):
        return np.asarray(thing)
    if hasattr(thing, "__dlpack__"):
        with contextlib.suppress(BufferError, RuntimeError):
            return np.from_dlpack(thing)
    raise mistake(f"out: cannot write into this {type(thing).__name__}; pass an ndarray")
