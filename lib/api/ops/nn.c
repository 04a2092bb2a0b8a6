// The ops of <frit/nn.h>.
#include <math.h>

#include "api/ops/reductions.h"
#include "ops/axes.h"
#include "ops/combine.h"
#include "ops/convolution.h"
#include "ops/formulas.h"
#include "ops/promote.h"
#include "ops/special.h"

static value get_real(const request *r) { return require_kind(r, get_inexact(r, "x"), KIND_FLOAT); }

static value activation(const request *r) { return r->row->unary(r->g, get_real(r)); }

static value is_positive(graph *g, value x) { return op_lt(g, op_like(g, x, 0), x); }
static value silu(graph *g, value x) { return op_mul(g, x, op_logistic(g, x)); }
static value softplus(graph *g, value x) { return op_logaddexp(g, x, op_like(g, x, 0)); }

// A select, so that the derivative at zero is 0.
static value relu(const request *r) {
  value x = require_kind(r, get_operand(r, "x"), KIND_ORDERED), zero = op_like(r->g, x, 0);
  return op_select(r->g, op_le(r->g, x, zero), zero, x);
}

static value elu(graph *g, value x) {
  value below = op_expm1(g, op_select(g, is_positive(g, x), op_like(g, x, 0), x));
  return op_select(g, is_positive(g, x), x, below);
}

static value leaky_relu(const request *r) {
  graph *g = r->g;
  value x = get_real(r);
  return op_select(g, op_le(g, op_like(g, x, 0), x), x,
                   op_scaled(g, x, get_number(r, "negative_slope", 0.01)));
}

static value gelu(const request *r) {
  graph *g = r->g;
  value x = get_real(r), half = op_scaled(g, x, 0.5);
  if (!get_flag(r, "approximate")) return op_mul(g, half, op_erfc(g, op_scaled(g, x, -M_SQRT1_2)));
  value cubic = op_add(g, x, op_scaled(g, op_mul(g, op_mul(g, x, x), x), 0.044715));
  return op_mul(g, half,
                op_add(g, op_like(g, x, 1), op_tanh(g, op_scaled(g, cubic, sqrt(M_2_PI)))));
}

// Builds a row whose `reduce` keeps the shape.
static value normalisation(const request *r) {
  graph *g = r->g;
  value x = get_real(r);
  ints axes = get_reduced_axes(r, rank_of(g, x));
  frit_dtype dtype = dtype_of(g, x);
  return op_convert(g, r->row->reduce(r, op_convert(g, x, dtype_unhalved(dtype)), axes), dtype);
}

// The variant is whether to give the logarithm.
static value softmax(const request *r, value x, ints axes) {
  graph *g = r->g;
  ints shape = shape_of(g, x);
  value top = op_stop_gradient(g, op_reduce(g, OP_REDUCE_MAX, x, axes));
  x = op_sub(g, x, op_spread(g, top, shape, axes));
  value sum = op_reduce(g, OP_REDUCE_SUM, op_exp(g, x), axes);
  if (r->row->variant) return op_sub(g, x, op_spread(g, op_log(g, sum), shape, axes));
  return op_div(g, op_exp(g, x), op_spread(g, sum, shape, axes));
}

// The variant is whether to take the mean away first.
static value unit_power(const request *r, value x, ints axes) {
  graph *g = r->g;
  if (r->row->variant) x = centered(g, x, axes);
  value power = mean_of(g, op_mul(g, x, x), axes);
  value scale = op_rsqrt(g, op_add(g, power, op_like(g, power, get_number(r, "epsilon", 1e-5))));
  return op_mul(g, x, op_spread(g, scale, shape_of(g, x), axes));
}

static value one_hot(const request *r) {
  graph *g = r->g;
  value x = require_kind(r, get_operand(r, "x"), KIND_INTEGER);
  int64_t classes = integer_in(r, get(r, "num_classes"));
  ints shape = ints_join(g, shape_of(g, x), INTS(classes));
  if (dtypes[dtype_of(g, x)].size < 8) x = op_convert(g, x, index_dtype(classes));
  value is_hot = op_eq(g, op_spread(g, x, shape, INTS(shape.count - 1)),
                       op_iota(g, dtype_of(g, x), shape, shape.count - 1));
  return op_convert(g, is_hot, get_dtype(r, FRIT_F32));
}

// Batch, channels, then the spatial axes.
static ints image_axes(const request *r, value x) {
  int rank = rank_of(r->g, x);
  if (rank < 3) refuse(r, "needs a batch of images with channels, but got %s", describe(r, x));
  if (get_flag(r, "channels_first")) return ints_range(r->g, 0, rank);
  return ints_join(r->g, INTS(0, rank - 1), ints_range(r->g, 1, rank - 2));
}

static ints per_axis(const request *r, const char *name, int count) {
  ints given = get_ints(r, name);
  return given.count == 1 ? ints_repeat(r->g, given.at[0], count) : given;
}

