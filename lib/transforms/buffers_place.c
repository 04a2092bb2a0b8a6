// Lays buffers out in the scratch. Two share memory if they are never in use at once. One that
// lives inside a single tiled kernel takes only a tile's worth, in each thread's own scratch.
#include <stdlib.h>
#include <string.h>

#include "transforms/buffers.h"

// Arrays that are walked together thrash the cache if they lie a multiple of a page apart.
enum { PAGE = 4096, SKEW = 5 * RT_ALIGNMENT };

typedef struct {
  const task *task;
  const kernel *kernel;
} moment;

typedef struct {
  graph *g;
  LIST(buffer *) buffers; // in order of first use
  LIST(moment) moments;   // from time 1 on
  int time;
} timeline;

// `whole` is the time of the kernel: while one tile is in its last stage, another is in its first.
static void touch(timeline *line, buffer *b, kernel *tiled, span whole) {
  b = real_buffer(b);
  if (!b->in_use.first) {
    b->in_use.first = whole.first;
    b->in_tile.first = line->time;
    b->kernel = tiled;
    if (!b->is_placed) PUSH(line->g->job, line->buffers, b);
  }
  if (b->kernel != tiled || b->is_placed) b->kernel = NULL;
  b->in_use.last = whole.last;
  b->in_tile.last = line->time;
}

static void touch_task(timeline *line, const task *t, kernel *tiled, span whole) {
  if (!tiled) whole = (span){line->time, line->time};
  for (int i = 0; i < t->accesses.count; i++) touch(line, t->accesses.at[i].buffer, tiled, whole);
  for (int i = 0; i < t->swaps.count; i++) touch(line, t->swaps.at[i].spare, NULL, whole);
}

static void walk(timeline *line, const task_list *list);

// What control flow uses stays in use until it ends, since a loop comes round to it again.
static void walk_bodies(timeline *line, const task *t) {
  for (int body = 0; body < t->op->body_count; body++) {
    walk(line, &t->bodies[body]);
    if (!body) touch(line, t->selector, NULL, (span){line->time, line->time});
  }
  line->time++;
  PUSH(line->g->job, line->moments, (moment){0});
  touch_task(line, t, NULL, (span){0});
}

static void walk(timeline *line, const task_list *list) {
  for (int i = 0; i < list->kernels.count; i++) {
    kernel *k = list->kernels.at[i];
    span whole = {line->time + 1, line->time + k->tasks.count};
    for (int n = 0; n < k->tasks.count; n++) {
      line->time++;
      PUSH(line->g->job, line->moments, (moment){k->tasks.at[n], k});
      touch_task(line, k->tasks.at[n], k->granules > 1 ? k : NULL, whole);
      if (!is_stage_task(k->tasks.at[n])) walk_bodies(line, k->tasks.at[n]);
    }
  }
}

static bool can_overwrite(graph *g, moment now, int time, buffer *old, buffer *new) {
  const buffer_access *whole = map_get(&now.kernel->accesses, address_key(old));
  return whole && !old->is_placed && !old->kernel && old->in_tile.last == time &&
         whole->granules % now.kernel->granules == 0 && replaces_elementwise(g, now.task, old, new);
}

// A result takes the place of an operand that is not needed again. Last first, so that a chain of
// them can all lie in an output.
static void reuse_operands(timeline *line) {
  for (int time = line->time; time; time--) {
    moment now = line->moments.at[time - 1];
    if (!now.task || !now.task->op || !is_stage_task(now.task)) continue;
    int operands = now.task->op->in.count;
    for (int i = operands; i < now.task->accesses.count; i++) {
      buffer *new = real_buffer(now.task->accesses.at[i].buffer);
      for (int k = 0; k < operands && !new->kernel && new->in_tile.first == time; k++) {
        buffer *old = real_buffer(now.task->accesses.at[k].buffer);
        if (old->in_tile.first == time || !can_overwrite(line->g, now, time, old, new)) continue;
        new->in_use.first = old->in_use.first;
        new->in_tile.first = old->in_tile.first;
        old->alias = new;
      }
    }
  }
  int count = 0;
  for (int i = 0; i < line->buffers.count; i++)
    if (!line->buffers.at[i]->alias) line->buffers.at[count++] = line->buffers.at[i];
  line->buffers.count = count;
}

