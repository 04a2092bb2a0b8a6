// Each maths function against libm's long double, for every instruction set that the host runs.
// With a number of samples as its argument, it also prints the worst errors.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "codegen/elementwise.h"
#include "jit/interpreter/interpreter.h"
#include "jit/machine.h"
#include "runtime/routine.h"
#include "support/numbers.h"
#include "test/testing.h"

typedef long double real;

enum { LANES = 16, BATCH = 4096 };
static long sample_count = 4L * BATCH;
static bool is_reporting;

static real rsqrt_reference(real x) { return 1 / sqrtl(x); }

// Newton's method on log erfc, which is concave, and near zero on erf itself.
static real erf_inv_reference(real x) {
  real a = fabsl(x), y = sqrtl(-log1pl(-a * a));
  if (!(a < 1)) return a == 1 ? x * INFINITY : NAN;
  for (int i = 0; i < 6; i++) {
    real slope = 1.1283791670955125739L * expl(-y * y);
    y += a < 0.5 ? (a - erfl(y)) / slope : logl(erfcl(y) / (1 - a)) * erfcl(y) / slope;
  }
  return copysignl(y, x);
}

typedef struct {
  opcode code;
  real (*unary)(real);
  double low, high; // where most of its cases lie
  real (*binary)(real, real);
  double most_ulps; // if not the usual
} function;

static const function functions[] = {
    {OP_EXP, expl, -750, 750},
    {OP_EXPM1, expm1l, -40, 712},
    {OP_LOG, logl, 0, 4},
    {OP_LOG1P, log1pl, -1, 4},
    {OP_POW, NULL, 0, 4, powl},
    {OP_RSQRT, rsqrt_reference, 0, 4},
    {OP_CBRT, cbrtl, -8, 8},
    {OP_SIN, sinl, -2e5, 2e5},
    {OP_COS, cosl, -2e5, 2e5},
    {OP_TAN, tanl, -2e5, 2e5},
    {OP_ASIN, asinl, -1, 1},
    {OP_ACOS, acosl, -1, 1},
    {OP_ATAN, atanl, -4, 4},
    {OP_ATAN2, NULL, -4, 4, atan2l},
    {OP_SINH, sinhl, -712, 712},
    {OP_COSH, coshl, -712, 712},
    {OP_TANH, tanhl, -21, 21},
    {OP_ASINH, asinhl, -4, 4},
    {OP_ACOSH, acoshl, 1, 4},
    {OP_ATANH, atanhl, -1, 1},
    {OP_ERF, erfl, -7, 7},
    {OP_ERFC, erfcl, -7, 29},
    {OP_ERF_INV, erf_inv_reference, -1, 1},
    {OP_LGAMMA, lgammal, -20, 20},
    {OP_SQRT, sqrtl, 0, 4, .most_ulps = 0.501},
    {OP_FLOOR, floorl, -4, 4, .most_ulps = DBL_MIN},
    {OP_CEIL, ceill, -4, 4, .most_ulps = DBL_MIN},
    {OP_ROUND, rintl, -4, 4, .most_ulps = DBL_MIN},
    {OP_REM, NULL, -100, 100, fmodl, DBL_MIN},
};

static const double specials[] = {
    0,       0.5,      1,         1.5,     2,        2.5,      3,    M_PI_2, M_PI,
    0x1p23,  0x1p24,   0x1p52,    0x1p53,  88.72283, 709.7827, 1e30, 1e300,  FLT_MIN,
    FLT_MAX, 0x1p-149, 0x1p-1074, DBL_MIN, DBL_MAX,  INFINITY, NAN};
enum { SPECIAL_COUNT = 2 * COUNT_OF(specials) };

static double special(long i) { return i % 2 ? -specials[i / 2] : specials[i / 2]; }

