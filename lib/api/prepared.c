// Prepared calls. Buffers are checked only when they differ from the last ones.
#include "api/options.h"
#include "cache/arrays.h"
#include "cache/buffers.h"
#include "cache/host.h"
#include "cache/run.h"
#include "runtime/overlap.h"

// One buffer holds this, its lists, and any scratch of its own.
struct frit_prepared {
  frit_program *handle;
  void *scratch;
  size_t scratch_size;
  int buffer_count;
  bool has_checked;
  frit_call_options options;
  extent *written;
  void *checked[];
};

static frit_error *check_scratch(const shared_program *p, const void *scratch, size_t size) {
  size_t least = rt_plan_scratch_size(&p->executable->plan, 1);
  if ((uintptr_t)scratch % RT_ALIGNMENT == 0 && size >= least) return NULL;
  return error_format(FRIT_ERROR_INVALID, "%s needs at least %zu bytes of scratch, aligned to %d",
                      p->name, least, RT_ALIGNMENT);
}

static frit_error *promote(const shared_program *p, const frit_call_options *options) {
  host_unlock(options);
  frit_error *error = executable_promote(p->executable);
  host_lock(options);
  return error;
}

frit_error *frit_prepare(frit_program *program, void *scratch, size_t scratch_size,
                         const frit_call_options *options, frit_prepared **prepared) {
  const shared_program *p = program->shared;
  frit_call_options callbacks = OPTIONS(frit_call_options, options);
  *prepared = NULL;
  frit_error *error = scratch ? check_scratch(p, scratch, scratch_size) : NULL;
  if (!error) error = promote(p, &callbacks);
  if (error) return error;
  int count = p->signature.input_count + p->signature.output_count;
  size_t lists = sizeof(frit_prepared) + (size_t)count * (sizeof(void *) + sizeof(extent));
  lists = (size_t)round_up((int64_t)lists, RT_ALIGNMENT);
  if (!scratch) scratch_size = frit_program_scratch_size(program);
  frit_prepared *call = buffer_allocate(lists + (scratch ? 0 : scratch_size));
  if (!call) return error_out_of_memory();
  *call = (frit_prepared){program,   scratch ?: (char *)call + lists,  scratch_size, count, false,
                          callbacks, (extent *)(call->checked + count)};
  program->references++;
  *prepared = call;
  return NULL;
}

void frit_prepared_release(frit_prepared *prepared) {
  if (!prepared) return;
  frit_program_release(prepared->handle);
  buffer_free(prepared);
}

static frit_error *refuse(const shared_program *p, int buffer, const char *fault) {
  return error_format(FRIT_ERROR_INVALID, "%s: buffer %d %s", p->name, buffer, fault);
}

static frit_error *check_each(const shared_program *p, void *const *buffers) {
  const frit_signature *s = &p->signature;
  for (int i = 0; i < s->input_count + s->output_count; i++) {
    const frit_port *b = i < s->input_count ? &s->inputs[i] : &s->outputs[i - s->input_count];
    if (!p->buffer_bytes[i]) continue;
    if (!buffers[i]) return refuse(p, i, "is NULL");
    if (!array_is_direct(&(frit_array){buffers[i], b->dtype})) return refuse(p, i, "is misaligned");
    if (b->donor && buffers[i] != buffers[b->donor - 1]) return refuse(p, i, "is not at its donor");
  }
  return NULL;
}

// Clears each donor from `buffers`, since it lies under its output by right.
static frit_error *check_overlap(const shared_program *p, void **buffers, extents written) {
  const frit_signature *s = &p->signature;
  for (int i = 0; i < s->output_count; i++) {
    int slot = s->input_count + i;
    extents_add(&written, extent_of(buffers[slot], p->buffer_bytes[slot]));
    if (s->outputs[i].donor) buffers[s->outputs[i].donor - 1] = NULL;
  }
  if (written.count > 1 && !extents_sort_apart(&written))
    return error_format(FRIT_ERROR_INVALID, "%s: two outputs overlap", p->name);
  for (int i = 0; i < s->input_count; i++)
    if (buffers[i] && extents_meet(&written, extent_of(buffers[i], p->buffer_bytes[i])))
      return refuse(p, i, "overlaps an output");
  return NULL;
}

static void remember(frit_prepared *call, void *const *buffers) {
  for (int i = 0; i < call->buffer_count; i++) call->checked[i] = buffers[i];
}

__attribute__((noinline)) static frit_error *check(frit_prepared *call, void *const *buffers) {
  const shared_program *p = call->handle->shared;
  remember(call, buffers);
  frit_error *error =
      check_each(p, buffers) ?: check_overlap(p, call->checked, (extents){call->written});
  if (p->has_donors) remember(call, buffers);
  call->has_checked = !error;
  return error;
}

frit_error *frit_prepared_call(frit_prepared *prepared, void *const *buffers) {
  int same = 0;
  while (prepared->has_checked && same < prepared->buffer_count &&
         buffers[same] == prepared->checked[same])
    same++;
  frit_error *error = same == prepared->buffer_count ? NULL : check(prepared, buffers);
  return error
             ?: run_on_buffers(prepared->handle, buffers, prepared->scratch, prepared->scratch_size,
                               &prepared->options);
}
