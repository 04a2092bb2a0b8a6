// The ops of <frit/elementwise.h>.
#include <math.h>

#include "api/ops/request.h"
#include "ops/exponent.h"
#include "ops/formulas.h"
#include "ops/promote.h"
#include "ops/special.h"

// What becomes of the operands' common dtype.
typedef enum {
  KEPT,
  COUNTING, // bool becomes i8
  INEXACT,  // integers become the least float that holds them
  REAL,     // likewise, and complex numbers are refused
  DIVIDING, // integers become f64
  WIDEST,   // f64 or c128
  LOGICAL,  // bool
} promotion;

static frit_dtype working_dtype(promotion rule, frit_dtype dtype) {
  switch (rule) {
  case COUNTING: return dtype == FRIT_BOOL ? FRIT_I8 : dtype;
  case INEXACT:
  case REAL: return dtype_inexact(dtype);
  case DIVIDING: return dtype_fractional(dtype);
  case WIDEST: return dtype_promote(dtype, FRIT_F64);
  case LOGICAL: return FRIT_BOOL;
  default: return dtype;
  }
}

// Integers each become a float before they meet, so i8 and u8 give f16, as either does alone.
static frit_dtype dtype_for(const request *r, frit_arguments given) {
  promotion rule = r->row->variant;
  if (rule != REAL || given.count != 2 || is_weak(given.at[0]) || is_weak(given.at[1]))
    return working_dtype(rule, common_dtype(r, given));
  return dtype_promote(dtype_inexact(common_dtype(r, (frit_arguments){1, given.at})),
                       dtype_inexact(common_dtype(r, (frit_arguments){1, given.at + 1})));
}

static const value *prepared(const request *r, int count) {
  frit_arguments given = leading(r, count);
  values in = operands_as(r, given, dtype_for(r, given));
  if (r->row->variant == REAL) require_kind(r, in.at[0], KIND_FLOAT);
  return broadcast_all(r, in).at;
}

static value unary(const request *r) { return r->row->unary(r->g, prepared(r, 1)[0]); }

static value binary(const request *r) {
  const value *in = prepared(r, 2);
  return r->row->binary(r->g, in[0], in[1]);
}

// No type holds both a u64 and a signed integer. Below zero, their order is that of 0 and 1.
static value compare_across_signs(const request *r, const value *in) {
  graph *g = r->g;
  bool is_first = dtype_of(g, in[0]) != FRIT_U64;
  value is_negative = op_lt(g, in[!is_first], op_like(g, in[!is_first], 0));
  value below =
      r->row->binary(g, op_integer(g, FRIT_U8, !is_first), op_integer(g, FRIT_U8, is_first));
  return op_select(
      g, is_negative, below,
      r->row->binary(g, op_convert(g, in[0], FRIT_U64), op_convert(g, in[1], FRIT_U64)));
}

// Integers compare exactly, even with a number that their type cannot hold.
static value compare(const request *r) {
  graph *g = r->g;
  const frit_argument *given = r->arguments;
  frit_dtype dtype = common_dtype(r, leading(r, 2));
  if (dtype != FRIT_F64 && !dtype_is(dtype, KIND_INTEGER)) return binary(r);
  bool has_weak = given[0].kind == FRIT_ARGUMENT_WEAK || given[1].kind == FRIT_ARGUMENT_WEAK;
  bool has_number = is_number(given[0]) || is_number(given[1]);
  if (has_number && !has_weak && fits(given[0], dtype) && fits(given[1], dtype)) return binary(r);
  const value *in = broadcast_all(r, VALUES(operand(r, given[0]), operand(r, given[1]))).at;
  frit_dtype a = dtype_of(g, in[0]), b = dtype_of(g, in[1]);
  dtype = dtype_promote(a, b);
  if (dtype == FRIT_F64 && dtype_is(a, KIND_INTEGER) && dtype_is(b, KIND_INTEGER))
    return compare_across_signs(r, in);
  return r->row->binary(g, op_convert(g, in[0], dtype), op_convert(g, in[1], dtype));
}

