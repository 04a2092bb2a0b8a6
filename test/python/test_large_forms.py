"""The forms that programs take only when their arrays are large, against NumPy."""

import numpy as np
import pytest
from engines import on_frit

import frit

jax = pytest.importorskip("jax")
jnp, lax = jax.numpy, jax.lax


def whole_numbers(*shape, dtype=np.float32):
    """Their sums are exact, in any order."""
    return np.random.default_rng(shape).integers(-9, 9, shape).astype(dtype)


JOINS = {
    "mirror": lambda xp, x: xp.concatenate([x, x[:, ::-1]], 1),
    "every_other": lambda xp, x: xp.concatenate([x[:, 1::2], x[:, ::2]], 1),
    "roll": lambda xp, x: xp.roll(x, 70, 1) - xp.roll(x, (-1, 1), (1, 0)),
    "reflect": lambda xp, x: xp.pad(x, ((2, 1), (3, 64)), "reflect"),
    "wrap": lambda xp, x: xp.pad(x, 2, "wrap"),
    "gradient": lambda xp, x: xp.gradient(x, axis=0) * xp.gradient(x, axis=1),
    "padded_sum": lambda xp, x: (xp.pad(x, ((0, 0), (5, 130)))[:, ::-1] * 2).sum(1),
    "padded_cumsum": lambda xp, x: xp.pad(x, ((0, 0), (100, 3)), constant_values=1).cumsum(1),
}


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("shape", [(3, 128), (70, 333), (2, 20000)])
@pytest.mark.parametrize("name", JOINS)
def test_parts_meet_anywhere_in_a_vector(name, shape, dtype):
    x = whole_numbers(*shape, dtype=dtype)
    got = on_frit(lambda x: JOINS[name](jnp, x), x)
    np.testing.assert_array_equal(got, JOINS[name](np, x), strict=True)


@pytest.mark.parametrize("dtype", [np.float32, np.int64])
@pytest.mark.parametrize(("windows", "shape"), [(100003, (50,)), (9001, (20, 33))])
@pytest.mark.parametrize(("name", "ufunc"), [("add", np.add), ("min", np.minimum)])
def test_many_updates_of_a_small_array(name, ufunc, windows, shape, dtype):
    base, updates = (whole_numbers(n, *shape[1:], dtype=dtype) for n in (shape[0], windows))
    base[0] = -0.0
    rows = np.random.default_rng(0).integers(1, shape[0] + 5, windows)
    got = on_frit(lambda x, i, u: getattr(x.at[i], name)(u, mode="drop"), base, rows, updates)
    ufunc.at(base, rows[rows < shape[0]], updates[rows < shape[0]])
    assert got.tobytes() == base.tobytes()


def test_each_member_of_a_batch_scatters_in_order():
    base, updates = whole_numbers(300, 40), whole_numbers(300, 90)
    places = np.random.default_rng(0).integers(0, 40, updates.shape)
    got = on_frit(jax.vmap(lambda x, i, u: (x * 2).at[i].set(u) + 1), base, places, updates)
    base *= 2
    for k in range(90):
        base[np.arange(300), places[:, k]] = updates[:, k]
    np.testing.assert_array_equal(got, base + 1, strict=True)


def test_a_gather_of_overlapping_rows_sees_past_its_own():
    def pairs(x):
        table = jnp.cumsum(x, 1)
        numbers = lax.GatherDimensionNumbers((1, 2), (), (0,))
        return lax.gather(table, jnp.arange(len(x))[:, None], numbers, (2, 64), mode="clip")

    x = whole_numbers(4096, 64)
    rows = np.minimum(np.arange(4096), 4094)[:, None] + np.arange(2)
    np.testing.assert_array_equal(on_frit(pairs, x), x.cumsum(1)[rows], strict=True)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("shape", [(2048,), (3, 2187), (2, 1, 10000), (8 * 1009,)])
@pytest.mark.parametrize("name", ["fft", "ifft", "rfft", "irfft"])
def test_a_few_long_transforms(name, shape, dtype):
    x, y = np.random.default_rng(0).normal(size=(2, *shape)).astype(dtype)
    signal = x if name == "rfft" else x + 1j * y
    got = on_frit(lambda x: getattr(jnp.fft, name)(x, shape[-1]), signal)
    exact = getattr(np.fft, name)(signal.astype(np.result_type(signal, np.longdouble)), shape[-1])
    assert np.abs(got - exact).max() < 8 * np.finfo(dtype).eps * np.abs(exact).max()


