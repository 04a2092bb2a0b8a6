#include "ops/exponent.h"

#include "ops/notation.h"
#include "ops/special.h"

static frit_dtype word_of(frit_dtype dtype) { return dtype_find(KIND_SIGNED, dtypes[dtype].size); }

static int bias_of(frit_dtype dtype) {
  return (int)(scalar_from_double(dtype, 1).bits[0] >> dtypes[dtype].mantissa_bits);
}

static value clamped(graph *g, value n, int least, int most) {
  return APPLY(OP_MIN, APPLY(OP_MAX, n, least), most);
}

// The result must be a normal number.
static value two_to(graph *g, frit_dtype dtype, value power) {
  value field = op_convert(g, add(power, bias_of(dtype)), word_of(dtype));
  return op_bitcast(g, APPLY(OP_SHL, field, dtypes[dtype].mantissa_bits), dtype);
}

// Three factors span the type's range. Only the last may take a result that is not zero below the
// normal numbers, so it takes all of the power that it can.
value op_ldexp(graph *g, value x, value power) {
  frit_dtype dtype = dtype_of(g, x);
  if (dtype_is_half(dtype))
    return op_convert(g, op_ldexp(g, op_convert(g, x, FRIT_F64), power), dtype);
  int bias = bias_of(dtype);
  value rest =
      op_convert(g, clamped(g, op_convert(g, power, FRIT_I64), -3 * bias, 3 * bias), FRIT_I32);
  value factors[3];
  for (int i = 0; i < COUNT_OF(factors); i++) {
    value part = clamped(g, rest, 1 - bias, bias);
    factors[i] = two_to(g, dtype, part);
    rest = sub(rest, part);
  }
  return mul(mul(mul(x, factors[2]), factors[1]), factors[0]);
}

value op_exponent(graph *g, value x) {
  x = op_abs(g, op_stop_gradient(g, x));
  frit_dtype dtype = dtype_of(g, x);
  int bits = dtypes[dtype].mantissa_bits, bias = bias_of(dtype);
  value is_subnormal = less(x, ldexp(2, -bias));
  value normal = unless(x, is_subnormal, mul(x, ldexp(1, bits)));
  value field = op_convert(g, APPLY(OP_SHR, op_bitcast(g, normal, word_of(dtype)), bits), FRIT_I32);
  value power = sub(unless(field, is_subnormal, sub(field, bits)), bias - 1);
  return unless(power, either(equal(x, 0), op_not(g, op_is_finite(g, x))), 0);
}
