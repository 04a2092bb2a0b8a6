// A compiled program: a list of steps, each a kernel or control flow. Plans are immutable, but for
// the routine in an entry, and any number of threads may run one at once.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "runtime/routine.h"

// A call has a table of addresses. After these come the inputs, the outputs, the constants, and
// two slots for each loop variable that is not updated in place.
enum {
  RT_SLOT_SHARED, // the call's scratch
  RT_SLOT_TILE,   // the running thread's scratch, which holds one tile of a value
  RT_FIRST_INPUT,
};

typedef struct {
  int64_t slot, offset;
  // In RT_SLOT_TILE, the bytes per granule. The address is moved back by the granules before the
  // tile, so that a stage indexes a tile as it would the whole value.
  int64_t granule_bytes;
} rt_place;

// The routine may be replaced, at any time, by a faster one that gives the same bits.
typedef struct {
  _Atomic(rt_routine) routine;
  const void *parameters;
} rt_entry;

typedef struct {
  const rt_entry *entry;
  int64_t rows_per_granule;
  int64_t place_count;
  const rt_place *places;
} rt_stage;

// A parallel loop over tiles of granules. Each tile goes through all the stages in turn.
typedef struct {
  int64_t granules, granules_per_tile;
  int64_t threads; // the most that its work pays for, whatever its tiles
  int64_t stage_count;
  const rt_stage *stages;
} rt_kernel;

typedef struct {
  int64_t count;
  const struct rt_step *steps;
} rt_block;

// A loop variable that the body reads from `slot` and writes to `slot + 1`. The two addresses
// start as `home` and `spare`, and swap after each turn. The last value ends in `home`.
typedef struct {
  int64_t slot, bytes;
  rt_place home, spare;
} rt_swap;

typedef enum {
  RT_KERNEL,
  RT_WHILE, // run blocks[0]; stop unless the bool at `selector` is true; run blocks[1]; repeat
  RT_CASE,  // run the block that the i32 at `selector` names, or the last if it names none
} rt_step_kind;

typedef struct rt_step {
  rt_step_kind kind;
  rt_kernel kernel;
  rt_place selector;
  int64_t block_count, swap_count;
  const rt_block *blocks;
  const rt_swap *swaps;
} rt_step;

typedef struct {
  rt_block main;
  int64_t input_count, output_count, constant_count, slot_count;
  const void *const *constants;
  int64_t threads;                                   // the most that any kernel uses
  int64_t shared_bytes, tile_bytes, workspace_bytes; // multiples of RT_ALIGNMENT
} rt_plan;

typedef enum { RT_DONE, RT_CANCELLED, RT_FAILED } rt_status;

// Asked on the calling thread, between kernels and between turns of a loop, whether to give up.
typedef struct {
  bool (*is_cancelled)(void *context);
  void *context;
} rt_watch;

// The scratch that a call needs to use `threads` threads. It holds the table of addresses too.
size_t rt_plan_scratch_size(const rt_plan *plan, int threads);

// Runs the plan in IEEE mode, with as many threads as the scratch has room for, and allocates
// nothing. `arguments` are the inputs, then the outputs, which overlap nothing. `scratch` is
// aligned to RT_ALIGNMENT. `watch` may be NULL.
rt_status rt_plan_run(const rt_plan *plan, void *const *arguments, void *scratch,
                      size_t scratch_size, const rt_watch *watch);
