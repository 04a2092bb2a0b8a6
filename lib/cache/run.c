// Kernels need dense, aligned buffers, and outputs that overlap nothing but their donors. An array
// that is not so gets a stand-in for the length of the call.
#include "cache/run.h"

#include "cache/arrays.h"
#include "cache/buffers.h"
#include "cache/host.h"
#include "cache/thread_cache.h"
#include "codegen/call.h"
#include "runtime/overlap.h"
#include "runtime/pool.h"
#include "runtime/system.h"

enum {
  BRIEF_NANOSECONDS = 20000, // less than it can cost a host to get its lock back
  STACK_SCRATCH = 4 << 10,
  THREAD_SCRATCH = 1 << 20, // the most that a thread keeps, so as not to take the buffers' lock
};

typedef struct {
  const frit_call_options *options;
  int64_t next_ask;
} watcher;

static bool ask_host(void *context) {
  watcher *w = context;
  int64_t now = rt_rough_nanoseconds();
  if (w->next_ask && now < w->next_ask) return false;
  bool is_first = !w->next_ask;
  w->next_ask = now + NANOSECONDS_PER_ASK;
  return !is_first && w->options->is_cancelled(w->options->context);
}

// A program with no loop or branch takes about as long each time, so one quick run settles it.
static rt_status run_with_callbacks(frit_program *handle, void *const *buffers, void *scratch,
                                    size_t scratch_size, const frit_call_options *options) {
  const shared_program *p = handle->shared;
  rt_watch watch = {ask_host, &(watcher){options}};
  host_unlock(options);
  executable_will_run(p->executable);
  int64_t start = p->has_control_flow ? 0 : rt_nanoseconds();
  rt_status status = rt_plan_run(&p->executable->plan, buffers, scratch, scratch_size,
                                 options->is_cancelled ? &watch : NULL);
  if (start && !status && rt_nanoseconds() - start < BRIEF_NANOSECONDS)
    atomic_store_explicit(&handle->is_brief, true, memory_order_relaxed);
  host_lock(options);
  return status;
}

static bool needs_callbacks(const frit_program *handle, const frit_call_options *options) {
  if (!options->unlock_host && !options->is_cancelled) return false;
  const atomic_int *calls_to_promote = &handle->shared->executable->calls_to_promote;
  return !atomic_load_explicit(&handle->is_brief, memory_order_relaxed) ||
         atomic_load_explicit(calls_to_promote, memory_order_relaxed) == 1;
}

frit_error *run_on_buffers(frit_program *handle, void *const *buffers, void *scratch,
                           size_t scratch_size, const frit_call_options *options) {
  executable *e = handle->shared->executable;
  rt_status status;
  if (needs_callbacks(handle, options)) {
    status = run_with_callbacks(handle, buffers, scratch, scratch_size, options);
  } else {
    executable_will_run(e);
    status = rt_plan_run(&e->plan, buffers, scratch, scratch_size, NULL);
  }
  return !status ? NULL : status == RT_CANCELLED ? cancelled_error() : host_call_failure();
}

size_t frit_program_scratch_size(const frit_program *program) {
  const rt_plan *plan = &program->shared->executable->plan;
  return rt_plan_scratch_size(plan, plan->threads > 1 ? rt_pool_size() : 1);
}

typedef enum {
  AS_GIVEN,
  STAND_IN, // the buffer is the call's own
  CREATED,  // an output that was zeroed
  VIEW,     // an output that was zeroed, and is its donor
  DONOR,    // an input that is already where its output is
} role;

typedef struct {
  const shared_program *program;
  const frit_array *inputs;
  frit_array *outputs;
  int input_count, output_count;
  void **buffers; // these two have the inputs, then the outputs
  unsigned char *roles;
  extents written; // of the host's memory
} call;

static frit_error *refuse(const call *c, const char *what, int index, const char *fault) {
  return error_format(FRIT_ERROR_INVALID, "%s: %s %d %s", c->program->name, what, index, fault);
}

