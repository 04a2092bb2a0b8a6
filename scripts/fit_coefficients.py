#!/usr/bin/env python3
"""Write lib/codegen/maths/coefficients.h to standard output. Needs NumPy and mpmath.

Each polynomial is a weighted minimax fit. Its coefficients are rounded one at a time, from the
constant term up, and the rest are fitted again to make up for it.
"""

import sys

import mpmath as mp
import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

mp.mp.prec = 200
PRECISIONS = (24, 53)
POINTS = 240


def rounded(x, bits, mode="n"):
    return mp.fadd(x, 0, prec=bits, rounding=mode)


def minimax(basis, target):
    """Lawson's iteration: least squares, with more weight each time where the error is large."""
    weights = np.ones(len(target))
    for _ in range(40):
        root = np.sqrt(weights)
        solution = np.linalg.lstsq(basis * root[:, None], target * root, rcond=None)[0]
        weights *= abs(basis @ solution - target) + 1e-300
        weights /= weights.max()
    return solution


def fit(function, weight, low, high, count, bits):
    """The coefficients, and the worst weighted error in units of 2^-bits."""
    angles = np.pi * (np.arange(POINTS) + 0.5) / POINTS
    domain = [float(low), float(high)]
    nodes = np.mean(domain) + np.ptp(domain) / 2 * np.cos(angles)
    wanted = [function(mp.mpf(x)) for x in nodes]
    weights = np.array([abs(float(weight(mp.mpf(x)))) for x in nodes])
    found = [mp.mpf(0)] * count

    def error():
        return weights * [
            float(y - mp.polyval(found[::-1], x)) for x, y in zip(nodes, wanted, strict=True)
        ]

    def improve(fixed):
        basis = [
            Chebyshev.basis(j, domain)(nodes) * nodes**fixed * weights for j in range(count - fixed)
        ]
        step = Chebyshev(minimax(np.transpose(basis), error()), domain).convert(kind=Polynomial)
        for j, change in enumerate(step.coef):
            found[fixed + j] += change

    improve(0)
    for fixed in range(count):
        improve(fixed)
        found[fixed] = rounded(found[fixed], bits)
    return found, abs(error()).max() * 2.0**bits


def initialiser(columns):
    """A `coefficients` in C, from the numbers for f32 and for f64."""
    lists = [
        f"{{{len(c)}, (const double[]){{{', '.join(repr(float(x)) for x in c)}}}}}" for c in columns
    ]
    return (
        "{" + ", ".join(text if c else "{0}" for text, c in zip(lists, columns, strict=True)) + "}"
    )


def fitted(name, function, weight, low, high, counts):
    """`counts` is for f32 and f64, and `high` may be too. A count of 0 leaves that type out."""
    highs = high if isinstance(high, tuple) else (high, high)
    fits = [
        fit(function, weight, low, *rest) if rest[1] else ([], 0)
        for rest in zip(highs, counts, PRECISIONS, strict=True)
    ]
    print(name, *(f"{error:.3g}" for _, error in fits), file=sys.stderr)
    return initialiser([found for found, _ in fits])


def polynomial(name, meaning, *problem):
    print(f"\n// {meaning}\nstatic const coefficients {name} = {fitted(name, *problem)};")


def piecewise(name, meaning, *problems):
    pieces = ", ".join(fitted(name, *problem) for problem in problems)
    print(f"\n// {meaning}\nstatic const coefficients {name}[] = {{{pieces}}};")


def constant(name, meaning, value, count, spare_bits=(0, 0)):
    """Parts of one sign that sum to the value. The first ends in zeros, to multiply exactly."""
    columns = []
    for bits, spare in zip(PRECISIONS, spare_bits, strict=True):
        parts = []
        for i in range(count):
            parts.append(
                rounded(value - sum(parts), bits - spare * (i == 0), "d" if i + 1 < count else "n")
            )
        columns.append(parts)
    print(f"\n// {meaning}\nstatic const coefficients {name} = {initialiser(columns)};")


def odd_series(name, meaning, function, reach, counts):
    """P in function(x) = x + x^3 P(x^2), for the least relative error."""
    polynomial(
        name,
        f"{meaning} = x + x^3 P(x^2)",
        lambda z: (function(mp.sqrt(z)) / mp.sqrt(z) - 1) / z,
        lambda z: z * mp.sqrt(z) / function(mp.sqrt(z)),
        0,
        reach**2,
        counts,
    )


def exponentials():
    constant("LN2", "log 2", mp.ln2, 2, (8, 11))

    def tail(r):
        return (mp.expm1(r) - r) / r**2

    meaning = "exp r = 1 + r + r^2 P(r)"
    polynomial("EXP", meaning, tail, lambda r: r**2 / mp.exp(r), -0.3467, 0.3467, (5, 10))
    polynomial("EXPM1", meaning, tail, lambda r: r**2 / mp.expm1(r), -0.3467, 0.3467, (5, 11))
    odd_series("SINH", "sinh x", mp.sinh, 1, (4, 7))
    odd_series("TANH", "tanh x", mp.tanh, 0.1734, (3, 6))


def logarithms():
    def tail(z):
        return (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 2) / z

    third, reach = mp.mpf(1) / 3, 0.1716**2
    polynomial("LOG", "2 atanh s = 2s + s^3 P(s^2)", tail, lambda z: z / 2, 0, 0.2**2, (3, 7))
    constant("TWO_THIRDS", "2/3", 2 * third, 2)
    meaning = "2 atanh s = 2s + 2/3 s^3 + s^5 P(s^2)"
    polynomial(
        "PRECISE_LOG",
        meaning,
        lambda z: (tail(z) - 2 * third) / z,
        lambda z: z * z / 2,
        0,
        reach,
        (3, 7),
    )


