// The special functions that are composites. Those that sum a series do it in f64.
#include "ops/custom.h"
#include "ops/formulas.h"
#include "ops/notation.h"
#include "ops/promote.h"
#include "ops/special.h"
#include "runtime/gamma.h"

// exp(-|x|) cannot overflow, so the smallest results keep their digits.
static value logistic(graph *g, values in) {
  frit_dtype dtype = dtype_of(g, in.at[0]);
  value x = op_convert(g, in.at[0], dtype_unhalved(dtype));
  if (dtype_is(dtype, KIND_COMPLEX)) return op_reciprocal(g, add(op_exp(g, op_neg(g, x)), 1));
  value small = op_exp(g, op_neg(g, op_abs(g, x)));
  return op_convert(g, divide(unless(small, greater(x, 0), 1), add(small, 1)), dtype);
}

static value logistic_tangent(graph *g, values in, value out, values tangents) {
  return mul(tangents.at[0], mul(out, sub(op_like(g, in.at[0], 1), out)));
}

value op_logistic(graph *g, value x) {
  return op_with_derivative(g, VALUES(x), logistic, logistic_tangent);
}

// The integral of exp(a (cos t - 1)) sin^2 t / pi from 0 to pi, which is i1e(a) / a. The trapezoid
// rule converges fast on it, and unlike the power series it does not magnify roundings.
static value bessel_integral(graph *g, value a, int intervals) {
  value sum = op_like(g, a, 0), lost = sum;
  for (int k = intervals - 1; k > 0; k--) {
    long double t = M_PIl * k / intervals;
    value height = op_exp(g, mul(a, (double)(cosl(t) - 1)));
    value addend = add(mul(height, (double)(sinl(t) * sinl(t) / intervals)), lost);
    lost = sub(addend, sub(add(sum, addend), sum));
    sum = add(sum, addend);
  }
  return sum;
}

static value bessel_asymptotic(graph *g, value a, int terms) {
  value inverse = op_reciprocal(g, a), sum = op_like(g, a, 0);
  for (int k = terms; k > 0; k--)
    sum = mul(add(sum, 1), mul(inverse, (2 * k - 3) * (2 * k + 1) / (8.0 * k)));
  double scale = 0.3989422804014327; // 1 / sqrt(2 pi)
  return divide(add(mul(sum, scale), scale), op_sqrt(g, a));
}

value op_bessel_i1e(graph *g, value x) {
  bool is_f64 = dtype_of(g, x) == FRIT_F64;
  value wide = op_convert(g, x, FRIT_F64), a = op_abs(g, wide), is_near = less(a, is_f64 ? 19 : 10);
  value near = mul(wide, bessel_integral(g, a, is_f64 ? 24 : 12));
  value far = bessel_asymptotic(g, unless(a, is_near, 1), is_f64 ? 26 : 12);
  return op_convert(g, op_select(g, is_near, near, op_copysign(g, far, wide)), dtype_of(g, x));
}

// The Euler-Maclaurin formula for zeta, differentiated term by term.
value op_zeta_slope(graph *g, value given_s, value given_q) {
  enum { DIRECT_TERMS = 12, BERNOULLI_TERMS = 8 };
  value s = op_convert(g, given_s, FRIT_F64), y = op_convert(g, given_q, FRIT_F64),
        sum = op_like(g, s, 0);
  for (int k = 0; k < DIRECT_TERMS; k++, y = add(y, 1))
    sum = sub(sum, mul(op_log(g, y), op_pow(g, y, op_neg(g, s))));
  value pole = op_reciprocal(g, sub(s, 1)), logarithm = op_log(g, y),
        power = op_pow(g, y, op_neg(g, s));
  sum = sub(sum, mul(power, add(mul(mul(y, pole), add(logarithm, pole)), mul(logarithm, 0.5))));
  value term = divide(mul(power, s), y), relative_slope = sub(op_reciprocal(g, s), logarithm);
  for (int k = 1; k <= BERNOULLI_TERMS; k++) {
    double weight = rt_bernoulli[k - 1][0] / rt_bernoulli[k - 1][1] / tgamma(2 * k + 1);
    sum = add(sum, mul(mul(term, relative_slope), weight));
    for (int i = 2 * k - 1; i <= 2 * k; i++) {
      term = divide(mul(term, add(s, i)), y);
      relative_slope = add(relative_slope, op_reciprocal(g, add(s, i)));
    }
  }
  return op_convert(g, sum, dtype_of(g, given_s));
}
