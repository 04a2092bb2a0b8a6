#include "codegen/evaluate.h"

#include "ops/basic.h"
#include "ops/view.h"

// A guard is a mask, or 0. In the lanes that it leaves out the index may lie outside the value, and
// the element is of no use.
static vec guarded(evaluator *e, value v, indices index, vec guard);

evaluator *evaluator_create(graph *g, const op *stage, const vec_target *target) {
  evaluator *e = NEW(g->job, evaluator, 1);
  vec_builder *b = vec_builder_create(g->job, target);
  *e = (evaluator){g, stage, b, {g->job, b}};
  return e;
}

int buffer_holding(const evaluator *e, value v) {
  if (mlirValueIsABlockArgument(v) && block_of(v).ptr == e->stage->bodies[0].ptr)
    return (int)mlirBlockArgumentGetArgNumber(v);
  return (int)(intptr_t)map_get(&e->buffers, value_key(v)) - 1;
}

// Any value that is not a constant.
static vec placeholder(evaluator *e) { return vec_unary(e->b, VEC_BEGIN, 0); }

static vec note_index(evaluator *e, const affine *flat, int element_size) {
  PUSH(e->g->job, e->probe->indices, (probed_index){flat, element_size});
  e->probe->widest_size = MAX(e->probe->widest_size, element_size);
  return placeholder(e);
}

vec load_elements(evaluator *e, int buffer, frit_dtype dtype, const affine *flat, vec mask) {
  if (e->probe) return note_index(e, flat, dtypes[dtype].size);
  vec_address address = affine_address(&e->x, flat);
  address.buffer = buffer;
  address.mask = address.lanes > 1 ? vec_both(e->b, e->active, mask) : 0;
  return from_memory(e->b, dtype, vec_load(e->b, memory_type(dtype), address));
}

void store_elements(evaluator *e, int buffer, frit_dtype dtype, const affine *flat, vec mask,
                    vec elements) {
  if (e->probe) {
    note_index(e, flat, dtypes[dtype].size);
    e->probe->indices.at[e->probe->indices.count - 1].is_stored =
        stage_kind_of(e->stage) != STAGE_UPDATE;
    return;
  }
  vec_address address = affine_address(&e->x, flat);
  address.buffer = buffer;
  address.mask = address.lanes > 1 ? vec_both(e->b, e->active, mask) : mask;
  vec_store(e->b, address, to_memory(e->b, dtype, elements));
}

// Clamping axis by axis keeps a scalar inside its tile, as well as inside its array.
static const affine *clamped(evaluator *e, const affine *index, int64_t extent) {
  if (e->probe || index->lanes > 1 || (index->low >= 0 && index->high < extent)) return index;
  vec number = vec_binary(e->b, VEC_UMIN, affine_value(&e->x, index), vec_index(e->b, extent - 1));
  return affine_of(&e->x, number, extent - 1);
}

// A guard masks the lanes of a vector. A scalar must be brought inside the shape instead.
static const affine *flatten_guarded(evaluator *e, indices index, ints shape, vec guard) {
  const affine *flat = flatten(&e->x, index, shape);
  if (!guard || flat->lanes > 1) return flat;
  indices inside = NEW(e->g->job, const affine *, shape.count);
  for (int i = 0; i < shape.count; i++) inside[i] = clamped(e, index[i], shape.at[i]);
  return flatten(&e->x, inside, shape);
}

static vec load(evaluator *e, value v, indices index, vec guard) {
  const affine *flat = flatten_guarded(e, index, shape_of(e->g, v), guard);
  return load_elements(e, buffer_holding(e, v), dtype_of(e->g, v), flat, guard);
}

vec pick_lanes(vec_builder *b, vec first, vec second, int lanes, int start, int step) {
  int64_t picks[VEC_MAX_LANES];
  for (int lane = 0; lane < lanes; lane++) picks[lane] = start + lane * step;
  return vec_shuffle(b, first, second, lanes, picks);
}

