// The custom calls that JAX writes for linear algebra on the CPU, such as `lapack_dpotrf_ffi`.
#include "ops/lapack.h"

#include "import/translate.h"

// A parameter is the position of its attribute's letter in `letters`, or else its number.
typedef struct {
  const char *attribute, *letters;
} parameter_source;

// How JAX spells a call. A result is the digit of one of ours, with `r` or `i` before it for a
// part of that, or else `-`, for one that JAX never reads.
typedef struct {
  const char *real_name, *complex_name;
  lapack_code code;
  const char *real_results, *complex_results;
  parameter_source parameters[4];
} ffi_row;

#define UPLO {"uplo", "UL"}
static const ffi_row ffi_rows[] = {
    {"potrf", "potrf", LAPACK_POTRF, "01", "01", {UPLO}},
    {"trsm",
     "trsm",
     LAPACK_TRSM,
     "0",
     "0",
     {{"side", "RL"}, UPLO, {"trans_x", "NTC"}, {"diag", "NU"}}},
    {"getrf", "getrf", LAPACK_GETRF, "012", "012"},
    {"geqrf", "geqrf", LAPACK_GEQRF, "01", "01"},
    {"geqp3", "geqp3", LAPACK_GEQP3, "012", "012"},
    {"orgqr", "ungqr", LAPACK_ORGQR, "0", "0"},
    {"ormqr", "unmqr", LAPACK_ORMQR, "0", "0", {{"left"}, {"transpose"}}},
    {"syevd", "heevd", LAPACK_SYEVD, "012", "012", {{"mode", "NV"}, UPLO}},
    {"gesdd", "gesdd", LAPACK_GESDD, "-0123", "-0123", {{"mode", "NSA"}}},
    {"gesvd", "gesvd", LAPACK_GESVD, "-0123", "-0123", {{"mode", "NSA"}}},
    {"geev",
     "geev",
     LAPACK_GEEV,
     "r0i0123",
     "0123",
     {{"compute_left", "NV"}, {"compute_right", "NV"}}},
    {"gees", "gees", LAPACK_GEES, "01r2i2-3", "012-3", {{"mode", "NV"}, {"sort", "N"}}},
    {"gehrd", "gehrd", LAPACK_GEHRD, "01-", "01-", {{"low"}, {"high"}}},
    {"sytrd", "hetrd", LAPACK_SYTRD, "01234", "01234", {UPLO}},
    {"gtsv", "gtsv", LAPACK_GTSV, "---01", "---01"},
};

static int64_t read_parameter(const source_op *o, parameter_source source) {
  int64_t number = source_integer(o, source.attribute);
  for (int i = 0; source.letters && source.letters[i]; i++)
    if (source.letters[i] == number) return i;
  if (source.letters)
    source_fail(o, FRIT_ERROR_UNSUPPORTED, "%s is %ld, which is the code of none of \"%s\"",
                source.attribute, number, source.letters);
  return number;
}

static values arrange_results(const source_op *o, values ours, const char *results) {
  graph *g = o->g;
  values out = values_create(g, o->results.count);
  for (int i = 0; i < out.count; i++, results++) {
    source_require(o, *results, "it has more results than the routine");
    char part = *results == 'r' || *results == 'i' ? *results++ : '\0';
    value v = *results == '-' ? op_full(g, o->results.at[i], 0) : ours.at[*results - '0'];
    out.at[i] = part == 'r' ? op_real(g, v) : part == 'i' ? op_imag(g, v) : v;
  }
  return out;
}

// Our calls take matrices as they are, so the layouts that JAX asks for do not matter.
static values translate_ffi(const source_op *o, const ffi_row *row, const char *results) {
  int64_t numbers[COUNT_OF(row->parameters)] = {0};
  int count = 0;
  for (; count < COUNT_OF(numbers) && row->parameters[count].attribute; count++)
    numbers[count] = read_parameter(o, row->parameters[count]);
  if (row->code == LAPACK_GESDD || row->code == LAPACK_GESVD) { // one letter says two things
    numbers[count++] = numbers[0] > 1;
    numbers[0] = numbers[0] > 0;
    if (!numbers[0]) results = "-0--3";
  }
  return arrange_results(o, op_lapack(o->g, row->code, o->in, (ints){count, numbers}), results);
}

