// Floats as a fraction and a power of two.
#pragma once

#include "ops/basic.h"

// x times two to an integer power of the same shape, rounded once.
value op_ldexp(graph *g, value x, value power);

// The i32 power that leaves a fraction from a half up to 1, or 0 for zeros, infinities and NaN.
value op_exponent(graph *g, value x);
