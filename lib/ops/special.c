// Sign and classification, and the composites that work on the bits of numbers.
#include "ops/special.h"

#include "ops/notation.h"

static bool has_kind(graph *g, value x, dtype_kind kinds) {
  return dtype_is(dtype_of(g, x), kinds);
}

static int width_of(graph *g, value x) { return 8 * dtypes[dtype_of(g, x)].size; }

static value bits_of(graph *g, value x, dtype_kind kind) {
  return op_bitcast(g, x, dtype_find(kind, dtypes[dtype_of(g, x)].size));
}

static value complex_sign(graph *g, value z) {
  value size = op_abs(g, z);
  size = unless(size, equal(size, 0), 1);
  return op_complex(g, divide(op_real(g, z), size), divide(op_imag(g, z), size));
}

value op_sign(graph *g, value x) {
  if (has_kind(g, x, KIND_COMPLEX)) return complex_sign(g, x);
  return unless(unless(op_stop_gradient(g, x), greater(x, 0), 1), less(x, 0), -1);
}

value op_conj(graph *g, value x) {
  return has_kind(g, x, KIND_COMPLEX) ? op_complex(g, op_real(g, x), op_neg(g, op_imag(g, x))) : x;
}

value op_is_nan(graph *g, value x) { return op_ne(g, x, x); }

value op_is_inf(graph *g, value x) {
  if (has_kind(g, x, KIND_COMPLEX))
    return either(op_is_inf(g, op_real(g, x)), op_is_inf(g, op_imag(g, x)));
  return has_kind(g, x, KIND_FLOAT) ? equal(op_abs(g, x), INFINITY) : op_ne(g, x, x);
}

value op_is_finite(graph *g, value x) {
  if (has_kind(g, x, KIND_COMPLEX))
    return both(op_is_finite(g, op_real(g, x)), op_is_finite(g, op_imag(g, x)));
  return has_kind(g, x, KIND_FLOAT) ? less(op_abs(g, x), INFINITY) : equal(x, x);
}

value op_signbit(graph *g, value x) { return less(bits_of(g, x, KIND_SIGNED), 0); }

value op_copysign(graph *g, value magnitude, value sign) {
  value size = op_abs(g, magnitude);
  return op_select(g, op_signbit(g, sign), op_neg(g, size), size);
}

value op_round_away(graph *g, value x) {
  value size = op_abs(g, x), whole = op_floor(g, size);
  value is_up = less_or_equal(op_like(g, x, 0.5), sub(size, whole));
  return op_copysign(g, unless(whole, is_up, add(whole, 1)), x);
}

// In bits, neighbours differ by one.
value op_next_after(graph *g, value x, value toward) {
  value is_outward = equal(less(x, toward), greater(x, 0)), bits = bits_of(g, x, KIND_SIGNED);
  value next = op_bitcast(g, unless(sub(bits, 1), is_outward, add(bits, 1)), dtype_of(g, x));
  value least = op_bitcast(g, op_like(g, bits, 1), dtype_of(g, x));
  next = unless(unless(next, equal(x, 0), op_copysign(g, least, toward)), equal(x, toward), toward);
  return unless(next, either(op_is_nan(g, x), op_is_nan(g, toward)), NAN);
}

// By halves, as on paper.
static value high_product_u64(graph *g, value x, value y) {
  value x_low = APPLY(OP_AND, x, UINT32_MAX), x_high = APPLY(OP_SHR, x, 32);
  value y_low = APPLY(OP_AND, y, UINT32_MAX), y_high = APPLY(OP_SHR, y, 32);
  value first = add(mul(x_high, y_low), APPLY(OP_SHR, mul(x_low, y_low), 32));
  value second = add(mul(x_low, y_high), APPLY(OP_AND, first, UINT32_MAX));
  return add(mul(x_high, y_high), add(APPLY(OP_SHR, first, 32), APPLY(OP_SHR, second, 32)));
}

value op_multiply_high(graph *g, value x, value y) {
  frit_dtype dtype = dtype_of(g, x), wide = dtype_find(dtypes[dtype].kind, 2 * dtypes[dtype].size);
  if (wide) {
    value product = mul(op_convert(g, x, wide), op_convert(g, y, wide));
    return op_convert(g, APPLY(OP_SHR, product, width_of(g, x)), dtype);
  }
  value high = high_product_u64(g, x, y);
  if (dtype == FRIT_U64) return high;
  // Read as unsigned, a negative factor is 2^64 too large.
  return sub(high, add(both(APPLY(OP_SAR, x, 63), y), both(APPLY(OP_SAR, y, 63), x)));
}

static value drop_low_bits(graph *g, value x, int count) {
  value bits = bits_of(g, x, KIND_UNSIGNED);
  int64_t unit = (int64_t)1 << count;
  value is_odd = APPLY(OP_AND, APPLY(OP_SHR, bits, count), 1);
  bits = add(add(bits, op_integer_like(g, bits, unit / 2 - 1)), is_odd);
  return op_bitcast(g, op_and(g, bits, op_integer_like(g, bits, -unit)), dtype_of(g, x));
}

value op_reduce_precision(graph *g, value x, int64_t exponent_bits, int64_t mantissa_bits) {
  int stored_bits = dtypes[dtype_of(g, x)].mantissa_bits;
  value y = x;
  if (mantissa_bits < stored_bits) y = drop_low_bits(g, x, stored_bits - (int)mantissa_bits);
  if (exponent_bits < width_of(g, x) - 1 - stored_bits) {
    int bias = (1 << (exponent_bits - 1)) - 1;
    value size = op_abs(g, y), overflows = less_or_equal(op_like(g, y, ldexp(2, bias)), size);
    size = unless(unless(size, overflows, INFINITY), less(size, ldexp(2, -bias)), 0);
    y = op_copysign(g, size, y);
  }
  return unless(y, op_is_nan(g, x), x);
}

value op_order_key(graph *g, value x) {
  if (has_kind(g, x, KIND_BOOL)) return op_convert(g, x, FRIT_U8);
  if (has_kind(g, x, KIND_UNSIGNED)) return x;
  int top = width_of(g, x) - 1;
  value bits = bits_of(g, x, KIND_UNSIGNED);
  value flipped = op_integer_like(g, bits, (int64_t)(UINT64_MAX << top));
  if (has_kind(g, x, KIND_FLOAT)) flipped = op_or(g, flipped, APPLY(OP_SAR, bits, top));
  return op_xor(g, bits, flipped);
}
