"""NumPy's functions that are no single op of the C library, or take their arguments otherwise."""

import functools
import math
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

from ._arrays import mistake
from ._tracer import Tracer, apply, apply_many, array_operand, operand, promotes_as, store, value_of
from ._tree import leaves

KEEP_A_MASK = "its shape depends on the data; keep a mask, and use np.where(mask, x, y)"


def _traced(thing: Any) -> Tracer:
    return thing if isinstance(thing, Tracer) else Tracer(value_of(thing))


def _at_least(rank: int) -> Callable[..., Any]:
    def raised(x: Tracer) -> Tracer:
        if x.ndim >= rank:
            return x
        return x.reshape((1, *x.shape, 1, 1)[:rank] if x.ndim < 2 else (*x.shape, 1))

    return lambda *xs: tuple(raised(_traced(x)) for x in xs) if xs[1:] else raised(_traced(xs[0]))


def _join(arrays: Any, axis: int | None = 0, out: Any = None, *, dtype: Any = None) -> Tracer:
    parts = [operand(x) if axis is not None else _traced(x).ravel() for x in arrays]
    joined = apply("concatenate", parts, axis or 0)
    joined = joined if dtype is None else joined.astype(dtype)
    return joined if out is None else store(out, joined)


def _clip(a: Any, a_min: Any = None, a_max: Any = None, out: Any = None, **bounds: Any) -> Tracer:
    result = apply("clip", *map(operand, (a, a_min, a_max)), **bounds)
    return result if out is None else store(out, result)


def _where(condition: Any, *choices: Any) -> Tracer:
    if not choices:
        raise mistake(f"np.where(mask) cannot be traced: {KEEP_A_MASK}")
    return apply("where", *map(operand, (condition, *choices)))


def _select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    for condition, choice in reversed(list(zip(condlist, choicelist, strict=True))):
        default = _where(condition, choice, default)
    return default


def _used_once(labels: tuple[Any, ...]) -> list[Any]:
    counts = Counter(label for term in labels for label in term)
    return sorted(label for label in counts if counts[label] == 1 and label is not ...)


def _einsum_gives_view(array: Tracer, operands: tuple[Any, ...]) -> bool:
    sample = np.zeros((1,) * array.ndim)
    given: list[Any] = [sample if x is array else x for x in operands]
    return np.shares_memory(sample, np.einsum(*given))


def _einsum(*operands: Any, optimize: Any = False) -> Tracer:
    if isinstance(operands[0], str):
        arrays = operands[1:]
        result = apply("einsum", operands[0], [*map(array_operand, arrays)])
    else:
        pairs = len(operands) // 2 * 2
        arrays, labels = operands[:pairs:2], operands[1:pairs:2]
        output = operands[-1] if len(operands) % 2 else _used_once(labels)
        result = apply("contract", [*map(array_operand, arrays)], labels, output)
    if len(arrays) == 1 and _einsum_gives_view(arrays[0], operands):
        result._become_view(arrays[0])
    return result


def _broadcast_arrays(*arrays: Any) -> tuple[Tracer, ...]:
    shape = np.broadcast_shapes(*map(np.shape, arrays))
    return tuple(apply("broadcast_to", _traced(x), shape) for x in arrays)


def _rot90(m: Tracer, k: int = 1, axes: tuple[int, int] = (0, 1)) -> Tracer:
    for _ in range(k % 4):
        m = apply("flip", m, axes[1]).swapaxes(*axes)
    return m


def _copy_to(dst: Any, src: Any) -> None:
    store(dst, _traced(src))


def _product(name: str) -> Callable[..., Tracer]:
    return lambda a, b: apply(name, array_operand(a), array_operand(b))


def _known(thing: Any, what: str) -> Any:
    if any(isinstance(leaf, Tracer) for leaf in leaves(thing)):
        raise mistake(f"{what} must be known while tracing, since it decides the result's shape")
    return thing


def _along(array: Any, axis: int | None) -> tuple[Tracer, int]:
    return (_traced(array).ravel(), 0) if axis is None else (_traced(array), axis)


def _repeat(a: Any, repeats: Any, axis: int | None = None) -> Tracer:
    if np.ndim(_known(repeats, "np.repeat's count")) == 0:
        return apply("repeat", a, repeats, axis)
    a, axis = _along(a, axis)
    return apply("take", a, np.repeat(np.arange(a.shape[axis]), repeats), axis)


