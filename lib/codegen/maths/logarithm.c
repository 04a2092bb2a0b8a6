// log and the functions that are built on its reduction, x = 2^n (1 + f) with 1 + f within a factor
// of sqrt 2 of 1. Then log(1 + f) is 2 atanh(s), for s = f / (2 + f).
#include "codegen/maths/coefficients.h"
#include "codegen/maths/maths.h"

typedef struct {
  term n, f;
} reduced;

// n, in the place of a float's exponent.
static term exponent_field(term x) {
  term above = sub(as_bits(x), as_bits(number_like(x, M_SQRT1_2)));
  return bit_and(above, -ldexp(1, mantissa_bits(x)));
}

// Few targets convert 64-bit integers, so the top half of an f64 stands in.
static term field_value(term field) {
  if (term_width(field) == 32) return convert_to(term_apply(VEC_SAR, field, TERM(23)), VEC_F32);
  term top = convert_to(shift_right(field, 32), VEC_I32);
  return convert_to(term_apply(VEC_SAR, top, TERM(20)), VEC_F64);
}

static reduced reduce_normal(term x) {
  term field = exponent_field(x);
  return (reduced){field_value(field), sub(as_float(sub(as_bits(x), field)), 1)};
}

static reduced reduce(term x) {
  term is_subnormal = less(x, ldexp(1, 1 - exponent_bias(x)));
  reduced it = reduce_normal(pick(is_subnormal, mul(x, 0x1p54), x));
  return (reduced){pick(is_subnormal, sub(it.n, 54), it.n), it.f};
}

// 2s is f - s f, so the rounding of s touches only a small term.
static term reduced_log(reduced it) {
  term s = divide(it.f, add(it.f, 2)), z = square(s);
  term of_fraction = mad(negate(s), mad(negate(z), polynomial(LOG, z), it.f), it.f);
  if (term_target(s)->has_fma && !is_f64(s)) return mad(it.n, M_LN2, of_fraction); // a lucky f32
  return mad(it.n, coefficient(LN2, s, 0), mad(it.n, coefficient(LN2, s, 1), of_fraction));
}

// log x, given what it is for a positive and finite x.
static term with_special_values(term x, term usual) {
  term not_positive = pick(equal(x, 0), -INFINITY, number_like(x, NAN));
  return pick(less(0, x), pick(less(x, INFINITY), usual, x), not_positive);
}

// The machine's own reduction goes up to 3/2, and takes care of every special value.
term maths_log(term x) {
  if (!term_target(x)->has_scale) return with_special_values(x, reduced_log(reduce(x)));
  term mantissa = term_unary(VEC_MANTISSA, x);
  term n = sub(term_unary(VEC_EXPONENT, x), term_unary(VEC_EXPONENT, mantissa));
  return reduced_log((reduced){n, sub(mantissa, 1)});
}

term normal_log(term x) {
  return term_target(x)->has_scale ? maths_log(x) : reduced_log(reduce_normal(x));
}

// log((1 + x) * 2^extra_exponent). f comes from x itself, and not from the rounded 1 + x.
static term scaled_log1p(term x, const term *extra_exponent) {
  term sum = add(x, 1), field = exponent_field(sum);
  term inverse = mul(as_float(sub(as_bits(number_like(x, 4)), field)), 0.25); // may be subnormal
  reduced it = {field_value(field), mad(x, inverse, sub(inverse, 1))};
  if (extra_exponent) it.n = add(it.n, *extra_exponent);
  return with_special_values(sum, reduced_log(it));
}

term maths_log1p(term x) { return pick(equal(x, 0), x, scaled_log1p(x, NULL)); }

// log1p(argument), but log 2x where x is so large that both asinh and acosh come to that.
static term inverse_hyperbolic(term x, term argument) {
  term is_large = less(0x1p56, x), doublings = pick(is_large, 1, number_like(x, 0));
  return scaled_log1p(pick(is_large, x, argument), &doublings);
}

term maths_asinh(term x) {
  term a = absolute(x), excess = divide(square(a), add(square_root(mad(a, a, 1)), 1));
  return flip_sign(inverse_hyperbolic(a, add(a, excess)), x);
}

term maths_acosh(term x) {
  term t = sub(x, 1);
  return pick(less(t, 0), NAN, inverse_hyperbolic(x, add(t, square_root(mad(t, t, add(t, t))))));
}

term maths_atanh(term x) {
  term a = absolute(x), twice = add(a, a), ratio = divide(twice, sub(1, a));
  term argument = pick(less(a, 0.5), mad(ratio, a, twice), ratio);
  return flip_sign(mul(scaled_log1p(argument, NULL), 0.5), x);
}

static pair precise_ratio(term f) {
  pair divisor = ordered_sum(number_like(f, 2), f);
  term inverse = divide(1, divisor.high), s = mul(f, inverse);
  term rest = mad(negate(s), divisor.low, residual(negate(s), divisor.high, f));
  return (pair){s, mul(rest, inverse)};
}

// 2 atanh(s) - 2s, which is s^3 (2/3 + ...).
static pair precise_tail(term s) {
  pair z = exact_product(s, s), cube = exact_product(z.high, s);
  term rest = mad(z.high, polynomial(PRECISE_LOG, z.high), coefficient(TWO_THIRDS, s, 1));
  pair factor = ordered_sum(number_like(s, coefficient(TWO_THIRDS, s, 0)), rest);
  pair tail = exact_product(cube.high, factor.high);
  term low = mad(mad(z.low, s, cube.low), factor.high, mad(cube.high, factor.low, tail.low));
  return (pair){tail.high, low};
}

pair precise_log(term x) {
  reduced it = reduce(x);
  pair s = precise_ratio(it.f), tail = precise_tail(s.high);
  pair of_fraction = ordered_sum(add(s.high, s.high), tail.high);
  pair whole = ordered_sum(mul(it.n, coefficient(LN2, x, 0)), of_fraction.high);
  term slope = mad(square(s.high), 2, 2);
  term low = add(mad(s.low, slope, tail.low), add(of_fraction.low, whole.low));
  whole = ordered_sum(whole.high, mad(it.n, coefficient(LN2, x, 1), low));
  return (pair){with_special_values(x, whole.high), whole.low};
}

pair precise_log_of_pair(pair x) {
  pair logarithm = precise_log(x.high);
  return (pair){logarithm.high, add(logarithm.low, divide(x.low, x.high))};
}
