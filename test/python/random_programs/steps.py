"""The steps that a random program is made of. Each adds a few ops, and returns what they give."""

import math

import numpy as np

from . import meanings
from .builder import Builder, array_text
from .meanings import require
from .program import BOOL, F32, F64, I32, MLIR_NAMES, Block, Unsuitable, Value, kind_of, tensor_text

STEPS = {}


def step(weight, table=STEPS):
    def register(function):
        table[function] = weight
        return function

    return register


def take_steps(b, count):
    for _ in range(count):
        ops, visible = len(b.block.ops), len(b.visible)
        try:
            out = b.weighted(b.steps)(b)
            b.visible += out if isinstance(out, list) else [out]
        except Unsuitable:
            del b.block.ops[ops:], b.visible[visible:]


def generate(seed, steps=STEPS):
    b = Builder(seed, steps)
    while not b.visible:
        take_steps(b, b.integer(1, 25 if b.limit < 100_000 else 10))
    used = b.main.uses()
    ends = [value for value in b.visible if value not in used]
    b.main.results = ends[-4:] + [b.choice(b.visible) for _ in range(b.integer(not ends, 1))]
    return b.main.pruned()


# Elementwise


@step(6)
def unary(b):
    x = b.pick()
    return b.unary(b.choice(name for name, row in meanings.UNARY.items() if x.kind in row[0]), x)


def arithmetic(b, x, y):
    names = [name for name, row in meanings.BINARY.items() if x.kind in row[0]]
    name = b.choice(names[:3] if b.chance(0.5) else names)
    z = b.binary(name, *b.shuffled([x, y]))
    return b.settled(z) if x.kind == "c" else z


@step(20)
def binary(b):
    x = b.pick()
    number = b.like(x, b.integer(-1, 4))
    return arithmetic(b, x, number if b.chance(0.2) else b.operand(x.shape, x.dtype))


@step(4)
def maths(b):
    x, name = b.pick("f"), b.choice(meanings.MATHS)
    x = b.tamed(x if x.dtype == F64 else b.convert(x, F32))
    y = b.add(name, [x], lambda x: meanings.MATHS[name](meanings.wide(x)).astype(x.dtype))
    y = b.add("round_nearest_even", [b.binary("multiply", y, 4)], meanings.rounded_surely)
    return b.binary("multiply", y, 0.25)


@step(5)
def selection(b):
    x = b.pick("biuf")
    mask = b.compare(b.choice(meanings.COMPARISONS), x, b.operand(x.shape, x.dtype))
    dtype = x.dtype if b.chance(0.7) else b.dtype()
    return mask if b.chance(0.2) else b.select(mask, *(b.operand(x.shape, dtype) for _ in "ab"))


@step(4)
def conversion(b):
    return b.convert(b.pick(), b.dtype())


@step(1)
def bitcast(b):
    x = b.pick("iuf")
    dtype = b.choice(d for d in MLIR_NAMES if d.itemsize == x.dtype.itemsize and d.kind in "iu")

    def meaning(x):
        require(kind_of(x.dtype) != "f" or not np.isnan(x).any())
        return x.view(dtype)

    return b.add("bitcast_convert", [x], meaning)


# Moving elements


