// Timing a compile by part, and a run by step.
#include <frit/inspect.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/function.h"
#include "cache/arrays.h"
#include "codegen/call.h"
#include "compile/describe.h"
#include "runtime/pool.h"
#include "runtime/system.h"

typedef struct {
  job *job;
  LIST(frit_timing) timings; // the parts, then the steps
  double last;
} stopwatch;

static double now(void) { return 1e-9 * (double)rt_nanoseconds(); }

static void record(stopwatch *w, const char *name, double seconds) {
  frit_timing timing = {.seconds = seconds};
  snprintf(timing.name, sizeof timing.name, "%s", name);
  PUSH(w->job, w->timings, timing);
}

static void end_part(stopwatch *w, const char *name) {
  record(w, name, now() - w->last);
  w->last = now();
}

static void observe(void *w, const char *part, graph *g, const executable *e) {
  (void)g, (void)e;
  end_part(w, part);
}

// Dense copies of the inputs, then room for the outputs.
static void **create_arguments(graph *g, const frit_array *inputs, int input_count) {
  values results = block_results(g, g->body);
  void **arguments = NEW(g->job, void *, input_count + results.count);
  for (int i = 0; i < input_count; i++) {
    size_t bytes = array_bytes(&inputs[i]);
    if (bytes && !inputs[i].data) graph_fail(g, FRIT_ERROR_INVALID, "input %d has no data", i);
    arguments[i] = blob_create(g->job, bytes)->bytes;
    array_gather(&inputs[i], arguments[i]);
  }
  for (int i = 0; i < results.count; i++)
    arguments[input_count + i] = blob_create(g->job, type_bytes(type_of(g, results.at[i])))->bytes;
  return arguments;
}

static int count_kernels(const rt_step *step) {
  int count = step->kind == RT_KERNEL;
  for (int k = 0; k < step->block_count; k++)
    for (int i = 0; i < step->blocks[k].count; i++)
      count += count_kernels(&step->blocks[k].steps[i]);
  return count;
}

// Kernels are numbered as in the "kernels" form.
static void add_steps(stopwatch *w, const rt_block *block) {
  for (int i = 0, first = 0; i < block->count; i++) {
    const rt_step *step = &block->steps[i];
    int count = count_kernels(step);
    const char *kind = step->kind == RT_WHILE ? "while" : "case";
    record(w,
           step->kind == RT_KERNEL
               ? job_format(w->job, "kernel %d", first)
               : job_format(w->job, "%s, %d kernels from %d", kind, count, first),
           INFINITY);
    first += count;
  }
}

// Steps pass values only through the arguments and the scratch, so each can run as a plan alone.
static void time_steps(job *j, const rt_plan *plan, void *const *arguments, double seconds,
                       frit_timing *steps) {
  size_t scratch_size = rt_plan_scratch_size(plan, rt_pool_size());
  void *scratch = blob_create(j, scratch_size)->bytes;
  rt_plan one = *plan;
  double end = now() + seconds;
  do {
    for (int i = 0; i < plan->main.count; i++) {
      one.main = (rt_block){1, &plan->main.steps[i]};
      double start = now();
      if (rt_plan_run(&one, arguments, scratch, scratch_size, NULL) != RT_DONE)
        job_fail(j, host_call_failure());
      steps[i].seconds = fmin(steps[i].seconds, now() - start);
    }
  } while (now() < end);
}

static frit_profile *pack(const stopwatch *w, int part_count) {
  size_t size = w->timings.count * sizeof(frit_timing);
  frit_profile *profile = malloc(sizeof *profile + size);
  if (!profile) job_fail(w->job, error_out_of_memory());
  const frit_timing *all = memcpy(profile + 1, w->timings.at, size);
  *profile = (frit_profile){part_count, w->timings.count - part_count, all, all + part_count};
  return profile;
}

static frit_profile *measure(frit_trace *t, const frit_array *inputs, int input_count, double start,
                             double seconds) {
  TRACE_GUARD(t, (frit_location){0}, NULL);
  stopwatch w = {&t->job, .last = start};
  end_part(&w, "read or trace");
  void **arguments = create_arguments(t->g, inputs, input_count);
  w.last = now();
  executable *e = compile_for_job(t->g, observe, &w);
  job_check(&t->job, executable_promote(e));
  end_part(&w, "machine code");
  int part_count = w.timings.count;
  add_steps(&w, &e->plan.main);
  time_steps(&t->job, &e->plan, arguments, seconds, w.timings.at + part_count);
  return pack(&w, part_count);
}

frit_error *frit_measure(frit_function *function, const frit_array *inputs, int input_count,
                         double seconds, frit_profile **profile) {
  *profile = NULL;
  static const frit_array none; // NULL would mean "the types that the function has"
  double start = now();
  frit_trace *t;
  frit_error *error = function_trace(function, inputs ? inputs : &none, input_count, NULL, &t);
  if (error) return error;
  *profile = measure(t, inputs, input_count, start, seconds);
  error = trace_end_if_failed(&t);
  frit_trace_abandon(t);
  return error;
}
