#include "ops/formulas.h"

#include <math.h>

#include "ops/custom.h"
#include "ops/special.h"

static value is_zero(graph *g, value x) { return op_eq(g, x, op_like(g, x, 0)); }
static value is_negative(graph *g, value x) { return op_lt(g, x, op_like(g, x, 0)); }
static bool is_float(graph *g, value x) { return dtype_is(dtype_of(g, x), KIND_FLOAT); }

value op_truncated_remainder(graph *g, value x, value y) {
  return is_float(g, x) ? op_rem(g, x, y) : op_select(g, is_zero(g, y), y, op_rem(g, x, y));
}

// Whether flooring goes one further than truncating, which left this remainder.
static value falls_short(graph *g, value remainder, value y) {
  return op_and(g, op_not(g, is_zero(g, remainder)),
                op_ne(g, is_negative(g, remainder), is_negative(g, y)));
}

value op_floor_remainder(graph *g, value x, value y) {
  value rest = op_truncated_remainder(g, x, y), zero = op_like(g, x, 0);
  rest = op_select(g, falls_short(g, rest, y), op_add(g, rest, y), rest);
  if (!is_float(g, x)) return rest;
  // These change only the sign of a zero.
  return op_select(g, is_negative(g, y), op_neg(g, op_sub(g, zero, rest)), op_add(g, rest, zero));
}

value op_floor_divide(graph *g, value x, value y) {
  value rest = op_rem(g, x, y), quotient = op_div(g, x, y);
  value step = op_convert(g, falls_short(g, rest, y), dtype_of(g, x));
  if (!is_float(g, x)) return op_select(g, is_zero(g, y), y, op_sub(g, quotient, step));
  value whole = op_round(g, op_sub(g, op_div(g, op_sub(g, x, rest), y), step));
  return op_stop_gradient(g,
                          op_select(g, is_zero(g, y), quotient, op_copysign(g, whole, quotient)));
}

static value magnitude_of(graph *g, value x) {
  return op_convert(g, op_abs(g, x), dtype_find(KIND_UNSIGNED, dtypes[dtype_of(g, x)].size));
}

// Euclid's algorithm, until every pair has come to its end.
static value unsigned_gcd(graph *g, value x, value y) {
  values pair = VALUES(x, y);
  const value *in = body_begin(g, types_of(g, pair), false).at;
  value goes_on =
      op_reduce(g, OP_REDUCE_MAX, op_not(g, is_zero(g, in[1])), ints_range(g, 0, rank_of(g, x)));
  MlirBlock test = body_end(g, VALUES(goes_on));
  in = body_begin(g, types_of(g, pair), false).at;
  MlirBlock step = body_end(g, VALUES(op_select(g, is_zero(g, in[1]), in[0], in[1]),
                                      op_truncated_remainder(g, in[0], in[1])));
  return build(g, &(op){OP_WHILE, pair, .body_count = 2, .bodies = (MlirBlock[]){test, step}})
      .at[0];
}

value op_gcd(graph *g, value x, value y) {
  return op_convert(g, unsigned_gcd(g, magnitude_of(g, x), magnitude_of(g, y)), dtype_of(g, x));
}

value op_lcm(graph *g, value x, value y) {
  value a = magnitude_of(g, x), b = magnitude_of(g, y);
  return op_convert(g, op_mul(g, op_floor_divide(g, a, unsigned_gcd(g, a, b)), b), dtype_of(g, x));
}

value op_clamp(graph *g, value x, value least, value most) {
  return op_min(g, op_max(g, x, least), most);
}

value op_reciprocal(graph *g, value x) { return op_div(g, op_like(g, x, 1), x); }

value op_scaled(graph *g, value x, double factor) { return op_mul(g, x, op_like(g, x, factor)); }

value op_trunc(graph *g, value x) {
  return op_select(g, is_negative(g, x), op_ceil(g, x), op_floor(g, x));
}

value op_repeated(graph *g, value (*multiply)(graph *g, value x, value y), value x, int64_t count,
                  value one) {
  value product = NO_VALUE;
  for (; count; count /= 2, x = multiply(g, x, x))
    if (count % 2) product = product.ptr ? multiply(g, product, x) : x;
  return product.ptr ? product : one;
}

