// Random bits and numbers. A program gives the same results on every call, so `stablehlo.rng` has
// no hidden state: its key follows from the op's place in the program and the turn of each loop.
#include "ops/random.h"

#include "import/translate.h"

values translate_rng_bit_generator(const source_op *o) {
  source_require(o, o->results.count == 2, "must give a state and bits");
  bit_generator generator =
      source_choice(o, "rng_algorithm|algorithm", CASES("DEFAULT", "THREE_FRY", "PHILOX"));
  return op_rng_bit_generator(o->g, generator, o->in.at[0], o->results.at[1]);
}

static value fresh_key(reader *r) {
  graph *g = r->g;
  value stream = r->rng.stream.ptr ? r->rng.stream : op_random_key(g, op_integer(g, FRIT_U64, 0));
  return op_random_fold_in(g, stream, op_integer(g, FRIT_U32, r->rng.count++));
}

value stream_of_turn(reader *r, value turn) { return op_random_fold_in(r->g, fresh_key(r), turn); }

// A float may round up to the bound, which is not in the range.
static value uniform(graph *g, value key, value low, value high) {
  frit_dtype dtype = dtype_of(g, low);
  if (dtype == FRIT_BOOL) return low;
  if (!dtype_is(dtype, KIND_FLOAT)) return op_random_integers(g, key, low, high);
  value drawn = op_random_uniform(g, key, low, high);
  return op_select(g, op_lt(g, drawn, high), drawn, low);
}

values translate_rng(const source_op *o) {
  graph *g = o->g;
  const tensor_type *type = source_result(o), *element = type_get(g, type->dtype, NO_INTS);
  source_require(o, have_types(values_part(o->in, 0, 2), TYPES(element, element)),
                 "needs two scalars of the result's dtype");
  value a = op_broadcast_to(g, o->in.at[0], type_shape(type));
  value b = op_broadcast_to(g, o->in.at[1], type_shape(type)), key = fresh_key(o->reader);
  if (source_choice(o, "rng_distribution|distribution", CASES("UNIFORM", "NORMAL")))
    return only(o, op_add(g, a, op_mul(g, b, op_random_normal(g, key, type))));
  return only(o, uniform(g, key, a, b));
}
