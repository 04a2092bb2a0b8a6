#include "support/job.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/numbers.h"

// Chunks double up to the largest, so that a small job stays small and a large one calls malloc
// rarely. The largest is under malloc's mmap threshold: fresh pages cost more than a compile.
enum { ALIGNMENT = 16, SMALLEST_CHUNK = 512, LARGEST_CHUNK = 64 << 10 };

struct job_chunk {
  struct job_chunk *next;
  _Alignas(ALIGNMENT) char bytes[];
};

struct job_cleanup {
  struct job_cleanup *next;
  void (*run)(void *resource);
  void *resource;
};

frit_error *job_try(job *j, void (*body)(void *context), void *context) {
  jmp_buf here, *outer = j->escape;
  j->escape = &here;
  if (!setjmp(here)) body(context);
  j->escape = outer;
  frit_error *error = j->error;
  j->error = NULL;
  return error;
}

typedef struct {
  job scratch;
  void (*body)(job *scratch, void *context);
  void *context;
} scratch_call;

static void call_with_scratch(void *context) {
  scratch_call *call = context;
  call->body(&call->scratch, call->context);
}

frit_error *job_try_with_scratch(job *j, void (*body)(job *scratch, void *context), void *context) {
  scratch_call call = {{.parent = j}, body, context};
  frit_error *error = job_try(j, call_with_scratch, &call);
  job_finish(&call.scratch);
  return error;
}

void job_fail(job *j, frit_error *error) {
  while (!j->escape) j = j->parent;
  j->error = error;
  longjmp(*j->escape, 1);
}

void job_check(job *j, frit_error *error) {
  if (error) job_fail(j, error);
}

void job_finish(job *j) {
  for (struct job_cleanup *cleanup = j->cleanups; cleanup; cleanup = cleanup->next)
    cleanup->run(cleanup->resource);
  for (struct job_chunk *chunk = j->chunks, *next; chunk; chunk = next) {
    next = chunk->next;
    free(chunk);
  }
  *j = (job){0};
}

static void *try_allocate(job *j, size_t size) {
  size = (size + ALIGNMENT) & -(size_t)ALIGNMENT;
  if (size > (size_t)(j->limit - j->free)) {
    size_t room = MAX(size, MIN(MAX(j->bytes, (size_t)SMALLEST_CHUNK), (size_t)LARGEST_CHUNK));
    struct job_chunk *chunk = malloc(sizeof *chunk + room);
    if (!chunk) return NULL;
    chunk->next = j->chunks;
    j->chunks = chunk;
    j->bytes += room;
    j->free = chunk->bytes;
    j->limit = chunk->bytes + room;
  }
  j->free += size;
  return memset(j->free - size, 0, size);
}

void *job_allocate(job *j, size_t count, size_t size) {
  size_t bytes;
  bool too_large = __builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2;
  void *memory = too_large ? NULL : try_allocate(j, bytes);
  if (!memory) job_fail(j, error_out_of_memory());
  return memory;
}

void job_defer(job *j, void (*cleanup)(void *resource), void *resource) {
  struct job_cleanup *entry = try_allocate(j, sizeof *entry);
  if (!entry) {
    cleanup(resource);
    job_fail(j, error_out_of_memory());
  }
  *entry = (struct job_cleanup){j->cleanups, cleanup, resource};
  j->cleanups = entry;
}

void *job_copy(job *j, const void *items, size_t count, size_t size) {
  void *copy = job_allocate(j, count, size);
  return count ? memcpy(copy, items, count * size) : copy;
}

char *job_string(job *j, const char *string) {
  return string ? job_copy(j, string, strlen(string) + 1, 1) : NULL;
}

void *job_grow(job *j, const void *items, int *capacity, size_t size) {
  if (*capacity > INT_MAX / 2) job_fail(j, error_out_of_memory());
  int larger = *capacity ? 2 * *capacity : 4;
  void *copy = job_allocate(j, (size_t)larger, size);
  if (*capacity) memcpy(copy, items, (size_t)*capacity * size);
  *capacity = larger;
  return copy;
}

char *job_vformat(job *j, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
  va_end(again);
  char *text = NEW(j, char, size);
  vsnprintf(text, size, format, arguments);
  return text;
}

char *job_format(job *j, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = job_vformat(j, format, arguments);
  va_end(arguments);
  return text;
}
