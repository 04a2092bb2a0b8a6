#include "ops/rules.h"

#include "ops/build.h"

typedef struct {
  graph *g;
  const op *op;
  types in;
  const tensor_type *first; // the first operand, or a source's result
} check;

static void require(const check *c, bool holds, const char *rule) {
  if (holds) return;
  const primitive *row = &primitives[c->op->code];
  text got = {c->g->job};
  text_format(&got, "%s", types_text(c->g, c->in));
  for (int i = 0; i < MAX_ATTRIBUTES && row->attributes[i]; i++)
    text_format(&got, ", %s %s", row->attributes[i], ints_text(c->g, c->op->attributes[i]));
  graph_fail(c->g, FRIT_ERROR_INVALID, "%s: %s, but got %s", row->name, rule, got.at);
}

static types one(const check *c, frit_dtype dtype, ints shape) {
  types result = {1, NEW(c->g->job, const tensor_type *, 1)};
  result.at[0] = type_get(c->g, dtype, shape);
  return result;
}

static types like_first(const check *c) { return (types){1, c->in.at}; }

static const tensor_type *given_result(const check *c) {
  require(c, c->op->results.count == 1, "needs one result type");
  return c->op->results.at[0];
}

// For a rule that takes only the shape from the description.
static types given_shape(const check *c) {
  return one(c, c->first->dtype, type_shape(given_result(c)));
}

static int64_t number_in(const check *c, int attribute, int64_t least, int64_t most) {
  ints list = c->op->attributes[attribute];
  require(c, list.count == 1 && list.at[0] >= least && list.at[0] <= most,
          "an attribute must be one number in range");
  return list.at[0];
}

// An attribute of `count` numbers, none so large that index arithmetic could overflow.
static const int64_t *numbers(const check *c, int attribute, int count, int64_t least) {
  ints list = c->op->attributes[attribute];
  require(c, list.count == count, "an attribute has the wrong length");
  for (int i = 0; i < count; i++)
    require(c, list.at[i] >= least && list.at[i] <= MAX_ELEMENTS, "an attribute is out of range");
  return list.at;
}

static ints distinct_axes(const check *c, int rank, bool must_ascend) {
  ints axes = c->op->attributes[0];
  for (int i = 0; i < axes.count; i++) {
    require(c, axes.at[i] >= 0 && axes.at[i] < rank, "an axis is out of range");
    require(c, ints_find(axes, axes.at[i]) == i, "axes must differ");
    require(c, !must_ascend || !i || axes.at[i] > axes.at[i - 1], "axes must ascend");
  }
  return axes;
}

static types body_takes(const check *c, int body, types arguments) {
  MlirBlock block = c->op->bodies[body];
  require(c, types_equal(types_of(c->g, block_arguments(c->g, block)), arguments),
          "a body's arguments must match the operands");
  return types_of(c->g, block_results(c->g, block));
}

static types rule_given(const check *c) { return c->op->results; }

static types rule_constant(const check *c) {
  require(c, !c->first->rank, "must be a scalar");
  return c->op->results;
}

static types rule_data(const check *c) {
  const blob *bytes = c->g->blobs.at[number_in(c, 0, 0, c->g->blobs.count - 1)];
  require(c, (int64_t)bytes->size == type_bytes(c->first), "the blob must have the type's size");
  return c->op->results;
}

static types rule_iota(const check *c) {
  number_in(c, 0, 0, c->first->rank - 1);
  return c->op->results;
}

static types rule_same(const check *c) {
  for (int i = 1; i < c->in.count; i++)
    require(c, c->in.at[i] == c->first, "operands must have one type");
  return like_first(c);
}

static types with_dtype(const check *c, frit_dtype dtype) {
  rule_same(c);
  return one(c, dtype, type_shape(c->first));
}

static types rule_real(const check *c) { return with_dtype(c, dtype_real(c->first->dtype)); }
static types rule_compare(const check *c) { return with_dtype(c, FRIT_BOOL); }
static types rule_convert(const check *c) { return with_dtype(c, given_result(c)->dtype); }

static types rule_complex(const check *c) {
  require(c, !dtype_is_half(c->first->dtype), "the parts must be f32 or f64");
  return with_dtype(c, c->first->dtype == FRIT_F32 ? FRIT_C64 : FRIT_C128);
}

static types rule_bitcast(const check *c) {
  frit_dtype from = c->first->dtype, to = given_result(c)->dtype;
  require(c,
          from != FRIT_BOOL && dtype_is(to, KIND_INTEGER | KIND_FLOAT) &&
              dtypes[to].size == dtypes[from].size,
          "both types must be integer or float, and of one size");
  return with_dtype(c, to);
}

