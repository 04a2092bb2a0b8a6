"""What JAX lowers its functions to, in each way that it prints them, against JAX's own answers."""

import io

import numpy as np
import pytest
from engines import on_frit

import frit

jax = pytest.importorskip("jax")
jnp, lax, random = jax.numpy, jax.lax, jax.random
special = pytest.importorskip("jax.scipy.special")
sparse = pytest.importorskip("jax.experimental.sparse")


def f(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def i(*numbers):
    return np.array(numbers, np.int32)


def placed(x):
    mesh = jax.sharding.Mesh(jax.devices()[:1], ("x",))
    return lax.with_sharding_constraint(x, jax.NamedSharding(mesh, jax.P("x")))


def on_each_shard(x):
    mesh = jax.sharding.Mesh(jax.devices()[:1], ("x",))
    return jax.shard_map(jnp.sin, mesh=mesh, in_specs=jax.P("x"), out_specs=jax.P("x"))(x)


def convolve(**options):
    def run(x, w):
        return lax.conv_general_dilated(
            x, w, **{"window_strides": (1, 1), "padding": "SAME"} | options
        )

    return run


def pooled(x):
    return lax.reduce_window(x, -np.inf, lax.max, (2, 3), (2, 1), "SAME")


def with_gradient(function):
    return jax.value_and_grad(lambda x, *rest: jnp.sum(function(x, *rest) ** 2))


def solve_perturbed(*operands):
    return lax.linalg.tridiagonal_solve(*operands, perturb_singular=True)


def sparse_products(a, x):
    matrix = sparse.BCSR.fromdense(a, nse=24)
    return matrix @ x, matrix @ x[:, 0]


SINGULAR = *np.float32([[0, 1, 1], [1, 2, 1], [1, 1, 0]]), f(3, 2)
ODD = np.float32([2, np.nan, -0.0, 0, -np.inf, 9, 2])
MASK = np.random.default_rng(0).random((16, 16)) < 0.5

CASES = {
    "dot_batched": (lambda a, b: jnp.einsum("ibj,kjb->kbi", a, b), f(2, 3, 4), f(5, 4, 3)),
    "dot_widening": (
        lambda a: jnp.dot(a, a, preferred_element_type=np.int32),
        np.int8([[99, 90]] * 2),
    ),
    "dot_algorithm": (lambda a: jnp.dot(a, a, precision="F32_F32_F32"), f(3, 3)),
    "convolution_strided": (
        with_gradient(convolve(window_strides=(2, 1))),
        f(2, 3, 7, 6),
        f(4, 3, 3, 2),
    ),
    "convolution_grouped": (
        jax.grad(lambda x, w: jnp.sum(convolve(feature_group_count=2)(x, w) ** 2), (0, 1)),
        f(2, 4, 5, 5),
        f(6, 2, 3, 3),
    ),
    "convolution_dilated": (
        convolve(padding=((2, -1), (0, 1)), lhs_dilation=(2, 1), rhs_dilation=(1, 2)),
        f(1, 2, 5, 6),
        f(3, 2, 2, 2),
    ),
    "pooling": (with_gradient(pooled), f(5, 6)),
    "pooling_tangent": (lambda x, t: jax.jvp(pooled, (x,), (t,)), f(5, 6), f(5, 6) ** 2),
    "cumulative": (
        lambda x: (x.cumsum(0), lax.cummax(x, 1, True), lax.cumlogsumexp(x, 1)),
        f(5, 7),
    ),
    "take": (
        lambda x, at: (x[at], x[:, at], x[at, at], jnp.take(x, at, 0)),
        f(4, 5),
        i(3, -1, 0, 7),
    ),
    "take_batched": (jax.vmap(lambda x, at: x[at]), f(3, 5, 2), i(4, 0, 2)),
    "slices_batched": (
        jax.vmap(lambda x, at: lax.dynamic_slice(x, (at,), (2,))),
        f(3, 5),
        i(9, 0, 2),
    ),
    "set": (lambda x, at: (x.at[at].set(1), x.at[1:3, at].mul(2)), f(4, 5), i(3, 9, 0)),
    "add_repeated": (lambda x, at, y: x.at[at].add(y), f(4, 5), i(1, 1, -9), f(3, 5)),
    "add_batched": (jax.vmap(lambda x, at: x.at[at].add(1)), f(3, 5), i(4, 0, 7)),
    "apply": (lambda x, at: x.at[at].apply(jnp.sin), f(5), i(1, 1, 3)),
    "update_clamped": (
        lambda x, y, at: lax.dynamic_update_slice(x, y, at),
        f(4, 5),
        f(2, 2),
        i(9, -2),
    ),
    "update_narrow": (
        lambda x, at: lax.dynamic_update_slice(x, x[:2] * 2, at),
        f(300),
        np.uint8([255]),
    ),
    "take_at_high_rank": (
        lambda x, at: (x[at], x.at[at].add(x[0])),
        f(3, 2, *[1] * 6, 2),
        i(2, 0, 2, 7).reshape(2, *[1] * 6, 2),
    ),
    "take_at_the_highest_rank": (
        lambda x, at: (x[at, 1:, ..., at], x.at[at, 1:, ..., at].mul(3), x.at[at].set(1)),
        f(3, 3, 2, *[1] * 11, 2, 4),
        i(2, -1, 0, 3),
    ),
    "layout": (lambda x: (x[::-2, 1::3].T, jnp.roll(x, 2), jnp.pad(x, 2, "reflect")), f(5, 7)),
    "pad": (lambda x: lax.pad(x, np.float32(7), ((-1, 2, 1), (3, -2, 2))), f(3, 4)),
    "sort": (lambda x: (jnp.sort(x), jnp.argsort(x), jnp.argsort(x, descending=True)), ODD),
    "sort_two_keys": (lambda a, b: lax.sort((a, b), num_keys=2), i(2, 1, 2, 1, 0, 2, 1), ODD),
    "sort_complex": (lambda x: jnp.sort(jnp.round(x) + 1j * x[::-1], 0), f(6, 2)),
    "top_k": (lambda x: lax.top_k(x, 3), f(2, 9)),
    "approximate_top_k": (lambda x: (lax.approx_max_k(x, 2), lax.approx_min_k(x, 3, 0)), f(6, 9)),
    "search": (lambda x: (jnp.searchsorted(jnp.sort(x), x), jnp.median(x), x.argmin()), f(9)),
    "unique": (lambda x: (jnp.unique(x, size=3), jnp.bincount(x, length=5)), i(4, 1, 4, 2)),
    "reduce_from_five": (lambda x: lax.reduce(x, np.float32(5), lax.max, (1,)), 4 * f(6, 3)),
    "reduce_bits": (
        lambda x: (jnp.bitwise_xor.reduce(x), jnp.any(x > 4), jnp.all(x > 4)),
        i(3, 5, 9),
    ),
    "bf16_sum": (lambda x: jnp.sum(x), np.ones(4096, jnp.bfloat16)),
    "mask_constant": (lambda x: jnp.where(MASK, x, 0), f(16, 16)),
    "switch": (
        lambda n, x: [lax.switch(k, (jnp.sin, jnp.cos, abs), x) for k in n],
        i(-1, 1, 5),
        f(3),
    ),
    "scan": (
        with_gradient(lambda x: lax.scan(lambda c, y: (c * y, c), 1.0, x, reverse=True)[1]),
        f(6),
    ),
    "while_batched": (
        jax.vmap(lambda n: lax.while_loop(lambda k: k < 50, lambda k: 3 * k, n)),
        i(1, 70),
    ),
    "checkpoint": (with_gradient(jax.checkpoint(lambda x: jnp.tanh(jnp.sin(x)))), f(4)),
    "composite": (lax.composite(lambda x: x * x + 1, name="my.square"), f(4)),
    "barrier": (lambda x: lax.optimization_barrier((x, -x)), f(2)),
    "placed": (lambda x: (placed(x) + 1, on_each_shard(x)), f(4)),
    "narrowing": (lambda x: lax.bitcast_convert_type(x, np.uint8), f(3)),
    "widening": (lambda x: lax.bitcast_convert_type(x, np.int32), np.int8([[1, -2, 3, -4]])),
    "precision": (lambda x: lax.reduce_precision(x, 5, 3), f(9)),
    "special": (lambda x: (special.erf(x), special.gammaln(x), jnp.arcsinh(x), jnp.tan(x)), f(9)),
    "series": (lambda x: (special.zeta(x * x + 2, 1.5), special.polygamma(1, x * x + 1)), f(5)),
    "tridiagonal_perturbed": (solve_perturbed, f(2, 6), f(2, 6) / 9, -f(2, 6), f(2, 6, 3)),
    # The sign of a solution is arbitrary where the matrix is singular.
    "tridiagonal_singular": (lambda *system: abs(solve_perturbed(*system)), *SINGULAR),
    "tridiagonal_complex": (
        lambda a, b: solve_perturbed(a, 1j * a + 1, -a, 1j * b),
        f(5) + 1j,
        f(5, 2),
    ),
    "sparse": (
        sparse_products,
        f(6, 5) * MASK[:6, :5] * i(0, 1, 0, 0, 1, 1)[:, None].astype(bool),
        f(5, 3),
    ),
    "fft": (lambda x: (jnp.fft.rfft2(x), jnp.fft.ifft(x, axis=0)), f(6, 5)),
    "empty": (lambda x: (x.sum(0), x.T @ x, jnp.sort(x, 0), jnp.concatenate([x, x])), f(0, 3)),
}


def generic(lowered):
    printed = io.StringIO()
    operation = lowered.compiler_ir().operation
    operation.print(file=printed, print_generic_op_form=True, enable_debug_info=True)
    return printed.getvalue()


def leaves(results):
    return [np.asarray(x) for x in jax.tree.leaves(results)]


@pytest.mark.parametrize("name", CASES)
def test_matches_jax_in_both_forms(name):
    function, *arguments = CASES[name]
    jitted = jax.jit(function, keep_unused=True)
    lowered = jitted.lower(*arguments)
    expected = leaves(jitted(*arguments))
    for text in lowered.as_text(), generic(lowered):
        for got, want in zip(leaves(frit.parse(text)(*arguments)), expected, strict=True):
            if want.dtype.kind in "fc":
                np.testing.assert_allclose(got, want, rtol=2e-5, atol=2e-5, strict=True)
            else:
                np.testing.assert_array_equal(got, want, strict=True)


@pytest.mark.parametrize("implementation", ["threefry2x32", "rbg"])
def test_random_numbers_have_the_bits_of_jax(implementation):
    def draw(key):
        keys = random.split(random.fold_in(key, 7), 3)
        return (
            random.key_data(keys),
            random.bits(keys[0], (5, 3)),
            random.bits(keys[0], (7,), np.uint8),
            random.uniform(keys[1], (33,)),
            random.randint(keys[2], (9,), -5, 1000),
            random.permutation(key, 20),
        )

    key = random.key(0, impl=implementation)
    text = jax.export.export(jax.jit(draw))(key).mlir_module()
    for got, want in zip(
        frit.parse(text)(np.asarray(random.key_data(key))), draw(key), strict=True
    ):
        np.testing.assert_array_equal(got, want, strict=True)


@pytest.mark.parametrize("dtype", [np.int8, np.uint16, np.int32, np.uint32, np.int64, np.uint64])
def test_the_high_half_of_a_product(dtype):
    info = np.iinfo(dtype)
    x, y = np.random.default_rng(0).integers(info.min, info.max, (2, 50), dtype, endpoint=True)
    x[:4], y[:4] = [info.min, info.max] * 2, [info.min] * 2 + [info.max] * 2
    expected = [a * b >> info.bits for a, b in zip(x.tolist(), y.tolist(), strict=True)]
    assert on_frit(lax.mulhi, x, y).tolist() == expected


@pytest.mark.parametrize(
    ("a", "b", "sizes", "contracted", "batch", "ragged", "group"),
    [
        (f(7, 3), f(3, 3, 2), i(2, 0, 4), ([1], [1]), [], 0, [0]),
        (f(2, 5, 3), f(2, 2, 3, 4), i(1, 4, 3, 2).reshape(2, 2), ([2], [2]), [0], 1, [1]),
        (f(2, 3, 5), f(2, 5, 4), i(1, 4, 3, 2).reshape(2, 2), ([2], [1]), [0], 2, []),
        (f(4, 3, 5), f(4, 5, 2), i(1, 3), ([2], [1]), [0], 0, []),
    ],
)
def test_ragged_products_as_they_are_exported_for_a_tpu(
    a, b, sizes, contracted, batch, ragged, group
):
    axes = lax.RaggedDotDimensionNumbers((contracted, (batch, batch)), [ragged], group)
    product = jax.jit(lambda *operands: lax.ragged_dot_general(*operands, axes), keep_unused=True)
    text = product.trace(a, b, sizes).lower(lowering_platforms=("tpu",)).as_text()
    assert "chlo.ragged_dot" in text
    np.testing.assert_allclose(
        frit.parse(text)(a, b, sizes), product(a, b, sizes), atol=1e-5, strict=True
    )


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.int8, np.uint32])
def test_uniform_numbers_without_a_key_differ_by_op_and_by_turn(dtype):
    def draws(low, high):
        def draw(*_):
            return lax.rng_uniform(low, high, (1000,))

        turns = jnp.arange(3)
        nested = lax.map(lambda _: lax.map(draw, turns), turns)
        return jnp.concatenate([jnp.stack([draw(), draw()]), *nested])

    rows = on_frit(draws, dtype(3), dtype(11))
    assert len(np.unique(rows, axis=0)) == 11
    counts = np.bincount(rows.astype(int).ravel())
    np.testing.assert_allclose(counts, [0] * 3 + [rows.size / 8] * 8, rtol=0.1)
    np.testing.assert_array_equal(rows, on_frit(draws, dtype(3), dtype(11)))


def test_a_reduction_may_have_a_loop_in_its_body():
    x = i(12, 18, 8, 30, 20, 9).reshape(3, 2)
    text = jax.jit(lambda x: lax.reduce(x, 0, jnp.gcd, (0,))).lower(x).as_text()
    np.testing.assert_array_equal(frit.parse(text)(x), np.gcd.reduce(x))


def test_python_callbacks_are_refused_by_name():
    text = jax.jit(lambda x: jax.debug.print("{}", x)).lower(f(2)).as_text()
    with pytest.raises(frit.Error, match="calls back into Python"):
        frit.parse(text)


def test_dynamic_shapes_are_refused():
    shape = jax.ShapeDtypeStruct(jax.export.symbolic_shape("n"), np.float32)
    with pytest.raises(frit.Error, match="dynamic shape"):
        frit.parse(jax.export.export(jax.jit(jnp.sin))(shape).mlir_module())
