// The routines that are built ahead, against plain loops, for each instruction set that can run.
#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lib/support/numbers.h"
#include "runtime/copy.h"
#include "runtime/dot.h"
#include "runtime/fft/fft.h"
#include "runtime/lapack/lapack.h"
#include "runtime/sort.h"
#include "test/testing.h"

static int64_t below(int64_t limit) { return lrand48() % limit; }

#define ONE_OF(...) ((int64_t[]){__VA_ARGS__})[below(COUNT_OF(((int64_t[]){__VA_ARGS__})))]

// Memory that touches an unreadable page at one end, chosen at random.
typedef struct {
  char *at, *mapping;
  size_t mapped;
} fenced;

static fenced fenced_create(int64_t bytes) {
  int64_t page = getpagesize(), room = round_up(bytes, page);
  char *mapping = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert_int_equal(mprotect(mapping + page, room, PROT_READ | PROT_WRITE), 0);
  return (fenced){mapping + page + below(2) * (room - bytes), mapping, room + 2 * page};
}

static void fenced_destroy(fenced memory) { munmap(memory.mapping, memory.mapped); }

// Runs random ranges. With `row_bytes`, each writes to a tile of its own, and then to the result.
static void run_in_pieces(rt_work work, const void *parameters, void **buffers, int result,
                          int64_t row_bytes) {
  fenced workspace = fenced_create(round_up(work.workspace, RT_ALIGNMENT));
  char *whole = buffers[result];
  for (int64_t begin = 0, end; begin < work.rows; begin = end) {
    end = begin + 1 + below(work.rows);
    end = MIN(end, work.rows);
    fenced tile = fenced_create((end - begin) * row_bytes);
    if (row_bytes) buffers[result] = tile.at - begin * row_bytes;
    memset(workspace.at, 0xff, work.workspace);
    assert_int_equal(work.routine(buffers, begin, end, parameters, workspace.at), 0);
    memcpy(whole + begin * row_bytes, tile.at, (end - begin) * row_bytes);
    fenced_destroy(tile);
  }
  buffers[result] = whole;
  fenced_destroy(workspace);
}

// Lays axes out in a random order, at times with gaps, overlaps or reversals. Returns the span.
static int64_t lay_out(int rank, const int64_t *extents, int64_t **strides, int64_t *offset) {
  int order[RT_MAX_RANK];
  bool is_shuffled = below(2), is_odd = !below(3);
  for (int i = 0; i < rank; i++) {
    int other = is_shuffled ? (int)below(i + 1) : i;
    order[i] = i;
    order[i] = order[other], order[other] = i;
  }
  int64_t span = 1;
  *offset = 0;
  for (int i = rank - 1; i >= 0; i--) {
    int64_t stride = is_odd ? ONE_OF(span, span, span, span + 1, 2 * span, -span, 0, 1) : span;
    *strides[order[i]] = stride;
    *offset += MAX(-stride, 0) * (extents[order[i]] - 1);
    span += llabs(stride) * (extents[order[i]] - 1);
  }
  return span;
}

static int64_t lay_out_operand(rt_dot_axes **groups, bool is_b, int64_t *offset) {
  int64_t extents[RT_MAX_RANK], *strides[RT_MAX_RANK];
  int rank = 0;
  for (int g = 0; g < 3; g++)
    for (rt_dot_axis *axis = groups[g]->axes; axis < groups[g]->axes + groups[g]->count; axis++)
      extents[rank] = axis->extent, strides[rank++] = is_b ? &axis->b_stride : &axis->a_stride;
  return lay_out(rank, extents, strides, offset);
}

static rt_dot_axes random_axes(int64_t extent) {
  rt_dot_axes group = {0};
  for (int64_t factor = 2 + below(6); group.count < 2 && extent % factor == 0; extent /= factor)
    group.axes[group.count++].extent = factor;
  if (extent > 1 || below(2)) group.axes[group.count++].extent = extent;
  return group;
}

static rt_dot_axis position_in(const rt_dot_axes *group, int64_t position) {
  rt_dot_axis at = {0};
  for (int64_t i = group->count - 1; i >= 0; position /= group->axes[i--].extent) {
    at.a_stride += position % group->axes[i].extent * group->axes[i].a_stride;
    at.b_stride += position % group->axes[i].extent * group->axes[i].b_stride;
  }
  return at;
}

