"""Elementwise arithmetic and conversions on every real type, bit for bit."""

import ctypes
import os
import platform
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from engines import exported, on_frit, on_xla, single_op
from jax import lax
from jax import numpy as jnp
from ml_dtypes import bfloat16, finfo

import frit

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

INTEGERS = [np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16, np.uint32, np.uint64]
FLOATS = [np.float16, bfloat16, np.float32, np.float64]
COMPARISONS = [lax.eq, lax.ne, lax.lt, lax.le, lax.gt, lax.ge]
IS_X86 = platform.machine() == "x86_64"


def assert_same(got, want, name=""):
    got, want = np.asarray(got), np.asarray(want)
    assert got.dtype == want.dtype, name
    if got.dtype in FLOATS:
        got, want = got.astype(np.float64), want.astype(np.float64)
        np.testing.assert_array_equal(
            np.signbit(got) & (got == 0), np.signbit(want) & (want == 0), name
        )
    np.testing.assert_array_equal(got, want, name)


def noise(dtype, count, seed=0):
    return np.frombuffer(np.random.default_rng(seed).bytes(count * np.dtype(dtype).itemsize), dtype)


def edges(dtype):
    if dtype in FLOATS:
        limits = finfo(dtype)
        sizes = [
            0,
            0.5,
            1,
            1.5,
            2,
            2.5,
            3,
            limits.smallest_subnormal,
            limits.tiny,
            limits.max,
            np.inf,
            np.nan,
        ]
        return np.array([sign * float(size) for size in sizes for sign in (1, -1)]).astype(dtype)
    limits = np.iinfo(dtype)
    numbers = [0, 1, 2, 3, 7, limits.bits - 1, limits.bits, -1, -2, -7, limits.min, limits.max]
    return np.array([number % 2**limits.bits for number in numbers], np.uint64).astype(dtype)


def pairs(dtype):
    x, y = (grid.ravel() for grid in np.meshgrid(edges(dtype), edges(dtype)))
    small = np.random.default_rng(2).uniform(0, 100, (2, 500)).astype(dtype)
    return np.concatenate([x, noise(dtype, 500), small[0]]), np.concatenate(
        [y, noise(dtype, 500, 1), small[1]]
    )


def assert_like_xla(function, *arguments):
    for i, (got, want) in enumerate(
        zip(on_frit(function, *arguments), on_xla(function, *arguments), strict=True)
    ):
        assert_same(got, want, f"result {i}")


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integer_ops_match_xla_and_never_trap(dtype):
    unary = [lax.neg, lax.bitwise_not, lax.population_count, lax.clz, lax.sign, jnp.abs]
    binary = [
        lax.add,
        lax.sub,
        lax.mul,
        lax.max,
        lax.min,
        lax.bitwise_and,
        lax.bitwise_or,
        lax.bitwise_xor,
    ]
    partial = [
        lax.div,
        lax.rem,
        lax.shift_left,
        lax.shift_right_logical,
        lax.shift_right_arithmetic,
    ]
    x, y = pairs(dtype)
    assert_like_xla(
        lambda x, y: [f(x) for f in unary] + [f(x, y) for f in binary + partial + COMPARISONS], x, y
    )
    assert_like_xla(lambda x: [f(x, constant) for f in partial for constant in edges(dtype)], x)
    assert_like_xla(
        lambda x, y: [f(x, y) for f in partial], x[0] + dtype(np.iinfo(dtype).min), ~y[0]
    )


@pytest.mark.parametrize("dtype", INTEGERS)
def test_integer_powers_wrap(dtype):
    x, y = pairs(dtype)
    of_negative = np.where((x == 1) | (x + 1 == 0), x ** (y & 1), 0)
    assert_same(
        single_op("stablehlo.power", x, y), np.where(y < 0, of_negative, x ** np.maximum(y, 0))
    )


def test_bool_ops_match_xla():
    binary = [lax.max, lax.min, lax.bitwise_and, lax.bitwise_or, lax.bitwise_xor, *COMPARISONS]
    x, y = np.array([[0, 0, 1, 1], [0, 1, 0, 1]], bool)
    assert_like_xla(lambda x, y: [~x] + [f(x, y) for f in binary], x, y)


def maximum(x, y):
    return np.where((x == 0) & (y == 0), x + y, np.maximum(x, y))


