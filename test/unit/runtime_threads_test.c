// The pool, the quota that sizes it, and graphs built on many threads.
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "api/function.h"
#include "runtime/pool.h"
#include "runtime/system.h"
#include "test/functions.h"
#include "test/testing.h"

enum { POOL_SIZE = 5, MOST_TASKS = 300 };

// Plain fields, so that the thread sanitizer sees any sharing that the pool should rule out.
typedef struct {
  int limit, most_at_once, runs[MOST_TASKS], by_thread[POOL_SIZE];
} tally;

static void do_nothing(void *context, int64_t begin, int64_t end, int thread) {
  (void)context, (void)begin, (void)end;
  REQUIRE(thread < POOL_SIZE);
}

static void count_tasks(void *context, int64_t begin, int64_t end, int thread) {
  tally *t = context;
  REQUIRE(thread < t->limit && begin < end && end - begin <= t->most_at_once);
  for (int64_t task = begin; task < end; task++) {
    t->runs[task]++;
    t->by_thread[thread]++;
    if (task % 50 == 0) rt_pool_run(3, 1, 2, do_nothing, NULL);
  }
}

static void *run_jobs(void *number) {
  unsigned seed = (unsigned)(intptr_t)number;
  for (int i = 0; i < 2000; i++) {
    tally t = {1 + rand_r(&seed) % POOL_SIZE, 1 + rand_r(&seed) % 20};
    int count = rand_r(&seed) % MOST_TASKS, total = 0;
    rt_pool_run(count, t.most_at_once, t.limit, count_tasks, &t);
    for (int k = 0; k < MOST_TASKS; k++) REQUIRE(t.runs[k] == (k < count));
    for (int k = 0; k < POOL_SIZE; k++) total += t.by_thread[k];
    REQUIRE(total == count);
  }
  return NULL;
}

TEST(every_task_runs_once_on_a_thread_of_its_own) {
  rt_pool_resize(POOL_SIZE);
  run_threads(3, run_jobs);
}

static void meet_the_others(void *barrier, int64_t begin, int64_t end, int thread) {
  (void)begin, (void)end;
  pthread_barrier_wait(barrier);
  if (thread) usleep(2000); // longer than the caller spins
}

TEST(sleeping_workers_and_callers_are_woken) {
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, NULL, POOL_SIZE);
  rt_pool_resize(POOL_SIZE);
  for (int i = 0; i < 10; i++) {
    rt_pool_run(POOL_SIZE, 1, POOL_SIZE, meet_the_others, &barrier);
    assert_int_equal(rt_pool_workers(), POOL_SIZE - 1);
    usleep(2000); // longer than workers spin
  }
}

static void write_file(const char *root, const char *name, const char *content) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", root, name);
  for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    mkdir(path, 0700);
  }
  FILE *file = fopen(path, "w");
  REQUIRE(file && fputs(content, file) >= 0 && !fclose(file));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

TEST(t11_a_quota_of_two_and_a_half_cpus_allows_two_threads) {
  char root[] = "cgroups-XXXXXX";
  assert_non_null(mkdtemp(root));
  assert_int_equal(rt_system_quota(root), INT_MAX);
  write_file(root, "proc/self/cgroup", "0::/pod/app\n");
  write_file(root, "sys/fs/cgroup/pod/app/cpu.max", "max 100000\n");
  assert_int_equal(rt_system_quota(root), INT_MAX);
  write_file(root, "sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  assert_int_equal(rt_system_quota(root), 2);
  write_file(root, "sys/fs/cgroup/cpu.max", "10000 100000\n");
  assert_int_equal(rt_system_quota(root), 1);

  // Version 1, in a container that sees its own group at the top.
  write_file(root, "proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/docker/1f\n");
  write_file(root, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write_file(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  assert_int_equal(rt_system_quota(root), INT_MAX);
  write_file(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "250000\n");
  assert_int_equal(rt_system_quota(root), 2);
  nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static frit_function *subject;
static char *expected_text;
static pthread_barrier_t all_building;

// Every thread is in the middle of a module at once, which a shared lock would not allow.
BODY(build_in_step) {
  chain_body(trace, in, out, user);
  if (expected_text) pthread_barrier_wait(&all_building);
  out[0] = frit_sum(frit_outer(out[0], in[0]), 0);
}

static char *print_trace(frit_trace *t) {
  TRACE_GUARD(t, FRIT_HERE, NULL);
  return strdup(print_program(t->g));
}

static char *build_text(void) {
  frit_trace *t;
  MUST(function_trace(subject, &ARRAY(NULL, FRIT_U32, 8), 1, NULL, &t));
  char *printed = print_trace(t);
  frit_trace_abandon(t);
  return printed;
}

static void *build_many(void *unused) {
  for (int i = 0; i < 100; i++) {
    char *printed = build_text();
    REQUIRE(printed && !strcmp(printed, expected_text));
    free(printed);
  }
  return unused;
}

TEST(t9_threads_build_the_same_text_side_by_side) {
  pthread_barrier_init(&all_building, NULL, 16);
  subject = unary(build_in_step, (void *)0123456);
  expected_text = build_text();
  run_threads(16, build_many);
  frit_function_release(subject);
  free(expected_text);
}

int main(void) {
  alarm(300); // a deadlock fails the test
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_task_runs_once_on_a_thread_of_its_own),
      cmocka_unit_test(sleeping_workers_and_callers_are_woken),
      cmocka_unit_test(t11_a_quota_of_two_and_a_half_cpus_allows_two_threads),
      cmocka_unit_test(t9_threads_build_the_same_text_side_by_side),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