static types rule_select(const check *c) {
  require(c,
          c->in.at[1] == c->in.at[2] && ints_equal(type_shape(c->first), type_shape(c->in.at[1])),
          "the choices must have one type, and the condition their shape");
  return (types){1, c->in.at + 1};
}

static types rule_reshape(const check *c) {
  const tensor_type *result = given_result(c);
  if (result->count != c->first->count)
    graph_fail(c->g, FRIT_ERROR_INVALID, "reshape: cannot make %s from %s",
               ints_text(c->g, type_shape(result)), type_text(c->g, c->first));
  return given_shape(c);
}

static types rule_broadcast(const check *c) {
  const tensor_type *result = given_result(c);
  ints axes = distinct_axes(c, result->rank, true);
  require(c, axes.count == c->first->rank, "needs an axis for each of the operand's");
  for (int i = 0; i < axes.count; i++)
    if (c->first->shape[i] != 1 && c->first->shape[i] != result->shape[axes.at[i]])
      graph_fail(c->g, FRIT_ERROR_INVALID, "broadcast: cannot stretch %s to %s",
                 type_text(c->g, c->first), ints_text(c->g, type_shape(result)));
  return given_shape(c);
}

static types rule_transpose(const check *c) {
  ints order = distinct_axes(c, c->first->rank, false);
  require(c, order.count == c->first->rank, "the order must name every axis");
  int64_t shape[FRIT_MAX_RANK];
  for (int i = 0; i < order.count; i++) shape[i] = c->first->shape[order.at[i]];
  return one(c, c->first->dtype, (ints){order.count, shape});
}

static void require_part_fits(const check *c, const tensor_type *part, int64_t least_step) {
  int rank = c->first->rank;
  require(c, part->rank == rank, "the ranks must match");
  const int64_t *starts = numbers(c, 0, rank, -1), *steps = numbers(c, 1, rank, least_step);
  for (int i = 0; i < rank && part->count; i++) {
    __int128 last = starts[i] + (__int128)(part->shape[i] - 1) * steps[i];
    require(c, steps[i] && MIN(starts[i], last) >= 0 && MAX(starts[i], last) < c->first->shape[i],
            "the part must lie inside the whole, with steps that are not zero");
  }
}

static types rule_slice(const check *c) {
  require_part_fits(c, given_result(c), -MAX_ELEMENTS);
  return given_shape(c);
}

static types rule_insert(const check *c) {
  require(c, c->in.at[1]->dtype == c->first->dtype, "operands must have one dtype");
  require_part_fits(c, c->in.at[1], 1);
  return like_first(c);
}

static types rule_windows(const check *c) {
  int rank = c->first->rank;
  ints axes = distinct_axes(c, rank, true);
  const int64_t *sizes = numbers(c, 1, axes.count, 1), *strides = numbers(c, 2, axes.count, 1),
                *dilations = numbers(c, 3, axes.count, 1);
  int64_t shape[2 * FRIT_MAX_RANK];
  for (int i = 0; i < rank; i++) shape[i] = c->first->shape[i];
  for (int i = 0; i < axes.count; i++) {
    __int128 room = shape[axes.at[i]] - 1 - (__int128)(sizes[i] - 1) * dilations[i];
    shape[axes.at[i]] = room < 0 ? 0 : (int64_t)room / strides[i] + 1;
    shape[rank + i] = sizes[i];
  }
  return one(c, c->first->dtype, (ints){rank + axes.count, shape});
}

static types rule_concatenate(const check *c) {
  require(c, c->in.count > 0, "needs an operand");
  int64_t axis = number_in(c, 0, 0, c->first->rank - 1);
  tensor_type whole = *c->first;
  for (int i = 1; i < c->in.count; i++) {
    const tensor_type *part = c->in.at[i];
    bool fits = part->dtype == whole.dtype && part->rank == whole.rank;
    for (int k = 0; k < whole.rank; k++) fits &= k == axis || part->shape[k] == whole.shape[k];
    require(c, fits, "operands must differ only along the axis");
    whole.shape[axis] = MIN(whole.shape[axis] + part->shape[axis], MAX_ELEMENTS + 1);
  }
  return one(c, whole.dtype, type_shape(&whole));
}