static frit_error *make_stand_in(call *c, int slot) {
  c->buffers[slot] = buffer_allocate(c->program->buffer_bytes[slot]);
  c->roles[slot] = STAND_IN;
  return c->buffers[slot] ? NULL : error_out_of_memory();
}

static frit_error *refuse_output_type(const call *c, int i) {
  const frit_port *wanted = &c->program->signature.outputs[i];
  const frit_array *given = &c->outputs[i];
  return error_format(FRIT_ERROR_INVALID, "%s: output %d is %s, but the array for it is %s",
                      c->program->name, i,
                      array_name_type(wanted->dtype, wanted->rank, wanted->shape).at,
                      array_name_type(given->dtype, given->rank, given->shape).at);
}

static bool repeats_elements(const frit_array *array) {
  for (int i = 0; array->strides && i < array->rank; i++)
    if (array->shape[i] > 1 && !array->strides[i]) return true;
  return false;
}

static frit_error *fill_zeroed_output(call *c, int i) {
  const frit_port *wanted = &c->program->signature.outputs[i];
  const frit_array *donor = wanted->donor ? &c->inputs[wanted->donor - 1] : NULL;
  int slot = c->input_count + i;
  size_t bytes = c->program->buffer_bytes[slot];
  if (donor && array_is_direct(donor)) {
    c->outputs[i] = (frit_array){donor->data, donor->dtype, donor->rank, donor->shape};
    c->roles[slot] = VIEW;
    extents_add(&c->written, extent_of(donor->data, bytes));
  } else {
    if (!array_create(wanted->dtype, wanted->rank, wanted->shape, bytes, &c->outputs[i]))
      return error_out_of_memory();
    c->roles[slot] = CREATED;
  }
  c->buffers[slot] = c->outputs[i].data;
  return NULL;
}

static frit_error *place_output(call *c, int i) {
  const frit_array *given = &c->outputs[i];
  if (!given->dtype && !given->data) return fill_zeroed_output(c, i);
  int slot = c->input_count + i;
  size_t bytes = c->program->buffer_bytes[slot];
  if ((given->rank && !given->shape) || !SAME_TYPE(&c->program->signature.outputs[i], given))
    return refuse_output_type(c, i);
  if (bytes && !given->data) return refuse(c, "output", i, "has no data");
  if (bytes && !array_is_direct(given))
    return repeats_elements(given) ? refuse(c, "output", i, "has a stride of 0")
                                   : make_stand_in(c, slot);
  c->buffers[slot] = given->data;
  extents_add(&c->written, extent_of(given->data, bytes));
  return NULL;
}

static frit_error *place_input(call *c, int i) {
  const frit_array *input = &c->inputs[i];
  size_t bytes = c->program->buffer_bytes[i];
  c->buffers[i] = input->data;
  if (!bytes) return NULL;
  if (!input->data) return refuse(c, "input", i, "has no data");
  if (c->roles[i] == DONOR) return NULL;
  if (array_is_direct(input) && !extents_meet(&c->written, extent_of(input->data, bytes)))
    return NULL;
  frit_error *error = make_stand_in(c, i);
  if (!error) array_gather(input, c->buffers[i]);
  return error;
}

static void find_donors_in_place(call *c) {
  for (int i = 0; i < c->output_count; i++) {
    int donor = c->program->signature.outputs[i].donor - 1;
    if (donor >= 0 && c->inputs[donor].data == c->buffers[c->input_count + i] &&
        array_is_direct(&c->inputs[donor]))
      c->roles[donor] = DONOR;
  }
}

// Comes last, when no input that is still to be read lies under an output.
static void move_other_donors(call *c) {
  for (int i = 0; i < c->output_count; i++) {
    int donor = c->program->signature.outputs[i].donor - 1;
    if (donor < 0 || c->roles[donor] == DONOR) continue;
    void *output = c->buffers[c->input_count + i];
    size_t bytes = c->program->buffer_bytes[donor];
    if (bytes) memcpy(output, c->buffers[donor], bytes);
    if (c->roles[donor] == STAND_IN) buffer_free(c->buffers[donor]);
    c->roles[donor] = DONOR;
    c->buffers[donor] = output;
  }
}

