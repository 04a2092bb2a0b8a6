"""Whole Jacobians: a derivative in one direction, mapped over every direction."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from ._arrays import mistake
from ._jit import staged
from ._tracer import Tracer, apply, array_operand
from ._transforms import Function, jvp, numbers_in, positions_in, replacing, vjp, vmap
from ._tree import leaves, rebuild

Blocks = list[list[Tracer]]  # for each leaf of the result, one for each leaf of the arguments


def _along_each_element(linear: Function, tree: Any, axis: int) -> Blocks:
    """For each leaf, what `linear` makes of each of its unit vectors, stacked along the axis."""
    zeros = [apply("zeros_like", leaf) for leaf in leaves(tree)]
    if any(zero.dtype.kind in "biuc" for zero in zeros):
        raise mistake("a Jacobian needs real floats")

    def of_leaf(position: int, zero: Tracer) -> list[Tracer]:
        def along(unit: Tracer) -> Any:
            return linear(rebuild(tree, replacing(zeros, [position], [unit.reshape(zero.shape)])))

        return leaves(vmap(along, out_axes=axis)(apply("eye", zero.size, dtype=zero.dtype)))

    return [of_leaf(*pair) for pair in enumerate(zeros)]


def _forward(function: Function, primal: Any) -> tuple[Any, Blocks]:
    columns = _along_each_element(lambda t: jvp(function, [primal], [t])[1], primal, -1)
    return function(primal), [list(row) for row in zip(*columns, strict=True)]


def _reverse(function: Function, primal: Any) -> tuple[Any, Blocks]:
    result, pullback = vjp(function, primal)
    return result, _along_each_element(pullback, result, 0)


def _jacobian(
    mode: Callable[..., tuple[Any, Blocks]], function: Function, argnums: int | Sequence[int]
) -> Function:
    numbers = numbers_in(argnums)

    @functools.wraps(function, updated=())
    def jacobian(*args: Any, **kwargs: Any) -> Any:
        positions = positions_in(args, numbers, "argnums")

        def whole(*varied: Any) -> Any:
            result, blocks = mode(
                lambda v: function(*replacing(args, positions, v), **kwargs), varied
            )
            inner = [array_operand(x).shape for x in leaves(varied)]
            rows = []
            for y, row in zip(map(array_operand, leaves(result)), blocks, strict=True):
                shaped = [b.reshape(y.shape + shape) for b, shape in zip(row, inner, strict=True)]
                rows.append(rebuild(varied if numbers is argnums else varied[0], shaped))
            return rebuild(result, rows)

        return staged(whole, *(args[position] for position in positions))

    return jacobian


def jacfwd(function: Function, argnums: int | Sequence[int] = 0) -> Function:
    """A function that gives the Jacobian, a column at a time: the quicker way for few inputs."""
    return _jacobian(_forward, function, argnums)


def jacrev(function: Function, argnums: int | Sequence[int] = 0) -> Function:
    """A function that gives the Jacobian, a row at a time: the quicker way for few outputs."""
    return _jacobian(_reverse, function, argnums)


def hessian(function: Function, argnums: int | Sequence[int] = 0) -> Function:
    """A function that gives the second derivatives."""
    return jacfwd(jacrev(function, argnums), argnums)
