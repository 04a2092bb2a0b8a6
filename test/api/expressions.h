// Checks of one expression each. It may use `trace`, and x, which is f32 [[1, 2, 3], [4, 5, 6]].
#pragma once

#include <frit/frit.h>
#include <math.h>
#include <stdio.h>

#include "test/bodies.h"
#include "test/testing.h"

typedef struct {
  frit_function *function;
  frit_trace *trace;
  int line;
} expression;

static float x_elements[] = {1, 2, 3, 4, 5, 6};
static const frit_array x_array = {x_elements, FRIT_F32, 2, (const int64_t[]){2, 3}};

static inline expression begin_expression(int line) {
  expression e = {.line = line};
  frit_program *program;
  assert_null(frit_jit(NULL, &e.function, .name = "expression"));
  assert_null(frit_trace_begin(e.function, &x_array, 1, NULL, &program, &e.trace));
  return e;
}

static inline frit_error *end_expression(expression e, frit_value result, frit_array *output) {
  frit_program *program = NULL;
  frit_error *error = frit_trace_finish(e.trace, &result, 1, NULL, &program);
  if (!error) error = frit_program_run(program, &x_array, 1, output, 1, NULL);
  frit_program_release(program);
  frit_function_release(e.function);
  return error;
}

static inline void write_type(char *text, frit_value v) {
  frit_ints shape = frit_value_shape(v);
  text += sprintf(text, "%s[", frit_value_dtype(v) ? frit_dtype_name(frit_value_dtype(v)) : "");
  for (int i = 0; i < shape.count; i++) text += sprintf(text, i ? ",%ld" : "%ld", shape.at[i]);
  sprintf(text, "]");
}

static inline void expect_elements(expression e, frit_value result, const char *type,
                                   const double *expected, int count) {
  char actual_type[400];
  write_type(actual_type, result);
  frit_array output = {0};
  frit_error *error = end_expression(e, frit_astype(result, FRIT_F64), &output);
  if (error) fail_msg("line %d: %s", e.line, frit_error_message(error));
  if (strcmp(actual_type, type) != 0) fail_msg("line %d: the type is %s", e.line, actual_type);
  assert_int_equal(frit_array_count(&output), count);
  for (int i = 0; output.data && i < count; i++) {
    double actual = ((double *)output.data)[i];
    bool is_whole = expected[i] == floor(expected[i]) && fabs(expected[i]) > 1e6;
    if (actual == expected[i] || (isnan(actual) && isnan(expected[i]))) continue;
    if (is_whole || !(fabs(actual - expected[i]) <= 2e-6 * fmax(fabs(expected[i]), 1)))
      fail_msg("line %d: element %d is %.9g, not %.9g", e.line, i, actual, expected[i]);
  }
  frit_array_release(&output);
}

// The message must start with the test's own file.
static inline void expect_error(expression e, frit_value result, const char *file,
                                const char *cause) {
  frit_array output = {0};
  frit_error *error = end_expression(e, result, &output);
  if (!error) fail_msg("line %d: there was no error", e.line);
  const char *message = frit_error_message(error);
  if (strncmp(message, file, strlen(file)) != 0 || !strstr(message, cause))
    fail_msg("line %d: the error is \"%s\"", e.line, message);
  frit_error_free(error);
}

#define WITH_EXPRESSION(check)                                                                     \
  do {                                                                                             \
    expression e = begin_expression(__LINE__);                                                     \
    frit_trace *trace = e.trace;                                                                   \
    frit_value x = frit_trace_inputs(trace)[0];                                                    \
    (void)x;                                                                                       \
    check;                                                                                         \
  } while (0)

#define EXPECT(result, type, ...)                                                                  \
  WITH_EXPRESSION(expect_elements(e, result, type, (double[]){__VA_ARGS__},                        \
                                  sizeof((double[]){__VA_ARGS__}) / sizeof(double)))

#define EXPECT_ERROR(result, cause) WITH_EXPRESSION(expect_error(e, result, __FILE__ ":", cause))