// Small whole powers are products, which are quicker, and whose derivatives hold at zero.
static value power(const request *r) {
  enum { MAX_BY_PRODUCTS = 8 };
  const value *in = prepared(r, 2);
  bool is_inexact = dtype_is(dtype_of(r->g, in[0]), KIND_INEXACT);
  if (r->arguments[1].kind == FRIT_ARGUMENT_WEAK && !is_inexact)
    trace_assume_fits(r->trace, r->arguments[1].as.value, FRIT_U64);
  if (!is_number(r->arguments[1])) return op_pow(r->g, in[0], in[1]);
  double exponent = get_number(r, "y", 0);
  if (exponent < 0 && !is_inexact) refuse(r, "%s has no negative powers", describe(r, in[0]));
  if (exponent == 0.5) return op_sqrt(r->g, in[0]);
  if (exponent == -1) return op_reciprocal(r->g, in[0]);
  if (exponent < 0 || exponent > MAX_BY_PRODUCTS || exponent != floor(exponent))
    return op_pow(r->g, in[0], in[1]);
  return op_repeated(r->g, op_mul, in[0], (int64_t)exponent, op_like(r->g, in[0], 1));
}

static value where(const request *r) {
  values choices = promoted(r, (frit_arguments){2, r->arguments + 1});
  value condition = operand_as(r, r->arguments[0], FRIT_BOOL);
  const value *in = broadcast_all(r, VALUES(condition, choices.at[0], choices.at[1])).at;
  return op_select(r->g, in[0], in[1], in[2]);
}

// An integer that is known only at run time becomes the nearest that the type can hold.
static value bound_as(const request *r, frit_argument bound, frit_dtype dtype) {
  graph *g = r->g;
  if (bound.kind != FRIT_ARGUMENT_WEAK || !dtype_is(dtype, KIND_INTEGER))
    return operand_as(r, bound, dtype);
  value x = operand(r, bound);
  if (dtype_of(g, x) == dtype) return x;
  int64_t least = scalar_to_integer(dtype, identity_of(OP_MAX, dtype));
  int64_t most =
      dtype == FRIT_U64 ? INT64_MAX : scalar_to_integer(dtype, identity_of(OP_MIN, dtype));
  x = operand_as(r, bound, FRIT_I64);
  x = op_clamp(g, x, op_integer_like(g, x, least), op_integer_like(g, x, most));
  return op_convert(g, x, dtype);
}

// A bound that the type cannot hold, on its own side, bounds nothing.
static value clip(const request *r) {
  frit_argument given[3] = {r->arguments[0]};
  int count = 1;
  for (int i = 1; i < r->count; i++)
    if (r->arguments[i].kind) given[count++] = r->arguments[i];
  frit_dtype dtype = common_dtype(r, (frit_arguments){count, given});
  value x = operand_as(r, given[0], dtype);
  for (int i = 1; i < count; i++) {
    bool is_low = strstr(given[i].keyword, "min");
    if (!fits(given[i], dtype) && is_low == (get_number(r, given[i].keyword, 0) < 0)) continue;
    values pair = broadcast_all(r, VALUES(x, bound_as(r, given[i], dtype)));
    x = op_elementwise(r->g, is_low ? OP_MAX : OP_MIN, pair);
  }
  return x;
}

// Applies an op on floats to each part of a complex number.
static value by_parts(const request *r, value x, value (*apply)(const request *r, value x)) {
  if (!dtype_is(dtype_of(r->g, x), KIND_COMPLEX)) return apply(r, x);
  return op_complex(r->g, apply(r, op_real(r->g, x)), apply(r, op_imag(r->g, x)));
}

static value round_real(const request *r, value x) {
  graph *g = r->g;
  int64_t decimals = get_integer(r, "decimals", 0);
  frit_dtype dtype = dtype_of(g, x);
  if (decimals >= 0 && !dtype_is(dtype, KIND_FLOAT)) return x;
  if (!decimals) return op_round(g, x);
  x = op_convert(g, x, dtype_fractional(dtype));
  value scale = op_like(g, x, pow(10, fabs((double)decimals)));
  x = decimals > 0 ? op_div(g, op_round(g, op_mul(g, x, scale)), scale)
                   : op_mul(g, op_round(g, op_div(g, x, scale)), scale);
  return op_convert(g, x, dtype);
}

static value round_to_decimals(const request *r) {
  value x = prepared(r, 1)[0];
  return by_parts(r, dtype_of(r->g, x) == FRIT_BOOL ? op_convert(r->g, x, FRIT_F16) : x,
                  round_real);
}

