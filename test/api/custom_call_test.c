#include <frit/frit.h>
#include <stdio.h>
#include <string.h>

#include "test/testing.h"

static void assert_error(frit_error *error, frit_error_kind kind, const char *part) {
  assert_non_null(error);
  assert_int_equal(frit_error_get_kind(error), kind);
  assert_non_null(strstr(frit_error_message(error), part));
  frit_error_free(error);
}

// Scales its operand's memory, whatever the layout, and fails on a negative factor.
static int scale(const frit_custom_arguments *call) {
  float factor = (float)frit_custom_attribute(call, "factor")->floats[0];
  for (int64_t i = 0; i < frit_array_count(&call->results[0]); i++)
    ((float *)call->results[0].data)[i] = ((const float *)call->operands[0].data)[i] * factor;
  return factor < 0;
}

static int check_and_scale(const frit_custom_arguments *call) {
  ++*(int *)call->user;
  assert_memory_equal(call->operands[0].shape, ((int64_t[]){2, 3}), 16);
  assert_memory_equal(call->operands[0].strides, ((int64_t[]){4, 8}), 16);
  assert_null(call->results[0].strides);
  assert_string_equal(frit_custom_attribute(call, "mode")->text, "a\"b");
  assert_int_equal(frit_custom_attribute(call, "count")->integers[0], -7);
  assert_int_equal(frit_custom_attribute(call, "flag")->integers[0], 1);
  assert_int_equal(frit_custom_attribute(call, "axes")->count, 3);
  assert_int_equal(frit_custom_attribute(call, "axes")->integers[2], 5);
  assert_true(frit_custom_attribute(call, "weights")->floats[1] == 0.25);
  assert_null(frit_custom_attribute(call, "absent"));
  return scale(call);
}

static float numbers[] = {1, 2, 3, 4, 5, 6};
static const frit_array input = {numbers, FRIT_F32, 2, (const int64_t[]){2, 3}};

static void a_program_passes_attributes_and_layouts(void **state) {
  (void)state;
  static const char text[] =
      "func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {\n"
      "  %y = stablehlo.custom_call @checked(%x) {mhlo.backend_config = {\n"
      "      axes = array<i64: 1, 2, 5>, count = -7 : i32, factor = 2.0 : f32, flag = true,\n"
      "      mode = \"a\\22b\", weights = dense<[1.5, 0.25]> : tensor<2xf32>},\n"
      "    operand_layouts = [dense<[0, 1]> : tensor<2xindex>],\n"
      "    result_layouts = [dense<[1, 0]> : tensor<2xindex>]}\n"
      "    : (tensor<2x3xf32>) -> tensor<2x3xf32>\n"
      "  return %y : tensor<2x3xf32>\n"
      "}";
  static int calls;
  frit_function *function;
  frit_array output = {0};
  assert_error(frit_parse(text, strlen(text), "program", &function), FRIT_ERROR_UNSUPPORTED,
               "@checked is unknown");
  assert_null(frit_register_custom_call("checked", check_and_scale, &calls));
  assert_null(frit_parse(text, strlen(text), "program", &function));
  assert_null(frit_call(function, &input, 1, &output, 1));
  assert_memory_equal(output.data, ((float[]){2, 8, 4, 10, 6, 12}), sizeof numbers);
  assert_int_equal(calls, 1);
  frit_array_release(&output);
  frit_function_release(function);
}

static void scaled(frit_trace *trace, const frit_value *in, frit_value *out, void *factor) {
  frit_attribute attribute = {"factor", 1, .floats = factor};
  frit_custom_call(trace, "scale", in, 1, &input, out, 1, .attributes = &attribute,
                   .attribute_count = 1);
}

static frit_error *call_scaled(double factor, frit_array *output) {
  frit_function *function;
  assert_null(frit_register_custom_call("scale", scale, NULL));
  assert_null(frit_jit(scaled, &function, .inputs = 1, .user = &factor));
  frit_error *error = frit_call(function, &input, 1, output, 1);
  frit_function_release(function);
  return error;
}

static void a_trace_calls_a_routine_that_may_fail(void **state) {
  (void)state;
  frit_array output = {0};
  assert_error(call_scaled(-1, &output), FRIT_ERROR_HOST,
               "the custom call @scale failed with status 1");
  assert_error(call_scaled(-1, &output), FRIT_ERROR_HOST, "custom_call_test.c:");
  assert_null(call_scaled(3, &output));
  assert_memory_equal(output.data, ((float[]){3, 6, 9, 12, 15, 18}), sizeof numbers);
  frit_array_release(&output);
}

static void scaled_among_many(frit_trace *trace, const frit_value *in, frit_value *out,
                              void *count) {
  frit_value operands[64];
  for (int i = 0; i < 64; i++) operands[i] = *in;
  frit_attribute attribute = {"factor", 1, .floats = (const double[]){2}};
  frit_custom_call(trace, "scale", operands, *(int *)count, &input, out, 1,
                   .attributes = &attribute, .attribute_count = 1);
}

