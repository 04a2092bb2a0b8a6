#include "aot/library.h"

#include <string.h>

#include "aot/embedded.h"
#include "aot/interface.h"
#include "aot/merge.h"
#include "aot/output.h"
#include "aot/plan.h"
#include "jit/locks.h"

typedef struct {
  job *job;
  machine machine;
  object_file runtime;
  interface interface;
  const executable *unloaded;
  object_file code;
} library;

// A file's name may have what a function's may not.
static const char *name_from(job *j, const char *stem) {
  char *name = job_string(j, stem);
  for (char *c = name; (c = strpbrk(c, "-. "));) *c = '_';
  return name;
}

static void make_code(job *scratch, void *context) {
  library *l = context;
  llvm_module *m = llvm_module_create(scratch, &l->machine);
  llvm_retire_context(m);
  emit_interface(m, &l->interface, emit_plan(m, l->unloaded));
  l->code = objects_merge(l->job, llvm_emit_object(m), l->runtime);
}

void write_library(graph *g, const char *path, const frit_library_options *options) {
  library l = {g->job, machine_find(g->job, options->target, options->cpu)};
  l.runtime = embedded_runtime(g->job, &l.machine);
  output files = output_begin(g->job, path);
  l.interface = interface_of(g, options->name ? options->name : name_from(g->job, files.stem));
  l.unloaded = compile_unloaded(g, &l.machine.target);
  llvm_work(g->job, make_code, &l);
  text header = write_header(g->job, &l.interface, &l.machine);
  output_finish(&files, l.code, &header, &l.machine, options->linker);
}