static value finite_real(const request *r, value x) {
  graph *g = r->g;
  frit_dtype dtype = dtype_of(g, x);
  if (!dtype_is(dtype, KIND_FLOAT)) return x;
  double most =
      scalar_to_double(dtype, (scalar){{scalar_from_double(dtype, INFINITY).bits[0] - 1}});
  value y = op_select(g, op_is_nan(g, x), op_like(g, x, get_number(r, "nan", 0)), x);
  y = op_select(g, op_is_positive_inf(g, x), op_like(g, x, get_number(r, "posinf", most)), y);
  return op_select(g, op_is_negative_inf(g, x), op_like(g, x, get_number(r, "neginf", -most)), y);
}

static value nan_to_num(const request *r) { return by_parts(r, prepared(r, 1)[0], finite_real); }

static value isclose(const request *r) {
  graph *g = r->g;
  const value *in = prepared(r, 2);
  value size = op_abs(g, in[1]);
  value allowed = op_add(g, op_like(g, size, get_number(r, "atol", 1e-8)),
                         op_mul(g, op_like(g, size, get_number(r, "rtol", 1e-5)), size));
  value is_near = op_le(g, op_abs(g, op_sub(g, in[0], in[1])), allowed);
  value is_close = op_or(g, op_and(g, is_near, op_is_finite(g, in[1])), op_eq(g, in[0], in[1]));
  if (!get_flag(r, "equal_nan")) return is_close;
  return op_or(g, is_close, op_and(g, op_is_nan(g, in[0]), op_is_nan(g, in[1])));
}

static value everywhere(graph *g, value holds) {
  return op_reduce(g, OP_REDUCE_MIN, holds, ints_range(g, 0, rank_of(g, holds)));
}

static value allclose(const request *r) { return everywhere(r->g, isclose(r)); }

static value array_equal(const request *r) {
  graph *g = r->g;
  const value *in = promoted(r, leading(r, 2)).at;
  if (type_of(g, in[0]) != type_of(g, in[1])) return op_integer(g, FRIT_BOOL, 0);
  return everywhere(g, op_eq(g, in[0], in[1]));
}

static value scale_by_power(const request *r) {
  value x = prepared(r, 1)[0], power = require_kind(r, get_operand(r, "y"), KIND_BITS);
  if (dtype_of(r->g, power) == FRIT_U64) refuse(r, "does not take %s", describe(r, power));
  const value *in = broadcast_all(r, VALUES(x, power)).at;
  return op_ldexp(r->g, in[0], in[1]);
}

static values fraction_and_power(const request *r) {
  graph *g = r->g;
  value x = prepared(r, 1)[0], power = op_exponent(g, x);
  return values_join(g, VALUES(op_ldexp(g, x, op_neg(g, power))), VALUES(power));
}

static value common_factors(const request *r) {
  const value *in = prepared(r, 2);
  return r->row->binary(r->g, require_kind(r, in[0], KIND_INTEGER), in[1]);
}

static value astype(const request *r) { return operand_as(r, get(r, "x"), get_dtype(r, 0)); }

static value bitcast(const request *r) {
  return op_bitcast(r->g, get_operand(r, "x"), get_dtype(r, 0));
}

// Those that are a line of primitives.

static value same(graph *g, value x) {
  (void)g;
  return x;
}

static bool is_exact(graph *g, value x) { return !dtype_is(dtype_of(g, x), KIND_INEXACT); }
static value absolute(graph *g, value x) { return dtype_of(g, x) == FRIT_BOOL ? x : op_abs(g, x); }
static value sign(graph *g, value x) { return op_add(g, op_sign(g, x), op_like(g, x, 0)); } // no -0
static value square(graph *g, value x) { return op_mul(g, x, x); }
static value exp_2(graph *g, value x) { return op_pow(g, op_like(g, x, 2), x); }
static value deg2rad(graph *g, value x) { return op_scaled(g, x, M_PI / 180); }
static value rad2deg(graph *g, value x) { return op_scaled(g, x, 180 / M_PI); }
static value to_floor(graph *g, value x) { return is_exact(g, x) ? x : op_floor(g, x); }
static value to_ceiling(graph *g, value x) { return is_exact(g, x) ? x : op_ceil(g, x); }
static value angle(graph *g, value x) { return op_atan2(g, op_imag(g, x), op_real(g, x)); }
static value greater(graph *g, value x, value y) { return op_lt(g, y, x); }
static value greater_equal(graph *g, value x, value y) { return op_le(g, y, x); }

