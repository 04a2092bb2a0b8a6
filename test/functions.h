// Small functions and checks for the tests and benchmarks of calls, caches and threads.
#pragma once

#include <frit/frit.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "test/bodies.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Unlike cmocka's assertions, these may fail on any thread, and in a child process.
#define REQUIRE(condition) require(condition, #condition, FRIT_HERE)
#define MUST(call) must(call, FRIT_HERE)
#define MUST_FAIL(call, kind, words) must_fail(call, kind, words, FRIT_HERE)

static inline void require(bool holds, const char *what, frit_location at) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\n", at.file, at.line, what);
  abort();
}

static inline void must(frit_error *error, frit_location at) {
  if (error) require(false, frit_error_message(error), at);
}

static inline void must_fail(frit_error *error, frit_error_kind kind, const char *words,
                             frit_location at) {
  require(error, "no error", at);
  const char *message = frit_error_message(error);
  require(frit_error_get_kind(error) == kind && strstr(message, words), message, at);
  frit_error_free(error);
}

#define ARRAY(data, dtype, ...)                                                                    \
  ((frit_array){(void *)(data), dtype, FRIT_INTS(__VA_ARGS__).count, FRIT_INTS(__VA_ARGS__).at})

static inline frit_cache_info cache_info(void) {
  frit_cache_info info = {sizeof info};
  frit_get_cache_info(&info);
  return info;
}

static inline frit_function *unary(frit_body body, void *user) {
  frit_function *f;
  MUST(frit_jit(body, &f, .inputs = 1, .user = user));
  return f;
}

BODY(add_user) { out[0] = frit_add(in[0], (intptr_t)user); }

static inline frit_function *adder(intptr_t amount) { return unary(add_user, (void *)amount); }

static inline frit_error *try_on_integer(frit_function *f, int32_t x, int32_t *y,
                                         const frit_call_options *options) {
  return frit_call_with(f, &(frit_array){&x, FRIT_I32}, 1, &(frit_array){y, FRIT_I32}, 1, options);
}

static inline int32_t on_integer(frit_function *f, int32_t x) {
  int32_t y = -1;
  MUST(try_on_integer(f, x, &y, NULL));
  return y;
}

static inline pthread_t start(void *(*run)(void *), void *argument) {
  pthread_t thread;
  REQUIRE(!pthread_create(&thread, NULL, run, argument));
  return thread;
}

static inline void *join(pthread_t thread) {
  void *result;
  REQUIRE(!pthread_join(thread, &result));
  return result;
}

// Each thread is given its number.
static inline void run_threads(int count, void *(*run)(void *)) {
  pthread_t threads[count];
  for (intptr_t i = 0; i < count; i++) threads[i] = start(run, (void *)i);
  for (int i = 0; i < count; i++) join(threads[i]);
}

// A family of functions on u32, each with a different structure: every octal digit of the number
// picks one step. The same text is both traced and evaluated in C.
#define CHAIN_STEP(digit, x, y, add, sub, mul, xor, shift)                                         \
  ((digit) == 0   ? add(mul(y, y), x)                                                              \
   : (digit) == 1 ? xor(y, shift(y, 3))                                                            \
   : (digit) == 2 ? sub(mul(y, x), y)                                                              \
   : (digit) == 3 ? add(xor(y, x), y)                                                              \
   : (digit) == 4 ? sub(shift(y, 1), x)                                                            \
   : (digit) == 5 ? xor(add(y, y), x)                                                              \
   : (digit) == 6 ? add(shift(y, 2), y)                                                            \
                  : mul(sub(y, x), x))
#define C_ADD(a, b) ((a) + (b))
#define C_SUB(a, b) ((a) - (b))
#define C_MUL(a, b) ((a) * (b))
#define C_XOR(a, b) ((a) ^ (b))
#define C_SHIFT(a, b) ((a) >> (b))

enum { CHAIN_DIGITS = 6, CHAIN_LENGTH = 40 };

BODY(chain_body) {
  frit_value x = in[0], y = frit_invert(x);
  for (intptr_t i = 0, digits = (intptr_t)user; i < CHAIN_DIGITS; i++, digits /= 8)
    y = CHAIN_STEP(digits % 8, x, y, frit_add, frit_sub, frit_mul, frit_bitwise_xor,
                   frit_right_shift);
  out[0] = y;
}

static inline uint32_t chain_in_c(intptr_t digits, uint32_t x) {
  uint32_t y = ~x;
  for (int i = 0; i < CHAIN_DIGITS; i++, digits /= 8)
    y = CHAIN_STEP(digits % 8, x, y, C_ADD, C_SUB, C_MUL, C_XOR, C_SHIFT);
  return y;
}

static inline frit_function *chain(intptr_t number) { return unary(chain_body, (void *)number); }

static inline frit_prepared *prepare(frit_function *f, const frit_array *inputs, int count) {
  frit_program *program;
  frit_prepared *prepared;
  MUST(frit_compile(f, inputs, count, NULL, &program));
  MUST(frit_prepare(program, NULL, 0, NULL, &prepared));
  frit_program_release(program);
  return prepared;
}

// With `is_native`, LLVM compiles it first, as it would a function that had been called often.
static inline void check_chain(frit_function *f, intptr_t number, bool is_native) {
  uint32_t x[CHAIN_LENGTH], y[CHAIN_LENGTH];
  for (uint32_t i = 0; i < CHAIN_LENGTH; i++) x[i] = 2654435761U * (i + 1);
  frit_array input = ARRAY(x, FRIT_U32, CHAIN_LENGTH);
  if (is_native) frit_prepared_release(prepare(f, &input, 1));
  MUST(frit_call(f, &input, 1, &ARRAY(y, FRIT_U32, CHAIN_LENGTH), 1));
  for (int i = 0; i < CHAIN_LENGTH; i++) REQUIRE(y[i] == chain_in_c(number, x[i]));
}

static inline void use_chain_once(intptr_t number, bool is_native) {
  frit_function *f = chain(number);
  check_chain(f, number, is_native);
  frit_function_release(f);
}

// Large enough to be shared between threads.
enum { WIDE_LENGTH = 1 << 18 };

static inline void check_wide_chain(frit_function *f, intptr_t number) {
  frit_array x, y = {0};
  MUST(frit_array_create(FRIT_U32, FRIT_INTS(WIDE_LENGTH), &x));
  for (uint32_t i = 0; i < WIDE_LENGTH; i++) ((uint32_t *)x.data)[i] = i;
  MUST(frit_call(f, &x, 1, &y, 1));
  for (uint32_t i = 0; i < WIDE_LENGTH; i += 61)
    REQUIRE(((uint32_t *)y.data)[i] == chain_in_c(number, i));
  frit_array_release(&x);
  frit_array_release(&y);
}

// Counts up from its input until it meets a multiple of 3; an i32 that is negative never does.
BODY(count_to_multiple) {
  out[0] = in[0];
  frit_while_begin(trace, out, 1);
  frit_value is_negative = frit_less(out[0], 0);
  frit_while_test(trace, frit_logical_or(is_negative, frit_not_equal(frit_remainder(out[0], 3), 0)),
                  out, 1);
  out[0] = frit_where(frit_less(out[0], 0), out[0], frit_add(out[0], 1));
  frit_end(trace, out, 1);
}
