// Groups stages into kernels. A kernel takes its data through all its stages a tile at a time, so
// what passes between them stays in cache, and its threads meet only once.
#include "ops/view.h"
#include "transforms/buffers.h"

enum {
  TILE_BYTES = 24 << 10,     // of all the buffers in a tile, to stay in L1
  MOST_TILE_BYTES = 1 << 20, // past L2 a tile gains little
  ENOUGH_TILES = 4,          // to keep the threads busy
  MANY_TILES = 16,           // so many are worth keeping in L3, and out of the scratch
  MOST_FAR_TILE_BYTES = 8 << 20,
  SMALL_BYTES = 32 << 10, // stages this small are one tile, whatever they read
  DOT_ROWS = 96,          // a dot reads all of its right operand for each tile
  LEAST_DOT_ROWS = 32,
  CACHED_DOT_BYTES = 1 << 20, // so that operand must stay in L2
  TRANSPOSED_BYTES = 128,     // of each row of its source, that a transpose reads for one tile
  SMALL_WORK = 1 << 18,       // in instructions on single elements; more is worth sharing out
  TILE_WORK = 1 << 22,        // keeps a tile short enough to balance, and to cancel
  TURN_ELEMENTS = 32,         // a stage's loop takes this many at once, and a part of them as long
  LEAST_TURNS = 16,           // so it should have many to a tile
  MOST_STAGES = 32,
};

typedef struct {
  kernel *writer;
  LIST(kernel *) readers; // since then, the writer among them
} history;

typedef struct {
  graph *g;
  task_list *list;
  map histories; // by buffer
} grouper;

// What two kernels would be as one.
typedef struct {
  int64_t granules, local_bytes, bytes;
  double work, turn_work;
  int64_t most_tiles, best_tiles; // that its routines allow, and like; 0 if it has none
  bool is_related;
} trial;

static const op *root_of(graph *g, const task *t) {
  return producer_of(g, block_results(g, t->op->bodies[0]).at[0]);
}

// How many tiles leave a transpose whole blocks: its source's dense axis becomes an outer one.
static int64_t transposed_tiles(graph *g, const op *view) {
  const tensor_type *type = view->results.at[0];
  int dense = transposed_axis(g, view);
  int64_t element = dtypes[type->dtype].size * strided_view_of(g, view->out.at[0]).strides[dense];
  return MAX(ints_product((ints){dense + 1, type->shape}) * element / TRANSPOSED_BYTES, 1);
}

// A stage can do far more than its buffers suggest, as over all pairs of two short arrays.
static void measure_work(graph *g, task *t) {
  ops body = block_ops(g, t->op->bodies[0]);
  for (int i = 0; i + 1 < body.count; i++) {
    if (class_of(body.at[i]) != CLASS_ELEMENTWISE) continue;
    int64_t count = body.at[i]->results.at[0]->count, cost = element_cost(g, body.at[i]);
    t->work += (double)(count * cost);
    t->turn_work += (double)(MIN(count, TURN_ELEMENTS) * cost);
  }
}

static void set_tile_limits(graph *g, task *t) {
  stage_kind kind = t->op && is_stage_task(t) ? stage_kind_of(t->op) : STAGE_CALL;
  t->stands_alone = kind == STAGE_LOOP || kind == STAGE_CALL;
  if (kind <= STAGE_UPDATE) measure_work(g, t);
  if (kind == STAGE_COPY) t->most_tiles = t->best_tiles = transposed_tiles(g, root_of(g, t));
  if (kind != STAGE_DOT) return;
  const op *dot = root_of(g, t);
  const tensor_type *right = type_of(g, dot->in.at[1]);
  t->stands_alone = type_bytes(right) / ints_product((ints){(int)op_number(dot, 0), right->shape}) >
                    CACHED_DOT_BYTES;
  t->most_tiles = MAX(t->granules / LEAST_DOT_ROWS, 1);
  t->best_tiles = MAX(t->granules / DOT_ROWS, 1);
}

static int64_t tighter(int64_t limit, int64_t other) {
  return !limit || (other && other < limit) ? other : limit;
}

