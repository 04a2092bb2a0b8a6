#include "cache/program.h"

#include <stdlib.h>

#include "cache/signature.h"
#include "compile/describe.h"

static atomic_size_t live_bytes;

size_t programs_live_bytes(void) { return live_bytes; }

void program_release(shared_program *p) {
  if (atomic_fetch_sub(&p->references, 1) > 1) return;
  live_bytes -= p->bytes;
  if (p->executable) executable_destroy(p->executable);
  job_finish(&p->memory);
  free(p);
}

static void release_held(void *p) { program_release(p); }

static void describe_buffers(shared_program *p) {
  const frit_signature *s = &p->signature;
  size_t *bytes = NEW(&p->memory, size_t, s->input_count + s->output_count);
  for (int i = 0; i < s->input_count + s->output_count; i++) {
    const frit_port *b = i < s->input_count ? &s->inputs[i] : &s->outputs[i - s->input_count];
    bytes[i] = (size_t)ints_product((ints){b->rank, b->shape}) * frit_dtype_size(b->dtype);
    p->has_donors |= b->donor != 0;
  }
  p->buffer_bytes = bytes;
}

static bool has_control_flow(const rt_block *block) {
  for (int64_t i = 0; i < block->count; i++)
    if (block->steps[i].kind != RT_KERNEL) return true;
  return false;
}

shared_program *program_compile(graph *g, const key *k, const char *name, const void *note,
                                size_t note_size) {
  shared_program *p = malloc(sizeof *p);
  if (!p) job_fail(g->job, error_out_of_memory());
  *p = (shared_program){.note_size = note_size, .memory.parent = g->job, .references = 1};
  job_defer(g->job, release_held, p);
  p->key = key_copy(&p->memory, k);
  p->signature = signature_of_graph(&p->memory, g);
  p->name = job_string(&p->memory, name);
  p->note = job_copy(&p->memory, note, note_size, 1);
  describe_buffers(p);
  p->executable = compile_and_dump(g);
  p->has_control_flow = has_control_flow(&p->executable->plan.main);
  p->memory.parent = NULL;
  p->bytes = sizeof *p + p->memory.bytes + p->executable->bytes;
  live_bytes += p->bytes;
  return p;
}

frit_program *program_create_handle(shared_program *p) {
  frit_program *handle = aligned_alloc(_Alignof(frit_program), sizeof *handle);
  if (!handle) return NULL;
  *handle = (frit_program){.shared = p, .references = 1};
  p->references++;
  return handle;
}

void frit_program_release(frit_program *program) {
  if (!program || atomic_fetch_sub(&program->references, 1) > 1) return;
  program_release(program->shared);
  free(program);
}

const frit_signature *frit_program_signature(const frit_program *program) {
  return &program->shared->signature;
}

const void *frit_program_note(const frit_program *program, size_t *size) {
  if (size) *size = program->shared->note_size;
  return program->shared->note;
}