def circular_functions():
    reach = 0.8  # past pi/4, since the quadrant of a large argument is found roughly
    constant("HALF_PI", "pi/2", mp.pi / 2, 3)
    odd_series("SIN", "sin x", mp.sin, reach, (3, 6))
    meaning = "cos x = 1 + x^2 P(x^2)"
    polynomial(
        "COS", meaning, lambda z: (mp.cos(mp.sqrt(z)) - 1) / z, lambda z: z, 0, reach**2, (4, 7)
    )
    odd_series("TAN", "tan x", mp.tan, reach, (7, 15))
    odd_series("ASIN", "asin x", mp.asin, 0.5, (5, 12))
    odd_series("ATAN", "atan x", mp.atan, 1, (9, 20))


def error_functions():
    def erf_ratio(z):
        return mp.erf(mp.sqrt(z)) / mp.sqrt(z)

    def erfc_root(t):
        return mp.erfc(t + 1.5) ** 0.25

    def erfc_exponent(w):
        a = 1 / (w + 0.25) - 2
        return mp.log(mp.erfc(a) * (a + 2)) + a * a

    piecewise(
        "ERF",
        "erf x = x + x P(x^2) below 1, and 1 - P(x - 1.5)^4 above",
        (lambda z: erf_ratio(z) - 1, lambda z: 1 / erf_ratio(z), 0, 1, (7, 13)),
        (erfc_root, lambda t: 4 * erfc_root(t) ** 3, -0.5, (2.5, 4.5), (8, 20)),
    )
    middle = erfc_exponent(mp.mpf(0))
    constant("ERFC_MIDDLE", "log(4 erfc 2) + 4", middle, 1)
    meaning = "erfc x = u exp(ERFC_MIDDLE + w P(w) - x^2), for u = 1 / (x + 2) and w = u - 1/4"
    polynomial(
        "ERFC", meaning, lambda w: (erfc_exponent(w) - middle) / w, abs, -0.2167, 0.25, (11, 26)
    )


def inverse_error_function():
    def ratio(w):
        x = mp.sqrt(-mp.expm1(-w))
        return mp.erfinv(x) / x

    def piece(to_w, low, high, counts):
        return lambda t: ratio(to_w(t)) - 1, lambda t: 1 / ratio(to_w(t)), low, high, counts

    piecewise(
        "ERF_INV",
        "erf_inv x = x + x P(t); w = -log(1 - x^2), and t is w - 1.5, sqrt w - 3 or sqrt w - 5",
        piece(lambda t: t + 1.5, -1.5, 3.5, (10, 23)),
        piece(lambda t: (t + 3) ** 2, -0.764, (1, 1.124), (10, 23)),
        piece(lambda t: (t + 5) ** 2, -0.877, 1.004, (0, 18)),
    )


def gamma_functions():
    slope, root = 1 - mp.euler, mp.findroot(mp.digamma, 1.46)
    scale = rounded(1 / root, 53)

    def near_two(d):
        return (mp.loggamma(2 + d) / d - slope) / d

    def stirling(v):
        y = 1 / (v + 0.5)
        return (mp.loggamma(y) - (y - 0.5) * mp.log(y) + y - 1) * y / (y - 1)

    def digamma(v):
        y = 1 / (v + 0.5)
        return (mp.digamma(y) - mp.log1p((y - root) * scale)) * y / (y - root) - 0.375

    def cotangent(z):
        d = mp.sqrt(z)
        return (mp.pi * mp.cot(mp.pi * d) - 1 / d) / d + 3.25 + 3 * z

    odd_series("SIN_PI", "sin(pi x) / pi", lambda x: mp.sinpi(x) / mp.pi, 0.5, (0, 8))
    constant("LGAMMA_SLOPE", "digamma 2", slope, 2)
    polynomial(
        "LGAMMA", "lgamma(2 + d) = LGAMMA_SLOPE d + d^2 P(d)", near_two, abs, -0.4, 0.4, (0, 15)
    )
    meaning = "lgamma y = (y - 1/2) log y - (y - 1) + (y - 1) / y P(1/y - 1/2)"
    polynomial("STIRLING", meaning, stirling, lambda v: 4, -0.5, 0.5, (0, 25))
    constant("DIGAMMA_ROOT", "x0 - 1, where digamma x0 = 0", root - 1, 2)
    constant("DIGAMMA_SCALE", "1 / x0", scale, 1)
    meaning = "digamma y = log(y / x0) + (y - x0) / y (3/8 + P(1/y - 1/2))"
    polynomial("DIGAMMA", meaning, digamma, lambda v: 1, -0.5, 0.5, (0, 30))
    meaning = "pi cot(pi d) = 1 / d + d (P(d^2) - 13/4 - 3 d^2)"
    polynomial("COT_PI", meaning, cotangent, mp.sqrt, 0, 0.25, (0, 16))


if __name__ == "__main__":
    print("// Generated by scripts/fit_coefficients.py, then clang-format.\n#pragma once\n")
    print('#include "codegen/maths/polynomial.h"')
    exponentials()
    logarithms()
    circular_functions()
    error_functions()
    inverse_error_function()
    gamma_functions()
