"""The special functions that libm lacks, against mpmath and SciPy."""

import functools

import mpmath
import numpy as np
import pytest
from engines import single_op
from scipy import special

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
FLOATS = [np.float32, np.float64]


def errors(name, reference, dtype, *arguments):
    """In ULP of the exact result."""
    arguments = [x.astype(dtype) for x in arguments]
    with mpmath.workprec(200):
        exact = [
            reference(*map(mpmath.mpf, row))
            for row in zip(*(x.tolist() for x in arguments), strict=True)
        ]
        gaps = [
            float(abs(got - y))
            for got, y in zip(single_op(name, *arguments).tolist(), exact, strict=True)
        ]
    return np.array(gaps) / np.spacing(abs(np.array(exact, float)).astype(dtype))


def spread(low, high, count=500, seed=0):
    return np.random.default_rng(seed).uniform(low, high, count)


def around_roots(function, brackets):
    """The doubles that are nearest to the root in each bracket, and others further and further."""
    steps = np.round(1.7 ** np.arange(-2, 66, 2))
    with mpmath.workprec(120):
        roots = [float(mpmath.findroot(function, b, "bisect", verify=False)) for b in brackets]
    return np.concatenate([x + side * steps * np.spacing(x) for x in roots for side in (-1, 1)])


def log_of_gamma(x):
    return mpmath.loggamma(x).real


def whole_zeta(s, q):
    """Far quicker than mpmath's own, and it takes a negative q."""
    return (-1) ** s * mpmath.psi(s - 1, q) / mpmath.factorial(s - 1)


@pytest.mark.parametrize("dtype", FLOATS)
def test_lgamma_among_its_negative_roots(dtype):
    halves = [(-k / 2 - 1e-9, -k / 2 - 0.5 + 1e-9) for k in range(4, 10)]
    x = np.concatenate([spread(-6, 0), around_roots(log_of_gamma, halves)]).astype(dtype)
    assert errors("chlo.lgamma", log_of_gamma, dtype, x[x % 1 != 0]).max() <= 3


@pytest.mark.parametrize("dtype", FLOATS)
def test_digamma(dtype):
    x = np.concatenate(
        [spread(0, 4), 2 ** spread(-60, 60), 1.4616321449683623 + spread(-1e-6, 1e-6)]
    )
    assert errors("chlo.digamma", mpmath.digamma, dtype, x).max() <= 3
    roots = around_roots(mpmath.digamma, [(-k - 0.99, -k - 0.01) for k in (0, 1, 2, 40)] + [(1, 2)])
    x = np.concatenate([spread(-20, 0), -(2 ** spread(-60, 10)), roots]).astype(dtype)
    assert errors("chlo.digamma", mpmath.digamma, dtype, x[x % 1 != 0]).max() <= 3


@pytest.mark.parametrize("dtype", FLOATS)
def test_logistic(dtype):
    x = np.concatenate([spread(-8, 8), spread(-750, 40), spread(-104, -80)])
    assert errors("stablehlo.logistic", mpmath.sigmoid, dtype, x).max() <= 3


@pytest.mark.parametrize("dtype", FLOATS)
def test_bessel_i1e(dtype):
    x = np.concatenate([spread(-30, 30), 2 ** spread(-60, 60)])
    assert (
        errors(
            "chlo.bessel_i1e", lambda x: mpmath.besseli(1, x) * mpmath.exp(-abs(x)), dtype, x
        ).max()
        <= 3
    )


@pytest.mark.parametrize("dtype", FLOATS)
def test_zeta_and_polygamma(dtype):
    n, q = np.floor(spread(1, 8, 200, 1)), 2 ** spread(-8, 8, 200)
    assert errors("chlo.zeta", mpmath.zeta, dtype, spread(1, 12, 200, 1), q).max() <= 3
    assert errors("chlo.polygamma", mpmath.psi, dtype, n - 1, q).max() <= 3
    assert errors("chlo.polygamma", mpmath.psi, dtype, n, -q).max() <= 3
    assert errors("chlo.zeta", whole_zeta, dtype, n + 1, -q).max() <= 3


def test_polygamma_of_a_high_order_is_in_range_when_its_factors_are_not():
    n = np.floor(spread(8, 200, 100, 1))
    assert errors("chlo.polygamma", mpmath.psi, np.float64, n, n * spread(0.2, 2, 100)).max() <= 3


@pytest.mark.parametrize("n", [2, 6])
def test_polygamma_among_its_negative_roots(n):
    x = around_roots(functools.partial(mpmath.psi, n), [(-0.6, -0.4), (-3.6, -3.4)])
    assert errors("chlo.polygamma", mpmath.psi, np.float64, np.full_like(x, n), x).max() <= 3


def test_poles_and_limits():
    x = np.array([np.inf, -np.inf, np.nan, -3, 0, -0.0])
    np.testing.assert_equal(single_op("chlo.digamma", x), [np.inf] + [np.nan] * 5)
    np.testing.assert_allclose(single_op("stablehlo.logistic", x), special.expit(x), 1e-15)
    np.testing.assert_allclose(single_op("chlo.bessel_i1e", x), special.i1e(x), 1e-15)
    x, q = np.array([[1, 0.5, 2, 2.5, 2, np.nan, 400], [3, 3, -1, -0.5, np.inf, 1, 1]])
    np.testing.assert_equal(
        single_op("chlo.zeta", x, q), [np.inf, np.nan, np.inf, np.nan, 0, np.nan, 1]
    )
    n, x = np.array([[1, 2, 1, 1.5, -1, 0, 1, 3], [-2, -2, np.inf, 1, 1, 0, np.nan, 1e-300]])
    np.testing.assert_equal(
        single_op("chlo.polygamma", n, x), [np.inf, np.nan, 0, *[np.nan] * 4, np.inf]
    )