@pytest.mark.parametrize("depth", [40, 1024, 2500, 20000])
@pytest.mark.parametrize(
    ("given", "summed"),
    [
        ("i1", "i4"),
        ("u1", "i4"),
        ("i1", "i1"),
        ("i1", "u4"),
        ("i2", "i8"),
        ("u2", "u2"),
        ("?", "?"),
    ],
)
def test_products_of_narrow_integers_are_exact(given, summed, depth):
    rng = np.random.default_rng(depth)
    a, b = (rng.integers(0, 1 << 16, s).astype(given) for s in [(17, depth), (depth, 33)])
    if given == "?":
        a &= rng.random(a.shape) < 0.002
    else:
        a[0] = b[:, 0] = np.iinfo(given).max
        a[1] = b[:, 1] = np.iinfo(given).min + 1
    got = on_frit(lambda a, b: a.astype(summed) @ b.astype(summed), a, b)
    np.testing.assert_array_equal(got, a.astype(summed) @ b.astype(summed), strict=True)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_whole_numbers_over_constants_are_rounded_once(dtype):
    rng = np.random.default_rng(0)
    below_two = np.nextafter(dtype(2), dtype(0))
    divisors = dtype([255, -3, 127.5, 1e-9, below_two, *np.exp(rng.normal(0, 5, 40))])
    x = np.r_[-32768:65536, rng.integers(-(2**63), 2**63, 50000) >> rng.integers(0, 50, 50000)]
    got = on_frit(lambda x: [x.astype(dtype) / divisor for divisor in divisors], x)
    for quotient, divisor in zip(got, divisors, strict=True):
        assert quotient.tobytes() == (x.astype(dtype) / divisor).tobytes()


def windows_of(x, shape):
    return np.lib.stride_tricks.sliding_window_view(x, shape, (-2, -1))


FORMS = {
    "all_pairs": (lambda xp, a, b: abs(a[:, None] - b).sum(-1), (40, 11), (131, 11)),
    "batched_pairs": (
        lambda xp, a, b: (a[:, :, None] * b[:, None]).argmax(-1),
        (2, 17, 9),
        (2, 70, 9),
    ),
    "pairs_kept_too": (
        lambda xp, a, b: (a[:, None] - b) * (a[:, None] - b).max(-1, keepdims=True),
        (33, 3),
        (50, 3),
    ),
    "columns": (lambda xp, x, i: x[:, i.astype("int32")], (70, 20), (90,)),
    "cross": (lambda xp, a, b: xp.cross(a, xp.cross(a, b)), (1001, 3), (1001, 3)),
    "prime_sum": (lambda xp, x, y: (x * y).sum(1), (2, 100003), (2, 100003)),
    "prime_columns": (lambda xp, x, y: (x + y).argmin(0), (1999, 101), (101,)),
    "shuffled_pixels": (lambda xp, x, y: x.transpose(2, 0, 3, 1) + y, (2, 2, 30, 101), (2,)),
    "stacked_vectors": (lambda xp, a, v: xp.einsum("bij,bj->bi", a, v), (50, 24, 19), (50, 19)),
}


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", FORMS)
def test_layouts_that_change_the_loops(name, dtype):
    form, *shapes = FORMS[name]
    x, y = (whole_numbers(*shape, dtype=dtype) for shape in shapes)
    got = on_frit(lambda x, y: form(jnp, x, y), x, y)
    np.testing.assert_array_equal(got, form(np, x, y), strict=True)


@pytest.mark.parametrize("stride", [1, 2])
@pytest.mark.parametrize(("inputs", "outputs"), [(1, 1), (1, 2), (5, 3)])
def test_filters_with_few_channels(inputs, outputs, stride):
    x, taps = whole_numbers(2, inputs, 37, 75), whole_numbers(outputs, inputs, 3, 5)
    got = on_frit(lambda x, taps: lax.conv(x, taps, (stride, stride), "VALID"), x, taps)
    exact = np.einsum("bcyxij,ocij->boyx", windows_of(x, (3, 5))[:, :, ::stride, ::stride], taps)
    np.testing.assert_array_equal(got, exact, strict=True)


@pytest.mark.parametrize("axis", [0, 1])
def test_the_first_nan_or_tie_wins_across_lanes_and_pieces(axis):
    x = whole_numbers(5, 70001)
    x[0, [40000, 69999]] = np.nan
    x[1] = -np.inf
    x[2] = np.where(x[2] > 0, 0.0, -0.0)
    x = x if axis else x.T.copy()
    for name in "argmax", "argmin":
        got = on_frit(lambda x, name=name: getattr(x, name)(axis), x)
        np.testing.assert_array_equal(got, getattr(x, name)(axis), strict=True)


@pytest.mark.parametrize("length", [2003, 4096, 100003])
@pytest.mark.parametrize("shift", [1, -1, 70])
def test_a_long_vector_meets_its_own_ends(length, shift):
    def smooth(xp, x):
        return xp.roll(x, shift) + xp.pad(x[2:], (1, 1)) * x

    x = whole_numbers(length, dtype=np.float64)
    np.testing.assert_array_equal(on_frit(lambda x: smooth(jnp, x), x), smooth(np, x), strict=True)


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
@pytest.mark.parametrize(
    "subscripts", ["bij,bjk->bik", "bji,bkj->bki", "bji,bjk->ik", "bij,cjk->ik"]
)
def test_complex_products_with_many_rows(subscripts, dtype):
    def product(xp, a, b):
        return xp.einsum(subscripts, a.conj().mT, b), xp.einsum(subscripts, b, a * 2), a.conj().mT

    a, b = (whole_numbers(n, 2, 37, 37) for n in (2, 3))
    a, b = ((x[0] + 1j * x[1]).astype(dtype) for x in (a, b))
    found = on_frit(lambda a, b: product(jnp, a, b), a, b)
    for got, exact in zip(found, product(np, a, b), strict=True):
        np.testing.assert_array_equal(got, exact, strict=True)


