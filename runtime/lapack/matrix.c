#include "runtime/lapack/matrix.h"

#include <tgmath.h>

#include "runtime/lapack/lines.h"
// After `real` is defined.
#include "runtime/kernels/dot_tiles.h"

enum {
  PANEL_DEPTH = 128, // real rows of a packed panel, which then fits in L1 and on the stack
  PANEL_VECTORS = 4,
  PANEL_REALS = PANEL_VECTORS * LANES,
  PANEL_WIDTH = PANEL_REALS / PARTS,
  LINE = 512,         // numbers of a strided line that are gathered at once
  LEAF_ORDER = 12,    // of a triangle that is not split
  CHOLESKY_ROWS = 24, // that are brought up to date by one product
};

// For loops that are too short for vectors to pay.
#define SCALAR_FOR _Pragma("clang loop vectorize(disable) unroll(disable)") for

// A complex product is a real one of twice the depth: the imaginary parts of a multiply i * b.
static void pack_panel(vector (*panel)[PANEL_VECTORS], number factor, matrix b, bool conjugates_a) {
  scaler plain = scaler_of(factor, b.is_conjugate);
  vector signs = conjugates_a ? alternating(1, -1) : alternating(-1, 1);
  if (b.column_stride != 1) {
    for (int64_t j = 0; j < b.columns; j++)
      for (int64_t k = 0; k < b.rows; k++) ((number *)panel[k * PARTS])[j] = *place_of(b, k, j);
    b.at = (number *)panel, b.row_stride = PANEL_REALS;
  }
  for (int64_t k = 0; k < b.rows; k++)
    for (int64_t j = 0; j < b.columns; j += NUMBERS) {
      vector v = add_scaled(0, plain, load_numbers(b.at + k * b.row_stride + j, b.columns - j));
      panel[k * PARTS][j / NUMBERS] = v;
      if (PARTS == 2) panel[k * PARTS + 1][j / NUMBERS] = parts_swapped(v) * signs;
    }
}

__attribute__((noinline)) static void multiply_panels(matrix c, number factor, matrix a, matrix b) {
  _Alignas(RT_ALIGNMENT) vector panel[PANEL_DEPTH][PANEL_VECTORS];
  int64_t a_depths[PANEL_DEPTH], b_depths[PANEL_DEPTH], rows[DOT_TILE_M];
  for (int64_t k = 0; k < MIN(b.rows * PARTS, PANEL_DEPTH); k++)
    a_depths[k] = k / PARTS * PARTS * a.column_stride + k % PARTS, b_depths[k] = k * PANEL_REALS;
  for (int i = 0; i < DOT_TILE_M; i++) rows[i] = i * a.row_stride * PARTS;
  for (int64_t k = 0; k < b.rows; k += PANEL_DEPTH / PARTS)
    for (int64_t j = 0; j < c.columns; j += PANEL_WIDTH) {
      int64_t depth = MIN(b.rows - k, PANEL_DEPTH / PARTS), width = MIN(c.columns - j, PANEL_WIDTH);
      pack_panel(panel, factor, part_of(b, k, j, depth, width), a.is_conjugate);
      tile_operands t = {NULL,
                         a_depths,
                         b_depths,
                         depth * PARTS,
                         c.row_stride * PARTS,
                         true,
                         PARTS == 1 ? a.column_stride : 0,
                         PANEL_REALS};
      for (int64_t i = 0; i < c.rows; i += DOT_TILE_M) {
        t.a = (const real *)place_of(a, i, k);
        tiles_along_n(&t, rows, MIN(c.rows - i, DOT_TILE_M), (const real *)panel, TILE_N,
                      (real *)place_of(c, i, j), width * PARTS, &(errands){0});
      }
    }
}

// Part of a row, where it lies if that will do, or else in `room`.
SPECIALIZED number *contiguous(matrix row, int64_t start, int64_t count, number *room) {
  if (row.column_stride == 1 && !(PARTS == 2 && row.is_conjugate)) return row.at + start;
  for (int64_t j = 0; j < count; j++) room[j] = element_of(row, 0, start + j);
  return room;
}

