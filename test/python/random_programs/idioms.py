"""Steps for JAX's idioms, which the compiler rewrites: stacks, rolls, counts and filled rows."""

import numpy as np

from . import meanings
from .meanings import require
from .program import I32, Block, Value
from .steps import (
    STEPS,
    arithmetic,
    dot,
    gather,
    reduced,
    reshape,
    scatter,
    some_axes,
    step,
    take_steps,
    transpose,
)

IDIOMS = {}


def part_of(b, x, axis, start, end, stride=1):
    starts, limits, strides = [0] * x.rank, list(x.shape), [1] * x.rank
    starts[axis], limits[axis], strides[axis] = start, end, stride
    return b.slice(x, starts, limits, strides)


def short_axis(b, x):
    return b.choice(axis for axis, n in enumerate(x.shape) if 1 < n <= 16)


@step(40, IDIOMS)
def stack(b):
    x = b.pick()
    if x.size * 4 > b.limit or x.size < 64:
        x = b.operand(b.choice([[64], [67], [129], [9, 8], [33, 7]]), x.dtype)
    axis = b.choice([0, x.rank, b.integer(0, x.rank)])
    parts = [x] + [b.operand(x.shape, x.dtype) for _ in range(b.choice([1, 2, 2, 3, 8]))]
    shape = [*x.shape[:axis], 1, *x.shape[axis:]]
    return b.concatenate([b.reshape(part, shape) for part in b.shuffled(parts)], axis)


@step(25, IDIOMS)
def unstack(b):
    x = b.pick(least_rank=1)
    axis = short_axis(b, x)
    if b.chance(0.3):
        return reduced(b, x, sorted({axis, b.choice([axis, b.integer(0, x.rank - 1)])}))
    start = b.integer(0, x.shape[axis] - 1)
    return part_of(b, x, axis, start, b.integer(start + 1, x.shape[axis]), b.choice([1, 1, 2]))


@step(10, IDIOMS)
def roll(b):
    x = b.pick(least_rank=1)
    axis = b.integer(0, x.rank - 1)
    n = x.shape[axis]
    cut = b.choice(cut for cut in (1, 2, 3, n - 1, n - 2) if 0 < cut < n)
    rolled = b.concatenate([part_of(b, x, axis, cut, n), part_of(b, x, axis, 0, cut)], axis)
    return [x, arithmetic(b, x, rolled)]


@step(10, IDIOMS)
def sum_of_pads(b):
    """Parts in a row or in turns, which now and then overlap, or leave a gap."""
    x = b.pick("iuf", 1)
    axis, count = b.integer(0, x.rank - 1), b.integer(2, 4)
    n, takes_turns = x.shape[axis], b.chance(0.5)
    require(n)

    def along(number):
        return [number * (i == axis) for i in range(x.rank)]

    def padded(place):
        low, gap = (place, count - 1) if takes_turns else (place * n, 0)
        high = count * n - low - (n - 1) * (gap + 1) - 1
        return b.pad(b.operand(x.shape, x.dtype), along(low), along(high), along(gap))

    total, *others = (padded(b.choice([i] * 9 + [0])) for i in b.shuffled(range(count)))
    for other in others[: b.choice([3, 3, 1])]:
        total = b.binary("add", *b.shuffled([total, other]))
    return total