static double element(const void *array, int64_t size, int64_t i) {
  return size == 4 ? ((const float *)array)[i] : ((const double *)array)[i];
}

static fenced random_reals(int64_t count, int64_t size) {
  fenced memory = fenced_create(count * size);
  for (int64_t i = 0; i < count; i++)
    size == 4 ? (((float *)memory.at)[i] = (float)drand48() - 0.4F)
              : (((double *)memory.at)[i] = drand48() - 0.4);
  return memory;
}

static void check_element(const rt_dot *dot, void **buffers, int64_t m, int64_t n, int64_t k,
                          int64_t index) {
  rt_dot_axis batch = position_in(&dot->batch, index / n / m);
  int64_t a = dot->a_offset + batch.a_stride + position_in(&dot->m, index / n % m).a_stride;
  int64_t b = dot->b_offset + batch.b_stride + position_in(&dot->n, index % n).b_stride;
  int64_t size = dot->element_size;
  long double sum = 0, magnitude = 0;
  for (int64_t i = 0; i < k; i++) {
    rt_dot_axis at = position_in(&dot->k, i);
    long double term = (long double)element(buffers[0], size, a + at.a_stride) *
                       element(buffers[1], size, b + at.b_stride);
    sum += term, magnitude += fabsl(term);
  }
  assert_true(fabsl(element(buffers[2], size, index) - sum) <=
              magnitude * (size == 4 ? 0x1p-24 : 0x1p-53) * (double)MIN(k + 1, 600));
}

static void check_product(int64_t batches, int64_t m, int64_t n, int64_t k) {
  rt_dot dot = {ONE_OF(4, 8),  0, 0, random_axes(batches), random_axes(m), random_axes(n),
                random_axes(k)};
  int64_t size = dot.element_size, count = batches * m * n;
  fenced a = random_reals(
      lay_out_operand((rt_dot_axes *[]){&dot.batch, &dot.m, &dot.k}, false, &dot.a_offset), size);
  fenced b = random_reals(
      lay_out_operand((rt_dot_axes *[]){&dot.batch, &dot.k, &dot.n}, true, &dot.b_offset), size);
  for (rt_isa isa = 0; isa <= rt_isa_of_host(); isa++) {
    fenced results[2];
    for (int by_rows = 0; by_rows < 2; by_rows++) {
      rt_dot planned = dot;
      results[by_rows] = fenced_create(count * size);
      memset(results[by_rows].at, 0xff, count * size);
      run_in_pieces(rt_dot_plan(&planned, isa, by_rows), &planned,
                    (void *[]){a.at, b.at, results[by_rows].at}, 2, by_rows * n * size);
    }
    assert_memory_equal(results[0].at, results[1].at, count * size);
    for (int64_t i = count - 1; i >= 0; i -= 1 + below(1 + count * k / 10000))
      check_element(&dot, (void *[]){a.at, b.at, results[0].at}, m, n, k, i);
    fenced_destroy(results[0]), fenced_destroy(results[1]);
  }
  fenced_destroy(a), fenced_destroy(b);
}

static int64_t random_extent(void) { return 1 + below(ONE_OF(1, 4, 13, 70, 150)); }

static void products_are_right_and_the_same_however_divided(void **state) {
  (void)state;
  for (int i = 0; i < 1000; i++)
    check_product(ONE_OF(1, 1, 2, 6), random_extent(), random_extent(), random_extent());
  static const int64_t large[][3] = {
      {210, 330, 601}, {1, 1100, 700}, {1100, 1, 700},  {5, 601, 530},  {601, 3, 530},
      {7, 5, 40000},   {1, 1, 300000}, {60, 1300, 20},  {29, 700, 450}, {13, 600, 300},
      {700, 200, 30},  {300, 70, 500}, {100, 520, 256}, {50, 900, 512}};
  for (int i = 0; i < 6 * COUNT_OF(large); i++)
    check_product(1, large[i / 6][0], large[i / 6][1], large[i / 6][2]);
}

