// Plans memory. Needs a fused graph.
#include "transforms/buffers.h"

#include "transforms/passes.h"

buffer_plan make_buffer_plan(graph *g) {
  buffer_plan plan = {0};
  assign_buffers(g, &plan);
  group_kernels(g, &plan.main);
  place_buffers(g, &plan);
  return plan;
}

static void annotate_task(graph *g, const task *t, const kernel *k, int64_t number,
                          int64_t copies) {
  LIST(int64_t) slots = {0}, offsets = {0};
  for (int i = t->accesses.count - t->op->out.count; i < t->accesses.count; i++) {
    rt_place place = real_buffer(t->accesses.at[i].buffer)->place;
    PUSH(g->job, slots, place.slot);
    PUSH(g->job, offsets, place.offset);
  }
  op_annotate(g, t->op, "slots", (ints){slots.count, slots.at});
  op_annotate(g, t->op, "offsets", (ints){offsets.count, offsets.at});
  if (copies) op_annotate(g, t->op, "copies_before", INTS(copies));
  if (t->swaps.count) op_annotate(g, t->op, "swaps", INTS(t->swaps.count));
  if (!is_stage_task(t)) return;
  op_annotate(g, t->op, "kernel", INTS(number));
  if (k->granules > 1)
    op_annotate(g, t->op, "tiles", INTS(ceil_div(k->granules, k->granules_per_tile)));
}

static void annotate_block(graph *g, MlirBlock block, const task_list *list, int64_t *kernels) {
  int64_t copies = 0;
  for (int i = 0; i < list->kernels.count; i++) {
    const kernel *k = list->kernels.at[i];
    int64_t number = is_stage_task(k->tasks.at[0]) ? (*kernels)++ : 0;
    for (int n = 0; n < k->tasks.count; n++) {
      const task *t = k->tasks.at[n];
      if (t->op) annotate_task(g, t, k, number, copies);
      copies = t->op ? 0 : copies + 1;
      for (int body = 0; !is_stage_task(t) && body < t->op->body_count; body++)
        annotate_block(g, t->op->bodies[body], &t->bodies[body], kernels);
    }
  }
  if (copies) op_annotate(g, block_yield(g, block), "copies_before", INTS(copies));
}

void show_buffer_plan(graph *g, const buffer_plan *plan) {
  annotate_block(g, g->body, &plan->main, &(int64_t){0});
}

void plan_buffers(graph *g) {
  buffer_plan plan = make_buffer_plan(g);
  show_buffer_plan(g, &plan);
}