@step(10, IDIOMS)
def strided_indexing(b):
    """x[i::j] or its update, with the starts computed as JAX does. Some run past the end."""
    x = b.pick("iuf", 1)
    require(x.size)
    axes = b.shuffled(some_axes(b, x)[:2])
    lines = []
    for axis in axes:
        first, stride = b.choice([0, 1, 2]), b.choice([1, 2, 3, 0])
        count = max((x.shape[axis] - first) // max(stride, 1), 1) + b.choice([0, 0, 0, 1])
        numbers = b.iota([count], b.choice([I32, np.dtype(np.int64)]), 0)
        lines.append(b.convert(b.binary("add", b.binary("multiply", numbers, stride), first), I32))
    places = [line.size for line in lines]
    starts = b.concatenate(
        [b.broadcast(line, [*places, 1], [i]) for i, line in enumerate(lines)], len(places)
    )
    sizes = [1 if axis in axes else n for axis, n in enumerate(x.shape)]
    windows = starts, axes, sizes, places + [size for size in sizes if size != 1]
    return b.choice([gather, scatter])(b, x, windows)


@step(10, IDIOMS)
def counting(b):
    """Arithmetic on 64-bit positions, up to and past what 32 bits hold."""
    shape, wide = b.pick(least_rank=1).shape, np.dtype(np.int64)

    def number():
        return b.choice([0, 1, -1, 3, 7, 65_536, 2**31 - 2, -(2**31), 2**31, 2**40])

    def operand():
        if b.chance(0.5):
            scalar = b.choice([b.constant, b.input])(np.int64(number()))
            return b.broadcast(scalar, shape, [])
        if b.chance(0.3):
            return b.convert(b.operand(shape, b.dtype("biu")), wide)
        return b.iota(shape, wide, b.integer(0, len(shape) - 1))

    x = operand()
    for _ in range(b.integer(1, 4)):
        name = b.choice(
            ["add", "subtract", "multiply", "divide", "remainder", "maximum", "minimum"]
        )
        x = b.binary(name, *b.shuffled([x, operand()]))
        x = b.unary(b.choice(["negate", "abs"]), x) if b.chance(0.2) else x
        mask = b.compare(b.choice(meanings.COMPARISONS), *b.shuffled([x, operand()]))
        x = b.select(mask, x, operand()) if b.chance(0.2) else x
    return [mask, b.convert(x, b.dtype("iuf"))]


def counted_loop(b, carries, first, end, write_body):
    """The body is given its arguments, with the counter last."""
    carries = [*carries, b.full((), I32, first)]
    with b.inside(Block([Value(x.data) for x in carries])) as test:
        test.results = [b.compare("LT", test.arguments[-1], b.full((), I32, end))]
    with b.inside(Block([Value(x.data) for x in carries])) as body:
        body.results = [*write_body(*body.arguments), b.binary("add", body.arguments[-1], 1)]
    return b.add_all("while", carries, meanings.repeat_while, blocks=(test, body.pruned()))[:-1]


@step(12, IDIOMS)
def ensemble(b):
    """Each turn takes the state apart, and stacks its next value."""
    require(b.depth < 2)
    start = b.pick(least_rank=2)
    axis = short_axis(b, start)

    def turn(state, _):
        parts = [part_of(b, state, axis, i, i + 1) for i in range(state.shape[axis])]
        b.visible += parts
        take_steps(b, b.integer(0, 2))
        parts = [b.choice([x, arithmetic(b, x, b.operand(x.shape, x.dtype))]) for x in parts]
        new = b.concatenate(b.shuffled(parts), axis)
        return [b.choice([new, arithmetic(b, new, b.operand(state.shape, state.dtype))])]

    return counted_loop(b, [start], 0, b.choice([0, 2, 9, 10]), turn)


@step(8, IDIOMS)
def filling(b):
    """Each turn sets a row. Often that is all of them, and often nearly all."""
    require(b.depth < 2)
    table = b.pick(least_rank=1)
    axis = short_axis(b, table)
    rows, first = table.shape[axis], b.choice([0, 0, 1])

    def turn(table, counter):
        row = b.binary("subtract", counter, b.choice([first, first, 0, 1]))
        if b.chance(0.4):
            row = b.binary("subtract", b.like(row, rows - b.choice([1, 1, 0])), row)
        starts = [row if i == axis else b.like(row, 0) for i in range(table.rank)]

        def meaning(x, update, *starts):
            x = x.copy()
            np.moveaxis(x, axis, 0)[np.clip(starts[axis], 0, rows - 1)] = update.squeeze(axis)
            return x

        update = b.operand([1 if i == axis else n for i, n in enumerate(table.shape)], table.dtype)
        return [b.add("dynamic_update_slice", [table, update, *starts], meaning)]

    return counted_loop(b, [table], first, first + rows + b.choice([0, 0, 0, -1, 1]), turn)


def with_idioms():
    return STEPS | IDIOMS | {reshape: 15, transpose: 12, dot: 12}