static vec rearrange(evaluator *e, vec whole, const affine *flat) {
  int64_t picks[VEC_MAX_LANES], last = vec_lanes_of(e->b, whole) - 1;
  if (!last ||
      (flat->lanes == last + 1 && !affine_in_lane(flat, 0) && affine_has_lane_stride(flat, 1)))
    return whole;
  for (int lane = 0; lane < flat->lanes; lane++)
    picks[lane] = MIN(MAX(affine_in_lane(flat, lane), 0), last);
  return vec_shuffle(e->b, whole, whole, flat->lanes, picks);
}

static vec pick_register(evaluator *e, value v, const vec *elements, indices index) {
  const affine *flat = flatten(&e->x, index, shape_of(e->g, v));
  int64_t last = count_of(e->g, v) - 1, first = MIN(MAX(flat->low, 0), last);
  bool is_vector = last >= SCALAR_ELEMENTS;
  if (is_vector && !(flat->varies & VARIES_AT_RUN_TIME)) return rearrange(e, *elements, flat);
  vec picked = 0, position = affine_value(&e->x, flat);
  for (int64_t i = first; !picked || i <= MIN(flat->high, last); i++) {
    vec element = is_vector ? rearrange(e, *elements, affine_constant(&e->x, i)) : elements[i];
    vec is_this =
        vec_binary(e->b, VEC_EQ, position, vec_constant(e->b, vec_type_of(e->b, position), i));
    picked = picked ? vec_select(e->b, is_this, element, picked) : element;
  }
  return picked;
}

static vec apply(evaluator *e, opcode code, frit_dtype from, frit_dtype to, const vec *in) {
  if (!e->probe) return lower_elementwise(e->b, code, from, to, in);
  e->probe->cost += primitives[code].cost;
  if (dtype_is(to, KIND_FLOAT))
    e->probe->widest_size = MAX(e->probe->widest_size, MAX(dtypes[to].size, 4));
  return placeholder(e);
}

static vec apply_op(evaluator *e, const op *o, const vec *in) {
  frit_dtype to = o->results.at[0]->dtype;
  if (o->code == OP_CONSTANT) return lower_constant(e->b, to, o->constant);
  return apply(e, o->code, dtype_of(e->g, o->in.at[o->in.count - 1]), to, in);
}

static vec scalar_in(const map *elements, value v) {
  return (vec)(intptr_t)map_get(elements, value_key(v));
}

static void apply_scalar_body(evaluator *e, MlirBlock body, vec *into, const vec *next) {
  job *j = e->g->job;
  values arguments = block_arguments(e->g, body);
  int count = arguments.count / 2;
  map elements = {0};
  for (int i = 0; i < arguments.count; i++)
    map_put(j, &elements, value_key(arguments.at[i]),
            (void *)(intptr_t)(i < count ? into[i] : next[i - count]));
  ops list = block_ops(e->g, body);
  for (int i = 0; i + 1 < list.count; i++) {
    const op *o = list.at[i];
    vec in[3];
    for (int k = 0; k < o->in.count; k++) in[k] = scalar_in(&elements, o->in.at[k]);
    map_put(j, &elements, value_key(o->out.at[0]), (void *)(intptr_t)apply_op(e, o, in));
  }
  for (int i = 0; i < count; i++) into[i] = scalar_in(&elements, list.at[list.count - 1]->in.at[i]);
}

void combine(evaluator *e, const op *o, vec *into, const vec *next) {
  if (e->probe) e->probe->has_body |= o->body_count;
  if (o->body_count) return apply_scalar_body(e, o->bodies[0], into, next);
  frit_dtype dtype = o->results.at[0]->dtype;
  // A long sum may be held in a wider type than its elements.
  if (!e->probe && vec_type_of(e->b, *into) == VEC_F64) dtype = FRIT_F64;
  vec element = e->probe ? *next : vec_cast(e->b, VEC_CONVERT, *next, vec_type_of(e->b, *into));
  *into = apply(e, primitive_combiner(o->code), dtype, dtype, (vec[]){*into, element});
}

