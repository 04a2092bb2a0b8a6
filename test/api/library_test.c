// Libraries written from C. test/python/test_libraries.py has the formats, targets and errors.
#include <dlfcn.h>
#include <frit/frit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "test/testing.h"

typedef const char *generic_entry(void *const *buffers);

static void scale(frit_trace *trace, const frit_value *in, frit_value *out, void *user) {
  (void)trace, (void)user;
  out[0] = frit_mul(in[0], in[1]);
}

static float x[3] = {1, 2, 3}, factor = 10;
static const int64_t shape[] = {3};
static const frit_array inputs[] = {{x, FRIT_F32, 1, shape}, {&factor, FRIT_F32}};

static generic_entry *write_and_load(const frit_call_options *call) {
  char folder[] = P_tmpdir "/frit-XXXXXX", library[64], header[64];
  assert_non_null(mkdtemp(folder));
  snprintf(library, sizeof library, "%s/libscale.so", folder);
  snprintf(header, sizeof header, "%s/libscale.h", folder);
  frit_function *function;
  assert_null(frit_jit(scale, &function, .inputs = 2));
  assert_null(
      frit_write_library(function, inputs, 2, library,
                         FRIT_OPTIONS(frit_library_options, .name = "scale", .call = call)));
  frit_function_release(function);
  void *loaded = dlopen(library, RTLD_NOW);
  assert_false(unlink(library) || unlink(header) || rmdir(folder));
  assert_non_null(loaded);
  return (generic_entry *)dlsym(loaded, "scale_call");
}

static void a_traced_function_becomes_a_library(void **state) {
  (void)state;
  float y[3];
  assert_null(write_and_load(NULL)((void *[]){x, &factor, y}));
  assert_memory_equal(y, ((float[]){10, 20, 30}), sizeof y);
}

static void a_donated_input_is_updated_in_place(void **state) {
  (void)state;
  generic_entry *call = write_and_load(FRIT_OPTIONS(frit_call_options, .donate = FRIT_INTS(0)));
  float y[3] = {4, 5, 6};
  assert_non_null(strstr(call((void *[]){x, &factor, y}), "donor"));
  assert_non_null(strstr(call((void *[]){y, &y[1], y}), "overlaps"));
  assert_null(call((void *[]){y, &factor, y}));
  assert_memory_equal(y, ((float[]){40, 50, 60}), sizeof y);
}

static void a_traced_function_needs_its_types(void **state) {
  (void)state;
  frit_function *function;
  assert_null(frit_jit(scale, &function, .inputs = 2));
  frit_error *error = frit_write_library(function, NULL, 0, "scale.o", NULL);
  assert_int_equal(frit_error_get_kind(error), FRIT_ERROR_INVALID);
  assert_int_not_equal(access("scale.o", F_OK), 0);
  frit_error_free(error);
  frit_function_release(function);
}

static void a_missing_function_is_an_error(void **state) {
  (void)state;
  frit_error *error = frit_write_library(NULL, inputs, 2, "scale.o", NULL);
  assert_string_equal(frit_error_message(error), "the function is NULL");
  frit_error_free(error);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_traced_function_becomes_a_library),
      cmocka_unit_test(a_donated_input_is_updated_in_place),
      cmocka_unit_test(a_traced_function_needs_its_types),
      cmocka_unit_test(a_missing_function_is_an_error),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
