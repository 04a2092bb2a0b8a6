#include "api/trace.h"

#include <frit/function.h>
#include <stdlib.h>
#include <string.h>

#include "cache/arrays.h"
#include "cache/store.h"
#include "ops/basic.h"
#include "runtime/ieee.h"

// Traces come from shelves that are only ever added to, so there are as many as were once live
// together. Taking one needs no lock, which a fork could find held.
enum { SHELF_SIZE = 8 };

typedef struct shelf {
  struct shelf *_Atomic next;
  struct {
    _Alignas(64) frit_trace trace;
  } places[SHELF_SIZE];
} shelf;

static shelf *_Atomic shelves;

static bool try_take(frit_trace *t) {
  uint64_t idle = atomic_load_explicit(&t->first_number, memory_order_relaxed);
  return idle % 2 && atomic_compare_exchange_strong(&t->first_number, &idle, idle + 1);
}

static shelf *shelf_at(shelf *_Atomic *link) {
  shelf *present = *link;
  if (present) return present;
  shelf *added = aligned_alloc(_Alignof(shelf), sizeof *added);
  if (!added) return NULL;
  memset(added, 0, sizeof *added);
  for (int i = 0; i < SHELF_SIZE; i++) atomic_init(&added->places[i].trace.first_number, 1);
  if (atomic_compare_exchange_strong(link, &present, added)) return added;
  free(added);
  return present;
}

static frit_trace *take(void) {
  for (shelf *s = shelf_at(&shelves); s; s = shelf_at(&s->next))
    for (int i = 0; i < SHELF_SIZE; i++)
      if (try_take(&s->places[i].trace)) return &s->places[i].trace;
  return NULL;
}

static void start(void *trace) {
  frit_trace *t = trace;
  t->g = graph_create(&t->job);
  trace_wrap(t, NO_VALUE); // what failed ops return
}

frit_error *trace_create(frit_trace **trace) {
  static _Atomic uint64_t clock;
  frit_trace *t = *trace = take();
  if (!t) return error_out_of_memory();
  t->began = ++clock;
  frit_error *error = job_try(&t->job, start, t);
  if (!error) return NULL;
  frit_trace_abandon(t);
  *trace = NULL;
  return error;
}

void frit_trace_abandon(frit_trace *t) {
  if (!t) return;
  if (t->flight) store_abandon(t->flight);
  frit_function *function = t->function;
  uint64_t next = t->first_number + (uint64_t)round_up(t->handles.count, 2);
  job_finish(&t->job);
  frit_error_free(t->error);
  memset(&t->job, 0, sizeof *t - offsetof(frit_trace, job));
  t->first_number = next + 1;
  frit_function_release(function);
}

static void open_inputs(frit_trace *t, const frit_array *inputs, int count) {
  TRACE_GUARD(t, (frit_location){0}, );
  trace_open(t, inputs, count);
}

frit_error *frit_trace_create(const frit_array *inputs, int input_count, frit_trace **trace) {
  frit_error *error = trace_create(trace);
  if (error) return error;
  open_inputs(*trace, inputs, input_count);
  return trace_end_if_failed(trace);
}

frit_error *trace_end_if_failed(frit_trace **trace) {
  frit_error *error = (*trace)->error;
  if (!error) return NULL;
  (*trace)->error = NULL;
  frit_trace_abandon(*trace);
  *trace = NULL;
  return error;
}

const frit_error *frit_trace_error(const frit_trace *t) { return t->error; }

void frit_trace_fail(frit_trace *t, frit_error *error) {
  if (t->error)
    frit_error_free(error);
  else
    t->error = error;
}

int frit_trace_input_count(const frit_trace *t) { return t->input_count; }

const frit_value *frit_trace_inputs(const frit_trace *t) { return t->inputs; }

const void *frit_trace_statics(const frit_trace *t, size_t *size) {
  if (size) *size = t->statics_size;
  return t->statics;
}

void frit_trace_set_note(frit_trace *t, const void *bytes, size_t size) {
  TRACE_GUARD(t, (frit_location){0}, );
  t->note = job_copy(&t->job, bytes, size, 1);
  t->note_size = size;
}

void trace_enter(trace_guard *guard, frit_trace *t, frit_location location) {
  guard->trace = t;
  guard->outer = t->job.escape;
  guard->outer_location = t->g->location;
  guard->host_mode = rt_ieee_enter();
  t->job.escape = &guard->escape;
  if (location.file) graph_locate(t->g, location.file, location.line, 0);
}

void trace_leave(trace_guard *guard) {
  frit_trace *t = guard->trace;
  frit_trace_fail(t, t->job.error);
  t->job.error = NULL;
  t->job.escape = guard->outer;
  t->g->location = guard->outer_location;
  rt_ieee_leave(guard->host_mode);
}

void trace_check(frit_trace *t) {
  if (t->error) job_fail(&t->job, NULL);
}

frit_trace *frit_value_trace(frit_value handle) {
  return handle.trace && handle.number >= handle.trace->first_number ? handle.trace : NULL;
}

frit_trace *trace_among(const frit_value *handles, int count) {
  frit_trace *innermost = NULL;
  for (int i = 0; i < count; i++) {
    frit_trace *t = frit_value_trace(handles[i]);
    if (t && (!innermost || t->began > innermost->began)) innermost = t;
  }
  return innermost;
}

