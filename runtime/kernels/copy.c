// A range of the result is cut into boxes, and a box into planes of two axes.
#include "runtime/copy.h"

#include <stdlib.h>

#include "runtime/kernels/vector.h"

enum {
  MEMCPY_BYTES = 512, // from here on, the call pays
  BAND_BYTES = 256,   // of each source line, what a transposition takes before it moves on
  SCALAR_BLOCK = 64,  // rows and columns whose cache lines all fit in L1
  ASIDE_LINES = 64,
  ALIASED_BYTES = 1024,
};

// result[i * result_stride + j] = source[i * row_stride + j * column_stride], in elements.
typedef struct {
  int64_t rows, columns, result_stride, row_stride, column_stride;
} plane;

// Two moves, which may overlap, cover from `width` bytes to twice that.
SPECIALIZED void copy_ends(char *to, const char *from, int64_t bytes, int width) {
  memcpy(to, from, width);
  memcpy(to + bytes - width, from + bytes - width, width);
}

static void copy_lines(char *to, const char *from, plane p, int64_t size) {
  int64_t bytes = p.columns * size, to_step = p.result_stride * size, step = p.row_stride * size;
  UNROLLED_FOR (int power = 0; power < __builtin_ctz(MEMCPY_BYTES); power++)
    if (bytes >> power == 1)
      for (int64_t i = 0; i < p.rows; i++)
        copy_ends(to + i * to_step, from + i * step, bytes, 1 << power);
  if (bytes >= MEMCPY_BYTES)
    for (int64_t i = 0; i < p.rows; i++) memcpy(to + i * to_step, from + i * step, bytes);
}

SPECIALIZED void copy_steps(char *restrict to, int64_t to_step, const char *restrict from,
                            int64_t step, int64_t count, int size) {
  for (int64_t i = 0; i < count; i++) memcpy(to + i * to_step * size, from + i * step * size, size);
}

// The common steps are spelled out so that they are vectorised.
SPECIALIZED void copy_row(char *to, const char *from, int64_t step, int64_t count, int size) {
  switch (step) {
  case -1: copy_steps(to, 1, from, -1, count, size); break;
  case 0: copy_steps(to, 1, from, 0, count, size); break;
  case 2: copy_steps(to, 1, from, 2, count, size); break;
  case 3: copy_steps(to, 1, from, 3, count, size); break;
  default: copy_steps(to, 1, from, step, count, size);
  }
}

// A few lines become one, as when planes of colour become pixels.
SPECIALIZED void zip_lines(char *restrict to, const char *restrict from, plane p, int columns,
                           int size) {
  for (int64_t i = 0; i < p.rows; i++)
    UNROLLED_FOR (int j = 0; j < columns; j++)
      memcpy(to + (i * columns + j) * size, from + (i + j * p.column_stride) * size, size);
}

SPECIALIZED void copy_scalars(char *to, const char *from, plane p, int size) {
  UNROLLED_FOR (int columns = 2; columns <= 4; columns++)
    if (p.columns == columns && p.result_stride == columns && p.row_stride == 1) {
      zip_lines(to, from, p, columns, size);
      return;
    }
  if (p.columns < 8 && p.rows > p.columns) {
    for (int64_t i = 0; i < p.rows; i += SCALAR_BLOCK)
      for (int64_t j = 0; j < p.columns; j++)
        copy_steps(to + (i * p.result_stride + j) * size, p.result_stride,
                   from + (i * p.row_stride + j * p.column_stride) * size, p.row_stride,
                   MIN(p.rows - i, SCALAR_BLOCK), size);
    return;
  }
  int64_t step = llabs(p.column_stride);
  int64_t width = step <= llabs(p.row_stride) ? p.columns : SCALAR_BLOCK * (step < 8 ? 16 : 1);
  for (int64_t j = 0; j < p.columns; j += width)
    for (int64_t i = 0; i < p.rows; i++)
      copy_row(to + (i * p.result_stride + j) * size,
               from + (i * p.row_stride + j * p.column_stride) * size, p.column_stride,
               MIN(p.columns - j, width), size);
}

// The last strip in each direction overlaps the one before it.
SPECIALIZED void transpose(char *to, const char *from, plane p, int size) {
  int64_t width = VECTOR_BYTES / size, height = SEGMENT_BYTES / size, band = BAND_BYTES / size;
  int64_t lines[VECTOR_BYTES];
  for (int j = 0; j < width; j++) lines[j] = j * p.column_stride;
  for (int64_t top = 0; top < p.rows; top += band)
    for (int64_t left = 0; left < p.columns; left += width)
      for (int64_t row = top; row < MIN(top + band, p.rows); row += height) {
        int64_t i = MIN(row, p.rows - height), j = MIN(left, p.columns - width);
        transpose_strip(to + (i * p.result_stride + j) * size, p.result_stride,
                        from + (i + j * p.column_stride) * size, lines, size);
      }
}

