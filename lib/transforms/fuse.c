// Writes each group of roots, with all that it inlines, as a stage. Between the stages stay only
// control flow, constant data, empty room, and reshapes of what is in memory. Needs an expanded
// graph.
#include "ops/basic.h"
#include "ops/rewrite.h"
#include "runtime/routine.h"
#include "transforms/fusion.h"
#include "transforms/passes.h"

typedef struct {
  fusion f;
  rewriter outside; // from the results of roots, and the arguments of blocks, to their memory
} writer;

typedef struct {
  writer *w;
  rewriter inside;
  LIST(value) operands; // old values
} stage_writer;

// Each user of a constant in memory gets its own, which it may then change without a copy.
static value write_fill(graph *g, const tensor_type *type, scalar constant) {
  body_begin(g, (types){0}, true);
  MlirBlock body = body_end(
      g, VALUES(op_broadcast(g, op_constant(g, type->dtype, constant), type_shape(type), NO_INTS)));
  const char *kind = stage_kind_name(type->count <= TINY_ELEMENTS ? STAGE_TINY : STAGE_MAP);
  return build_one(g, &(op){OP_STAGE, .body_count = 1, &body, .target = kind});
}

static value in_memory(writer *w, value old) {
  graph *g = w->f.g;
  value source = without_reshapes(g, old);
  scalar constant;
  if (constant_of(g, source, &constant)) return write_fill(g, type_of(g, old), constant);
  const op *o = producer_of(g, source);
  value memory =
      o->code == OP_DATA || o->code == OP_EMPTY ? build_one(g, o) : rewritten(&w->outside, source);
  return op_reshape(g, memory, shape_of(g, old));
}

static values all_in_memory(writer *w, values old) {
  values new = values_create(w->f.g, old.count);
  for (int i = 0; i < old.count; i++) new.at[i] = in_memory(w, old.at[i]);
  return new;
}

static value add_operand(stage_writer *s, value old) {
  graph *g = s->w->f.g;
  PUSH(g->job, s->operands, old);
  return body_add_argument(g, type_of(g, old));
}

static void inline_value(stage_writer *s, value old) {
  if (!same_value(rewritten(&s->inside, old), old)) return;
  if (is_in_memory(&s->w->f, old))
    return rewrite_set(&s->inside, VALUES(old), VALUES(add_operand(s, old)));
  const op *o = producer_of(s->w->f.g, old);
  for (int i = 0; i < o->in.count; i++) inline_value(s, o->in.at[i]);
  rewrite_op(&s->inside, o);
}

static value inline_views(stage_writer *s, value old, value old_base, value base) {
  if (same_value(old, old_base)) return base;
  const op *view = producer_of(s->w->f.g, old);
  values in = all_rewritten(&s->inside, view->in); // a gather has a start too
  in.at[0] = inline_views(s, view->in.at[0], old_base, base);
  return rewrite_copy(&s->inside, view, in).at[0];
}

// What must come from memory gets an operand of its own, since the stage may change it.
static values write_root(stage_writer *s, const node *root) {
  graph *g = s->w->f.g;
  const op *o = root->op;
  values needed = memory_operands(&s->w->f, root), taken = values_create(g, needed.count);
  for (int i = 0; i < needed.count; i++) taken.at[i] = add_operand(s, needed.at[i]);
  if (root->kind == STAGE_COPY) {
    taken.at[0] = inline_views(s, o->out.at[0], needed.at[0], taken.at[0]);
    return taken;
  }
  for (int i = root->chain.count - 1; i >= 0; i--) {
    value update = update_of(root->chain.at[i]);
    inline_value(s, update);
    taken.at[0] = rewrite_copy(&s->inside, root->chain.at[i],
                               VALUES(taken.at[0], rewritten(&s->inside, update)))
                      .at[0];
  }
  values uses = op_uses(g, o), in = values_create(g, o->in.count);
  for (int i = in.count; i < needed.count; i++)
    rewrite_set(&s->inside, values_part(needed, i, 1), values_part(taken, i, 1));
  for (int i = 0; i < uses.count; i++) {
    if (i >= MIN(needed.count, in.count)) inline_value(s, uses.at[i]);
    if (i >= in.count) continue;
    in.at[i] = i < needed.count ? taken.at[i] : rewritten(&s->inside, uses.at[i]);
    if (root->kind == STAGE_DOT) in.at[i] = inline_views(s, uses.at[i], needed.at[i], taken.at[i]);
  }
  g->location = mlirOperationGetLocation(o->handle);
  return rewrite_copy(&s->inside, o, in);
}

static void write_stage(writer *w, const group *p) {
  graph *g = w->f.g;
  stage_writer s = {w, {g, rewrite_copy}};
  LIST(value) kept = {0};
  body_begin(g, (types){0}, true);
  for (int i = 0; i < p->roots.count; i++) {
    const node *root = p->roots.at[i];
    rewrite_set(&s.inside, root->op->out, write_root(&s, root));
    bool is_kept = root->readers || has_effect(g, root->op);
    for (int k = 0; is_kept && k < root->op->out.count; k++)
      if (p->kind > STAGE_REDUCE || use_count(root->op->out.at[k], 1))
        PUSH(g->job, kept, root->op->out.at[k]);
  }
  if (s.operands.count + kept.count > RT_MAX_BUFFERS)
    graph_fail(g, FRIT_ERROR_UNSUPPORTED, "%s: takes and gives more than the limit of %d arrays",
               primitives[p->roots.at[0]->op->code].name, RT_MAX_BUFFERS);
  values results = {kept.count, kept.at};
  MlirBlock body = body_end(g, all_rewritten(&s.inside, results));
  op stage = {OP_STAGE, all_in_memory(w, (values){s.operands.count, s.operands.at}),
              .body_count = 1, &body, .target = stage_kind_name(p->kind)};
  rewrite_set(&w->outside, results, build(g, &stage));
}

static MlirBlock write_block(writer *w, MlirBlock old);

static void write_control(writer *w, const op *old) {
  graph *g = w->f.g;
  MlirBlock *bodies = NEW(g->job, MlirBlock, old->body_count);
  op o = *old;
  o.in = all_in_memory(w, old->in);
  for (int k = 0; k < old->body_count; k++) bodies[k] = write_block(w, old->bodies[k]);
  o.bodies = bodies;
  g->location = mlirOperationGetLocation(old->handle);
  rewrite_set(&w->outside, old->out, build(g, &o));
}

static MlirBlock write_block(writer *w, MlirBlock old) {
  graph *g = w->f.g;
  values arguments = block_arguments(g, old);
  rewrite_set(&w->outside, arguments, body_begin(g, types_of(g, arguments), false));
  groups list = gather_groups(&w->f, old);
  for (int i = 0; i < list.count; i++) {
    if (is_control(list.at[i]->roots.at[0]))
      write_control(w, list.at[i]->roots.at[0]->op);
    else
      write_stage(w, list.at[i]);
  }
  return body_end(g, all_in_memory(w, block_results(g, old)));
}

static fusion with_roots(fusion f) {
  choose_roots(&f);
  find_reads(&f, f.g->body);
  return f;
}

void fuse(graph *g) {
  writer w = {with_roots((fusion){g}), {g}};
  if (w.f.has_crowded_root) w.f = with_roots((fusion){g, .spares_buffers = true});
  graph_define(g, write_block(&w, g->body));
}