// A row, as a sum of the rows of b.
static inline void combine_rows(matrix c, number factor, matrix a, matrix b) {
  number room[LINE];
  for (int64_t j = 0; j < c.columns; j += LINE) {
    int64_t width = MIN(c.columns - j, LINE), k = 0;
    number *y = contiguous(c, j, width, room);
    UNROLLED_FOR (int height = 4; height; height /= 2)
      for (; k + height <= b.rows; k += height) {
        scaler factors[4];
        UNROLLED_FOR (int i = 0; i < height; i++)
          factors[i] = scaler_of(factor * element_of(a, 0, k + i), b.is_conjugate);
        add_lines(y, width, factors, place_of(b, k, j), b.row_stride, height);
      }
    for (int64_t i = 0; y == room && i < width; i++) *place_of(c, 0, j + i) = y[i];
  }
}

// A row, from a product with each column of b.
static inline void dot_columns(matrix c, number factor, matrix a, matrix b) {
  number room[LINE], sums[4];
  for (int64_t k = 0; k < b.rows; k += LINE) {
    int64_t depth = MIN(b.rows - k, LINE), j = 0;
    const number *x = contiguous(a, k, depth, room);
    UNROLLED_FOR (int width = 4; width; width /= 2)
      for (; j + width <= c.columns; j += width) {
        dot_lines(sums, x, depth, place_of(b, k, j), b.column_stride, width, b.is_conjugate);
        UNROLLED_FOR (int i = 0; i < width; i++) *place_of(c, 0, j + i) += factor * sums[i];
      }
  }
}

static inline void add_outer_product(matrix c, number factor, matrix a, matrix b) {
  number room[LINE];
  for (int64_t j = 0; j < c.columns; j += LINE) {
    int64_t width = MIN(c.columns - j, LINE);
    const number *line = contiguous(b, j, width, room);
    for (int64_t i = 0; i < c.rows; i++) {
      scaler s = scaler_of(factor * element_of(a, i, 0), false);
      add_lines(place_of(c, i, j), width, &s, line, 0, 1);
    }
  }
}

// For the smallest products, where a vector would wait on the stores before it.
static inline void multiply_scalars(matrix c, number factor, matrix a, matrix b) {
  for (int64_t i = 0; i < c.rows; i++)
    for (int64_t j = 0; j < c.columns; j++) {
      number sum = 0;
      SCALAR_FOR (int64_t k = 0; k < b.rows; k++) sum += element_of(a, i, k) * element_of(b, k, j);
      *place_of(c, i, j) += factor * sum;
    }
}

static void multiply(const matrix *result, number factor, const matrix *left, const matrix *right) {
  matrix c = *result, a = *left, b = *right;
  if (c.rows > 1 && (c.columns == 1 || c.column_stride != 1))
    c = transposed(c), a = transposed(*right), b = transposed(*left);
  if (c.rows * c.columns * b.rows * PARTS <= 12)
    multiply_scalars(c, factor, a, b);
  else if (c.rows > 1)
    b.rows == 1 ? add_outer_product(c, factor, a, b) : multiply_panels(c, factor, a, b);
  else if (b.column_stride == 1 && c.columns > 1)
    combine_rows(c, factor, a, b);
  else
    b.row_stride == 1 ? dot_columns(c, factor, a, b) : multiply_scalars(c, factor, a, b);
}

static inline vector load_row(matrix b, int64_t i) {
  if (b.column_stride == 1 || b.columns == 1) return load_numbers(place_of(b, i, 0), b.columns);
  number numbers[NUMBERS] = {0};
  SCALAR_FOR (int64_t j = 0; j < b.columns; j++) numbers[j] = *place_of(b, i, j);
  return load_numbers(numbers, NUMBERS);
}

static inline void store_row(matrix b, int64_t i, vector v) {
  if (b.column_stride == 1 && b.columns == NUMBERS) {
    store_numbers(place_of(b, i, 0), v, NUMBERS);
    return;
  }
  number numbers[NUMBERS];
  store_numbers(numbers, v, NUMBERS);
  SCALAR_FOR (int64_t j = 0; j < b.columns; j++) *place_of(b, i, j) = numbers[j];
}

static inline vector times(number factor, vector v) {
  return add_scaled(-(vector)0, scaler_of(factor, false), v);
}