def _delete(arr: Any, obj: Any, axis: int | None = None) -> Tracer:
    arr, axis = _along(arr, axis)
    kept = np.delete(np.arange(arr.shape[axis]), _known(obj, "np.delete's index"))
    return apply("take", arr, kept, axis)


def _depth(blocks: Any) -> int:
    return 1 + _depth(blocks[0]) if isinstance(blocks, list) else 0


def _block(arrays: Any) -> Tracer:
    rank = max(_depth(arrays), *map(np.ndim, leaves(arrays)))

    def joined(blocks: Any, depth: int) -> Tracer:
        if _depth(blocks) != depth:
            raise mistake("np.block needs lists that are all of one depth")
        if depth:
            return _join([joined(part, depth - 1) for part in blocks], -depth)
        return array_operand(blocks)[(None,) * (rank - np.ndim(blocks))]

    return joined(arrays, _depth(arrays))


def _gradient(f: Any, *spacings: Any, axis: Any = None) -> Any:
    axes = normalize_axis_tuple(range(np.ndim(f)) if axis is None else axis, np.ndim(f))
    if len(spacings) <= 1 and not any(map(np.ndim, map(operand, spacings))):
        spacings = (spacings or (None,)) * len(axes)
    if len(spacings) != len(axes):
        raise mistake("np.gradient needs one spacing, or one for each axis")
    pairs = zip(map(operand, spacings), axes, strict=True)
    slopes = tuple(apply("gradient", operand(f), *pair) for pair in pairs)
    return slopes if len(slopes) > 1 else slopes[0]


def _even_edges(a: Tracer, bins: int, limits: Any) -> Tracer:
    low, high = (a.min(), a.max()) if limits is None else limits
    dtype = np.result_type(*map(promotes_as, (low, high, a)), 1.0)
    low, high = (x if isinstance(x, Tracer) else apply("asarray", x) for x in (low, high))
    margin = (low == high).astype(np.float16) / 2
    ends = (x.astype(np.result_type(x.dtype, 1.0)) for x in (low, high))
    return apply("linspace", next(ends) - margin, next(ends) + margin, bins + 1, dtype)


def _histogram(
    a: Any, bins: Any = 10, range: Any = None, density: Any = None, weights: Any = None
) -> tuple[Tracer, Tracer]:
    if isinstance(bins, str):
        raise mistake("np.histogram cannot choose its bins from the data; give their number")
    a, bins = _traced(a), operand(bins)
    edges = _traced(bins) if np.ndim(bins) else _even_edges(a, bins, range)
    counts = apply("histogram", a, edges, operand(weights))
    widths = apply("diff", edges).astype(float)
    return counts / widths / counts.sum() if density else counts, edges


def _unravel_index(indices: Any, shape: Any) -> tuple[Tracer, ...]:
    rest, places = _traced(indices).astype(np.intp), []
    for extent in reversed(np.broadcast_shapes(shape)):
        rest, place = divmod(rest, extent)
        places.append(place)
    return tuple(reversed(places))


def _running(name: str, identity: int) -> Callable[..., Tracer]:
    def run(
        x: Any, *, axis: Any = None, dtype: Any = None, include_initial: bool = False
    ) -> Tracer:
        if axis is None and np.ndim(x) > 1:
            raise mistake("an array of two axes or more needs `axis`")
        y = apply(name, _at_least(1)(x), axis or 0, dtype=dtype)
        widths = [[int(include_initial and i == (axis or 0) % y.ndim), 0] for i in range(y.ndim)]
        return apply("pad", y, widths, identity)

    return run


def _vander(x: Any, N: int | None = None, increasing: bool = False) -> Tracer:
    x = _traced(x).astype(np.result_type(x.dtype, int))
    powers = apply("broadcast_to", x[:, None], (len(x), len(x) if N is None else N))
    powers = apply("cumprod", powers.at[:, :1].set(1), 1)
    return powers if increasing else powers[:, ::-1]


def _vector_norm(x: Any, *, axis: Any = None, keepdims: bool = False, ord: Any = 2) -> Tracer:
    axes = normalize_axis_tuple(range(x.ndim) if axis is None else axis, x.ndim)
    rows = apply("moveaxis", x, axes, range(-len(axes), 0))
    rows = rows.reshape(*rows.shape[: x.ndim - len(axes)], math.prod(x.shape[i] for i in axes))
    return apply("expand_dims", apply("norm", rows, ord, -1), axes if keepdims else ())


