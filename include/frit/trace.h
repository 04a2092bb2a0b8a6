/* Traces and their values. A trace records ops on values, which have a type but no data.
 *
 * One thread at a time may use a trace and its values. Different traces share nothing. */
#ifndef FRIT_TRACE_H
#define FRIT_TRACE_H

#include <frit/array.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct frit_trace frit_trace;

/* A handle, to copy freely and never to free. Its fields are private; all zeros is no value. Using
 * one after its trace has ended, or in another trace, is an error and touches no freed memory. */
typedef struct {
  frit_trace *trace;
  uint64_t number;
} frit_value;

/* Ops return no error. The first one sticks to the trace, later ops do nothing, and it surfaces
 * when the trace ends. This is that error so far, which the trace owns, or NULL. */
const frit_error *frit_trace_error(const frit_trace *trace);

/* Fails the trace with the host's own error, and takes it over. */
void frit_trace_fail(frit_trace *trace, frit_error *error);

int frit_trace_input_count(const frit_trace *trace);

/* The values that stand for the inputs. The trace owns the list. */
const frit_value *frit_trace_inputs(const frit_trace *trace);

/* The static arguments of the call being traced, aligned for any type. `size` may be NULL. */
const void *frit_trace_statics(const frit_trace *trace, size_t *size);

/* Copies bytes to keep with the compiled program, such as how a binding nests the results. */
void frit_trace_set_note(frit_trace *trace, const void *bytes, size_t size);

/* A trace that belongs to no function, for inspection. Of the inputs only the types are read. */
frit_error *frit_trace_create(const frit_array *inputs, int input_count, frit_trace **trace);

/* Ends a trace from frit_trace_create or frit_trace_begin, and keeps nothing. Accepts NULL. */
void frit_trace_abandon(frit_trace *trace);

/* The trace of a value, or NULL if that has ended. */
frit_trace *frit_value_trace(frit_value handle);

/* A value's type. The trace owns the shape. Without a value, as after an error, the type is 0 and
 * the shape is empty. */
frit_dtype frit_value_dtype(frit_value handle);
frit_ints frit_value_shape(frit_value handle);

typedef struct {
  int64_t least;
  uint64_t most;
} frit_range;

/* For an integer value that ops have taken through frit_weak: the numbers for which they are right.
 * Any other wraps, so a binding that must refuse it checks before each call. */
frit_range frit_weak_range(frit_value handle);

#ifdef __cplusplus
}
#endif
#endif
