// Powers and roots.
#include "codegen/maths/maths.h"

term maths_rsqrt(term x) { return divide(1, square_root(x)); }

// One step of Newton's method on an estimate from the logarithm.
term maths_cbrt(term x) {
  term a = absolute(x), estimate = maths_exp(mul(maths_log(a), 1.0 / 3));
  term root = mad(sub(divide(a, square(estimate)), estimate), 1.0 / 3, estimate);
  return pick(equal(add(x, x), x), x, flip_sign(root, x)); // zeros and infinities stay
}

static term general_power(term x, term y) {
  term a = absolute(x), exponent = pick(equal(a, 1), 0, y);
  term magnitude = scaled_exp(number_like(x, 1), pair_product(precise_log(a), exponent));

  term is_integer = is_whole(y), is_odd = bit_and(is_integer, invert(is_whole(mul(y, 0.5))));
  term has_no_root = bit_and(bit_and(less(x, 0), less(a, INFINITY)), invert(is_integer));
  term power = pick(is_odd, flip_sign(magnitude, x), pick(has_no_root, NAN, magnitude));
  return pick(equal(y, 0), 1, power);
}

// Unlike the square root, a power takes -0 and -inf as if they were positive.
static term base_of_root(term x) { return pick(equal(x, -INFINITY), INFINITY, add(x, 0)); }

term maths_pow(term x, term y) {
  double exponent;
  if (!is_known_number(y, &exponent)) return general_power(x, y);
  if (exponent == 0) return number_like(x, 1);
  if (exponent == 1) return x;
  if (exponent == 2) return square(x);
  if (exponent == 3) return mul(square(x), x);
  if (exponent == 4) return square(square(x));
  if (exponent == -1) return divide(1, x);
  if (exponent == 0.5) return square_root(base_of_root(x));
  if (exponent == -0.5) return maths_rsqrt(base_of_root(x));
  if (exponent == 1.5) return mul(square_root(base_of_root(x)), absolute(x));
  return general_power(x, y);
}
