// Elementwise composites: sign and classification, the bits of floats, and special functions.
// Operands have one type. It is a float type, unless a comment says otherwise.
#pragma once

#include "ops/basic.h"

// Of any number. A zero or NaN is its own sign, and a complex number's is z / |z|.
value op_sign(graph *g, value x);

// Of any type.
value op_conj(graph *g, value x);
value op_is_nan(graph *g, value x);
value op_is_inf(graph *g, value x);
value op_is_finite(graph *g, value x);

value op_signbit(graph *g, value x);
value op_copysign(graph *g, value magnitude, value sign);
value op_round_away(graph *g, value x); // ties go away from zero
value op_next_after(graph *g, value x, value toward);

// Of integers: the upper half of the product of twice the width.
value op_multiply_high(graph *g, value x, value y);

// Rounds as a float with fields of these widths would, but one that has no subnormals.
value op_reduce_precision(graph *g, value x, int64_t exponent_bits, int64_t mantissa_bits);

// Unsigned integers of the same width, in the order of x, which is bool, integer or float. Floats
// are in IEEE's total order: -NaN, -inf, -0, +0, +inf, +NaN.
value op_order_key(graph *g, value x);

value op_logistic(graph *g, value x); // complex too
value op_bessel_i1e(graph *g, value x);
value op_zeta_slope(graph *g, value s, value q); // the derivative of zeta(s, q) by s
