// The circular functions, on the reduction x = n pi/2 + r, and their inverses.
#include "codegen/maths/coefficients.h"
#include "codegen/maths/maths.h"

typedef struct {
  term quadrant; // an integer with n in its low bits
  term minus_n;
  term steps[3]; // r, after each part of pi/2; the first step is exact
} reduced;

static term half_pi_part(term x, int part) { return number_like(x, coefficient(HALF_PI, x, part)); }

static reduced reduce(term x) {
  term shifted = mad(x, M_2_PI, integer_shifter(x));
  reduced it = {as_bits(shifted), negate(sub(shifted, integer_shifter(x)))};
  it.steps[0] = residual(it.minus_n, half_pi_part(x, 0), x);
  it.steps[1] = residual(it.minus_n, half_pi_part(x, 1), it.steps[0]);
  it.steps[2] = mad(it.minus_n, half_pi_part(x, 2), it.steps[1]);
  return it;
}

static pair precise_remainder(reduced it) {
  pair product = exact_product(it.minus_n, half_pi_part(it.minus_n, 1));
  pair sum = exact_sum(it.steps[0], product.high);
  term low = add(sum.low, product.low);
  return (pair){sum.high, mad(it.minus_n, half_pi_part(low, 2), low)};
}

// Three parts of pi/2 are too few for the largest arguments, which libm takes.
static term unless_huge(vec_function function, term x, term usual) {
  term is_huge = less(is_f64(x) ? 0x1p26 : 0x1p17, absolute(x));
  return unless_rare(is_huge, function, x, (term){0}, usual);
}

static term is_odd(term quadrant) { return unequal(bit_and(quadrant, 1), 0); }

// sin r is r + r z P(z), and cos r is 1 + z Q(z), for z = r^2. z need not wait for the last step.
// Adding 0 lets -0 through.
static term sine_in_quadrant(reduced it, term quadrant) {
  term z = square(it.steps[1]), is_cosine = is_odd(quadrant);
  term series = pick(is_cosine, shallow_polynomial(COS, z), shallow_polynomial(SIN, z));
  term lead = flip_sign(pick(is_cosine, 1, it.steps[2]), shift_left(quadrant, term_width(z) - 2));
  return mad(mad(lead, z, 0), series, lead);
}

term maths_sin(term x) {
  reduced it = reduce(x);
  term sine = sine_in_quadrant(it, it.quadrant);
  if (!term_target(x)->has_fma) sine = pick(equal(x, 0), x, sine);
  return unless_huge(VEC_CALL_SIN, x, sine);
}

term maths_cos(term x) {
  reduced it = reduce(x);
  return unless_huge(VEC_CALL_COS, x, sine_in_quadrant(it, add(it.quadrant, 1)));
}

term maths_tan(term x) {
  reduced it = reduce(x);
  pair r = precise_remainder(it);
  term z = square(r.high);
  pair t = exact_sum(r.high, mad(mul(r.high, z), polynomial(TAN, z), mad(r.low, z, r.low)));
  term inverse = divide(-1, t.high);
  term error = mad(inverse, t.low, residual(inverse, t.high, number_like(x, 1)));
  term tangent = pick(is_odd(it.quadrant), mad(inverse, error, inverse), t.high);
  return unless_huge(VEC_CALL_TAN, x, pick(equal(x, 0), x, tangent));
}

// quarters * pi/2 + angle, for 0, 1 or 2 quarter turns.
static term turn(term quarters, pair angle) {
  term high = mad(quarters, half_pi_part(quarters, 0), angle.high);
  return add(high, mad(quarters, half_pi_part(quarters, 1), angle.low));
}

static pair scale_pair(pair x, term factor) {
  return (pair){mul(x.high, factor), mul(x.low, factor)};
}

// asin a where `is_small`, which is up to 1/2. Elsewhere, half of acos a.
static pair small_asin(term a, term is_small) {
  term z = pick(is_small, square(a), mad(a, -0.5, 0.5)), s = pick(is_small, a, square_root(z));
  return (pair){s, mul(mul(s, z), polynomial(ASIN, z))};
}

term maths_asin(term x) {
  term a = absolute(x), is_small = less_or_equal(a, 0.5), one = number_like(x, 1);
  pair angle = scale_pair(small_asin(a, is_small), pick(is_small, one, -2));
  return flip_sign(turn(pick(is_small, 0, one), angle), x);
}

term maths_acos(term x) {
  term a = absolute(x), is_small = less_or_equal(a, 0.5), two = number_like(x, 2);
  pair angle = scale_pair(small_asin(a, is_small), flip_sign(pick(is_small, -1, two), x));
  return turn(pick(is_small, 1, pick(less(x, 0), two, 0)), angle);
}

// For t from -1 to 1.
static pair small_atan(term t) {
  term z = square(t);
  return (pair){t, mul(mul(t, z), polynomial(ATAN, z))};
}

term maths_atan(term x) {
  term a = absolute(x), is_steep = less(1, a);
  pair angle = small_atan(pick(is_steep, divide(-1, a), a));
  return flip_sign(turn(pick(is_steep, 1, number_like(x, 0)), angle), x);
}

term maths_atan2(term y, term x) {
  term rise = absolute(y), run = absolute(x), is_steep = less(run, rise);
  term ratio = divide(pick(is_steep, negate(run), rise), pick(is_steep, rise, run));
  term of_equals = pick(equal(run, 0), run, 1); // for 0 / 0 and inf / inf
  pair angle = small_atan(flip_sign(pick(equal(rise, run), of_equals, ratio), x));
  term quarters = pick(is_steep, 1, pick(less(as_bits(x), 0), 2, number_like(x, 0)));
  return flip_sign(turn(quarters, angle), y);
}
