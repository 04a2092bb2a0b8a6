// Calls of LAPACK routines, which ops/linalg.h and the importer are built on.
#pragma once

#include "ops/basic.h"

typedef enum {
#define LAPACK(NAME, ...) LAPACK_##NAME,
#include "runtime/lapack/lapack.def"
  LAPACK_NONE
} lapack_code;

// Checks the operands, which are f32, f64 or complex. The parameters are those of lapack.def.
values op_lapack(graph *g, lapack_code code, values in, ints parameters);

// An OP_CALL has one parameter more, the dtype, since its complex arrays will become real ones.
// This leaves that out.
ints lapack_parameters(lapack_code code, ints parameters);

// What an OP_CALL's target names. Any such call maps over its operands' leading axes.
lapack_code lapack_find(const char *target);

// Fails unless the operands and parameters suit the routine.
types lapack_result_types(graph *g, lapack_code code, types in, ints parameters);

// How many leading axes a call with this first operand maps over.
int lapack_batch_rank(lapack_code code, const tensor_type *first);
