// The derivatives of elementwise ops. At ties and boundaries they are JAX's.
#include <math.h>

#include "ops/formulas.h"
#include "ops/special.h"
#include "transforms/derive/jvp.h"

static value plus(graph *g, double number, value x) { return op_add(g, op_like(g, x, number), x); }
static value one_minus(graph *g, value x) { return op_sub(g, op_like(g, x, 1), x); }
static value square(graph *g, value x) { return op_mul(g, x, x); }
static value gaussian(graph *g, value x) { return op_exp(g, op_neg(g, square(g, x))); }

// Unlike 1 - x * x, it is accurate near 1.
static value one_minus_square(graph *g, value x) {
  return op_mul(g, plus(g, 1, x), one_minus(g, x));
}

static value one_for_zero(graph *g, value x) {
  return op_select(g, op_eq(g, x, op_like(g, x, 0)), op_like(g, x, 1), x);
}

// Taken apart so that a complex number stays on the right branch.
static value acosh_slope(graph *g, value x) {
  return op_mul(g, op_rsqrt(g, plus(g, -1, x)), op_rsqrt(g, plus(g, 1, x)));
}

// The derivative of y = f(x).
static value slope(graph *g, opcode code, value x, value y) {
  switch (code) {
  case OP_SQRT: return op_div(g, op_like(g, y, 0.5), y);
  case OP_RSQRT: return op_scaled(g, op_div(g, y, x), -0.5);
  case OP_CBRT: return op_div(g, op_like(g, y, 1.0 / 3), square(g, y));
  case OP_EXP: return y;
  case OP_EXPM1: return plus(g, 1, y);
  case OP_SIN: return op_cos(g, x);
  case OP_COS: return op_neg(g, op_sin(g, x));
  case OP_TAN: return plus(g, 1, square(g, y));
  case OP_ASIN: return op_rsqrt(g, one_minus_square(g, x));
  case OP_ACOS: return op_neg(g, op_rsqrt(g, one_minus_square(g, x)));
  case OP_SINH: return op_cosh(g, x);
  case OP_COSH: return op_sinh(g, x);
  case OP_TANH: return one_minus_square(g, y);
  case OP_ASINH: return op_rsqrt(g, plus(g, 1, square(g, x)));
  case OP_ACOSH: return acosh_slope(g, x);
  case OP_ERF: return op_scaled(g, gaussian(g, x), M_2_SQRTPI);
  case OP_ERFC: return op_scaled(g, gaussian(g, x), -M_2_SQRTPI);
  case OP_ERF_INV: return op_scaled(g, op_exp(g, square(g, y)), 1 / M_2_SQRTPI);
  case OP_LGAMMA: return op_digamma(g, x);
  case OP_DIGAMMA: return op_polygamma(g, op_like(g, x, 1), x);
  default: fail_without_rule(g, primitives[code].name, "");
  }
}

static value abs_tangent(graph *g, value x, value y, value t) {
  if (!dtype_is(dtype_of(g, x), KIND_COMPLEX))
    return op_mul(g, t,
                  op_select(g, op_le(g, op_like(g, x, 0), x), op_like(g, x, 1), op_like(g, x, -1)));
  value length = one_for_zero(g, y);
  return op_add(g, op_mul(g, op_real(g, t), op_div(g, op_real(g, x), length)),
                op_mul(g, op_imag(g, t), op_div(g, op_imag(g, x), length)));
}

static value unary_tangent(graph *g, opcode code, value x, value y, value t) {
  switch (code) {
  case OP_ABS: return abs_tangent(g, x, y, t);
  case OP_LOG: return op_div(g, t, x);
  case OP_LOG1P: return op_div(g, t, plus(g, 1, x));
  case OP_ATAN: return op_div(g, t, plus(g, 1, square(g, x)));
  case OP_ATANH: return op_div(g, t, one_minus_square(g, x));
  default: return op_mul(g, t, slope(g, code, x, y));
  }
}

// All for the operand that was chosen, and half each at a tie.
static value share(graph *g, value mine, value other, value chosen) {
  value part = op_select(g, op_eq(g, other, chosen), op_like(g, mine, 0.5), op_like(g, mine, 1));
  return op_select(g, op_eq(g, mine, chosen), part, op_like(g, mine, 0));
}

// The zeroth power is flat at zero too, where the formula would give 0 times infinity.
static value power_slope(graph *g, value x, value y) {
  value base = op_select(g, op_eq(g, y, op_like(g, y, 0)), one_for_zero(g, x), x);
  return op_mul(g, y, op_pow(g, base, plus(g, -1, y)));
}

// The derivative of z = f(x, y) by operand `side`.
static value partial(graph *g, opcode code, int side, value x, value y, value z) {
  switch (code) {
  case OP_MUL: return side ? x : y;
  case OP_DIV: return op_neg(g, op_div(g, z, y));
  case OP_REM: return op_neg(g, op_trunc(g, op_div(g, x, y)));
  case OP_POW: return side ? op_mul(g, op_log(g, one_for_zero(g, x)), z) : power_slope(g, x, y);
  case OP_ATAN2: return op_div(g, side ? op_neg(g, x) : y, op_add(g, square(g, x), square(g, y)));
  case OP_ZETA:
    return side ? op_mul(g, op_neg(g, x), op_zeta(g, plus(g, 1, x), y)) : op_zeta_slope(g, x, y);
  case OP_POLYGAMMA: return side ? op_polygamma(g, plus(g, 1, x), y) : op_like(g, x, 0);
  case OP_MAX:
  case OP_MIN: return side ? share(g, y, x, z) : share(g, x, y, z);
  default: fail_without_rule(g, primitives[code].name, "");
  }
}

static value binary_term(derivation d, int side) {
  value t = d.tangents.at[side], x = d.op->in.at[0], y = d.op->in.at[1];
  opcode code = d.op->code;
  if (is_zero(t) || (code == OP_REM && !side)) return t;
  if (code == OP_DIV && !side) return op_div(d.g, t, y);
  return op_mul(d.g, t, partial(d.g, code, side, x, y, d.op->out.at[0]));
}

value elementwise_tangent(derivation d) {
  graph *g = d.g;
  const value *t = d.tangents.at, *in = d.op->in.at;
  switch (d.op->code) {
  case OP_ADD: return tangent_add(g, t[0], t[1]);
  case OP_SUB: return tangent_sub(g, t[0], t[1]);
  case OP_NEG:
  case OP_REAL:
  case OP_IMAG:
  case OP_CONVERT:
  case OP_COMPLEX:
  case OP_SELECT: return linear_tangents(d).at[0];
  case OP_IMPORTED:
    graph_fail(g, FRIT_ERROR_UNSUPPORTED,
               "cannot differentiate an imported program, because export erases stop_gradient and "
               "custom rules; export the gradient from JAX instead");
  default: break;
  }
  if (d.op->in.count == 1) return unary_tangent(g, d.op->code, in[0], d.op->out.at[0], t[0]);
  value first = binary_term(d, 0);
  return tangent_add(g, first, binary_term(d, 1));
}
