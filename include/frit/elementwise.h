/* Ops on each element. They are NumPy's, unless a comment says otherwise; <frit/apply.h> has the
 * rules that all ops share. */
#ifndef FRIT_ELEMENTWISE_H
#define FRIT_ELEMENTWISE_H

#include <frit/apply.h>

/* Arithmetic. Integers wrap, and `divide` gives floats. Dividing an integer by zero with
 * floor_divide, remainder or fmod gives 0, and a negative integer power is an error if it is a
 * number. */
#define frit_add(x, y) FRIT_OP2("add", x, y)
#define frit_subtract(x, y) FRIT_OP2("subtract", x, y)
#define frit_multiply(x, y) FRIT_OP2("multiply", x, y)
#define frit_divide(x, y) FRIT_OP2("divide", x, y)
#define frit_floor_divide(x, y) FRIT_OP2("floor_divide", x, y)
#define frit_remainder(x, y) FRIT_OP2("remainder", x, y)
#define frit_fmod(x, y) FRIT_OP2("fmod", x, y)
#define frit_gcd(x, y) FRIT_OP2("gcd", x, y)
#define frit_lcm(x, y) FRIT_OP2("lcm", x, y)
#define frit_power(x, y) FRIT_OP2("power", x, y)
#define frit_float_power(x, y) FRIT_OP2("float_power", x, y)
#define frit_negative(x) FRIT_UNARY("negative", x)
#define frit_positive(x) FRIT_UNARY("positive", x)
#define frit_absolute(x) FRIT_UNARY("absolute", x)
#define frit_fabs(x) FRIT_UNARY("fabs", x)
#define frit_sign(x) FRIT_UNARY("sign", x)
#define frit_square(x) FRIT_UNARY("square", x)
#define frit_reciprocal(x) FRIT_UNARY("reciprocal", x)

/* Short names for the most common. */
#define frit_sub(x, y) FRIT_OP2("sub", x, y)
#define frit_mul(x, y) FRIT_OP2("mul", x, y)
#define frit_div(x, y) FRIT_OP2("div", x, y)
#define frit_pow(x, y) FRIT_OP2("pow", x, y)
#define frit_neg(x) FRIT_UNARY("neg", x)
#define frit_abs(x) FRIT_UNARY("abs", x)

/* NaN wins in maximum, minimum and clip, and loses in fmax and fmin. A bound may be FRIT_NONE. */
#define frit_maximum(x, y) FRIT_OP2("maximum", x, y)
#define frit_minimum(x, y) FRIT_OP2("minimum", x, y)
#define frit_fmax(x, y) FRIT_OP2("fmax", x, y)
#define frit_fmin(x, y) FRIT_OP2("fmin", x, y)
#define frit_clip(x, low, high) FRIT_OP3("clip", x, low, high)

/* Roots, exponentials and logarithms. Integers become floats. rsqrt is 1 / sqrt. */
#define frit_sqrt(x) FRIT_UNARY("sqrt", x)
#define frit_rsqrt(x) FRIT_UNARY("rsqrt", x)
#define frit_cbrt(x) FRIT_UNARY("cbrt", x)
#define frit_exp(x) FRIT_UNARY("exp", x)
#define frit_exp2(x) FRIT_UNARY("exp2", x)
#define frit_expm1(x) FRIT_UNARY("expm1", x)
#define frit_log(x) FRIT_UNARY("log", x)
#define frit_log2(x) FRIT_UNARY("log2", x)
#define frit_log10(x) FRIT_UNARY("log10", x)
#define frit_log1p(x) FRIT_UNARY("log1p", x)
#define frit_hypot(x, y) FRIT_OP2("hypot", x, y)
#define frit_logaddexp(x, y) FRIT_OP2("logaddexp", x, y)
#define frit_logaddexp2(x, y) FRIT_OP2("logaddexp2", x, y)

/* Trigonometry. */
#define frit_sin(x) FRIT_UNARY("sin", x)
#define frit_cos(x) FRIT_UNARY("cos", x)
#define frit_tan(x) FRIT_UNARY("tan", x)
#define frit_arcsin(x) FRIT_UNARY("arcsin", x)
#define frit_arccos(x) FRIT_UNARY("arccos", x)
#define frit_arctan(x) FRIT_UNARY("arctan", x)
#define frit_sinh(x) FRIT_UNARY("sinh", x)
#define frit_cosh(x) FRIT_UNARY("cosh", x)
#define frit_tanh(x) FRIT_UNARY("tanh", x)
#define frit_arcsinh(x) FRIT_UNARY("arcsinh", x)
#define frit_arccosh(x) FRIT_UNARY("arccosh", x)
#define frit_arctanh(x) FRIT_UNARY("arctanh", x)
#define frit_deg2rad(x) FRIT_UNARY("deg2rad", x)
#define frit_rad2deg(x) FRIT_UNARY("rad2deg", x)
#define frit_sinc(x) FRIT_UNARY("sinc", x)
#define frit_arctan2(y, x) FRIT_OP2("arctan2", y, x)

