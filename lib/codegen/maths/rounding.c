// Rounding to integers, and the remainder.
#include "codegen/maths/maths.h"

term maths_round(term x) {
  if (term_target(x)->has_rounding) return term_unary(VEC_ROUND, x);
  double no_fraction = ldexp(1, mantissa_bits(x));
  term a = absolute(x);
  return pick(less(a, no_fraction), flip_sign(sub(add(a, no_fraction), no_fraction), x), x);
}

term maths_floor(term x) {
  if (term_target(x)->has_rounding) return term_unary(VEC_FLOOR, x);
  term nearest = maths_round(x);
  return pick(less(x, nearest), sub(nearest, 1), nearest);
}

term maths_ceil(term x) {
  return term_target(x)->has_rounding ? term_unary(VEC_CEIL, x) : negate(maths_floor(negate(x)));
}

// While the quotient is a small integer, a fused multiply-add gives the remainder exactly.
term maths_fmod(term x, term y) {
  if (!term_target(x)->has_fma) return (term){x.b, vec_call(x.b, VEC_CALL_FMOD, x.v, y.v, 0, 0)};
  term a = absolute(x), b = absolute(y), quotient = maths_floor(divide(a, b));
  term rest = pick(less(a, b), a, mad(negate(quotient), b, a));
  rest = flip_sign(pick(less(rest, 0), add(rest, b), rest), x); // the division may have rounded up
  term is_large = less(ldexp(1, mantissa_bits(x)), quotient);
  return unless_rare(is_large, VEC_CALL_FMOD, x, y, rest);
}