// Where the result's rows share their cache sets, a line that is half written is gone before its
// other half comes. So a block of the source is copied aside, and written from there in runs.
SPECIALIZED void transpose_aside(char *to, const char *from, plane p, int size) {
  _Alignas(RT_ALIGNMENT) char block[ASIDE_LINES][BAND_BYTES];
  int64_t width = VECTOR_BYTES / size, height = SEGMENT_BYTES / size, lines[VECTOR_BYTES];
  int64_t bytes = MIN(p.rows * size & -RT_ALIGNMENT, BAND_BYTES), band = bytes / size;
  for (int j = 0; j < width; j++) lines[j] = j * (BAND_BYTES / size);
  for (int64_t top = 0; top < p.rows; top += band)
    for (int64_t left = 0; left < p.columns; left += ASIDE_LINES) {
      int64_t i = MIN(top, p.rows - band), j = MIN(left, p.columns - ASIDE_LINES);
      for (int line = 0; line < ASIDE_LINES; line++)
        UNROLLED_FOR (int at = 0; at < BAND_BYTES; at += RT_ALIGNMENT)
          if (at < bytes)
            memcpy(block[line] + at, from + (i + (j + line) * p.column_stride) * size + at,
                   RT_ALIGNMENT);
      for (int64_t row = 0; row < band; row += height)
        for (int64_t line = 0; line < ASIDE_LINES; line += width)
          transpose_strip(to + ((i + row) * p.result_stride + j + line) * size, p.result_stride,
                          block[line] + row * size, lines, size);
    }
}

SPECIALIZED void copy_strided(char *to, const char *from, plane p, int size) {
  if (p.row_stride != 1 || p.rows * size < SEGMENT_BYTES || p.columns * size < VECTOR_BYTES)
    copy_scalars(to, from, p, size);
  else if (VECTOR_BYTES < RT_ALIGNMENT && p.result_stride * size % ALIASED_BYTES == 0 &&
           p.rows * size >= RT_ALIGNMENT && p.columns >= ASIDE_LINES)
    transpose_aside(to, from, p, size);
  else
    transpose(to, from, p, size);
}

static void copy_plane(char *to, const char *from, plane p, int64_t size) {
  if (p.column_stride == 1) {
    copy_lines(to, from, p, size);
    return;
  }
  UNROLLED_FOR (int power = 0; power <= 4; power++)
    if (size == 1 << power) copy_strided(to, from, p, 1 << power);
}

typedef struct {
  const rt_copy *copy;
  int64_t result_strides[RT_MAX_RANK];
} walk;

// The axis that makes planes with the last: the one that is contiguous in the source, if any.
static int partner_axis(const rt_copy *copy, int first) {
  int last = (int)copy->rank - 1;
  for (int axis = first; axis < last; axis++)
    if (copy->strides[axis] == 1 && copy->strides[last] != 1) return axis;
  return last - 1;
}

// `count` slices along `axis`, which is not the last, and the whole of the axes after it.
static void copy_box(const walk *w, char *to, const char *from, int axis, int64_t count) {
  const rt_copy *copy = w->copy;
  int last = (int)copy->rank - 1, partner = partner_axis(copy, axis);
  int64_t size = copy->element_size, shape[RT_MAX_RANK], index[RT_MAX_RANK] = {0};
  memcpy(shape, copy->shape, sizeof shape);
  shape[axis] = count;
  // NOLINTNEXTLINE(*ArrayBound): the box has at least two axes
  plane p = {shape[partner], shape[last], w->result_strides[partner], copy->strides[partner],
             copy->strides[last]};
  shape[partner] = 1;
  for (int i = last; i >= axis;) {
    copy_plane(to, from, p, size);
    for (i = last - 1; i >= axis; i--) {
      int64_t move = index[i] + 1 < shape[i] ? 1 : -index[i];
      index[i] += move;
      to += move * w->result_strides[i] * size, from += move * copy->strides[i] * size;
      if (move == 1) break;
    }
  }
}

// Elements [begin, end) of the part of the result that `axis` and those after it span.
static void copy_range(const walk *w, char *to, const char *from, int axis, int64_t begin,
                       int64_t end) {
  int64_t size = w->copy->element_size, slice = w->result_strides[axis];
  int64_t stride = w->copy->strides[axis];
  while (begin < end) {
    // NOLINTNEXTLINE(*DivideZero): no extent is zero
    int64_t i = begin / slice, within = begin % slice, whole = within ? 0 : (end - begin) / slice;
    char *slice_to = to + i * slice * size;
    const char *slice_from = from + i * stride * size;
    if (axis == w->copy->rank - 1)
      copy_plane(slice_to, slice_from, (plane){1, whole, 0, 0, stride}, size);
    else if (whole)
      copy_box(w, slice_to, slice_from, axis, whole);
    else
      copy_range(w, slice_to, slice_from, axis + 1, within, MIN(end - i * slice, slice));
    begin = (i + MAX(whole, 1)) * slice;
  }
}

int VARIANT(rt_copy_elements)(void *const *buffers, int64_t begin, int64_t end,
                              const void *parameters, void *workspace) {
  (void)workspace;
  const rt_copy *copy = parameters;
  walk w = {copy};
  for (int64_t i = copy->rank - 1, count = 1; i >= 0; count *= copy->shape[i--])
    w.result_strides[i] = count;
  copy_range(&w, buffers[1], (const char *)buffers[0] + copy->offset * copy->element_size, 0, begin,
             end);
  return 0;
}
