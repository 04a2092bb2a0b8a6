// The parts of the split-complex pass.
#pragma once

#include "ops/complex.h"
#include "ops/rewrite.h"

// Of a new value. A real one is both.
parts parts_of(graph *g, value v);

// A packed array is real, with the parts side by side, as callers and routines hold them. The
// rewriter's context maps each value that was unpacked to where it came from.
value pack(rewriter *r, value v);
value unpack(rewriter *r, value packed, const tensor_type *type);

value split_dot(rewriter *r, const op *old, values in);