static void long_sums_stay_accurate(void **state) {
  (void)state;
  float tenth = 0.1F, one = 1, sum;
  for (rt_isa isa = 0; isa <= rt_isa_of_host(); isa++) {
    rt_dot dot = {4, .k = {1, {{20000000, 0, 0}}}};
    run_in_pieces(rt_dot_plan(&dot, isa, false), &dot, (void *[]){&tenth, &one, &sum}, 2, 0);
    assert_float_equal(sum, 2e6, 20);
  }
}

static void check_copy(rt_copy copy, const char *source, int64_t count, rt_isa isa) {
  int64_t size = copy.element_size;
  char *result = malloc(count * size);
  rt_copy planned = copy;
  rt_work work = rt_copy_plan(&planned, isa, copy.rank ? copy.shape[0] : 1);
  run_in_pieces(work, &planned, (void *[]){(void *)source, result}, 1, count * size / work.rows);
  for (int64_t i = 0; i < count; i++) {
    int64_t at = copy.offset;
    for (int64_t axis = copy.rank - 1, rest = i; axis >= 0; rest /= copy.shape[axis--])
      at += rest % copy.shape[axis] * copy.strides[axis];
    if (memcmp(result + i * size, source + at * size, size) != 0) fail_msg("element %ld", i);
  }
  free(result);
}

static void copies_match_indexing(void **state) {
  (void)state;
  for (int trial = 0; trial < 1000; trial++) {
    bool has_aliased_rows = trial % 25 == 0;
    rt_copy copy = {ONE_OF(1, 2, 4, 8, 16), .rank = has_aliased_rows ? 2 : below(5)};
    int64_t count = 1, *strides[RT_MAX_RANK];
    for (int i = 0; i < copy.rank; count *= copy.shape[i++])
      copy.shape[i] = has_aliased_rows ? (i ? 1024 / copy.element_size : 60 + below(300))
                      : count > 400    ? 1 + below(2)
                                       : random_extent(),
      strides[i] = &copy.strides[i];
    int64_t bytes = lay_out((int)copy.rank, copy.shape, strides, &copy.offset) * copy.element_size;
    fenced source = fenced_create(bytes);
    for (int64_t i = 0; i < bytes; i++)
      source.at[i] = (char)((uint64_t)(i * i) * 2654435761U >> 19);
    for (rt_isa isa = 0; isa <= rt_isa_of_host(); isa++) check_copy(copy, source.at, count, isa);
    fenced_destroy(source);
  }
}

static int compare_positions(const void *a, const void *b, void *keys) {
  int32_t i = *(const int32_t *)a, j = *(const int32_t *)b;
  uint64_t first = ((uint64_t *)keys)[i], second = ((uint64_t *)keys)[j];
  return first == second ? i - j : first < second ? -1 : 1;
}

static uint64_t random_key(int64_t pattern, int64_t i) {
  uint64_t bits = (uint64_t)mrand48() << 32 ^ (uint32_t)mrand48();
  return (uint64_t[]){bits,      bits & 0x8000000380000003, i, ~i, 0, ~0ULL,
                      bits % 50, i % 64 ? bits : 0}[pattern];
}

static void check_sort(rt_argsort sort) {
  int64_t total = sort.rows * sort.length, pattern = below(8);
  uint64_t *wide = malloc(total * sizeof *wide);
  int32_t *expected = malloc(total * sizeof *expected), *found = malloc(total * sizeof *found);
  fenced keys = fenced_create(total * sort.key_size);
  for (int64_t i = 0; i < total; i++) {
    wide[i] = random_key(pattern, i) & ~0ULL >> (64 - 8 * sort.key_size);
    memcpy(keys.at + i * sort.key_size, &wide[i], sort.key_size);
  }
  for (int64_t row = 0; row < sort.rows; row++) {
    int32_t *positions = expected + row * sort.count;
    // NOLINTNEXTLINE(*ArrayBound): the count is at most the length
    for (int32_t i = 0; i < sort.length; i++) positions[i] = i;
    qsort_r(positions, sort.length, sizeof *positions, compare_positions, wide + row * sort.length);
  }
  for (rt_isa isa = 0; isa <= rt_isa_of_host(); isa++) {
    run_in_pieces(rt_argsort_plan(&sort, isa), &sort, (void *[]){keys.at, found}, 1,
                  sort.count * 4);
    assert_memory_equal(found, expected, sort.rows * sort.count * 4);
  }
  free(wide), free(expected), free(found), fenced_destroy(keys);
}

