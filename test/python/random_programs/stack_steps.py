"""Steps for what vmap and scan write: stacks of a few arrays, and loops that fill rows."""

import numpy as np

from . import meanings
from .meanings import require
from .program import I32, Block, Value
from .steps import STEPS, arithmetic, dot, reduced, reshape, step, take_steps, transpose

STACK_STEPS = {}


def part_of(b, x, axis, start, end, stride=1):
    starts, limits, strides = [0] * x.rank, list(x.shape), [1] * x.rank
    starts[axis], limits[axis], strides[axis] = start, end, stride
    return b.slice(x, starts, limits, strides)


def short_axis(b, x):
    return b.choice(axis for axis, n in enumerate(x.shape) if 1 < n <= 16)


@step(40, STACK_STEPS)
def stack(b):
    x = b.pick()
    if x.size * 4 > b.limit or x.size < 64:
        x = b.operand(b.choice([[64], [67], [129], [9, 8], [33, 7]]), x.dtype)
    axis = b.choice([0, x.rank, b.integer(0, x.rank)])
    parts = [x] + [b.operand(x.shape, x.dtype) for _ in range(b.choice([1, 2, 2, 3, 8]))]
    shape = [*x.shape[:axis], 1, *x.shape[axis:]]
    return b.concatenate([b.reshape(part, shape) for part in b.shuffled(parts)], axis)


@step(25, STACK_STEPS)
def unstack(b):
    x = b.pick(least_rank=1)
    axis = short_axis(b, x)
    if b.chance(0.3):
        return reduced(b, x, sorted({axis, b.choice([axis, b.integer(0, x.rank - 1)])}))
    start = b.integer(0, x.shape[axis] - 1)
    return part_of(b, x, axis, start, b.integer(start + 1, x.shape[axis]), b.choice([1, 1, 2]))


@step(10, STACK_STEPS)
def roll(b):
    x = b.pick(least_rank=1)
    axis = b.integer(0, x.rank - 1)
    n = x.shape[axis]
    cut = b.choice(cut for cut in (1, 2, 3, n - 1, n - 2) if 0 < cut < n)
    rolled = b.concatenate([part_of(b, x, axis, cut, n), part_of(b, x, axis, 0, cut)], axis)
    return [x, arithmetic(b, x, rolled)]


@step(10, STACK_STEPS)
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


def counted_loop(b, carries, first, end, write_body):
    """The body is given its arguments, with the counter last."""
    carries = [*carries, b.full((), I32, first)]
    with b.inside(Block([Value(x.data) for x in carries])) as test:
        test.results = [b.compare("LT", test.arguments[-1], b.full((), I32, end))]
    with b.inside(Block([Value(x.data) for x in carries])) as body:
        body.results = [*write_body(*body.arguments), b.binary("add", body.arguments[-1], 1)]
    return b.add_all("while", carries, meanings.repeat_while, blocks=(test, body.pruned()))[:-1]


@step(12, STACK_STEPS)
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


@step(8, STACK_STEPS)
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


def with_stacks():
    return STEPS | STACK_STEPS | {reshape: 15, transpose: 12, dot: 12}
