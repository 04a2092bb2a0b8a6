// Runnable stages, cached by content. A stage starts in the first tier, which interprets its vector
// code and so costs no compile time, and moves to LLVM's machine code, with the same bits, once
// that pays. Safe from any thread.
#pragma once

#include "runtime/plan.h"
#include "vector/code.h"

typedef struct jit_stage jit_stage;

// The machine that this process compiles for: FRIT_CPU, or the host. Fails on an unknown name.
const vec_target *jit_target(job *j);

// The stage for this code, held until `keeper` is finished.
jit_stage *jit_stage_acquire(job *keeper, const vec_code *code);

// A stage that is interpreted for long, as in a loop, promotes itself.
const rt_entry *jit_stage_entry(const jit_stage *stage);
int64_t jit_stage_workspace(const jit_stage *stage);

// A rough time for compiling the stage, or 0 if it already has machine code.
double jit_stage_compile_nanoseconds(const jit_stage *stage);

// What LLVM takes on top of that, when it has not just been at work and its caches are cold.
enum { JIT_COLD_NANOSECONDS = 1000000 };

// A rough time for interpreting that many rows, or 0 if the stage already has machine code.
double jit_stage_interpret_nanoseconds(const jit_stage *stage, int64_t rows);

// Gives machine code to those that lack it, on the pool. After an error they still run.
frit_error *jit_promote(jit_stage *const *stages, int count);

// The stage's own copy, which native_write can turn into text.
const vec_code *jit_stage_code(const jit_stage *stage);

typedef struct {
  // Since the process began: stages made and found, and machine code from LLVM and from the disk.
  uint64_t compiled, reused, promoted, loaded;
  size_t live, live_bytes, unused_bytes; // now; the unused are among the live
} jit_counts;

jit_counts jit_get_counts(void);

// The most bytes of stages to keep while nothing holds them. Zero means the default.
void jit_set_budget(size_t bytes);

// Frees every stage that nothing holds.
void jit_clear(void);
