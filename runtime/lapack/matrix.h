// The few kernels that BLAS is built on, for one element type and each instruction set.
#pragma once

#include "runtime/isa.h"
#include "runtime/lapack/number.h"

typedef struct {
  number *at;
  int64_t rows, columns, row_stride, column_stride;
  bool is_conjugate;
} matrix;

typedef struct {
  matrix whole;
  bool is_lower, has_unit_diagonal;
} triangle;

static inline number *place_of(matrix a, int64_t i, int64_t j) {
  return a.at + i * a.row_stride + j * a.column_stride;
}

static inline number element_of(matrix a, int64_t i, int64_t j) {
  return conjugate_if(a.is_conjugate, *place_of(a, i, j));
}

static inline matrix part_of(matrix a, int64_t i, int64_t j, int64_t rows, int64_t columns) {
  return (matrix){place_of(a, i, j), rows, columns, a.row_stride, a.column_stride, a.is_conjugate};
}

static inline matrix transposed(matrix a) {
  return (matrix){a.at, a.columns, a.rows, a.column_stride, a.row_stride, a.is_conjugate};
}

static inline matrix adjoint(matrix a) {
  a.is_conjugate ^= true;
  return transposed(a);
}

typedef struct {
  // c += factor * a * b. Each has a stride of one, unless it is a single row or column.
  void (*multiply)(const matrix *c, number factor, const matrix *a, const matrix *b);
  // b = a * b, or the x of a * x = b.
  void (*apply_triangle)(const triangle *a, const matrix *b, bool solves);
  // y += factor * a * x, for a Hermitian `a`. Columns are contiguous.
  void (*multiply_hermitian)(number *y, number factor, const triangle *a, const number *x);
  // Turns an upper triangle with dense rows into the u of adjoint(u) * u, and spoils the lower.
  // Returns 0, or the order of the first leading minor that is not positive.
  int (*cholesky)(const matrix *u);
  // Rotates each row i with row i + 1, in turn, downwards for a step of 1 and upwards for -1.
  void (*rotate)(const matrix *a, const real *cosines, const real *sines, int step);
} matrix_kernels;

#define MATRIX_KERNELS JOIN(rt_matrix_kernels_, PRECISION)
