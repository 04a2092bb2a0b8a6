// A caller that wins the pool offers its job to each worker through that worker's own seat, and
// takes back any offer that is still open when the tasks run out. So it never waits for a worker to
// wake, only for tasks that have begun. No worker is ever joined, so exit waits for none.
#include "runtime/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>

#include "runtime/ieee.h"
#include "runtime/system.h"

enum {
  SPIN_NANOSECONDS = 500000,      // bridges the gaps between kernels and between calls in a loop
  YIELD_NANOSECONDS = 50000,      // from then on, a spinner gives way to any thread with work
  SPINS_PER_LOOK = 32,            // at the clock
  RETRY_NANOSECONDS = 100000000,  // after a thread failed to start
  MOVE_NANOSECONDS = 2000000,     // between a worker's moves to another CPU
  FAR_NANOSECONDS = 270,          // a hand-over this slow is between cores that share no cache
  FAR_HAND_OVERS = 4,             // in a row, so as not to count an interrupt
  FAR_FOR_NANOSECONDS = 30000000, // since threads move, and a virtual machine's cores do too
  FAR_COST = 5,                   // times as much work is needed to pay for a thread that is far
  LARGEST_BATCH = 1 << 30,        // task numbers fit in half of a share
};

// The caller moves a seat from ABSENT, IDLE or ASLEEP to OFFERED, from OFFERED back to IDLE, and
// from WORKING to AWAITED. The worker makes the other moves, but for a resize, which wakes it.
enum { ABSENT, IDLE, ASLEEP, OFFERED, WORKING, AWAITED };

typedef struct {
  rt_tasks tasks;
  void *context;
  int64_t first, most_at_once, offer_time;
  int threads, caller_cpu;
} batch;

// All that a worker needs to start comes in one cache line. Seat 0 is the caller's.
typedef struct {
  _Alignas(128) atomic_int state;
  _Atomic int64_t share; // tasks left: the first in the low half, the end in the high half
  batch batch;           // written by the caller before it offers
} seat;

static seat seats[RT_MAX_THREADS];
static _Alignas(128) atomic_int bound; // 0 until it is first needed
static _Alignas(128) atomic_bool is_busy;
static int64_t next_start_time;                 // guarded by is_busy
static _Alignas(128) _Atomic int64_t far_until; // worker 1 sets it

static void relax(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#else
  __builtin_arm_isb(15);
#endif
}

// Returns the new state, or the same one once it is time to sleep.
static int spin_while(seat *s, int state) {
  for (int64_t start = 0;;) {
    for (int i = 0; i < SPINS_PER_LOOK; i++) {
      int now = atomic_load_explicit(&s->state, memory_order_acquire);
      if (now != state) return now;
      relax();
    }
    int64_t time = rt_nanoseconds();
    if (!start) start = time;
    if (time - start > SPIN_NANOSECONDS) return state;
    if (time - start > YIELD_NANOSECONDS) sched_yield();
  }
}

static bool move(seat *s, int from, int to) {
  return atomic_compare_exchange_strong(&s->state, &from, to);
}

typedef struct {
  int64_t begin, end;
} task_range;

static task_range range_of(int64_t share) { return (task_range){(int32_t)share, share >> 32}; }

// The owner takes from the front and helpers from the back, so each keeps to neighbouring tasks.
static task_range take_tasks(seat *s, int64_t most, bool is_own) {
  task_range left = range_of(atomic_load_explicit(&s->share, memory_order_relaxed));
  if (left.begin >= left.end) return left;
  int64_t count = MAX(MIN((left.end - left.begin) / 2, most), 1);
  left = range_of(
      atomic_fetch_add_explicit(&s->share, is_own ? count : -(count << 32), memory_order_relaxed));
  return is_own ? (task_range){left.begin, MIN(left.begin + count, left.end)}
                : (task_range){MAX(left.end - count, left.begin), left.end};
}

static void do_tasks(batch b, int thread) {
  for (int i = 0; i < b.threads; i++) {
    seat *s = &seats[(thread + i) % b.threads];
    for (task_range r; r = take_tasks(s, b.most_at_once, i == 0), r.begin < r.end;)
      b.tasks(b.context, b.first + r.begin, b.first + r.end, thread);
  }
}

// The scheduler often wakes a thread on its waker's CPU, and leaves the two there for long. With
// more threads than CPUs that cannot be helped, so it is not tried often.
static void avoid_caller(const seat *s) {
  static _Thread_local int64_t next_try;
  if (rt_thread_cpu() != s->batch.caller_cpu || rt_nanoseconds() < next_try) return;
  rt_thread_leave_cpu(s->batch.caller_cpu);
  next_try = rt_nanoseconds() + MOVE_NANOSECONDS;
}

static void time_hand_over(const seat *s) {
  static _Thread_local int slow_ones;
  int64_t now = rt_nanoseconds(), delay = now - s->batch.offer_time;
  if (delay > 10 * FAR_NANOSECONDS) return; // it was not spinning
  slow_ones = delay > FAR_NANOSECONDS ? slow_ones + 1 : 0;
  if (slow_ones == FAR_HAND_OVERS) slow_ones = 0, far_until = now + FAR_FOR_NANOSECONDS;
}