static frit_error *place_arrays(call *c) {
  frit_error *error = NULL;
  for (int i = 0; i < c->output_count && !error; i++) error = place_output(c, i);
  if (error) return error;
  if (c->written.count > 1 && !extents_sort_apart(&c->written))
    return error_format(FRIT_ERROR_INVALID, "%s: two outputs overlap", c->program->name);
  if (c->program->has_donors) find_donors_in_place(c);
  for (int i = 0; i < c->input_count && !error; i++) error = place_input(c, i);
  if (!error && c->program->has_donors) move_other_donors(c);
  return error;
}

static void finish(call *c, bool has_failed) {
  for (int slot = 0; slot < c->input_count + c->output_count; slot++) {
    if (c->roles[slot] == AS_GIVEN) continue;
    frit_array *output = slot < c->input_count ? NULL : &c->outputs[slot - c->input_count];
    if (c->roles[slot] == STAND_IN) {
      if (output && !has_failed) array_scatter(output, c->buffers[slot]);
      buffer_free(c->buffers[slot]);
    } else if (output && has_failed) {
      frit_array_release(output);
    }
  }
}

// It belongs to the call, not the thread, because calls nest.
static void *take_scratch(size_t size) {
  void *kept =
      own_cache && size <= THREAD_SCRATCH ? atomic_exchange(&own_cache->scratch, NULL) : NULL;
  if (kept && buffer_size(kept) >= size) return kept;
  buffer_free(kept);
  return buffer_allocate(size);
}

static void give_back_scratch(void *scratch, size_t size) {
  if (own_cache && size <= THREAD_SCRATCH) scratch = atomic_exchange(&own_cache->scratch, scratch);
  if (scratch) buffer_free(scratch);
}

// The call's lists follow the plan's scratch.
static size_t lists_size(const call *c) {
  size_t slots = (size_t)c->input_count + (size_t)c->output_count;
  return (size_t)c->output_count * sizeof(extent) + slots * sizeof(void *) + slots +
         sizeof(uint64_t);
}

static void lay_out_lists(call *c, void *memory) {
  int slots = c->input_count + c->output_count;
  c->written.at = memory;
  c->buffers = (void **)(c->written.at + c->output_count);
  c->roles = (unsigned char *)(c->buffers + slots);
  // One store does for most calls.
  memset(c->roles, AS_GIVEN, sizeof(uint64_t));
  if (slots > (int)sizeof(uint64_t)) memset(c->roles, AS_GIVEN, (size_t)slots);
}

frit_error *run_on_arrays(frit_program *handle, const frit_array *inputs, frit_array *outputs,
                          int output_count, const frit_call_options *options) {
  const shared_program *p = handle->shared;
  if (output_count != p->signature.output_count || (output_count && !outputs))
    return error_format(FRIT_ERROR_INVALID, "%s has %d output%s, but the call has room for %d",
                        p->name, p->signature.output_count,
                        p->signature.output_count == 1 ? "" : "s", outputs ? output_count : 0);
  call c = {p, inputs, outputs, p->signature.input_count, output_count};
  size_t plan_size = frit_program_scratch_size(handle), size = plan_size + lists_size(&c);
  _Alignas(RT_ALIGNMENT) char on_stack[STACK_SCRATCH];
  char *scratch = size <= STACK_SCRATCH ? on_stack : take_scratch(size);
  if (!scratch) return error_out_of_memory();
  lay_out_lists(&c, scratch + plan_size);
  frit_error *error = place_arrays(&c);
  if (!error) error = run_on_buffers(handle, c.buffers, scratch, plan_size, options);
  finish(&c, error);
  if (scratch != on_stack) give_back_scratch(scratch, size);
  return error;
}
