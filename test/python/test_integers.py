"""A Python int that is an argument means what it does without frit, however large."""

import numpy as np
import pytest
from support import assert_matches

import frit

BYTES = np.array([1, 2, 200], np.uint8)
NUMBERS = [3, 0, 255, 256, -1, -3, 70, 2**31, 2**62, -(2**63), 2**63, 2**64 - 1, 10**30, True, 3]


def written(x, n):
    y = x.copy()
    y[1] = n
    return y


@pytest.mark.parametrize(
    "function",
    [
        lambda x, n: x + n,
        lambda x, n: x - (-n),
        lambda x, n: x * (n // 2 + 1),
        lambda x, n: x + (n > 0) * 300,
        lambda x, n: np.maximum(x.astype(np.int32), n),
        lambda x, n: x.astype(np.int64) + n,
        lambda x, n: x.astype(np.uint64) + n,
        lambda x, n: x.astype(np.int8) ** (n % 7 - 3),
        lambda x, n: x.astype(np.float32) * n,
        lambda x, n: np.full_like(x, n),
        lambda x, n: x + (n * 6364136223846793005 + 1) % 50,
        lambda x, n: x + (1 << n % 100) % 50,
        lambda x, n: x * 2.0 * 2 ** (n % 100 - 10),
        lambda x, n: x * 1.0 * (abs(n) + 1) ** -1,
        lambda x, n: x + ((n * 7 + 1) % 2**64 >> 60),
        written,
    ],
)
def test_it_gives_numpys_result_or_refuses_as_numpy_does(function):
    compiled = frit.jit(function)
    for n in NUMBERS:
        try:
            want = function(BYTES, n)
        except (OverflowError, ValueError):
            with pytest.raises(frit.Error, match=r"test_integers\.py.*(does not fit|negative)"):
                compiled(BYTES, n)
        else:
            assert_matches(compiled(BYTES, n), want)


def test_it_is_checked_inside_bodies_and_nestings():
    @frit.jit
    def function(x, settings):
        y = frit.fori_loop(0, 2, lambda i, y: y + settings["step"], x)
        return frit.cond(y[0] > 0, lambda n: y + n, lambda n: y, settings["last"])

    assert_matches(function(BYTES, {"step": 1, "last": 2}), BYTES + 4)
    for settings in ({"step": 300, "last": 2}, {"step": 1, "last": 300}):
        with pytest.raises(frit.Error, match="300 does not fit u8"):
            function(BYTES, settings)


def test_those_that_fit_share_a_program():
    table = np.arange(1000).astype(np.uint8)
    function = frit.jit(lambda x, n: (np.clip(x[n + 1], 0, n) + n % 5, x[0] < n, 10 // n))
    function(table, 0)
    traces = frit.cache_info().traces
    for n in range(1, 999, 37):
        assert_matches(function(table, n), function.__wrapped__(table, n))
    assert frit.cache_info().traces == traces
