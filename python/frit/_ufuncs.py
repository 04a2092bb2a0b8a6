"""NumPy's and SciPy's ufuncs on tracers. Most are an op of the same name."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from . import _native
from ._arrays import mistake
from ._tracer import Tracer, apply, apply_many, array_operand, operand, promotes_as, store, value_of

_OPS = _native.list_ops()
_RENAMED = {
    "degrees": "rad2deg",
    "radians": "deg2rad",
    "expit": "sigmoid",
    "psi": "digamma",
}
_COMPOSED: dict[str, Callable[..., Any]] = {
    "divmod": lambda x, y: (apply("floor_divide", x, y), apply("remainder", x, y)),
    "log_expit": lambda x: -apply("softplus", -x),
    "logit": lambda p: np.where(
        abs(p - 0.5) < 0.25, 2 * np.arctanh(2 * p - 1), np.log(p / (1 - p))
    ),
    "ndtr": lambda x: apply("erfc", x * -(0.5**0.5)) / 2,
    "xlogy": lambda x, y: x * np.log(np.where((x == 0) & (y == y), 1, y)),
    "matvec": lambda a, x: (a @ x[..., None])[..., 0],
    "vecmat": lambda x, a: (x.conj()[..., None, :] @ a)[..., 0, :],
}
_REDUCTIONS = {
    ("add", "reduce"): "sum",
    ("multiply", "reduce"): "prod",
    ("maximum", "reduce"): "max",
    ("minimum", "reduce"): "min",
    ("fmax", "reduce"): "nanmax",
    ("fmin", "reduce"): "nanmin",
    ("logical_and", "reduce"): "all",
    ("logical_or", "reduce"): "any",
    ("logaddexp", "reduce"): "logsumexp",
    ("add", "accumulate"): "cumsum",
    ("multiply", "accumulate"): "cumprod",
    ("maximum", "accumulate"): "cummax",
    ("minimum", "accumulate"): "cummin",
}
_UPDATES = {"add": "add", "multiply": "multiply", "maximum": "max", "minimum": "min"}


def is_covered(ufunc: np.ufunc) -> bool:
    name = ufunc.__name__
    is_known = any(
        getattr(sys.modules.get(module), name, None) is ufunc
        for module in ("numpy", "scipy.special")
    )
    return is_known and (name in _OPS or name in _RENAMED or name in _COMPOSED)


def _cast_for(ufunc: np.ufunc, args: list[Any], dtype: np.dtype[Any]) -> list[Tracer]:
    """The operands of the loop that NumPy would choose for results of that dtype."""
    samples = map(promotes_as, args)
    given = [type(x) if type(x) in (int, float, complex) else np.result_type(x) for x in samples]
    try:
        loop = ufunc.resolve_dtypes(
            (*given, *[None] * ufunc.nout), signature=(*[None] * ufunc.nin, *[dtype] * ufunc.nout)
        )
    except TypeError as error:
        raise mistake(f"{ufunc.__name__} cannot give {dtype}: {error}") from None
    return [apply("astype", x, wanted) for x, wanted in zip(args, loop[: ufunc.nin], strict=True)]


def _elementwise(ufunc: np.ufunc, args: list[Any], out: Any, kwargs: dict[str, Any]) -> Any:
    name = ufunc.__name__
    where, dtype = kwargs.pop("where", True), kwargs.pop("dtype", None)
    if dtype is not None:
        args = _cast_for(ufunc, args, np.dtype(dtype))
    if name in _COMPOSED and not kwargs:
        result = _COMPOSED[name](*args)
    else:
        results = apply_many(_RENAMED.get(name, name), *args, **kwargs)
        result = tuple(results) if ufunc.nout > 1 else results[0]
    if where is True:
        return result
    if out is None:
        raise mistake(f"{name}: `where` needs `out`; or use np.where")
    return apply("where", operand(where), result, out[0])


def _update(name: str, array: Any, key: Any, update: Any) -> None:
    place = Tracer(value_of(array)).at[key]
    store(array, getattr(place, _UPDATES[name])(update))


def call_ufunc(ufunc: np.ufunc, method: str, given: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    name = ufunc.__name__
    if not is_covered(ufunc):
        raise mistake(f"the ufunc {name} cannot be traced; build it from those in docs/python.md")
    if method == "at" and name in _UPDATES:
        return _update(name, *given)
    args = [operand(x) for x in given]
    out = kwargs.pop("out", None)
    if method == "outer":
        first, second = map(array_operand, args)
        args = [first.reshape(first.shape + (1,) * second.ndim), second]
    if method in ("__call__", "outer"):
        result = _elementwise(ufunc, args, out, kwargs)
    elif (name, method) in _REDUCTIONS:
        result = apply(_REDUCTIONS[name, method], *args, **{"axis": 0, **kwargs})
    else:
        raise mistake(f"{name}.{method} cannot be traced; use frit.scan")
    if out is None:
        return result
    return store(out[0], result) if len(out) == 1 else tuple(map(store, out, result))
