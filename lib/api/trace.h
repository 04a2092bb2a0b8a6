// What the public ops are built on: a trace owns a job and a graph, and hands out checked handles.
#pragma once

#include <frit/trace.h>

#include "ops/build.h"

typedef struct {
  value v;
  unsigned weak_dtypes; // a bit for each integer dtype that it was taken to fit, as a weak operand
} handle_entry;

// Its memory is reused for later traces and never freed, so that any handle can be checked.
struct frit_trace {
  _Atomic uint64_t first_number; // handles count up from this; it only grows, and is odd when idle
  job job;
  graph *g;
  frit_error *error; // the first
  LIST(handle_entry) handles;
  int input_count;
  const frit_value *inputs;
  const void *statics, *note;
  size_t statics_size, note_size;
  const struct open_body *outermost;
  struct construct *construct;    // the innermost loop or branch that is open
  struct transform *transform;    // the innermost that has begun
  struct flight *flight;          // what the cache is waiting for, if anything
  struct frit_function *function; // held for the flight
  int depth;                      // of functions that are being inlined
  uint64_t began;                 // orders the traces that are live
};

// A trace with an empty graph. frit_trace_abandon ends it.
frit_error *trace_create(frit_trace **trace);

// If the trace has failed: ends it, sets it to NULL, and returns the error for the caller to own.
frit_error *trace_end_if_failed(frit_trace **trace);

// The innermost live trace that any of the handles is from, or NULL.
frit_trace *trace_among(const frit_value *handles, int count);

// What a failed op returns. `t` may be NULL.
frit_value trace_no_value(frit_trace *t);

// The same, for an op that may have no trace for its error to stick to. It remembers the line.
frit_value trace_orphan(frit_location location);

// Opens a public entry point. If the trace is NULL or has failed, or its job fails before the
// function returns, the error sticks and the function returns the last argument (leave it empty for
// void). Until then, new ops and errors are at `location`. Guards nest.
#define TRACE_GUARD(t, location, failed)                                                           \
  if (!(t) || (t)->error) return failed;                                                           \
  __attribute__((cleanup(trace_leave))) trace_guard guard;                                         \
  trace_enter(&guard, t, location);                                                                \
  if (setjmp(guard.escape)) return failed

typedef struct {
  frit_trace *trace;
  jmp_buf escape, *outer;
  MlirLocation outer_location;
  uint64_t host_mode; // of floating point
} trace_guard;

void trace_enter(trace_guard *guard, frit_trace *t, frit_location location);
void trace_leave(trace_guard *guard);

// The rest is for use under a guard.

// Call after the host's code has run: leaves if that failed the trace.
void trace_check(frit_trace *t);

frit_value trace_wrap(frit_trace *t, value v);
frit_value *trace_wrap_all(frit_trace *t, values list);

// Fails on a handle that is unset, from a trace that has ended, or from another one.
value trace_unwrap(frit_trace *t, frit_value handle);
values trace_unwrap_all(frit_trace *t, const frit_value *handles, int count);

// The same for what a body has set, with a message that says which output is missing.
values trace_unwrap_outputs(frit_trace *t, const frit_value *handles, int count);

// Notes for frit_weak_range that the op is right only if the value fits the dtype.
void trace_assume_fits(frit_trace *t, frit_value handle, frit_dtype dtype);

// Fails on a dtype or a shape that cannot be.
const tensor_type *type_of_array(graph *g, const frit_array *array);

// Opens the function's body, with an input for the type of each array.
values trace_open(frit_trace *t, const frit_array *inputs, int count);

// Closes it, and defines the graph.
void trace_define(frit_trace *t, values outputs);

// A constant with a copy of the array's elements.
value trace_constant(frit_trace *t, const frit_array *array);
