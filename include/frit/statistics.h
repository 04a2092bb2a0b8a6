/* Ops on samples: how they vary together, how they are spread, and their areas and slopes. */
#ifndef FRIT_STATISTICS_H
#define FRIT_STATISTICS_H

#include <frit/apply.h>

/* Between the rows of a matrix, in f64 or c128. The divisor is the count less ddof. */
#define frit_cov(x, ddof) FRIT_OP3("cov", x, FRIT_NONE, ddof)
#define frit_corrcoef(x) FRIT_UNARY("corrcoef", x)

/* The i64 count, or the sum of the weights, for each integer below `length` or for each bin between
 * ascending edges. Whatever is outside is left out. The last bin holds both of its edges. `weights`
 * may be FRIT_NONE. */
#define frit_bincount(x, length, weights) FRIT_OP3("bincount", x, length, weights)
#define frit_histogram(x, edges, weights) FRIT_OP3("histogram", x, edges, weights)

/* The area under samples y, by the trapezoidal rule. They lie at x, or with FRIT_NONE, dx apart. */
#define frit_trapezoid(y, x, dx, axis) FRIT_OP4("trapezoid", y, x, dx, axis)

/* The slopes of samples, by central differences. `spacing` is a width, or their coordinates. */
#define frit_gradient(y, spacing, axis) FRIT_OP3("gradient", y, spacing, axis)

#endif
