#include "compile/assemble.h"

#include "codegen/nest.h"
#include "codegen/routines.h"
#include "runtime/pool.h"

// Waking another thread pays for about this much work. No tile is smaller, since it costs a call of
// each stage.
static const double share_nanoseconds = 2500;
enum {
  MOST_TILES = 256,
  USUAL_TURNS = 32,                   // of a loop
  LONGEST_TILE_NANOSECONDS = 2000000, // this comes first: a run is cancelled only between tiles
};

typedef struct {
  graph *g;
  executable *e;
  const vec_target *target;
  bool loads;
  run_estimate estimate;
} assembler;

typedef struct {
  const rt_entry *entry;
  rt_work work;
} runnable;

static runnable from_routine(assembler *a, planned_call call) {
  stage_source *source = NEW(&a->e->memory, stage_source, 1);
  *source = (stage_source){{call.work.routine, call.parameters}, call.parameter_size};
  a->estimate.nanoseconds += call.work.nanoseconds;
  return (runnable){&source->entry, call.work};
}

static runnable from_code_unloaded(assembler *a, stage_code code) {
  stage_source *source = NEW(&a->e->memory, stage_source, 1);
  source->code = vec_code_copy(&a->e->memory, &code.code);
  PUSH(&a->e->memory, a->e->unloaded, &source->code);
  return (runnable){&source->entry, {NULL, code.rows, code.grain, 0, code.nanoseconds}};
}

static runnable from_code(assembler *a, stage_code code) {
  if (!a->loads) return from_code_unloaded(a, code);
  jit_stage *stage = jit_stage_acquire(&a->e->memory, &code.code);
  PUSH(&a->e->memory, a->e->stages, stage);
  double interpreted = jit_stage_interpret_nanoseconds(stage, code.rows);
  if (interpreted - code.nanoseconds >
      MIN(rt_pool_size(), code.rows) *
          (JIT_COLD_NANOSECONDS + jit_stage_compile_nanoseconds(stage)))
    PUSH(a->g->owner, a->estimate.slow_stages, stage);
  a->estimate.nanoseconds += MAX(interpreted, code.nanoseconds);
  return (runnable){jit_stage_entry(stage),
                    {NULL, code.rows, code.grain, jit_stage_workspace(stage), code.nanoseconds}};
}

typedef struct {
  assembler *a;
  const op *stage;
  int64_t granules;
  runnable result;
} generation;

static void generate(graph *g, void *context) {
  generation *it = context;
  const vec_target *target = it->a->target;
  stage_kind kind = stage_kind_of(it->stage);
  it->result =
      from_code(it->a, kind == STAGE_TINY   ? write_scalars(g, it->stage, target)
                       : kind == STAGE_LOOP ? write_register_loop(g, it->stage, target)
                                            : write_nest(g, it->stage, target, it->granules));
}

static runnable make_runnable(assembler *a, const task *t, int64_t granules) {
  graph *g = a->g;
  job *keeper = &a->e->memory;
  if (!t->op)
    return from_routine(a,
                        plan_plain_copy(t->accesses.at[0].buffer->bytes, a->target->isa, keeper));
  g->location = mlirOperationGetLocation(t->op->handle);
  if (stage_kind_of(t->op) > STAGE_LOOP)
    return from_routine(a, plan_routine(g, t->op, a->target->isa, granules, keeper));
  generation it = {a, t->op, granules};
  graph_with_scratch(g, generate, &it);
  return it.result;
}

static rt_place place_of(buffer *b) { return real_buffer(b)->place; }

static bool is_loop_stage(const task *t) {
  return t->op && t->op->code == OP_STAGE && stage_kind_of(t->op) == STAGE_LOOP;
}

static const rt_place loop_flag = {RT_SLOT_SHARED, 0};

static rt_stage make_stage(assembler *a, const task *t, const rt_entry *entry,
                           int64_t rows_per_granule) {
  int count = t->accesses.count + is_loop_stage(t);
  rt_place *places = NEW(&a->e->memory, rt_place, count);
  for (int i = 0; i < count; i++)
    places[i] = i < t->accesses.count ? place_of(t->accesses.at[i].buffer) : loop_flag;
  return (rt_stage){entry, rows_per_granule, count, places};
}