static void relate(trial *result, const kernel *k, const task *t) {
  for (int i = 0; i < t->accesses.count; i++) {
    const buffer_access *new = &t->accesses.at[i];
    const buffer_access *old = map_get(&k->accesses, address_key(real_buffer(new->buffer)));
    int64_t shared = old ? gcd(old->granules, new->granules) : 0;
    if (old && (old->writes || new->writes)) result->granules = gcd(result->granules, shared);
    result->is_related |=
        old && (old->writes || new->writes || (shared > 1 && new->buffer->bytes > SMALL_BYTES));
  }
}

static void measure(graph *g, trial *result, map *counted, const kernel *k) {
  for (int n = 0; n < k->tasks.count; n++) {
    const task *t = k->tasks.at[n];
    result->work += t->work;
    result->turn_work += t->turn_work;
    result->most_tiles = tighter(result->most_tiles, t->most_tiles);
    result->best_tiles = tighter(result->best_tiles, t->best_tiles);
    for (int i = 0; i < t->accesses.count; i++) {
      const buffer_access *it = &t->accesses.at[i];
      digest key = address_key(real_buffer(it->buffer));
      if (map_get(counted, key)) continue;
      map_put(g->job, counted, key, it);
      result->bytes += it->buffer->bytes;
      if (it->granules % result->granules == 0) result->local_bytes += it->buffer->bytes;
    }
  }
}

static bool is_small(const trial *t) { return t->bytes <= SMALL_BYTES && t->work <= SMALL_WORK; }

static int64_t wanted_tiles(const trial *t) {
  if (is_small(t)) return 1;
  int64_t tiles = t->best_tiles ? MAX(t->best_tiles, 2 * t->local_bytes / MOST_TILE_BYTES)
                                : t->local_bytes / TILE_BYTES;
  if (!t->best_tiles && t->turn_work > 0)
    tiles = MIN(tiles, MAX((int64_t)(t->work / t->turn_work) / LEAST_TURNS,
                           2 * t->local_bytes / MOST_TILE_BYTES));
  tiles = MAX(tiles, (int64_t)(t->work / TILE_WORK));
  return MIN(tighter(t->most_tiles, MAX(tiles, ENOUGH_TILES)), t->granules);
}

static bool can_merge(graph *g, const kernel *k, const kernel *later, trial *result) {
  if (k->tasks.count + later->tasks.count > MOST_STAGES || k->tasks.at[0]->stands_alone ||
      later->tasks.at[0]->stands_alone)
    return false;
  *result = (trial){gcd(k->granules, later->granules)};
  for (int i = 0; i < later->tasks.count; i++) relate(result, k, later->tasks.at[i]);
  if (!result->is_related) return false;
  map counted = {0};
  measure(g, result, &counted, k);
  measure(g, result, &counted, later);
  int64_t tiles = wanted_tiles(result);
  return is_small(result) ||
         (tiles >= ENOUGH_TILES && result->local_bytes / tiles <= 2 * MOST_TILE_BYTES) ||
         (tiles >= MANY_TILES && result->local_bytes / tiles <= MOST_FAR_TILE_BYTES);
}

static history *history_of(grouper *p, buffer *b) {
  digest key = address_key(real_buffer(b));
  history *h = map_get(&p->histories, key);
  if (!h) map_put(p->g->job, &p->histories, key, h = NEW(p->g->job, history, 1));
  return h;
}

// The position of the latest kernel that the task must come after.
static int earliest_position(grouper *p, const task *t) {
  int earliest = 0;
  for (int i = 0; i < t->accesses.count; i++) {
    const history *h = history_of(p, t->accesses.at[i].buffer);
    if (h->writer) earliest = MAX(earliest, h->writer->position);
    for (int n = 0; t->accesses.at[i].writes && n < h->readers.count; n++)
      earliest = MAX(earliest, h->readers.at[n]->position);
  }
  return earliest;
}

static void place_last(grouper *p, kernel *k) {
  k->position = p->list->kernels.count;
  PUSH(p->g->job, p->list->kernels, k);
}

