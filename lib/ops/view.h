// What views do to indices, and what can be known of a value by looking through them.
#pragma once

#include "ir/graph.h"

// For every view but a reshape. The operand's index starts at `starts`, and each step along the
// result's axis i moves it by steps[i] along the axis sources[i], unless that is -1.
typedef struct {
  int sources[FRIT_MAX_RANK];
  int64_t steps[FRIT_MAX_RANK], starts[FRIT_MAX_RANK];
} axis_map;

axis_map view_axis_map(graph *g, const op *view);

// A value as strides, in elements, over a dense base. An axis of extent 1 has stride 0.
typedef struct {
  value base;
  int64_t offset, strides[FRIT_MAX_RANK];
} strided_view;

// Looks through as many views as strides can express, up to MAX_VIEW_CHAIN.
enum { MAX_VIEW_CHAIN = 8 };
strided_view strided_view_of(graph *g, value v);

// The value whose memory `v` is: itself, but for reshapes.
value without_reshapes(graph *g, value v);

// The scalar that fills `v`, or NO_VALUE.
value splat_of(graph *g, value v);

// Whether one constant fills `v`.
bool constant_of(graph *g, value v, scalar *constant);
bool integer_of(graph *g, value v, int64_t *number);

// Whether each element of `v` is its own index along `axis`.
bool is_iota(graph *g, value v, int axis);

// The leading axes of a gather or scatter along which each window keeps to its own row of the
// array.
ints batch_shape_of(graph *g, const op *o);