frit_value trace_no_value(frit_trace *t) { return (frit_value){t, t ? t->first_number : 1}; }

frit_value trace_orphan(frit_location location) {
  return (frit_value){NULL, 1 + (uint64_t)MAX(location.line, 0)};
}

frit_value trace_wrap(frit_trace *t, value v) {
  PUSH(&t->job, t->handles, (handle_entry){v});
  return (frit_value){t, t->first_number + (uint64_t)t->handles.count - 1};
}

frit_value *trace_wrap_all(frit_trace *t, values list) {
  frit_value *handles = NEW(&t->job, frit_value, list.count);
  for (int i = 0; i < list.count; i++) handles[i] = trace_wrap(t, list.at[i]);
  return handles;
}

static bool is_unset(frit_value handle) { return !handle.trace && !handle.number; }

static handle_entry *entry_of(frit_trace *t, frit_value handle) {
  frit_trace *home = frit_value_trace(handle);
  if (is_unset(handle)) graph_fail(t->g, FRIT_ERROR_INVALID, "a value was never set");
  if (!handle.trace && handle.number > 1)
    graph_fail(t->g, FRIT_ERROR_INVALID,
               "the op on line %d was given no value, or only values from a trace that has ended",
               (int)(handle.number - 1));
  if (!home) graph_fail(t->g, FRIT_ERROR_INVALID, "a value is from a trace that has ended");
  uint64_t index = handle.number - t->first_number;
  if (home != t || !index || index >= (uint64_t)t->handles.count)
    graph_fail(t->g, FRIT_ERROR_INVALID, "a value is from another trace");
  return &t->handles.at[index];
}

value trace_unwrap(frit_trace *t, frit_value handle) { return entry_of(t, handle)->v; }

values trace_unwrap_all(frit_trace *t, const frit_value *handles, int count) {
  if (count < 0) graph_fail(t->g, FRIT_ERROR_INVALID, "a count of values is %d", count);
  values list = values_create(t->g, count);
  for (int i = 0; i < count; i++) list.at[i] = trace_unwrap(t, handles[i]);
  return list;
}

values trace_unwrap_outputs(frit_trace *t, const frit_value *handles, int count) {
  for (int i = 0; i < count; i++)
    if (is_unset(handles[i])) graph_fail(t->g, FRIT_ERROR_INVALID, "output %d was never set", i);
  return trace_unwrap_all(t, handles, count);
}

static const tensor_type *type_of_handle(frit_value handle) {
  static const tensor_type none;
  frit_trace *t = frit_value_trace(handle);
  TRACE_GUARD(t, (frit_location){0}, &none);
  return type_of(t->g, trace_unwrap(t, handle));
}

frit_dtype frit_value_dtype(frit_value handle) { return type_of_handle(handle)->dtype; }

frit_ints frit_value_shape(frit_value handle) {
  const tensor_type *type = type_of_handle(handle);
  return (frit_ints){type->rank, type->shape};
}

void trace_assume_fits(frit_trace *t, frit_value handle, frit_dtype dtype) {
  entry_of(t, handle)->weak_dtypes |= 1U << dtype;
}

static frit_range range_of(unsigned dtype_bits) {
  frit_range range = {INT64_MIN, UINT64_MAX};
  for (frit_dtype dtype = FRIT_BOOL; dtype <= FRIT_U64; dtype++) {
    if (!(dtype_bits >> dtype & 1)) continue;
    range.least = MAX(range.least, scalar_to_integer(dtype, identity_of(OP_MAX, dtype)));
    range.most = MIN(range.most, identity_of(OP_MIN, dtype).bits[0]);
  }
  return range;
}

frit_range frit_weak_range(frit_value handle) {
  frit_trace *t = frit_value_trace(handle);
  TRACE_GUARD(t, (frit_location){0}, range_of(0));
  return range_of(entry_of(t, handle)->weak_dtypes);
}

const tensor_type *type_of_array(graph *g, const frit_array *array) {
  const char *fault = array_type_fault(array);
  if (fault) graph_fail(g, FRIT_ERROR_INVALID, "an array %s", fault);
  return type_get(g, array->dtype, (ints){array->rank, array->shape});
}

values trace_open(frit_trace *t, const frit_array *inputs, int count) {
  if (count < 0) graph_fail(t->g, FRIT_ERROR_INVALID, "the count of inputs is %d", count);
  types list = {count, NEW(&t->job, const tensor_type *, count)};
  for (int i = 0; i < count; i++) list.at[i] = type_of_array(t->g, &inputs[i]);
  values arguments = body_begin(t->g, list, true);
  t->inputs = trace_wrap_all(t, arguments);
  t->input_count = count;
  t->outermost = t->g->open;
  return arguments;
}

void trace_define(frit_trace *t, values outputs) {
  if (t->g->open != t->outermost)
    graph_fail(t->g, FRIT_ERROR_INVALID, "the trace ended inside a body that was never finished");
  graph_define(t->g, body_end(t->g, outputs));
}

value trace_constant(frit_trace *t, const frit_array *array) {
  const tensor_type *type = type_of_array(t->g, array);
  if (type->count && !array->data) graph_fail(t->g, FRIT_ERROR_INVALID, "an array has no data");
  blob *bytes = blob_create(&t->job, (size_t)type_bytes(type));
  array_gather(array, bytes->bytes);
  return op_data(t->g, type, bytes);
}