static void sorts_and_selections_are_stable(void **state) {
  (void)state;
  for (int trial = 0; trial < 800; trial++) {
    int64_t length = 1 + below(ONE_OF(4, 20, 300, 3000, 12000)),
            few = 1 + below(ONE_OF(3, 70, 700));
    check_sort((rt_argsort){ONE_OF(4, 8), 1 + below(length < 256 ? 40 : 3), length,
                            below(2) ? length : MIN(few, length)});
  }
}

static double complex number_at(const void *array, int64_t size, int64_t parts, int64_t i) {
  return element(array, size, i * parts) + (parts == 2 ? element(array, size, 2 * i + 1) * I : 0);
}

static void check_transform(rt_fft fft, rt_isa isa) {
  int64_t n = fft.length, size = fft.is_double ? 8 : 4, parts = 2 - fft.is_real;
  int64_t kept = fft.is_real ? n / 2 + 1 : n;
  fenced signal = random_reals(fft.rows * n * parts, size),
         spectrum = fenced_create(fft.rows * kept * 2 * size);
  run_in_pieces(rt_fft_plan(&fft, isa), &fft, (void *[]){signal.at, spectrum.at}, 1, 0);
  for (int64_t row = 0; row < fft.rows; row++) {
    int64_t k = below(kept);
    long double complex sum = 0;
    for (int64_t i = 0; i < n; i++)
      sum += number_at(signal.at, size, parts, row * n + i) *
             cexp(-2 * M_PI * I * (double)(i * k % n) / (double)n);
    assert_true(cabsl(number_at(spectrum.at, size, 2, row * kept + k) - sum) <
                (fft.is_double ? 1e-15 : 2e-7) * (double)n);
  }
  rt_fft_release(&fft), fenced_destroy(signal), fenced_destroy(spectrum);
}

static void transforms_match_their_definition(void **state) {
  (void)state;
  for (int trial = 0; trial < 500; trial++)
    check_transform(
        (rt_fft){1 + below(ONE_OF(2, 40)), 1 + below(ONE_OF(20, 700)), below(2), false, below(2)},
        below(rt_isa_of_host() + 1));
}

// The residual is small beside the products that made it, however the matrix is conditioned.
static void check_solve(int64_t size, int64_t parts, int64_t n, int64_t width, rt_isa isa) {
  rt_lapack_array square = {n, n, size * parts}, oblong = {n, width, size * parts};
  rt_lapack call = {RT_GESV, isa, parts == 2, size == 8, 1, {0}, 2, 3, {square, oblong, oblong}};
  fenced a = random_reals(n * n * parts, size), b = random_reals(n * width * parts, size);
  fenced x = fenced_create(n * width * parts * size);
  run_in_pieces(rt_lapack_plan(&call), &call, (void *[]){a.at, b.at, x.at}, 2, 0);
  for (int64_t i = 0; i < n * width; i += 1 + below(n)) {
    double complex residual = number_at(b.at, size, parts, i);
    double magnitude = 0;
    for (int64_t k = 0; k < n; k++) {
      double complex unknown = number_at(x.at, size, parts, k * width + i % width);
      residual -= number_at(a.at, size, parts, i / width * n + k) * unknown;
      magnitude += cabs(unknown);
    }
    assert_true(cabs(residual) <= magnitude * (size == 4 ? 0x1p-20 : 0x1p-49));
  }
  fenced_destroy(a), fenced_destroy(b), fenced_destroy(x);
}

static void solutions_satisfy_their_systems(void **state) {
  (void)state;
  for (int trial = 0; trial < 500; trial++)
    check_solve(ONE_OF(4, 8), ONE_OF(1, 2), random_extent(), random_extent(),
                below(rt_isa_of_host() + 1));
}

int main(void) {
  srand48(1);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(products_are_right_and_the_same_however_divided),
      cmocka_unit_test(long_sums_stay_accurate),
      cmocka_unit_test(copies_match_indexing),
      cmocka_unit_test(sorts_and_selections_are_stable),
      cmocka_unit_test(transforms_match_their_definition),
      cmocka_unit_test(solutions_satisfy_their_systems),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
