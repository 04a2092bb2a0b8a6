#include "jit/stage.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "jit/disk.h"
#include "jit/estimate.h"
#include "jit/interpreter/interpreter.h"
#include "jit/locks.h"
#include "jit/native.h"
#include "jit/store.h"
#include "runtime/pool.h"
#include "runtime/system.h"

// A stage promotes itself after being interpreted, on all threads together, for this many times
// what compiling takes. An executable that is called again and again is promoted sooner.
static const double patience = 2;

struct jit_stage {
  stored stored;
  rt_entry entry;
  const machine *machine;
  vec_code code;
  interpreted program;
  double compile_nanoseconds;
  _Atomic int64_t nanoseconds_to_promotion;
  pthread_mutex_t promoting;
  job memory, machine_code;
};

typedef enum { TIER_BOTH, TIER_FIRST, TIER_MACHINE, TIER_UNKNOWN } tier;

static tier chosen_tier;

static void choose_tier(void) {
  const char *name = getenv("FRIT_TIER");
  if (!name || !*name) return;
  chosen_tier = !strcmp(name, "first")     ? TIER_FIRST
                : !strcmp(name, "machine") ? TIER_MACHINE
                                           : TIER_UNKNOWN;
}

static void require_tier(job *j) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, choose_tier);
  if (chosen_tier == TIER_UNKNOWN)
    job_fail(j, error_format(FRIT_ERROR_INVALID, "FRIT_TIER must be 'first', 'machine' or empty"));
}

static int interpret(void *const *buffers, int64_t begin, int64_t end, const void *parameters,
                     void *workspace);

static bool is_interpreted(const jit_stage *stage) { return stage->entry.routine == interpret; }

static void compile(void *context) {
  jit_stage *stage = context;
  native_code made = native_compile(&stage->machine_code, stage->machine, &stage->code);
  store_note_promotion(&stage->stored, made.object.page_bytes + stage->machine_code.bytes,
                       made.is_from_disk);
  stage->entry.routine = made.object.routine;
}

static frit_error *promote(jit_stage *stage) {
  if (chosen_tier == TIER_FIRST || !is_interpreted(stage)) return NULL;
  llvm_work_begin();
  pthread_mutex_lock(&stage->promoting);
  stage->nanoseconds_to_promotion = 0;
  frit_error *error = is_interpreted(stage) ? job_try(&stage->machine_code, compile, stage) : NULL;
  if (error) job_finish(&stage->machine_code);
  pthread_mutex_unlock(&stage->promoting);
  llvm_work_end();
  return error;
}

// The one thread that uses up the allowance compiles, and the others go on interpreting. If that
// fails, they all do.
static int interpret(void *const *buffers, int64_t begin, int64_t end, const void *parameters,
                     void *workspace) {
  jit_stage *stage = (jit_stage *)parameters;
  int64_t start = rt_nanoseconds();
  interpreter_run(&stage->program, buffers, begin, end, workspace);
  int64_t spent = rt_nanoseconds() - start;
  int64_t allowed = atomic_fetch_sub(&stage->nanoseconds_to_promotion, spent);
  if (allowed > 0 && allowed <= spent) frit_error_free(promote(stage));
  return 0;
}

static void destroy(stored *item) {
  jit_stage *stage = (jit_stage *)item;
  job_finish(&stage->machine_code);
  job_finish(&stage->memory);
  pthread_mutex_destroy(&stage->promoting);
  free(stage);
}

static void prepare(job *scratch, void *context) {
  jit_stage *stage = context;
  vec_code *code = &stage->code;
  *code = vec_code_copy(&stage->memory, code);
  stage->program = interpreter_decode(&stage->memory, scratch, code, stage->machine->target.isa);
  stage->compile_nanoseconds = estimate_compile_nanoseconds(code, &stage->machine->target);
  stage->nanoseconds_to_promotion =
      (int64_t)(patience * (JIT_COLD_NANOSECONDS + stage->compile_nanoseconds));
}

static stored *create(job *j, const vec_code *code, digest key) {
  const machine *m = machine_current(j);
  jit_stage *stage = malloc(sizeof *stage);
  if (!stage) job_fail(j, error_out_of_memory());
  *stage = (jit_stage){{key, destroy}, {interpret, stage}, m, *code};
  pthread_mutex_init(&stage->promoting, NULL);
  frit_error *error = job_try_with_scratch(&stage->memory, prepare, stage);
  if (!error) return store_add(&stage->stored, sizeof *stage + stage->memory.bytes);
  destroy(&stage->stored);
  job_fail(j, error);
}

static void release(void *item) { store_release(item); }

jit_stage *jit_stage_acquire(job *keeper, const vec_code *code) {
  require_tier(keeper);
  digest key = native_key(code);
  stored *item = store_find(key);
  if (!item) item = create(keeper, code, key);
  job_defer(keeper, release, item);
  jit_stage *stage = (jit_stage *)item;
  // With a disk cache, the next process should find all that this one used.
  if (chosen_tier == TIER_MACHINE || disk_folder()) job_check(keeper, promote(stage));
  return stage;
}

const vec_target *jit_target(job *j) { return &machine_current(j)->target; }
const rt_entry *jit_stage_entry(const jit_stage *stage) { return &stage->entry; }
const vec_code *jit_stage_code(const jit_stage *stage) { return &stage->code; }
int64_t jit_stage_workspace(const jit_stage *stage) { return stage->program.workspace; }

double jit_stage_compile_nanoseconds(const jit_stage *stage) {
  return is_interpreted(stage) ? stage->compile_nanoseconds : 0;
}

double jit_stage_interpret_nanoseconds(const jit_stage *stage, int64_t rows) {
  if (!is_interpreted(stage)) return 0;
  return estimate_interpret_nanoseconds(&stage->code, &stage->machine->target, rows);
}

typedef struct {
  jit_stage *const *stages;
  frit_error *_Atomic error;
} promotion;

static void promote_one(void *context, int64_t task, int64_t end, int thread) {
  (void)end, (void)thread;
  promotion *p = context;
  frit_error *error = promote(p->stages[task]);
  if (error) frit_error_free(atomic_exchange(&p->error, error));
}

frit_error *jit_promote(jit_stage *const *stages, int count) {
  promotion p = {stages};
  int waiting = 0;
  for (int i = 0; i < count; i++) waiting += is_interpreted(stages[i]);
  if (waiting) rt_pool_run(count, 1, waiting, promote_one, &p);
  return p.error;
}
