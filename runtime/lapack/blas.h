// What the LAPACK routine needs of our BLAS beyond the Fortran names.
#pragma once

#include <stdint.h>

#include "runtime/isa.h"

// Fortran's interface has no room for it.
extern _Thread_local rt_isa rt_blas_isa;

// As matrix_kernels.cholesky.
typedef int rt_cholesky(void *a, int64_t order);
rt_cholesky rt_cholesky_s, rt_cholesky_d, rt_cholesky_c, rt_cholesky_z;

// Solves a tridiagonal system for a row-major b, in place, and spoils the diagonals. Each of those
// has an element for each row. Where a pivot is so small that the answer would overflow, it is
// moved away from zero by a rounding error of the matrix.
typedef void rt_perturbed_solve(void *lower, void *diagonal, void *upper, void *b, int64_t order,
                                int64_t columns);
rt_perturbed_solve rt_perturbed_solve_s, rt_perturbed_solve_d, rt_perturbed_solve_c,
    rt_perturbed_solve_z;

// As Fortran has them, but with one type for every precision.
typedef void rt_trsm(const char *side, const char *part, const char *form, const char *diagonal,
                     const int *m, const int *n, const void *alpha, void *a, const int *a_stride,
                     void *b, const int *b_stride);
rt_trsm strsm_, dtrsm_, ctrsm_, ztrsm_;
