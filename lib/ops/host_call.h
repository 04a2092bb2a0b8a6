// Calls of the routines that the host registers.
#pragma once

#include <frit/custom_call.h>

#include "ops/basic.h"

typedef struct host_routine {
  frit_custom_routine *run;
  void *user;
  struct host_routine *next;
  char name[];
} host_routine;

frit_error *host_routine_register(const char *name, frit_custom_routine *run, void *user);

// Fails, with the name, if there is none.
const host_routine *host_routine_find(graph *g, const char *name);

typedef struct {
  const char *name;
  types results;
  const ints *orders; // for each operand, then result, its axes from the outermost in memory
  const frit_attribute *attributes;
  int attribute_count;
  bool has_effect; // a call without results has one anyway
} host_call;

// Without `orders`, every array is row-major.
values op_host_call(graph *g, values in, const host_call *call);

// What that OP_CALL passes to the routine, but for the arrays' data, in `keeper`. The results come
// straight after the operands. Fails if the op's parameters do not describe its arrays.
frit_custom_arguments host_call_arguments(graph *g, const op *call, job *keeper);