void combine_lanes(evaluator *e, const op *o, vec *totals, int lanes) {
  if (lanes == 1) return;
  int half = lanes / 2;
  vec *upper = NEW(e->g->job, vec, 2 * o->out.count), *odd = upper + o->out.count;
  for (int k = 0; k < o->out.count; k++) {
    vec whole = vec_splat(e->b, totals[k], lanes);
    totals[k] = pick_lanes(e->b, whole, whole, half, 0, 1);
    upper[k] = pick_lanes(e->b, whole, whole, half, half, 1);
    odd[k] = pick_lanes(e->b, whole, whole, 1, lanes - 1, 0);
  }
  combine(e, o, totals, upper);
  combine_lanes(e, o, totals, half);
  if (lanes % 2) combine(e, o, totals, odd);
}

vec initial_value(evaluator *e, const op *reduction, int result) {
  if (reduction->code == OP_REDUCE)
    return evaluate(e, reduction->in.at[reduction->out.count + result], NULL);
  frit_dtype dtype = reduction->results.at[0]->dtype;
  // Adding to -0 changes nothing, so a running sum starts with its first element's sign.
  scalar initial = reduction->code == OP_CUMSUM
                       ? scalar_from_double(dtype, -0.0)
                       : identity_of(primitive_combiner(reduction->code), dtype);
  return lower_constant(e->b, dtype, initial);
}

indices reduction_index(evaluator *e, const op *reduction, const affine *kept,
                        const affine *reduced) {
  ints shape = shape_of(e->g, reduction->in.at[0]);
  int64_t *parts[2] = {NEW(e->g->job, int64_t, shape.count), NEW(e->g->job, int64_t, shape.count)};
  for (int i = 0; i < shape.count; i++) {
    bool is_reduced = ints_find(reduction->attributes[0], i) >= 0;
    parts[is_reduced][i] = shape.at[i];
    parts[!is_reduced][i] = 1;
  }
  indices index = unflatten(&e->x, kept, (ints){shape.count, parts[0]});
  indices along = unflatten(&e->x, reduced, (ints){shape.count, parts[1]});
  for (int i = 0; i < shape.count; i++)
    if (parts[1][i] > 1) index[i] = along[i];
  return index;
}

static vec unrolled_reduction(evaluator *e, const op *o, int result, indices index, vec guard) {
  vec *total = NEW(e->g->job, vec, 2 * o->out.count), *next = total + o->out.count;
  const affine *kept = flatten(&e->x, index, type_shape(o->results.at[0]));
  for (int k = 0; o->body_count && k < o->out.count; k++) total[k] = initial_value(e, o, k);
  int64_t count = reduced_count(e->g, o);
  // Only a loop stage has reductions this long here. With no lanes in use, it can take them.
  bool takes_lanes = count > SCALAR_ELEMENTS && kept->lanes == 1 && !guard;
  for (int64_t i = 0; i < count;) {
    int lanes = takes_lanes ? (int)MIN(count - i, VEC_MAX_LANES) : 1;
    indices at =
        reduction_index(e, o, kept, affine_shift(&e->x, affine_lane(&e->x, lanes, lanes), i));
    for (int k = 0; k < o->out.count; k++) next[k] = guarded(e, o->in.at[k], at, guard);
    combine_lanes(e, o, next, lanes);
    i += lanes;
    if (total[0])
      combine(e, o, total, next);
    else
      total[0] = next[0];
  }
  return total[result];
}

// Each reshape that does not cancel multiplies the factors of an index, by up to the array's size.
// Before they overflow, the index is computed, and starts again as one number.
static const affine *reshaped_position(evaluator *e, indices index, ints shape, vec guard) {
  const affine *flat = flatten(&e->x, index, shape);
  int64_t count = ints_product(shape), span = flat->high - flat->low;
  if (span <= MAX(2 * count, INT64_MAX / 64 / count)) return flat;
  if (!e->probe)
    return affine_of(&e->x, affine_value(&e->x, flatten_guarded(e, index, shape, guard)),
                     count - 1);
  note_index(e, flat, 0);
  return affine_unknown(&e->x, flat->axes, count - 1);
}

