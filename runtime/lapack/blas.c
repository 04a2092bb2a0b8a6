// The BLAS routines that LAPACK spends its time in, for one element type. The linker takes the rest
// from the reference BLAS. Only LAPACK and lapack.c call these, so arguments are not checked.
#include "runtime/lapack/blas.h"

#include "lib/support/numbers.h"
#include "runtime/kernels/variants.h"
#include "runtime/lapack/shared_out.h"

#if PARTS == 1
#define EITHER(real_name, complex_name) real_name
#else
#define EITHER(real_name, complex_name) complex_name
#endif
#define BLAS(name) JOIN(PRECISION, JOIN(name, _))
#define DECLARE_VARIANTS(type, name) RT_VARIANTS(type, name)

enum { DIAGONAL_BLOCK = 32, CHOLESKY_BLOCK = 96, UNBLOCKED_CHOLESKY = 256 };

DECLARE_VARIANTS(const matrix_kernels, MATRIX_KERNELS);

static const matrix_kernels *kernels(void) { return MATRIX_KERNELS[rt_blas_isa]; }

static bool is(const char *option, char letter) { return (*option & ~0x20) == letter; }

static matrix matrix_of(number *at, int rows, int columns, int stride) {
  return (matrix){at, rows, columns, 1, stride};
}

// `rows` and `columns` are those that it has once it is in the form.
static matrix formed(const char *form, number *at, int rows, int columns, int stride) {
  return is(form, 'N') ? matrix_of(at, rows, columns, stride)
                       : (matrix){at, rows, columns, stride, 1, is(form, 'C')};
}

static matrix column_of(number *at, int count, int64_t step) {
  return (matrix){step < 0 ? at - (count - 1) * step : at, count, 1, step, step};
}

// A factor of zero clears even NaN.
static void scale(matrix a, number factor) {
  for (int64_t j = 0; factor != 1 && j < a.columns; j++)
    for (int64_t i = 0; i < a.rows; i++)
      *place_of(a, i, j) = factor == 0 ? 0 : factor * *place_of(a, i, j);
}

// Parts along the dense axis of c pack nothing twice.
static void multiply(matrix c, number factor, matrix a, matrix b) {
  if (factor == 0 || c.rows <= 0 || c.columns <= 0 || b.rows <= 0) return;
  int64_t shares = shares_of(c, b.rows);
  if (shares < 2) return kernels()->multiply(&c, factor, &a, &b);
  bool by_rows = c.row_stride == 1 ? 4 * c.rows > c.columns : c.rows > 4 * c.columns;
  share_out_columns(
      by_rows ? (column_work){kernels(), transposed(c), transposed(b), transposed(a), factor}
              : (column_work){kernels(), c, a, b, factor},
      shares);
}

static void apply_from_left(triangle t, matrix b, bool solves) {
  if (!b.rows || !b.columns) return;
  int64_t shares = shares_of(b, b.rows);
  if (shares < 2) return kernels()->apply_triangle(&t, &b, solves);
  share_out_columns((column_work){kernels(), b, .triangle = &t, solves}, shares);
}

void BLAS(gemm)(const char *a_form, const char *b_form, const int *m, const int *n, const int *k,
                const number *alpha, number *a, const int *a_stride, number *b, const int *b_stride,
                const number *beta, number *c, const int *c_stride) {
  matrix result = matrix_of(c, *m, *n, *c_stride);
  scale(result, *beta);
  multiply(result, *alpha, formed(a_form, a, *m, *k, *a_stride),
           formed(b_form, b, *k, *n, *b_stride));
}

void BLAS(gemv)(const char *form, const int *m, const int *n, const number *alpha, number *a,
                const int *stride, number *x, const int *x_step, const number *beta, number *y,
                const int *y_step) {
  if (!*m || !*n) return;
  int rows = is(form, 'N') ? *m : *n, columns = is(form, 'N') ? *n : *m;
  matrix result = column_of(y, rows, *y_step);
  scale(result, *beta);
  multiply(result, *alpha, formed(form, a, rows, columns, *stride), column_of(x, columns, *x_step));
}

#define OUTER_PRODUCT(name, form)                                                                  \
  void BLAS(name)(const int *m, const int *n, const number *alpha, number *x, const int *x_step,   \
                  number *y, const int *y_step, number *a, const int *stride) {                    \
    multiply(matrix_of(a, *m, *n, *stride), *alpha, column_of(x, *m, *x_step),                     \
             form(column_of(y, *n, *y_step)));                                                     \
  }
OUTER_PRODUCT(EITHER(ger, geru), transposed)
#if PARTS == 2
OUTER_PRODUCT(gerc, adjoint)
#endif

