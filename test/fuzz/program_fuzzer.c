// A libFuzzer target for program text in either dialect. What reads must print, and read again.
// What is small must also compile and run. It may call the routine @host.
#include <frit/custom_call.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compile/compile.h"
#include "import/import.h"

enum { MOST_ELEMENTS = 1 << 14, MOST_OPS = 2000, MOST_STEPS = 200 };

typedef struct {
  job job;
  program_text program;
  bool must_not_fail;
} trial;

static bool is_small(graph *g, MlirBlock block) {
  values all = block_arguments(g, block);
  ops list = block_ops(g, block);
  for (int i = -1; i < list.count; i++) {
    if (i >= 0) all = list.at[i]->out;
    for (int k = 0; k < all.count; k++)
      if (count_of(g, all.at[k]) > MOST_ELEMENTS) return false;
    for (int k = 0; i >= 0 && k < list.at[i]->body_count; k++)
      if (!is_small(g, list.at[i]->bodies[k])) return false;
  }
  return true;
}

// Apart from the arena, so that the sanitizer knows where it ends.
static void *zeroed(job *j, size_t size) {
  void *memory;
  if (posix_memalign(&memory, RT_ALIGNMENT, size)) abort();
  job_defer(j, free, memory);
  return memset(memory, 0, size);
}

static bool has_run_long(void *steps) { return ++*(int *)steps > MOST_STEPS; }

static void destroy(void *e) { executable_destroy(e); }

static void compile_and_run(graph *g) {
  types in = types_of(g, block_arguments(g, g->body)), out = types_of(g, block_results(g, g->body));
  void **buffers = NEW(g->job, void *, in.count + out.count);
  for (int i = 0; i < in.count; i++) buffers[i] = zeroed(g->job, (size_t)type_bytes(in.at[i]));
  for (int i = 0; i < out.count; i++)
    buffers[in.count + i] = g->results[i].donor ? buffers[g->results[i].donor - 1]
                                                : zeroed(g->job, (size_t)type_bytes(out.at[i]));
  executable *e = compile_graph(g, NULL, NULL);
  job_defer(g->job, destroy, e);
  size_t size = rt_plan_scratch_size(&e->plan, 1);
  int steps = 0;
  rt_plan_run(&e->plan, buffers, zeroed(g->job, size), size, &(rt_watch){has_run_long, &steps});
}

static void attempt(void *context) {
  trial *t = context;
  graph *g = graph_create(&t->job);
  import_program(g, &t->program);
  if (g->op_count > MOST_OPS) return;
  const char *printed = print_program(g);
  t->must_not_fail = true;
  import_program(graph_create(&t->job), &(program_text){printed, strlen(printed), "printed", true});
  t->must_not_fail = false;
  if (is_small(g, g->body)) compile_and_run(g);
}

static int clear_results(const frit_custom_arguments *call) {
  for (const frit_array *y = call->results; y < call->results + call->result_count; y++)
    if (frit_array_count(y)) memset(y->data, 0, frit_array_count(y) * frit_dtype_size(y->dtype));
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  frit_error_free(frit_register_custom_call("host", clear_results, NULL));
  trial t = {.program = {(const char *)bytes, size, "input"}};
  frit_error *error = job_try(&t.job, attempt, &t);
  if (error && (t.must_not_fail || frit_error_get_kind(error) == FRIT_ERROR_INTERNAL)) {
    fprintf(stderr, "%s\n", frit_error_message(error));
    abort();
  }
  frit_error_free(error);
  job_finish(&t.job);
  return 0;
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

// Pieces of one kind, any of which may stand where another does.
static const char *const kinds[][16] = {
    {"0", "1", "2", "3", "4", "5", "8", "17", "-1", "64", "4294967296", "9223372036854775807"},
    {"<0x", "<1x", "<2x", "<3x", "<4x", "<5x", "<20x", "<", "<1x1x"},
    {"x0x", "x1x", "x2x", "x3x", "x4x", "x5x", "x20x", "x"},
    {"i1>", "i8>", "ui16>", "i32>", "ui32>", "i64>", "ui64>", "f16>", "bf16>", "f32>", "f64>",
     "complex<f32>>"},
    {"%0", "%1", "%2", "%3", "%arg0", "%arg1", "%arg2", "%c", "%cst"},
    {"[]", "[0]", "[1]", "[2]", "[0, 1]", "[1, 0]", "[1, 2]", "[0, 0]"},
    {".add", ".maximum", ".max", ".and", ".divide", ".div", ".power", ".remainder", ".rem"},
};

static const char *pick(const char *const *kind, unsigned *seed) {
  int count = 0;
  while (kind[count]) count++;
  return kind[rand_r(seed) % count];
}

// Random bytes rarely leave a program that parses. So half of the time, one piece is swapped for
// another of its kind, either everywhere or here and there.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
  if (rand_r(&seed) % 2) return LLVMFuzzerMutate(bytes, size, room);
  const char *const *kind = kinds[rand_r(&seed) % COUNT_OF(kinds)];
  const char *from = pick(kind, &seed), *to = pick(kind, &seed);
  size_t old = strlen(from), new = strlen(to);
  int rarity = rand_r(&seed) % 2 ? 1 : 8;
  for (size_t i = 0; i + old <= size && size + new <= room; i++) {
    if (memcmp(bytes + i, from, old) != 0 || rand_r(&seed) % rarity) continue;
    memmove(bytes + i + new, bytes + i + old, size - i - old);
    memcpy(bytes + i, to, new);
    size += new - old;
    i += new - 1;
  }
  return size;
}
