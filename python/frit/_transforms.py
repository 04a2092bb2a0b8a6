"""Derivatives and batching, as in JAX. Outside `frit.jit`, each call is traced afresh."""

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

from . import _native
from ._arrays import mistake
from ._control import cast_like, tracers_in, values_in
from ._jit import staged
from ._native import Value
from ._scope import Scope, current_scope
from ._tracer import Tracer, apply, value_of
from ._tree import leaves, leaves_like, rebuild, spread

Function = Callable[..., Any]


def stand_ins(tree: Any, outer: Sequence[Value], inner: Sequence[Value]) -> Any:
    """The tree with the inner values for leaves. What was a Python number still promotes as one."""
    return tracers_in(tree, [v.with_weakness(o.is_weak) for o, v in zip(outer, inner, strict=True)])


def zeros_like(value: Value) -> Value:
    return value_of(apply("zeros", value.shape, dtype=value.dtype))


def tangents_for(tree: Any, values: Sequence[Value], tangents: Any, what: str) -> list[Value]:
    """The leaves of `tangents`, which nest as `tree` does. A Python number takes its dtype."""
    given = map(value_of, leaves_like(tree, tangents, what))
    return [cast_like(t, v) if t.is_weak else t for t, v in zip(given, values, strict=True)]


def split_pair(result: Any, what: str) -> tuple[Any, Any]:
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise mistake(f"{what} must give a pair")
    return result[0], result[1]


def _with_aux(result: Any, has_aux: bool) -> tuple[Any, Any]:
    return split_pair(result, "with has_aux, the function") if has_aux else (result, None)


def positions_in(args: Sequence[Any], numbers: Sequence[int], what: str) -> list[int]:
    for number in numbers:
        if not -len(args) <= number < len(args):
            raise mistake(f"{what}: there is no positional argument {number}")
    positions = [number % len(args) for number in numbers]
    if len(set(positions)) < len(positions):
        raise mistake(f"{what}: {numbers} names an argument twice")
    return positions


def numbers_in(argnums: int | Sequence[int]) -> Sequence[int]:
    return argnums if isinstance(argnums, Sequence) else [operator.index(argnums)]


def replacing(args: Sequence[Any], positions: Sequence[int], others: Sequence[Any]) -> list[Any]:
    return list((dict(enumerate(args)) | dict(zip(positions, others, strict=True))).values())


def value_and_grad(
    function: Function, argnums: int | Sequence[int] = 0, has_aux: bool = False
) -> Function:
    """A function that gives the value of `function`, a real scalar, and its gradient.

    With `has_aux`, `function` gives (value, anything), and that pair takes the value's place.
    """
    numbers = numbers_in(argnums)

    @functools.wraps(function, updated=())
    def both(*args: Any, **kwargs: Any) -> Any:
        positions = positions_in(args, numbers, "argnums")

        def whole(*varied: Any) -> Any:
            inputs = values_in(varied)
            inner = _native.grad_begin(inputs)
            with Scope():
                given = replacing(args, positions, stand_ins(varied, inputs, inner))
                result = function(*given, **kwargs)
                if isinstance(_with_aux(result, has_aux)[0], tuple | list | dict | None):
                    raise mistake("grad: the function must give one scalar; see has_aux")
                results = values_in(result)
                out = _native.grad_end(results + inputs, len(results))
            gradients = stand_ins(varied, inputs, out[len(results) :])
            value = stand_ins(result, results, out[: len(results)])
            return value, gradients if numbers is argnums else gradients[0]

        return staged(whole, *(args[position] for position in positions))

    return both


def grad(function: Function, argnums: int | Sequence[int] = 0, has_aux: bool = False) -> Function:
    """A function that gives the gradient of `function`, or with `has_aux`, (gradient, aux)."""
    both = value_and_grad(function, argnums, has_aux)

    @functools.wraps(function, updated=())
    def gradient(*args: Any, **kwargs: Any) -> Any:
        value, gradients = both(*args, **kwargs)
        return (gradients, value[1]) if has_aux else gradients

    return gradient


