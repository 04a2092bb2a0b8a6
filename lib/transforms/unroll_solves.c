// LAPACK takes a stack a matrix at a time, and spends most of its time on a tiny one outside the
// arithmetic. Written out element by element, the stack runs as vectors, and fuses. Needs real
// types.
#include "ops/axes.h"
#include "ops/lapack.h"
#include "ops/notation.h"
#include "ops/rewrite.h"
#include "transforms/passes.h"

// Each call becomes hundreds of ops, so a long program keeps its later ones.
enum { MOST_ORDER = 4, LEAST_BATCH = 64, MOST_BUILT_OPS = 1 << 14 };

// Each element is an array over the batch.
typedef struct {
  int rows, columns;
  value at[MOST_ORDER][MOST_ORDER];
} matrix;

static matrix elements_of(graph *g, value x) {
  ints shape = shape_of(g, x), batch = ints_part(shape, 0, shape.count - 2);
  matrix m = {(int)shape.at[batch.count], (int)shape.at[batch.count + 1]};
  for (int i = 0; i < m.rows; i++)
    for (int j = 0; j < m.columns; j++)
      m.at[i][j] =
          op_reshape(g,
                     op_slice(g, x, ints_join(g, ints_repeat(g, 0, batch.count), INTS(i, j)),
                              ints_repeat(g, 1, shape.count), ints_join(g, batch, INTS(1, 1))),
                     batch);
  return m;
}

static value array_of(graph *g, matrix m) {
  value rows[MOST_ORDER];
  int axis = rank_of(g, m.at[0][0]);
  for (int i = 0; i < m.rows; i++) rows[i] = op_stack(g, (values){m.columns, m.at[i]}, axis);
  return op_stack(g, (values){m.rows, rows}, axis);
}

static matrix transposed_if(bool condition, matrix m) {
  matrix t = {m.columns, m.rows};
  for (int i = 0; i < m.rows; i++)
    for (int j = 0; j < m.columns; j++) t.at[j][i] = m.at[i][j];
  return condition ? t : m;
}

static value integers_like(graph *g, value x, int number) {
  return op_full(g, type_get(g, FRIT_I32, shape_of(g, x)), number);
}

// LAPACK's `info` names the first step that failed, from 1.
static value note_failure(graph *g, value info, value has_failed, int step) {
  return unless(info, both(has_failed, equal(info, 0)), step + 1);
}

static values cholesky(graph *g, value x, bool is_lower) {
  matrix l = transposed_if(!is_lower, elements_of(g, x));
  value info = integers_like(g, l.at[0][0], 0);
  for (int j = 0; j < l.rows; j++) {
    for (int i = j; i < l.rows; i++)
      for (int k = 0; k < j; k++) l.at[i][j] = sub(l.at[i][j], mul(l.at[i][k], l.at[j][k]));
    info = note_failure(g, info, op_not(g, greater(l.at[j][j], 0)), j);
    l.at[j][j] = op_sqrt(g, l.at[j][j]);
    for (int i = j + 1; i < l.rows; i++) {
      l.at[i][j] = divide(l.at[i][j], l.at[j][j]);
      l.at[j][i] = op_like(g, l.at[j][i], 0);
    }
  }
  return values_join(g, VALUES(array_of(g, transposed_if(!is_lower, l))), VALUES(info));
}

static matrix substitute(graph *g, const matrix *a, matrix b, bool is_lower, bool is_unit) {
  int first = is_lower ? 0 : b.rows - 1, step = is_lower ? 1 : -1;
  for (int i = first; i >= 0 && i < b.rows; i += step)
    for (int j = 0; j < b.columns; j++) {
      for (int k = first; k != i; k += step)
        b.at[i][j] = sub(b.at[i][j], mul(a->at[i][k], b.at[k][j]));
      if (!is_unit) b.at[i][j] = divide(b.at[i][j], a->at[i][i]);
    }
  return b;
}

// From the right, it is the transposed system from the left.
static value solve_triangle(graph *g, values in, ints parameters) {
  bool is_left = parameters.at[0], turns = (parameters.at[2] != 0) == is_left;
  matrix a = transposed_if(turns, elements_of(g, in.at[0]));
  matrix b = transposed_if(!is_left, elements_of(g, in.at[1]));
  matrix x = substitute(g, &a, b, parameters.at[1] != turns, parameters.at[3]);
  return array_of(g, transposed_if(!is_left, x));
}

