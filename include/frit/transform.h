/* Derivatives and batching inside a trace, as in JAX. They nest in any order and to any depth, and
 * go through branches and loops.
 *
 * A transform applies to a body. As in control.h, the body is written in line between a begin and
 * an end, which replace the values in the caller's arrays, or else is a callback. What it uses from
 * outside is held constant, and is the same for the whole batch.
 *
 *   frit_value weights[] = {w, b}, gradients[2];
 *   frit_grad_begin(trace, weights, 2);
 *   frit_value y = frit_add(frit_matmul(x, weights[0]), weights[1]);
 *   frit_value loss = frit_sum(frit_square(y), FRIT_NONE);
 *   frit_grad_end(trace, &loss, 1, gradients);
 *
 * A tangent or cotangent has the type of its value. For a bool or integer it is zero, and may be
 * left unset. */
#ifndef FRIT_TRANSFORM_H
#define FRIT_TRANSFORM_H

#include <frit/function.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The gradient of results[0], a real scalar, by each input, which is float or complex. Any other
 * results are only passed out. `gradients` has room for one for each input. */
#define frit_grad_begin(trace, ...) frit_grad_begin_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_grad_end(trace, ...) frit_grad_end_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_grad_begin_at(frit_location location, frit_trace *trace, frit_value *inputs, int count);
void frit_grad_end_at(frit_location location, frit_trace *trace, frit_value *results, int count,
                      frit_value *gradients);

/* Forward mode: from a tangent for each input to one for each result. */
#define frit_jvp_begin(trace, ...) frit_jvp_begin_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_jvp_end(trace, ...) frit_jvp_end_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_jvp_begin_at(frit_location location, frit_trace *trace, frit_value *inputs, int count,
                       const frit_value *tangents);
void frit_jvp_end_at(frit_location location, frit_trace *trace, frit_value *results, int count,
                     frit_value *tangents);

/* A handle like frit_value, and private like it. */
typedef struct {
  frit_value token;
} frit_pullback;

/* Reverse mode, for one input or more. The pullback takes a cotangent for each result to one for
 * each input. It may be used any number of times, and never repeats the body's own work. */
#define frit_vjp_begin(trace, ...) frit_vjp_begin_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_vjp_end(trace, ...) frit_vjp_end_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_pull_back(trace, ...) frit_pull_back_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_vjp_begin_at(frit_location location, frit_trace *trace, frit_value *inputs, int count);
frit_pullback frit_vjp_end_at(frit_location location, frit_trace *trace, frit_value *results,
                              int count);
void frit_pull_back_at(frit_location location, frit_trace *trace, frit_pullback pullback,
                       const frit_value *of_results, int result_count, frit_value *of_inputs,
                       int input_count);

/* Maps the body over an axis of each input, and stacks what it gives along an axis of each result.
 * `axes` has a number for each value, or is NULL for all 0. */
#define frit_vmap_begin(trace, ...) frit_vmap_begin_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_vmap_end(trace, ...) frit_vmap_end_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_vmap_begin_at(frit_location location, frit_trace *trace, frit_value *inputs, int count,
                        const int *axes);
void frit_vmap_end_at(frit_location location, frit_trace *trace, frit_value *results, int count,
                      const int *axes);

/* In frit_vmap_end's axes: the result is the same for the whole batch, and is not stacked. */
#define FRIT_UNMAPPED INT32_MIN

/* A function with a derivative of your own. Whatever is being differentiated must reach it through
 * its inputs. First write the function, between frit_custom_begin and frit_custom_rule. The latter
 * takes its results, and gives the values that the rule works from: the inputs, the results and,
 * unless `tangents` is NULL, the inputs' tangents. Then either
 *
 * - give the results' tangents, which must be linear in those, to frit_custom_jvp_end; or
 * - work out anything that is to be kept from the forward pass, get the results' cotangents from
 *   frit_custom_backward, and give the inputs' to frit_custom_vjp_end. This has no forward mode.
 *
 * Both ends take the results again, and replace them by those of the whole. When it is
 * differentiated these are the function's results, so the rule may have worked them out anew. */
#define frit_custom_begin(trace, ...) frit_custom_begin_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_custom_rule(trace, ...) frit_custom_rule_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_custom_jvp_end(trace, ...) frit_custom_jvp_end_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_custom_backward(trace, ...) frit_custom_backward_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_custom_vjp_end(trace, ...) frit_custom_vjp_end_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_custom_begin_at(frit_location location, frit_trace *trace, frit_value *inputs, int count);
void frit_custom_rule_at(frit_location location, frit_trace *trace, frit_value *results, int count,
                         frit_value *inputs, frit_value *tangents);
void frit_custom_jvp_end_at(frit_location location, frit_trace *trace, frit_value *results,
                            int count, const frit_value *tangents);
void frit_custom_backward_at(frit_location location, frit_trace *trace, frit_value *cotangents,
                             int count);
void frit_custom_vjp_end_at(frit_location location, frit_trace *trace, frit_value *results,
                            int count, const frit_value *of_inputs);

/* Bodies as callbacks. Each is called once, at once, and takes `in`. */

/* The body gives one real scalar, which this returns. frit_grad is the same without it. */
#define frit_value_and_grad(trace, ...) frit_value_and_grad_at(FRIT_HERE, trace, __VA_ARGS__)
#define frit_grad(trace, ...) ((void)frit_value_and_grad(trace, __VA_ARGS__))
frit_value frit_value_and_grad_at(frit_location location, frit_trace *trace, frit_body body,
                                  const frit_value *in, int count, frit_value *gradients,
                                  void *user);

#define frit_jvp(trace, ...) frit_jvp_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_jvp_at(frit_location location, frit_trace *trace, frit_body body, const frit_value *in,
                 const frit_value *in_tangents, int in_count, frit_value *out,
                 frit_value *out_tangents, int out_count, void *user);

#define frit_vjp(trace, ...) frit_vjp_at(FRIT_HERE, trace, __VA_ARGS__)
frit_pullback frit_vjp_at(frit_location location, frit_trace *trace, frit_body body,
                          const frit_value *in, int in_count, frit_value *out, int out_count,
                          void *user);

/* Over the first axis of every input and output. */
#define frit_vmap(trace, ...) frit_vmap_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_vmap_at(frit_location location, frit_trace *trace, frit_body body, const frit_value *in,
                  int in_count, frit_value *out, int out_count, void *user);

/* `rule` takes the inputs, the outputs and then the inputs' tangents, and gives the outputs'. */
#define frit_custom_jvp(trace, ...) frit_custom_jvp_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_custom_jvp_at(frit_location location, frit_trace *trace, frit_body body, frit_body rule,
                        const frit_value *in, int in_count, frit_value *out, int out_count,
                        void *user);

/* `rule` takes the inputs, the outputs and then the outputs' cotangents, and gives the inputs'. */
#define frit_custom_vjp(trace, ...) frit_custom_vjp_at(FRIT_HERE, trace, __VA_ARGS__)
void frit_custom_vjp_at(frit_location location, frit_trace *trace, frit_body body, frit_body rule,
                        const frit_value *in, int in_count, frit_value *out, int out_count,
                        void *user);

#ifdef __cplusplus
}
#endif
#endif
