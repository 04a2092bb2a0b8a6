// Writing vector code. The builder does the optimisation that LLVM is then not asked for: it folds
// integer constants, shares equal instructions, puts each outside every loop that it does not
// depend on, and drops what nothing uses. A scalar operand is spread over the lanes of the others,
// so one piece of code serves every width.
#pragma once

#include "support/map.h"
#include "vector/code.h"

typedef struct vec_builder vec_builder;

// Both live as long as the job. The code has no loop open.
vec_builder *vec_builder_create(job *j, const vec_target *target);
vec_code vec_builder_finish(vec_builder *b);

const vec_target *vec_target_of(const vec_builder *b);
vec_type vec_type_of(const vec_builder *b, vec v);
int vec_lanes_of(const vec_builder *b, vec v);

// Whether `v` is one constant in every lane. An integer's bits are sign-extended; true is 1.
bool vec_is_constant(const vec_builder *b, vec v, int64_t *bits);

// Whether `v` is a constant or a table. If so, `bits` gets its lanes.
bool vec_known_lanes(const vec_builder *b, vec v, int64_t *bits);

// Whether `v` is a float that was converted from an integer.
bool vec_is_whole(const vec_builder *b, vec v);

// How many loops are around `v`, and whether it can still be used: those loops are all open.
int vec_depth_of(const vec_builder *b, vec v);
bool vec_is_visible(const vec_builder *b, vec v);

// A scalar from its bits, and from its value.
vec vec_constant(vec_builder *b, vec_type type, int64_t bits);
vec vec_number(vec_builder *b, vec_type type, double number);
vec vec_table(vec_builder *b, vec_type type, int lanes, const int64_t *bits);
vec vec_splat(vec_builder *b, vec v, int lanes);
vec vec_shuffle(vec_builder *b, vec first, vec second, int lanes, const int64_t *picks);

// Any instruction from ADD to SELECT, or BEGIN or END. Absent operands are 0.
vec vec_apply(vec_builder *b, vec_opcode opcode, vec x, vec y, vec z);

// Any instruction from BITCAST to TO_HALF.
vec vec_cast(vec_builder *b, vec_opcode opcode, vec x, vec_type type);

vec vec_call(vec_builder *b, vec_function function, vec x, vec y, vec mask, vec otherwise);

static inline vec vec_index(vec_builder *b, int64_t n) { return vec_constant(b, VEC_I64, n); }

static inline vec vec_unary(vec_builder *b, vec_opcode opcode, vec x) {
  return vec_apply(b, opcode, x, 0, 0);
}

static inline vec vec_binary(vec_builder *b, vec_opcode opcode, vec x, vec y) {
  return vec_apply(b, opcode, x, y, 0);
}

static inline vec vec_select(vec_builder *b, vec condition, vec yes, vec no) {
  return vec_apply(b, VEC_SELECT, condition, yes, no);
}

static inline vec vec_not(vec_builder *b, vec mask) {
  return vec_binary(b, VEC_XOR, mask, vec_constant(b, VEC_BOOL, 1));
}

// The lanes that two masks share. An absent mask has them all.
static inline vec vec_both(vec_builder *b, vec x, vec y) {
  return x && y ? vec_binary(b, VEC_AND, x, y) : x | y;
}

// The lanes are consecutive, unless there are lane offsets.
typedef struct {
  int buffer, lanes;
  vec offset, lane_offsets, mask;
} vec_address;

// Loads are shared and moved like arithmetic, except from a buffer that the code also writes.
void vec_mark_written(vec_builder *b, int buffer);
vec vec_load(vec_builder *b, vec_type type, vec_address address);
void vec_store(vec_builder *b, vec_address address, vec v);

// Opens a loop, and returns its counter. Each of `carried` is replaced by its carry.
vec vec_loop(vec_builder *b, vec begin, vec end, int64_t step, vec *carried, int count);
void vec_leave_unless(vec_builder *b, vec condition);

// For a loop of one turn or none, whose body knows the counter: its loads are not hoisted out.
void vec_confine_loads(vec_builder *b);

// Closes the innermost loop, with the next value of each carry, which is replaced by its last.
void vec_repeat(vec_builder *b, vec *next);