/* Special functions, as in scipy.special. */
#define frit_erf(x) FRIT_UNARY("erf", x)
#define frit_erfc(x) FRIT_UNARY("erfc", x)
#define frit_erfinv(x) FRIT_UNARY("erfinv", x)
#define frit_gammaln(x) FRIT_UNARY("gammaln", x)
#define frit_digamma(x) FRIT_UNARY("digamma", x)
#define frit_i1e(x) FRIT_UNARY("i1e", x)
#define frit_zeta(x, q) FRIT_OP2("zeta", x, q)
#define frit_polygamma(n, x) FRIT_OP2("polygamma", n, x)

/* Rounding. Ties go to even. */
#define frit_floor(x) FRIT_UNARY("floor", x)
#define frit_ceil(x) FRIT_UNARY("ceil", x)
#define frit_trunc(x) FRIT_UNARY("trunc", x)
#define frit_rint(x) FRIT_UNARY("rint", x)
#define frit_round(x, decimals) FRIT_OP2("round", x, decimals)

/* The parts of floats. */
#define frit_isnan(x) FRIT_UNARY("isnan", x)
#define frit_isinf(x) FRIT_UNARY("isinf", x)
#define frit_isposinf(x) FRIT_UNARY("isposinf", x)
#define frit_isneginf(x) FRIT_UNARY("isneginf", x)
#define frit_isfinite(x) FRIT_UNARY("isfinite", x)
#define frit_signbit(x) FRIT_UNARY("signbit", x)
#define frit_copysign(x, y) FRIT_OP2("copysign", x, y)
#define frit_nextafter(x, y) FRIT_OP2("nextafter", x, y)
#define frit_ldexp(x, power) FRIT_OP2("ldexp", x, power)
#define frit_heaviside(x, y) FRIT_OP2("heaviside", x, y)
#define frit_nan_to_num(x, nan, posinf, neginf) FRIT_OP4("nan_to_num", x, nan, posinf, neginf)

/* These give a frit_values: (fraction, i32 power of two) and (fraction, whole part). */
#define frit_frexp(x) FRIT_APPLY1(NULL, "frexp", x, )
#define frit_modf(x) FRIT_APPLY1(NULL, "modf", x, )

/* Complex numbers. frit_make_complex joins real and imaginary parts. */
#define frit_real(x) FRIT_UNARY("real", x)
#define frit_imag(x) FRIT_UNARY("imag", x)
#define frit_conjugate(x) FRIT_UNARY("conjugate", x)
#define frit_angle(x) FRIT_UNARY("angle", x)
#define frit_make_complex(real, imag) FRIT_OP2("make_complex", real, imag)

/* Comparisons and logic give bool. */
#define frit_equal(x, y) FRIT_OP2("equal", x, y)
#define frit_not_equal(x, y) FRIT_OP2("not_equal", x, y)
#define frit_less(x, y) FRIT_OP2("less", x, y)
#define frit_less_equal(x, y) FRIT_OP2("less_equal", x, y)
#define frit_greater(x, y) FRIT_OP2("greater", x, y)
#define frit_greater_equal(x, y) FRIT_OP2("greater_equal", x, y)
#define frit_isclose(x, y, rtol, atol) FRIT_OP4("isclose", x, y, rtol, atol)
#define frit_logical_and(x, y) FRIT_OP2("logical_and", x, y)
#define frit_logical_or(x, y) FRIT_OP2("logical_or", x, y)
#define frit_logical_xor(x, y) FRIT_OP2("logical_xor", x, y)
#define frit_logical_not(x) FRIT_UNARY("logical_not", x)
#define frit_where(condition, x, y) FRIT_OP3("where", condition, x, y)

/* Bits. A shift by the width or more shifts every bit out. */
#define frit_bitwise_and(x, y) FRIT_OP2("bitwise_and", x, y)
#define frit_bitwise_or(x, y) FRIT_OP2("bitwise_or", x, y)
#define frit_bitwise_xor(x, y) FRIT_OP2("bitwise_xor", x, y)
#define frit_left_shift(x, y) FRIT_OP2("left_shift", x, y)
#define frit_right_shift(x, y) FRIT_OP2("right_shift", x, y)
#define frit_invert(x) FRIT_UNARY("invert", x)
#define frit_bitwise_count(x) FRIT_UNARY("bitwise_count", x)

/* Converts. Float to integer truncates and saturates, and NaN gives 0. */
#define frit_astype(x, dtype) FRIT_OP2("astype", x, dtype)

/* The same bits as another integer or float type of the same size. */
#define frit_bitcast(x, dtype) FRIT_OP2("bitcast", x, dtype)

/* x, but a constant to differentiation. */
#define frit_stop_gradient(x) FRIT_UNARY("stop_gradient", x)

#endif
