// What a call costs, how calls and compiles scale over two threads, and how quick the pool is.
// Each figure is the best of many short rounds.
#include <math.h>
#include <unistd.h>

#include "runtime/pool.h"
#include "runtime/system.h"
#include "test/functions.h"

enum { ROUNDS = 40, CALLS = 20000, COMPILES = 40, ELEMENTS = 10 };

BODY(scale_and_shift) { out[0] = frit_add(frit_mul(in[0], 2), 1); }
BODY(total) { out[0] = frit_sum(in[0], FRIT_NONE); }

static frit_function *small;
static const float numbers[ELEMENTS];
static const int64_t shape[] = {ELEMENTS};
static const frit_array input = {(void *)numbers, FRIT_F32, 1, shape};

static void call_cached(int count) {
  float y[ELEMENTS];
  frit_array output = {y, FRIT_F32, 1, shape};
  for (int i = 0; i < count; i++) MUST(frit_call(small, &input, 1, &output, 1));
}

static void call_allocating(int count) {
  frit_array output = {0};
  for (int i = 0; i < count; i++) {
    MUST(frit_call(small, &input, 1, &output, 1));
    frit_array_release(&output);
  }
}

static void call_prepared(int count) {
  float y[ELEMENTS];
  void *buffers[] = {input.data, y};
  frit_prepared *call = prepare(small, &input, 1);
  for (int i = 0; i < count; i++) MUST(frit_prepared_call(call, buffers));
  frit_prepared_release(call);
}

static void create_call_release(int count) {
  for (int i = 0; i < count; i++) {
    frit_function *f = unary(total, NULL);
    MUST(frit_call(f, &input, 1, &(frit_array){&(float){0}, FRIT_F32}, 1));
    frit_function_release(f);
  }
}

static _Atomic intptr_t next_chain;

static void compile_new(int count) {
  for (int i = 0; i < count; i++) use_chain_once(next_chain++, false);
}

static void compile_new_natively(int count) {
  for (int i = 0; i < count; i++) use_chain_once(next_chain++, true);
}

// Each task waits for the other, so that the time includes a worker's coming and going.
static void meet(void *arrivals, int64_t begin, int64_t end, int thread) {
  (void)begin, (void)end, (void)thread;
  for (++*(atomic_int *)arrivals; *(atomic_int *)arrivals < 2;) continue;
}

static void hand_over(int count) {
  for (int i = 0; i < count; i++) {
    atomic_int arrivals = 0;
    rt_pool_run(2, 1, 2, meet, &arrivals);
  }
}

static double nanoseconds_each(void (*action)(int count), int count) {
  double best = INFINITY;
  for (int round = 0; round < ROUNDS; round++) {
    int64_t began = rt_nanoseconds();
    action(count);
    best = fmin(best, (double)(rt_nanoseconds() - began) / count);
  }
  return best;
}

static struct {
  void (*action)(int count);
  int count;
  atomic_int arrivals[ROUNDS];
  int64_t times[2][ROUNDS];
} duet;

static void *play_part(void *part) {
  for (int round = 0; round < ROUNDS; round++) {
    meet(&duet.arrivals[round], 0, 1, 0);
    int64_t began = rt_nanoseconds();
    duet.action(duet.count);
    duet.times[(intptr_t)part][round] = rt_nanoseconds() - began;
  }
  return NULL;
}

static void report_scaling(const char *name, void (*action)(int count), int count) {
  double alone = nanoseconds_each(action, count), together = INFINITY;
  duet = (__typeof__(duet)){action, count};
  run_threads(2, play_part);
  for (int round = 0; round < ROUNDS; round++)
    together =
        fmin(together, fmax((double)duet.times[0][round], (double)duet.times[1][round]) / count);
  printf("%-36s %10.1f ns, and two threads make %.2fx\n", name, alone, 2 * alone / together);
}

static void report(const char *name, void (*action)(int count), int count) {
  printf("%-36s %10.1f ns\n", name, nanoseconds_each(action, count));
}

static void report_among(int entries) {
  MUST(frit_set_cache_budget(
      FRIT_OPTIONS(frit_cache_budget, .entries = entries, .thread_entries = entries)));
  frit_function *filler = adder(1);
  for (int i = 1; i < entries; i++)
    MUST(try_on_integer(filler, 0, &(int32_t){0},
                        FRIT_OPTIONS(frit_call_options, .statics = &i, .statics_size = sizeof i)));
  char name[64];
  snprintf(name, sizeof name, "cached call among %d entries", entries);
  report(name, call_cached, CALLS);
  frit_function_release(filler);
}

static double cpu_microseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static void report_pool(void) {
  report("hand-over to a spinning worker", hand_over, 1000);
  double spin = 0, wake = INFINITY;
  for (int round = 0; round < ROUNDS; round++) {
    double before = cpu_microseconds();
    usleep(5000);
    spin += (cpu_microseconds() - before) / ROUNDS;
    int64_t began = rt_nanoseconds();
    hand_over(1);
    wake = fmin(wake, (double)(rt_nanoseconds() - began));
  }
  printf("%-36s %10.1f ns\n", "hand-over to a sleeping worker", wake);
  printf("%-36s %10.1f us\n", "an idle worker spins for", spin);
}

int main(void) {
  small = unary(scale_and_shift, NULL);
  report("prepared call", call_prepared, CALLS);
  report_scaling("cached call", call_cached, CALLS);
  report("cached call, with a new result", call_allocating, CALLS);
  report("create, call and release sum(x)", create_call_release, COMPILES);
  report_scaling("compile a new program", compile_new, COMPILES);
  report_scaling("compile a new program, with LLVM", compile_new_natively, 4);
  if (rt_pool_size() > 1) report_pool();
  report_among(10);
  report_among(10000);
  frit_function_release(small);
}
