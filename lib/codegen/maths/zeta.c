// Hurwitz's zeta function, which is the sum of (q + k)^-s, and polygamma. Both are computed in f64.
// The runtime takes a negative q.
#include "codegen/maths/maths.h"
#include "runtime/gamma.h"

enum { DIRECT_TERMS = 10, BERNOULLI_TERMS = 10 };

// The logarithm of exp(scale) y^power.
static pair scaled_log(pair scale, pair y, term power) {
  pair logarithm = precise_log_of_pair(y);
  pair sum =
      pair_sum(pair_product(logarithm, pick(equal(pair_rounded(logarithm), 0), 0, power)), scale);
  return (pair){pair_rounded(sum), exact_sum(sum.high, sum.low).low};
}

static pair first_terms(pair scale, term s, term q) {
  vec_builder *b = q.b;
  vec zero = vec_splat(b, number_like(q, 0).v, vec_lanes_of(b, add(s, q).v)),
      carried[] = {zero, zero};
  term k = convert_to(
      (term){b, vec_loop(b, vec_index(b, 0), vec_index(b, DIRECT_TERMS), 1, carried, 2)}, VEC_F64);
  term power = scaled_exp(number_like(q, 1), scaled_log(scale, exact_sum(q, k), negate(s)));
  pair sum = pair_sum((pair){{b, carried[0]}, {b, carried[1]}}, as_pair(power));
  vec next[] = {sum.high.v, sum.low.v};
  vec_repeat(b, next);
  return (pair){{b, next[0]}, {b, next[1]}};
}

// By the Euler-Maclaurin formula, the terms from y on come to y^(1 - s) times this.
static pair tail_factor(term s, term y) {
  term inverse = divide(1, y), sum = number_like(y, 0);
  for (int k = BERNOULLI_TERMS; k > 0; k--) {
    term rising = mul(mul(add(s, 2 * k - 1), inverse), mul(add(s, 2 * k), inverse));
    sum = mad(sum, rising, rt_bernoulli[k - 1][0] / rt_bernoulli[k - 1][1] / tgamma(2 * k + 1));
  }
  return pair_sum(pair_quotient(as_pair(number_like(y, 1)), as_pair(sub(s, 1))),
                  as_pair(mul(mad(mul(sum, s), inverse, 0.5), inverse)));
}

// exp(scale) zeta(s, q), for a positive q. Neither factor need be in range.
static term scaled_zeta(pair scale, term s, term q) {
  pair y = exact_sum(q, number_like(q, DIRECT_TERMS)), factor = tail_factor(s, y.high);
  pair exponent = scaled_log(scale, y, sub(1, s));
  exponent.low = add(exponent.low, divide(factor.low, factor.high));
  term tail = pick(less(exponent.high, -750), 0, scaled_exp(factor.high, exponent));
  return pair_rounded(pair_sum(first_terms(scale, s, q), as_pair(tail)));
}

// At a pole, the sum is infinite from both sides only for an even s.
static term with_poles(term usual, term s, term q) {
  return pick(less(0, q), usual,
              pick(bit_and(is_whole(mul(s, 0.5)), is_whole(q)), INFINITY, number_like(q, NAN)));
}

static term is_between_poles(term order, term q) {
  return bit_and(bit_and(is_whole(order), less(order, INFINITY)),
                 bit_and(less(q, 0), invert(is_whole(q))));
}

term maths_zeta(term s, term q) {
  term wide_s = convert_to(s, VEC_F64), wide_q = convert_to(q, VEC_F64);
  term sum =
      with_poles(scaled_zeta(as_pair(number_like(wide_q, 0)), wide_s, wide_q), wide_s, wide_q);
  term result = pick(less(1, s), convert_to(sum, term_type(q)),
                     pick(equal(s, 1), INFINITY, number_like(q, NAN)));
  return unless_rare(bit_and(less(1, s), is_between_poles(s, q)), VEC_CALL_ZETA, s, q, result);
}

// (-1)^(n + 1) n! zeta(n + 1, x), for an n from 1.
static term higher_polygamma(term n, term x) {
  term wide_n = convert_to(n, VEC_F64), q = convert_to(x, VEC_F64), s = add(wide_n, 1);
  term size =
      convert_to(with_poles(scaled_zeta(lgamma_of_one_plus(wide_n), s, q), s, q), term_type(x));
  term is_order = bit_and(less(0, n), is_whole(n));
  term result = pick(is_order, pick(is_whole(mul(n, 0.5)), negate(size), size), NAN);
  return unless_rare(bit_and(is_order, is_between_poles(n, x)), VEC_CALL_POLYGAMMA, n, x, result);
}

term maths_polygamma(term n, term x) {
  double order;
  if (is_known_number(n, &order)) return order == 0 ? maths_digamma(x) : higher_polygamma(n, x);
  return pick(equal(n, 0), maths_digamma(x), higher_polygamma(n, x));
}
