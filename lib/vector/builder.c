#include "vector/builder.h"

#include <string.h>

#include "runtime/routine.h"
#include "support/dtype.h"
#include "support/numbers.h"
#include "vector/fold.h"
#include "vector/windows.h"

// The body of a loop, or the code outside every loop. A closed scope joins its parent's list, so
// what is hoisted into the parent meanwhile lands before the loop.
typedef struct scope {
  struct scope *parent, *for_loads; // the furthest out that a load may go
  int depth, carry_count;
  bool is_open;
  vec first, last, loop;
} scope;

typedef struct {
  vec_instruction is;
  scope *scope;
  vec next;
} node;

struct vec_builder {
  job *job;
  const vec_target *target;
  LIST(node) nodes;
  LIST(int64_t) pool;
  map shared, pooled;
  scope *outermost, *innermost;
  bool is_written[RT_MAX_BUFFERS];
};

static void open_scope(vec_builder *b) {
  scope *s = NEW(b->job, scope, 1);
  scope *parent = b->innermost;
  *s = (scope){parent, parent ? parent->for_loads : s, parent ? parent->depth + 1 : 0,
               .is_open = true};
  b->innermost = s;
}

vec_builder *vec_builder_create(job *j, const vec_target *target) {
  vec_builder *b = NEW(j, vec_builder, 1);
  *b = (vec_builder){.job = j, .target = target};
  open_scope(b);
  b->outermost = b->innermost;
  PUSH(j, b->nodes, (node){.is.opcode = VEC_OPCODE_COUNT, .is.lanes = 1, .scope = b->outermost});
  return b;
}

static const vec_instruction *at(const vec_builder *b, vec v) { return &b->nodes.at[v].is; }

const vec_target *vec_target_of(const vec_builder *b) { return b->target; }
vec_type vec_type_of(const vec_builder *b, vec v) { return at(b, v)->type; }
int vec_lanes_of(const vec_builder *b, vec v) { return at(b, v)->lanes; }
int vec_depth_of(const vec_builder *b, vec v) { return b->nodes.at[v].scope->depth; }
bool vec_is_visible(const vec_builder *b, vec v) { return b->nodes.at[v].scope->is_open; }

bool vec_is_constant(const vec_builder *b, vec v, int64_t *bits) {
  *bits = at(b, v)->immediate;
  return at(b, v)->opcode == VEC_CONSTANT;
}

bool vec_is_whole(const vec_builder *b, vec v) {
  const vec_instruction *it = at(b, v);
  return (it->opcode == VEC_CONVERT || it->opcode == VEC_UCONVERT) && vec_is_float(it->type) &&
         !vec_is_float(vec_type_of(b, it->in[0]));
}

static bool equals(const vec_builder *b, vec v, int64_t bits) {
  return at(b, v)->opcode == VEC_CONSTANT && at(b, v)->immediate == bits;
}

static void link_into(vec_builder *b, scope *s, vec first, vec last) {
  *(s->last ? &b->nodes.at[s->last].next : &s->first) = first;
  s->last = last;
}

static vec append(vec_builder *b, scope *s, vec_instruction instruction) {
  vec v = b->nodes.count;
  PUSH(b->job, b->nodes, (node){instruction, s});
  link_into(b, s, v, v);
  return v;
}

static vec append_pure(vec_builder *b, vec_instruction instruction) {
  digest key = digest_of(&instruction, sizeof instruction);
  vec v = (vec)(intptr_t)map_get(&b->shared, key);
  if (v && vec_is_visible(b, v)) return v;
  bool is_load = instruction.opcode == VEC_LOAD || instruction.opcode == VEC_GATHER;
  scope *s = is_load ? b->innermost->for_loads : b->outermost;
  for (int i = 0; i < 4; i++)
    if (vec_depth_of(b, instruction.in[i]) > s->depth) s = b->nodes.at[instruction.in[i]].scope;
  v = append(b, s, instruction);
  map_put(b->job, &b->shared, key, (void *)(intptr_t)v);
  return v;
}

