// LAPACK's routines, mapped over stacks of row-major matrices. lapack.def lists them.
#pragma once

#include <stdbool.h>

#include "runtime/copy.h"

typedef enum {
#define LAPACK(NAME, ...) RT_##NAME,
#include "runtime/lapack/lapack.def"
} rt_lapack_routine;

enum { RT_LAPACK_ARRAYS = 6, RT_LAPACK_PARAMETERS = 4 };

// One member of a stack. A vector is one column.
typedef struct {
  int64_t rows, columns, element_size;
  bool is_integer;
  int64_t offset; // of its column-major copy in the workspace: the plan's to fill in
} rt_lapack_array;

typedef struct {
  rt_lapack_routine routine;
  rt_isa isa;
  bool is_complex, is_double;
  int64_t batches;
  int parameters[RT_LAPACK_PARAMETERS];
  int operand_count, array_count;
  rt_lapack_array arrays[RT_LAPACK_ARRAYS]; // the operands, then the results
  struct {
    int64_t work, work_count, reals, real_count, integers, integer_count;
  } scratch; // the plan's to fill in
} rt_lapack;

// The work's rows are the batches. It has no routine if LAPACK's 32-bit sizes cannot hold the job.
rt_work rt_lapack_plan(rt_lapack *call);

int rt_lapack_run(void *const *buffers, int64_t begin, int64_t end, const void *parameters,
                  void *workspace);
