#include "compile/compile.h"

#include <stdlib.h>

#include "compile/assemble.h"

// An executable is promoted when its runs have taken this share of what that will cost, and at the
// latest after so many calls: by then more are likely.
static const double promotion_share = 0.25;
enum { MOST_CALLS_TO_PROMOTE = 256 };

void executable_destroy(executable *e) {
  job_finish(&e->memory);
  free(e);
}

frit_error *executable_promote(executable *e) {
  atomic_store_explicit(&e->calls_to_promote, 0, memory_order_relaxed);
  return jit_promote(e->stages.at, e->stages.count);
}

void executable_count_call(executable *e) {
  int left = atomic_load_explicit(&e->calls_to_promote, memory_order_relaxed);
  if (!left || !atomic_compare_exchange_strong(&e->calls_to_promote, &left, left - 1) || left > 1)
    return;
  frit_error_free(executable_promote(e)); // without machine code the call still runs
}

static int calls_to_promote(const executable *e, double run_nanoseconds) {
  double compile_nanoseconds = 0;
  for (int i = 0; i < e->stages.count; i++)
    compile_nanoseconds += jit_stage_compile_nanoseconds(e->stages.at[i]);
  if (compile_nanoseconds == 0) return 0;
  return 2 + (int)MIN(promotion_share * compile_nanoseconds / MAX(run_nanoseconds, 1),
                      MOST_CALLS_TO_PROMOTE - 2);
}

typedef struct {
  graph *g;
  executable *e;
  compile_observer observer;
  void *context;
  const vec_target *foreign;
} compilation;

static void run_pipeline(void *context) {
  const compilation *c = context;
  graph *g = c->g;
  // The last pass is done apart, since its plan is needed as data.
  for (int i = 0; i < pass_count - 1; i++) {
    run_pass(g, &passes[i]);
    if (c->observer) c->observer(c->context, passes[i].name, g, NULL);
  }
  buffer_plan buffers = make_buffer_plan(g);
  if (c->observer) {
    show_buffer_plan(g, &buffers);
    c->observer(c->context, passes[pass_count - 1].name, g, NULL);
  }
  run_estimate estimate = assemble(g, &buffers, c->foreign, c->e);
  job_check(g->job, jit_promote(estimate.slow_stages.at, estimate.slow_stages.count));
  atomic_init(&c->e->calls_to_promote, calls_to_promote(c->e, estimate.nanoseconds));
  if (c->observer) c->observer(c->context, "codegen", g, c->e);
}

executable *compile_graph(graph *g, compile_observer observer, void *context) {
  executable *e = calloc(1, sizeof *e);
  if (!e) job_fail(g->job, error_out_of_memory());
  e->memory.parent = g->job;
  frit_error *error = job_try(g->job, run_pipeline, &(compilation){g, e, observer, context});
  e->memory.parent = NULL;
  if (error) executable_destroy(e);
  job_check(g->job, error);
  return e;
}

static void finish_memory(void *memory) { job_finish(memory); }

const executable *compile_unloaded(graph *g, const vec_target *target) {
  executable *e = NEW(g->job, executable, 1);
  e->memory.parent = g->job;
  job_defer(g->job, finish_memory, &e->memory);
  run_pipeline(&(compilation){g, e, .foreign = target});
  return e;
}
