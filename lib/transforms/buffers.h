// A fused graph with its memory planned: what runs in which order, and where each value lies.
#pragma once

#include "ops/stage.h"
#include "runtime/plan.h"

typedef struct {
  int first, last; // 0 before they are known
} span;

typedef struct buffer {
  int64_t bytes;
  rt_place place;
  bool is_placed;        // from the start, as an argument is
  struct buffer *alias;  // if set, this buffer is that one
  struct kernel *kernel; // the one that uses it, if there is just one and it has tiles
  span in_use, in_tile;  // the times of the kernels that use it, and of the stages
} buffer;

static inline buffer *real_buffer(buffer *b) {
  while (b->alias) b = b->alias;
  return b;
}

typedef struct {
  buffer *buffer;
  bool writes;
  // Cut the task and the buffer into this many equal parts, or any divisor of it, and each part of
  // the task touches only the same part of the buffer.
  int64_t granules;
} buffer_access;

typedef struct {
  LIST(struct task *) tasks;
  LIST(struct kernel *) kernels; // the tasks again, grouped and in their final order
} task_list;

typedef struct {
  int64_t slot;
  buffer *home, *spare;
} swapped_carry;

// A stage, control flow, or with no op a copy from its first buffer to its second.
typedef struct task {
  const op *op;
  LIST(buffer_access) accesses;   // for a stage, its operands and then its results
  int64_t granules;               // into how many equal parts its work can be cut
  int64_t most_tiles, best_tiles; // for a routine that needs rows by the dozen; otherwise 0
  double work;                    // of generated code
  double turn_work;               // the same, for one turn of its loop
  bool stands_alone;
  int time;
  task_list *bodies;
  buffer *selector;
  LIST(swapped_carry) swaps;
} task;

// Stages that go through their data together, a tile at a time; or one piece of control flow.
typedef struct kernel {
  LIST(task *) tasks;
  int64_t granules, granules_per_tile; // both 1 for a single task
  map accesses;                        // from a buffer to the kernel's access as a whole
  int position;
  bool is_needed; // a later kernel must stay later
} kernel;

typedef struct {
  task_list main;
  LIST(blob *) constants;
  int64_t slot_count, shared_bytes, tile_bytes;
} buffer_plan;

// The first bytes of the shared scratch hold the flag of a loop stage.
enum { LOOP_FLAG_BYTES = RT_ALIGNMENT };

buffer_plan make_buffer_plan(graph *g);

// Writes the plan onto the ops, as attributes.
void show_buffer_plan(graph *g, const buffer_plan *plan);

static inline bool is_stage_task(const task *t) { return !t->op || t->op->code == OP_STAGE; }

// Whether the task reads each element of `old` just before it writes the same element of `new`.
bool replaces_elementwise(graph *g, const task *t, buffer *old, buffer *new);

// The steps of make_buffer_plan.
void assign_buffers(graph *g, buffer_plan *plan);
void find_granules(graph *g, task *stage);
void group_kernels(graph *g, task_list *list);
void place_buffers(graph *g, buffer_plan *plan);
