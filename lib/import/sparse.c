// The product of a matrix in compressed sparse rows with a dense one, from jax.experimental.sparse.
#include "import/translate.h"
#include "ops/indexing.h"

// How many rows have ended by each of `count` entries. Padding comes after the last row.
static value rows_of_entries(graph *g, value row_starts, int64_t count) {
  int64_t rows = count_of(g, row_starts) - 1;
  value none = op_full(g, type_get(g, FRIT_I64, INTS(count)), 0);
  value ones = op_full(g, type_get(g, FRIT_I64, INTS(rows, 1)), 1);
  value ends = op_slice_axis(g, row_starts, 0, 1, rows);
  return op_cumulative(g, OP_CUMSUM, op_scatter(g, none, ones, VALUES(ends), INTS(0), OP_ADD), 0);
}

values translate_sparse_product(const source_op *o) {
  graph *g = o->g;
  const tensor_type *type = source_result(o);
  value entries = o->in.at[0], row_starts = o->in.at[1], columns = o->in.at[2], dense = o->in.at[3];
  source_require(o,
                 type->rank && rank_of(g, entries) == 1 &&
                     ints_equal(shape_of(g, row_starts), INTS(type->shape[0] + 1)),
                 "needs a list of entries, and where each row starts in it");
  value zeros = op_full(g, type, 0);
  if (!type->count || !count_of(g, entries) || !count_of(g, dense)) return only(o, zeros);
  ints row = ints_splice(g, type_shape(type), 0, 1, INTS(1));
  ints shape = ints_splice(g, row, 0, 1, shape_of(g, entries));
  value met = op_gather_windows(g, dense, (placed_windows){VALUES(columns), INTS(0), row}, shape);
  value products = op_mul(g, op_broadcast(g, entries, shape, INTS(0)), met);
  placed_windows rows = {VALUES(rows_of_entries(g, row_starts, shape.at[0])), INTS(0), row};
  return op_scatter_windows(g, VALUES(zeros), VALUES(products), rows,
                            binary_body(g, OP_ADD, type->dtype));
}