// A kernel may move to the end, past what the task waits for, if nothing there depends on it.
static kernel *choose_kernel(grouper *p, task *t) {
  const kernel alone = {{&t, 1}, t->granules};
  int earliest = earliest_position(p, t);
  kernel *best = NULL;
  trial best_trial = {0}, candidate;
  for (int i = 0; i < t->accesses.count; i++) {
    const history *h = history_of(p, t->accesses.at[i].buffer);
    kernel *options[] = {h->writer, h->readers.count ? h->readers.at[h->readers.count - 1] : NULL};
    for (int n = 0; n < COUNT_OF(options); n++) {
      kernel *k = options[n];
      if (!k || k == best || (k->position < earliest && k->is_needed) ||
          !can_merge(p->g, k, &alone, &candidate))
        continue;
      if (best && candidate.local_bytes <= best_trial.local_bytes) continue;
      best = k;
      best_trial = candidate;
    }
  }
  if (!best) {
    best = NEW(p->g->job, kernel, 1);
    best_trial.granules = t->granules;
    place_last(p, best);
  } else if (best->position < earliest) {
    p->list->kernels.at[best->position] = NULL;
    place_last(p, best);
  }
  best->granules = best_trial.granules;
  return best;
}

static void add_task(graph *g, kernel *k, task *t) {
  PUSH(g->job, k->tasks, t);
  for (int i = 0; i < t->accesses.count; i++) {
    const buffer_access *it = &t->accesses.at[i];
    digest key = address_key(real_buffer(it->buffer));
    buffer_access *whole = map_get(&k->accesses, key);
    if (!whole) map_put(g->job, &k->accesses, key, whole = NEW(g->job, buffer_access, 1));
    whole->writes |= it->writes;
    whole->granules = gcd(whole->granules, it->granules);
  }
}

static void join(grouper *p, kernel *k, task *t) {
  add_task(p->g, k, t);
  for (int i = 0; i < t->accesses.count; i++) {
    const buffer_access *it = &t->accesses.at[i];
    history *h = history_of(p, it->buffer);
    if (h->writer && h->writer != k) h->writer->is_needed = true;
    for (int n = 0; it->writes && n < h->readers.count; n++)
      h->readers.at[n]->is_needed |= h->readers.at[n] != k;
    if (it->writes) *h = (history){k};
    PUSH(p->g->job, h->readers, k);
  }
}

// Chains that began apart and met end up as neighbours. This also closes the gaps in the list.
static void merge_neighbours(graph *g, task_list *list) {
  int count = 0;
  for (int i = 0; i < list->kernels.count; i++) {
    kernel *k = list->kernels.at[i];
    trial merged;
    for (; k && count && can_merge(g, list->kernels.at[count - 1], k, &merged); count--) {
      kernel *earlier = list->kernels.at[count - 1];
      for (int n = 0; n < k->tasks.count; n++) add_task(g, earlier, k->tasks.at[n]);
      earlier->granules = merged.granules;
      k = earlier;
    }
    if (k) list->kernels.at[count++] = k;
  }
  list->kernels.count = count;
}

// Whole tiles make for loops with no remainders.
static void choose_tiles(graph *g, kernel *k) {
  trial whole = {k->granules};
  measure(g, &whole, &(map){0}, k);
  int64_t wanted = k->granules / (k->tasks.count == 1 ? 1 : wanted_tiles(&whole));
  int64_t divisor = divisor_near(k->granules, wanted);
  k->granules_per_tile = divisor ? 1 : wanted;
  if (divisor) k->granules /= divisor;
}

void group_kernels(graph *g, task_list *list) {
  grouper p = {g, list};
  for (int i = 0; i < list->tasks.count; i++) {
    task *t = list->tasks.at[i];
    set_tile_limits(g, t);
    join(&p, choose_kernel(&p, t), t);
    for (int k = 0; !is_stage_task(t) && k < t->op->body_count; k++)
      group_kernels(g, &t->bodies[k]);
  }
  merge_neighbours(g, list);
  for (int i = 0; i < list->kernels.count; i++) choose_tiles(g, list->kernels.at[i]);
}
