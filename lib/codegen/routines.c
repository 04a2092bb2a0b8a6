#include "codegen/routines.h"

#include "ops/stage.h"
#include "ops/view.h"
#include "runtime/copy.h"
#include "runtime/dot.h"
#include "runtime/sort.h"

static planned_call plan_copy(const rt_copy *description, rt_isa isa, int64_t granules,
                              job *keeper) {
  rt_copy *copy = job_copy(keeper, description, 1, sizeof *copy);
  return (planned_call){rt_copy_plan(copy, isa, granules), copy, sizeof *copy};
}

planned_call plan_plain_copy(int64_t bytes, rt_isa isa, job *keeper) {
  return plan_copy(&(rt_copy){.element_size = 1, .rank = 1, {bytes}, {1}}, isa, 1, keeper);
}

static planned_call plan_view(graph *g, value v, rt_isa isa, int64_t granules, job *keeper) {
  const tensor_type *type = type_of(g, v);
  strided_view view = strided_view_of(g, v);
  rt_copy copy = {dtypes[type->dtype].size, view.offset, type->rank};
  for (int i = 0; i < type->rank; i++) {
    copy.shape[i] = type->shape[i];
    copy.strides[i] = view.strides[i];
  }
  return plan_copy(&copy, isa, granules, keeper);
}

// `a` and `b` are the operands' strides, or NULL for one that lacks these axes.
static rt_dot_axes dot_axes(int count, const int64_t *extents, const int64_t *a, const int64_t *b) {
  rt_dot_axes axes = {count};
  for (int i = 0; i < count; i++)
    axes.axes[i] = (rt_dot_axis){extents[i], a ? a[i] : 0, b ? b[i] : 0};
  return axes;
}

static rt_dot_row row_of(graph *g, value base) {
  const op *gather = producer_of(g, base);
  if (gather->code != OP_GATHER) return (rt_dot_row){0};
  value index = gather->in.at[1];
  int64_t rows = shape_of(g, gather->in.at[0]).at[0];
  return (rt_dot_row){mlirBlockArgumentGetArgNumber(index), dtypes[dtype_of(g, index)].size,
                      rows - gather->attributes[1].at[0], count_of(g, gather->in.at[0]) / rows};
}

static planned_call plan_dot(graph *g, const op *o, rt_isa isa, bool by_rows, job *keeper) {
  const tensor_type *left = type_of(g, o->in.at[0]), *right = type_of(g, o->in.at[1]);
  strided_view a = strided_view_of(g, o->in.at[0]), b = strided_view_of(g, o->in.at[1]);
  int batch = (int)op_number(o, 0), k = (int)op_number(o, 1), first_k = left->rank - k,
      first_n = batch + k;
  rt_dot *dot = NEW(keeper, rt_dot, 1);
  *dot = (rt_dot){
      dtypes[left->dtype].size,
      a.offset,
      b.offset,
      .batch = dot_axes(batch, left->shape, a.strides, b.strides),
      .m = dot_axes(first_k - batch, left->shape + batch, a.strides + batch, NULL),
      .n = dot_axes(right->rank - first_n, right->shape + first_n, NULL, b.strides + first_n),
      .k = dot_axes(k, left->shape + first_k, a.strides + first_k, b.strides + batch),
      .rows = {row_of(g, a.base), row_of(g, b.base)}};
  return (planned_call){rt_dot_plan(dot, isa, by_rows), dot, sizeof *dot};
}

static planned_call plan_argsort(graph *g, const op *o, rt_isa isa, job *keeper) {
  const tensor_type *keys = type_of(g, o->in.at[0]);
  int64_t length = keys->shape[keys->rank - 1];
  rt_argsort *sort = NEW(keeper, rt_argsort, 1);
  *sort = (rt_argsort){dtypes[keys->dtype].size, keys->count / length, length, op_number(o, 0)};
  return (planned_call){rt_argsort_plan(sort, isa), sort, sizeof *sort};
}

planned_call plan_routine(graph *g, const op *stage, rt_isa isa, int64_t granules, job *keeper) {
  ops body = block_ops(g, stage->bodies[0]);
  const op *root = body.at[body.count - 2];
  switch (stage_kind_of(stage)) {
  case STAGE_COPY: return plan_view(g, root->out.at[0], isa, granules, keeper);
  case STAGE_DOT: return plan_dot(g, root, isa, granules > 1, keeper);
  case STAGE_ARGSORT: return plan_argsort(g, root, isa, keeper);
  default: return plan_call(g, root, isa, keeper);
  }
}
