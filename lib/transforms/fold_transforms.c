// The FFT routine takes a row in each lane of a vector, and shares rows out among threads. So a few
// long rows are each folded into a matrix, whose columns and then rows are transformed.
#include <complex.h>
#include <math.h>
#include <string.h>

#include "ops/fft.h"
#include "ops/promote.h"
#include "ops/rewrite.h"
#include "transforms/passes.h"

#pragma STDC CX_LIMITED_RANGE ON

enum { FEW_ROWS = 4, LEAST_LENGTH = 2048, MOST_LENGTH = 1 << 30, LEAST_SIDE = 8 };

// The shorter side of the squarest matrix, or 0.
static int64_t matrix_width(int64_t length) {
  for (int64_t side = (int64_t)sqrt((double)length); side >= LEAST_SIDE; side--)
    if (length % side == 0) return side;
  return 0;
}

static double complex *roots_of_unity(graph *g, int64_t count, long double turn) {
  double complex *roots = NEW(g->job, double complex, count);
  for (int64_t i = 0; i < count; i++) roots[i] = (double complex)cexpl(2 * M_PIl * I * turn * i);
  return roots;
}

// Element (i, j) is root i * j of height * width: a coarse root times a fine one.
static value twiddles(graph *g, frit_dtype dtype, int64_t height, int64_t width, int sign) {
  const tensor_type *type = type_get(g, dtype, INTS(height, width));
  const double complex *coarse = roots_of_unity(g, width, (long double)sign / width);
  const double complex *fine = roots_of_unity(g, height, (long double)sign / type->count);
  blob *table = blob_create(g->job, (size_t)type_bytes(type));
  for (int64_t i = 0; i < height; i++)
    for (int64_t j = 0, whole = 0, rest = 0; j < width; j++, rest += i) {
      if (rest >= height) rest -= height, whole++;
      double complex root = coarse[whole] * fine[rest];
      if (dtype == FRIT_C64)
        ((float complex *)table->bytes)[i * width + j] = (float complex)root;
      else
        ((double complex *)table->bytes)[i * width + j] = root;
    }
  return op_data(g, type, table);
}

static value flipped(graph *g, value x) { return op_transpose(g, x, INTS(0, 2, 1)); }

// Of complex rows.
static value folded_transform(graph *g, value x, fft_kind kind, int64_t width) {
  ints shape = shape_of(g, x);
  int64_t height = shape.at[1] / width;
  value matrix = op_reshape(g, x, INTS(shape.at[0], height, width));
  matrix = flipped(g, op_fft(g, flipped(g, matrix), kind, INTS(height)));
  value factors = twiddles(g, dtype_of(g, x), height, width, kind == FFT_FORWARD ? -1 : 1);
  matrix = op_mul(g, matrix, op_broadcast_to(g, factors, shape_of(g, matrix)));
  return op_reshape(g, flipped(g, op_fft(g, matrix, kind, INTS(width))), shape);
}

static value whole_spectrum(graph *g, value half, int64_t length) {
  value mirror = op_reverse(g, op_slice_axis(g, half, 1, 1, (length - 1) / 2), INTS(1));
  mirror = op_complex(g, op_real(g, mirror), op_neg(g, op_imag(g, mirror)));
  return op_concatenate(g, VALUES(half, mirror), 1);
}

static value transform_rows(graph *g, value x, fft_kind kind, int64_t length, int64_t width) {
  if (kind == FFT_REAL_INVERSE)
    return op_real(g, folded_transform(g, whole_spectrum(g, x, length), FFT_INVERSE, width));
  if (kind != FFT_REAL_FORWARD) return folded_transform(g, x, kind, width);
  x = op_convert(g, x, dtype_complex(dtype_of(g, x)));
  return op_slice_axis(g, folded_transform(g, x, FFT_FORWARD, width), 1, 0, length / 2 + 1);
}

static values fold_transform(rewriter *r, const op *old, values in) {
  graph *g = r->g;
  if (old->code != OP_CALL || strcmp(old->target, FFT_TARGET) != 0 || in.count != 1 ||
      old->attributes[0].count != 2 || old->out.count != 1)
    return rewrite_copy(r, old, in);
  int64_t kind = old->attributes[0].at[0], length = old->attributes[0].at[1];
  int64_t width = length >= LEAST_LENGTH && length <= MOST_LENGTH ? matrix_width(length) : 0;
  const tensor_type *type = type_of(g, in.at[0]);
  if (!width || !type->count || fft_result_type(g, type, kind, length) != old->results.at[0])
    return rewrite_copy(r, old, in);
  int64_t columns = type->shape[type->rank - 1], rows = type->count / columns;
  if (rows > FEW_ROWS) return rewrite_copy(r, old, in);
  value result = transform_rows(g, op_reshape(g, in.at[0], INTS(rows, columns)), (fft_kind)kind,
                                length, width);
  return values_of(g, op_reshape(g, result, type_shape(old->results.at[0])));
}

void fold_transforms(graph *g) {
  if (g->has_complex && g->has_built[OP_CALL]) rewrite_function(g, fold_transform, NULL);
}
