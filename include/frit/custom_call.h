/* Routines of the host's that programs can call: `stablehlo.custom_call`, as jax.ffi.ffi_call
 * writes it, or frit_custom_call in a trace. */
#ifndef FRIT_CUSTOM_CALL_H
#define FRIT_CUSTOM_CALL_H

#include <frit/array.h>
#include <frit/trace.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A constant that the program passes by name. Just one of the three pointers is set. A single
 * number is a list of one, and a boolean is an integer. */
typedef struct {
  const char *name;
  int count; /* of the numbers */
  const int64_t *integers;
  const double *floats;
  const char *text;
} frit_attribute;

/* The arrays are dense. They have `strides` only where the program asks for a layout other than
 * row-major. Operands are read-only, and results overlap nothing. All lasts until the routine
 * returns. */
typedef struct {
  const frit_array *operands, *results;
  const frit_attribute *attributes;
  int operand_count, result_count, attribute_count;
  void *user;
} frit_custom_arguments;

/* Fills in the results and returns 0. Anything else fails the call with FRIT_ERROR_HOST, and a
 * message that has the number, the routine's name and the call's place. It runs on the thread that
 * called the function, so on several at once if they do, and it may call frit. */
typedef int frit_custom_routine(const frit_custom_arguments *arguments);

/* Any thread may, before the programs that name the routine are read or traced. A name keeps its
 * routine for the life of the process, so giving it a different one is an error. */
frit_error *frit_register_custom_call(const char *name, frit_custom_routine *routine, void *user);

/* NULL if there is none of that name. */
const frit_attribute *frit_custom_attribute(const frit_custom_arguments *arguments,
                                            const char *name);

typedef struct {
  size_t size;
  const frit_attribute *attributes;
  int attribute_count;
  /* Calls that have this, or have no results, all run, in order. Any other may be left out if its
   * results are unused. */
  bool has_side_effect;
} frit_custom_options;

/* Calls a routine from a trace. Of `like`, one for each result, the dtypes and shapes are read.
 * The call has no derivative and under vmap it runs once for each row. */
void frit_custom_call_at(frit_location at, frit_trace *trace, const char *name,
                         const frit_value *operands, int operand_count, const frit_array *like,
                         frit_value *results, int result_count, const frit_custom_options *options);
#define frit_custom_call(trace, name, operands, operand_count, like, results, result_count, ...)   \
  frit_custom_call_at(FRIT_HERE, trace, name, operands, operand_count, like, results,              \
                      result_count, FRIT_OPTIONS(frit_custom_options, __VA_ARGS__))

#ifdef __cplusplus
}
#endif
#endif