FLOAT_OPS = {
    lax.add: np.add,
    lax.sub: np.subtract,
    lax.mul: np.multiply,
    lax.div: np.divide,
    lax.rem: np.fmod,
    lax.max: maximum,
    lax.min: lambda x, y: -maximum(-x, -y),
    lax.lt: np.less,
    lax.ge: np.greater_equal,
    lax.ne: np.not_equal,
    lambda x, y: lax.sqrt(x): lambda x, y: np.sqrt(x),
    lambda x, y: lax.floor(x): lambda x, y: np.floor(x),
    lambda x, y: lax.ceil(x): lambda x, y: np.ceil(x),
    lambda x, y: jnp.rint(x): lambda x, y: np.rint(x),
    lambda x, y: lax.is_finite(x): lambda x, y: np.isfinite(x),
    lambda x, y: lax.sign(x): lambda x, y: np.copysign(np.sign(x), x),
    lambda x, y: x * y - x: lambda x, y: x * y - x,
}


@pytest.mark.parametrize("dtype", FLOATS)
def test_float_ops_round_to_their_type_and_keep_subnormals(dtype):
    x, y = pairs(dtype)
    for i, (got, reference) in enumerate(
        zip(
            on_frit(lambda x, y: [f(x, y) for f in FLOAT_OPS], x, y),
            FLOAT_OPS.values(),
            strict=True,
        )
    ):
        assert_same(got, reference(x, y), f"op {i}")


@pytest.mark.parametrize("dtype", FLOATS)
def test_a_constant_operand_changes_nothing(dtype):
    x = pairs(dtype)[0]
    cases = [(f, c) for f in (lax.max, lax.min, lax.div) for c in edges(dtype)]
    results = on_frit(lambda x: [f(x, c) for f, c in cases], x)
    for got, (f, c) in zip(results, cases, strict=True):
        assert_same(got, FLOAT_OPS[f](x, np.full_like(x, c)), f"{f.__name__} with {c}")


@pytest.mark.parametrize("exponent", [0, 1, 2, 3, 4, -1, 0.5, -0.5, 1.5, 2.5])
def test_constant_powers(exponent):
    x = pairs(np.float32)[0]
    got = on_frit(lambda x: lax.pow(x, np.float32(exponent)), x)
    want = np.power(x.astype(np.float64), np.full(x.shape, float(exponent))).astype(np.float32)
    is_special = (want == 0) | ~np.isfinite(want)
    assert_same(got[is_special], want[is_special])
    np.testing.assert_array_max_ulp(got[~is_special], want[~is_special], 2)


@pytest.mark.parametrize("dtype", FLOATS)
def test_ops_on_the_bits_of_floats(dtype):
    x, y = pairs(dtype)
    assert_same(on_frit(lax.nextafter, x, y), np.where(x == y, y, np.nextafter(x, y)))
    formats = [(2, 0), (4, 3), (5, 2), (5, 10), (8, 7), (8, 23), (11, 52)]
    assert_like_xla(lambda x: [lax.round(x)] + [lax.reduce_precision(x, *f) for f in formats], x)


def nearest(number, dtype):
    """Rounds once, which NumPy's conversions do not always."""
    if not number or not np.isfinite(float(number)):
        return dtype(float(number))
    number, limits = Fraction(number), finfo(dtype)
    exponent = abs(number.numerator).bit_length() - number.denominator.bit_length()
    unit = Fraction(2) ** (max(exponent, limits.minexp) - limits.nmant)
    size = abs(round(number / unit) * unit)
    return dtype((np.inf if size > float(limits.max) else float(size)) * (1 if number > 0 else -1))


def saturated(number, dtype):
    limits = np.iinfo(dtype)
    return 0 if number != number else int(max(limits.min, min(number, limits.max)))


def hard_to_round(dtype):
    """Ties of every narrower format, and their neighbours."""
    ties = [
        (2 ** (bits + 1) + odd) << shift
        for bits in (7, 10, 23)
        for odd in (1, 3)
        for shift in (0, 6, 22, 38)
    ]
    numbers = [tie + step for tie in ties for step in (-1, 0, 1)] + [
        65519,
        65520,
        2**31,
        2**32,
        2**63,
    ]
    if dtype in INTEGERS:
        return np.array(numbers + [-number % 2**64 for number in numbers], np.uint64).astype(dtype)
    return (
        np.outer([1, -1, 2.0**-36, 2.0**-58, 2.0**-164], np.array(numbers, np.float64))
        .ravel()
        .astype(dtype)
    )