static indices view_index(evaluator *e, const op *view, indices index, vec guard) {
  ints from = shape_of(e->g, view->in.at[0]), to = type_shape(view->results.at[0]);
  if (view->code == OP_RESHAPE)
    return unflatten(&e->x, reshaped_position(e, index, to, guard), from);
  axis_map m = view_axis_map(e->g, view);
  indices source = NEW(e->g->job, const affine *, from.count);
  for (int i = 0; i < from.count; i++) source[i] = affine_constant(&e->x, m.starts[i]);
  for (int i = 0; i < to.count; i++)
    if (m.sources[i] >= 0)
      source[m.sources[i]] = affine_add(&e->x, source[m.sources[i]], m.steps[i], index[i]);
  return source;
}

static vec iota(evaluator *e, const op *o, indices index) {
  const affine *position = index[op_number(o, 0)];
  if (e->probe) return note_index(e, position, 0);
  vec number = affine_value(&e->x, position);
  frit_dtype from = vec_type_of(e->b, number) == VEC_I32 ? FRIT_I32 : FRIT_I64,
             to = o->results.at[0]->dtype;
  return from == to ? number : lower_elementwise(e->b, OP_CONVERT, from, to, &number);
}

static vec narrow_to_natural(evaluator *e, vec mask, const affine *a) {
  if (a->low >= 0) return mask;
  if (!e->probe) return vec_both(e->b, mask, affine_is_natural(&e->x, a));
  PUSH(e->g->job, e->probe->indices, (probed_index){a, .is_tested = true});
  return placeholder(e);
}

// The mask of the lanes whose index along the axis falls in the update, and their index there.
static vec falls_inside(evaluator *e, const op *insert, int axis, const affine **index) {
  indexer *x = &e->x;
  int64_t start = insert->attributes[0].at[axis],
          extent = shape_of(e->g, update_of(insert)).at[axis];
  int64_t step = extent > 1 ? insert->attributes[1].at[axis] : 1, reach = (extent - 1) * step;
  const affine *offset = affine_shift(x, *index, -start),
               *back = affine_add(x, affine_constant(x, 0), -1, offset);
  *index = affine_divide(x, offset, step);
  vec inside = narrow_to_natural(e, 0, affine_add(x, back, step, *index));
  if (start) inside = narrow_to_natural(e, inside, offset);
  if (start + reach < insert->results.at[0]->shape[axis] - 1)
    inside = narrow_to_natural(e, inside, affine_shift(x, back, reach));
  return inside;
}

// A scalar index is clamped into the update, so only lanes that differ need a guard.
static vec insert(evaluator *e, const op *o, indices index, vec guard) {
  ints part = shape_of(e->g, update_of(o));
  indices inner = job_copy(e->g->job, index, (size_t)part.count, sizeof *index);
  vec inside = 0, inner_guard = guard;
  for (int i = 0; i < part.count; i++) {
    vec along = falls_inside(e, o, i, &inner[i]);
    inside = vec_both(e->b, inside, along);
    if (inner[i]->lanes > 1)
      inner_guard = vec_both(e->b, inner_guard, along);
    else if (along)
      inner[i] = clamped(e, inner[i], part.at[i]);
  }
  int64_t always = 1;
  if (!inside || vec_is_constant(e->b, inside, &always))
    return always ? guarded(e, update_of(o), inner, guard) : guarded(e, o->in.at[0], index, guard);
  vec update = guarded(e, update_of(o), inner, inner_guard);
  if (producer_of(e->g, o->in.at[0])->code == OP_EMPTY) return update;
  frit_dtype dtype = o->results.at[0]->dtype;
  return apply(e, OP_SELECT, dtype, dtype,
               (vec[]){inside, update, guarded(e, o->in.at[0], index, guard)});
}

