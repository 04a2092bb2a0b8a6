// A complex product as real ones.
#include "ops/axes.h"
#include "ops/stage.h"
#include "ops/view.h"
#include "transforms/split_complex.h"

enum { MANY_ROWS = 16 }; // they pay for writing the other operand out at twice its size

static bool is_spread_out(graph *g, value v) {
  return count_of(g, v) > count_of(g, strided_view_of(g, v).base);
}

static bool may_pack_operands(graph *g, const op *dot, int64_t k) {
  value a = dot->in.at[0], b = dot->in.at[1];
  return k > SHORT_REDUCTION && dot->results.at[0]->count && !is_spread_out(g, a) &&
         !is_spread_out(g, b) &&
         MAX(MAX(rank_of(g, a), rank_of(g, b)), dot->results.at[0]->rank) + 2 < FRIT_MAX_RANK;
}

static bool is_dense_along(graph *g, value v, int first, int count) {
  strided_view view = strided_view_of(g, v);
  return ints_find((ints){count, view.strides + first}, 1) >= 0;
}

// One real product of packed arrays: the real parts of a meet b, and the imaginary ones i * b.
static value packed_dot(rewriter *r, const op *old, value a, value b) {
  graph *g = r->g;
  int batch = (int)op_number(old, 0), k = (int)op_number(old, 1);
  parts z = parts_of(g, b);
  ints shape = ints_splice(g, shape_of(g, b), batch + k, 0, INTS(1));
  value re = op_reshape(g, z.re, shape), im = op_reshape(g, z.im, shape);
  value both = op_concatenate(
      g, VALUES(pack(r, op_complex(g, re, im)), pack(r, op_complex(g, op_neg(g, im), re))),
      batch + k);
  return unpack(r, op_dot(g, pack(r, a), both, batch, k + 1), old->results.at[0]);
}

// The same with the roles changed: a is written out, as a row for each part of the result.
static value packed_dot_of_few_rows(rewriter *r, const op *old, value a, value b) {
  graph *g = r->g;
  int batch = (int)op_number(old, 0), k = (int)op_number(old, 1), first_k = rank_of(g, a) - k;
  parts z = parts_of(g, a);
  value both = op_stack(
      g, VALUES(pack(r, op_complex(g, z.re, op_neg(g, z.im))), pack(r, op_complex(g, z.im, z.re))),
      first_k);
  value product =
      op_dot(g, both, op_move_axis(g, pack(r, b), rank_of(g, b), batch + k), batch, k + 1);
  return unpack(r, op_move_axis(g, product, first_k, rank_of(g, product) - 1), old->results.at[0]);
}

// Each part of a meets each part of b, as two more axes of the result. Neither is written out.
static value dot_of_all_parts(rewriter *r, const op *old, value a, value b) {
  graph *g = r->g;
  int k = (int)op_number(old, 1), first_k = rank_of(g, a) - k;
  value product = op_dot(g, op_move_axis(g, pack(r, a), rank_of(g, a), first_k), pack(r, b),
                         (int)op_number(old, 0), k);
  parts by[2];
  for (int i = 0; i < 2; i++)
    by[i] = parts_of(g, unpack(r, op_slice_axis(g, product, first_k, i, 1), old->results.at[0]));
  return op_complex(g, op_sub(g, by[0].re, by[1].im), op_add(g, by[0].im, by[1].re));
}

// The larger operand is read where it lies, with its pairs along its dense axis.
value split_dot(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  int batch = (int)op_number(old, 0), k = (int)op_number(old, 1);
  dot_extents size = dot_extents_of(g, in.at[0], in.at[1], batch, k);
  if (may_pack_operands(g, old, size.k) && MAX(size.m, size.n) >= MANY_ROWS) {
    int rows = rank_of(g, in.at[0]) - batch - k;
    if (size.m >= MANY_ROWS &&
        (size.n >= MANY_ROWS || !is_dense_along(g, old->in.at[0], batch, rows)))
      return packed_dot(r, old, in.at[0], in.at[1]);
    if (size.m < MANY_ROWS && is_dense_along(g, old->in.at[1], batch, k))
      return packed_dot_of_few_rows(r, old, in.at[0], in.at[1]);
    return dot_of_all_parts(r, old, in.at[0], in.at[1]);
  }
  parts a = parts_of(g, in.at[0]), b = parts_of(g, in.at[1]);
  value re = op_sub(g, op_dot(g, a.re, b.re, batch, k), op_dot(g, a.im, b.im, batch, k));
  value im = op_add(g, op_dot(g, a.re, b.im, batch, k), op_dot(g, a.im, b.re, batch, k));
  return op_complex(g, re, im);
}
