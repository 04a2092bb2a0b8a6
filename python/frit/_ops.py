"""Ops that NumPy lacks. Each works on tracers, and outside a trace on real arrays."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import DTypeLike

from ._arrays import as_array, as_dtype
from ._jit import jit
from ._scope import current_scope
from ._tracer import Tracer, apply, apply_many, operand
from ._tree import map_leaves

Ints = int | Sequence[int]


def _record(name: str, operands: dict[str, Any], settings: tuple[tuple[str, Any], ...]) -> Any:
    results = apply_many(name, **operands, **dict(settings))
    return results[0] if len(results) == 1 else tuple(results)


_compiled = jit(_record, static_argnums=(0, 2))


def _frozen(setting: Any) -> Any:
    return tuple(map(_frozen, setting)) if isinstance(setting, list | tuple) else setting


def call_op(name: str, operands: dict[str, Any], **settings: Any) -> Any:
    """The operands are run-time values, and the settings static."""
    operands = {k: x if k == "starts" else operand(x) for k, x in operands.items()}
    return (_record if current_scope() else _compiled)(name, operands, _frozen([*settings.items()]))


def asarray(a: Any, dtype: DTypeLike | None = None) -> Any:
    """As np.asarray, which cannot be traced. In a trace it gives a tracer, even of a real array."""
    a = operand(a)
    if isinstance(a, Tracer):
        return a.astype(a.dtype if dtype is None else dtype, copy=False)
    if current_scope():
        return apply("asarray", a, dtype=dtype)
    return as_array(a) if dtype is None else as_array(a).astype(as_dtype(dtype), copy=False)


def stop_gradient(x: Any) -> Any:
    """x, but a constant to differentiation. It may be nested."""
    return map_leaves(lambda leaf: call_op("stop_gradient", {"x": leaf}), x)


def rsqrt(x: Any) -> Any:
    """1 / sqrt(x)."""
    return call_op("rsqrt", {"x": x})


def erf(x: Any) -> Any:
    """The error function."""
    return call_op("erf", {"x": x})


def erfc(x: Any) -> Any:
    """1 - erf(x)."""
    return call_op("erfc", {"x": x})


def erfinv(x: Any) -> Any:
    """The inverse of erf."""
    return call_op("erfinv", {"x": x})


def gammaln(x: Any) -> Any:
    """The logarithm of the gamma function's magnitude."""
    return call_op("gammaln", {"x": x})


def digamma(x: Any) -> Any:
    """The derivative of gammaln."""
    return call_op("digamma", {"x": x})


def polygamma(n: Any, x: Any) -> Any:
    """The nth derivative of digamma."""
    return call_op("polygamma", {"x": n, "y": x})


def zeta(x: Any, q: Any) -> Any:
    """Hurwitz's zeta function."""
    return call_op("zeta", {"x": x, "y": q})


def logsumexp(a: Any, axis: Ints | None = None, keepdims: bool = False) -> Any:
    """log(sum(exp(a))), without overflow."""
    return call_op("logsumexp", {"a": a}, axis=axis, keepdims=keepdims)


def bincount(x: Any, length: int, weights: Any = None) -> Any:
    """As np.bincount, but for the integers below `length` alone. Any others are left out."""
    return call_op("bincount", {"x": x, "weights": weights}, length=length)


def top_k(x: Any, k: int) -> Any:
    """The k greatest along the last axis, greatest first, and their positions."""
    return call_op("top_k", {"x": x}, k=k)


def dynamic_slice(x: Any, starts: Sequence[Any], sizes: Sequence[int]) -> Any:
    """The part of that size from traced starts, which are clamped so that it fits."""
    return call_op("dynamic_slice", {"x": x, "starts": tuple(starts)}, sizes=sizes)


def dynamic_update_slice(x: Any, update: Any, starts: Sequence[Any]) -> Any:
    """A copy of x with `update` at traced starts, which are clamped so that it fits."""
    return call_op("dynamic_update_slice", {"x": x, "update": update, "starts": tuple(starts)})


def lu_factor(a: Any) -> Any:
    """(lu, pivots), as in scipy.linalg."""
    return call_op("lu_factor", {"a": a})


def solve_triangular(
    a: Any, b: Any, *, upper: bool = False, transposed: bool = False, unit_diagonal: bool = False
) -> Any:
    """Solve a @ x = b, reading only the lower or the upper triangle of a."""
    settings = {"upper": upper, "transposed": transposed, "unit_diagonal": unit_diagonal}
    return call_op("solve_triangular", {"a": a, "b": b}, **settings)
