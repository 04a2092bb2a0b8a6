#include "runtime/library.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "lib/support/numbers.h"
#include "lib/support/slots.h"
#include "runtime/isa.h"
#include "runtime/overlap.h"
#include "runtime/pool.h"
#include "runtime/system.h"

// Every call needs the same scratch.
static slots spare;

// The outputs are sorted in it before the plan runs.
static size_t scratch_size(size_t for_plan, const rt_signature *signature) {
  int64_t size = (int64_t)MAX(for_plan, (size_t)signature->output_count * sizeof(extent));
  return (size_t)round_up(size, size < RT_HUGE_PAGE ? RT_ALIGNMENT : RT_HUGE_PAGE);
}

static void *take_scratch(size_t size) {
  void *scratch = slots_take(&spare);
  if (scratch) return scratch;
  return size < RT_HUGE_PAGE ? aligned_alloc(RT_ALIGNMENT, size) : rt_map_huge_pages(size);
}

static void give_back(void *scratch, size_t size) {
  if (slots_keep(&spare, scratch)) return;
  if (size < RT_HUGE_PAGE)
    free(scratch);
  else
    munmap(scratch, size);
}

static const char *check_each(const rt_signature *signature, void *const *buffers) {
  const rt_port *ports = signature->ports;
  for (int64_t i = 0; i < signature->input_count + signature->output_count; i++) {
    if (!ports[i].bytes) continue;
    if (!buffers[i]) return "a buffer is NULL";
    if ((uintptr_t)buffers[i] & (uintptr_t)(MIN(ports[i].element_size, 8) - 1))
      return "a buffer is not aligned to its elements";
    if (ports[i].donor && buffers[i] != buffers[ports[i].donor - 1])
      return "an output that has a donor must be at the donor's address";
  }
  return NULL;
}

// A donor lies under its output by right. Each does, so any other input that meets one is too many.
static bool has_overlap(const rt_signature *signature, void *const *buffers, extents written) {
  const rt_port *ports = signature->ports;
  int64_t first_output = signature->input_count, allowed = 0;
  for (int64_t i = first_output; i < first_output + signature->output_count; i++) {
    extents_add(&written, extent_of(buffers[i], (size_t)ports[i].bytes));
    allowed += ports[i].donor && ports[i].bytes;
  }
  if (!extents_sort_apart(&written)) return true;
  for (int64_t i = 0; i < first_output; i++)
    allowed -= extents_meet(&written, extent_of(buffers[i], (size_t)ports[i].bytes));
  return allowed < 0;
}

const char *rt_library_call(const rt_library *library, void *const *buffers) {
  if (library->isa > rt_isa_of_host())
    return library->isa == RT_ISA_AVX512 ? "this library needs a CPU with AVX-512"
                                         : "this library needs a CPU with AVX2 and FMA";
  const char *problem = check_each(library->signature, buffers);
  if (problem) return problem;
  const rt_plan *plan = library->plan;
  size_t for_plan = rt_plan_scratch_size(plan, plan->threads > 1 ? rt_pool_size() : 1);
  size_t size = scratch_size(for_plan, library->signature);
  void *scratch = take_scratch(size);
  if (!scratch) return "out of memory";
  if (has_overlap(library->signature, buffers, (extents){scratch}))
    problem = "an output overlaps another buffer";
  else if (rt_plan_run(plan, buffers, scratch, for_plan, NULL) != RT_DONE)
    problem = "a routine failed";
  give_back(scratch, size);
  return problem;
}
