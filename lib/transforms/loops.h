// What passes can know of a while loop.
#pragma once

#include "ir/graph.h"

// Of `for (i = a; i < b; i++)` with constant a and b, when it starts from `in`; otherwise -1.
int64_t turn_count(graph *g, const op *loop, values in);

// For each carry, whether every turn sets another row of it until all are set, and none reads it.
// JAX writes the outputs of a scan so.
bool *overwritten_carries(graph *g, const op *loop);
