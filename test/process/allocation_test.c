// Fails each of frit's own allocations in turn. The link sends them here, but not LLVM's or libc's.
#include <errno.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "test/functions.h"
#include "test/testing.h"

static atomic_long until_failure = -1, outstanding;
static atomic_bool stays_failed, was_refused;

static bool is_refused(void) {
  long left = until_failure--;
  if (left == 0 && stays_failed) until_failure = 0;
  if (left == 0) was_refused = true;
  return left == 0;
}

static void *counted(void *memory) {
  outstanding += memory != NULL;
  return memory;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__wrap_malloc(size_t size) { return is_refused() ? NULL : counted(malloc(size)); }

void *__wrap_calloc(size_t count, size_t size) {
  return is_refused() ? NULL : counted(calloc(count, size));
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  return is_refused() ? NULL : counted(aligned_alloc(alignment, size));
}

int __wrap_posix_memalign(void **memory, size_t alignment, size_t size) {
  if (is_refused() || posix_memalign(memory, alignment, size)) return ENOMEM;
  counted(*memory);
  return 0;
}

void *__wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
  if (!is_refused()) return mmap(address, size, protection, flags, file, offset);
  errno = ENOMEM;
  return MAP_FAILED;
}

void __wrap_free(void *memory) {
  outstanding -= memory != NULL;
  free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)

enum { ROWS = 96, COLUMNS = 100 };
static float ones[ROWS * COLUMNS];

BODY(traced) {
  out[0] = frit_matmul(in[0], frit_transpose(in[1], FRIT_NONE));
  frit_fori_begin(trace, 0, 3, out, 1);
  out[0] = frit_add(out[0], 1);
  frit_end(trace, out, 1);
}

// Binds, traces, compiles, and runs on a strided input into a new array.
static frit_error *use_traced_function(void) {
  frit_function *f = NULL, *bound = NULL;
  frit_array x = ARRAY(ones, FRIT_F32, ROWS, COLUMNS), y = {0};
  x.strides = (int64_t[]){4, 4L * ROWS};
  frit_error *error = frit_jit(traced, &f, .inputs = 2, .name = "traced");
  if (!error) error = frit_bind(f, NULL, &x, 1, &bound);
  if (!error) error = frit_call(bound, &x, 1, &y, 1);
  REQUIRE(error ? !y.owner : ((float *)y.data)[ROWS * ROWS - 1] == COLUMNS + 3);
  frit_array_release(&y);
  frit_function_release(bound);
  frit_function_release(f);
  return error;
}

// Parses, compiles with LLVM, and runs a prepared call.
static frit_error *use_parsed_function(void) {
  static const char source[] = "func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {\n"
                               "  %c = stablehlo.constant dense<[3.0, 4.0]> : tensor<2xf32>\n"
                               "  %y = stablehlo.add %x, %c : tensor<2xf32>\n"
                               "  return %y : tensor<2xf32>\n"
                               "}\n";
  frit_function *f = NULL;
  frit_program *program = NULL;
  frit_prepared *call = NULL;
  float y[2] = {0};
  frit_error *error = frit_parse(source, strlen(source), NULL, &f);
  if (!error) error = frit_compile(f, &ARRAY(NULL, FRIT_F32, 2), 1, NULL, &program);
  if (!error) error = frit_prepare(program, NULL, 0, NULL, &call);
  if (!error) error = frit_prepared_call(call, (void *[]){ones, y});
  REQUIRE(error || y[1] == 5);
  frit_prepared_release(call);
  frit_program_release(program);
  frit_function_release(f);
  return error;
}

static void *run_use(void *use) { return ((frit_error * (*)(void)) use)(); }

// On a new thread, so that its cache is made too. Returns false once no allocation was refused.
static bool fail_allocation(long number, frit_error *(*use)(void), int *errors) {
  until_failure = number;
  frit_error *error = join(start(run_use, (void *)use));
  until_failure = -1;
  *errors += error != NULL;
  if (error) MUST_FAIL(error, FRIT_ERROR_MEMORY, "memory");
  frit_clear_cache();
  return atomic_exchange(&was_refused, false);
}

// MLIR's and LLVM's idle contexts count, unless they have just worn out, which each can do on one
// turn of three. Both uses run, as only the clock decides whether the traced one reaches LLVM.
static long outstanding_at_rest(void) {
  long most = 0;
  for (int turn = 0; turn < 3; turn++) {
    MUST(join(start(run_use, (void *)use_traced_function)));
    MUST(join(start(run_use, (void *)use_parsed_function)));
    frit_clear_cache();
    if (outstanding > most) most = outstanding;
  }
  return most;
}

// The first round meets what is made only once. In the last, memory stays exhausted.
static void fail_each(frit_error *(*use)(void)) {
  for (int round = 0; round < 3; round++) {
    stays_failed = round == 2;
    long before = round ? outstanding_at_rest() : 0;
    int errors = 0;
    for (long number = 0; fail_allocation(number, use, &errors);) number++;
    assert_true(errors > 15);
    if (round) assert_int_equal(outstanding_at_rest(), before);
  }
  assert_int_equal(cache_info().live_bytes + cache_info().code_bytes, 0);
}

TEST(a_traced_function_gives_an_error_and_leaks_nothing) { fail_each(use_traced_function); }

TEST(a_parsed_function_gives_an_error_and_leaks_nothing) { fail_each(use_parsed_function); }

BODY(softmax_of_product) {
  out[0] = frit_softmax(frit_matmul(in[0], frit_transpose(in[0], FRIT_NONE)), -1);
}

TEST(a_warm_call_does_not_allocate) {
  static float y[ROWS * ROWS];
  frit_function *f = unary(softmax_of_product, NULL);
  frit_array input = ARRAY(ones, FRIT_F32, ROWS, COLUMNS), output = ARRAY(y, FRIT_F32, ROWS, ROWS);
  frit_prepared *call = prepare(f, &input, 1);
  for (int i = 0; i < 10; i++) {
    if (i == 1) until_failure = 0;
    frit_array fresh = {0};
    MUST(frit_call(f, &input, 1, &output, 1));
    MUST(frit_call(f, &input, 1, &fresh, 1));
    MUST(frit_prepared_call(call, (void *[]){ones, y}));
    frit_array_release(&fresh);
  }
  assert_int_equal(atomic_exchange(&until_failure, -1), 0);
  frit_prepared_release(call);
  frit_function_release(f);
}

int main(void) {
  for (int i = 0; i < LENGTH(ones); i++) ones[i] = 1;
  MUST(frit_set_thread_count(1)); // so that allocations come in one order
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_traced_function_gives_an_error_and_leaks_nothing),
      cmocka_unit_test(a_parsed_function_gives_an_error_and_leaks_nothing),
      cmocka_unit_test(a_warm_call_does_not_allocate),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
