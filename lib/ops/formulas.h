// Elementwise composites with NumPy's meaning, where that takes more than a line of primitives.
// Operands have one type.
#pragma once

#include "ops/basic.h"

// Of integers or floats. An integer divided by zero gives 0, in all three.
value op_floor_divide(graph *g, value x, value y);
value op_floor_remainder(graph *g, value x, value y);     // has the divisor's sign
value op_truncated_remainder(graph *g, value x, value y); // has the dividend's

// Of integers. The results are magnitudes, which wrap if they do not fit.
value op_gcd(graph *g, value x, value y);
value op_lcm(graph *g, value x, value y);

value op_clamp(graph *g, value x, value least, value most);
value op_reciprocal(graph *g, value x);
value op_scaled(graph *g, value x, double factor);
value op_trunc(graph *g, value x); // toward zero

// The product of `count` copies of x, by squaring, or `one` if there are none.
value op_repeated(graph *g, value (*multiply)(graph *g, value x, value y), value x, int64_t count,
                  value one);

// Of floats or complex numbers. The logarithms are exact at powers of their base.
value op_log2(graph *g, value x);
value op_log10(graph *g, value x);
value op_sinc(graph *g, value x);

// Of floats.
value op_logaddexp(graph *g, value x, value y);
value op_is_positive_inf(graph *g, value x);
value op_is_negative_inf(graph *g, value x);