static types rule_reduction(const check *c) {
  ints axes = distinct_axes(c, c->first->rank, true);
  int64_t shape[FRIT_MAX_RANK];
  int rank = 0;
  for (int i = 0; i < c->first->rank; i++)
    if (ints_find(axes, i) < 0) shape[rank++] = c->first->shape[i];
  return one(c, c->first->dtype, (ints){rank, shape});
}

// Checks the first `count` operands, and the body that combines two elements of each.
static types combined_scalars(const check *c, int count) {
  require(c, count >= 1 && count <= MAX_COMBINED_ARRAYS, "takes from 1 to 12 arrays");
  types scalars = {2 * count, NEW(c->g->job, const tensor_type *, 2 * count)};
  for (int i = 0; i < count; i++) {
    require(c, ints_equal(type_shape(c->in.at[i]), type_shape(c->first)),
            "the arrays must have one shape");
    scalars.at[i] = scalars.at[count + i] = type_get(c->g, c->in.at[i]->dtype, NO_INTS);
  }
  types half = {count, scalars.at};
  if (!c->op->body_count) return half;
  require(c, types_equal(body_takes(c, 0, scalars), half),
          "the body must give a scalar for each array");
  ops body = block_ops(c->g, c->op->bodies[0]);
  for (int i = 0; i + 1 < body.count; i++)
    require(c, (class_of(body.at[i]) == CLASS_ELEMENTWISE || body.at[i]->code == OP_CONSTANT),
            "the body must be elementwise");
  return half;
}

static types rule_reduce(const check *c) {
  int count = c->in.count / 2;
  types scalars = combined_scalars(c, count);
  require(c, types_equal((types){c->in.count - count, c->in.at + count}, scalars),
          "needs a scalar identity for each array");
  ints shape = type_shape(rule_reduction(c).at[0]);
  for (int i = 0; i < count; i++) scalars.at[i] = type_get(c->g, scalars.at[i]->dtype, shape);
  return scalars;
}

static types rule_cumulative(const check *c) {
  number_in(c, 0, 0, c->first->rank - 1);
  return like_first(c);
}

static types rule_dot(const check *c) {
  ints a = type_shape(c->first), b = type_shape(c->in.at[1]);
  int batch = (int)number_in(c, 0, 0, MIN(a.count, b.count));
  int k = (int)number_in(c, 1, 0, MIN(a.count, b.count) - batch);
  require(c, c->first->dtype == c->in.at[1]->dtype, "operands must have one dtype");
  require(c,
          ints_equal(ints_part(a, 0, batch), ints_part(b, 0, batch)) &&
              ints_equal(ints_part(a, a.count - k, k), ints_part(b, batch, k)),
          "batch and contracted extents must match");
  return one(
      c, c->first->dtype,
      ints_join(c->g, ints_part(a, 0, a.count - k), ints_part(b, batch + k, b.count - batch - k)));
}

// The shape of the starts, which are the last operands. Checks that windows of `sizes` fit.
static ints starts_shape(const check *c, int first_start, const int64_t *sizes) {
  ints shape = first_start < c->in.count ? type_shape(c->in.at[first_start]) : NO_INTS;
  for (int i = first_start; i < c->in.count; i++)
    require(
        c, dtype_is(c->in.at[i]->dtype, KIND_INTEGER) && ints_equal(type_shape(c->in.at[i]), shape),
        "the starts must be integers of one shape");
  for (int i = 0; i < c->first->rank; i++)
    require(c, sizes[i] <= c->first->shape[i], "a window must fit in the operand");
  return shape;
}

static types rule_gather(const check *c) {
  require(c, c->in.count == 1 + c->op->attributes[0].count,
          "needs an operand, and starts for each axis");
  distinct_axes(c, c->first->rank, false);
  ints shape = starts_shape(c, 1, numbers(c, 1, c->first->rank, 0));
  return one(c, c->first->dtype, ints_join(c->g, shape, c->op->attributes[1]));
}

static types rule_scatter(const check *c) {
  int arrays = c->in.count - c->op->attributes[0].count, count = arrays / 2;
  require(c, arrays % 2 == 0, "needs an update for each operand, and starts for each axis");
  combined_scalars(c, count);
  distinct_axes(c, c->first->rank, false);
  const tensor_type *update = c->in.at[count];
  int batch = update->rank - c->first->rank;
  require(c,
          batch >= 0 && ints_equal(starts_shape(c, arrays, update->shape + batch),
                                   (ints){batch, update->shape}),
          "an update's shape must be that of the starts, then a window");
  for (int i = 0; i < count; i++)
    require(c, c->in.at[count + i] == type_get(c->g, c->in.at[i]->dtype, type_shape(update)),
            "the updates must have one shape, and their operands' dtypes");
  return (types){count, c->in.at};
}

