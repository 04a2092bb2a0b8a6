#include "runtime/lapack/drivers.h"

#include <string.h>

#include "lib/support/numbers.h"
#include "runtime/lapack/blas.h"

// Every argument is an address, but for the lengths of the strings, which come last.
typedef void fortran(const void *first, ...);
#define LETTER_LENGTHS (size_t)1, (size_t)1, (size_t)1, (size_t)1

#define CALL_EITHER(f, real_name, complex_name, ...)                                               \
  do {                                                                                             \
    extern fortran s##real_name##_, d##real_name##_, c##complex_name##_, z##complex_name##_;       \
    static fortran *const by_type[] = {s##real_name##_, d##real_name##_, c##complex_name##_,       \
                                       z##complex_name##_};                                        \
    by_type[type_index(f)](__VA_ARGS__, LETTER_LENGTHS);                                           \
  } while (0)
#define CALL(f, name, ...) CALL_EITHER(f, name, name, __VA_ARGS__)
#define WORK(f) (f)->work, &(f)->work_count

enum { UNBLOCKED_ELEMENTS = 32 * 32 }; // up to here, the plain LU factorisation is the faster

static int type_index(const lapack_frame *f) {
  return 2 * f->call->is_complex + f->call->is_double;
}
static int parameter(const lapack_frame *f, int index) { return f->call->parameters[index]; }
static const char *letter(const lapack_frame *f, int index, const char *letters) {
  return letters + parameter(f, index);
}

// Addresses of sizes, which last until the end of the caller's block.
#define ROWS(f, array) (&(int){(int)(f)->call->arrays[array].rows})
#define COLUMNS(f, array) (&(int){(int)(f)->call->arrays[array].columns})
#define STRIDE(f, array) (&(int){(int)MAX((f)->call->arrays[array].rows, 1)})
#define MATRIX(f, array) (f)->at[array], STRIDE(f, array)

static void potrf(lapack_frame *f) {
  static rt_cholesky *const by_type[] = {rt_cholesky_s, rt_cholesky_d, rt_cholesky_c,
                                         rt_cholesky_z};
  f->info = by_type[type_index(f)](f->at[1], f->n);
}

// The right-hand side stays row-major, so the system is transposed: its side changes.
static void solve_triangle(lapack_frame *f, const char *side, const char *part, const char *form,
                           const char *diagonal) {
  static const float one_f32[2] = {1};
  static const double one_f64[2] = {1};
  const void *one = f->call->is_double ? (const void *)one_f64 : one_f32;
  static rt_trsm *const by_type[] = {strsm_, dtrsm_, ctrsm_, ztrsm_};
  by_type[type_index(f)](side, part, form, diagonal, COLUMNS(f, 2), ROWS(f, 2), one, MATRIX(f, 0),
                         f->at[2], COLUMNS(f, 2));
}

// The triangle stays row-major too.
static void trsm(lapack_frame *f) {
  solve_triangle(f, letter(f, 0, "LR"), letter(f, 1, "LU"), letter(f, 2, "NTC"),
                 letter(f, 3, "NU"));
}

static void factor_lu(lapack_frame *f, int array, void *pivots) {
  if ((int64_t)f->m * f->n <= UNBLOCKED_ELEMENTS)
    CALL(f, getf2, &f->m, &f->n, MATRIX(f, array), pivots, &f->info);
  else
    CALL(f, getrf, &f->m, &f->n, MATRIX(f, array), pivots, &f->info);
}

static void getrf(lapack_frame *f) { factor_lu(f, 1, f->at[2]); }

static void gesv(lapack_frame *f) {
  factor_lu(f, 0, f->integers);
  char *rows = f->at[2];
  int64_t bytes = f->call->arrays[2].columns * f->call->arrays[2].element_size;
  for (int i = 0, one = 1; i < f->n; i++)
    if (f->integers[i] != i + 1)
      CALL(f, swap, COLUMNS(f, 2), rows + i * bytes, &one, rows + (f->integers[i] - 1) * bytes,
           &one);
  solve_triangle(f, "R", "L", "T", "U");
  solve_triangle(f, "R", "U", "T", "N");
}

static void geqrf(lapack_frame *f) {
  CALL(f, geqrf, &f->m, &f->n, MATRIX(f, 1), f->at[2], WORK(f), &f->info);
}

// A complex routine takes real scratch just before `info`, where a real one ignores what follows.
static void *reals_or_info(lapack_frame *f) { return f->call->is_complex ? f->reals : &f->info; }

static void geqp3(lapack_frame *f) {
  CALL(f, geqp3, &f->m, &f->n, MATRIX(f, 2), f->at[3], f->at[4], WORK(f), reals_or_info(f),
       &f->info);
}

static void orgqr(lapack_frame *f) {
  CALL_EITHER(f, orgqr, ungqr, &f->m, &f->n, ROWS(f, 1), MATRIX(f, 2), f->at[1], WORK(f), &f->info);
}

static void ormqr(lapack_frame *f) {
  CALL_EITHER(f, ormqr, unmqr, letter(f, 0, "RL"), letter(f, 1, f->call->is_complex ? "NC" : "NT"),
              ROWS(f, 3), COLUMNS(f, 3), ROWS(f, 1), MATRIX(f, 0), f->at[1], MATRIX(f, 3), WORK(f),
              &f->info);
}

static void syevd(lapack_frame *f) {
  int reals = (int)f->call->scratch.real_count, integers = (int)f->call->scratch.integer_count;
#define SYEVD(...)                                                                                 \
  CALL_EITHER(f, syevd, heevd, letter(f, 0, "NV"), letter(f, 1, "UL"), &f->n, MATRIX(f, 1),        \
              f->at[2], WORK(f), __VA_ARGS__, &f->info)
  if (f->call->is_complex)
    SYEVD(f->reals, &reals, f->integers, &integers);
  else
    SYEVD(f->integers, &integers);
}

static const char *svd_mode(const lapack_frame *f) {
  return parameter(f, 0) ? letter(f, 1, "SA") : "N";
}

#define SVD_ARGUMENTS(f)                                                                           \
  &(f)->m, &(f)->n, MATRIX(f, 0), (f)->at[1], MATRIX(f, 2), MATRIX(f, 3), WORK(f)

static void gesdd(lapack_frame *f) {
  if (f->call->is_complex)
    CALL(f, gesdd, svd_mode(f), SVD_ARGUMENTS(f), f->reals, f->integers, &f->info);
  else
    CALL(f, gesdd, svd_mode(f), SVD_ARGUMENTS(f), f->integers, &f->info);
}

static void gesvd(lapack_frame *f) {
  if (f->call->is_complex)
    CALL(f, gesvd, svd_mode(f), svd_mode(f), SVD_ARGUMENTS(f), f->reals, &f->info);
  else
    CALL(f, gesvd, svd_mode(f), svd_mode(f), SVD_ARGUMENTS(f), &f->info);
}

static double get_real(const lapack_frame *f, const void *array, int64_t i) {
  return f->call->is_double ? ((const double *)array)[i] : ((const float *)array)[i];
}

static void set_complex(const lapack_frame *f, void *array, int64_t i, double x, double y) {
  if (f->call->is_double)
    memcpy((double *)array + 2 * i, (double[]){x, y}, 2 * sizeof(double));
  else
    memcpy((float *)array + 2 * i, (float[]){(float)x, (float)y}, 2 * sizeof(float));
}

// A real routine leaves its eigenvalues in the scratch, real parts first, and then its vectors.
static void *reals_from(const lapack_frame *f, int64_t start) {
  return (char *)f->reals + start * (f->call->is_double ? 8 : 4);
}

static void join_eigenvalues(const lapack_frame *f, void *values) {
  for (int i = 0; f->work_count >= 0 && i < f->n; i++)
    set_complex(f, values, i, get_real(f, f->reals, i), get_real(f, f->reals, f->n + i));
}

// Two conjugate vectors are kept as the real and the imaginary part of the first.
static void join_eigenvectors(const lapack_frame *f, void *vectors, const void *parts) {
  int64_t n = f->n;
  for (int64_t j = 0; f->work_count >= 0 && j < n; j++) {
    bool is_pair = j + 1 < n && get_real(f, f->reals, n + j) != 0;
    for (int64_t i = j * n; i < (j + 1) * n; i++) {
      double x = get_real(f, parts, i), y = is_pair ? get_real(f, parts, i + n) : 0;
      set_complex(f, vectors, i, x, y);
      if (is_pair) set_complex(f, vectors, i + n, x, -y);
    }
    j += is_pair;
  }
}

static void geev(lapack_frame *f) {
#define GEEV(...)                                                                                  \
  CALL(f, geev, letter(f, 0, "NV"), letter(f, 1, "NV"), &f->n, MATRIX(f, 0), __VA_ARGS__, &f->info)
  if (f->call->is_complex) {
    GEEV(f->at[1], MATRIX(f, 2), MATRIX(f, 3), WORK(f), f->reals);
    return;
  }
  int64_t n = f->n;
  void *sides[] = {reals_from(f, 2 * n), reals_from(f, 2 * n + n * n)};
  GEEV(f->reals, reals_from(f, n), sides[0], STRIDE(f, 2), sides[1], STRIDE(f, 3), WORK(f));
  join_eigenvalues(f, f->at[1]);
  for (int side = 0; side < 2; side++)
    if (parameter(f, side)) join_eigenvectors(f, f->at[2 + side], sides[side]);
}

static void gees(lapack_frame *f) {
  int selected;
#define GEES(...)                                                                                  \
  CALL(f, gees, letter(f, 0, "NV"), "N", NULL, &f->n, MATRIX(f, 1), &selected, __VA_ARGS__,        \
       f->integers, &f->info)
  if (f->call->is_complex) {
    GEES(f->at[3], MATRIX(f, 2), WORK(f), f->reals);
    return;
  }
  GEES(f->reals, reals_from(f, f->n), MATRIX(f, 2), WORK(f));
  join_eigenvalues(f, f->at[3]);
}

static void gehrd(lapack_frame *f) {
  const int *bounds = f->call->parameters;
  CALL(f, gehrd, &f->n, &bounds[0], &bounds[1], MATRIX(f, 1), f->at[2], WORK(f), &f->info);
}

static void sytrd(lapack_frame *f) {
  CALL_EITHER(f, sytrd, hetrd, letter(f, 0, "UL"), &f->n, MATRIX(f, 1), f->at[2], f->at[3],
              f->at[4], WORK(f), &f->info);
}

// The lower diagonal starts with a number that lies outside the matrix.
static void gtsv(lapack_frame *f) {
  if (!f->call->arrays[4].columns) return; // the real routine would still read one
  CALL(f, gtsv, &f->m, COLUMNS(f, 4), (char *)f->at[0] + f->call->arrays[0].element_size, f->at[1],
       f->at[2], MATRIX(f, 4), &f->info);
}

static void lagts(lapack_frame *f) {
  static rt_perturbed_solve *const by_type[] = {rt_perturbed_solve_s, rt_perturbed_solve_d,
                                                rt_perturbed_solve_c, rt_perturbed_solve_z};
  by_type[type_index(f)](f->at[0], f->at[1], f->at[2], f->at[4], f->m, f->call->arrays[4].columns);
}

const lapack_driver rt_lapack_drivers[] = {
    [RT_POTRF] = {potrf, "0", 0.01},
    [RT_TRSM] = {trsm, "-0", 0.02},
    [RT_GETRF] = {getrf, "0", 0.03},
    [RT_GESV] = {gesv, "-0", 0.05},
    [RT_GEQRF] = {geqrf, "0", 0.08, true},
    [RT_GEQP3] = {geqp3, "01", 0.15, true},
    [RT_ORGQR] = {orgqr, "0-", 0.08, true},
    [RT_ORMQR] = {ormqr, "--0", 0.1, true},
    [RT_SYEVD] = {syevd, "0", 0.5, true, true},
    [RT_GESDD] = {gesdd, "-", 1, true, true},
    [RT_GESVD] = {gesvd, "-", 3, true, true},
    [RT_GEEV] = {geev, "-", 3, true, true},
    [RT_GEES] = {gees, "0", 3, true, true},
    [RT_GEHRD] = {gehrd, "0", 0.2, true},
    [RT_SYTRD] = {sytrd, "0", 0.1, true},
    [RT_GTSV] = {gtsv, "---0", 10},
    [RT_LAGTS] = {lagts, "---0", 10},
};

// The sizes are those of LAPACK's manual.
void rt_lapack_count_scratch(rt_lapack *call) {
  int64_t m = call->arrays[0].rows, n = call->arrays[0].columns, k = MIN(m, n);
  int64_t reals = 0, integers = 0, is_complex = call->is_complex, vectors = call->parameters[0];
  switch (call->routine) {
  case RT_GESV: integers = n; break;
  case RT_GEQP3: reals = 2 * n; break;
  case RT_SYEVD: reals = is_complex * (2 * n * n * vectors + 5 * n), integers = 5 * n + 3; break;
  case RT_GESDD:
    reals = is_complex * k * (vectors ? MAX(5 * k + 7, 2 * MAX(m, n) + 2 * k + 1) : 7);
    integers = 8 * k;
    break;
  case RT_GESVD: reals = 5 * k; break;
  case RT_GEEV: reals = 2 * n + !is_complex * 2 * n * n; break;
  case RT_GEES: reals = 2 * n; break;
  default: break;
  }
  call->scratch.real_count = reals + 1, call->scratch.integer_count = integers + 1;
}

bool rt_lapack_transposes(const rt_lapack *call, int array) {
  if (call->routine == RT_TRSM || (call->routine == RT_POTRF && !call->parameters[0])) return false;
  if ((call->routine == RT_GESV && array) || call->routine == RT_LAGTS) return false;
  return call->arrays[array].rows > 1 && call->arrays[array].columns > 1;
}