static frit_error *call_with_operands(int count, frit_array *output) {
  frit_function *function;
  assert_null(frit_register_custom_call("scale", scale, NULL));
  assert_null(frit_jit(scaled_among_many, &function, .inputs = 1, .user = &count));
  frit_error *error = frit_call(function, &input, 1, output, 1);
  frit_function_release(function);
  return error;
}

static void a_call_takes_and_gives_up_to_64_arrays(void **state) {
  (void)state;
  frit_array output = {0};
  assert_error(call_with_operands(64, &output), FRIT_ERROR_UNSUPPORTED, "at most 64");
  assert_null(call_with_operands(63, &output));
  assert_memory_equal(output.data, ((float[]){2, 4, 6, 8, 10, 12}), sizeof numbers);
  frit_array_release(&output);
}

typedef struct {
  int count;
  int32_t at[16];
} journal;

static int note_operand(const frit_custom_arguments *call) {
  journal *seen = call->user;
  seen->at[seen->count++ % 16] = *(const int32_t *)call->operands[0].data;
  return 0;
}

static journal seen;

static void assert_seen(frit_function *function, const int32_t *expected, int count) {
  frit_array three = {(int32_t[]){3}, FRIT_I32}, output = {0};
  seen.count = 0;
  assert_null(frit_call(function, &three, 1, &output, 1));
  assert_int_equal(seen.count, count);
  assert_memory_equal(seen.at, expected, count * sizeof *expected);
  frit_array_release(&output);
  frit_function_release(function);
}

static void calls_with_effects_all_run_in_order(void **state) {
  (void)state;
  char text[4096];
  FILE *file = fopen(TEST_FOLDER "/stablehlo/host.mlir", "r");
  assert_non_null(file);
  size_t length = fread(text, 1, sizeof text, file);
  fclose(file);
  frit_function *function;
  assert_null(frit_register_custom_call("host", note_operand, &seen));
  assert_null(frit_parse(text, length, "program", &function));
  assert_seen(function, (int32_t[]){3, 0, 3, 1, 2, 0}, 6);
}

static void noting(frit_trace *trace, const frit_value *in, frit_value *out, void *user) {
  (void)user;
  frit_value twice = frit_mul(*in, 2), unused;
  frit_custom_call(trace, "host", &twice, 1, NULL, NULL, 0);
  frit_custom_call(trace, "host", &twice, 1, &input, &unused, 1);
  frit_custom_call(trace, "host", in, 1, &input, &unused, 1, .has_side_effect = true);
  *out = *in;
}

static void a_trace_keeps_its_effects(void **state) {
  (void)state;
  frit_function *function;
  assert_null(frit_register_custom_call("host", note_operand, &seen));
  assert_null(frit_jit(noting, &function, .inputs = 1));
  assert_seen(function, (int32_t[]){6, 3}, 2);
}

static void noting_under_transforms(frit_trace *trace, const frit_value *in, frit_value *out,
                                    void *user) {
  (void)user;
  frit_value rows = frit_astype(frit_add(frit_arange(trace, 0, 2, 1, FRIT_I32), *in), FRIT_F32);
  frit_vmap_begin(trace, &rows, 1, NULL);
  frit_grad_begin(trace, &rows, 1);
  frit_value whole = frit_astype(rows, FRIT_I32), loss = frit_square(rows);
  frit_custom_call(trace, "host", ((frit_value[]){whole, rows}), 2, NULL, NULL, 0);
  frit_grad_end(trace, &loss, 1, out);
  frit_vmap_end(trace, out, 1, NULL);
}

static void transforms_keep_each_effect_once(void **state) {
  (void)state;
  frit_function *function;
  assert_null(frit_register_custom_call("host", note_operand, &seen));
  assert_null(frit_jit(noting_under_transforms, &function, .inputs = 1));
  assert_seen(function, (int32_t[]){3, 4}, 2);
}

static void a_name_keeps_its_routine(void **state) {
  (void)state;
  assert_null(frit_register_custom_call("kept", scale, NULL));
  assert_error(frit_register_custom_call("kept", check_and_scale, NULL), FRIT_ERROR_INVALID,
               "already");
  assert_error(frit_register_custom_call("fft", scale, NULL), FRIT_ERROR_INVALID, "frit's own");
  assert_error(frit_register_custom_call(NULL, scale, NULL), FRIT_ERROR_INVALID, "needs a name");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_program_passes_attributes_and_layouts),
      cmocka_unit_test(a_trace_calls_a_routine_that_may_fail),
      cmocka_unit_test(a_call_takes_and_gives_up_to_64_arrays),
      cmocka_unit_test(calls_with_effects_all_run_in_order),
      cmocka_unit_test(a_trace_keeps_its_effects),
      cmocka_unit_test(transforms_keep_each_effect_once),
      cmocka_unit_test(a_name_keeps_its_routine),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
