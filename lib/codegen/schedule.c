#include "codegen/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_SPLITS = 4,
  MOST_FOLDED = 16,     // elements of short axes, in one step of the vector axis
  SHUFFLED_VECTORS = 8, // elements that lie within this many vectors are loaded whole and shuffled
  MOST_CUT_LOAD = 400,  // instructions, in all the copies of the body that cuts make
  MOST_WIDE_LOAD = 512, // instructions, in a body that is written for several registers
  MOST_SHUFFLES = 256,  // in such a body: they have no chain to hide, and are dear to compile
  MANY_INDICES = 12,    // their elements crowd the registers
  LANE_REDUCTION_COST = 14,
  ENOUGH_ROWS = 64, // to share out evenly
  FEW_ROWS = 8,
  LONG_PART = 1024,
  SERIAL_NANOSECONDS = 2000, // below this a stage is one row, and its loops have constant bounds
};

// A vector instruction, and a byte to or from the nearer caches.
static const double instruction_nanoseconds = 0.25, byte_nanoseconds = 0.015;

typedef struct {
  const domain *d;
  const vec_target *target;
  schedule s;
  probe probe;
  // For each axis, the probe's atom that has its strides, and the probe's axes that it covers.
  const atom *atoms[MOST_AXES];
  uint64_t masks[MOST_AXES];
  int probed_axes, probed_kept_axes; // the probe's first atoms are its axes
  double shuffles;                   // the cost, for one register, of indices that are not dense
} scheduler;

const affine *flat_position(indexer *x, const schedule *s, indices positions, int first,
                            int count) {
  return flatten(x, positions + first, (ints){count, s->extents + first});
}

static int64_t extent_of(const schedule *s, int first, int end) {
  return ints_product((ints){end - first, s->extents + first});
}

static void add_axes(schedule *s, ints extents) {
  for (int i = 0; i < extents.count; i++)
    if (extents.at[i] > 1) s->extents[s->count++] = extents.at[i];
}

static void split_axis(schedule *s, int axis, int64_t inner) {
  memmove(&s->extents[axis + 1], &s->extents[axis],
          (size_t)(s->count++ - axis) * sizeof *s->extents);
  s->extents[axis] /= inner;
  s->extents[axis + 1] = inner;
  s->kept_count += axis < s->kept_count;
}

// Into the axis before it.
static void merge_axis(schedule *s, int axis) {
  s->extents[axis - 1] *= s->extents[axis];
  memmove(&s->extents[axis], &s->extents[axis + 1],
          (size_t)(--s->count - axis) * sizeof *s->extents);
  s->kept_count -= axis < s->kept_count;
}

static void run_probe(scheduler *c, graph *g, const op *stage, body_prober body) {
  const schedule *s = &c->s;
  evaluator *e = evaluator_create(g, stage, c->target);
  c->probe = (probe){0};
  e->probe = &c->probe;
  const affine *positions[MOST_AXES];
  for (int i = 0; i < s->count; i++) {
    positions[i] = affine_unknown(&e->x, (uint64_t)1 << i, s->extents[i] - 1);
    c->atoms[i] = positions[i]->terms[0].atom;
  }
  body(e, c->d, flat_position(&e->x, s, positions, 0, s->kept_count),
       flat_position(&e->x, s, positions, s->kept_count, s->count - s->kept_count));
  // What is divided is an index too. The list grows as it is read.
  map seen = {0};
  for (int i = 0; i < c->probe.indices.count; i++) {
    const affine *flat = c->probe.indices.at[i].flat;
    for (int k = 0; k < flat->count; k++) {
      const affine *numerator = flat->terms[k].atom->numerator;
      if (!numerator || map_get(&seen, address_key(numerator))) continue;
      map_put(g->job, &seen, address_key(numerator), numerator);
      PUSH(g->job, c->probe.indices, (probed_index){numerator});
    }
  }
}

static int64_t stride_along(const scheduler *c, const affine *flat, int axis) {
  for (int i = 0; i < flat->count; i++)
    if (flat->terms[i].atom == c->atoms[axis]) return flat->terms[i].factor;
  return 0;
}

// Splits an axis where some index divides it, so that the division goes away.
static bool split_divided_axis(scheduler *c) {
  for (int i = 0; i < c->probe.indices.count; i++) {
    const affine *flat = c->probe.indices.at[i].flat;
    for (int k = 0; k < flat->count; k++) {
      const atom *quotient = flat->terms[k].atom;
      for (int axis = 0; quotient->numerator && axis < c->s.count; axis++) {
        int64_t stride = stride_along(c, quotient->numerator, axis), extent = c->s.extents[axis];
        int64_t inner =
            stride > 0 && quotient->divisor % stride == 0 ? quotient->divisor / stride : 1;
        if (inner == 1 || inner >= extent || extent % inner) continue;
        split_axis(&c->s, axis, inner);
        return true;
      }
    }
  }
  return false;
}