def jvp(
    function: Function, primals: Sequence[Any], tangents: Sequence[Any], has_aux: bool = False
) -> Any:
    """(function(*primals), its derivative along `tangents`), and with `has_aux` the aux."""

    def whole(primals: Any, tangents: Any) -> Any:
        inputs = values_in(primals)
        inner = _native.jvp_begin(inputs + tangents_for(primals, inputs, tangents, "the tangents"))
        with Scope():
            result, aux = _with_aux(function(*stand_ins(primals, inputs, inner)), has_aux)
            results = values_in((result, _held(aux)))
            out = _native.jvp_end(results)
        value, aux = stand_ins((result, aux), results, out[: len(results)])
        derivative = stand_ins((result, aux), results, out[len(results) :])[0]
        return (value, derivative, aux) if has_aux else (value, derivative)

    return staged(whole, tuple(primals), tuple(tangents))


def _held(tree: Any) -> Any:
    return [apply("stop_gradient", value) for value in values_in(tree)]


def vjp(function: Function, *primals: Any, has_aux: bool = False) -> Any:
    """(function(*primals), a pullback), and with `has_aux` the aux.

    The pullback takes a cotangent of the result to a tuple of one for each primal.
    """
    if not current_scope():
        return _vjp_on_arrays(function, primals, has_aux)
    inputs = values_in(primals)
    inner = _native.vjp_begin(inputs)
    with Scope():
        result, aux = _with_aux(function(*stand_ins(primals, inputs, inner)), has_aux)
        results = values_in((result, _held(aux)))
        *out, token = _native.vjp_end(results)
    count = len(leaves(result))
    value, aux = stand_ins((result, aux), results, out)

    def pullback(cotangent: Any) -> Any:
        given = tangents_for(result, out[:count], cotangent, "the cotangent")
        found = _native.pull_back(given + list(map(zeros_like, out[count:])), token, len(inputs))
        return stand_ins(primals, inputs, found)

    return (value, pullback, aux) if has_aux else (value, pullback)


def _vjp_on_arrays(function: Function, primals: tuple[Any, ...], has_aux: bool) -> Any:
    """With no trace to keep the forward pass in, the pullback repeats it."""
    saved = rebuild(primals, [x.copy() if hasattr(x, "copy") else x for x in leaves(primals)])

    def pull(primals: Any, cotangent: Any) -> Any:
        return vjp(function, *primals, has_aux=has_aux)[1](cotangent)

    value, aux = _with_aux(staged(function, *primals), has_aux)
    pullback = functools.partial(staged, pull, saved)
    return (value, pullback, aux) if has_aux else (value, pullback)


def vmap(function: Function, in_axes: Any = 0, out_axes: Any = 0) -> Function:
    """A function that maps `function` over an axis of its arguments, in one vectorised program.

    `in_axes` and `out_axes` are an axis, None for no axis, or a nesting of those that matches the
    top of the arguments' or the results'. Keyword arguments are mapped over their first axis.
    """

    @functools.wraps(function, updated=())
    def mapped(*args: Any, **kwargs: Any) -> Any:
        given = leaves((args, kwargs))
        axes = spread((in_axes, 0), (args, kwargs), "in_axes")
        positions = [i for i, axis in enumerate(axes) if axis is not None]

        def whole(*stacks: Any) -> Any:
            rows = _native.vmap_begin(values_in(stacks), tuple(axes[i] for i in positions))
            with Scope():
                inner = replacing(given, positions, list(map(Tracer, rows)))
                inner_args, inner_kwargs = rebuild((args, kwargs), inner)
                result = function(*inner_args, **inner_kwargs)
                out = _native.vmap_end(
                    values_in(result), tuple(spread(out_axes, result, "out_axes"))
                )
            return tracers_in(result, out)

        return staged(whole, *(given[position] for position in positions))

    return mapped