static void accept_offer(seat *s, int thread) {
  if (!move(s, OFFERED, WORKING)) return;
  if (thread == 1) time_hand_over(s);
  avoid_caller(s);
  do_tasks(s->batch, thread);
  if (atomic_exchange(&s->state, IDLE) == AWAITED) rt_word_wake(&s->state);
}

static void *work(void *own_seat) {
  seat *s = own_seat;
  int thread = (int)(s - seats);
  rt_mode_write(RT_IEEE_MODE);
  for (;;) {
    if (spin_while(s, IDLE) == OFFERED) {
      accept_offer(s, thread);
    } else if (move(s, IDLE, ASLEEP)) {
      if (thread >= bound && move(s, ASLEEP, ABSENT)) return NULL;
      while (s->state == ASLEEP) rt_word_wait(&s->state, ASLEEP);
    }
  }
}

static void forget_workers(void) {
  for (int i = 1; i < RT_MAX_THREADS; i++)
    if (seats[i].state != ABSENT) seats[i].state = ABSENT;
  is_busy = false;
}

__attribute__((constructor)) static void watch_for_forks(void) {
  pthread_atfork(NULL, NULL, forget_workers);
}

// The share of a worker that cannot start goes to the others.
static void start_worker(seat *s) {
  bool may_try = rt_rough_nanoseconds() >= next_start_time;
  if (may_try && rt_thread_start(work, s)) return;
  if (may_try) next_start_time = rt_rough_nanoseconds() + RETRY_NANOSECONDS;
  s->state = ABSENT;
}

static void offer(seat *s) {
  int before = atomic_exchange(&s->state, OFFERED);
  if (before == ASLEEP) rt_word_wake(&s->state);
  if (before == ABSENT) start_worker(s);
}

static void take_back_or_await(seat *s) {
  if (move(s, OFFERED, IDLE) || spin_while(s, WORKING) != WORKING) return;
  move(s, WORKING, AWAITED);
  while (s->state == AWAITED) rt_word_wait(&s->state, AWAITED);
}

static void run_batch(batch b, int64_t count) {
  for (int i = 0; i < b.threads; i++) {
    int64_t first = count * i / b.threads, end = count * (i + 1) / b.threads;
    atomic_store_explicit(&seats[i].share, end << 32 | first, memory_order_relaxed);
    seats[i].batch = b;
  }
  for (int i = 1; i < b.threads; i++) offer(&seats[i]);
  do_tasks(b, 0);
  for (int i = 1; i < b.threads; i++) take_back_or_await(&seats[i]);
}

static bool try_to_win_pool(void) {
  return !atomic_load_explicit(&is_busy, memory_order_relaxed) &&
         !atomic_exchange_explicit(&is_busy, true, memory_order_acquire);
}

void rt_pool_run(int64_t count, int64_t most_at_once, int threads, rt_tasks tasks, void *context) {
  int size = rt_pool_size();
  threads = (int)MIN(MIN(threads, size), count);
  if (threads < 2 || !try_to_win_pool()) {
    for (int64_t i = 0; i < count; i += most_at_once)
      tasks(context, i, MIN(i + most_at_once, count), 0);
    return;
  }
  for (int64_t first = 0; first < count; first += LARGEST_BATCH)
    run_batch(
        (batch){tasks, context, first, most_at_once, rt_nanoseconds(), threads, rt_thread_cpu()},
        MIN(count - first, LARGEST_BATCH));
  atomic_store_explicit(&is_busy, false, memory_order_release);
}

static int default_size(void) {
  const char *setting = getenv("FRIT_NUM_THREADS");
  long size = setting ? strtol(setting, NULL, 10) : 0;
  if (size < 1) size = rt_system_cpus();
  return (int)MIN(size, RT_MAX_THREADS);
}

int rt_pool_size(void) {
  int size = atomic_load_explicit(&bound, memory_order_relaxed);
  if (size) return size;
  atomic_compare_exchange_strong(&bound, &size, default_size());
  return bound;
}

void rt_pool_resize(int size) {
  bound = size = size ? MIN(size, RT_MAX_THREADS) : default_size();
  for (int i = size; i < RT_MAX_THREADS; i++)
    if (seats[i].state == ASLEEP && move(&seats[i], ASLEEP, IDLE)) rt_word_wake(&seats[i].state);
}

int rt_pool_workers(void) {
  int count = 0;
  for (int i = 1; i < RT_MAX_THREADS; i++) count += seats[i].state != ABSENT;
  return count;
}

int rt_pool_threads_for(int64_t shares) {
  int64_t until = atomic_load_explicit(&far_until, memory_order_relaxed);
  return (int)MIN(until && rt_rough_nanoseconds() < until ? shares / FAR_COST : shares,
                  RT_MAX_THREADS);
}