// Merges the neighbours that every index runs straight through. The inner one stands for both.
static void merge_axes(scheduler *c) {
  schedule *s = &c->s;
  for (int i = 0; i < s->count; i++) c->masks[i] = (uint64_t)1 << i;
  for (int axis = s->count - 1; axis > 0; axis--) {
    bool can_merge = axis != s->kept_count && (axis < s->kept_count || c->d->batches <= 1 ||
                                               extent_of(s, s->kept_count, axis) != c->d->batches);
    for (int i = 0; can_merge && i < c->probe.indices.count; i++) {
      const affine *flat = c->probe.indices.at[i].flat;
      can_merge = stride_along(c, flat, axis - 1) == stride_along(c, flat, axis) * s->extents[axis];
    }
    if (!can_merge) continue;
    c->masks[axis] |= c->masks[axis - 1];
    for (int i = axis; i < s->count; i++) {
      c->atoms[i - 1] = c->atoms[i];
      c->masks[i - 1] = c->masks[i];
    }
    merge_axis(s, axis);
  }
}

// Of one register's worth of an index, when the vector covers the axes [axis, end).
static double index_cost(const scheduler *c, probed_index index, int axis, int end) {
  const schedule *s = &c->s;
  uint64_t covered = 0;
  for (int i = axis; i < end; i++) covered |= c->masks[i];
  if (!(index.flat->axes & covered)) return index.element_size ? 0.25 : 0;
  for (int i = 0; i < index.flat->count; i++) {
    const atom *it = index.flat->terms[i].atom;
    if (it->id >= c->probed_axes && it->axes & covered)
      return index.element_size ? 2 * c->s.width : 6;
  }
  if (!index.element_size) return 1;
  int64_t reach = 1, dense = 1, places = 1; // a folded axis may take from places far apart
  bool is_dense = true;
  for (int i = end - 1; i >= axis; dense *= s->extents[i--]) {
    int64_t stride = stride_along(c, index.flat, i);
    int64_t steps = i == axis ? MIN(ceil_div(c->s.width, dense), s->extents[i]) : s->extents[i];
    if (i > axis && llabs(stride) > SHUFFLED_VECTORS * c->s.width)
      places *= steps;
    else
      reach += llabs(stride) * (steps - 1);
    is_dense &= stride == dense;
  }
  if (is_dense) return 1;
  double vectors = (double)reach / (double)MAX(c->s.width, extent_of(s, axis + 1, end));
  vectors = ceil(vectors) * (double)places;
  bool has_gaps = index.is_stored && !c->target->has_masks;
  return vectors <= SHUFFLED_VECTORS && !has_gaps ? 1 + 2 * vectors : 2 * c->s.width;
}

static double total_cost(const scheduler *c, int axis, int end) {
  const schedule *s = &c->s;
  int64_t covered = extent_of(s, axis, end), serial = extent_of(s, s->kept_count, s->count);
  double per_vector = (double)c->probe.cost + 1;
  for (int i = 0; i < c->probe.indices.count; i++) {
    probed_index index = c->probe.indices.at[i];
    // What the inner loops do not change is done once, before or after them.
    double repeats = 1;
    for (int k = s->count - 1; k >= end && !(index.flat->axes & c->masks[k]); k--)
      repeats *= (double)s->extents[k];
    if (c->d->kind == STAGE_REDUCE && axis < s->kept_count &&
        !(index.flat->axes >> c->probed_kept_axes))
      repeats = (double)serial;
    per_vector += index_cost(c, index, axis, end) / repeats;
  }
  int64_t runs = extent_of(s, 0, s->count) / covered;
  double vectors = (double)runs * (double)ceil_div(covered, c->s.width);
  if (axis < s->kept_count) return vectors * per_vector;
  if (c->d->kind == STAGE_CUMULATIVE) return vectors * (per_vector + LANE_REDUCTION_COST);
  return vectors * per_vector + (double)extent_of(s, 0, s->kept_count) * LANE_REDUCTION_COST;
}