@pytest.mark.parametrize("rows", [8, 16, 32, 64])
def test_rows_that_fill_one_vector_are_split_among_tiles(rows):
    def least(x):
        return np.take_along_axis(x + 1, np.argsort(x + 1, axis=1)[:, :1], axis=1)

    x = whole_numbers(rows, 40000)
    np.testing.assert_array_equal(frit.jit(least)(x), least(x), strict=True)


@pytest.mark.parametrize(
    ("shape", "axis"), [((10**8,), 0), ((10**8, 2), 0), ((2, 10**8), 1)], ids=str
)
def test_a_hundred_million_tenths_sum_accurately(shape, axis):
    total = frit.jit(lambda x: x.sum(axis))(np.full(shape, 0.1, np.float32))
    np.testing.assert_allclose(total, 1e7, rtol=1e-6)


@pytest.mark.parametrize("index", [np.int32, np.int64, np.uint8])
@pytest.mark.parametrize(("i", "j"), [(0, 4), (2, 2), (3, 99)])
@pytest.mark.parametrize("shape", [(1, 70, 300), (33, 40, 5), (200, 64, 64)])
def test_a_product_reads_rows_of_stacks_in_place(shape, i, j, index):
    m, k, n = shape
    a, b = whole_numbers(5, m, k), whole_numbers(5, n, k)

    def products(a, b, i, j):
        left, right = (
            lax.dynamic_index_in_dim(x, at, keepdims=False) for x, at in ((a, i), (b, j))
        )
        return left @ right.T, b[0] @ left.T, lax.dynamic_slice_in_dim(a, j, 2) @ right.T

    last = min(j, 4)
    wanted = a[i] @ b[last].T, b[0] @ a[i].T, a[min(j, 3) :][:2] @ b[last].T
    for got, right in zip(on_frit(products, a, b, index(i), index(j)), wanted, strict=True):
        np.testing.assert_array_equal(got, right, strict=True)


def test_a_product_with_its_batch_last():
    a, b = whole_numbers(20, 30, 17), whole_numbers(40, 30, 17)
    got = on_frit(lambda a, b: jnp.einsum("ikc,jkc->ijc", a, b), a, b)
    np.testing.assert_array_equal(got, np.einsum("ikc,jkc->ijc", a, b), strict=True)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.complex64, np.complex128])
@pytest.mark.parametrize(
    ("spelling", "extents"),
    [
        ("mk,kn->mn", (3, 40, 70)),
        ("mk,nk->mn", (3, 40, 70)),
        ("km,kn->mn", (40, 70, 3)),
        ("bkm,bnk->bmn", (2, 20, 33, 5)),
        ("bmk,bnk->bnm", (2, 1, 20, 33)),
        ("mkb,kn->mbn", (300, 7, 2, 3)),
        ("bka,k->ab", (10, 40, 64)),
        ("bka,k->ab", (20, 12, 64)),
        ("kab,bk->a", (9, 300, 40)),
    ],
)
def test_thin_products_in_any_layout(spelling, extents, dtype):
    left, right = spelling.split("->")[0].split(",")
    sizes = dict(zip(dict.fromkeys(left + right), extents, strict=True))
    a, b = (whole_numbers(*map(sizes.get, labels), dtype=dtype) for labels in (left, right))
    if a.dtype.kind == "c":
        a, b = a + 1j * np.flip(a), b - 1j * np.flip(b)
    got = on_frit(lambda a, b: jnp.einsum(spelling, a, b), a, b)
    np.testing.assert_array_equal(got, np.einsum(spelling, a, b), strict=True)


@pytest.mark.parametrize("features", [1, 3, 4])
def test_a_convolution_to_few_channels(features):
    x, w = whole_numbers(2, 9, 11, 37), whole_numbers(3, 2, 37, features)
    layout = "NHWC", "HWIO", "NHWC"
    got = on_frit(
        lambda x, w: lax.conv_general_dilated(x, w, (1, 1), "VALID", None, None, layout), x, w
    )
    windows = np.lib.stride_tricks.sliding_window_view(x, (3, 2), (1, 2))
    np.testing.assert_array_equal(got, np.einsum("nhwcij,ijco->nhwo", windows, w), strict=True)


@pytest.mark.parametrize("shape", [(70, 40), (5, 6, 40, 3)])
def test_columns_are_scattered_in_order(shape):
    axis = shape.index(40)
    base, places = whole_numbers(*shape), np.random.default_rng(0).integers(0, 45, 90)
    updates = whole_numbers(*shape[:axis], 90, *shape[axis + 1 :])
    before = (slice(None),) * axis
    got = on_frit(lambda x, i, u: x.at[*before, i].set(u, mode="drop"), base, places, updates)
    for k in np.flatnonzero(places < 40):
        base[*before, places[k]] = updates[*before, k]
    np.testing.assert_array_equal(got, base, strict=True)