static vec constant_in_lanes(vec_builder *b, vec_type type, int lanes, int64_t bits) {
  return append_pure(b,
                     (vec_instruction){VEC_CONSTANT, type, lanes, {0}, vec_normalise(type, bits)});
}

vec vec_constant(vec_builder *b, vec_type type, int64_t bits) {
  return constant_in_lanes(b, type, 1, bits);
}

vec vec_number(vec_builder *b, vec_type type, double number) {
  frit_dtype dtype = type == VEC_F32 ? FRIT_F32 : type == VEC_F64 ? FRIT_F64 : FRIT_I64;
  return vec_constant(b, type, (int64_t)scalar_from_double(dtype, number).bits[0]);
}

static int64_t add_to_pool(vec_builder *b, int count, const int64_t *numbers) {
  digest key = digest_of(numbers, (size_t)count * sizeof *numbers);
  intptr_t end = (intptr_t)map_get(&b->pooled, key);
  if (end) return end - count;
  for (int i = 0; i < count; i++) PUSH(b->job, b->pool, numbers[i]);
  map_put(b->job, &b->pooled, key, (void *)(intptr_t)b->pool.count);
  return b->pool.count - count;
}

vec vec_table(vec_builder *b, vec_type type, int lanes, const int64_t *bits) {
  int64_t normal[VEC_MAX_LANES] = {0};
  bool is_uniform = true;
  for (int lane = 0; lane < lanes; lane++) {
    normal[lane] = vec_normalise(type, bits[lane]);
    is_uniform &= normal[lane] == normal[0];
  }
  if (is_uniform) return constant_in_lanes(b, type, lanes, normal[0]);
  return append_pure(b,
                     (vec_instruction){VEC_TABLE, type, lanes, {0}, add_to_pool(b, lanes, normal)});
}

vec vec_splat(vec_builder *b, vec v, int lanes) {
  vec_instruction it = *at(b, v);
  if (!v || it.lanes == lanes) return v;
  if (it.opcode == VEC_CONSTANT) return constant_in_lanes(b, it.type, lanes, it.immediate);
  return append_pure(b, (vec_instruction){VEC_SPLAT, it.type, lanes, {v}});
}

vec vec_shuffle(vec_builder *b, vec first, vec second, int lanes, const int64_t *picks) {
  int width = MAX(vec_lanes_of(b, first), vec_lanes_of(b, second));
  first = vec_splat(b, first, width);
  second = vec_splat(b, second, width);
  return append_pure(b, (vec_instruction){VEC_SHUFFLE,
                                          vec_type_of(b, first),
                                          lanes,
                                          {first, second},
                                          add_to_pool(b, lanes, picks)});
}

static bool is_known(const vec_builder *b, vec v) {
  return !v || at(b, v)->opcode == VEC_CONSTANT || at(b, v)->opcode == VEC_TABLE;
}

static int64_t known_lane(const vec_builder *b, vec v, int lane) {
  const vec_instruction *it = at(b, v);
  return it->opcode == VEC_TABLE ? b->pool.at[it->immediate + lane] : it->immediate;
}

bool vec_known_lanes(const vec_builder *b, vec v, int64_t *bits) {
  if (!is_known(b, v)) return false;
  for (int lane = 0; lane < vec_lanes_of(b, v); lane++) bits[lane] = known_lane(b, v, lane);
  return true;
}

static vec fold_constants(vec_builder *b, vec_instruction it) {
  vec x = it.in[0], y = it.in[1];
  if (!x || it.in[2] || !is_known(b, x) || !is_known(b, y)) return 0;
  int64_t bits[VEC_MAX_LANES];
  for (int lane = 0; lane < it.lanes; lane++) {
    bits[lane] = known_lane(b, x, lane);
    if (it.opcode == VEC_BITCAST) continue;
    if (vec_is_float(it.type) || vec_is_float(vec_type_of(b, x)) ||
        !vec_fold(it.opcode, vec_type_of(b, x), bits[lane], known_lane(b, y, lane), &bits[lane]))
      return 0;
  }
  return vec_table(b, it.type, it.lanes, bits);
}

