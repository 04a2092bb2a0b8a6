// Rebuilds the chosen ops, a component at a time. Needs an expanded graph.
#include "transforms/components.h"

#include "ops/view.h"
#include "transforms/passes.h"
#include "transforms/simplify.h"

typedef struct {
  rewriter r;
  map splits;
  simplifier simplifier;
} splitter;

// A position along some of an array's axes. It is 0 along the others.
typedef struct {
  axis_set axes;
  int64_t at[FRIT_MAX_RANK];
} place;

static place place_of(ints shape, axis_set axes, int64_t number) {
  place p = {axes};
  for (int i = shape.count - 1; i >= 0; i--)
    if (has_axis(axes, i)) p.at[i] = number % shape.at[i], number /= shape.at[i];
  return p;
}

static int64_t number_of(ints shape, axis_set axes, place p) {
  int64_t number = 0;
  for (int i = 0; i < shape.count; i++)
    if (has_axis(axes, i)) number = number * shape.at[i] + p.at[i];
  return number;
}

static ints replaced(graph *g, ints list, axis_set axes, int64_t number) {
  int64_t *at = NEW(g->job, int64_t, list.count);
  for (int i = 0; i < list.count; i++) at[i] = has_axis(axes, i) ? number : list.at[i];
  return (ints){list.count, at};
}

static types component_type(graph *g, value v, axis_set axes) {
  const tensor_type *type = type_get(g, dtype_of(g, v), replaced(g, shape_of(g, v), axes, 1));
  return (types){1, job_copy(g->job, (const void *)&type, 1, sizeof(void *))};
}

static axis_set axes_of(const splitter *s, value old) {
  const split *it = chosen_split(&s->splits, old);
  return it ? it->axes : 0;
}

static value of_view(splitter *s, const op *view, place p);

// The part of an old value that lies at a place.
static value section(splitter *s, value old, place p) {
  graph *g = s->r.g;
  const split *it = chosen_split(&s->splits, old);
  const op *source = producer_of(g, old);
  if (!it && source->code == OP_BROADCAST) return of_view(s, source, p);
  if (source->code == OP_EMPTY) return op_empty(g, component_type(g, old, p.axes).at[0]);
  ints shape = shape_of(g, old), starts = {shape.count, p.at};
  value x = rewritten(&s->r, old);
  if (it && !(it->axes & ~p.axes)) {
    x = it->components[number_of(shape, it->axes, p)];
    starts = replaced(g, starts, it->axes, 0);
  }
  return simplify_view(g, &(op){OP_SLICE,
                                VALUES(x),
                                {starts, ints_repeat(g, 1, shape.count)},
                                component_type(g, old, p.axes)});
}

static value of_view(splitter *s, const op *view, place p) {
  graph *g = s->r.g;
  axis_map m = view_axis_map(g, view);
  place from = {axes_of(s, view->in.at[0])};
  for (int i = 0; i < view->results.at[0]->rank; i++) {
    if (!has_axis(p.axes, i) || m.sources[i] < 0) continue;
    from.axes |= 1U << m.sources[i];
    from.at[m.sources[i]] = m.steps[i] * p.at[i];
  }
  op o = {view->code, {0}, {view->attributes[0]}, component_type(g, view->out.at[0], p.axes)};
  if (o.code == OP_SLICE) {
    for (int i = 0; i < o.attributes[0].count; i++)
      from.at[i] += has_axis(from.axes, i) * m.starts[i];
    o.attributes[0] = replaced(g, view->attributes[0], from.axes, 0);
    o.attributes[1] = replaced(g, view->attributes[1], from.axes, 1);
  }
  o.in = values_of(g, section(s, view->in.at[0], from));
  return simplify_view(g, &o);
}

static value of_reshape(splitter *s, const op *o, place p) {
  graph *g = s->r.g;
  ints from = shape_of(g, o->in.at[0]), to = shape_of(g, o->out.at[0]);
  place source = place_of(from, axes_reshaped(to, p.axes, from), number_of(to, p.axes, p));
  return simplify_reshape(g, section(s, o->in.at[0], source), replaced(g, to, p.axes, 1));
}

static value of_insert(splitter *s, const op *o, place p) {
  graph *g = s->r.g;
  ints part = shape_of(g, o->in.at[1]);
  place inner = {p.axes};
  for (int i = 0; i < part.count; i++) {
    if (!has_axis(p.axes, i)) continue;
    int64_t offset = p.at[i] - o->attributes[0].at[i], step = o->attributes[1].at[i];
    inner.at[i] = offset / step;
    if (offset < 0 || offset % step || inner.at[i] >= part.at[i]) return section(s, o->in.at[0], p);
  }
  value base = section(s, o->in.at[0], p), update = section(s, o->in.at[1], inner);
  if (type_of(g, update) == type_of(g, base)) return update;
  return op_insert(g, base, update, replaced(g, o->attributes[0], p.axes, 0),
                   replaced(g, o->attributes[1], p.axes, 1));
}

