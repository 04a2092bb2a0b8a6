#include "runtime/sort.h"

#include "runtime/kernels/sort_layout.h"
#include "runtime/kernels/variants.h"

RT_VARIANTS(rt_routine_function, rt_argsort_u32);
RT_VARIANTS(rt_routine_function, rt_argsort_u64);

rt_work rt_argsort_plan(const rt_argsort *sort, rt_isa isa) {
  int64_t capacity = sort_capacity(sort), counts = SORT_DIGITS << SORT_DIGIT_BITS;
  double per_row = 3 * (double)capacity + 0.03 * (double)(sort->length * sort->key_size);
  int64_t grain = sort_inserts(sort) ? rt_vector_bytes(isa) / sort->key_size : 1;
  if (grain > 1) per_row = (double)sort->length * (0.5 + 0.15 * (double)sort->count);
  return (rt_work){(sort->key_size == 4 ? rt_argsort_u32 : rt_argsort_u64)[isa], sort->rows, grain,
                   2 * capacity * (int64_t)sizeof(int64_t) + counts * (int64_t)sizeof(uint32_t),
                   per_row * (double)sort->rows};
}
