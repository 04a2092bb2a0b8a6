// A function for each primitive, and the composites that everything needs. Those that would change
// nothing return their operand.
#pragma once

#include "ops/build.h"

value op_constant(graph *g, frit_dtype dtype, scalar s);
value op_data(graph *g, const tensor_type *type, blob *bytes); // the graph holds the blob
value op_empty(graph *g, const tensor_type *type);
value op_iota(graph *g, frit_dtype dtype, ints shape, int axis);

// The scalar constant at a flat position in an OP_DATA.
value op_data_element(graph *g, const op *data, int64_t position);

// One number in every element of a type, or of the type of `x`.
value op_full(graph *g, const tensor_type *type, double number);
value op_like(graph *g, value x, double number);
value op_integer(graph *g, frit_dtype dtype, int64_t number);
value op_integer_like(graph *g, value x, int64_t number);

// The scalar that OP_ADD, OP_MUL, OP_MAX or OP_MIN leaves any other unchanged with.
scalar identity_of(opcode combiner, frit_dtype dtype);

// Scalar operands are broadcast to the shape of the others.
value op_elementwise(graph *g, opcode code, values in);

// op_exp(g, x), op_add(g, x, y) and so on.
#define PRIMITIVE(...)
#define UNARY(NAME, name, ...)                                                                     \
  static inline value op_##name(graph *g, value x) {                                               \
    return op_elementwise(g, OP_##NAME, VALUES(x));                                                \
  }
#define BINARY(NAME, name, ...)                                                                    \
  static inline value op_##name(graph *g, value x, value y) {                                      \
    return op_elementwise(g, OP_##NAME, VALUES(x, y));                                             \
  }
#include "dialects/primitives.def"

value op_abs(graph *g, value x);
value op_real(graph *g, value x); // these two take real types too
value op_imag(graph *g, value x);
value op_select(graph *g, value condition, value yes, value no);
value op_convert(graph *g, value x, frit_dtype dtype);
value op_bitcast(graph *g, value x, frit_dtype dtype);

value op_reshape(graph *g, value x, ints shape);
value op_broadcast(graph *g, value x, ints shape, ints axes); // the axes may be in any order
value op_broadcast_to(graph *g, value x, ints shape);         // aligns the last axes, as NumPy does
value op_transpose(graph *g, value x, ints order);
value op_move_axis(graph *g, value x, int from, int to);
value op_slice(graph *g, value x, ints starts, ints steps, ints shape);
value op_slice_axis(graph *g, value x, int axis, int64_t start, int64_t count);
value op_reverse(graph *g, value x, ints axes);
value op_windows(graph *g, value x, ints axes, ints sizes, ints strides, ints dilations);
value op_insert(graph *g, value base, value update, ints starts, ints steps);
value op_concatenate(graph *g, values parts, int axis);

// Low and high may be negative, which cuts.
value op_pad(graph *g, value x, value fill, ints low, ints high, ints interior);

// `code` is one of the reductions that have no body. The axes ascend.
value op_reduce(graph *g, opcode code, value x, ints axes);
value op_cumulative(graph *g, opcode code, value x, int axis);
value op_dot(graph *g, value a, value b, int batch, int contracted);
value op_gather(graph *g, value x, values starts, ints axes, ints sizes);

// A dot as a stack of products of m by k and k by n.
typedef struct {
  int64_t batches, m, n, k;
} dot_extents;
dot_extents dot_extents_of(graph *g, value a, value b, int batch, int contracted);

// A body that is one binary op on two scalars of `dtype`. For OP_YIELD, it gives the second.
MlirBlock binary_body(graph *g, opcode code, frit_dtype dtype);

// Combines with a binary op, or for OP_YIELD replaces.
value op_scatter(graph *g, value x, value updates, values starts, ints axes, opcode combiner);

// The shape of each window that an OP_SCATTER writes.
ints scatter_window(graph *g, const op *scatter);

values op_scan(graph *g, values in, int carries, int64_t length, bool is_reversed, MlirBlock body);

// Row `index` of x, and x with that row replaced. The scalar index must be in range.
value op_row(graph *g, value x, value index);
value op_set_row(graph *g, value x, value index, value row);
