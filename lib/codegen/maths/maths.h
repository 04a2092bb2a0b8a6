// The maths functions of f32 and f64, as vector code without branches. Each gives the same bits at
// every number of lanes. docs/numerics.md has their errors.
#pragma once

#include "codegen/maths/pair.h"

// rounding.c
term maths_round(term x); // ties to even
term maths_floor(term x);
term maths_ceil(term x);
term maths_fmod(term x, term y);

static inline term is_whole(term x) { return equal(maths_round(x), x); }

// Adding this to a float of under a quarter its size leaves the nearest integer in the low bits.
static inline double integer_shifter(term x) { return ldexp(1.5, mantissa_bits(x)); }

// `usual`, but a function that is called one lane at a time where the condition holds.
static inline term unless_rare(term is_rare, vec_function function, term x, term y, term usual) {
  return (term){x.b, vec_call(x.b, function, x.v, y.v, is_rare.v, usual.v)};
}

// exponential.c
term maths_exp(term x);
term maths_expm1(term x);
term maths_sinh(term x);
term maths_cosh(term x);
term maths_tanh(term x);

// factor * exp(x.high + x.low), for a factor near 1 and a low part well under 1.
term scaled_exp(term factor, pair x);

// logarithm.c
term maths_log(term x);
term maths_log1p(term x);
term maths_asinh(term x);
term maths_acosh(term x);
term maths_atanh(term x);

// With about ten more bits. The low part means nothing unless the high one is finite.
pair precise_log(term x);
pair precise_log_of_pair(pair x);

// Of a positive, normal and finite number.
term normal_log(term x);

// power.c
term maths_pow(term x, term y);
term maths_rsqrt(term x);
term maths_cbrt(term x);

// trigonometric.c
term maths_sin(term x);
term maths_cos(term x);
term maths_tan(term x);
term maths_asin(term x);
term maths_acos(term x);
term maths_atan(term x);
term maths_atan2(term y, term x);

// error_function.c
term maths_erf(term x);
term maths_erfc(term x);
term maths_erf_inv(term x);

// gamma.c
term maths_lgamma(term x);
term maths_digamma(term x);

// Of an f64 that is not negative.
pair lgamma_of_one_plus(term t);

// zeta.c
term maths_zeta(term s, term q);
term maths_polygamma(term n, term x);
