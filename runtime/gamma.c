// At the double that is nearest to a root, all 53 digits of the terms cancel. So they have 113.
#include "runtime/gamma.h"

#include <math.h>

#include "lib/support/numbers.h"

#ifdef __x86_64__
typedef __float128 quad;
#else
typedef long double quad;
#endif

static const double negligible = 0x1p-115;

static quad whole_power(quad x, double exponent) {
  quad product = 1;
  while (exponent > 1) {
    if (fmod(exponent, 2) == 1) product *= x;
    exponent = floor(exponent / 2), x *= x;
  }
  return product * x;
}

// Of a number from 1/2 to 2, by the series of atanh.
static quad logarithm_near_one(quad x) {
  quad ratio = (x - 1) / (x + 1), square = ratio * ratio, sum = 0, power = 1;
  for (int k = 1; power > negligible; k += 2) sum += power / k, power *= square;
  return 2 * ratio * sum;
}

static quad logarithm(quad x) {
  const quad ln2 = (quad)0x1.62e42fefa39efp-1 + 0x1.abc9e3b39803fp-56 + 0x1.7b57a079a1934p-111;
  int exponent = ilogb((double)x * M_SQRT2);
  return exponent * ln2 + logarithm_near_one(x * ldexp(1, -exponent));
}

// The sum of (q + k)^-s, by the Euler-Maclaurin formula. For s = 1 it is -digamma q.
static quad sum_of_powers(double s, quad q) {
  quad sum = 0;
  while (q < 30.5 + s) {
    quad term = whole_power(1 / q, s);
    sum += term;
    if (term <= sum * negligible) return sum;
    q += 1;
  }
  quad inverse = 1 / q, power = whole_power(inverse, s), factor = power * inverse * s / 2;
  for (int k = 1; k <= COUNT_OF(rt_bernoulli); k++) {
    sum += factor * rt_bernoulli[k - 1][0] / rt_bernoulli[k - 1][1];
    factor *= inverse * inverse * (s + 2 * k - 1) * (s + 2 * k) / ((2 * k + 1) * (2 * k + 2));
  }
  return sum + power / 2 + (s == 1 ? -logarithm(q) : power * q / (s - 1));
}

// The terms below zero are a difference of two such sums. What may cancel exactly is added first.
static quad sum_from_below_zero(double s, double q) {
  int sign = fmod(s, 2) == 1 ? -1 : 1;
  quad both_ways =
      sum_of_powers(s, (quad)q - floor(q)) + sign * sum_of_powers(s, ceil(q) - (quad)q);
  return both_ways - sign * sum_of_powers(s, 1 - (quad)q);
}

double rt_zeta(double s, double q) { return (double)sum_from_below_zero(s, q); }

// glibc takes care among the roots. Its result is narrowed by way of a quad, because the host's
// rounding mode still holds for the x87.
static double rounded_lgamma(double x) {
  volatile quad wide = lgammal_r(x, &(int){0});
  return (double)wide;
}

double rt_polygamma(double n, double x) {
  if (n < 0) return rounded_lgamma(x);
  quad result = sum_from_below_zero(n + 1, x);
  for (int k = 2; k <= n && __builtin_isnormal(result); k++) result *= k;
  return (double)(fmod(n, 2) == 1 ? result : -result);
}

float rt_zetaf(float s, float q) { return (float)rt_zeta(s, q); }
float rt_polygammaf(float n, float x) { return (float)rt_polygamma(n, x); }