static void choose_vector_axis(scheduler *c) {
  schedule *s = &c->s;
  stage_kind kind = c->d->kind;
  int last = kind == STAGE_UPDATE ? s->kept_count : s->count, folded_end = 0;
  double best = INFINITY;
  for (int axis = last - 1; axis >= 0; axis--) {
    if (kind == STAGE_CUMULATIVE && axis >= s->kept_count && axis < last - 1) continue;
    bool may_fold =
        (kind == STAGE_MAP || kind == STAGE_UPDATE) && extent_of(s, axis + 1, last) <= MOST_FOLDED;
    int ends[] = {axis + 1, last};
    for (int i = 0; i <= may_fold; i++) {
      double cost = total_cost(c, axis, ends[i]);
      // Other things being equal, an inner axis goes along memory.
      if (cost * 1.1 >= best) continue;
      best = cost;
      s->vector_axis = axis;
      folded_end = ends[i];
    }
  }
  if (s->vector_axis < 0)
    best = (double)extent_of(s, 0, s->count) * (double)(c->probe.cost + 2 * c->probe.indices.count);
  s->nanoseconds = best * instruction_nanoseconds;
  for (int i = 0; s->vector_axis >= 0 && i < c->probe.indices.count; i++)
    c->shuffles += MAX(index_cost(c, c->probe.indices.at[i], s->vector_axis, folded_end) - 1, 0);
  for (; s->vector_axis + 1 < folded_end; folded_end--) {
    s->fold *= (int)s->extents[s->vector_axis + 1];
    merge_axis(s, s->vector_axis + 1);
  }
}

static void add_cut(schedule *s, int64_t cut) {
  int i = 0;
  while (i < s->cut_count && s->cuts[i] < cut) i++;
  if (i < s->cut_count && s->cuts[i] == cut) return;
  memmove(&s->cuts[i + 1], &s->cuts[i], (size_t)(s->cut_count++ - i) * sizeof *s->cuts);
  s->cuts[i] = cut;
}

static void find_cuts(scheduler *c) {
  schedule *s = &c->s;
  if (s->vector_axis < 0) return;
  int64_t steps = s->extents[s->vector_axis] / s->fold;
  s->middle = (stretch){0, steps};
  for (int i = 0; i < c->probe.indices.count; i++) {
    const affine *test = c->probe.indices.at[i].flat;
    int64_t factor = stride_along(c, test, s->vector_axis);
    if (!c->probe.indices.at[i].is_tested || test->count != 1 || !factor || test->high < 0)
      continue;
    int64_t cut = factor > 0 ? ceil_div(-test->constant, factor) : test->constant / -factor + 1;
    if (s->cut_count <= MOST_CUTS) add_cut(s, cut);
    if (2 * cut < steps)
      s->middle.first = MAX(s->middle.first, cut);
    else
      s->middle.end = MIN(s->middle.end, cut);
  }
  if (s->cut_count > MOST_CUTS ||
      (c->probe.cost + c->probe.indices.count) * s->cut_count > MOST_CUT_LOAD)
    s->cut_count = 0;
}

static void forget_cuts(schedule *s) {
  s->cut_count = 0;
  s->middle = (stretch){0};
}

// The axis along which a reduction's last piece is padded.
static void find_edge(scheduler *c) {
  schedule *s = &c->s;
  for (int i = 0; c->d->kind == STAGE_REDUCE && i < c->probe.indices.count; i++) {
    probed_index test = c->probe.indices.at[i];
    for (int axis = 0; test.is_tested && axis < s->kept_count; axis++)
      if (s->extents[axis] > TINY_ELEMENTS && test.flat->low >= stride_along(c, test.flat, axis))
        s->edge_axis = axis;
  }
  if (c->probe.cost + c->probe.indices.count > MOST_CUT_LOAD) s->edge_axis = -1;
}

// A few results that share their work, as the coordinates of a force do, are summed side by side.
static void unroll_short_axes(scheduler *c) {
  schedule *s = &c->s;
  for (int last = s->kept_count - 1;
       c->d->kind == STAGE_REDUCE && last >= 0 && last != s->vector_axis &&
       s->unroll * s->extents[last] <= TINY_ELEMENTS;
       last--) {
    s->unroll *= (int)s->extents[last];
    memmove(&s->extents[last], &s->extents[last + 1],
            (size_t)(--s->count - last) * sizeof *s->extents);
    s->kept_count--;
    s->vector_axis -= s->vector_axis > last;
  }
}

// Several registers at once hide the latency of a chain, and spread the loop's own cost.
static int choose_lanes(const scheduler *c) {
  const schedule *s = &c->s;
  if (s->vector_axis < 0) return 1;
  int64_t load = (c->probe.cost + c->probe.indices.count) * s->unroll,
          extent = s->extents[s->vector_axis];
  bool holds_many = s->unroll > 1 || c->probe.has_body || c->probe.indices.count > MANY_INDICES;
  int registers = load > MOST_WIDE_LOAD ? 1 : holds_many && c->target->registers < 32 ? 2 : 4;
  while (registers > 1 && registers * c->shuffles > MOST_SHUFFLES) registers /= 2;
  if (c->d->kind == STAGE_CUMULATIVE && s->vector_axis >= s->kept_count) registers = 1;
  int64_t lanes = MIN(MIN(registers * c->s.width, VEC_MAX_LANES), next_power_of_two(extent));
  if (s->fold == 1) return (int)lanes;
  int64_t whole_registers = s->fold * c->s.width / gcd(s->fold, c->s.width);
  int64_t unit = whole_registers <= MIN(VEC_MAX_LANES, extent) ? whole_registers : s->fold;
  return (int)MAX(MIN(lanes, extent) / unit * unit, unit);
}