static double any_float(frit_dtype dtype) {
  uint64_t bits = (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
  return scalar_to_double(dtype, (scalar){{dtype == FRIT_F32 ? bits >> 32 : bits}});
}

static double between(double low, double high) {
  return low + (high - low) * (drand48() + drand48() * 0x1p-48);
}

static double sample(const function *f, frit_dtype dtype, long i) {
  double small = between(-1, 1) * exp2(-between(0, dtypes[dtype].mantissa_bits));
  switch (i % 7) {
  case 0: return any_float(dtype);
  case 1: return small;
  case 2: return rint(between(-3, 3)) + small;
  case 3: return between(-4, 4);
  case 4: return rint(exp2(between(0, 27))) * M_PI_2;
  default: return between(f->low, f->high);
  }
}

// A power's error is worst where it all but overflows.
static double second_sample(const function *f, frit_dtype dtype, double x) {
  double reach = dtype == FRIT_F32 ? 105 : 750, y = between(-reach, reach) / log(fabs(x));
  if (f->code != OP_POW || drand48() < 0.3) return sample(f, dtype, lrand48());
  return x < 0 ? rint(y) : y;
}

static double rounded(frit_dtype dtype, real x) { return dtype == FRIT_F32 ? (float)x : (double)x; }

static double error_in_ulps(frit_dtype dtype, double got, real exact) {
  double nearest = rounded(dtype, exact);
  if (isnan(got) || isnan(nearest)) return isnan(got) && isnan(nearest) ? 0 : INFINITY;
  if (!signbit(got) != !signbit(nearest)) return INFINITY;
  if (isinf(nearest) || exact == 0) return got == nearest ? 0 : INFINITY;
  int exponent = MAX(ilogbl(exact), dtype == FRIT_F32 ? -126 : -1022);
  return (double)ldexpl(fabsl(got - exact), dtypes[dtype].mantissa_bits - exponent);
}

// Takes and gives f64, whatever type it computes in.
static vec_code code_for(job *j, const vec_target *target, opcode code, frit_dtype dtype) {
  vec_builder *b = vec_builder_create(j, target);
  vec at = vec_loop(b, vec_index(b, 0), vec_index(b, BATCH), LANES, NULL, 0), in[2];
  for (int i = 0; i < 2; i++)
    in[i] = vec_cast(b, VEC_CONVERT, vec_load(b, VEC_F64, (vec_address){i, LANES, at}),
                     register_type(dtype));
  vec result = lower_elementwise(b, code, dtype, dtype, in);
  vec_store(b, (vec_address){2, LANES, at}, vec_cast(b, VEC_CONVERT, result, VEC_F64));
  vec_repeat(b, NULL);
  return vec_builder_finish(b);
}

static void fill_batch(const function *f, frit_dtype dtype, long first, double *x, double *y) {
  for (long i = first; i < first + BATCH; i++, x++, y++) {
    bool is_special = i < (long)SPECIAL_COUNT * (f->binary ? SPECIAL_COUNT : 1);
    *x = rounded(dtype, is_special ? special(i % SPECIAL_COUNT) : sample(f, dtype, i));
    *y = rounded(dtype, is_special ? special(i / SPECIAL_COUNT) : second_sample(f, dtype, *x));
  }
}

static double worst_error(job *j, const vec_target *target, const function *f, frit_dtype dtype) {
  static double x[BATCH], y[BATCH], got[BATCH];
  vec_code code = code_for(j, target, f->code, dtype);
  interpreted program = interpreter_decode(j, j, &code, target->isa);
  void *workspace = aligned_alloc(RT_ALIGNMENT, (size_t)program.workspace);
  job_defer(j, free, workspace);
  double worst = 0, limit = f->most_ulps ? f->most_ulps : 3;
  srand48(1);
  for (long first = 0; first < sample_count; first += BATCH) {
    fill_batch(f, dtype, first, x, y);
    interpreter_run(&program, (void *[]){x, y, got}, 0, 1, workspace);
    for (int i = 0; i < BATCH; i++) {
      double error =
          error_in_ulps(dtype, got[i], f->binary ? f->binary(x[i], y[i]) : f->unary(x[i]));
      if (error > MAX(worst, limit))
        print_error("%s in %s of %.17g, %.17g is %.17g: off by %g ULP\n", primitives[f->code].name,
                    dtypes[dtype].name, x[i], y[i], got[i], error);
      worst = MAX(worst, error);
    }
  }
  return worst;
}

static void errors_are_within_bounds(void **cpu) {
  job j = {0};
  vec_target target = machine_find(&j, NULL, *cpu).target;
  if (target.isa > rt_isa_of_host()) skip();
  int failures = 0;
  for (const function *f = functions; f < functions + COUNT_OF(functions); f++) {
    double single = worst_error(&j, &target, f, FRIT_F32);
    double twice = worst_error(&j, &target, f, FRIT_F64);
    if (is_reporting) printf("%-8s %.2f %.2f\n", primitives[f->code].name, single, twice);
    failures += MAX(single, twice) > (f->most_ulps ? f->most_ulps : 3);
  }
  job_finish(&j);
  assert_int_equal(failures, 0);
}

int main(int count, char **arguments) {
  is_reporting = count > 1;
  if (is_reporting) sample_count = strtol(arguments[1], NULL, 10);
  const struct CMUnitTest tests[] = {
#ifdef __x86_64__
      {"accurate_with_avx512", errors_are_within_bounds, .initial_state = "x86-64-v4"},
      {"accurate_with_avx2", errors_are_within_bounds, .initial_state = "x86-64-v3"},
      {"accurate_on_the_baseline", errors_are_within_bounds, .initial_state = "x86-64"},
#else
      {"accurate_on_the_baseline", errors_are_within_bounds, .initial_state = "generic"},
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