def _fill_diagonal(a: Any, val: Any) -> None:
    if np.ndim(a) != 2 or np.shape(operand(val)) not in ((), (min(a.shape),)):
        raise mistake("np.fill_diagonal can be traced for a matrix, and one value or one for each")
    places = np.arange(min(a.shape))
    store(a, _traced(a).at[places, places].set(val))


def _put_along_axis(arr: Any, indices: Any, values: Any, axis: int) -> None:
    key: list[Any] = list(np.indices(arr.shape, sparse=True))
    key[axis] = indices
    store(arr, _traced(arr).at[tuple(key)].set(values))


COMPOSED: dict[str, Callable[..., Any]] = {
    "append": lambda arr, values, axis=None: _join((arr, values), axis),
    "astype": Tracer.astype,
    "atleast_1d": _at_least(1),
    "atleast_2d": _at_least(2),
    "atleast_3d": _at_least(3),
    "block": _block,
    "broadcast_arrays": _broadcast_arrays,
    "can_cast": lambda from_, to, casting="safe": np.can_cast(from_.dtype, to, casting),
    "clip": _clip,
    "column_stack": lambda tup: _join([x if np.ndim(x) > 1 else _at_least(2)(x).T for x in tup], 1),
    "concatenate": _join,
    "copy": Tracer.copy,
    "copyto": _copy_to,
    "cumulative_prod": _running("cumprod", 1),
    "cumulative_sum": _running("cumsum", 0),
    "delete": _delete,
    "diagflat": lambda v, k=0: apply("diag", _traced(v).ravel(), k),
    "dot": _product("dot"),
    "dsplit": lambda ary, indices_or_sections: apply_many("split", ary, indices_or_sections, 2),
    "dstack": lambda tup: _join(map(_at_least(3), tup), 2),
    "einsum": _einsum,
    "empty_like": lambda x, dtype=None, shape=None: apply(
        "zeros_like", x, dtype=dtype, shape=shape
    ),
    "fill_diagonal": _fill_diagonal,
    "fliplr": lambda m: apply("flip", m, 1),
    "flipud": lambda m: apply("flip", m, 0),
    "gradient": _gradient,
    "histogram": _histogram,
    "hsplit": lambda ary, indices_or_sections: apply_many(
        "split", ary, indices_or_sections, min(1, ary.ndim - 1)
    ),
    "inner": _product("inner"),
    "iscomplex": lambda x: x.imag != 0,
    "iscomplexobj": lambda x: x.dtype.kind == "c",
    "isreal": lambda x: x.imag == 0,
    "isrealobj": lambda x: x.dtype.kind != "c",
    "lexsort": lambda keys, axis=-1: apply("lexsort", [*map(operand, keys)], axis),
    "linalg.diagonal": lambda x, *, offset=0: apply("diagonal", x, offset, -2, -1),
    "linalg.matrix_norm": lambda x, *, keepdims=False, ord="fro": apply(
        "norm", x, ord, (-2, -1), keepdims
    ),
    "linalg.multi_dot": lambda arrays: functools.reduce(_product("dot"), arrays),
    "linalg.trace": lambda x, *, offset=0, dtype=None: apply(
        "matrix_trace", x, offset, -2, -1, dtype=dtype
    ),
    "linalg.vector_norm": _vector_norm,
    "logspace": lambda start, stop, num=50, endpoint=True, base=10.0: (
        base ** np.linspace(start, stop, num, endpoint)
    ),
    "meshgrid": lambda *xi, indexing="xy": tuple(apply_many("meshgrid", xi, indexing)),
    "ndim": lambda a: a.ndim,
    "polyval": lambda p, x: functools.reduce(lambda y, c: y * x + c, operand(p), np.zeros_like(x)),
    "put_along_axis": _put_along_axis,
    "repeat": _repeat,
    "result_type": lambda *xs: np.result_type(*map(promotes_as, xs)),
    "rot90": _rot90,
    "select": _select,
    "shape": lambda a: a.shape,
    "size": lambda a, axis=None: a.size if axis is None else a.shape[axis],
    "unravel_index": _unravel_index,
    "vander": _vander,
    "vdot": _product("vdot"),
    "vsplit": lambda ary, indices_or_sections: apply_many("split", ary, indices_or_sections, 0),
    "where": _where,
}