@step(5)
def reshape(b):
    x = b.pick()
    shape = list(x.shape)
    for _ in range(b.integer(1, 2)):
        start = b.integer(0, len(shape))
        end = min(start + b.integer(0, 3), len(shape))
        size = math.prod(shape[start:end])
        factor = b.choice(n for n in range(1, 130) if size % n == 0)
        shape[start:end] = [size] if b.chance(0.4) else b.shuffled([factor, size // factor])
    return b.reshape(x, shape)


@step(5)
def transpose(b):
    x = b.pick(least_rank=2)
    return b.transpose(x, b.shuffled(range(x.rank)))


@step(3)
def broadcast(b):
    x = b.pick()
    room = b.limit // max(x.size, 1)
    shape = [b.extent(room) if n == 1 and b.chance(0.5) else n for n in x.shape]
    axis = b.integer(0, x.rank)
    shape.insert(axis, b.extent(room))
    return b.broadcast(x, shape, [i + (i >= axis) for i in range(x.rank)])


@step(4)
def slicing(b):
    x = b.pick(least_rank=1)
    starts = [b.choice([0, 0, min(n, 1), b.integer(0, n // 2)]) for n in x.shape]
    limits = [b.choice([n, n, b.integer(s, n)]) for s, n in zip(starts, x.shape, strict=True)]
    return b.slice(x, starts, limits, [b.choice([1, 1, 1, 2, 3]) for _ in x.shape])


def some_axes(b, x):
    return sorted(b.shuffled(range(x.rank), b.choice([1, b.integer(1, x.rank)])))


@step(2)
def reverse(b):
    x = b.pick(least_rank=1)
    axes = some_axes(b, x)
    return b.add("reverse", [x], lambda x: np.flip(x, axes), array_text(dimensions=axes))


@step(3)
def pad(b):
    x = b.pick(least_rank=1)
    low, high = ([b.choice([0, 0, 0, 1, 1, 2, 5, -1]) for _ in x.shape] for _ in "ab")
    return b.pad(x, low, high, [b.choice([0, 0, 0, 0, 1, 2]) for _ in x.shape])


@step(4)
def concatenate(b):
    x = b.pick(least_rank=1)
    axis, parts = b.integer(0, x.rank - 1), [x]
    for _ in range(b.choice([1, 1, 2, 5])):
        shape = list(x.shape)
        shape[axis] = shape[axis] if b.chance(0.5) else b.extent(shape[axis])
        parts.append(b.operand(shape, x.dtype))
    return b.concatenate(b.shuffled(parts), axis)


@step(2)
def stencil(b):
    total = x = b.pick("iuf", 1)
    for _ in range(b.integer(1, 4)):
        low = [b.choice([0, 0, 1, -1]) for _ in x.shape]
        total = b.binary("add", total, b.pad(x, low, [-n for n in low]))
    return total


# Combining elements


def scalar_body(dtypes, lines, results):
    """A region of %a0, %a1... and then %b0, %b1... In the lines, {0} is the type of %a0."""
    types = [tensor_text((), dtype) for dtype in dtypes]
    arguments = ", ".join(f"%{side}{i}: {t}" for side in "ab" for i, t in enumerate(types))
    return f"{{^bb0({arguments}): {lines} stablehlo.return {results}}}".replace("{0}", types[0])


def combiner(b, x):
    """A combiner's name, and the operand made fit for it."""
    names = [name for name, row in meanings.COMBINERS.items() if x.kind in row[0]]
    name = b.choice(names[:1] if b.chance(0.4) else names)
    return name, b.tamed(x) if name == "add" else x


def combiner_body(name, dtype):
    return scalar_body([dtype], f"%c = stablehlo.{name} %a0, %b0 : {{0}}", "%c : {0}")


def reduced(b, x, axes):
    name, x = combiner(b, x)
    initial = meanings.identity(name, x.dtype)

    def formula(ufunc, x):
        return ufunc.reduce(x, tuple(axes), initial=initial.real.astype(x.dtype))

    def meaning(x, _):
        return meanings.combined(name, formula, x, in_f32=True)

    operands, body = [x, b.constant(initial)], combiner_body(name, x.dtype)
    return b.settled(b.add("reduce", operands, meaning, array_text(dimensions=axes), body))


@step(6)
def reduction(b):
    x = b.pick(least_rank=1)
    return reduced(b, x, some_axes(b, x))


@step(5)
def normalisation(b):
    x = b.pick(least_rank=1)
    axes = [x.rank - 1] if b.chance(0.6) else some_axes(b, x)
    kept = [axis for axis in range(x.rank) if axis not in axes]
    total = reduced(b, x, axes)
    return [total] * b.chance(0.2) + [arithmetic(b, x, b.broadcast(total, x.shape, kept))]


ARGMAX = """
  %better = stablehlo.compare DIRECTION, %a0, %b0 : ({0}, {0}) -> tensor<i1>
  %nan = stablehlo.compare NE, %a0, %a0 : ({0}, {0}) -> tensor<i1>
  %wins = stablehlo.or %better, %nan : tensor<i1>
  %tie = stablehlo.compare EQ, %a0, %b0 : ({0}, {0}) -> tensor<i1>
  %earlier = stablehlo.compare LT, %a1, %b1 : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %first = stablehlo.and %tie, %earlier : tensor<i1>
  %keeps = stablehlo.or %wins, %first : tensor<i1>
  %c0 = stablehlo.select %wins, %a0, %b0 : tensor<i1>, {0}
  %c1 = stablehlo.select %keeps, %a1, %b1 : tensor<i1>, tensor<i32>"""


@step(2)
def argmax(b):
    x = b.pick("iuf", 1)
    axis = b.integer(0, x.rank - 1)
    name, direction, find = b.choice([("maximum", "GT", np.argmax), ("minimum", "LT", np.argmin)])
    require(x.size)

    def meaning(x, *_):
        places = find(meanings.wide(x) if kind_of(x.dtype) == "f" else x, axis, keepdims=True)
        return [np.take_along_axis(x, places, axis).squeeze(axis), places.squeeze(axis).astype(I32)]

    initials = [b.constant(meanings.identity(name, x.dtype)), b.full((), I32, 0)]
    lines = ARGMAX.replace("DIRECTION", direction)
    body = scalar_body([x.dtype, I32], lines, "%c0, %c1 : {0}, tensor<i32>")
    operands = [x, b.iota(x.shape, I32, axis), *initials]
    best, place = b.add_all("reduce", operands, meaning, array_text(dimensions=[axis]), body)
    return [b.settled(best), place] if b.chance(0.3) else place


def padding_text(low, high):
    pairs = [list(pair) for pair in zip(low, high, strict=True)]
    return f"padding = dense<{pairs}> : tensor<{len(pairs)}x2xi64>"


def reduce_window(b, x, name, formula, attributes):
    operands = [x, b.constant(meanings.identity(name, x.dtype))]

    def meaning(x, _):
        return meanings.combined(name, formula, x)

    return b.settled(
        b.add("reduce_window", operands, meaning, attributes, combiner_body(name, x.dtype))
    )


@step(2)
def pooling(b):
    name, x = combiner(b, b.pick(least_rank=1))
    axes = some_axes(b, x)[-2:]

    def along(options, other):
        return [b.choice(options) if axis in axes else other for axis in range(x.rank)]

    sizes, strides, dilations = along([2, 2, 3, 5], 1), along([1, 1, 2, 3], 1), along([1, 1, 2], 1)
    low, high, initial = along([0, 1], 0), along([0, 1, 2], 0), meanings.identity(name, x.dtype)

    def formula(ufunc, x):
        view = meanings.windows(
            meanings.pad(x, initial.real.astype(x.dtype), low, high, [0] * x.ndim),
            sizes,
            strides,
            dilations,
        )
        return ufunc.reduce(view, tuple(range(x.ndim, view.ndim)))

    lists = array_text(window_dimensions=sizes, window_strides=strides, window_dilations=dilations)
    return reduce_window(b, x, name, formula, f"{lists}, {padding_text(low, high)}")


@step(2)
def cumulative(b):
    name, x = combiner(b, b.pick(least_rank=1))
    require(x.size)
    axis, flips = b.integer(0, x.rank - 1), b.chance(0.3)
    sizes = [n if i == axis else 1 for i, n in enumerate(x.shape)]
    ends = [[n - 1 for n in sizes], [0] * x.rank][:: -1 if flips else 1]
    flipped = [axis] * flips

    def formula(ufunc, x):
        return np.flip(ufunc.accumulate(np.flip(x, flipped), axis), flipped)

    attributes = f"{array_text(window_dimensions=sizes)}, {padding_text(*ends)}"
    return reduce_window(b, x, name, formula, attributes)


MOST_PRODUCTS = 30_000_000


@step(7)
def dot(b):
    x = b.tamed(b.pick("iufc"))
    axes = b.shuffled(range(x.rank)) if b.chance(0.5) else list(range(x.rank))
    summed = axes[x.rank - min(b.choice([0, 1, 1, 1, 1, 2]), x.rank) :]
    batch = axes[: min(b.choice([0, 0, 1, 2]), x.rank - len(summed))]
    free = [axis for axis in range(x.rank) if axis not in batch + summed]
    extents = dict(enumerate(x.shape))
    room = b.limit // max(
        1, *(math.prod(extents[i] for i in batch + own) for own in (free, summed))
    )
    added = list(range(x.rank, x.rank + b.choice([0, 1, 1, 1, 2])))
    for label in added:
        extents[label] = max(b.extent(room), b.extent(room))
        room //= max(extents[label], 1)
    require(math.prod(extents.values()) <= MOST_PRODUCTS // (1 if x.kind == "f" else 10))
    labels = b.shuffled(batch + summed + added) if b.chance(0.5) else batch + summed + added
    y = b.tamed(b.operand([extents[label] for label in labels], x.dtype))
    wanted = batch + free + [label for label in labels if label in added]

    def formula(x, y):
        return np.einsum(x, range(x.ndim), y, labels, wanted, optimize=x.size > 1000)

    numbers = ", ".join(
        f"lhs_{role}_dimensions = {own}, rhs_{role}_dimensions = {[labels.index(i) for i in own]}"
        for role, own in (("batching", batch), ("contracting", summed))
    )
    attribute = f"dot_dimension_numbers = #stablehlo.dot<{numbers}>"

    def meaning(x, y):
        return meanings.summed(formula, x, y, in_f32=True)

    return b.settled(b.add("dot_general", [x, y], meaning, attribute))


@step(3)
def convolution(b):
    x = b.tamed(b.pick("if", 3))
    require(x.rank <= 5 and x.size)
    spatial = x.rank - 2
    last = [0, *range(2, x.rank), 1]
    layouts = [b.choice([last, list(range(x.rank)), b.shuffled(last)]) for _ in range(3)]
    features = x.shape[layouts[0].index(1)]
    groups = b.choice([1, 1, b.choice(n for n in range(1, 65) if features % n == 0)])
    shape = [groups * b.choice([1, 2, 3, 8, 17]), features // groups]
    shape += [b.choice([1, 2, 3, 3]) for _ in range(spatial)]
    require(x.size * math.prod(shape) // features <= MOST_PRODUCTS // 10)
    kernel = b.tamed(b.operand([shape[role] for role in layouts[1]], x.dtype))
    low, high = ([b.choice([0, 1, 1, 2, -1]) for _ in range(spatial)] for _ in "ab")
    strides, spacing, dilations = ([b.choice([1, 1, 1, 2]) for _ in range(spatial)] for _ in "abc")

    def formula(x, kernel):
        x, kernel = x.transpose(np.argsort(layouts[0])), kernel.transpose(np.argsort(layouts[1]))
        y = meanings.convolve(x, kernel, low, high, strides, spacing, dilations, groups)
        return y.transpose(layouts[2])

    spelled = [
        "[" + ", ".join((letters + "012")[role] for role in layout) + "]"
        for letters, layout in zip(("bf", "oi", "bf"), layouts, strict=True)
    ]
    attributes = [
        "dimension_numbers = #stablehlo.conv<{}x{}->{}>".format(*spelled),
        f"batch_group_count = 1 : i64, feature_group_count = {groups} : i64",
        array_text(window_strides=strides, lhs_dilation=spacing, rhs_dilation=dilations),
        padding_text(low, high),
    ]

    def meaning(x, kernel):
        return meanings.summed(formula, x, kernel)

    return b.settled(b.add("convolution", [x, kernel], meaning, ", ".join(attributes)))


@step(2)
def sort(b):
    keys = b.pick("biuf", 1)
    arrays = [keys] + [b.operand(keys.shape, b.dtype()) for _ in range(b.choice([0, 0, 1, 2]))]
    axis, direction = b.integer(0, keys.rank - 1), b.choice(["LT", "GT"])
    types = [tensor_text((), x.dtype) for x in arrays]
    arguments = ", ".join(f"%a{i}: {t}, %b{i}: {t}" for i, t in enumerate(types))
    test = f"stablehlo.compare {direction}, %a0, %b0 : ({types[0]}, {types[0]}) -> tensor<i1>"
    body = f"{{^bb0({arguments}): %c = {test} stablehlo.return %c : tensor<i1>}}"

    def meaning(*arrays):
        return meanings.sort(*arrays, axis=axis, is_descending=direction == "GT")

    return b.add_all("sort", arrays, meaning, f"dimension = {axis} : i64, is_stable = true", body)


# Indexing


def some_windows(b, x):
    """(starts, the axes that they are for, the sizes, the shape without axes of size 1)."""
    require(x.size)
    axes = b.shuffled(some_axes(b, x))
    sizes = [
        b.choice([1, 1, 1, b.integer(1, n)] if axis in axes else [n, n, n, b.integer(1, n)])
        for axis, n in enumerate(x.shape)
    ]
    room, places = b.limit // math.prod(sizes), []
    for _ in range(b.choice([0, 1, 1, 1, 2])):
        places.append(b.extent(room // max(math.prod(places), 1)))
    starts = b.positions([*places, len(axes)], max(x.shape[axis] - sizes[axis] for axis in axes))
    return starts, axes, sizes, places + [size for size in sizes if size != 1]


def window_numbers(starts, axes, sizes, shape):
    inner = list(range(starts.rank - 1, len(shape)))
    return inner, [axis for axis, size in enumerate(sizes) if size == 1], axes, starts.rank - 1


@step(4)
def gather(b, x=None, windows=None):
    x = x or b.pick(least_rank=1)
    starts, axes, sizes, shape = windows = windows or some_windows(b, x)
    attributes = (
        "dimension_numbers = #stablehlo.gather<offset_dims = {}, collapsed_slice_dims = {}, "
        "start_index_map = {}, index_vector_dim = {}>, ".format(*window_numbers(*windows))
    ) + array_text(slice_sizes=sizes)

    def meaning(x, starts):
        return meanings.gather(x, starts, axes, sizes).reshape(shape)

    return b.add("gather", [x, starts], meaning, attributes)


@step(3)
def scatter(b, x=None, windows=None):
    x = x or b.pick(least_rank=1)
    name, x = combiner(b, x) if b.chance(0.6) else (None, x)
    starts, axes, sizes, shape = windows = windows or some_windows(b, x)
    updates = b.operand(shape, x.dtype)
    attribute = (
        "scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = {}, "
        "inserted_window_dims = {}, scatter_dims_to_operand_dims = {}, index_vector_dim = {}>"
    ).format(*window_numbers(*windows))

    def meaning(x, starts, updates):
        return meanings.scatter(x, starts, updates.reshape(*starts.shape[:-1], *sizes), axes, name)

    if not name:
        body = scalar_body([x.dtype], "", "%b0 : {0}")
        return b.add("scatter", [x, starts, updates], meaning, attribute, body)
    operands = [x, starts, b.tamed(updates) if name == "add" else updates]
    return b.settled(b.add("scatter", operands, meaning, attribute, combiner_body(name, x.dtype)))


def some_part(b, x):
    """(scalar starts, sizes, a function from the starts to the part's index)."""
    sizes = [b.choice([n, n, min(n, 1), b.integer(min(n, 1), n)]) for n in x.shape]
    lasts = np.subtract(x.shape, sizes).tolist()
    starts = [b.convert(b.positions((), n), I32) if n else b.full((), I32, 0) for n in lasts]

    def index(starts):
        return tuple(slice(s, s + n) for s, n in zip(np.clip(starts, 0, lasts), sizes, strict=True))

    return starts, sizes, index


@step(3)
def dynamic_slice(b):
    x = b.pick(least_rank=1)
    starts, sizes, index = some_part(b, x)
    attribute = array_text(slice_sizes=sizes)
    return b.add("dynamic_slice", [x, *starts], lambda x, *starts: x[index(starts)], attribute)


@step(3)
def dynamic_update(b, x=None):
    x = x or b.pick(least_rank=1)
    starts, sizes, index = some_part(b, x)

    def meaning(x, update, *starts):
        x = x.copy()
        x[index(starts)] = update
        return x

    return b.add("dynamic_update_slice", [x, b.operand(sizes, x.dtype), *starts], meaning)


# Control flow


def next_value(b, old):
    way = b.random.random()
    if way < 0.3 and old.rank:
        return dynamic_update(b, old)
    if way < 0.4:
        return old
    new = b.operand(old.shape, old.dtype)
    return arithmetic(b, old, new) if way < 0.75 else new


@step(3)
def loop(b):
    require(b.depth < 2)
    turns = b.choice([0, 1, 2, 3, 3, 5] + [9, 20] * (b.limit <= 5000 and not b.depth))
    end = (b.input if b.chance(0.3) else b.constant)(np.int32(turns))
    carries = [b.pick() for _ in range(b.integer(1, 3))] + [b.full((), I32, 0)]
    with b.inside(Block([Value(x.data) for x in carries])) as test:
        test.results = [b.compare("LT", test.arguments[-1], end)]
    with b.inside(Block([Value(x.data) for x in carries])) as body:
        take_steps(b, b.integer(0, 5))
        body.results = [next_value(b, x) for x in body.arguments[:-1]]
        body.results.append(b.binary("add", body.arguments[-1], 1))
    blocks = test, body.pruned()
    return b.add_all("while", carries, meanings.repeat_while, blocks=blocks)[:-1]


@step(4)
def branches(b):
    require(b.depth < 2)
    count, models, blocks = b.integer(2, 3), [b.pick() for _ in range(b.integer(1, 2))], []
    index = b.convert(b.operand((), BOOL) if b.chance(0.5) else b.positions((), count - 1), I32)
    for _ in range(count):
        with b.inside(Block()) as branch:
            take_steps(b, b.integer(0, 3))
            branch.results = [next_value(b, x) for x in models]
        blocks.append(branch.pruned())
    return b.add_all("case", [index], meanings.choose_branch, blocks=blocks)
