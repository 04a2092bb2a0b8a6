// Bitcasts, which may split an element into several or join several into one.
#include "import/translate.h"
#include "ops/promote.h"

static ints without_last(ints shape) { return ints_part(shape, 0, shape.count - 1); }

static value piece_of(graph *g, value pieces, int64_t index) {
  value piece = op_slice_axis(g, pieces, rank_of(g, pieces) - 1, index, 1);
  return op_reshape(g, piece, without_last(shape_of(g, pieces)));
}

// A bool counts as one bit, as it does in StableHLO.
static int bit_width(frit_dtype dtype) { return dtype == FRIT_BOOL ? 1 : 8 * dtypes[dtype].size; }

// The real x as unsigned integers or bools along a new last axis, least significant first.
static value split_bits(graph *g, value x, frit_dtype narrow) {
  frit_dtype wide = dtype_unsigned(dtype_of(g, x));
  ints shape = ints_join(g, shape_of(g, x), INTS(bit_width(wide) / bit_width(narrow)));
  value spread = op_broadcast(g, op_bitcast(g, x, wide), shape, ints_range(g, 0, shape.count - 1));
  value shifts =
      op_mul(g, op_iota(g, wide, shape, shape.count - 1), op_integer(g, wide, bit_width(narrow)));
  value shifted = op_shr(g, spread, shifts);
  if (narrow == FRIT_BOOL) shifted = op_and(g, shifted, op_integer(g, wide, 1));
  return op_convert(g, shifted, narrow);
}

// The reverse: the last axis becomes the bits of one unsigned integer.
static value join_bits(graph *g, value pieces, frit_dtype wide) {
  frit_dtype narrow = dtype_of(g, pieces);
  if (narrow != FRIT_BOOL) pieces = op_bitcast(g, pieces, dtype_unsigned(narrow));
  value joined = op_convert(g, piece_of(g, pieces, 0), wide);
  for (int i = 1; i < bit_width(wide) / bit_width(narrow); i++) {
    value piece = op_convert(g, piece_of(g, pieces, i), wide);
    joined = op_or(g, joined, op_shl(g, piece, op_integer(g, wide, i * bit_width(narrow))));
  }
  return joined;
}

// Between complex types, the parts are what is split or joined.
static value bitcast_complex(const source_op *o, value x, const tensor_type *to) {
  graph *g = o->g;
  if (to->dtype == FRIT_C64) {
    ints shape = ints_join(g, shape_of(g, x), INTS(1));
    values parts = VALUES(op_reshape(g, op_real(g, x), shape), op_reshape(g, op_imag(g, x), shape));
    value halves = split_bits(g, op_concatenate(g, parts, shape.count - 1), FRIT_U32);
    halves = op_bitcast(g, halves, FRIT_F32);
    return op_complex(g, piece_of(g, halves, 0), piece_of(g, halves, 1));
  }
  value low = op_convert(g, op_bitcast(g, op_real(g, x), FRIT_U32), FRIT_U64);
  value high = op_convert(g, op_bitcast(g, op_imag(g, x), FRIT_U32), FRIT_U64);
  value parts = op_or(g, low, op_shl(g, high, op_integer(g, FRIT_U64, 32)));
  parts = op_bitcast(g, parts, FRIT_F64);
  return op_complex(g, piece_of(g, parts, 0), piece_of(g, parts, 1));
}

values translate_bitcast(const source_op *o) {
  graph *g = o->g;
  value x = o->in.at[0];
  const tensor_type *from = type_of(g, x), *to = source_result(o);
  int from_bits = bit_width(from->dtype), to_bits = bit_width(to->dtype);
  source_require(o, dtype_is(from->dtype, KIND_COMPLEX) == dtype_is(to->dtype, KIND_COMPLEX),
                 "both types must be complex, or neither");
  if (from_bits == to_bits) return only(o, op_bitcast(g, x, to->dtype));
  if (from_bits < to_bits)
    source_require(o, from->rank && from->shape[from->rank - 1] == to_bits / from_bits,
                   "the last axis must hold the bits of one result");
  if (dtype_is(to->dtype, KIND_COMPLEX)) return only(o, bitcast_complex(o, x, to));
  frit_dtype bits = to->dtype == FRIT_BOOL ? FRIT_BOOL : dtype_unsigned(to->dtype);
  value cast = from_bits < to_bits ? join_bits(g, x, bits) : split_bits(g, x, bits);
  return only(o, op_bitcast(g, cast, to->dtype));
}
