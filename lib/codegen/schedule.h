// The loops of a stage: which there are, which is vectorised and how wide, and which make its rows.
#pragma once

#include "codegen/evaluate.h"

enum { MOST_AXES = 2 * FRIT_MAX_RANK, MOST_CUTS = 6 };

// What a stage goes over. Flat positions along the kept axes are independent of each other. Along
// the serial axes they are not: those of a reduction, or the windows of a scatter.
typedef struct {
  stage_kind kind;
  const op *root; // a reduction, cumulative op, insert or scatter; NULL for a map
  ints kept, serial;
  int64_t batches; // a scatter's leading serial positions, which each have their own part of it
} domain;

typedef struct {
  int64_t first, end;
} stretch;

typedef struct {
  int count, kept_count; // the kept axes come first
  int64_t extents[MOST_AXES];
  int vector_axis;  // or -1
  int lanes, width; // in a turn of its loop, and in a register
  // The vector axis has this many elements to a step, when shorter axes have been folded into it.
  int fold;
  // Steps along the vector axis, ascending, at which one part of a concatenation or pad gives way
  // to another. Between them the code is for one part alone.
  int cut_count;
  int64_t cuts[MOST_CUTS + 1];
  stretch middle; // has no cut, even where there are too many to list
  int edge_axis;  // or -1: a kept axis whose last step has code of its own, so the rest needs no
                  // masks
  // The last kept axes, when they have been taken out to be unrolled.
  int unroll;
  // The leading axes that make up the stage's rows. If the vector axis is one, it is the only one,
  // and a row is `steps_per_row` of its steps. For a scatter they are serial axes.
  int row_axes;
  int64_t steps_per_row;
  int64_t rows;
  double nanoseconds;
} schedule;

// Goes through the stage's body once, at these flat positions.
typedef void (*body_prober)(evaluator *e, const domain *d, const affine *kept,
                            const affine *serial);

// The rows are a multiple of `granules`, which has no effect on the bits of the results.
schedule choose_schedule(graph *g, const op *stage, const domain *d, body_prober body,
                         const vec_target *target, int64_t granules);

// The flat position along the axes [first, first + count), from a position along each.
const affine *flat_position(indexer *x, const schedule *s, indices positions, int first, int count);
