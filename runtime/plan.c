// A call's scratch holds the table of addresses, the shared scratch, and then for each thread its
// tile and its workspace.
#include "runtime/plan.h"

#include <string.h>
#include <sys/param.h>

#include "runtime/ieee.h"
#include "runtime/pool.h"

enum {
  TILES_PER_SWEEP =
      16, // that a thread takes at once; a lone stage runs them without a chance to cancel
  // Asking the watch costs as much as a turn of a tiny loop, so a plan with little scratch, whose
  // turns cannot be long, asks less often.
  SMALL_SCRATCH = 64 << 10,
  SMALL_STEPS_PER_ASK = 64,
};

typedef struct {
  const rt_plan *plan;
  char **slots;
  int threads;
  const rt_watch *watch;
  int steps_to_ask;
} run;

typedef struct {
  const run *run;
  const rt_kernel *kernel;
  _Atomic rt_status status;
} parallel_kernel;

static size_t table_bytes(const rt_plan *plan) {
  return ((size_t)plan->slot_count * sizeof(char *) + RT_ALIGNMENT - 1) & -(size_t)RT_ALIGNMENT;
}

static size_t thread_bytes(const rt_plan *plan) {
  return (size_t)(plan->tile_bytes + plan->workspace_bytes);
}

size_t rt_plan_scratch_size(const rt_plan *plan, int threads) {
  return table_bytes(plan) + (size_t)plan->shared_bytes +
         (size_t)MAX(MIN(threads, plan->threads), 1) * thread_bytes(plan);
}

static char *address_of(const run *r, rt_place place) {
  return r->slots[place.slot] + place.offset;
}

// Takes the granules [begin, end) through every stage.
static inline rt_status run_tile(const run *r, const rt_kernel *kernel, int64_t begin, int64_t end,
                                 int thread) {
  char *tile = r->slots[RT_SLOT_TILE] + (size_t)thread * thread_bytes(r->plan);
  void *buffers[RT_MAX_BUFFERS];
  for (const rt_stage *s = kernel->stages; s < kernel->stages + kernel->stage_count; s++) {
    for (int64_t i = 0; i < s->place_count; i++) {
      rt_place place = s->places[i];
      buffers[i] = place.slot == RT_SLOT_TILE ? tile + (place.offset - begin * place.granule_bytes)
                                              : address_of(r, place);
    }
    rt_routine routine = atomic_load_explicit(&s->entry->routine, memory_order_acquire);
    if (routine(buffers, begin * s->rows_per_granule, end * s->rows_per_granule,
                s->entry->parameters, tile + r->plan->tile_bytes))
      return RT_FAILED;
  }
  return RT_DONE;
}

static bool is_cancelled(const run *r) {
  return r->watch && r->watch->is_cancelled(r->watch->context);
}

static bool is_cancelled_at_step(run *r) {
  if (!r->watch || --r->steps_to_ask > 0) return false;
  r->steps_to_ask = r->plan->shared_bytes < SMALL_SCRATCH ? SMALL_STEPS_PER_ASK : 1;
  return is_cancelled(r);
}

static bool needs_tiles(const rt_kernel *kernel) {
  if (kernel->stage_count != 1) return true;
  for (int64_t i = 0; i < kernel->stages->place_count; i++)
    if (kernel->stages->places[i].slot == RT_SLOT_TILE) return true;
  return false;
}

static void run_sweep(void *context, int64_t first, int64_t last, int thread) {
  parallel_kernel *p = context;
  const rt_kernel *kernel = p->kernel;
  int64_t size = kernel->granules_per_tile, end = MIN(last * size, kernel->granules);
  int64_t step = needs_tiles(kernel) ? size : (last - first) * size;
  for (int64_t begin = first * size; begin < end; begin += step) {
    if (atomic_load_explicit(&p->status, memory_order_relaxed)) return;
    rt_status status = run_tile(p->run, kernel, begin, MIN(begin + step, end), thread);
    if (!status && thread == 0 && is_cancelled(p->run)) status = RT_CANCELLED;
    if (status) atomic_store_explicit(&p->status, status, memory_order_relaxed);
  }
}

__attribute__((noinline)) static rt_status run_tiles(const run *r, const rt_kernel *kernel) {
  parallel_kernel p = {r, kernel};
  int64_t tiles = (kernel->granules + kernel->granules_per_tile - 1) / kernel->granules_per_tile;
  int threads = rt_pool_threads_for(kernel->threads);
  rt_pool_run(tiles, TILES_PER_SWEEP, MIN(threads, r->threads), run_sweep, &p);
  return p.status;
}