// The first row, from `j` down, that is largest in that column.
static value pivot_of(graph *g, const matrix *a, int j) {
  value largest = op_abs(g, a->at[j][j]), pivot = integers_like(g, largest, j);
  for (int i = j + 1; i < a->rows; i++) {
    value size = op_abs(g, a->at[i][j]), is_larger = less(largest, size);
    pivot = unless(pivot, is_larger, i);
    largest = unless(largest, is_larger, size);
  }
  return pivot;
}

static void swap_rows(graph *g, matrix *m, int j, value pivot) {
  for (int k = 0; k < m->columns; k++) {
    value old = m->at[j][k];
    for (int i = j + 1; i < m->rows; i++) {
      m->at[j][k] = unless(m->at[j][k], equal(pivot, i), m->at[i][k]);
      m->at[i][k] = unless(m->at[i][k], equal(pivot, i), old);
    }
  }
}

// Gives `info`.
static value factor_lu(graph *g, matrix *a, value *pivots) {
  value info = integers_like(g, a->at[0][0], 0);
  for (int j = 0; j < MIN(a->rows, a->columns); j++) {
    pivots[j] = pivot_of(g, a, j);
    swap_rows(g, a, j, pivots[j]);
    value is_singular = equal(a->at[j][j], 0), divisor = unless(a->at[j][j], is_singular, 1);
    info = note_failure(g, info, is_singular, j);
    for (int i = j + 1; i < a->rows; i++) {
      a->at[i][j] = divide(a->at[i][j], divisor);
      for (int k = j + 1; k < a->columns; k++)
        a->at[i][k] = sub(a->at[i][k], mul(a->at[i][j], a->at[j][k]));
    }
  }
  return info;
}

static values lu(graph *g, value x) {
  matrix a = elements_of(g, x);
  values pivots = values_create(g, MIN(a.rows, a.columns));
  value info = factor_lu(g, &a, pivots.at);
  for (int j = 0; j < pivots.count; j++) pivots.at[j] = add(pivots.at[j], 1);
  return values_join(g, VALUES(array_of(g, a), op_stack(g, pivots, rank_of(g, info))),
                     VALUES(info));
}

static value solve(graph *g, values in) {
  matrix a = elements_of(g, in.at[0]), b = elements_of(g, in.at[1]);
  value pivots[MOST_ORDER];
  factor_lu(g, &a, pivots);
  for (int j = 0; j < a.rows; j++) swap_rows(g, &b, j, pivots[j]);
  return array_of(g, substitute(g, &a, substitute(g, &a, b, true, true), false, false));
}

// A call that was written by hand may be wrong. That is for code generation to say.
static bool is_real_call(graph *g, const op *call, lapack_code code) {
  ints all = call->attributes[0], parameters = lapack_parameters(code, all);
  if (all.count != parameters.count + 1 ||
      (all.at[parameters.count] != FRIT_F32 && all.at[parameters.count] != FRIT_F64))
    return false;
  return types_equal(lapack_result_types(g, code, types_of(g, call->in), parameters),
                     call->results);
}

static bool has_tiny_matrices(graph *g, const op *call) {
  for (int i = 0; i < call->in.count; i++) {
    ints shape = shape_of(g, call->in.at[i]);
    if (MAX(shape.at[shape.count - 2], shape.at[shape.count - 1]) > MOST_ORDER ||
        ints_product(ints_part(shape, 0, shape.count - 2)) < LEAST_BATCH || !ints_product(shape))
      return false;
  }
  return true;
}

static values unroll_op(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  lapack_code code = old->code == OP_CALL ? lapack_find(old->target) : LAPACK_NONE;
  bool is_solve =
      code == LAPACK_POTRF || code == LAPACK_TRSM || code == LAPACK_GETRF || code == LAPACK_GESV;
  if (!is_solve || g->op_count > MOST_BUILT_OPS || !is_real_call(g, old, code) ||
      !has_tiny_matrices(g, old))
    return rewrite_copy(r, old, in);
  switch (code) {
  case LAPACK_POTRF: return cholesky(g, in.at[0], op_number(old, 0));
  case LAPACK_TRSM: return values_of(g, solve_triangle(g, in, old->attributes[0]));
  case LAPACK_GETRF: return lu(g, in.at[0]);
  default: return values_of(g, solve(g, in));
  }
}

void unroll_solves(graph *g) {
  if (g->has_built[OP_CALL]) rewrite_function(g, unroll_op, NULL);
}
