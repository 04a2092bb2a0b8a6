// A tridiagonal solve that gives finite numbers for a singular matrix, as inverse iteration needs.
// LAPACK's xLAGTF and xLAGTS do this, but only for real matrices and one right-hand side.
#include <float.h>
#include <tgmath.h>

#include "runtime/lapack/blas.h"
#include "runtime/lapack/number.h"

#define LIMIT(name) (REAL_BYTES == 4 ? FLT_##name : DBL_##name)

// A row of the factor U, from the diagonal on.
typedef struct {
  number at[3];
} band_row;

// Within a factor of two of the magnitude, and free of overflow.
static real size_of(number x) { return fmax(fabs(__real__ x), fabs(__imag__ x)); }

static real row_size(band_row r) {
  return fmax(size_of(r.at[0]), fmax(size_of(r.at[1]), size_of(r.at[2])));
}

// Scaled, so that the square of the divisor stays in range.
static number quotient(number x, number y) {
  real scale = size_of(y);
  return PARTS == 1 ? x / y : x / (y / scale) / scale;
}

// Each candidate for a pivot is measured against the rest of its own row.
static bool is_better_pivot(band_row a, band_row b) {
  return a.at[0] != 0 &&
         (b.at[0] == 0 || size_of(a.at[0]) / row_size(a) > size_of(b.at[0]) / row_size(b));
}

// U's second diagonal above the main one takes the place of `lower`. Returns U's largest element.
static real eliminate(number *lower, number *diagonal, number *upper, number *b, int64_t order,
                      int64_t columns) {
  band_row top = {{diagonal[0], order > 1 ? upper[0] : 0}};
  real largest = 0;
  for (int64_t i = 0; i < order; i++, b += columns) {
    band_row pivot = top;
    if (i + 1 < order) {
      band_row other = {{lower[i + 1], diagonal[i + 1], i + 2 < order ? upper[i + 1] : 0}};
      bool swaps = is_better_pivot(other, top);
      if (swaps) pivot = other, other = top;
      number factor = other.at[0] == 0 ? 0 : quotient(other.at[0], pivot.at[0]);
      top = (band_row){{other.at[1] - factor * pivot.at[1], other.at[2] - factor * pivot.at[2]}};
      for (int64_t j = 0; j < columns; j++) {
        number kept = b[swaps * columns + j];
        b[columns + j] = b[!swaps * columns + j] - factor * kept;
        b[j] = kept;
      }
    }
    diagonal[i] = pivot.at[0], upper[i] = pivot.at[1], lower[i] = pivot.at[2];
    largest = fmax(largest, row_size(pivot));
  }
  return largest;
}

// One that `dividend` can be divided by. The step doubles until the pivot is.
static number safe_pivot(number pivot, real dividend, real step) {
  step = copysign(fmax(step, (real)LIMIT(MIN)), __real__ pivot);
  for (; size_of(pivot) < 1 && (pivot == 0 || dividend * (real)LIMIT(MIN) > size_of(pivot));
       step *= 2)
    pivot += step;
  return pivot;
}

void JOIN(rt_perturbed_solve_, PRECISION)(void *lower, void *diagonal, void *upper, void *b,
                                          int64_t order, int64_t columns) {
  const number *above[] = {diagonal, upper, lower};
  real step = (real)LIMIT(EPSILON) * eliminate(lower, diagonal, upper, b, order, columns);
  for (int64_t i = order - 1; i >= 0; i--) {
    number *row = (number *)b + i * columns;
    real largest = 0;
    for (int64_t j = 0; j < columns; j++) {
      for (int k = 1; k <= 2 && i + k < order; k++) row[j] -= above[k][i] * row[k * columns + j];
      largest = fmax(largest, size_of(row[j]));
    }
    number pivot = safe_pivot(above[0][i], largest, step);
    for (int64_t j = 0; j < columns; j++) row[j] = quotient(row[j], pivot);
  }
}
