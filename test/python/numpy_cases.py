"""The NumPy functions that frit traces, and the calls that test each against NumPy.

The arrays among a row's arguments are traced, and the rest are constants. docs/python.md lists
exactly the functions that are here.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy import fft, linalg
from numpy.lib.stride_tricks import sliding_window_view


class Case(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    @property
    def name(self):
        module = "numpy" if isinstance(self.function, np.ufunc) else self.function.__module__
        return f"{module}.{self.function.__name__}".removeprefix("numpy.")


CASES = []


def row(functions, *args, **kwargs):
    """One call of a function, or of each that a string names."""
    if isinstance(functions, str):
        functions = [getattr(np, name) for name in functions.split()]
    for function in functions if isinstance(functions, list) else [functions]:
        CASES.append(Case(function, args, kwargs))


random = np.random.default_rng(0)


def floats(*shape, dtype=np.float32):
    return random.uniform(-2, 2, shape).astype(dtype)


X, Y = floats(4, 19), floats(4, 19)
ROW, VECTOR, TRIPLES = floats(19, dtype=np.float64), floats(7), floats(5, 3)
CUBE = floats(2, 3, 4, dtype=np.float64)
UNIT, POSITIVE = X / np.float32(2.1), abs(X) + np.float32(1.1)
ODD = np.array([0.0, -0.0, 0.5, -1.5, 2.5, 3, np.inf, -np.inf, np.nan], np.float32)
HOLED = np.where(X > 1.5, np.float32(np.nan), X)
COMPLEX = (X + 1j * Y).astype(np.complex64)
INTS = random.integers(-50, 50, (4, 19), np.int32)
SMALL = random.integers(1, 7, (4, 19), np.uint8)
MASK, OTHER_MASK = X > 0, Y > 0.5
POSITIONS = np.array([[2, 0], [-1, 3]])
SQUARE = floats(2, 4, 4, dtype=np.float64) + 4 * np.eye(4)
DEFINITE = SQUARE @ SQUARE.mT + np.diag([0, 50, 100, 150])  # with eigenvalues well apart
TALL = floats(5, 3, dtype=np.float64)

# Elementwise

for x in (X, ROW, COMPLEX, SMALL):
    row("negative positive absolute square conjugate sign real imag angle", x)
    row("exp expm1 exp2 sin cos tan sinh cosh tanh arctan arcsinh rint", x)
for x in (POSITIVE, SMALL, COMPLEX):
    row("sqrt log log2 log10 log1p arccosh", x)
for x in (X, ODD, INTS):
    row("fabs cbrt floor ceil trunc fix deg2rad rad2deg degrees radians", x)
    row("isnan isinf isposinf isneginf isfinite signbit logical_not nan_to_num round around", x)
row("arcsin arccos arctanh sinc", UNIT)
row("reciprocal", X)
row("round", ROW, 2)
row("nan_to_num", ODD, nan=1.0, posinf=9.0)
row("invert bitwise_count", INTS)
row("invert round", MASK)
row("iscomplex isreal", np.where(MASK, COMPLEX, 1))
for dtype in (np.float16, np.float32, np.float64):
    limits = np.finfo(dtype)
    extremes = np.array([limits.smallest_subnormal * 3, -limits.tiny, limits.max, 1.1], dtype)
    row("frexp modf", np.concatenate([extremes, ODD.astype(dtype)]))
    row("ldexp", extremes[:, None], np.append(np.arange(-2200, 2200), [2**40, -(2**40)]))
row("gcd lcm", INTS, SMALL)
row("gcd lcm", INTS.astype(np.int64) * 2**30, 0)
row("gcd lcm", np.array([-128, 0, 89, -6], np.int8), np.array([[-128], [0], [55]], np.int8))
row("hypot", INTS.astype(np.int8), SMALL)

for pair in ((X, Y), (X, ROW), (X, 1.5), (2, X), (INTS, SMALL), (INTS, 2.5), (ODD, ODD[:, None])):
    row("add subtract multiply divide floor_divide remainder fmod divmod", *pair)
    row("maximum minimum fmax fmin hypot arctan2 copysign nextafter heaviside", *pair)
    row("equal not_equal less less_equal greater greater_equal isclose", *pair)
    row("logical_and logical_or logical_xor logaddexp logaddexp2", *pair)
row("add subtract multiply divide equal power", COMPLEX, COMPLEX[0])
row("add multiply maximum equal", MASK, OTHER_MASK)
row("add", X, X, dtype=np.float64)
row("add", TRIPLES, [1, 2, 3])
for pair in ((POSITIVE, Y), (X, 2), (X, -3), (POSITIVE, 0.5), (SMALL, SMALL), (2, X)):
    row("power float_power", *pair)
row("bitwise_and bitwise_or bitwise_xor left_shift right_shift", INTS, SMALL)
row("bitwise_and bitwise_or bitwise_xor", MASK, OTHER_MASK)
row("allclose array_equal", X, X)
row("allclose array_equal", X, Y)
row("isclose", ODD, ODD, equal_nan=True)
row("clip", X, -1, Y)
row("clip", INTS, None, 3)
row("clip", X, min=0.5)
row("where", MASK, X, 0)
row("where", INTS, SMALL, ROW)
row("select", [MASK, OTHER_MASK], [X, Y], 7)
row("astype", X, np.int16)
row("copy", X)
row("polyval", [1, 2, 3], X)

# Reductions

for x in (X + 1, INTS, MASK):  # a sum that cancels has no digits to compare
    for options in ({}, {"axis": 0}, {"axis": -1, "keepdims": True}):
        row("sum mean max min amax amin all any argmax argmin count_nonzero var std", x, **options)
row("sum prod mean max min ptp median std", CUBE, (0, 2))
row("sum prod mean cumsum cumprod", SMALL, 0, np.float64)
row("sum mean var", COMPLEX, 1)
row("var std", X, 1, ddof=1)
row("max min argmax argmin nansum nanprod nanmean nanmax nanmin median", HOLED, 1)
SPARSE = np.where(MASK & [[True], [False], [True], [True]], X + 1, np.float32(np.nan))
row("nanvar nanstd nanmedian nanmean nanmax nancumsum nancumprod", SPARSE, 1)
row("nanvar nanstd", SPARSE, 0, ddof=1)
row("nanargmax nanargmin nanvar", HOLED, 1)
row("nanargmax nanmedian nancumsum", INTS)
row("nanquantile nanpercentile", SPARSE, np.array([0, 0.4, 1]), 1)
row("sum prod mean var std all any nansum nanmean", HOLED + 2, 1, where=OTHER_MASK)
row("sum prod max min nanmax", SPARSE, 1, initial=2, where=MASK[0])
row("max", X[:0], 0, initial=-1)
row("quantile", X, 0.3, 1)
row("quantile", X, np.array(0.3), 1)
row("percentile", X, [25, 75])
for method in ("lower", "higher", "nearest", "midpoint"):
    row("percentile", INTS.astype(np.int64) + 2**60, [10, 25, 75], 1, method=method)
row("quantile percentile", CUBE, [0.1, 0.5, 1], axis=1, keepdims=True)
row("percentile", ROW, 80)
row("average", POSITIVE)
row("average", X, 1, abs(ROW))
for options in ({}, {"axis": 0}, {"axis": None}):
    row("cumsum sort", X, **options)
    row("argsort", INTS, kind="stable", **options)
row("cumprod", CUBE, 1)
row("sort", HOLED)
row("lexsort", (X, SMALL))
row("lexsort", SMALL)
row("diff", X)
row("diff", X, prepend=0, append=Y)
row("diff", INTS, 2, 0)
row("searchsorted", np.sort(ROW), X)
row("searchsorted", np.sort(SMALL[0]), SMALL, "right")
row("interp", X, np.sort(ROW), ROW)
row("interp", SMALL, [2, 3, 5], [1, 4, 2], left=-1, right=9)
for edges in ([2, 3, 5], [5, 3, 2], []):
    row("digitize", SMALL, edges)
    row("digitize", SMALL, edges, right=True)
row("isin", INTS, SMALL)
row("isin", ODD, [3, np.nan, 0], invert=True)

# Statistics

row("cov corrcoef", X)
row("cov corrcoef", ROW)
row("cov corrcoef", COMPLEX.T, Y.T, rowvar=False)
row("cov", INTS, bias=True)
row("histogram", X)
row("histogram", X * 0, 3)
row("histogram", INTS, 4, (-20, 20), density=True)
row("histogram", HOLED, [-1, 0, 0.5, 1], weights=POSITIVE)
row("trapezoid", POSITIVE)
row("trapezoid", SMALL, dx=0.5, axis=0)
row("trapezoid", POSITIVE.astype(float), np.sort(ROW))
row("gradient", CUBE)
row("gradient", INTS, 0.5, axis=1)
row("gradient", X, 2, np.arange(19) ** 2)
row("cumulative_sum cumulative_prod", POSITIVE, axis=-1, include_initial=True)

# Shapes

row("shape ndim size iscomplexobj isrealobj", CUBE)
row("result_type", X, SMALL, 1.0)
row("zeros_like ones_like", INTS)
row("zeros_like ones_like", INTS, float)
row("full_like", X, 3)
row("reshape", CUBE, (4, -1))
row("reshape", CUBE, (4, -1), order="F")
row("ravel", CUBE, "F")
row("can_cast", INTS, np.float32)
row("ravel transpose matrix_transpose flip fliplr flipud rot90 tril triu", CUBE)
row(linalg.matrix_transpose, CUBE)
row("transpose", CUBE, (1, 0, 2))
row("swapaxes moveaxis", CUBE, 0, -1)
row("expand_dims flip rot90 tril triu", CUBE, 1)
row("squeeze", X[:1, :, None])
row("broadcast_to", ROW, (2, 19))
row("broadcast_arrays", ROW, X[:, :1])
for x in (np.array(2.0), ROW, X, CUBE):
    row("atleast_1d atleast_2d atleast_3d", x)
for parts in ([X, Y, INTS], (ROW, ROW), CUBE):
    row("concatenate stack hstack vstack dstack column_stack", parts)
row("concatenate stack", [X, Y], axis=-1)
row("concatenate", [X, ROW], axis=None)
row("append", X, ROW)
row("append", X, Y, 1)
row("split vsplit", X, 2)
row("split array_split", X, [3, 10], 1)
row("array_split", ROW, 4)
row("hsplit dsplit", CUBE, [1])
row("unstack", CUBE, axis=1)
row("roll", X, 3)
row("roll", X, (1, -2), (0, 1))
row("tile", TRIPLES, (2, 1, 2))
row("repeat", TRIPLES, 2)
row("repeat", TRIPLES, 3, 1)
row("repeat", TRIPLES, [2, 0, 1], 1)
row("delete", X, [0, -2], 1)
row("delete", X, slice(3, 9))
row("block", [[X, Y], [ROW, ROW]])
row("block", [1, ROW])
row("diagflat", TRIPLES, 1)
row("vander", VECTOR)
row("vander", SMALL[0], 3, increasing=True)
row("unravel_index", SMALL, (2, 1, 4))
row("logspace", ROW[0, ...], 1, 5)
row("pad", TRIPLES, 2)
row("pad", TRIPLES, ((1, 0), (2, 1)), constant_values=5)
for mode in ("edge", "reflect", "symmetric", "wrap"):
    row("pad", TRIPLES, (1, 2), mode)
row(sliding_window_view, X, 3, 1)
row("diag diagonal trace", X)
row("diag", VECTOR, -1)
row("diagonal trace", CUBE, 1, 1, 2)
row("meshgrid", VECTOR, ROW)
row("meshgrid", VECTOR, ROW, indexing="ij")
row("linspace", ROW[0, ...], 3, 5)
row("take", X, POSITIONS)
row("take", X, POSITIONS, 1)
for mode in ("wrap", "clip"):
    row("take", ROW, INTS, mode=mode)
row("take_along_axis", X, np.argsort(Y), 1)
row("take_along_axis", X, POSITIONS[0], None)

# Products, linear algebra and transforms

for pair in ((X, Y.T), (X, ROW), (ROW, ROW), (INTS, SMALL.T), (COMPLEX, COMPLEX.T)):
    row("matmul dot", *pair)
row([np.matmul, linalg.matmul], SQUARE, X)
row("inner vdot vecdot", COMPLEX, COMPLEX)
row(linalg.vecdot, X, Y, axis=0)
row("matvec", X, ROW)
row("vecmat", COMPLEX[:, 0], X)
row([np.outer, linalg.outer, np.kron], VECTOR, ROW)
row([np.cross, linalg.cross], TRIPLES, TRIPLES[::-1])
row([np.tensordot, linalg.tensordot], X, Y)
row("tensordot", CUBE, SQUARE, ([0, 2], [0, 1]))
row("einsum", "bij,bjk,kl->il", CUBE, SQUARE, X)
row("einsum", "...ii", SQUARE)
row("einsum", X, [0, 1], Y, [2, 1], [2, 0])
row("einsum", X, [2, 1], Y, [0, 1])
row(linalg.multi_dot, [X, Y.T, X])
row("convolve correlate", ROW, VECTOR)
row("convolve correlate", ROW, VECTOR, "same")
row(linalg.norm, X)
row(linalg.norm, X, 1, 0)
row(linalg.norm, TALL, "nuc")
row([linalg.inv, linalg.det, linalg.slogdet, linalg.svdvals], SQUARE)
row([linalg.cholesky, linalg.eigvalsh], DEFINITE)
row(linalg.eigh, DEFINITE)
row(linalg.eigh, COMPLEX @ COMPLEX.conj().T)
for x in (SQUARE, TALL, X, COMPLEX.T):
    row([linalg.qr, linalg.svd], x)
row(linalg.qr, TALL, "complete")
row(linalg.svd, TALL, full_matrices=False)
row([linalg.matrix_norm, linalg.vector_norm, linalg.trace, linalg.diagonal], CUBE)
row(linalg.vector_norm, CUBE, axis=(0, 2), keepdims=True, ord=1)
row(linalg.svd, TALL, compute_uv=False)
row(linalg.pinv, TALL)
row(linalg.solve, SQUARE, X[:, :2].astype(float))
row(linalg.matrix_power, SQUARE, 3)
row([fft.fft, fft.ifft, fft.irfft, fft.fft2, fft.ifft2, fft.irfft2], COMPLEX)
row([fft.fftn, fft.ifftn, fft.irfftn, fft.fftshift, fft.ifftshift], COMPLEX)
row([fft.rfft, fft.rfft2, fft.rfftn], CUBE)
row([fft.fft, fft.rfft], X, 8, 0, "ortho")