const affine *window_start(evaluator *e, value starts, indices index, vec guard, int64_t most,
                           vec *fits) {
  const tensor_type *type = type_of(e->g, starts);
  uint64_t axes = 0;
  for (int i = 0; i < type->rank; i++) {
    if (type->shape[i] - 1 <= most && is_iota(e->g, starts, i)) return index[i];
    axes |= index[i]->axes;
  }
  vec start = guarded(e, starts, index, guard);
  if (e->probe) return affine_unknown(&e->x, axes, most);
  bool is_signed = dtype_is(type->dtype, KIND_SIGNED);
  vec_type wide = dtypes[type->dtype].size == 8 || most > INT32_MAX ? VEC_I64 : VEC_I32;
  start = vec_cast(e->b, is_signed ? VEC_CONVERT : VEC_UCONVERT, start, wide);
  vec limit = vec_constant(e->b, wide, most);
  if (fits)
    *fits = vec_both(e->b, *fits, vec_binary(e->b, VEC_ULE, start, limit));
  else if (is_signed)
    start = vec_binary(e->b, VEC_MAX, start, vec_constant(e->b, wide, 0));
  return affine_of(&e->x, vec_binary(e->b, VEC_UMIN, start, limit), most);
}

static vec gather(evaluator *e, const op *o, indices index, vec guard) {
  ints shape = shape_of(e->g, o->in.at[0]), axes = o->attributes[0];
  indices source = job_copy(e->g->job, index + o->results.at[0]->rank - shape.count,
                            (size_t)shape.count, sizeof *index);
  for (int i = 0; i < axes.count; i++) {
    int64_t axis = axes.at[i], most = shape.at[axis] - o->attributes[1].at[axis];
    source[axis] = affine_add(&e->x, source[axis], 1,
                              window_start(e, o->in.at[1 + i], index, guard, most, NULL));
  }
  return guarded(e, o->in.at[0], source, guard);
}

static vec compute(evaluator *e, value v, indices index, vec guard) {
  const vec *elements = map_get(&e->registers, value_key(v));
  if (elements) return pick_register(e, v, elements, index);
  if (buffer_holding(e, v) >= 0) return load(e, v, index, guard);
  const op *o = producer_of(e->g, v);
  if (class_of(o) == CLASS_VIEW)
    return guarded(e, o->in.at[0], view_index(e, o, index, guard), guard);
  if (class_of(o) == CLASS_REDUCTION)
    return unrolled_reduction(e, o, (int)mlirOpResultGetResultNumber(v), index, guard);
  switch (o->code) {
  case OP_IOTA: return iota(e, o, index);
  case OP_EMPTY: return lower_constant(e->b, o->results.at[0]->dtype, (scalar){0});
  case OP_INSERT: return insert(e, o, index, guard);
  case OP_GATHER: return gather(e, o, index, guard);
  default: break;
  }
  vec in[3];
  for (int i = 0; i < o->in.count; i++) in[i] = guarded(e, o->in.at[i], index, guard);
  return apply_op(e, o, in);
}

static digest element_key(evaluator *e, value v, indices index, vec guard) {
  int rank = rank_of(e->g, v);
  intptr_t parts[3 + FRIT_MAX_RANK] = {(intptr_t)v.ptr, rank ? guard : 0, rank ? e->active : 0};
  for (int i = 0; i < rank; i++) parts[3 + i] = (intptr_t)index[i];
  return digest_of(parts, (size_t)(3 + rank) * sizeof *parts);
}

static vec guarded(evaluator *e, value v, indices index, vec guard) {
  digest key = element_key(e, v, index, guard);
  vec element = (vec)(intptr_t)map_get(&e->known, key);
  if (element && vec_is_visible(e->b, element)) return element;
  element = compute(e, v, index, guard);
  map_put(e->g->job, &e->known, key, (void *)(intptr_t)element);
  return element;
}

vec evaluate(evaluator *e, value v, indices index) { return guarded(e, v, index, 0); }

vec evaluate_flat(evaluator *e, value v, const affine *flat) {
  return evaluate(e, v, unflatten(&e->x, flat, shape_of(e->g, v)));
}
