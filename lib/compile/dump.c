// FRIT_DUMP: files named PROCESS-COMPILE-NUMBER-PART, so that a listing is in order.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compile/describe.h"
#include "import/import.h"

typedef struct {
  const char *prefix;
  int count;
} dump;

static void write_part(void *context, const char *part, graph *g, const executable *e) {
  dump *d = context;
  const char *content = e ? describe_kernels(g->job, e) : print_program(g);
  const char *path =
      job_format(g->job, "%s-%02d-%s.%s", d->prefix, d->count++, part, e ? "txt" : "mlir");
  FILE *file = fopen(path, "we");
  bool is_written = file && fputs(content, file) >= 0;
  if (file && fclose(file) != 0) is_written = false;
  if (!is_written)
    job_fail(g->job, error_format(FRIT_ERROR_IO, "FRIT_DUMP: cannot write %s: %m", path));
}

executable *compile_and_dump(graph *g) {
  static atomic_int compiles;
  const char *folder = secure_getenv("FRIT_DUMP");
  if (!folder || !*folder) return compile_graph(g, NULL, NULL);
  mkdir(folder, 0777); // if this fails, so does the first file, with the reason
  dump d = {job_format(g->job, "%s/%d-%04d", folder, getpid(), compiles++)};
  write_part(&d, "input", g, NULL);
  return compile_graph(g, write_part, &d);
}