static types rule_argsort(const check *c) {
  tensor_type result = *c->first;
  require(c,
          result.rank > 0 && dtypes[result.dtype].size >= 4 &&
              result.shape[result.rank - 1] <= INT32_MAX,
          "needs rows of under 2^31 keys, of u32 or u64");
  result.shape[result.rank - 1] = number_in(c, 0, 0, result.shape[result.rank - 1]);
  return one(c, FRIT_I32, type_shape(&result));
}

static types rule_while(const check *c) {
  require(c, types_equal(body_takes(c, 0, c->in), one(c, FRIT_BOOL, NO_INTS)),
          "the condition must give a scalar bool");
  require(c, types_equal(body_takes(c, 1, c->in), c->in),
          "the body must give the types that it takes");
  return c->in;
}

static types rule_case(const check *c) {
  require(c, types_equal(c->in, one(c, FRIT_I32, NO_INTS)), "the index must be a scalar i32");
  types results = body_takes(c, 0, (types){0});
  for (int i = 1; i < c->op->body_count; i++)
    require(c, types_equal(body_takes(c, i, (types){0}), results),
            "the branches must give the same types");
  return results;
}

static types rule_scan(const check *c) {
  int carries = (int)number_in(c, 0, 0, c->in.count);
  int64_t length = number_in(c, 1, 0, MAX_ELEMENTS);
  number_in(c, 2, 0, 1);
  types taken = types_of(c->g, c->op->in);
  for (int i = carries; i < taken.count; i++) {
    const tensor_type *xs = taken.at[i];
    require(c, xs->rank > 0 && xs->shape[0] == length,
            "what is scanned must have the length first");
    taken.at[i] = type_get(c->g, xs->dtype, (ints){xs->rank - 1, xs->shape + 1});
  }
  types results = body_takes(c, 0, taken);
  require(c,
          results.count >= carries &&
              types_equal((types){carries, results.at}, (types){carries, taken.at}),
          "the body must give the carries' types first");
  for (int i = carries; i < results.count; i++)
    results.at[i] = type_get(c->g, results.at[i]->dtype,
                             ints_join(c->g, INTS(length), type_shape(results.at[i])));
  return results;
}

static types rule_custom(const check *c) {
  types results = body_takes(c, 0, c->in);
  values out = block_results(c->g, c->op->bodies[0]);
  values taken = values_join(c->g, values_join(c->g, c->op->in, out), c->op->in);
  require(c,
          types_equal(body_takes(c, 1, types_of(c->g, taken)),
                      types_of(c->g, values_join(c->g, out, out))),
          "the rule must give the function's results, then tangents of the same types");
  return results;
}

static types rule_transposed(const check *c) {
  require(c, types_equal(types_of(c->g, block_results(c->g, c->op->bodies[0])), c->in),
          "the rule must give a cotangent of each operand's type");
  return types_of(c->g, block_arguments(c->g, c->op->bodies[0]));
}

static types rule_stage(const check *c) { return body_takes(c, 0, c->in); }

static types (*const rules[OP_COUNT])(const check *) = {
#define PRIMITIVE(NAME, name, class, operands, rule, ...) rule_##rule,
#include "dialects/primitives.def"
};

static bool has_right_bodies(const op *o) {
  switch (o->code) {
  case OP_WHILE:
  case OP_CUSTOM: return o->body_count == 2;
  case OP_TRANSPOSED: return o->body_count == 1;
  case OP_CASE: return o->body_count >= 1;
  case OP_SCATTER: return o->body_count <= 1;
  default:
    return o->body_count == (o->code == OP_REDUCE || o->code == OP_SCAN || o->code == OP_STAGE);
  }
}

types infer_results(graph *g, const op *o) {
  const primitive *row = &primitives[o->code];
  check c = {g, o, types_of(g, o->in)};
  require(&c, row->operands == VARIADIC || row->operands == o->in.count,
          "takes another number of operands");
  require(&c, has_right_bodies(o), "takes another number of bodies");
  c.first = row->class == CLASS_SOURCE ? given_result(&c) : c.in.count ? c.in.at[0] : NULL;
  if (c.first && !dtype_is(c.first->dtype, row->kinds))
    graph_fail(g, FRIT_ERROR_INVALID, "%s: does not take %s", row->name, type_text(g, c.first));
  return rules[o->code](&c);
}