static value to_zero(graph *g, value x) { return is_exact(g, x) ? x : op_trunc(g, x); }

static values fraction_and_whole(const request *r) {
  graph *g = r->g;
  value x = prepared(r, 1)[0], whole = to_zero(g, x);
  value fraction = op_select(g, op_is_inf(g, x), op_like(g, x, 0), op_sub(g, x, whole));
  return values_join(g, VALUES(op_copysign(g, fraction, x)), VALUES(whole));
}

static value bitwise_count(graph *g, value x) {
  return op_convert(g, op_popcount(g, op_abs(g, x)), FRIT_U8);
}

static value right_shift(graph *g, value x, value y) {
  return dtype_is(dtype_of(g, x), KIND_SIGNED) ? op_sar(g, x, y) : op_shr(g, x, y);
}

static value unless_nan(graph *g, value x, value y, value both) {
  return op_select(g, op_is_nan(g, x), y, op_select(g, op_is_nan(g, y), x, both));
}

static value number_max(graph *g, value x, value y) { return unless_nan(g, x, y, op_max(g, x, y)); }
static value number_min(graph *g, value x, value y) { return unless_nan(g, x, y, op_min(g, x, y)); }

static value heaviside(graph *g, value x, value at_zero) {
  value zero = op_like(g, x, 0);
  return op_select(g, op_eq(g, x, zero), at_zero, op_max(g, op_sign(g, x), zero));
}

static value logaddexp2(graph *g, value x, value y) {
  return op_scaled(g, op_logaddexp(g, op_scaled(g, x, M_LN2), op_scaled(g, y, M_LN2)), M_LOG2E);
}

static value make_complex(graph *g, value x, value y) {
  frit_dtype part = dtype_real(dtype_complex(dtype_of(g, x)));
  return op_complex(g, op_convert(g, x, part), op_convert(g, y, part));
}

static value hypotenuse(graph *g, value x, value y) {
  return op_convert(g, op_abs(g, make_complex(g, x, y)), dtype_of(g, x));
}

#define ONE(name, promotion, function) {name, "x", unary, promotion, .unary = function}
#define TWO(name, promotion, function) {name, "x y", binary, promotion, .binary = function}
#define COMPARISON(name, function) {name, "x y", compare, KEPT, .binary = function}

