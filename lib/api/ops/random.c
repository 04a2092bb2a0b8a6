// The ops of <frit/random.h>. Each draws what JAX draws, in the same order.
#include "ops/random.h"

#include <math.h>

#include "api/ops/request.h"
#include "ops/axes.h"
#include "ops/combine.h"
#include "ops/formulas.h"
#include "ops/sort.h"
#include "ops/special.h"

static value get_key(const request *r) { return get_operand(r, "key"); }

static const tensor_type *get_type(const request *r, frit_dtype otherwise) {
  return type_get(r->g, get_dtype(r, otherwise), get_ints(r, "shape"));
}

static value key(const request *r) { return op_random_key(r->g, get_operand(r, "seed")); }

static value split(const request *r) {
  return op_random_split(r->g, get_key(r), is_given(r, "num") ? get_ints(r, "num") : INTS(2));
}

static value fold_in(const request *r) {
  return op_random_fold_in(r->g, get_key(r), get_operand(r, "data"));
}

static value bits(const request *r) {
  return op_random_bits(r->g, get_key(r), get_type(r, FRIT_U32));
}

static value normal(const request *r) {
  return op_random_normal(r->g, get_key(r), get_type(r, FRIT_F32));
}

static value get_bound(const request *r, const char *name, const tensor_type *type,
                       double otherwise) {
  if (!is_given(r, name)) return op_full(r->g, type, otherwise);
  return stretch(r, operand_as(r, get(r, name), type->dtype), type_shape(type));
}

static value uniform(const request *r) {
  const tensor_type *type = get_type(r, FRIT_F32);
  return op_random_uniform(r->g, get_key(r), get_bound(r, "minval", type, 0),
                           get_bound(r, "maxval", type, 1));
}

// Narrow integers are drawn as i32, which has less bias.
static value randint(const request *r) {
  graph *g = r->g;
  const tensor_type *type = get_type(r, FRIT_I32);
  bool is_narrow = dtype_is(type->dtype, KIND_INTEGER) && dtypes[type->dtype].size < 4;
  const tensor_type *drawn = is_narrow ? type_get(g, FRIT_I32, type_shape(type)) : type;
  value low = get_bound(r, "minval", drawn, 0), high = get_bound(r, "maxval", drawn, 0);
  if (is_narrow) {
    value least = op_convert(g, op_full(g, type, -INFINITY), FRIT_I32);
    value most = op_convert(g, op_full(g, type, INFINITY), FRIT_I32);
    low = op_clamp(g, low, least, most);
    high = op_clamp(g, high, least, op_add(g, most, op_like(g, most, 1)));
  }
  return op_convert(g, op_random_integers(g, get_key(r), low, high), type->dtype);
}

// The least of the uniform numbers that a distribution is made from.
typedef enum { FROM_ZERO, FROM_LEAST_NORMAL, FROM_EPSILON, FROM_ABOVE_MINUS_ONE } lower_end;

static value uniform_from(const request *r, const tensor_type *type, lower_end end) {
  if (!dtype_is(type->dtype, KIND_FLOAT)) refuse(r, "cannot make %s", type_text(r->g, type));
  int mantissa_bits = dtypes[type->dtype].mantissa_bits;
  double epsilon = ldexp(1, -mantissa_bits);
  const double lows[] = {0, scalar_to_double(type->dtype, (scalar){{(uint64_t)1 << mantissa_bits}}),
                         epsilon, epsilon / 2 - 1};
  return op_random_uniform(r->g, get_key(r), op_full(r->g, type, lows[end]),
                           op_full(r->g, type, 1));
}

static value distribution(const request *r) {
  return r->row->unary(r->g, uniform_from(r, get_type(r, FRIT_F32), r->row->variant));
}

static value log_complement(graph *g, value u) { return op_log1p(g, op_neg(g, u)); }
static value exponential(graph *g, value u) { return op_neg(g, log_complement(g, u)); }
static value gumbel(graph *g, value u) { return op_neg(g, op_log(g, op_neg(g, op_log(g, u)))); }
static value logistic(graph *g, value u) { return op_sub(g, op_log(g, u), log_complement(g, u)); }

static value laplace(graph *g, value u) {
  return op_mul(g, op_sign(g, u), log_complement(g, op_abs(g, u)));
}

