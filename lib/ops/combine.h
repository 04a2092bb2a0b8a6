// Ops that combine elements with a scalar body. The composites that take a body only read it, so
// one body may serve several. One that is not closed and elementwise runs as in ops/in_turn.h.
#pragma once

#include "ops/basic.h"
#include "ops/rewrite.h"

values all_reshaped(graph *g, values arrays, ints shape);

// Applies the body to each element of arrays of one shape.
values apply_body(graph *g, MlirBlock body, values arrays);

// The rule behind it. What depends only on constants stays a scalar.
values rewrite_elementwise(rewriter *r, const op *old, values in);

// The arrays, converted to the dtypes of the body's first arguments.
values body_operands(graph *g, const char *user, MlirBlock body, values arrays);

// The reduction without a body, such as OP_REDUCE_SUM, that does what the body does, or OP_REDUCE.
opcode body_reduction(graph *g, MlirBlock body);

// Whether the scalar is a constant that such a reduction leaves any element unchanged with.
bool is_identity(graph *g, opcode reduction, value initial);

// StableHLO's reduce: the axes may be in any order, and the arrays take the body's dtypes.
values op_reduce_with(graph *g, values arrays, values initials, ints axes, MlirBlock body);

// OP_SCATTER, where the arrays and updates take the body's dtypes.
values op_scatter_with(graph *g, values arrays, values updates, values starts, ints axes,
                       MlirBlock body);

// Each element combined with all that come before it along the axis.
values op_cumulative_with(graph *g, values arrays, int axis, MlirBlock body);

// i32 if that can count to `extent`, and otherwise i64.
frit_dtype index_dtype(int64_t extent);

// The position of the first greatest or least element along an axis. NaN beats any number.
value op_argmax(graph *g, value x, int axis, frit_dtype dtype);
value op_argmin(graph *g, value x, int axis, frit_dtype dtype);