const operation elementwise_operations[] = {
    TWO("add", KEPT, op_add),
    TWO("sub", KEPT, op_sub),
    TWO("mul", KEPT, op_mul),
    TWO("div", DIVIDING, op_div),
    TWO("subtract", KEPT, op_sub),
    TWO("multiply", KEPT, op_mul),
    TWO("divide", DIVIDING, op_div),
    TWO("floor_divide", COUNTING, op_floor_divide),
    TWO("remainder", COUNTING, op_floor_remainder),
    TWO("fmod", COUNTING, op_truncated_remainder),
    {"gcd", "x y", common_factors, KEPT, .binary = op_gcd},
    {"lcm", "x y", common_factors, KEPT, .binary = op_lcm},
    {"pow", "x y", power, COUNTING},
    {"power", "x y", power, COUNTING},
    {"float_power", "x y", power, WIDEST},
    ONE("neg", KEPT, op_neg),
    ONE("negative", KEPT, op_neg),
    ONE("positive", KEPT, same),
    ONE("abs", KEPT, absolute),
    ONE("absolute", KEPT, absolute),
    ONE("fabs", REAL, op_abs),
    ONE("sign", COUNTING, sign),
    ONE("square", COUNTING, square),
    ONE("reciprocal", COUNTING, op_reciprocal),
    TWO("maximum", KEPT, op_max),
    TWO("minimum", KEPT, op_min),
    TWO("fmax", KEPT, number_max),
    TWO("fmin", KEPT, number_min),
    {"clip", "a | min max", clip},
    ONE("sqrt", INEXACT, op_sqrt),
    ONE("rsqrt", INEXACT, op_rsqrt),
    ONE("cbrt", REAL, op_cbrt),
    ONE("exp", INEXACT, op_exp),
    ONE("exp2", INEXACT, exp_2),
    ONE("expm1", INEXACT, op_expm1),
    ONE("log", INEXACT, op_log),
    ONE("log2", INEXACT, op_log2),
    ONE("log10", INEXACT, op_log10),
    ONE("log1p", INEXACT, op_log1p),
    TWO("hypot", REAL, hypotenuse),
    TWO("logaddexp", REAL, op_logaddexp),
    TWO("logaddexp2", REAL, logaddexp2),
    ONE("sin", INEXACT, op_sin),
    ONE("cos", INEXACT, op_cos),
    ONE("tan", INEXACT, op_tan),
    ONE("arcsin", INEXACT, op_asin),
    ONE("arccos", INEXACT, op_acos),
    ONE("arctan", INEXACT, op_atan),
    ONE("sinh", INEXACT, op_sinh),
    ONE("cosh", INEXACT, op_cosh),
    ONE("tanh", INEXACT, op_tanh),
    ONE("arcsinh", INEXACT, op_asinh),
    ONE("arccosh", INEXACT, op_acosh),
    ONE("arctanh", INEXACT, op_atanh),
    ONE("deg2rad", REAL, deg2rad),
    ONE("rad2deg", REAL, rad2deg),
    ONE("sinc", DIVIDING, op_sinc),
    TWO("arctan2", REAL, op_atan2),
    ONE("erf", DIVIDING, op_erf),
    ONE("erfc", DIVIDING, op_erfc),
    ONE("erfinv", DIVIDING, op_erf_inv),
    ONE("gammaln", DIVIDING, op_lgamma),
    ONE("digamma", DIVIDING, op_digamma),
    ONE("i1e", REAL, op_bessel_i1e),
    TWO("zeta", REAL, op_zeta),
    TWO("polygamma", REAL, op_polygamma),
    ONE("floor", KEPT, to_floor),
    ONE("ceil", KEPT, to_ceiling),
    ONE("trunc", KEPT, to_zero),
    {"rint", "x", round_to_decimals, INEXACT},
    {"round", "a | decimals", round_to_decimals, KEPT},
    ONE("isnan", KEPT, op_is_nan),
    ONE("isinf", KEPT, op_is_inf),
    ONE("isposinf", REAL, op_is_positive_inf),
    ONE("isneginf", REAL, op_is_negative_inf),
    ONE("isfinite", KEPT, op_is_finite),
    ONE("signbit", REAL, op_signbit),
    TWO("copysign", REAL, op_copysign),
    TWO("nextafter", REAL, op_next_after),
    {"ldexp", "x y", scale_by_power, REAL},
    {"frexp", "x", .variant = REAL, .build_many = fraction_and_power},
    {"modf", "x", .variant = REAL, .build_many = fraction_and_whole},
    TWO("heaviside", REAL, heaviside),
    {"nan_to_num", "x | nan posinf neginf", nan_to_num, KEPT},
    ONE("real", KEPT, op_real),
    ONE("imag", KEPT, op_imag),
    ONE("conjugate", COUNTING, op_conj),
    ONE("angle", INEXACT, angle),
    TWO("make_complex", REAL, make_complex),
    COMPARISON("equal", op_eq),
    COMPARISON("not_equal", op_ne),
    COMPARISON("less", op_lt),
    COMPARISON("less_equal", op_le),
    COMPARISON("greater", greater),
    COMPARISON("greater_equal", greater_equal),
    {"isclose", "a b | rtol atol equal_nan", isclose, DIVIDING},
    {"allclose", "a b | rtol atol equal_nan", allclose, DIVIDING},
    {"array_equal", "a1 a2", array_equal},
    TWO("logical_and", LOGICAL, op_and),
    TWO("logical_or", LOGICAL, op_or),
    TWO("logical_xor", LOGICAL, op_xor),
    ONE("logical_not", LOGICAL, op_not),
    {"where", "condition x y", where},
    TWO("bitwise_and", KEPT, op_and),
    TWO("bitwise_or", KEPT, op_or),
    TWO("bitwise_xor", KEPT, op_xor),
    TWO("left_shift", COUNTING, op_shl),
    TWO("right_shift", COUNTING, right_shift),
    ONE("invert", KEPT, op_not),
    ONE("bitwise_count", COUNTING, bitwise_count),
    {"astype", "x dtype", astype},
    {"bitcast", "x dtype", bitcast},
    ONE("stop_gradient", KEPT, op_stop_gradient),
    {0},
};