// LAPACK's steps are always one here.
void BLAS(EITHER(symv, hemv))(const char *part, const int *n, const number *alpha, number *a,
                              const int *stride, number *x, const int *x_step, const number *beta,
                              number *y, const int *y_step) {
  (void)x_step;
  scale(column_of(y, *n, *y_step), *beta);
  kernels()->multiply_hermitian(y, *alpha,
                                &(triangle){matrix_of(a, *n, *n, *stride), is(part, 'L')}, x);
}

static void add_both_products(matrix c, number factor, matrix a, matrix b, int64_t i, int64_t j) {
  multiply(c, factor, part_of(a, i, 0, c.rows, a.columns),
           adjoint(part_of(b, j, 0, c.columns, a.columns)));
  multiply(c, conjugate_if(true, factor), part_of(b, i, 0, c.rows, a.columns),
           adjoint(part_of(a, j, 0, c.columns, a.columns)));
}

// Blocks on the diagonal are computed aside, since the other triangle is not ours to write.
void BLAS(EITHER(syr2k, her2k))(const char *part, const char *form, const int *n, const int *k,
                                const number *alpha, number *a, const int *a_stride, number *b,
                                const int *b_stride, const real *beta, number *c,
                                const int *c_stride) {
  matrix left = formed(form, a, *n, *k, *a_stride), right = formed(form, b, *n, *k, *b_stride);
  matrix whole = matrix_of(c, *n, *n, *c_stride);
  bool is_lower = is(part, 'L');
  for (int j = 0; j < *n; j += DIAGONAL_BLOCK) {
    int width = MIN(*n - j, DIAGONAL_BLOCK), top = is_lower ? j + width : 0;
    matrix band = part_of(whole, top, j, is_lower ? *n - top : j, width);
    scale(band, *beta);
    add_both_products(band, *alpha, left, right, top, j);
    number room[DIAGONAL_BLOCK * DIAGONAL_BLOCK] = {0};
    add_both_products(matrix_of(room, width, width, width), *alpha, left, right, j, j);
    for (int q = 0; q < width; q++)
      for (int p = is_lower ? q : 0; p < (is_lower ? width : q + 1); p++) {
        number *to = place_of(whole, j + p, j + q);
        *to = room[q * width + p] + (*beta == 0 ? 0 : *beta * *to);
        if (p == q) *to = __real__ * to;
      }
  }
}

// From the right is from the left, with everything transposed.
static void apply_triangle(const char *side, const char *part, const char *form,
                           const char *diagonal, number *a, int stride, matrix b, bool solves) {
  int order = (int)(is(side, 'L') ? b.rows : b.columns);
  triangle t = {formed(form, a, order, order, stride), is(part, 'L') == is(form, 'N'),
                is(diagonal, 'U')};
  if (!is(side, 'L')) t.whole = transposed(t.whole), t.is_lower ^= true, b = transposed(b);
  apply_from_left(t, b, solves);
}

#define TRIANGLE_ROUTINE(name, solves)                                                             \
  void BLAS(name)(const char *side, const char *part, const char *form, const char *diagonal,      \
                  const int *m, const int *n, const void *alpha, void *a, const int *a_stride,     \
                  void *b, const int *b_stride) {                                                  \
    scale(matrix_of(b, *m, *n, *b_stride), *(const number *)alpha);                                \
    apply_triangle(side, part, form, diagonal, a, *a_stride, matrix_of(b, *m, *n, *b_stride),      \
                   solves);                                                                        \
  }
TRIANGLE_ROUTINE(trsm, true)
TRIANGLE_ROUTINE(trmm, false)

// One of LAPACK's own, which it calls only with neighbouring pairs.
void BLAS(lasr)(const char *side, const char *pairs, const char *direction, const int *m,
                const int *n, const real *cosines, const real *sines, number *a,
                const int *stride) {
  (void)pairs;
  matrix whole = matrix_of(a, *m, *n, *stride), rows = is(side, 'L') ? whole : transposed(whole);
  if (rows.rows > 1) kernels()->rotate(&rows, cosines, sines, is(direction, 'F') ? 1 : -1);
}

// A band of rows at a time: it takes in those above it, and its corner then solves for the rest.
int JOIN(rt_cholesky_, PRECISION)(void *a, int64_t order) {
  matrix u = {a, order, order, order, 1};
  if (order <= UNBLOCKED_CHOLESKY) return kernels()->cholesky(&u);
  for (int64_t top = 0; top < order; top += CHOLESKY_BLOCK) {
    int64_t count = MIN(order - top, CHOLESKY_BLOCK);
    matrix corner = part_of(u, top, top, count, count),
           above = part_of(u, 0, top, top, order - top);
    multiply(part_of(u, top, top, count, order - top), -1,
             adjoint(part_of(above, 0, 0, top, count)), above);
    int failure = kernels()->cholesky(&corner);
    if (failure) return (int)top + failure;
    apply_from_left((triangle){adjoint(corner), true},
                    part_of(u, top, top + count, count, order - top - count), true);
  }
  return 0;
}