static value of_reduction(splitter *s, const op *o, place p) {
  graph *g = s->r.g;
  ints shape = shape_of(g, o->in.at[0]), kept = ints_others(g, o->attributes[0], shape.count);
  axis_set all = axes_of(s, o->in.at[0]), combined = all;
  for (int i = 0; i < kept.count; i++) combined &= ~(1U << kept.at[i]);
  value total = NO_VALUE;
  for (int64_t number = 0; number < component_count(shape, combined); number++) {
    place from = place_of(shape, combined, number);
    from.axes = all;
    for (int i = 0; i < kept.count; i++) from.at[kept.at[i]] = p.at[i];
    value next = section(s, o->in.at[0], from);
    total = number ? simplify_elementwise(g, &s->simplifier,
                                          &(op){primitive_combiner(o->code), VALUES(total, next),
                                                .results = TYPES(type_of(g, next))})
                   : next;
  }
  return simplify_reduction(
      g,
      &(op){o->code, VALUES(total), {o->attributes[0]}, component_type(g, o->out.at[0], p.axes)});
}

static value component(splitter *s, const op *o, place p) {
  graph *g = s->r.g;
  if (o->code == OP_INSERT) return of_insert(s, o, p);
  if (o->code == OP_RESHAPE) return of_reshape(s, o, p);
  if (class_of(o) == CLASS_VIEW) return of_view(s, o, p);
  if (class_of(o) == CLASS_REDUCTION) return of_reduction(s, o, p);
  values in = values_create(g, o->in.count);
  for (int i = 0; i < in.count; i++) in.at[i] = section(s, o->in.at[i], p);
  return simplify_elementwise(
      g, &s->simplifier, &(op){o->code, in, .results = component_type(g, o->out.at[0], p.axes)});
}

static value put_together(graph *g, const tensor_type *type, axis_set axes, const value *parts) {
  if (!axes) return parts[0];
  value whole = op_empty(g, type);
  for (int64_t i = 0; i < component_count(type_shape(type), axes); i++) {
    place p = place_of(type_shape(type), axes, i);
    whole = op_insert(g, whole, parts[i], (ints){type->rank, p.at}, ints_repeat(g, 1, type->rank));
  }
  return whole;
}

// The old values that go to a loop's carries, with each split as its carry is.
static values taken_apart(splitter *s, values old, values carries) {
  LIST(value) parts = {0};
  for (int i = 0; i < old.count; i++) {
    ints shape = shape_of(s->r.g, old.at[i]);
    axis_set axes = axes_of(s, carries.at[i]);
    for (int64_t k = 0; k < component_count(shape, axes); k++) {
      value part =
          axes ? section(s, old.at[i], place_of(shape, axes, k)) : rewritten(&s->r, old.at[i]);
      PUSH(s->r.g->job, parts, part);
    }
  }
  return (values){parts.count, parts.at};
}

// The reverse. The carries take these as their components.
static values carried_together(splitter *s, values parts, values carries) {
  graph *g = s->r.g;
  values whole = values_create(g, carries.count);
  for (int i = 0; i < carries.count; i++) {
    split *it = chosen_split(&s->splits, carries.at[i]);
    axis_set axes = it ? it->axes : 0;
    if (it) it->components = parts.at;
    whole.at[i] = put_together(g, type_of(g, carries.at[i]), axes, parts.at);
    parts.at += component_count(shape_of(g, carries.at[i]), axes);
  }
  return whole;
}

static values split_while(splitter *s, const op *old) {
  graph *g = s->r.g;
  values carries = block_arguments(g, old->bodies[1]), in = taken_apart(s, old->in, carries);
  MlirBlock bodies[2];
  for (int k = 0; k < 2; k++) {
    values parts = body_begin(g, types_of(g, in), false);
    values out = rewrite_block(&s->r, old->bodies[k],
                               carried_together(s, parts, block_arguments(g, old->bodies[k])));
    bodies[k] = body_end(g, k ? taken_apart(s, block_results(g, old->bodies[k]), carries) : out);
  }
  return carried_together(s, build(g, &(op){OP_WHILE, in, .body_count = 2, bodies}), carries);
}

static values split_op(rewriter *r, const op *old, values in) {
  splitter *s = r->context;
  if (old->code == OP_WHILE) return split_while(s, old);
  split *it = old->out.count == 1 ? chosen_split(&s->splits, old->out.at[0]) : NULL;
  if (!it) return rewrite_copy(r, old, in);
  graph *g = r->g;
  const tensor_type *type = old->results.at[0];
  int64_t count = component_count(type_shape(type), it->axes);
  it->components = NEW(g->job, value, count);
  for (int64_t i = 0; i < count; i++)
    it->components[i] = component(s, old, place_of(type_shape(type), it->axes, i));
  return values_of(g, it->is_needed_whole ? put_together(g, type, it->axes, it->components)
                                          : NO_VALUE);
}

void split_components(graph *g) {
  if (!g->has_built[OP_INSERT]) return;
  splitter s = {{g, split_op, &s}, choose_splits(g)};
  if (s.splits.count) graph_define(g, rewrite_body(&s.r, OP_STAGE, g->body));
}
