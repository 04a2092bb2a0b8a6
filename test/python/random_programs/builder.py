"""Adds ops to a program, and finds or makes operands for them."""

import math
import random
from contextlib import contextmanager

import numpy as np

from . import meanings
from .meanings import require
from .program import BOOL, F32, I32, MLIR_NAMES, Block, Op, Value, kind_of

# The most elements in an array, and how often a program has that limit.
SCALES = {16: 20, 300: 40, 5_000: 27, 60_000: 10, 1_000_000: 3}
EXTENTS = [1, 1, 2, 2, 3, 3, 4, 4, 5, 7, 8, 9, 13, 15, 16, 17, 24, 31, 32, 33, 48, 64, 67, 100, 128]
EXTENTS += [129, 251, 256, 512, 1000, 1021, 4096, 10_007, 65_536, 100_003, 524_288]
SPECIAL_FLOATS = [0.0, -0.0, np.inf, -np.inf, np.nan, 1e-40, 3e38, -1e10]


def array_text(**lists):
    """Attributes that are arrays of i64."""
    texts = {name: ", ".join(map(str, numbers)) for name, numbers in lists.items()}
    return ", ".join(f"{name} = array<i64{text and ': '}{text}>" for name, text in texts.items())


class Builder:
    def __init__(self, seed, steps):
        self.steps = steps
        self.random, self.numbers = random.Random(seed), np.random.default_rng(seed)
        self.limit = self.weighted(SCALES)
        self.dtypes = [*self.random.choices(list(MLIR_NAMES), k=2), *[F32] * self.integer(0, 4)]
        self.main = self.block = Block()
        self.visible = []
        self.depth = 0

    # Chance

    def chance(self, probability):
        return self.random.random() < probability

    def integer(self, least, most):
        require(least <= most)
        return self.random.randint(least, most)

    def choice(self, options):
        options = list(options)
        require(options)
        return self.random.choice(options)

    def weighted(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    def shuffled(self, items, count=None):
        return self.random.sample(list(items), len(items) if count is None else count)

    def dtype(self, kinds="biufc"):
        usual = [dtype for dtype in self.dtypes if kind_of(dtype) in kinds]
        if usual and self.chance(0.8):
            return self.choice(usual)
        return self.choice(dtype for dtype in MLIR_NAMES if kind_of(dtype) in kinds)

    def extent(self, room):
        return 0 if self.chance(0.01) else self.choice(n for n in EXTENTS if n <= max(room, 1))

    def shape(self):
        shape = []
        for _ in range(self.weighted({0: 1, 1: 4, 2: 8, 3: 5, 4: 2, 5: 0.5})):
            shape.append(self.extent(self.limit // max(math.prod(shape), 1)))
        if shape and all(shape) and self.chance(0.6):
            shape[-1] = max(self.extent(self.limit // math.prod(shape[:-1])) for _ in range(6))
        return tuple(self.shuffled(shape))

    def data(self, shape, dtype):
        kind = kind_of(dtype)
        if kind in "iu" and self.chance(0.2):
            limits = np.iinfo(dtype)
            return self.numbers.integers(limits.min, limits.max, shape, dtype, endpoint=True)
        x = self.numbers.integers(0 if kind in "bu" else -4, 2 if kind == "b" else 9, shape)
        if kind == "c":
            x = x + 1j * self.numbers.integers(-4, 5, shape)
        if kind == "f":
            x = x / self.choice([1, 4]) if self.chance(0.8) else self.numbers.normal(size=shape)
        if kind == "f" and self.chance(0.08):
            x = np.where(self.numbers.random(shape) < 0.05, self.choice(SPECIAL_FLOATS), x)
        with np.errstate(over="ignore"):
            return np.asarray(x).astype(dtype)

    # Adding ops

    def add_all(self, name, operands, meaning, attributes="", scalar_body="", blocks=()):
        op = Op(name, list(operands), meaning, attributes, scalar_body, blocks)
        op.results = [Value(x) for x in op.run({value: value.data for value in op.uses()})]
        self.require_room(*(result.shape for result in op.results))
        self.block.ops.append(op)
        return op.results

    def add(self, *description, **options):
        return self.add_all(*description, **options)[0]

    def require_room(self, *shapes):
        """An empty array counts as if its zeros were ones, since a later op may make them so."""
        for shape in shapes:
            require(math.prod(max(n, 1) for n in shape) <= 2 * self.limit and len(shape) <= 6)

    @contextmanager
    def inside(self, block):
        outer = self.block, self.visible, self.depth
        self.block, self.visible = block, self.visible + block.arguments
        self.depth += 1
        try:
            yield block
        finally:
            self.block, self.visible, self.depth = outer

    def input(self, data):
        self.main.arguments.append(Value(np.asarray(data)))
        return self.main.arguments[-1]

    def constant(self, data):
        data = np.asarray(data)
        literal = f'"0x{data.tobytes().hex()}"' if data.size else ""
        if data.dtype == BOOL and data.size:
            literal = str(data.tolist()).lower()
        return self.add(
            "constant", [], lambda: data, f"value = dense<{literal}> : {Value(data).type}"
        )

    def full(self, shape, dtype, number):
        return self.broadcast(self.constant(np.array(number).astype(dtype)), shape, [])

    def like(self, x, number):
        return self.full(x.shape, x.dtype, number)

    def unary(self, name, x):
        return self.add(name, [x], meanings.UNARY[name][1])

    def binary(self, name, x, y):
        y = y if isinstance(y, Value) else self.like(x, y)
        return self.add(name, [x, y], meanings.BINARY[name][1])

    def compare(self, direction, x, y):
        attribute = f"comparison_direction = #stablehlo<comparison_direction {direction}>"
        return self.add("compare", [x, y], meanings.COMPARISONS[direction], attribute)

    def select(self, condition, x, y):
        return self.add("select", [condition, x, y], np.where)

    def convert(self, x, dtype):
        if x.dtype == dtype:
            return x
        if kind_of(dtype) == "f" and dtype.itemsize == 2:
            x = self.convert(x, F32)  # NumPy would round twice
        if x.kind == "c" and dtype == BOOL:
            x = self.unary("real", x)
        return self.add("convert", [x], lambda x: meanings.convert(x, dtype))

    def reshape(self, x, shape):
        return (
            x if x.shape == tuple(shape) else self.add("reshape", [x], lambda x: x.reshape(shape))
        )

    def transpose(self, x, order):
        if order == sorted(order):
            return x
        return self.add(
            "transpose", [x], lambda x: x.transpose(order), array_text(permutation=order)
        )

    def broadcast(self, x, shape, axes):
        def meaning(x):
            added = [axis for axis in range(len(shape)) if axis not in axes]
            return np.broadcast_to(np.expand_dims(x.transpose(np.argsort(axes)), added), shape)

        if not shape:
            return x
        self.require_room(shape)
        return self.add("broadcast_in_dim", [x], meaning, array_text(broadcast_dimensions=axes))

    def slice(self, x, starts, limits, steps=None):
        steps = steps or [1] * x.rank
        index = tuple(map(slice, starts, limits, steps))
        attributes = array_text(start_indices=starts, limit_indices=limits, strides=steps)
        return self.add("slice", [x], lambda x: x[index], attributes)

    def concatenate(self, parts, axis):
        attribute = f"dimension = {axis} : i64"
        return self.add("concatenate", parts, lambda *xs: np.concatenate(xs, axis), attribute)

    def pad(self, x, low, high, interior=None):
        interior = interior or [0] * x.rank
        self.require_room([n * (gap + 1) for n, gap in zip(x.shape, interior, strict=True)])
        fill = self.operand((), x.dtype) if self.chance(0.4) else self.full((), x.dtype, 0)
        attributes = array_text(
            edge_padding_low=low, edge_padding_high=high, interior_padding=interior
        )
        return self.add(
            "pad", [x, fill], lambda *xs: meanings.pad(*xs, low, high, interior), attributes
        )

    def iota(self, shape, dtype, axis):
        require(shape[axis] <= 128 or dtype.itemsize >= 4)
        data = np.broadcast_to(np.indices(shape, sparse=True)[axis].astype(dtype), shape)
        return self.add("iota", [], lambda: data, f"iota_dimension = {axis} : i64")

    # Finding operands

    def recent(self, values):
        return values[-1 - int(self.random.expovariate(0.5)) % len(values)]

    def pick(self, kinds="biufc", least_rank=0):
        """A value that is there, for preference a late one."""
        values = [value for value in self.visible if value.rank >= least_rank]
        if not values or self.chance(0.03):
            x = self.input(self.data(self.shape(), self.dtype(kinds)))
            self.visible.append(x)
        else:
            x = self.recent(values)
        require(x.rank >= least_rank)
        return x if x.kind in kinds else self.convert(x, self.dtype(kinds))

    def operand(self, shape, dtype):
        """A value of this type, made in any of many ways."""
        shape = tuple(shape)
        self.require_room(shape)
        same = [value for value in self.visible if value.shape == shape]
        way = self.random.random()
        if same and way < 0.5:
            return self.convert(self.recent(same), dtype)
        if self.visible and way < 0.7 and (x := self.fitted(self.recent(self.visible), shape)):
            return self.convert(x, dtype)
        if way < 0.82 and shape:
            axes = [axis for axis in range(len(shape)) if self.chance(0.4)]
            return self.broadcast(self.operand([shape[axis] for axis in axes], dtype), shape, axes)
        if way < 0.85 and shape and kind_of(dtype) in "iuf":
            return self.convert(self.iota(shape, I32, self.integer(0, len(shape) - 1)), dtype)
        data = self.data(shape, dtype)
        return self.constant(data) if data.size < 200 and self.chance(0.4) else self.input(data)

    def fitted(self, x, shape):
        """x in another shape, or None."""
        size = math.prod(shape)
        if sorted(x.shape) == sorted(shape):
            order = np.argsort(x.shape, kind="stable")[np.argsort(np.argsort(shape, kind="stable"))]
            return self.transpose(x, order.tolist())
        if x.size == size:
            return self.reshape(x, shape)
        if x.rank == len(shape):
            gaps = [to - now for to, now in zip(shape, x.shape, strict=True)]
            low = [self.integer(min(gap, 0), max(gap, 0)) for gap in gaps]
            if max(gaps) <= 0:
                starts = [-n for n in low]
                return self.slice(x, starts, np.add(starts, shape).tolist())
            if math.prod(map(max, shape, x.shape)) <= 4 * self.limit:
                return self.pad(x, low, np.subtract(gaps, low).tolist())
        if x.size > size:
            start = self.integer(0, x.size - size)
            return self.reshape(
                self.slice(self.reshape(x, [x.size]), [start], [start + size]), shape
            )
        return None

    def tamed(self, x):
        """Mostly small whole numbers, whose sums and products are exact."""
        if x.kind == "c" and not self.is_tame(x):
            return self.convert(self.tamed(self.unary("real", x)), x.dtype)
        if x.kind != "f" or self.is_tame(x):
            return x
        bounded = self.compare("LT", self.unary("abs", x), self.like(x, 9))
        return self.select(bounded, self.unary("floor", x), self.like(x, 1))

    def is_tame(self, x):
        if self.depth:
            return False  # the data may change from step to step
        with np.errstate(all="ignore"):
            data = meanings.wide(x.data)
            return np.array_equal(np.rint(data * 4) / 4, data) and not np.any(np.abs(data) > 16)

    def settled(self, x):
        """Makes any zero positive, after an op that leaves its sign open."""
        if x.kind in "fc" and (self.depth or x.kind == "c" or not x.data.all()):
            return self.binary("add", x, 0)
        return x

    def positions(self, shape, last):
        """Integers from 0 to `last`, now and then with some outside."""
        dtype = self.dtype("iu") if last < 100 and self.chance(0.3) else I32
        if self.chance(0.5):
            return self.binary("remainder", self.operand(shape, dtype), last + 2)
        slack = 2 * self.chance(0.3)
        data = self.numbers.integers(-slack * (dtype.kind == "i"), last + slack + 1, shape)
        data = np.asarray(data).astype(dtype)
        return self.constant(data) if data.size < 50 and self.chance(0.3) else self.input(data)
