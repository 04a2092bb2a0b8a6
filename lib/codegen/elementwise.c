#include "codegen/elementwise.h"

#include <stdlib.h>

#include "codegen/convert.h"
#include "codegen/integer.h"
#include "codegen/maths/maths.h"

static term (*const functions[OP_COUNT])(term) = {
    [OP_RSQRT] = maths_rsqrt,     [OP_CBRT] = maths_cbrt,     [OP_EXP] = maths_exp,
    [OP_EXPM1] = maths_expm1,     [OP_LOG] = maths_log,       [OP_LOG1P] = maths_log1p,
    [OP_SIN] = maths_sin,         [OP_COS] = maths_cos,       [OP_TAN] = maths_tan,
    [OP_ASIN] = maths_asin,       [OP_ACOS] = maths_acos,     [OP_ATAN] = maths_atan,
    [OP_SINH] = maths_sinh,       [OP_COSH] = maths_cosh,     [OP_TANH] = maths_tanh,
    [OP_ASINH] = maths_asinh,     [OP_ACOSH] = maths_acosh,   [OP_ATANH] = maths_atanh,
    [OP_ERF] = maths_erf,         [OP_ERFC] = maths_erfc,     [OP_ERF_INV] = maths_erf_inv,
    [OP_DIGAMMA] = maths_digamma, [OP_LGAMMA] = maths_lgamma,
};

// Against a constant, one comparison settles NaN and the signs of zeros too.
static term extremum(vec_opcode which, term x, term y) {
  double bound;
  if (is_known_number(x, &bound) && !is_known_number(y, &bound)) return extremum(which, y, x);
  if (!is_known_number(y, &bound) || isnan(bound)) return term_apply(which, x, y);
  bool is_max = which == VEC_MAX, wins_ties = bound == 0 && !signbit(bound) == is_max;
  vec_opcode beats = wins_ties ? VEC_LE : VEC_LT;
  return pick(is_max ? term_apply(beats, x, y) : term_apply(beats, y, x), y, x);
}

// A product with the rounded inverse, corrected once, is the rounded quotient (Markstein), unless
// something overflows or underflows. With a whole number nothing can.
static term float_quotient(term x, term y) {
  double divisor;
  int exponent;
  if (!is_known_number(y, &divisor) || !isnormal(divisor)) return divide(x, y);
  if (fabs(frexp(divisor, &exponent)) == 0.5 && abs(exponent) < exponent_bias(x) - 1)
    return mul(x, 1 / divisor);
  if (!term_target(x)->has_fma || !vec_is_whole(x.b, x.v) || abs(exponent) > 32)
    return divide(x, y);
  double inverse = is_f64(x) ? 1 / divisor : 1 / (float)divisor;
  term guess = mul(x, inverse);
  return mad(mad(guess, -divisor, x), inverse, guess);
}

// An f32 has over twice the digits of a half, so to round its arithmetic again does no harm.
static term lower_float(opcode code, frit_dtype dtype, term x, term y) {
  frit_dtype computed = dtype_is_half(dtype) ? FRIT_F32 : dtype;
  switch (code) {
  case OP_NEG: return negate(x);
  case OP_ABS: return absolute(x);
  case OP_FLOOR: return maths_floor(x);
  case OP_CEIL: return maths_ceil(x);
  case OP_ROUND: return maths_round(x);
  case OP_REM: return maths_fmod(x, y);
  case OP_MAX: return extremum(VEC_MAX, x, y);
  case OP_MIN: return extremum(VEC_MIN, x, y);
  case OP_EQ: return equal(x, y);
  case OP_NE: return unequal(x, y);
  case OP_LT: return less(x, y);
  case OP_LE: return less_or_equal(x, y);
  case OP_ADD: return round_arithmetic(add(x, y), dtype);
  case OP_SUB: return round_arithmetic(sub(x, y), dtype);
  case OP_MUL: return round_arithmetic(mul(x, y), dtype);
  case OP_DIV: return round_arithmetic(float_quotient(x, y), dtype);
  case OP_SQRT: return round_arithmetic(square_root(x), dtype);
  case OP_POW: return lower_convert(maths_pow(x, y), computed, dtype);
  case OP_ATAN2: return lower_convert(maths_atan2(x, y), computed, dtype);
  case OP_ZETA: return lower_convert(maths_zeta(x, y), computed, dtype);
  case OP_POLYGAMMA: return lower_convert(maths_polygamma(x, y), computed, dtype);
  default: return lower_convert(functions[code](x), computed, dtype);
  }
}

vec lower_elementwise(vec_builder *b, opcode code, frit_dtype from, frit_dtype to, const vec *in) {
  term x = {b, in[0]}, y = {b, in[primitives[code].operands - 1]};
  switch (code) {
  case OP_STOP_GRADIENT: return in[0];
  case OP_SELECT: return vec_select(b, in[0], in[1], in[2]);
  case OP_CONVERT: return lower_convert(x, from, to).v;
  case OP_BITCAST:
    return from_memory(b, to, vec_cast(b, VEC_BITCAST, to_memory(b, from, in[0]), memory_type(to)));
  default:
    if (from == FRIT_BOOL) return lower_bool(code, x, y).v;
    if (dtype_is(from, KIND_FLOAT)) return lower_float(code, from, x, y).v;
    return lower_integer(code, dtype_is(from, KIND_SIGNED), x, y).v;
  }
}