static rt_kernel make_kernel(assembler *a, const kernel *k) {
  rt_plan *plan = &a->e->plan;
  rt_stage *stages = NEW(&a->e->memory, rt_stage, k->tasks.count);
  rt_kernel result = {k->granules, k->granules_per_tile, 1, k->tasks.count, stages};
  double nanoseconds = 0;
  rt_work work = {0};
  for (int i = 0; i < k->tasks.count; i++) {
    runnable it = make_runnable(a, k->tasks.at[i], k->granules);
    work = it.work;
    stages[i] = make_stage(a, k->tasks.at[i], it.entry, work.rows / k->granules);
    plan->workspace_bytes = MAX(plan->workspace_bytes, round_up(work.workspace, RT_ALIGNMENT));
    nanoseconds += work.nanoseconds;
  }
  if (k->tasks.count == 1 && !is_loop_stage(k->tasks.at[0])) {
    int64_t tiles = (int64_t)MAX(MIN(nanoseconds / share_nanoseconds, MOST_TILES), 1);
    tiles = MAX(tiles, (int64_t)MIN(nanoseconds / LONGEST_TILE_NANOSECONDS, (double)work.rows));
    result.granules = work.rows;
    result.granules_per_tile = round_up(ceil_div(work.rows, tiles), work.grain);
    stages[0].rows_per_granule = 1;
  }
  int64_t tiles = ceil_div(result.granules, result.granules_per_tile);
  result.threads = (int64_t)MIN(nanoseconds / share_nanoseconds, INT32_MAX);
  plan->threads = MAX(plan->threads, MIN(MIN(result.threads, tiles), RT_MAX_THREADS));
  return result;
}

static rt_block make_block(assembler *a, const task_list *list);

static rt_step make_control(assembler *a, const task *t) {
  rt_block *blocks = NEW(&a->e->memory, rt_block, t->op->body_count);
  rt_swap *swaps = NEW(&a->e->memory, rt_swap, t->swaps.count);
  double before = a->estimate.nanoseconds;
  for (int i = 0; i < t->op->body_count; i++) blocks[i] = make_block(a, &t->bodies[i]);
  if (t->op->code == OP_WHILE)
    a->estimate.nanoseconds += (a->estimate.nanoseconds - before) * USUAL_TURNS;
  for (int i = 0; i < t->swaps.count; i++) {
    swapped_carry it = t->swaps.at[i];
    swaps[i] = (rt_swap){it.slot, it.home->bytes, place_of(it.home), place_of(it.spare)};
  }
  return (rt_step){t->op->code == OP_WHILE ? RT_WHILE : RT_CASE,
                   .selector = place_of(t->selector),
                   t->op->body_count,
                   t->swaps.count,
                   blocks,
                   swaps};
}

static rt_step make_step(assembler *a, const kernel *k) {
  const task *first = k->tasks.at[0];
  if (!is_stage_task(first)) return make_control(a, first);
  rt_step step = {RT_KERNEL, make_kernel(a, k)};
  if (!is_loop_stage(first)) return step;
  // The stage runs some turns at a time, as the condition of a loop with no body.
  rt_block *blocks = NEW(&a->e->memory, rt_block, 2);
  blocks[0] = (rt_block){1, job_copy(&a->e->memory, &step, 1, sizeof step)};
  return (rt_step){RT_WHILE, .selector = loop_flag, .block_count = 2, .blocks = blocks};
}

static bool has_work(const kernel *k) {
  const task *t = k->tasks.at[0];
  return t->op || t->accesses.at[0].buffer->bytes;
}

static rt_block make_block(assembler *a, const task_list *list) {
  rt_step *steps = NEW(&a->e->memory, rt_step, list->kernels.count);
  int count = 0;
  for (int i = 0; i < list->kernels.count; i++)
    if (has_work(list->kernels.at[i])) steps[count++] = make_step(a, list->kernels.at[i]);
  return (rt_block){count, steps};
}

run_estimate assemble(graph *g, const buffer_plan *buffers, const vec_target *foreign,
                      executable *e) {
  assembler a = {g, e, foreign ? foreign : jit_target(g->job), !foreign};
  const void **constants = NEW(&e->memory, const void *, buffers->constants.count);
  for (int i = 0; i < buffers->constants.count; i++) {
    blob_hold(&e->memory, buffers->constants.at[i]);
    constants[i] = buffers->constants.at[i]->bytes;
    e->bytes += buffers->constants.at[i]->size;
  }
  e->plan = (rt_plan){.input_count = mlirBlockGetNumArguments(g->body),
                      .output_count = block_results(g, g->body).count,
                      .constant_count = buffers->constants.count,
                      .slot_count = buffers->slot_count,
                      .constants = constants,
                      .threads = 1,
                      .shared_bytes = buffers->shared_bytes,
                      .tile_bytes = buffers->tile_bytes};
  e->plan.main = make_block(&a, &buffers->main);
  e->bytes += sizeof *e + e->memory.bytes;
  return a.estimate;
}
