// What a root cannot inline: the arrays that it changes, and those that it gives to a routine.
#include "transforms/fusion.h"

// A dot reads in place the rows that a turn of a scan takes, such as a layer's weights.
static bool is_read_in_place(const fusion *f, const node *dot, const op *gather) {
  graph *g = f->g;
  if (gather->code != OP_GATHER || !ints_equal(gather->attributes[0], INTS(0))) return false;
  value array = gather->in.at[0], start = gather->in.at[1];
  ints shape = shape_of(g, array), sizes = gather->attributes[1];
  const node *source = node_of(f, without_reshapes(g, array));
  return count_of(g, start) == 1 &&
         (dtype_of(g, start) == FRIT_I32 || dtype_of(g, start) == FRIT_I64) &&
         ints_product(sizes) / sizes.at[0] == ints_product(shape) / shape.at[0] &&
         block_of(gather->out.at[0]).ptr == dot->block.ptr &&
         (!source || source->is_certain_root || source->op->code == OP_DATA) &&
         !map_get(&f->updated, value_key(without_reshapes(g, array)));
}

static values dot_operands(const fusion *f, const node *dot) {
  values all = values_create(f->g, 4);
  all.count = 2;
  for (int i = 0; i < 2; i++) {
    all.at[i] = strided_view_of(f->g, dot->op->in.at[i]).base;
    const op *base = producer_of(f->g, all.at[i]);
    // A transpose by blocks is already the dense copy that was asked for.
    if (base->code == OP_STOP_GRADIENT &&
        transposed_axis(f->g, producer_of(f->g, base->in.at[0])) >= 0)
      all.at[i] = base->in.at[0];
    if (!is_read_in_place(f, dot, base)) continue;
    all.at[i] = base->in.at[0];
    all.at[all.count++] = base->in.at[1];
  }
  return all;
}

values memory_operands(const fusion *f, const node *root) {
  graph *g = f->g;
  const op *o = root->op;
  if (root->kind == STAGE_UPDATE) return values_part(lowest_of(root)->in, 0, o->out.count);
  if (root->kind == STAGE_DOT) return dot_operands(f, root);
  if (root->kind == STAGE_COPY) return values_of(g, strided_view_of(g, o->out.at[0]).base);
  if (root->kind != STAGE_LOOP)
    return root->kind >= STAGE_ARGSORT || is_control(root) ? o->in : (values){0};
  values uses = op_uses(g, o), needed = values_part(uses, 0, o->in.count);
  scalar constant;
  for (int i = o->in.count; i < uses.count; i++)
    if (!constant_of(g, uses.at[i], &constant)) needed.at[needed.count++] = uses.at[i];
  return needed;
}