// A small lower triangle, on as many columns as a vector holds.
static inline void apply_to_strip(matrix a, bool is_unit, matrix b, bool solves) {
  vector x[LEAF_ORDER];
  for (int64_t i = 0; i < b.rows; i++) x[i] = load_row(b, i);
  for (int64_t step = 0; step < b.rows; step++) {
    int64_t j = solves ? step : b.rows - 1 - step;
    number diagonal = element_of(a, j, j);
    vector v = x[j];
    if (!is_unit && !solves) x[j] = times(diagonal, v);
    if (!is_unit && solves)
      x[j] = v = PARTS == 1 ? v / __real__ diagonal : times(reciprocal(diagonal), v);
    v = solves ? -v : v;
    for (int64_t i = j + 1; i < b.rows; i++)
      x[i] = add_scaled(x[i], scaler_of(element_of(a, i, j), false), v);
  }
  for (int64_t i = 0; i < b.rows; i++) store_row(b, i, x[i]);
}

// An upper triangle is a lower one, read backwards.
static void apply_leaf(const triangle *t, matrix b, bool solves) {
  matrix a = t->whole;
  if (!t->is_lower) {
    a.at = place_of(a, b.rows - 1, b.rows - 1), b.at = place_of(b, b.rows - 1, 0);
    a.row_stride *= -1, a.column_stride *= -1, b.row_stride *= -1;
  }
  for (int64_t j = 0; j < b.columns; j += NUMBERS)
    apply_to_strip(a, t->has_unit_diagonal, part_of(b, 0, j, b.rows, MIN(b.columns - j, NUMBERS)),
                   solves);
}

// Of the two halves of b, one feeds the other through the block beside the diagonal.
static void apply_triangle(const triangle *t, const matrix *b, bool solves) {
  if (b->rows <= LEAF_ORDER) {
    apply_leaf(t, *b, solves);
    return;
  }
  int64_t half = round_up(b->rows / 2, b->rows > 2 * LEAF_ORDER ? LEAF_ORDER : 4);
  int64_t starts[] = {0, half}, counts[] = {half, b->rows - half};
  triangle corners[2] = {*t, *t};
  matrix parts[2];
  for (int i = 0; i < 2; i++) {
    corners[i].whole = part_of(t->whole, starts[i], starts[i], counts[i], counts[i]);
    parts[i] = part_of(*b, starts[i], 0, counts[i], b->columns);
  }
  int from = !t->is_lower, to = t->is_lower, first = solves ? from : to;
  matrix link = part_of(t->whole, starts[to], starts[from], counts[to], counts[from]);
  apply_triangle(&corners[first], &parts[first], solves);
  multiply(&parts[to], solves ? -1 : 1, &link, &parts[from]);
  apply_triangle(&corners[!first], &parts[!first], solves);
}

// Each band of columns is read once from memory, and serves as a band of rows too.
static void multiply_hermitian(number *y, number factor, const triangle *t, const number *x) {
  matrix a = t->whole;
  int64_t j = 0;
  UNROLLED_FOR (int width = 4; width; width /= 4)
    for (; j + width <= a.rows; j += width) {
      int64_t start = t->is_lower ? j + width : 0, count = t->is_lower ? a.rows - start : j;
      number sums[4];
      scaler factors[4];
      UNROLLED_FOR (int i = 0; i < width; i++) factors[i] = scaler_of(factor * x[j + i], false);
      dot_lines(sums, x + start, count, place_of(a, start, j), a.column_stride, width, true);
      add_lines(y + start, count, factors, place_of(a, start, j), a.column_stride, width);
      UNROLLED_FOR (int i = 0; i < width; i++) {
        UNROLLED_FOR (int k = 0; k < width; k++)
          sums[i] += x[j + k] * (i == k                   ? __real__ element_of(a, j + i, j + i)
                                 : (i > k) == t->is_lower ? element_of(a, j + i, j + k)
                                                          : element_of(adjoint(a), j + i, j + k));
        y[j + i] += factor * sums[i];
      }
    }
}

// Takes from `count` rows what the finished rows from `first` up to them contribute.
static void update_rows(matrix u, int64_t first, int64_t row, int64_t count) {
  if (first == row) return;
  matrix rows = part_of(u, row, row, count, u.columns - row);
  matrix above = part_of(u, first, row, row - first, rows.columns);
  matrix weights = adjoint(part_of(above, 0, 0, above.rows, count));
  multiply(&rows, -1, &weights, &above);
}

