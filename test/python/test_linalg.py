"""JAX's linear algebra and Fourier transforms, exported and run by frit."""

import functools

import numpy as np
import pytest

import frit

jax = pytest.importorskip("jax")
jnp, linalg = jax.numpy, jax.lax.linalg

DTYPES = [np.float32, np.float64, np.complex64, np.complex128]
# Orders on both sides of where our kernels and LAPACK change method.
SQUARES = [(1, 1), (5, 3, 3), (70, 3, 3), (2, 2, 13, 13), (2, 41, 41), (150, 150)]
OBLONGS = [(1, 1), (4, 3, 2), (64, 4, 2), (65, 2, 3), (2, 7, 19), (45, 33), (200, 140), (3, 600)]

pytestmark = pytest.mark.usefixtures("double_precision")
each_dtype = pytest.mark.parametrize("dtype", DTYPES)


@pytest.fixture
def double_precision():
    with jax.enable_x64():
        yield


def normal(shape, dtype, seed=0):
    parts = np.random.default_rng(seed).normal(size=(2, *shape))
    return (parts[0] + 1j * parts[1] if np.dtype(dtype).kind == "c" else parts[0]).astype(dtype)


def adjoint(a):
    return a.conj().swapaxes(-1, -2)


def well_conditioned(shape, dtype):
    return normal(shape, dtype) / (4 * shape[-1] ** 0.5) + np.eye(*shape[-2:], dtype=dtype)


def run(function, *arguments):
    results = frit.parse(jax.jit(function, keep_unused=True).lower(*arguments).as_text())(
        *arguments
    )
    return results if isinstance(results, tuple) else (results,)


def assert_close(found, expected):
    expected = np.asarray(expected)
    assert found.shape == expected.shape
    if found.dtype.kind == "i":
        np.testing.assert_array_equal(found, expected)
        return
    size = max(found.shape[-2:], default=1)
    scale = np.abs(np.nan_to_num(expected)).max(initial=0)
    np.testing.assert_allclose(
        found, expected, 0, np.finfo(found.dtype).eps * (30 + 3 * size) * scale
    )


def check(function, *arguments):
    expected = jax.tree.leaves(jax.jit(function)(*arguments))
    for found, wanted in zip(run(function, *arguments), expected, strict=True):
        assert_close(found, wanted)


def assert_unitary_columns(q):
    assert_close(adjoint(q) @ q, np.broadcast_to(np.eye(q.shape[-1]), (adjoint(q) @ q).shape))


@each_dtype
@pytest.mark.parametrize("shape", SQUARES)
def test_solvers(shape, dtype):
    def solvers(a, b):
        factor = jnp.linalg.cholesky(a @ adjoint(a))
        return factor, jnp.linalg.solve(a, b), jnp.linalg.inv(a), jnp.linalg.slogdet(a * 2)

    check(solvers, well_conditioned(shape, dtype), normal((*shape[:-1], 3), dtype))


@each_dtype
@pytest.mark.parametrize(
    ("count", "order", "width"),
    [(2, 3, 1), (2, 14, 5), (2, 70, 1), (2, 140, 67), (67, 1, 2), (100, 4, 3)],
)
def test_every_triangular_system(count, order, width, dtype):
    def systems(a, b):
        return [
            linalg.triangular_solve(
                a,
                b if left else b.mT,
                left_side=left,
                lower=lower,
                transpose_a=form > 0,
                conjugate_a=form > 1,
                unit_diagonal=form == 1,
            )
            for left in (False, True)
            for lower in (False, True)
            for form in range(3)
        ]

    a, b = well_conditioned((count, order, order), dtype), normal((count, order, width), dtype)
    check(systems, a, b)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("order", [1, 2, 3, 4])