@pytest.mark.parametrize("source", INTEGERS + FLOATS)
def test_conversions_round_once_and_saturate(source):
    x = np.concatenate([edges(source), hard_to_round(source), noise(source, 200)])
    numbers = (x.astype(np.float64) if source in FLOATS else x).tolist()
    targets = [np.bool_, *INTEGERS, *FLOATS]
    results = on_frit(lambda x: [x.astype(target) for target in targets], x)
    for got, target in zip(results, targets, strict=True):
        if target in FLOATS:
            want = np.array([nearest(number, target) for number in numbers])
        elif target in INTEGERS and source in FLOATS:
            want = np.array([saturated(number, target) for number in numbers], target)
        else:
            want = x.astype(target)
        assert_same(got, want, target.__name__)


@pytest.mark.parametrize("dtype", FLOATS[:2])
def test_every_half_float(dtype):
    x = np.arange(2**16, dtype=np.uint16).view(dtype)
    wide, square, exponential = on_frit(lambda x: (x.astype(np.float32), x * x, lax.exp(x)), x)
    assert_same(wide, x.astype(np.float32))
    assert_same(square, x * x)
    steps = exponential.view(np.int16) - np.exp(x.astype(np.float64)).astype(dtype).view(np.int16)
    assert np.abs(steps[x == x]).max() <= 1 and np.isnan(exponential[x != x]).all()


@pytest.mark.parametrize("dtype", FLOATS)
def test_constants_keep_their_bits_through_print_and_parse(dtype):
    constants = np.array(
        [1 / 3, np.nan, np.inf, -np.inf, -0.0, finfo(dtype).smallest_subnormal]
    ).astype(dtype)
    first = frit.parse(exported(lambda: [jnp.asarray(constants), *map(jnp.asarray, constants)]))
    for function in first, frit.parse(first.ir()):
        whole, *scalars = function()
        assert whole.tobytes() == np.array(scalars).tobytes() == constants.tobytes()


def test_nan_wins_reductions_and_sorts_last():
    results = on_frit(
        lambda x: (x.max(), x.argmax(), x.argmin(), jnp.sort(x)), np.float32([2, np.nan, 9])
    )
    np.testing.assert_equal(results, (np.nan, 1, 1, [2, 9, np.nan]))


def test_the_positive_zero_is_the_greater():
    x = np.float32([0.0, -0.0])
    most, least = on_frit(lambda x, y: (jnp.maximum(x, y), jnp.minimum(x, y)), x, -x)
    assert not np.signbit(most).any()
    assert np.signbit(least).all()


def test_nothing_is_contracted_or_reassociated():
    def formulas(a, hundred, zero):
        return a * a - (1 + 2**-11), jnp.log(jnp.exp(hundred)), 1 / (zero + 0.0)

    assert on_frit(formulas, *np.float32([1 + 2**-12, 100, -0.0])) == (0, np.inf, np.inf)


@pytest.mark.skipif(not IS_X86, reason="sets MXCSR")
def test_the_hosts_flush_to_zero_changes_nothing_and_is_kept():
    libm, saved, after = ctypes.CDLL("libm.so.6"), (ctypes.c_uint32 * 2)(), (ctypes.c_uint32 * 2)()
    x = np.full(1 << 20, 3, np.uint32).view(np.float32)
    tiny = np.float32(1e-40)
    text = exported(lambda x: (x + x, jnp.sin(x) + tiny, x / tiny), x)
    libm.fegetmode(saved)
    flushing = (ctypes.c_uint32 * 2)(saved[0], saved[1] | 0x8040)
    libm.fesetmode(flushing)
    try:
        results = frit.parse(text)(x)
        libm.fegetmode(after)
    finally:
        libm.fesetmode(saved)
    assert after[1] & 0x8040 == 0x8040
    for got, want in zip(results, (x + x, x + tiny, x / tiny), strict=True):
        assert_same(got, want)


@pytest.mark.skipif(not IS_X86 or "FRIT_CPU" in os.environ, reason="chooses an x86 CPU")
def test_the_same_holds_in_machine_code_for_the_baseline():
    command = [sys.executable, "-m", "pytest", __file__, "-k", "round or half or powers_wrap"]
    subprocess.run(
        command, env=os.environ | {"FRIT_CPU": "x86-64", "FRIT_TIER": "machine"}, check=True
    )