static int small_cholesky(number *a, int64_t order, int64_t stride) {
  for (int64_t i = 0; i < order; i++) {
    number *row = a + i * stride;
    if (!(__real__ row[i] > 0)) return (int)i + 1;
    real root = sqrt(__real__ row[i]);
    row[i] = root;
    SCALAR_FOR (int64_t j = i + 1; j < order; j++) row[j] /= root;
    for (int64_t k = i + 1; k < order; k++)
      SCALAR_FOR (int64_t j = k; j < order; j++)
        a[k * stride + j] -= conjugate_if(true, row[k]) * row[j];
  }
  return 0;
}

static int cholesky(const matrix *whole) {
  matrix u = *whole;
  int64_t order = u.rows;
  if (order <= LEAF_ORDER) return small_cholesky(u.at, order, u.row_stride);
  for (int64_t i = 0; i < order; i++) {
    int64_t top = i - i % CHOLESKY_ROWS;
    if (i == top) update_rows(u, 0, i, MIN(order - i, CHOLESKY_ROWS));
    update_rows(u, top, i, 1);
    number *row = place_of(u, i, i);
    if (!(__real__ row[0] > 0)) return (int)i + 1;
    real root = sqrt(__real__ row[0]), inverse = 1 / root;
    for (int64_t j = 0; j < order - i; j += NUMBERS)
      store_numbers(row + j, load_numbers(row + j, order - i - j) * inverse, order - i - j);
    row[0] = root;
  }
  return 0;
}

// Each rotation carries one of its two rows on to the next, so a strip of rows stays in registers.
SPECIALIZED void rotate_strip(matrix a, const real *cosines, const real *sines, int step,
                              int vectors) {
  vector carried[4];
  int64_t last = a.rows - 1, row = step > 0 ? 0 : last;
  UNROLLED_FOR (int j = 0; j < vectors; j++)
    carried[j] = load_numbers(place_of(a, row, j * NUMBERS), a.columns - j * NUMBERS);
  for (int64_t i = 0; i < last; i++, row += step) {
    vector c = cosines[MIN(row, row + step)], s = sines[MIN(row, row + step)] * (real)step;
    UNROLLED_FOR (int j = 0; j < vectors; j++) {
      int64_t count = a.columns - j * NUMBERS;
      vector next = load_numbers(place_of(a, row + step, j * NUMBERS), count);
      store_numbers(place_of(a, row, j * NUMBERS), multiply_add(c, carried[j], s * next), count);
      carried[j] = multiply_add(-s, carried[j], c * next);
    }
  }
  UNROLLED_FOR (int j = 0; j < vectors; j++)
    store_numbers(place_of(a, row, j * NUMBERS), carried[j], a.columns - j * NUMBERS);
}

// The same where rows are strided, on `width` columns.
SPECIALIZED void rotate_columns(matrix a, const real *cosines, const real *sines, int step,
                                int width) {
  number carried[8];
  int64_t last = a.rows - 1, row = step > 0 ? 0 : last;
  UNROLLED_FOR (int j = 0; j < width; j++) carried[j] = *place_of(a, row, j);
  for (int64_t i = 0; i < last; i++, row += step) {
    real c = cosines[MIN(row, row + step)], s = sines[MIN(row, row + step)] * (real)step;
    UNROLLED_FOR (int j = 0; j < width; j++) {
      number next = *place_of(a, row + step, j);
      *place_of(a, row, j) = c * carried[j] + s * next;
      carried[j] = c * next - s * carried[j];
    }
  }
  UNROLLED_FOR (int j = 0; j < width; j++) *place_of(a, row, j) = carried[j];
}

static void rotate(const matrix *a, const real *cosines, const real *sines, int step) {
  int64_t j = 0;
  if (a->column_stride == 1)
    UNROLLED_FOR (int vectors = 4; vectors; vectors--)
      for (; j + (vectors - 1) * NUMBERS < a->columns; j += vectors * NUMBERS)
        rotate_strip(part_of(*a, 0, j, a->rows, a->columns - j), cosines, sines, step, vectors);
  UNROLLED_FOR (int width = 8; width; width /= 2)
    for (; j + width <= a->columns; j += width)
      rotate_columns(part_of(*a, 0, j, a->rows, width), cosines, sines, step, width);
}

#define VARIANT_OF(name) VARIANT(name)
const matrix_kernels VARIANT_OF(MATRIX_KERNELS) = {multiply, apply_triangle, multiply_hermitian,
                                                   cholesky, rotate};