static value scaled_log(graph *g, value x, double factor) {
  return op_scaled(g, op_log(g, x), factor);
}

// Takes out the power of two that leaves x nearest to 1.
value op_log2(graph *g, value x) {
  frit_dtype dtype = dtype_of(g, x), word = dtype_find(KIND_SIGNED, dtypes[dtype].size);
  if (!is_float(g, x)) return scaled_log(g, x, M_LOG2E);
  if (dtype_is_half(dtype)) return op_convert(g, op_log2(g, op_convert(g, x, FRIT_F32)), dtype);
  int64_t bias = (int64_t)(scalar_from_double(dtype, 1).bits[0] >> dtypes[dtype].mantissa_bits);
  value shift = op_integer(g, word, dtypes[dtype].mantissa_bits);
  value bits = op_bitcast(g, op_abs(g, op_stop_gradient(g, x)), word);
  value power =
      op_sar(g, op_sub(g, bits, op_constant(g, word, scalar_from_double(dtype, M_SQRT1_2))), shift);
  power = op_min(g, power, op_integer(g, word, bias - 1));
  value scale = op_bitcast(g, op_shl(g, op_sub(g, op_integer(g, word, bias), power), shift), dtype);
  return op_add(g, op_convert(g, power, dtype), scaled_log(g, op_mul(g, x, scale), M_LOG2E));
}

// A result within a rounding error of a whole number becomes it.
value op_log10(graph *g, value x) {
  frit_dtype dtype = dtype_of(g, x);
  if (dtype_is_half(dtype)) return op_convert(g, op_log10(g, op_convert(g, x, FRIT_F32)), dtype);
  value y = scaled_log(g, x, M_LOG10E);
  if (!is_float(g, x)) return y;
  value whole = op_round(g, y), gap = op_sub(g, whole, y);
  value slack = op_mul(g, op_abs(g, whole), op_like(g, y, ldexp(1, -dtypes[dtype].mantissa_bits)));
  gap = op_select(g, op_le(g, op_abs(g, gap), slack), gap, op_like(g, y, 0));
  return op_add(g, y, op_stop_gradient(g, gap));
}

// At zero it takes the series, so that derivatives hold there too.
value op_sinc(graph *g, value x) {
  value one = op_like(g, x, 1), at_zero = is_zero(g, x), turn = op_mul(g, x, op_like(g, x, M_PI));
  value safe = op_select(g, at_zero, one, turn);
  value series = op_sub(g, one, op_mul(g, op_mul(g, turn, turn), op_like(g, x, 1.0 / 6)));
  return op_select(g, at_zero, series, op_div(g, op_sin(g, safe), safe));
}

value op_is_positive_inf(graph *g, value x) { return op_eq(g, x, op_like(g, x, INFINITY)); }

value op_is_negative_inf(graph *g, value x) { return op_eq(g, x, op_like(g, x, -INFINITY)); }

static value logaddexp_value(graph *g, values in) {
  value x = in.at[0], y = in.at[1], gap = op_sub(g, x, y);
  value sum = op_add(g, op_max(g, x, y), op_log1p(g, op_exp(g, op_neg(g, op_abs(g, gap)))));
  return op_select(g, op_is_nan(g, gap), op_add(g, x, y), sum);
}

static value below_infinity(graph *g, value x) {
  return op_select(g, op_is_positive_inf(g, x), op_like(g, x, 0), x);
}

static value logaddexp_tangent(graph *g, values in, value out, values tangents) {
  value parts[2];
  for (int i = 0; i < 2; i++) {
    value share = op_exp(g, op_sub(g, below_infinity(g, in.at[i]), below_infinity(g, out)));
    parts[i] = op_mul(g, tangents.at[i], share);
  }
  return op_add(g, parts[0], parts[1]);
}

value op_logaddexp(graph *g, value x, value y) {
  return op_with_derivative(g, VALUES(x, y), logaddexp_value, logaddexp_tangent);
}
