"""NumPy's functions on tracers. Most are an op of the same name, with parameters of the same names.

Names here are those below `numpy`, as in "sum" and "linalg.solve".
"""

import functools
import inspect
from collections import namedtuple
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _native
from ._arrays import mistake
from ._compositions import COMPOSED, KEEP_A_MASK
from ._tracer import Tracer, apply, apply_many, array_operand, operand, store

_OPS = _native.list_ops()

_DIRECT = """
    all allclose angle any argmax argmin argsort array_equal array_split average broadcast_to
    convolve corrcoef correlate count_nonzero cov cross cumprod cumsum diag diagonal diff digitize
    expand_dims flip full_like hstack imag interp isclose isin isneginf isposinf kron linspace
    matrix_transpose max mean median min moveaxis nan_to_num nanargmax nanargmin nancumprod
    nancumsum nanmax nanmean nanmedian nanmin nanpercentile nanprod nanquantile nanstd nansum nanvar
    ones_like outer pad percentile prod ptp quantile ravel real reshape roll round searchsorted sinc
    sort split squeeze stack std sum swapaxes take take_along_axis tensordot tile transpose
    trapezoid tril triu unstack var vstack zeros_like
    fft.fft fft.fftn fft.fftshift fft.ifft fft.ifftn fft.ifftshift fft.irfft fft.irfftn fft.rfft
    fft.rfftn lib.stride_tricks.sliding_window_view linalg.cholesky linalg.cross linalg.det
    linalg.eigh linalg.eigvalsh linalg.inv linalg.matmul linalg.matrix_power linalg.matrix_transpose
    linalg.norm linalg.outer linalg.pinv linalg.qr linalg.slogdet linalg.solve linalg.svd
    linalg.svdvals linalg.tensordot linalg.vecdot
"""
_OP_OF = {name: name.rpartition(".")[2] for name in _DIRECT.split()} | {
    "amax": "max",
    "amin": "min",
    "around": "round",
    "fix": "trunc",
    "trace": "matrix_trace",
    "fft.fft2": "fftn",
    "fft.ifft2": "ifftn",
    "fft.rfft2": "rfftn",
    "fft.irfft2": "irfftn",
}

# The parameters that take an array, where a list stands for one.
_OPERAND_NAMES = """
    a a1 a2 append arr b bins condition element fp indices m prepend test_elements v weights where x
    xp y
"""
_OPERANDS = frozenset(_OPERAND_NAMES.split())

# In these a Python number counts as an array of 64-bit elements.
_TAKE_ARRAYS = frozenset(
    [
        "array_equal",
        "convolve",
        "correlate",
        "digitize",
        "isin",
        "kron",
        "outer",
        "searchsorted",
        "tensordot",
    ]
)

# What does not change a result: every sort is stable, and no operand is ever overwritten.
_IGNORED = frozenset(
    ["kind", "stable", "overwrite_input", "subok", "hermitian", "device", "assume_unique"]
)

# The C library reads None as the default, where NumPy flattens.
_LAST_AXIS_BY_DEFAULT = frozenset(["sort", "argsort", "take_along_axis"])

EighResult = namedtuple("EighResult", "eigenvalues eigenvectors")
QRResult = namedtuple("QRResult", "Q R")
SlogdetResult = namedtuple("SlogdetResult", "sign logabsdet")
SVDResult = namedtuple("SVDResult", "U S Vh")
_SEVERAL: dict[str, Callable[[list[Tracer]], Any]] = {
    "split": list,
    "array_split": list,
    "unstack": tuple,
    "eigh": EighResult._make,
    "qr": QRResult._make,
    "slogdet": SlogdetResult._make,
    "svd": SVDResult._make,
}

_ADVICE = {
    "bincount": "its shape depends on the data; use frit.bincount, which takes a length",
    "insert": "use np.concatenate",
    "linalg.eig": "use np.linalg.eigh, if the matrix is symmetric",
    "linalg.eigvals": "use np.linalg.eigvalsh, if the matrix is symmetric",
    "linalg.lstsq": "its shapes depend on the data; use np.linalg.pinv(a) @ b",
    "apply_along_axis": "use frit.vmap",
    "apply_over_axes": "use frit.vmap",
    "partition": "use np.sort or frit.top_k",
    "argpartition": "use np.argsort or frit.top_k",
    "piecewise": "use np.select",
    "put": "use x.at[index].set(value)",
    "place": "use np.where",
    "putmask": "use np.where",
}
for _name in ("argwhere", "nonzero", "flatnonzero", "unique", "extract", "compress", "trim_zeros"):
    _ADVICE[_name] = KEEP_A_MASK

_KEYWORD_ADVICE = {
    "correction": "use ddof",
    "rtol": "use rcond",
}


COVERED = frozenset(_OP_OF | COMPOSED)

_signature_of = functools.cache(inspect.signature)


def _is_default(argument: Any, default: Any) -> bool:
    return argument is default or (type(argument) in (str, int, bool) and argument == default)


def _call_op(name: str, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Bind by NumPy's signature, so that its order and its defaults hold."""
    op = _OP_OF[name]
    required, _, optional = (part.split() for part in _OPS[op].partition("|"))
    bound = _signature_of(function).bind(*args, **kwargs)
    bound.apply_defaults()
    given = dict(bound.arguments)
    given |= given.pop("kwargs", {})
    out = given.pop("out", None)
    leading = [given.pop(key) for key in list(given)[: len(required)]]
    if op in ("stack", "hstack", "vstack"):
        leading[0] = [array_operand(part) for part in leading[0]]
    elif op in _TAKE_ARRAYS:
        leading = [array_operand(x) for x in leading]
    settings = {}
    for key, argument in given.items():
        if key in optional and argument is not np._NoValue:
            settings[key] = operand(argument) if key in _OPERANDS else argument
        elif key not in _IGNORED:
            parameter = bound.signature.parameters.get(key)
            if parameter is None or not _is_default(argument, parameter.default):
                advice = _KEYWORD_ADVICE.get(key, "only its default is supported")
                raise mistake(f"np.{name} cannot be traced with `{key}`; {advice}")
    leading = [operand(x) if k in _OPERANDS else x for k, x in zip(required, leading, strict=True)]
    if op in _LAST_AXIS_BY_DEFAULT and settings["axis"] is None:
        leading[0] = apply("ravel", leading[0])
    results = apply_many(op, *leading, **settings)
    if op in _SEVERAL and (len(results) > 1 or op not in ("svd", "qr")):
        return _SEVERAL[op](results)
    return results[0] if out is None else store(out, results[0])


def call_function(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    name = f"{function.__module__}.{function.__name__}".removeprefix("numpy.")
    if name in _OP_OF:
        return _call_op(name, function, args, kwargs)
    if name not in COMPOSED:
        advice = _ADVICE.get(name, "build it from the functions in docs/python.md")
        raise mistake(f"np.{name} cannot be traced: {advice}")
    try:
        _signature_of(COMPOSED[name]).bind(*args, **kwargs)
    except TypeError as error:
        raise mistake(f"np.{name} cannot be traced with these arguments: {error}") from None
    return COMPOSED[name](*args, **kwargs)