// The operand that the result equals, if the other makes the instruction trivial.
static vec trivial_result(const vec_builder *b, vec_instruction it) {
  vec x = it.in[0], y = it.in[1], z = it.in[2];
  if (it.opcode == VEC_SELECT) return equals(b, x, 1) || y == z ? y : equals(b, x, 0) ? z : 0;
  if (vec_is_float(it.type)) return 0;
  int64_t ones = vec_normalise(it.type, -1);
  switch (it.opcode) {
  case VEC_ADD:
  case VEC_XOR: return equals(b, y, 0) ? x : equals(b, x, 0) ? y : 0;
  case VEC_SUB:
  case VEC_SHL:
  case VEC_SHR:
  case VEC_SAR: return equals(b, y, 0) ? x : 0;
  case VEC_DIV:
  case VEC_UDIV: return equals(b, y, 1) ? x : 0;
  case VEC_MUL: return equals(b, y, 1) || equals(b, x, 0) ? x : equals(b, x, 1) ? y : 0;
  case VEC_AND:
    if (x == y || equals(b, y, ones) || equals(b, x, 0)) return x;
    return equals(b, x, ones) || equals(b, y, 0) ? y : 0;
  case VEC_OR:
    if (x == y || equals(b, y, 0) || equals(b, x, ones)) return x;
    return equals(b, x, 0) || equals(b, y, ones) ? y : 0;
  default: return 0;
  }
}

static vec lanewise(vec_builder *b, vec_instruction it) {
  it.lanes = 1;
  for (int i = 0; i < 4; i++) it.lanes = MAX(it.lanes, vec_lanes_of(b, it.in[i]));
  vec simpler = trivial_result(b, it);
  if (!simpler) simpler = fold_constants(b, it);
  if (simpler) return vec_splat(b, simpler, it.lanes);
  for (int i = 0; i < 4; i++) it.in[i] = vec_splat(b, it.in[i], it.lanes);
  return append_pure(b, it);
}

vec vec_apply(vec_builder *b, vec_opcode opcode, vec x, vec y, vec z) {
  bool is_comparison = opcode >= VEC_EQ && opcode <= VEC_ULE;
  vec_type type = !x ? VEC_I64 : is_comparison ? VEC_BOOL : vec_type_of(b, y ? y : x);
  return lanewise(b, (vec_instruction){opcode, type, .in = {x, y, z}});
}

vec vec_cast(vec_builder *b, vec_opcode opcode, vec x, vec_type type) {
  if (vec_type_of(b, x) == type) return x;
  if (opcode == VEC_BITCAST && at(b, x)->opcode == VEC_BITCAST) return at(b, x)->in[0];
  if (opcode == VEC_TO_HALF && at(b, x)->opcode == VEC_FROM_HALF) return at(b, x)->in[0];
  return lanewise(b, (vec_instruction){opcode, type, .in = {x}});
}

vec vec_call(vec_builder *b, vec_function function, vec x, vec y, vec mask, vec otherwise) {
  return lanewise(b, (vec_instruction){VEC_CALL, vec_type_of(b, x), .in = {x, y, mask, otherwise},
                                       .immediate = function});
}

void vec_mark_written(vec_builder *b, int buffer) { b->is_written[buffer] = true; }

void vec_confine_loads(vec_builder *b) { b->innermost->for_loads = b->innermost; }

static vec needed_mask(vec_builder *b, vec_address address) {
  return equals(b, address.mask, 1) ? 0 : vec_splat(b, address.mask, address.lanes);
}

