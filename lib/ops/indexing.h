// Gathers and scatters at any rank. The primitives give windows the rank of the starts and of the
// array together, which may be past the limit when neither of the two is.
#pragma once

#include "ops/basic.h"

// Windows of one size, with starts as for OP_GATHER.
typedef struct {
  values starts;
  ints axes, sizes;
} placed_windows;

// OP_GATHER, with the result reshaped to `shape`.
value op_gather_windows(graph *g, value x, placed_windows w, ints shape);

// As op_scatter_with. The updates have the windows' elements in order, in any shape.
values op_scatter_windows(graph *g, values arrays, values updates, placed_windows w,
                          MlirBlock body);

// Into [0, most], where `most` may be past what the start's type holds.
value op_clamp_start(graph *g, value start, int64_t most);