static bool take_rows(schedule *s, int64_t granules) {
  int outer = s->vector_axis >= 0 ? MIN(s->vector_axis, s->kept_count) : s->kept_count;
  for (s->row_axes = 0, s->rows = 1;
       s->row_axes < outer && (s->rows % granules || s->rows < ENOUGH_ROWS);)
    s->rows *= s->extents[s->row_axes++];
  return s->rows % granules == 0;
}

static bool take_vector_rows(schedule *s, int64_t granules) {
  int64_t steps = s->extents[0] / s->fold, per_vector = s->lanes / s->fold;
  s->row_axes = 1;
  s->steps_per_row = steps % (granules * per_vector) ? 1 : per_vector;
  s->rows = steps / s->steps_per_row;
  return s->rows % granules == 0;
}

static bool take_rows_by_splitting(schedule *s, int64_t granules) {
  int axis = s->vector_axis;
  if (axis < 0 || axis >= s->kept_count || s->count == MOST_AXES) return s->rows % granules == 0;
  int64_t steps = s->extents[axis] / s->fold, parts = granules / gcd(granules, s->rows);
  if (parts == 1) parts = steps >= FEW_ROWS * LONG_PART ? MAX(divisor_near(steps, FEW_ROWS), 1) : 1;
  if (steps % parts) return false;
  if (parts > 1) {
    split_axis(s, axis, s->extents[axis] / parts);
    s->vector_axis++;
    forget_cuts(s);
  }
  return take_rows(s, granules);
}

static void choose_rows(schedule *s, const domain *d, int64_t granules) {
  s->rows = 1;
  if (granules == 1 && s->nanoseconds < SERIAL_NANOSECONDS) return;
  if (d->kind == STAGE_UPDATE && s->count > s->kept_count) {
    while (s->rows < d->batches) s->rows *= s->extents[s->kept_count + s->row_axes++];
    return;
  }
  bool is_vector_first = s->vector_axis == 0 && s->kept_count;
  if (is_vector_first
          ? take_vector_rows(s, granules)
          : (take_rows(s, granules) && s->rows >= FEW_ROWS) || take_rows_by_splitting(s, granules))
    return;
  // One kept axis can be cut anywhere.
  bool is_vector_kept = s->vector_axis >= 0 && s->vector_axis < s->kept_count;
  int64_t kept = extent_of(s, 0, s->kept_count) * s->unroll;
  int serial_count = s->count - s->kept_count;
  memmove(&s->extents[1], &s->extents[s->kept_count], (size_t)serial_count * sizeof *s->extents);
  s->vector_axis = is_vector_kept       ? 0
                   : s->vector_axis < 0 ? -1
                                        : s->vector_axis - s->kept_count + 1;
  s->extents[0] = kept;
  s->count = 1 + serial_count;
  s->kept_count = s->fold = s->unroll = 1;
  forget_cuts(s);
  if (is_vector_kept)
    take_vector_rows(s, granules);
  else
    take_rows(s, granules);
}

schedule choose_schedule(graph *g, const op *stage, const domain *d, body_prober body,
                         const vec_target *target, int64_t granules) {
  scheduler c = {d, target, {.vector_axis = -1, .fold = 1, .edge_axis = -1, .unroll = 1}};
  schedule *s = &c.s;
  add_axes(s, d->kept);
  s->kept_count = s->count;
  add_axes(s, d->serial);
  int splits = 0;
  do run_probe(&c, g, stage, body);
  while (splits++ < MOST_SPLITS && split_divided_axis(&c));
  s->width = target->vector_bytes / MAX(c.probe.widest_size, 1);
  c.probed_axes = s->count;
  c.probed_kept_axes = s->kept_count;
  merge_axes(&c);
  choose_vector_axis(&c);
  find_cuts(&c);
  find_edge(&c);
  for (int i = 0; i < stage->in.count; i++)
    s->nanoseconds += byte_nanoseconds * (double)MIN(type_bytes(type_of(g, stage->in.at[i])),
                                                     8 * extent_of(s, 0, s->count));
  for (int i = 0; i < stage->out.count && d->kind != STAGE_UPDATE; i++)
    s->nanoseconds += 2 * byte_nanoseconds * (double)type_bytes(stage->results.at[i]);
  unroll_short_axes(&c);
  s->lanes = choose_lanes(&c);
  choose_rows(s, d, granules);
  return *s;
}