static value cauchy(graph *g, value u) {
  return op_tan(g, op_mul(g, op_like(g, u, M_PI), op_sub(g, u, op_like(g, u, 0.5))));
}

static ints shape_or_that_of(const request *r, values list) {
  return is_given(r, "shape") ? get_ints(r, "shape") : common_shape(r, list);
}

static value truncated_normal(const request *r) {
  graph *g = r->g;
  values ends = operands_as(r, (frit_arguments){2, r->arguments + 1}, get_dtype(r, FRIT_F32));
  ints shape = shape_or_that_of(r, ends);
  value root = op_full(g, type_get(g, dtype_of(g, ends.at[0]), NO_INTS), M_SQRT2), shares[2],
        inside[2];
  for (int i = 0; i < 2; i++) {
    value end = ends.at[i];
    shares[i] = stretch(r, op_erf(g, op_div(g, end, root)), shape);
    inside[i] = stretch(
        r, op_next_after(g, op_stop_gradient(g, end), op_like(g, end, i ? -INFINITY : INFINITY)),
        shape);
  }
  value x = op_mul(g, root, op_erf_inv(g, op_random_uniform(g, get_key(r), shares[0], shares[1])));
  return op_clamp(g, x, inside[0], inside[1]);
}

static value bernoulli(const request *r) {
  frit_argument given = is_given(r, "p") ? get(r, "p") : frit_from_real(0.5);
  bool is_weak = given.kind != FRIT_ARGUMENT_VALUE && given.kind != FRIT_ARGUMENT_ARRAY;
  value p = is_weak ? operand_as(r, given, FRIT_F32) : operand(r, given);
  p = stretch(r, p, shape_or_that_of(r, VALUES(p)));
  return op_lt(r->g, uniform_from(r, type_of(r->g, p), FROM_ZERO), p);
}

static value categorical(const request *r) {
  graph *g = r->g;
  value logits = get_operand(r, "logits");
  value noise = gumbel(g, uniform_from(r, type_of(g, logits), FROM_LEAST_NORMAL));
  return op_argmax(g, op_add(g, noise, logits), get_axis(r, "axis", rank_of(g, logits), -1),
                   FRIT_I32);
}

// Sorts by random keys, in enough rounds that ties are unlikely to survive them all.
static value permutation(const request *r) {
  graph *g = r->g;
  frit_argument given = get(r, "x");
  value x =
      is_number(given) ? op_iota(g, FRIT_I32, INTS(integer_in(r, given)), 0) : operand(r, given);
  int axis = get_axis(r, "axis", rank_of(g, x), 0);
  ints shape = shape_of(g, x);
  const tensor_type *keys = type_get(g, FRIT_U32, INTS(shape.at[axis]));
  value order = op_iota(g, FRIT_I32, type_shape(keys), 0), state = get_key(r);
  for (int round = 0; round < 3 * log((double)MAX(keys->count, 1)) / log(UINT32_MAX); round++) {
    value noise = op_random_bits(g, op_random_subkey(g, state, 1), keys);
    order = op_take_along(g, order, op_argsort(g, VALUES(noise), 0), 0);
    state = op_random_subkey(g, state, 0);
  }
  return op_take_along(g, x, op_broadcast(g, order, shape, INTS(axis)), axis);
}

#define DISTRIBUTION(name, end)                                                                    \
  {"random_" #name, "key | shape dtype", distribution, end, .unary = name}

const operation random_operations[] = {
    {"random_key", "seed", key},
    {"random_split", "key | num", split},
    {"random_fold_in", "key data", fold_in},
    {"random_bits", "key | shape dtype", bits},
    {"random_uniform", "key | shape minval maxval dtype", uniform},
    {"random_randint", "key shape minval maxval | dtype", randint},
    {"random_normal", "key | shape dtype", normal},
    DISTRIBUTION(exponential, FROM_ZERO),
    DISTRIBUTION(gumbel, FROM_LEAST_NORMAL),
    DISTRIBUTION(laplace, FROM_ABOVE_MINUS_ONE),
    DISTRIBUTION(logistic, FROM_LEAST_NORMAL),
    DISTRIBUTION(cauchy, FROM_EPSILON),
    {"random_truncated_normal", "key lower upper | shape dtype", truncated_normal},
    {"random_bernoulli", "key | p shape", bernoulli},
    {"random_categorical", "key logits | axis", categorical},
    {"random_permutation", "key x | axis", permutation},
    {0},
};