typedef struct {
  int64_t offset, bytes;
} hole;

typedef struct {
  LIST(hole) holes; // ascending; the last is endless
  int64_t peak;
} heap;

static int64_t take(heap *h, int64_t bytes) {
  int best = h->holes.count - 1;
  for (int i = 0; i + 1 < h->holes.count; i++)
    if (h->holes.at[i].bytes >= bytes && h->holes.at[i].bytes < h->holes.at[best].bytes) best = i;
  hole *it = &h->holes.at[best];
  int64_t offset = it->offset;
  *it = (hole){offset + bytes, it->bytes - bytes};
  h->peak = MAX(h->peak, it->offset);
  if (!it->bytes) memmove(it, it + 1, (size_t)(--h->holes.count - best) * sizeof *it);
  return offset;
}

static void give_back(job *j, heap *h, hole freed) {
  int i = 0;
  while (h->holes.at[i].offset < freed.offset) i++;
  if (h->holes.at[i].offset != freed.offset + freed.bytes) {
    PUSH(j, h->holes, freed);
    memmove(&h->holes.at[i + 1], &h->holes.at[i], (size_t)(h->holes.count - 1 - i) * sizeof freed);
    h->holes.at[i].bytes = 0;
  }
  hole *it = &h->holes.at[i];
  *it = (hole){freed.offset, it->bytes + freed.bytes};
  if (!i || it[-1].offset + it[-1].bytes != it->offset) return;
  it[-1].bytes += it->bytes;
  memmove(it, it + 1, (size_t)(--h->holes.count - i) * sizeof *it);
}

static int64_t room_for(const buffer *b) {
  int64_t bytes = b->kernel ? b->place.granule_bytes * b->kernel->granules_per_tile : b->bytes;
  bytes = round_up(MAX(bytes, 1), RT_ALIGNMENT);
  return bytes % PAGE ? bytes : bytes + SKEW;
}

typedef struct {
  int time, order; // at one time, buffers are taken before any is given back
  buffer *buffer;
} event;

static int compare_events(const void *first, const void *second) {
  const event *a = first, *b = second;
  return a->time != b->time ? a->time - b->time : a->order - b->order;
}

void place_buffers(graph *g, buffer_plan *plan) {
  timeline line = {g};
  walk(&line, &plan->main);
  reuse_operands(&line);
  int count = line.buffers.count;
  event *events = NEW(g->job, event, 2 * count);
  for (int i = 0; i < count; i++) {
    buffer *b = line.buffers.at[i];
    span life = b->kernel ? b->in_tile : b->in_use;
    events[i] = (event){life.first, i, b};
    events[count + i] = (event){life.last, count + i, b};
    b->place = b->kernel ? (rt_place){RT_SLOT_TILE, 0, b->bytes / b->kernel->granules}
                         : (rt_place){RT_SLOT_SHARED};
  }
  qsort(events, 2 * (size_t)count, sizeof *events, compare_events);
  heap heaps[2] = {[RT_SLOT_SHARED].peak = LOOP_FLAG_BYTES};
  for (int i = 0; i < 2; i++) PUSH(g->job, heaps[i].holes, (hole){heaps[i].peak, INT64_MAX / 2});
  for (int i = 0; i < 2 * count; i++) {
    buffer *b = events[i].buffer;
    heap *h = &heaps[b->place.slot];
    if (events[i].order < count)
      b->place.offset = take(h, room_for(b));
    else
      give_back(g->job, h, (hole){b->place.offset, room_for(b)});
    if (h->peak > INT64_MAX / 4)
      graph_fail(g, FRIT_ERROR_MEMORY, "the program needs more memory than there can be");
  }
  plan->shared_bytes = heaps[RT_SLOT_SHARED].peak;
  plan->tile_bytes = heaps[RT_SLOT_TILE].peak;
}