// Over the spatial axes, which have these extents.
static window padded_window(const request *r, window w, ints extents) {
  graph *g = r->g;
  int count = extents.count;
  w = window_complete(g, r->row->name, w, count);
  ints given = per_axis(r, "padding", count);
  bool is_same = get_choice(r, "mode", "valid same"), is_paired = given.count == 2 * count;
  if (given.count && (is_same || (given.count != count && !is_paired)))
    refuse(r, "padding must be one number, one or two for each of %d axes, or a mode", count);
  int64_t *low = NEW(g->job, int64_t, count), *high = NEW(g->job, int64_t, count);
  for (int i = 0; i < count && given.count; i++) {
    low[i] = given.at[is_paired ? 2 * i : i];
    high[i] = given.at[is_paired ? 2 * i + 1 : i];
  }
  for (int i = 0; i < count && is_same; i++) {
    __int128 extent = (__int128)(extents.at[i] - 1) * w.base_dilations.at[i] + 1;
    __int128 needed =
        (__int128)(w.sizes.at[i] - 1) * w.dilations.at[i] - (extent - 1) % w.strides.at[i];
    int64_t total = (int64_t)MIN(MAX(needed, 0), 4 * MAX_ELEMENTS);
    low[i] = total / 2;
    high[i] = total - low[i];
  }
  w.low = (ints){count, low};
  w.high = (ints){count, high};
  return w;
}

static ints spatial_extents(graph *g, value x, ints axes) {
  return ints_picked(g, shape_of(g, x), ints_part(axes, 2, axes.count - 2));
}

static value conv(const request *r) {
  graph *g = r->g;
  const value *in = promoted(r, leading(r, 2)).at;
  ints axes = image_axes(r, in[0]), kernel_axes = axes;
  int spatial = axes.count - 2;
  if (rank_of(g, in[1]) != axes.count)
    refuse(r, "%s and the kernel %s must have one rank", describe(r, in[0]), describe(r, in[1]));
  if (!get_flag(r, "channels_first"))
    kernel_axes = ints_join(g, INTS(spatial + 1, spatial), ints_range(g, 0, spatial));
  window w = {spatial_extents(g, in[1], kernel_axes), per_axis(r, "stride", spatial),
              .base_dilations = per_axis(r, "input_dilation", spatial),
              .dilations = per_axis(r, "dilation", spatial)};
  convolution c = {axes,
                   kernel_axes,
                   axes,
                   padded_window(r, w, spatial_extents(g, in[0], axes)),
                   .feature_groups = get_integer(r, "groups", 1),
                   .batch_groups = 1};
  return op_convolution(g, in[0], in[1], c, dtype_of(g, in[0]));
}

static value pooled(const request *r, value x, opcode combiner) {
  graph *g = r->g;
  ints axes = image_axes(r, x);
  int spatial = axes.count - 2, first = (int)axes.at[2];
  ints sizes = per_axis(r, "window", spatial), ones = INTS(1, 1), zeros = INTS(0, 0);
  window w = {sizes, is_given(r, "stride") ? per_axis(r, "stride", spatial) : sizes};
  w = padded_window(r, w, spatial_extents(g, x, axes));
  window whole = {ints_splice(g, ones, first, 0, w.sizes),
                  ints_splice(g, ones, first, 0, w.strides), ints_splice(g, zeros, first, 0, w.low),
                  ints_splice(g, zeros, first, 0, w.high)};
  frit_dtype dtype = dtype_of(g, x);
  value initial = op_constant(g, dtype, identity_of(combiner, dtype));
  return op_reduce_window(g, VALUES(x), VALUES(initial), whole, binary_body(g, combiner, dtype))
      .at[0];
}

static value max_pool(const request *r) { return pooled(r, get_operand(r, "x"), OP_MAX); }

static value avg_pool(const request *r) {
  graph *g = r->g;
  value x = get_inexact(r, "x"), wide = op_convert(g, x, dtype_unhalved(dtype_of(g, x)));
  value sum = pooled(r, wide, OP_ADD);
  ints axes = image_axes(r, x), image = shape_of(g, x);
  for (int i = 0; i < 2; i++) image = ints_splice(g, image, (int)axes.at[i], 1, INTS(1));
  value count = pooled(r, op_full(g, type_get(g, dtype_of(g, wide), image), 1), OP_ADD);
  return op_convert(g, op_div(g, sum, op_broadcast_to(g, count, shape_of(g, sum))), dtype_of(g, x));
}

const operation nn_operations[] = {
    {"relu", "x", relu},
    {"sigmoid", "x", activation, .unary = op_logistic},
    {"silu", "x", activation, .unary = silu},
    {"softplus", "x", activation, .unary = softplus},
    {"elu", "x", activation, .unary = elu},
    {"leaky_relu", "x | negative_slope", leaky_relu},
    {"gelu", "x | approximate", gelu},
    {"softmax", "x axis", normalisation, false, .reduce = softmax},
    {"log_softmax", "x axis", normalisation, true, .reduce = softmax},
    {"layer_norm", "x axis | epsilon", normalisation, true, .reduce = unit_power},
    {"rms_norm", "x axis | epsilon", normalisation, false, .reduce = unit_power},
    {"one_hot", "x num_classes | dtype", one_hot},
    {"conv", "x kernel | stride padding mode dilation input_dilation groups channels_first", conv},
    {"max_pool", "x window | stride padding mode channels_first", max_pool},
    {"avg_pool", "x window | stride padding mode channels_first", avg_pool},
    {0},
};
