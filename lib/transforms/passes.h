// The passes over a graph. Each is one file, and can run alone under `frit opt`.
#pragma once

#include "ir/graph.h"

// A few long Fourier transforms become many short ones.
void fold_transforms(graph *g);

// Complex arrays become pairs of real ones. Arguments, results, and the operands and results of
// calls become real arrays with a last axis of 2, which lie the same way in memory.
void split_complex(graph *g);

// Stacks of tiny factorisations and solves become elementwise ops.
void unroll_solves(graph *g);

// Scans become while loops.
void lower_scans(graph *g);

// Folds what is known at compile time.
void simplify(graph *g);

// Takes products of a loop's input rows with fixed weights out of the loop.
void hoist_products(graph *g);

// Gives a loop aligned copies of the arguments that it multiplies by.
void copy_weights(graph *g);

// Leaves only the ops that fusion knows, in the forms that run best.
void expand(graph *g);

// Small vectors and matrices that are stacked, and then taken apart, become an array a component.
void split_components(graph *g);

// Puts every op but control flow into a stage.
void fuse(graph *g);

// Adds the copies that updates in place need, groups stages into kernels, and gives each value a
// place. Annotates the ops with all of it.
void plan_buffers(graph *g);

typedef struct {
  const char *name, *summary;
  void (*run)(graph *g);
} pass;

// In the order of the pipeline.
extern const pass passes[];
extern const int pass_count;

// Keeps none of the memory that the pass works in.
void run_pass(graph *g, const pass *p);