def test_stacks_of_tiny_matrices_pivot_and_fail_alone(order, dtype):
    def factor(a, s):
        return *linalg.lu(a), jnp.linalg.cholesky(s), jnp.linalg.cholesky(s, upper=True)

    a, b = well_conditioned((9, 11, order, order), dtype), normal((9, 11, order, 2), dtype)
    s = a @ a.mT
    a = np.take_along_axis(s, normal((9, 11, order, 1), dtype).argsort(-2), -2)
    assert_close(frit.jit(np.linalg.solve)(a, b), np.linalg.solve(a, b))
    a[0, 1], a[0, 2, :, 0], s[0, 3], s[0, 4, -1, -1], s[0, 5, 0, 0] = 0, 0, 0, -1, np.nan
    check(factor, a, s)


@each_dtype
@pytest.mark.parametrize("shape", OBLONGS)
def test_lu_and_qr(shape, dtype):
    def factor(a):
        packed, scales = jnp.linalg.qr(a, mode="raw")
        return (
            *linalg.lu(a),
            *linalg.qr(a),
            *linalg.qr(a, pivoting=True, full_matrices=False),
            linalg.ormqr(packed.mT, scales, a, transpose=True),
        )

    a = normal(shape, dtype)
    lu, _, rows, q, r, thin_q, thin_r, columns, rotated = run(factor, a)
    k = min(shape[-2:])
    lower = np.tril(lu, -1)[..., :k] + np.eye(shape[-2], k, dtype=dtype)
    assert_close(lower @ np.triu(lu)[..., :k, :], np.take_along_axis(a, rows[..., None], -2))
    assert_close(q @ r, a)
    assert_unitary_columns(q)
    assert_close(thin_q @ thin_r, np.take_along_axis(a, columns[..., None, :], -1))
    assert_close(rotated, r)


@each_dtype
@pytest.mark.parametrize("shape", OBLONGS)
def test_svd(shape, dtype):
    def factor(a):
        by_qr = linalg.svd(a, full_matrices=False, algorithm=linalg.SvdAlgorithm.QR)
        return *linalg.svd(a), *linalg.svd(a, full_matrices=False), *by_qr, jnp.linalg.svdvals(a)

    a, k = normal(shape, dtype), min(shape[-2:])
    *factors, values = run(factor, a)
    assert_close(values, np.linalg.svd(a, compute_uv=False))
    for u, s, vh in zip(factors[::3], factors[1::3], factors[2::3], strict=True):
        assert_close(u[..., :k] * s[..., None, :] @ vh[..., :k, :], a)
        assert_unitary_columns(u)
        assert_unitary_columns(adjoint(vh))


@each_dtype
@pytest.mark.parametrize("shape", SQUARES)
@pytest.mark.parametrize("lower", [False, True])
def test_hermitian_factorisations_read_one_triangle(shape, dtype, lower):
    def factor(a):
        return *linalg.eigh(a, lower=lower, symmetrize_input=False), *linalg.tridiagonal(
            a, lower=lower
        )[1:3]

    a = normal(shape, dtype)
    a += adjoint(a)
    is_read = np.tri(shape[-1], dtype=bool)
    vectors, values, diagonal, beside = run(
        factor, np.where(is_read if lower else is_read.T, a, np.nan)
    )
    assert_close(values, np.linalg.eigvalsh(a))
    assert_close(vectors * values[..., None, :] @ adjoint(vectors), a)
    i = np.arange(shape[-1])
    band = np.zeros(shape)
    band[..., i, i], band[..., i[1:], i[:-1]] = diagonal, beside
    assert_close(values, np.linalg.eigvalsh(band))


@each_dtype
@pytest.mark.parametrize("shape", SQUARES)
def test_general_eigenproblems(shape, dtype):
    def factor(a):
        return *linalg.eig(a), *linalg.schur(a), *jax.scipy.linalg.hessenberg(a, calc_q=True)

    a = normal(shape, dtype)
    values, left, right, t, z, h, q = run(factor, a)
    assert_close(right * values[..., None, :], a @ right)
    assert_close(values[..., None] * adjoint(left), adjoint(left) @ a)
    assert_close(np.linalg.norm(right, axis=-2), np.ones(values.shape))
    assert_close(z @ np.triu(t, -1) @ adjoint(z), a)
    assert_close(q @ np.triu(h, -1) @ adjoint(q), a)