// The calls that JAX 0.4 writes. Sizes and options come first, as scalar constants, and
// `parameters` has the positions of those that we need.
typedef struct {
  const char *library, *name;
  lapack_code code;
  int scalars;
  const char *parameters, *real_results, *complex_results;
} legacy_row;

static const legacy_row legacy_rows[] = {
    {"lapack", "potrf", LAPACK_POTRF, 3, "0", "01", "01"},
    {"blas", "trsm", LAPACK_TRSM, 8, "0123", "0", "0"},
    {"lapack", "geev", LAPACK_GEEV, 4, "23", "---r0i0123", "--0123"},
    {"lapack", "gees", LAPACK_GEES, 4, "2", "0r2i21-3", "0-21-3"},
    {"lapack", "gehrd", LAPACK_GEHRD, 6, "12", "01--", "01--"},
};

static double scalar_operand(const source_op *o, int index) {
  const op *constant = producer_of(o->g, o->in.at[index]);
  source_require(o, constant->code == OP_CONSTANT, "sizes and options must be constants");
  return scalar_to_double(dtype_of(o->g, o->in.at[index]), constant->constant);
}

static values translate_legacy(const source_op *o, const legacy_row *row, const char *results) {
  source_require(o, o->in.count > row->scalars, "needs sizes and options, then arrays");
  int64_t numbers[4];
  int count = 0;
  for (; row->parameters[count]; count++) {
    int index = row->parameters[count] - '0';
    double number = scalar_operand(o, index);
    source_require(o, number >= 0 && number <= INT32_MAX, "an option is out of range");
    numbers[count] = dtype_of(o->g, o->in.at[index]) == FRIT_U8 ? number == 'V' : (int64_t)number;
  }
  source_require(o, row->code != LAPACK_TRSM || scalar_operand(o, 7) == 1, "alpha must be 1");
  source_require(o, row->code != LAPACK_GEES || scalar_operand(o, 3) == 'N', "cannot sort");
  values arrays = values_part(o->in, row->scalars, o->in.count - row->scalars);
  return arrange_results(o, op_lapack(o->g, row->code, arrays, (ints){count, numbers}), results);
}

static char type_letter(frit_dtype dtype) {
  return "sdcz"[2 * dtype_is(dtype, KIND_COMPLEX) + (dtype_real(dtype) == FRIT_F64)];
}

values translate_lapack_call(const source_op *o, const char *target) {
  source_require(o, o->in.count, "needs an operand");
  job *j = o->g->job;
  frit_dtype first = dtype_of(o->g, o->in.at[0]), last = dtype_of(o->g, o->in.at[o->in.count - 1]);
  bool is_complex = dtype_is(first, KIND_COMPLEX) || dtype_is(last, KIND_COMPLEX);
  for (const ffi_row *row = ffi_rows; row < ffi_rows + COUNT_OF(ffi_rows); row++)
    if (!strcmp(target, job_format(j, "lapack_%c%s_ffi", type_letter(first),
                                   is_complex ? row->complex_name : row->real_name)))
      return translate_ffi(o, row, is_complex ? row->complex_results : row->real_results);
  for (const legacy_row *row = legacy_rows; row < legacy_rows + COUNT_OF(legacy_rows); row++)
    if (!strcmp(target, job_format(j, "%s_%c%s", row->library, type_letter(last), row->name)))
      return translate_legacy(o, row, is_complex ? row->complex_results : row->real_results);
  source_fail(o, FRIT_ERROR_UNSUPPORTED, "@%.200s is not supported%s", target,
              strstr(target, "_ffi") ? " on these operands" : "; export with JAX 0.5 or later");
}

values translate_perturbed_solve(const source_op *o) {
  return op_lapack(o->g, LAPACK_LAGTS, o->in, NO_INTS);
}
