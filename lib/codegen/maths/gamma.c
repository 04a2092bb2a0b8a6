// lgamma and digamma. Each is found at 1 + t, for a t >= 0 that x gives exactly; a recurrence or
// the reflection formula then leads back to x. That cancels near the negative roots, so f32 is
// computed in f64, and there the runtime takes over from f64.
#include "codegen/maths/coefficients.h"
#include "codegen/maths/maths.h"

static term offset_from_one(term x) { return pick(less(x, 1), absolute(x), sub(x, 1)); }

// sin(pi d) / pi, for d from -1/2 to 1/2.
static term sin_pi_over_pi(term d) {
  term z = square(d);
  return mad(mul(d, z), polynomial(SIN_PI, z), d);
}

// Stirling's (t + 1/2) log(1 + t) - t, and a small remainder that vanishes with t.
static pair stirling(term t) {
  pair y = exact_sum(t, number_like(t, 1)), logarithm = precise_log(y.high);
  term u = divide(1, y.high), low = mad(y.low, u, logarithm.low);
  pair log_less_one = exact_sum(logarithm.high, number_like(t, -1));
  pair product = exact_product(t, log_less_one.high);
  pair sum = exact_sum(product.high, mul(logarithm.high, 0.5));
  low = mad(t, add(log_less_one.low, low), mad(low, 0.5, add(product.low, sum.low)));
  low = mad(mul(t, u), polynomial(STIRLING, sub(u, 0.5)), low);
  return (pair){sum.high, pick(less(sum.high, INFINITY), low, 0)};
}

pair lgamma_of_one_plus(term t) {
  term d = sub(t, 1), is_near_root = less(absolute(d), 0.4);
  pair far = stirling(t), near = exact_product(d, number_like(t, coefficient(LGAMMA_SLOPE, t, 0)));
  near.low = mad(d, mad(d, polynomial(LGAMMA, d), coefficient(LGAMMA_SLOPE, t, 1)), near.low);
  return pick_pair(is_near_root, near, far);
}

static term lgamma_f64(term x) {
  pair shifted = lgamma_of_one_plus(offset_from_one(x));
  term is_negative = less(x, 0), sign = pick(is_negative, -1, number_like(x, 1));
  term sine = sin_pi_over_pi(absolute(sub(x, maths_round(x))));
  term divisor = pick(is_negative, sine, at_most(x, 1));
  pair logarithm = precise_log(divisor);
  term result =
      add(sub(mul(sign, shifted.high), logarithm.high), sub(mul(sign, shifted.low), logarithm.low));
  return pick(bit_or(equal(divisor, 0), equal(absolute(x), INFINITY)), INFINITY, result);
}

// For an f32, whose digits an f64 keeps through the cancelling without pairs.
static term lgamma_widened(term x) {
  term t = offset_from_one(x), y = add(t, 1), u = divide(1, y), d = sub(t, 1);
  term far =
      mad(mul(t, u), polynomial(STIRLING, sub(u, 0.5)), mad(add(t, 0.5), normal_log(y), negate(t)));
  term is_negative = less(x, 0), sine = sin_pi_over_pi(absolute(sub(x, maths_round(x))));
  term divisor = pick(is_negative, sine, at_most(x, 1));
  term result = sub(pick(is_negative, negate(far), far), normal_log(divisor));
  result = pick(equal(d, 0), 0, result);
  return pick(bit_or(equal(divisor, 0), equal(absolute(x), INFINITY)), INFINITY, result);
}

// With d the distance from the root x0, it is log(1 + d / x0) + w (3/8 + P(u)), for u = 1 / (1 + t)
// and w = d u. The two terms have one sign.
static pair digamma_of_one_plus(term t) {
  pair d = exact_sum(t, number_like(t, -coefficient(DIGAMMA_ROOT, t, 0)));
  d = exact_sum(d.high, sub(d.low, coefficient(DIGAMMA_ROOT, t, 1)));
  pair y = exact_sum(t, number_like(t, 1)), w = pair_quotient(d, y);
  pair scaled = pair_product(d, number_like(t, coefficient(DIGAMMA_SCALE, t, 0)));
  pair logarithm = precise_log_of_pair(pair_sum(scaled, as_pair(number_like(t, 1))));
  pair sum = pair_sum(logarithm, pair_product(w, number_like(t, 0.375)));
  return (pair){sum.high, mad(w.high, polynomial(DIGAMMA, sub(divide(1, y.high), 0.5)), sum.low)};
}

// pi cot(pi d) - 1 / d, for d from -1/2 to 1/2.
static pair cotangent_less_pole(term d) {
  pair z = exact_product(d, d);
  pair factor = pair_sum(pair_product(z, number_like(d, -3)), as_pair(number_like(d, -3.25)));
  return pair_product((pair){factor.high, add(factor.low, polynomial(COT_PI, z.high))}, d);
}

static term digamma_f64(term x) {
  term is_negative = less(x, 0), d = pick(is_negative, sub(x, maths_round(x)), x);
  pair zero = as_pair(number_like(x, 0)),
       step = pair_quotient(as_pair(number_like(x, 1)), as_pair(d));
  pair whole_step = pair_sum(step, pick_pair(is_negative, cotangent_less_pole(d), zero));
  pair result = pair_sum(digamma_of_one_plus(offset_from_one(x)),
                         pick_pair(less(x, 1), pair_negated(whole_step), zero));
  return pick(equal(d, 0), NAN, pick(equal(x, INFINITY), x, pair_rounded(result)));
}

// `order` is polygamma's. Where x is under `limit`, a result under `least` has too few digits left
// for an f64.
static term unless_cancelled(term x, term result, int order, double limit, double least) {
  if (!is_f64(x)) return convert_to(result, VEC_F32);
  term is_cancelled = bit_and(less(x, limit), less(absolute(result), least));
  return unless_rare(is_cancelled, VEC_CALL_POLYGAMMA, number_like(x, order), x, result);
}

term maths_lgamma(term x) {
  term wide = convert_to(x, VEC_F64);
  return unless_cancelled(x, is_f64(x) ? lgamma_f64(x) : lgamma_widened(wide), -1, -2, 1);
}

term maths_digamma(term x) {
  return unless_cancelled(x, digamma_f64(convert_to(x, VEC_F64)), 0, 0, 0.0625);
}