@each_dtype
def test_tridiagonal_solve_and_least_squares(dtype):
    below, diagonal, above = normal((3, 2, 30), dtype)
    check(linalg.tridiagonal_solve, below, diagonal + 8, above, normal((2, 30, 4), dtype))
    check(lambda a, b: jnp.linalg.lstsq(a, b)[0], normal((20, 5), dtype), normal((20,), dtype, 1))


@pytest.mark.parametrize("shape", [(0, 3, 3), (2, 0, 0)])
def test_empty_stacks_and_matrices(shape):
    check(lambda a: (jnp.linalg.cholesky(a), jnp.linalg.qr(a), jnp.linalg.inv(a)), np.ones(shape))


@each_dtype
def test_large_factorisations_are_right_and_the_same_on_any_threads(dtype):
    a, b = well_conditioned((395, 395), dtype), normal((395, 130), dtype)
    square = a @ adjoint(a)
    indefinite = square - np.diag(np.arange(395) == 300).astype(dtype) * 9

    def factor(a, b, square, indefinite):
        return jnp.linalg.solve(a, b), *map(jnp.linalg.cholesky, (square, indefinite))

    solution, lower, failed = shared = run(factor, a, b, square, indefinite)
    assert_close(solution, np.linalg.solve(a, b))
    assert_close(lower, np.linalg.cholesky(square))
    assert np.isnan(failed[np.tril_indices(395)]).all()
    frit.set_thread_count(1)
    try:
        alone = run(factor, a, b, square, indefinite)
    finally:
        frit.set_thread_count(0)
    assert [x.tobytes() for x in alone] == [x.tobytes() for x in shared]


def test_cholesky_is_exact_or_nan():
    (factors,) = run(jnp.linalg.cholesky, np.float32([[[4, 2], [2, 10]], [[1, 2], [2, 1]]]))
    np.testing.assert_array_equal(factors, [[[2, 0], [1, 3]], [[np.nan, 0], [np.nan, np.nan]]])


@each_dtype
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_matrix_that_is_not_finite_spoils_only_itself(dtype, bad):
    def spectra(a):
        return linalg.svd(a)[1], linalg.eigh(a)[1], linalg.eig(a)[0], linalg.schur(a)[0]

    a = normal((2, 30, 30), dtype)
    a[0, 7, 3] = bad
    for result in run(spectra, a):
        assert np.isnan(result[0]).all()
        assert np.isfinite(result[1]).all()


def test_an_unknown_custom_call_is_refused_by_name():
    with pytest.raises(frit.Error, match="@my_kernel is unknown"):
        run(jax.ffi.ffi_call("my_kernel", jax.ShapeDtypeStruct((2,), np.float32)), np.ones(2))


def test_operands_that_do_not_suit_a_routine_are_refused():
    text = (
        jax.jit(functools.partial(linalg.triangular_solve, left_side=True))
        .lower(np.eye(3), np.ones((3, 2)))
        .as_text()
    )
    with pytest.raises(frit.Error, match=r"trsm: cannot take \(f64\[3,3\], f64\[3,2\]\)"):
        frit.parse(text.replace("side = 76", "side = 82"))


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
@pytest.mark.parametrize(
    "shape",
    [(1,), (3, 2), (19, 7), (33, 64), (18, 360), (2, 1009), (77,), (8192,), (17, 1000), (5, 6, 9)],
)
def test_fourier_transforms(shape, dtype):
    def transforms(xp, z):
        n = shape[-1]
        along_rows = xp.fft.fft(z), xp.fft.ifft(z), xp.fft.rfft(z.real), xp.fft.irfft(z, n)
        return (
            *along_rows,
            xp.fft.fftn(z),
            xp.fft.irfftn(xp.fft.rfftn(z.real), shape, range(len(shape))),
        )

    z = normal(shape, dtype)
    for found, expected in zip(
        run(functools.partial(transforms, jnp), z), transforms(np, z.astype(complex)), strict=True
    ):
        np.testing.assert_allclose(
            found, expected, 0, 8 * np.finfo(dtype).eps * np.abs(expected).max()
        )
