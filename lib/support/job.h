// A job is one piece of compiler work, such as a trace or a compile, on one thread at a time. It
// owns an arena, and it has one way to fail: job_fail leaves for the nearest job_try. So code
// inside a job checks neither allocations nor the calls that it makes. In return, it holds no lock
// and nothing that the job does not own, and it never fails across a frame of the host, MLIR or
// LLVM.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

// Starts as {0}.
typedef struct job {
  char *free, *limit;
  struct job_chunk *chunks;
  struct job_cleanup *cleanups;
  size_t bytes; // held by the arena
  jmp_buf *escape;
  frit_error *error;
  struct job *parent; // if set, a failure outside any job_try is the parent's
} job;

// Runs `body`, and returns what it failed with, or NULL. Calls nest.
frit_error *job_try(job *j, void (*body)(void *context), void *context);

// The same, with a second job that is finished before this returns, and whose failure is j's.
frit_error *job_try_with_scratch(job *j, void (*body)(job *scratch, void *context), void *context);

_Noreturn void job_fail(job *j, frit_error *error);

// Fails if there is an error.
void job_check(job *j, frit_error *error);

// Runs the cleanups, last first, and frees the arena.
void job_finish(job *j);

// Has job_finish call `cleanup`. If this fails, it has already called it.
void job_defer(job *j, void (*cleanup)(void *resource), void *resource);

// Zeroed, and aligned for any scalar.
void *job_allocate(job *j, size_t count, size_t size) __attribute__((returns_nonnull));
void *job_copy(job *j, const void *items, size_t count, size_t size);
char *job_string(job *j, const char *string); // a copy, or NULL for NULL
char *job_format(job *j, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *job_vformat(job *j, const char *format, va_list arguments);

#define NEW(j, type, count) ((type *)job_allocate(j, (size_t)(count), sizeof(type)))

// A growing array in a job's arena. Starts as {0}. A push may move the items.
#define LIST(type)                                                                                 \
  struct {                                                                                         \
    type *at;                                                                                      \
    int count, capacity;                                                                           \
  }
#define PUSH(j, list, ...)                                                                         \
  do {                                                                                             \
    __typeof__(*(list).at) pushed = __VA_ARGS__;                                                   \
    if ((list).count == (list).capacity)                                                           \
      (list).at = job_grow(j, (list).at, &(list).capacity, sizeof(__typeof__(pushed)));            \
    (list).at[(list).count++] = pushed;                                                            \
  } while (0)

void *job_grow(job *j, const void *items, int *capacity, size_t size);
