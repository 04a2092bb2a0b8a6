#include "cache/arrays.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cache/buffers.h"
#include "ir/graph.h"
#include "runtime/copy.h"
#include "runtime/pool.h"

enum { BYTES_PER_TASK = 128 << 10 };

const char *array_type_fault(const frit_array *array) {
  if (!frit_dtype_size(array->dtype)) return "has no valid element type";
  if (array->rank < 0 || array->rank > FRIT_MAX_RANK) return "has a rank outside 0 to 16";
  if (array->rank && !array->shape) return "has no shape";
  int64_t count = 1;
  for (int i = 0; i < array->rank; i++) {
    if (array->shape[i] < 0) return "has a negative extent";
    if (__builtin_mul_overflow(count, MAX(array->shape[i], 1), &count) || count > MAX_ELEMENTS)
      return "has more than 2^48 elements";
  }
  return NULL;
}

int64_t frit_array_count(const frit_array *array) {
  return ints_product((ints){array->rank, array->shape});
}

size_t array_bytes(const frit_array *array) {
  return (size_t)(frit_array_count(array) * dtypes[array->dtype].size);
}

array_type_name array_name_type(frit_dtype dtype, int rank, const int64_t *shape) {
  array_type_name name;
  char *at = stpcpy(stpcpy(name.at, frit_dtype_name(dtype) ?: "?"), "[");
  for (int i = 0; shape && i < MIN(rank, FRIT_MAX_RANK); i++)
    at += snprintf(at, 22, "%s%" PRId64, i ? "," : "", shape[i]);
  stpcpy(at, "]");
  return name;
}

bool array_has_dense_strides(const frit_array *array) {
  int64_t stride = dtypes[array->dtype].size;
  for (int i = array->rank - 1; i >= 0; stride *= array->shape[i--])
    if (array->shape[i] != 1 && array->strides[i] != stride) return false;
  return true;
}

static bool is_dense(const frit_array *array) {
  return !array->strides || array_has_dense_strides(array);
}

// For any strides at all. Returns the end of the dense part.
static char *copy_axis(const frit_array *array, int axis, char *strided, char *dense,
                       bool gathers) {
  size_t size = (size_t)dtypes[array->dtype].size;
  bool is_run = axis == array->rank - 1 && array->strides[axis] == (int64_t)size;
  if (is_run) size *= (size_t)array->shape[axis];
  if (is_run || axis == array->rank) {
    memcpy(gathers ? dense : strided, gathers ? strided : dense, size);
    return dense + size;
  }
  for (int64_t i = 0; i < array->shape[axis]; i++)
    dense = copy_axis(array, axis + 1, strided + i * array->strides[axis], dense, gathers);
  return dense;
}

// False unless the address and every stride are whole elements.
static bool describe_copy(const frit_array *array, rt_copy *copy) {
  int64_t size = dtypes[array->dtype].size;
  *copy = (rt_copy){.element_size = size, .rank = array->rank};
  for (int i = 0; i < array->rank; i++) {
    if (array->strides[i] % size) return false;
    copy->shape[i] = array->shape[i];
    copy->strides[i] = array->strides[i] / size;
  }
  return (uintptr_t)array->data % (uintptr_t)size == 0;
}

typedef struct {
  rt_copy copy;
  rt_work work;
  int64_t rows_per_task;
  void *buffers[2];
} shared_copy;

static void copy_rows(void *context, int64_t first, int64_t last, int thread) {
  (void)thread;
  const shared_copy *c = context;
  c->work.routine(c->buffers, first * c->rows_per_task, MIN(last * c->rows_per_task, c->work.rows),
                  &c->copy, NULL);
}

static void copy_on_pool(shared_copy *c, size_t bytes) {
  c->work = rt_copy_plan(&c->copy, rt_isa_of_host(), 1);
  int64_t tasks = ceil_div((int64_t)bytes, BYTES_PER_TASK);
  c->rows_per_task = round_up(ceil_div(c->work.rows, tasks), MAX(c->work.grain, 1));
  rt_pool_run(ceil_div(c->work.rows, c->rows_per_task), tasks, RT_MAX_THREADS, copy_rows, c);
}

void array_gather(const frit_array *array, void *dense) {
  size_t bytes = array_bytes(array);
  shared_copy c = {.buffers = {array->data, dense}};
  if (!bytes) return;
  if (is_dense(array))
    memcpy(dense, array->data, bytes);
  else if (describe_copy(array, &c.copy))
    copy_on_pool(&c, bytes);
  else
    copy_axis(array, 0, array->data, dense, true);
}

void array_scatter(const frit_array *array, const void *dense) {
  size_t bytes = array_bytes(array);
  if (!bytes) return;
  if (is_dense(array))
    memcpy(array->data, dense, bytes);
  else
    copy_axis(array, 0, array->data, (char *)dense, false);
}

bool array_create(frit_dtype dtype, int rank, const int64_t *shape, size_t bytes,
                  frit_array *array) {
  size_t start =
      (size_t)round_up((int64_t)sizeof(array_owner) + rank * (int64_t)sizeof *shape, RT_ALIGNMENT);
  array_owner *owner = buffer_allocate(start + bytes);
  if (!owner) return false;
  owner->release = NULL;
  for (int i = 0; i < rank; i++) owner->numbers[i] = shape[i];
  *array = (frit_array){(char *)owner + start, dtype, rank, owner->numbers, .owner = owner};
  return true;
}

void frit_array_release(frit_array *array) {
  array_owner *owner = array->owner;
  if (owner && owner->release) owner->release(owner->held);
  buffer_free(owner);
  *array = (frit_array){0};
}