static rt_status run_block(run *r, const rt_block *block);

static void swap_variables(run *r, const rt_step *loop) {
  for (int64_t i = 0; i < loop->swap_count; i++) {
    char **pair = &r->slots[loop->swaps[i].slot], *read = pair[0];
    pair[0] = pair[1];
    pair[1] = read;
  }
}

static rt_status run_turns(run *r, const rt_step *loop) {
  for (;;) {
    rt_status status = run_block(r, &loop->blocks[0]);
    if (status || !*address_of(r, loop->selector)) return status;
    status = run_block(r, &loop->blocks[1]);
    if (status) return status;
    swap_variables(r, loop);
    if (is_cancelled_at_step(r)) return RT_CANCELLED;
  }
}

__attribute__((noinline)) static rt_status run_while(run *r, const rt_step *loop) {
  const rt_swap *end = loop->swap_count ? loop->swaps + loop->swap_count : loop->swaps;
  for (const rt_swap *swap = loop->swaps; swap != end; swap++) {
    r->slots[swap->slot] = address_of(r, swap->home);
    r->slots[swap->slot + 1] = address_of(r, swap->spare);
  }
  rt_status status = run_turns(r, loop);
  for (const rt_swap *swap = loop->swaps; swap != end; swap++) {
    char *home = address_of(r, swap->home);
    if (r->slots[swap->slot] != home) memcpy(home, r->slots[swap->slot], (size_t)swap->bytes);
  }
  return status;
}

static rt_status run_case(run *r, const rt_step *step) {
  uint32_t index;
  memcpy(&index, address_of(r, step->selector), sizeof index);
  return run_block(r, &step->blocks[MIN(index, step->block_count - 1)]);
}

static inline rt_status run_step(run *r, const rt_step *step) {
  if (step->kind != RT_KERNEL)
    return step->kind == RT_WHILE ? run_while(r, step) : run_case(r, step);
  const rt_kernel *kernel = &step->kernel;
  if (kernel->granules > kernel->granules_per_tile) return run_tiles(r, kernel);
  return kernel->granules ? run_tile(r, kernel, 0, kernel->granules, 0) : RT_DONE;
}

static rt_status run_block(run *r, const rt_block *block) {
  for (int64_t i = 0; i < block->count; i++) {
    if (i && is_cancelled_at_step(r)) return RT_CANCELLED;
    rt_status status = run_step(r, &block->steps[i]);
    if (status) return status;
  }
  return RT_DONE;
}

// There are too few addresses for a call of memcpy to pay.
__attribute__((no_builtin("memcpy"))) static void fill_slots(const rt_plan *plan,
                                                             void *const *arguments, char **slots) {
  slots[RT_SLOT_SHARED] = (char *)slots + table_bytes(plan);
  slots[RT_SLOT_TILE] = slots[RT_SLOT_SHARED] + plan->shared_bytes;
  char **next = slots + RT_FIRST_INPUT;
#pragma clang loop vectorize(disable) unroll(disable)
  for (int64_t i = 0; i < plan->input_count + plan->output_count; i++) *next++ = arguments[i];
#pragma clang loop vectorize(disable) unroll(disable)
  for (int64_t i = 0; i < plan->constant_count; i++) *next++ = (char *)plan->constants[i];
}

static int threads_with_room(const rt_plan *plan, size_t scratch_size) {
  if (plan->threads < 2 || !thread_bytes(plan)) return (int)MIN(plan->threads, RT_MAX_THREADS);
  size_t room = scratch_size - table_bytes(plan) - (size_t)plan->shared_bytes;
  return (int)MIN(room / thread_bytes(plan), RT_MAX_THREADS);
}

rt_status rt_plan_run(const rt_plan *plan, void *const *arguments, void *scratch,
                      size_t scratch_size, const rt_watch *watch) {
  uint64_t host_mode = rt_ieee_enter();
  run r = {plan, scratch, threads_with_room(plan, scratch_size), watch, .steps_to_ask = 8};
  fill_slots(plan, arguments, r.slots);
  rt_status status = run_block(&r, &plan->main);
  rt_ieee_leave(host_mode);
  return status;
}
