// Copies part of an operand into the order in which tiles read it.
#pragma once

#include "runtime/kernels/dot_layout.h"
#include "runtime/kernels/dot_offsets.h"
#include "runtime/kernels/real.h"

// packed[k * stride + j] = source[depths[k] + lines[j]]
typedef struct {
  const real *source;
  const int64_t *depths;
  int64_t depth, stride;
} packing;

// How many of the offsets go up in ones from the first.
static inline int64_t run_length(const int64_t *offsets, int64_t count) {
  int64_t length = 1;
  while (length < count && offsets[length] == offsets[0] + length) length++;
  return length;
}

static void pack_elements(packing p, real *packed, const int64_t *lines, int64_t count) {
  for (int64_t k = 0; k < p.depth; k++)
    for (int64_t j = 0; j < count; j++) packed[k * p.stride + j] = p.source[p.depths[k] + lines[j]];
}

// Each run of neighbouring lines, such as a row of an image, takes one masked load.
static void pack_runs(packing p, real *packed, const int64_t *lines, int64_t count) {
  for (int64_t start = 0, end; start < count; start = end) {
    end = start + run_length(lines + start, count - start);
    lane_mask mask = first_lanes(end) & ~first_lanes(start);
    const real *source = p.source + lines[start] - start;
    for (int64_t k = 0; k < p.depth; k++) {
      real *to = packed + k * p.stride;
      store(to, load_masked(source + p.depths[k], mask, start ? load(to) : 0));
    }
  }
}

// Transposes wherever the source is contiguous along k.
static void pack_across(packing p, real *packed, const int64_t *lines, int64_t count) {
  enum { STEP = SEGMENT_BYTES / REAL_BYTES };
  int64_t all[LANES];
  for (int j = 0; j < LANES; j++) all[j] = lines[MIN(j, count - 1)];
  for (int64_t k = 0; k < p.depth;) {
    if (k + STEP <= p.depth && run_length(p.depths + k, STEP) == STEP) {
      transpose_strip(packed + k * p.stride, p.stride, p.source + p.depths[k], all, REAL_BYTES);
      k += STEP;
    } else {
      pack_elements((packing){p.source, p.depths + k, 1}, packed + k * p.stride, lines, count);
      k++;
    }
  }
}

// At most a vector of lines. The rest of the vector may be written too.
static void pack_vector(packing p, real *packed, const int64_t *lines, int64_t count) {
  int runs = 1;
  for (int64_t j = 1; j < count; j++) runs += lines[j] != lines[j - 1] + 1;
  (runs <= MAX(LANES / 4, 1) ? pack_runs : pack_across)(p, packed, lines, count);
}

// Into panels of `stride` lines each, one after the other.
SPECIALIZED void pack(packing p, real *packed, const int64_t *lines, int64_t count) {
  for (int64_t j = 0; j < count; j += LANES)
    pack_vector(p, packed + j / p.stride * p.depth * p.stride + j % p.stride, lines + j,
                MIN(count - j, LANES));
}

// Neighbouring lines, into a panel for each tile.
static void pack_tiles(packing p, real *packed, const int64_t *lines, int64_t count,
                       int64_t *places) {
  int64_t whole = count / DOT_TILE_M * DOT_TILE_M;
  for (int64_t i = 0; i < count; i++) places[i] = (i - i % DOT_TILE_M) * p.depth + i % DOT_TILE_M;
  for (int64_t k = 0; k < p.depth; k++) {
    const real *from = p.source + p.depths[k] + lines[0];
    real *to = packed + k * DOT_TILE_M;
    const real *later = p.source + p.depths[MIN(k + 8, p.depth - 1)] + lines[0];
    for (int64_t i = 0; i < count; i += RT_ALIGNMENT / REAL_BYTES) __builtin_prefetch(later + i);
    for (int64_t i = 0; i < whole; i += DOT_TILE_M)
      memcpy(to + i * p.depth, from + i, DOT_TILE_M * sizeof(real));
  }
  pack_elements((packing){p.source, p.depths, p.depth, DOT_TILE_M}, packed + whole * p.depth,
                lines + whole, count - whole);
}
