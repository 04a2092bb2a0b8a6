// OP_CALL: LAPACK, the FFT, and the routines that the host registers.
#pragma once

#include "ir/graph.h"
#include "runtime/isa.h"
#include "runtime/routine.h"

typedef struct {
  rt_work work;
  const void *parameters; // in `keeper`
  size_t parameter_size;
} planned_call;

// Checks the op against its target, and fails, naming the target, if there is none. Its buffers are
// the op's operands, then its results; a complex array has become a real one with a last axis of 2.
// `keeper` is the executable's memory, and fails as the graph's job does.
planned_call plan_call(graph *g, const op *call, rt_isa isa, job *keeper);

// Why the plan that this thread has just run gave RT_FAILED. Its executable must still exist.
frit_error *host_call_failure(void);
