// Plans transforms, and runs those of a single row, in double precision.
#include "runtime/fft/fft.h"

#include "lib/support/numbers.h"
#include "runtime/kernels/variants.h"

typedef double sample;
#include "runtime/fft/transform.h"

RT_VARIANTS(rt_routine_function, rt_fft_f32);
RT_VARIANTS(rt_routine_function, rt_fft_f64);

enum {
  CACHED_BYTES = 4 << 20, // past this, narrower vectors lose no speed and take less memory
  L1_BYTES = 32 << 10,
};

static void read_reals(const rt_fft *fft, double *to, const void *from, int64_t count) {
  for (int64_t i = 0; i < count; i++)
    to[i] = fft->is_double ? ((const double *)from)[i] : ((const float *)from)[i];
}

static void write_reals(const rt_fft *fft, void *to, const double *from, int64_t count) {
  for (int64_t i = 0; i < count; i++)
    if (fft->is_double)
      ((double *)to)[i] = from[i];
    else
      ((float *)to)[i] = (float)from[i];
}

static int transform_row(void *const *buffers, const rt_fft *fft, double *line) {
  row_layout in = layout_of(fft, !fft->is_inverse), out = layout_of(fft, fft->is_inverse);
  read_reals(fft, line + in.start, buffers[0], in.count);
  transform(fft, line);
  write_reals(fft, buffers[1], line + out.start, out.count);
  return 0;
}

// Threads may race to make them: the first one's stay.
static bool has_tables(rt_fft *fft) {
  if (fft->tables) return true;
  rt_fft own = {.is_real = fft->is_real};
  own.tables = fft->is_real ? (void *)make_rfft_plan(fft->length) : make_cfft_plan(fft->length);
  if (!atomic_compare_exchange_strong(&fft->tables, &(void *){NULL}, own.tables))
    rt_fft_release(&own);
  return fft->tables;
}

int rt_fft_run(void *const *buffers, int64_t begin, int64_t end, const void *parameters,
               void *workspace) {
  const rt_fft *fft = parameters;
  if (!has_tables((rt_fft *)parameters)) return 1;
  if (fft->rows == 1) return transform_row(buffers, fft, workspace);
  return (fft->is_double ? rt_fft_f64 : rt_fft_f32)[fft->isa](buffers, begin, end, fft, workspace);
}

// The length that is really transformed: one with a large prime factor becomes a convolution.
static int64_t working_length(const rt_fft *fft) {
  fftblue_plan chirp =
      fft->is_real ? ((rfft_plan)fft->tables)->blueplan : ((cfft_plan)fft->tables)->blueplan;
  return chirp ? 2 * (int64_t)chirp->n2 : fft->length;
}

rt_work rt_fft_plan(rt_fft *fft, rt_isa isa) {
  if (!has_tables(fft)) return (rt_work){0};
  int64_t length = working_length(fft), size = fft->is_double ? 8 : 4;
  int64_t samples = 2 * (length + 2 * fft->length + 16); // with the line, and one factor's roots
  double each = 50 + (double)length * log2((double)length) * (fft->is_real ? 0.3 : 0.5);
  if (fft->rows == 1) return (rt_work){rt_fft_run, 1, 1, samples * (int64_t)sizeof(double), each};
  while (isa && (rt_vector_bytes(isa - 1) >= fft->rows * size ||
                 rt_vector_bytes(isa) * samples > CACHED_BYTES))
    isa--;
  // A pass goes from one line to another. Half the width pays if it keeps most of both in L1.
  int64_t passed = (fft->is_real ? 2 : 4) * length * rt_vector_bytes(isa);
  if (isa == RT_ISA_AVX512 && passed > L1_BYTES && passed <= 4 * L1_BYTES) isa--;
  int64_t groups = ceil_div(fft->rows * size, rt_vector_bytes(isa));
  fft->isa = isa;
  return (rt_work){rt_fft_run, groups, 1, samples * rt_vector_bytes(isa),
                   2 * each * (double)groups};
}

void rt_fft_release(void *fft) {
  const rt_fft *owner = fft;
  if (owner->tables)
    owner->is_real ? destroy_rfft_plan(owner->tables) : destroy_cfft_plan(owner->tables);
}