vec vec_load(vec_builder *b, vec_type type, vec_address address) {
  if (equals(b, address.mask, 0)) return vec_constant(b, type, 0);
  vec by_windows = vec_load_by_windows(b, type, address);
  if (by_windows) return by_windows;
  vec_instruction it = {address.lane_offsets ? VEC_GATHER : VEC_LOAD,
                        type,
                        address.lanes,
                        {address.offset, needed_mask(b, address), address.lane_offsets},
                        address.buffer};
  return b->is_written[address.buffer] ? append(b, b->innermost, it) : append_pure(b, it);
}

void vec_store(vec_builder *b, vec_address address, vec v) {
  if (equals(b, address.mask, 0) || vec_store_by_windows(b, address, v)) return;
  vec mask = needed_mask(b, address);
  v = vec_splat(b, v, address.lanes);
  append(b, b->innermost,
         (vec_instruction){address.lane_offsets ? VEC_SCATTER : VEC_STORE,
                           vec_type_of(b, v),
                           address.lanes,
                           {address.offset, mask, v, address.lane_offsets},
                           address.buffer});
}

vec vec_loop(vec_builder *b, vec begin, vec end, int64_t step, vec *carried, int count) {
  open_scope(b);
  scope *s = b->innermost;
  s->loop = append(b, s, (vec_instruction){VEC_LOOP, VEC_I64, 1, {begin, end}, step});
  s->carry_count = count;
  for (int i = 0; i < count; i++) {
    const vec_instruction *initial = at(b, carried[i]);
    carried[i] =
        append(b, s, (vec_instruction){VEC_CARRY, initial->type, initial->lanes, {carried[i]}});
  }
  return s->loop;
}

void vec_leave_unless(vec_builder *b, vec condition) {
  append(b, b->innermost, (vec_instruction){VEC_LEAVE_UNLESS, VEC_BOOL, 1, {condition}});
}

// What was computed from a carry inside the loop is not what the same instruction gives after it,
// and is no longer visible. The carry itself moves to the scope around.
void vec_repeat(vec_builder *b, vec *next) {
  scope *s = b->innermost;
  vec first_carry = s->loop + 1, *spread = NEW(b->job, vec, s->carry_count);
  for (int i = 0; i < s->carry_count; i++)
    spread[i] = vec_splat(b, next[i], vec_lanes_of(b, first_carry + i));
  for (int i = 0; i < s->carry_count; i++) {
    const vec_instruction *carry = at(b, first_carry + i);
    append(b, s,
           (vec_instruction){VEC_NEXT, carry->type, carry->lanes, {first_carry + i, spread[i]}});
    b->nodes.at[first_carry + i].scope = s->parent;
    next[i] = first_carry + i;
  }
  append(b, s, (vec_instruction){VEC_REPEAT, VEC_I64, 1, {s->loop}});
  s->is_open = false;
  b->innermost = s->parent;
  link_into(b, s->parent, s->first, s->last);
}

static bool has_effect(vec_opcode opcode) { return opcode >= VEC_STORE; }

vec_code vec_builder_finish(vec_builder *b) {
  // Operands are made before their users, so one pass backwards finds all that is needed.
  vec *renamed = NEW(b->job, vec, b->nodes.count);
  int count = 1;
  for (vec v = b->nodes.count - 1; v > 0; v--) {
    if (!renamed[v] && !has_effect(at(b, v)->opcode)) continue;
    renamed[v] = -1;
    count++;
    for (int i = 0; i < 4; i++) renamed[at(b, v)->in[i]] = -1;
  }
  renamed[0] = 0;
  vec_instruction *instructions = NEW(b->job, vec_instruction, count);
  count = 1;
  for (vec v = b->outermost->first; v; v = b->nodes.at[v].next) {
    if (!renamed[v]) continue;
    instructions[count] = *at(b, v);
    for (int i = 0; i < 4; i++) instructions[count].in[i] = renamed[at(b, v)->in[i]];
    renamed[v] = count++;
  }
  return (vec_code){instructions, b->pool.at, count, b->pool.count};
}
