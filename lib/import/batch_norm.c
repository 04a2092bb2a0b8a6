// Batch normalisation, by the formulas of the StableHLO specification.
#include "import/translate.h"
#include "ops/promote.h"

typedef struct {
  const source_op *o;
  graph *g;
  values in; // half floats are in f32, which can count the elements
  value x;
  int axis; // of the features
} batch;

static batch batch_of(const source_op *o) {
  graph *g = o->g;
  frit_dtype dtype = dtype_of(g, o->in.at[0]);
  values in = values_create(g, o->in.count);
  for (int i = 0; i < in.count; i++) {
    source_require(o, dtype_is(dtype, KIND_FLOAT) && dtype_of(g, o->in.at[i]) == dtype,
                   "needs floats of one dtype");
    in.at[i] = op_convert(g, o->in.at[i], dtype_unhalved(dtype));
  }
  return (batch){o, g, in, in.at[0], source_axis(o, "feature_index", rank_of(g, in.at[0]))};
}

static value spread(const batch *b, value per_feature) {
  ints shape = shape_of(b->g, b->x);
  source_require(b->o, ints_equal(shape_of(b->g, per_feature), INTS(shape.at[b->axis])),
                 "needs a number for each feature");
  return op_broadcast(b->g, per_feature, shape, INTS(b->axis));
}

static value sum(const batch *b, value x) {
  int after = rank_of(b->g, b->x) - b->axis - 1;
  ints axes = ints_join(b->g, ints_range(b->g, 0, b->axis), ints_range(b->g, b->axis + 1, after));
  return op_reduce(b->g, OP_REDUCE_SUM, x, axes);
}

static value average(const batch *b, value total) {
  int64_t count = count_of(b->g, b->x) / MAX(count_of(b->g, total), 1);
  return op_div(b->g, total, op_like(b->g, total, (double)count));
}

static value deviation(const batch *b, value variance) {
  double epsilon = decode_float(b->o->reader, source_attribute(b->o, "epsilon"));
  return spread(b, op_sqrt(b->g, op_add(b->g, variance, op_like(b->g, variance, epsilon))));
}

static value standardise(const batch *b, value mean, value variance) {
  return op_div(b->g, op_sub(b->g, b->x, spread(b, mean)), deviation(b, variance));
}

static value normalise(const batch *b, value mean, value variance) {
  value scale = spread(b, b->in.at[1]), offset = spread(b, b->in.at[2]);
  return op_add(b->g, op_mul(b->g, scale, standardise(b, mean, variance)), offset);
}

static values narrowed(const batch *b, values wide) {
  values out = values_create(b->g, wide.count);
  for (int i = 0; i < out.count; i++)
    out.at[i] = op_convert(b->g, wide.at[i], dtype_of(b->g, b->o->in.at[0]));
  return out;
}

values translate_batch_norm_inference(const source_op *o) {
  batch b = batch_of(o);
  return narrowed(&b, VALUES(normalise(&b, b.in.at[3], b.in.at[4])));
}

values translate_batch_norm_training(const source_op *o) {
  batch b = batch_of(o);
  value mean = average(&b, sum(&b, b.x));
  value centred = op_sub(b.g, b.x, spread(&b, mean));
  value variance = average(&b, sum(&b, op_mul(b.g, centred, centred)));
  return narrowed(&b, VALUES(normalise(&b, mean, variance), mean, variance));
}

values translate_batch_norm_grad(const source_op *o) {
  batch b = batch_of(o);
  graph *g = o->g;
  value scale = b.in.at[1], mean = b.in.at[2], variance = b.in.at[3], gradient = b.in.at[4];
  value standard = standardise(&b, mean, variance);
  value of_scale = sum(&b, op_mul(g, gradient, standard)), of_offset = sum(&b, gradient);
  value centred = op_sub(g, gradient, spread(&b, average(&b, of_offset)));
  value residual = op_sub(g, centred, op_mul(g, standard, spread(&b, average(&b, of_scale))));
  value of_x = op_mul(g, op_div(g, spread(&b, scale), deviation(&b, variance)), residual);
  return narrowed(&b, VALUES(of_x, of_scale, of_offset));
}
