/* Branches, loops and calls inside a trace. They run as native control flow, so a loop's body is
 * traced and compiled once however many steps it takes.
 *
 * A body may use any value that was made before it. Its own values get out only as its results.
 * Carries keep their dtypes and shapes from step to step. Every kind is differentiable, except
 * `while`, and `fori` with a traced bound, in reverse. */
#ifndef FRIT_CONTROL_H
#define FRIT_CONTROL_H

#include <frit/apply.h>
#include <frit/function.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Bodies in line: each begin is matched by frit_end, and they nest. Each call replaces the values
 * in the caller's array with those that stand for them from there on.
 *
 *   frit_value state[] = {x, v};
 *   frit_value i = frit_fori_begin(trace, 0, 1000, state, 2);
 *   state[0] = frit_add(state[0], state[1]);
 *   frit_end(trace, state, 2);
 */

/* Takes the body's results, and leaves in their place those of the whole loop or branch. */
#define frit_end(trace, ...) frit_end_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_end_at(frit_location location, frit_trace *trace, frit_value *results, int count);

/* Counts from `start` up to but not including `stop`, which are integers or integer scalars. Gives
 * the counter, which is i64 if both are numbers. */
#define frit_fori_begin(trace, start, stop, ...)                                                   \
  frit_fori_begin_at(FRIT_HERE, trace, FRIT_ARG(start), FRIT_ARG(stop), __VA_ARGS__)
frit_value frit_fori_begin_at(frit_location location, frit_trace *trace, frit_argument start,
                              frit_argument stop, frit_value *carries, int count);

/* Work out a scalar bool from the carries, give it to frit_while_test, then work out the step. */
#define frit_while_begin(trace, ...) frit_while_begin_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_while_test(trace, ...) frit_while_test_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_while_begin_at(frit_location location, frit_trace *trace, frit_value *carries, int count);
void frit_while_test_at(frit_location location, frit_trace *trace, frit_value goes_on,
                        frit_value *carries, int count);

typedef struct {
  size_t size;
  int carries;    /* how many of the values are carries */
  int64_t length; /* the number of steps; by default that of the arrays */
  bool reverse;   /* from the last row to the first */
  void *user;     /* for a callback */
} frit_scan_options;

/* frit_scan_begin(trace, handles, count, .carries = 1) loops over the first axis of arrays.
 * `handles` are the carries and then the arrays, each of which is replaced by its row. frit_end
 * takes the next carries and then any other values, each of which it replaces by the stack of all
 * its steps. */
#define frit_scan_begin(trace, handles, count, ...)                                                \
  frit_scan_begin_at(FRIT_HERE, trace, handles, count, FRIT_OPTIONS(frit_scan_options, __VA_ARGS__))
void frit_scan_begin_at(frit_location location, frit_trace *trace, frit_value *handles, int count,
                        const frit_scan_options *options);

/* Branches, of which only one runs. Each but the last ends with frit_else, and all give the same
 * types. A scalar bool picks the first of two if it is true. An integer scalar picks that branch,
 * counting from 0, or the nearest. */
#define frit_cond_begin(trace, choice) frit_cond_begin_at(FRIT_HERE, trace, choice)
#define frit_else(trace, ...) frit_else_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_cond_begin_at(frit_location location, frit_trace *trace, frit_value choice);
void frit_else_at(frit_location location, frit_trace *trace, const frit_value *results, int count);

/* Bodies as callbacks. Each is called once, at once. */

/* The body takes the counter and then the carries, and gives the carries. */
#define frit_fori(trace, start, stop, ...)                                                         \
  frit_fori_at(FRIT_HERE, trace, FRIT_ARG(start), FRIT_ARG(stop), __VA_ARGS__)
void frit_fori_at(frit_location location, frit_trace *trace, frit_argument start,
                  frit_argument stop, frit_body body, frit_value *carries, int count, void *user);

/* Both take the carries. `test` gives a scalar bool, and `step` the next carries. */
#define frit_while(trace, ...) frit_while_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_while_at(frit_location location, frit_trace *trace, frit_body test, frit_body step,
                   frit_value *carries, int count, void *user);

/* The body takes what frit_scan_begin leaves, and gives what frit_end takes. */
#define frit_scan(trace, body, in, in_count, out, out_count, ...)                                  \
  frit_scan_at(FRIT_HERE, trace, body, in, in_count, out, out_count,                               \
               FRIT_OPTIONS(frit_scan_options, __VA_ARGS__))
void frit_scan_at(frit_location location, frit_trace *trace, frit_body body, const frit_value *in,
                  int in_count, frit_value *out, int out_count, const frit_scan_options *options);

/* Both bodies take `in`, and give `out_count` values. */
#define frit_cond(trace, ...) frit_cond_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_cond_at(frit_location location, frit_trace *trace, frit_value choice, frit_body if_true,
                  frit_body if_false, const frit_value *in, frit_value *out, int out_count,
                  void *user);

/* Calls a function, traced or imported, on values. Its ops become part of this trace, and fuse with
 * the rest. Its body sees this trace's static arguments. */
#define frit_invoke(trace, ...) frit_invoke_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_invoke_at(frit_location location, frit_trace *trace, frit_function *function,
                    const frit_value *in, int in_count, frit_value *out, int out_count);

#ifdef __cplusplus
}
#endif
#endif
