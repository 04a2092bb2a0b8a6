// The process's one bounded pool of threads, for kernels and for code generation.
#pragma once

#include <stdint.h>

// Does the tasks [begin, end). `thread` is below the limit that was given, and no two calls that
// run at once share it. It is 0 on the caller.
typedef void (*rt_tasks)(void *context, int64_t begin, int64_t end, int thread);

// Runs tasks [0, count) on at most `threads` threads, the caller among them, and returns when all
// are done. Each thread starts on its own contiguous share, the same from call to call so that its
// cache stays warm, and then helps the others. It takes up to `most_at_once` tasks at a time, and
// fewer towards the end. While the pool is busy, the caller does them all.
void rt_pool_run(int64_t count, int64_t most_at_once, int threads, rt_tasks tasks, void *context);

// How many threads pay for work that would pay for `shares` of them on cores that share a cache.
// The pool learns from its hand-overs whether they do.
int rt_pool_threads_for(int64_t shares);

// The bound on threads, the caller included.
int rt_pool_size(void);

enum { RT_MAX_THREADS = 256 };

// Zero is the default: FRIT_NUM_THREADS, or what the system allows. Workers past the bound exit.
void rt_pool_resize(int size);

// How many workers there are now. They start when they are first needed.
int rt_pool_workers(void);
