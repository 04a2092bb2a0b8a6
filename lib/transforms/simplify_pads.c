// A sum of arrays that are padded with zeros, and do not overlap, is each put in its place. The
// gradient of a split is one, and so is the interleaving in an associative scan.
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/simplify.h"

typedef struct {
  int count;
  const op *inserts[MOST_CHAINED];
} pads;

// The parts that have been found so far stay apart from each new one.
static bool find_pads(graph *g, value v, pads *all) {
  int known = all->count;
  for (const op *o; (o = producer_of(g, v))->code == OP_INSERT; v = o->in.at[0]) {
    if (all->count == MOST_CHAINED) return false;
    for (int i = 0; i < all->count; i++)
      if (!inserts_are_apart(g, all->inserts[i], o)) return false;
    all->inserts[all->count++] = o;
  }
  return all->count > known && is_plus_zero(g, v);
}

value simplify_sum_of_pads(graph *g, simplifier *s, const op *sum) {
  pads all = {0};
  if (!find_pads(g, sum->in.at[1], &all) || !find_pads(g, sum->in.at[0], &all)) return NO_VALUE;
  const tensor_type *type = sum->results.at[0];
  int64_t covered = 0;
  for (int i = 0; i < all.count; i++) covered += count_of(g, update_of(all.inserts[i]));
  value whole = covered == type->count ? op_empty(g, type) : op_full(g, type, 0);
  for (int i = all.count - 1; i >= 0; i--) {
    const op *o = all.inserts[i];
    value part = update_of(o);
    op plus_zero = {OP_ADD, VALUES(part, op_like(g, part, 0)), .results = TYPES(type_of(g, part))};
    whole = op_insert(g, whole, simplify_elementwise(g, s, &plus_zero), o->attributes[0],
                      o->attributes[1]);
  }
  return whole;
}
