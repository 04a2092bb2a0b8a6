"""Steps for the ops that few programs have."""

import numpy as np

from . import meanings
from .builder import array_text
from .meanings import require
from .program import F32, F64, I32, MLIR_NAMES, tensor_text
from .steps import combiner, combiner_body, padding_text, scalar_body, some_axes, step


@step(1)
def clamp(b):
    x = b.pick("biuf")
    low, high = (b.operand(b.choice([(), x.shape]), x.dtype) for _ in "ab")
    at_least, at_most = meanings.BINARY["maximum"][1], meanings.BINARY["minimum"][1]
    return b.add("clamp", [low, x, high], lambda low, x, high: at_most(at_least(x, low), high))


@step(1)
def pairing(b):
    x = b.convert(b.pick("f"), b.choice([F32, F64]))

    def meaning(*parts):
        return np.stack(parts, -1).view(f"c{2 * x.dtype.itemsize}")[..., 0]

    return b.add("complex", [x, b.operand(x.shape, x.dtype)], meaning)


@step(1)
def bitcast_between_widths(b):
    x = b.pick("iu")
    dtype = b.choice(d for d in MLIR_NAMES if d.kind in "iu" and d.itemsize != x.dtype.itemsize)
    if dtype.itemsize < x.dtype.itemsize:
        return b.add("bitcast_convert", [x], lambda x: x[..., None].copy().view(dtype))
    x = b.operand([*x.shape[:-1], dtype.itemsize // x.dtype.itemsize], x.dtype)
    return b.add("bitcast_convert", [x], lambda x: x.copy().view(dtype)[..., 0])


@step(1)
def mapping(b):
    x = b.pick("iuf")
    lines = "%c = stablehlo.subtract %a0, %b0 : {0} %d = stablehlo.multiply %c, %b0 : {0}"
    operands, body = [x, b.operand(x.shape, x.dtype)], scalar_body([x.dtype], lines, "%d : {0}")
    return b.add(
        "map", operands, lambda x, y: (x - y) * y, array_text(dimensions=range(x.rank)), body
    )


def add_dynamic(b, name, operands, lists, meaning):
    """The lists become operands too. With other numbers, the result would have another shape."""
    arrays = [np.array(numbers, b.choice([I32, np.int64])) for numbers in lists]

    def checked(*given):
        require(np.array_equal(given[len(operands) :], arrays))
        return meaning(*given[: len(operands)])

    return b.add(name, operands + [b.choice([b.input, b.constant])(x) for x in arrays], checked)


@step(1)
def dynamic_pad(b):
    x = b.pick(least_rank=1)
    lists = [
        [b.choice(options) for _ in x.shape] for options in ([0, 1, 3, -1], [0, 2, -1], [0, 0, 1])
    ]
    b.require_room([2 * n + 5 for n in x.shape])
    operands = [x, b.operand((), x.dtype)]
    return add_dynamic(b, "dynamic_pad", operands, lists, lambda *xs: meanings.pad(*xs, *lists))


@step(1)
def real_dynamic_slice(b):
    x = b.pick(least_rank=1)
    lists = [b.integer(0, n // 2) for n in x.shape], x.shape, [b.integer(1, 3) for _ in x.shape]
    return add_dynamic(b, "real_dynamic_slice", [x], lists, lambda x: x[tuple(map(slice, *lists))])


@step(2)
def batched_indexing(b):
    """take_along_axis, or its reverse, as vmap writes them."""
    name, x = combiner(b, b.pick(least_rank=2))
    require(x.size)
    axis = b.integer(0, x.rank - 1)
    others = [i for i in range(x.rank) if i != axis]
    shape = [b.extent(n) if i == axis else n for i, n in enumerate(x.shape)]
    starts, ones, every = b.positions(shape, x.shape[axis] - 1), [1] * x.rank, list(range(x.rank))

    def in_full(starts):
        places = [*np.indices(shape)]
        places[axis] = starts.astype(F64)
        return np.stack(places, -1)

    if b.chance(0.5):
        numbers = (
            f"collapsed_slice_dims = [{axis}], start_index_map = [{axis}], "
            f"index_vector_dim = {x.rank}, "
            f"operand_batching_dims = {others}, start_indices_batching_dims = {others}"
        )
        attributes = (
            f"dimension_numbers = #stablehlo.gather<{numbers}>, {array_text(slice_sizes=ones)}"
        )
        return b.add(
            "gather",
            [x, starts],
            lambda x, at: meanings.gather(x, in_full(at), every, ones).reshape(shape),
            attributes,
        )

    def meaning(x, at, updates):
        return meanings.scatter(x, in_full(at), updates.reshape(shape + ones), every, name)

    attribute = (
        f"scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [{axis}], "
        f"scatter_dims_to_operand_dims = [{axis}], index_vector_dim = {x.rank}, "
        f"input_batching_dims = {others}, scatter_indices_batching_dims = {others}>"
    )
    operands = [x, starts, b.tamed(b.operand(shape, x.dtype))]
    return b.settled(b.add("scatter", operands, meaning, attribute, combiner_body(name, x.dtype)))


@step(2)
def pooling_gradient(b):
    x = b.tamed(b.pick("iuf", 1))
    axes = some_axes(b, x)[-2:]
    sizes, strides, low = (
        [b.choice(options) if axis in axes else other for axis in range(x.rank)]
        for options, other in (([2, 3], 1), ([1, 2, 3], 1), ([0, 1], 0))
    )
    places = meanings.pad(np.arange(x.size).reshape(x.shape), -1, low, low, [0] * x.rank)
    places = meanings.windows(places, sizes, strides, [1] * x.rank)
    require(x.size and places.size <= 10 * b.limit)
    places = places.reshape(*places.shape[: x.rank], -1)

    def meaning(x, source, _):
        ranks = np.unique(meanings.wide(x) if x.dtype.kind not in "iu" else x, return_inverse=True)[
            1
        ]
        best = np.where(places < 0, -1, ranks.ravel()[places]).argmax(-1, keepdims=True)
        chosen = np.take_along_axis(places, best, -1)
        return meanings.scatter(
            np.zeros(x.size, x.dtype), chosen, source[..., None], [0], "add"
        ).reshape(x.shape)

    test = "%c = stablehlo.compare GE, %a0, %b0 : ({0}, {0}) -> tensor<i1>"
    bodies = f"{scalar_body([x.dtype], test, '%c : tensor<i1>')}, {combiner_body('add', x.dtype)}"
    attributes = (
        f"{array_text(window_dimensions=sizes, window_strides=strides)}, {padding_text(low, low)}"
    )
    operands = [x, b.tamed(b.operand(places.shape[:-1], x.dtype)), b.full((), x.dtype, 0)]
    return b.settled(b.add("select_and_scatter", operands, meaning, attributes, bodies))


@step(1)
def top_k(b):
    x = b.settled(b.pick("iuf", 1))
    k = b.choice([min(x.shape[-1], n) for n in (1, 3, 20, 200)])

    def meaning(x):
        places = np.indices(x.shape, I32)[-1]
        return [y[..., :k] for y in meanings.sort(x, places, axis=-1, is_descending=True)]

    return b.add_all("chlo.top_k", [x], meaning, f"k = {k} : i64")


@step(1)
def sort_without_keys(b):
    """The comparator is a < b, in a form that hides its key."""
    x = b.pick("iu", 1)
    require(x.size <= 5000)
    axis, other = b.integer(0, x.rank - 1), b.operand(x.shape, b.dtype())
    key, carried = tensor_text((), x.dtype), tensor_text((), other.dtype)
    body = f"""{{^bb0(%a0: {key}, %b0: {key}, %a1: {carried}, %b1: {carried}):
      %least = stablehlo.minimum %a0, %b0 : {key}
      %c = stablehlo.compare NE, %least, %b0 : ({key}, {key}) -> tensor<i1>
      stablehlo.return %c : tensor<i1>}}"""

    def meaning(*arrays):
        return meanings.sort(*arrays, axis=axis, is_descending=False)

    return b.add_all(
        "sort", [x, other], meaning, f"dimension = {axis} : i64, is_stable = true", body
    )


@step(1)
def short_transform(b):
    """At these lengths, a Fourier transform only adds and subtracts."""
    x = b.pick("fc", 1)
    length = b.choice([1, 2, 4])
    x = b.tamed(b.operand([*x.shape[:-1], length], np.dtype(b.choice(["complex64", "complex128"]))))
    attributes = f"fft_type = #stablehlo<fft_type FFT>, {array_text(fft_length=[length])}"

    def meaning(x):
        meanings.require_exact_sum(x.dtype, 8 * abs(x), x)
        return np.fft.fft(x).astype(x.dtype)

    return b.settled(b.add("fft", [x], meaning, attributes))


@step(1)
def triangular_solve(b):
    y = b.tamed(b.convert(b.pick("f", 2), b.choice([F32, F64])))
    order = y.shape[-2]
    require(0 < order <= 4)
    a = b.tamed(b.operand([*y.shape[:-1], order], y.dtype))
    attributes = (
        "left_side = true, lower = true, unit_diagonal = true, "
        "transpose_a = #stablehlo<transpose NO_TRANSPOSE>"
    )

    def meaning(a, y):
        require(all(np.array_equal(x, np.rint(x).clip(-16, 16)) for x in (a, y)))
        y = y.copy()
        for i in range(order):
            y[..., i, :] -= (a[..., i, :i, None] * y[..., :i, :]).sum(-2)
        return y

    return b.settled(b.add("triangular_solve", [a, y], meaning, attributes))
