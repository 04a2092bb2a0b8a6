#include "ops/random.h"

#include <math.h>

#include "ops/axes.h"
#include "ops/promote.h"

static value number_for(graph *g, value x, int64_t number) {
  return op_integer(g, dtype_of(g, x), number);
}

static value element(graph *g, value vector, int64_t i) {
  return op_reshape(g, op_slice_axis(g, vector, 0, i, 1), NO_INTS);
}

static value low_word(graph *g, value x) { return op_convert(g, x, FRIT_U32); }

static value high_word(graph *g, value x) {
  return low_word(g, op_shr(g, x, number_for(g, x, 32)));
}

static value join_words(graph *g, value low, value high) {
  high = op_convert(g, high, FRIT_U64);
  return op_or(g, op_shl(g, high, number_for(g, high, 32)), op_convert(g, low, FRIT_U64));
}

// Each element's position in row-major order.
static value positions(graph *g, frit_dtype dtype, ints shape) {
  return op_reshape(g, op_iota(g, dtype, INTS(type_get(g, dtype, shape)->count), 0), shape);
}

static value rotate_left(graph *g, value x, int bits) {
  return op_or(g, op_shl(g, x, number_for(g, x, bits)), op_shr(g, x, number_for(g, x, 32 - bits)));
}

// From Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", as is Philox below.
values op_threefry(graph *g, values key, values counter) {
  static const int rotations[] = {13, 15, 26, 6, 17, 29, 16, 24};
  value parity = op_xor(g, op_xor(g, key.at[0], key.at[1]), op_integer(g, FRIT_U32, 0x1BD11BDA));
  value schedule[] = {key.at[0], key.at[1], parity};
  value a = op_add(g, counter.at[0], key.at[0]), b = op_add(g, counter.at[1], key.at[1]);
  for (int round = 1; round <= 20; round++) {
    a = op_add(g, a, b);
    b = op_xor(g, rotate_left(g, b, rotations[(round - 1) % 8]), a);
    if (round % 4) continue;
    int turn = round / 4;
    a = op_add(g, a, schedule[turn % 3]);
    b = op_add(g, b, op_add(g, schedule[(turn + 1) % 3], number_for(g, b, turn)));
  }
  return values_join(g, VALUES(a), VALUES(b));
}

static void philox(graph *g, value key, value words[4]) {
  value keys[] = {low_word(g, key), high_word(g, key)};
  for (int round = 0; round < 10; round++) {
    value first = op_mul(g, op_convert(g, words[0], FRIT_U64), number_for(g, key, 0xD2511F53));
    value second = op_mul(g, op_convert(g, words[2], FRIT_U64), number_for(g, key, 0xCD9E8D57));
    words[0] = op_xor(g, op_xor(g, high_word(g, second), words[1]), keys[0]);
    words[2] = op_xor(g, op_xor(g, high_word(g, first), words[3]), keys[1]);
    words[1] = low_word(g, second);
    words[3] = low_word(g, first);
    keys[0] = op_add(g, keys[0], op_integer(g, FRIT_U32, 0x9E3779B9));
    keys[1] = op_add(g, keys[1], op_integer(g, FRIT_U32, 0xBB67AE85));
  }
}

// Takes an element from each part in turn along `axis`, and cuts that axis to `extent`.
static value weave(graph *g, values parts, int axis, int64_t extent) {
  tensor_type whole = *type_of(g, parts.at[0]);
  whole.shape[axis] *= parts.count;
  value woven = op_reshape(g, op_stack(g, parts, axis + 1), type_shape(&whole));
  return op_slice_axis(g, woven, axis, 0, extent);
}

static value carried(graph *g, value high, value low, value low_before) {
  return op_add(g, high, op_convert(g, op_lt(g, low, low_before), FRIT_U64));
}

// The state is the key and a 128-bit counter. Where it has only two words, the key is also the
// counter's high one.
static values philox_bits(graph *g, value state, int64_t count, bool is_wide) {
  int length = (int)count_of(g, state);
  value key = element(g, state, 0), low = element(g, state, 1),
        high = element(g, state, 2 % length);
  int64_t blocks = ceil_div(count, is_wide ? 2 : 4);
  value lows = op_add(g, low, op_iota(g, FRIT_U64, INTS(blocks), 0));
  value highs = carried(g, high, lows, low);
  value w[] = {low_word(g, lows), high_word(g, lows), low_word(g, highs), high_word(g, highs)};
  philox(g, key, w);
  values parts =
      is_wide ? VALUES(join_words(g, w[0], w[1]), join_words(g, w[2], w[3])) : (values){4, w};
  value next = op_add(g, low, number_for(g, low, blocks));
  values words = values_part(VALUES(key, next, carried(g, high, next, low)), 0, length);
  return values_join(g, VALUES(op_stack(g, words, 0)), VALUES(weave(g, parts, 0, count)));
}

// The first axis of even extent, or else the first of the longest.
static int axis_to_halve(ints shape) {
  int longest = 0;
  for (int i = 0; i < shape.count; i++) {
    if (shape.at[i] % 2 == 0) return i;
    if (shape.at[i] > shape.at[longest]) longest = i;
  }
  return longest;
}

// The state is the key and a counter.
static values threefry_bits(graph *g, value state, ints shape, bool is_wide) {
  tensor_type blocks = *type_get(g, FRIT_U64, shape);
  int axis = axis_to_halve(shape);
  if (!is_wide) blocks.shape[axis] = ceil_div(shape.at[axis], 2);
  value key = element(g, state, 0), start = element(g, state, 1);
  value counter = op_add(g, start, positions(g, FRIT_U64, type_shape(&blocks)));
  values words = op_threefry(g, VALUES(low_word(g, key), high_word(g, key)),
                             VALUES(low_word(g, counter), high_word(g, counter)));
  value bits =
      is_wide ? join_words(g, words.at[0], words.at[1]) : weave(g, words, axis, shape.at[axis]);
  value next = op_add(g, start, number_for(g, start, count_of(g, counter)));
  return values_join(g, VALUES(op_stack(g, VALUES(key, next), 0)), VALUES(bits));
}

static void check_result(graph *g, const char *user, const tensor_type *type, dtype_kind kinds) {
  if (!dtype_is(type->dtype, kinds))
    graph_fail(g, FRIT_ERROR_INVALID, "%s: cannot make %s", user, type_text(g, type));
}

values op_rng_bit_generator(graph *g, bit_generator generator, value state,
                            const tensor_type *type) {
  check_result(g, "rng_bit_generator", type, KIND_INTEGER | KIND_FLOAT);
  const tensor_type *held = type_of(g, state);
  bool is_threefry = generator == GENERATOR_THREEFRY, is_wide = dtypes[type->dtype].size == 8;
  if (held->dtype != FRIT_U64 || held->rank != 1 || held->count < 2 ||
      held->count > 3 - is_threefry)
    graph_fail(g, FRIT_ERROR_INVALID, "rng_bit_generator: %s is not a state", type_text(g, held));
  values out = is_threefry
                   ? threefry_bits(g, state, type->rank ? type_shape(type) : INTS(1), is_wide)
                   : philox_bits(g, state, type->count, is_wide);
  value bits =
      op_convert(g, op_reshape(g, out.at[1], type_shape(type)), dtype_unsigned(type->dtype));
  out.at[1] = op_bitcast(g, bits, type->dtype);
  return out;
}

static value scalar_integer(graph *g, const char *user, value x) {
  if (rank_of(g, x) || !dtype_is(dtype_of(g, x), KIND_INTEGER))
    graph_fail(g, FRIT_ERROR_INVALID, "%s: needs an integer scalar, but got %s", user,
               type_text(g, type_of(g, x)));
  return x;
}

value op_random_key(graph *g, value seed) {
  seed = scalar_integer(g, "random_key", seed);
  return op_stack(g, VALUES(high_word(g, seed), low_word(g, seed)), 0);
}

static values encrypt(graph *g, value key, value high, value low) {
  if (type_of(g, key) != type_get(g, FRIT_U32, INTS(2)))
    graph_fail(g, FRIT_ERROR_INVALID, "random: a key is u32[2], but got %s",
               type_text(g, type_of(g, key)));
  return op_threefry(g, VALUES(element(g, key, 0), element(g, key, 1)), VALUES(high, low));
}

static values encrypt_positions(graph *g, value key, ints shape) {
  if (type_get(g, FRIT_U32, shape)->count <= UINT32_MAX)
    return encrypt(g, key, op_integer(g, FRIT_U32, 0), positions(g, FRIT_U32, shape));
  value counter = positions(g, FRIT_U64, shape);
  return encrypt(g, key, high_word(g, counter), low_word(g, counter));
}

value op_random_split(graph *g, value key, ints shape) {
  return op_stack(g, encrypt_positions(g, key, shape), shape.count);
}

value op_random_fold_in(graph *g, value key, value data) {
  data = low_word(g, scalar_integer(g, "random_fold_in", data));
  return op_stack(g, encrypt(g, key, op_integer(g, FRIT_U32, 0), data), 0);
}

value op_random_bits(graph *g, value key, const tensor_type *type) {
  check_result(g, "random_bits", type, KIND_UNSIGNED);
  const value *words = encrypt_positions(g, key, type_shape(type)).at;
  if (type->dtype == FRIT_U64) return join_words(g, words[1], words[0]);
  return op_convert(g, op_xor(g, words[0], words[1]), type->dtype);
}

// Random bits fill the mantissa of a number in [1, 2).
value op_random_uniform(graph *g, value key, value low, value high) {
  const tensor_type *type = type_of(g, low);
  check_result(g, "random_uniform", type, KIND_FLOAT);
  frit_dtype word = dtype_unsigned(type->dtype), drawn = type->dtype == FRIT_BF16 ? FRIT_U8 : word;
  value bits = op_convert(g, op_random_bits(g, key, type_get(g, drawn, type_shape(type))), word);
  int spare = 8 * dtypes[drawn].size - dtypes[type->dtype].mantissa_bits;
  bits = op_or(g, op_shr(g, bits, op_integer(g, word, spare)),
               op_constant(g, word, scalar_from_double(type->dtype, 1)));
  value unit = op_sub(g, op_bitcast(g, bits, type->dtype), op_like(g, low, 1));
  return op_max(g, low, op_add(g, op_mul(g, unit, op_sub(g, high, low)), low));
}

value op_random_subkey(graph *g, value key, int i) {
  return op_reshape(g, op_slice_axis(g, op_random_split(g, key, INTS(2)), 0, i, 1), INTS(2));
}

// Reduces a number of twice the width, so that the bias is small.
value op_random_integers(graph *g, value key, value low, value high) {
  check_result(g, "random_randint", type_of(g, low), KIND_INTEGER);
  const tensor_type *word = type_get(g, dtype_unsigned(dtype_of(g, low)), shape_of(g, low));
  value span = op_select(g, op_lt(g, low, high), op_convert(g, op_sub(g, high, low), word->dtype),
                         op_full(g, word, 1));
  value root = op_rem(g, op_full(g, word, ldexp(1, 4 * dtypes[word->dtype].size)), span);
  value scale = op_rem(g, op_mul(g, root, root), span);
  value upper = op_rem(g, op_random_bits(g, op_random_subkey(g, key, 0), word), span);
  value lower = op_rem(g, op_random_bits(g, op_random_subkey(g, key, 1), word), span);
  value offset = op_rem(g, op_add(g, op_mul(g, upper, scale), lower), span);
  return op_add(g, low, op_convert(g, offset, dtype_of(g, low)));
}

static value complex_normal(graph *g, value key, const tensor_type *part) {
  value root = op_full(g, part, M_SQRT2);
  value real = op_div(g, op_random_normal(g, op_random_subkey(g, key, 0), part), root);
  return op_complex(g, real,
                    op_div(g, op_random_normal(g, op_random_subkey(g, key, 1), part), root));
}

value op_random_normal(graph *g, value key, const tensor_type *type) {
  check_result(g, "random_normal", type, KIND_INEXACT);
  if (dtype_is(type->dtype, KIND_COMPLEX))
    return complex_normal(g, key, type_get(g, dtype_real(type->dtype), type_shape(type)));
  value above_minus_one = op_full(g, type, ldexp(1, -dtypes[type->dtype].mantissa_bits - 1) - 1);
  value uniform = op_random_uniform(g, key, above_minus_one, op_full(g, type, 1));
  return op_mul(g, op_full(g, type, M_SQRT2), op_erf_inv(g, uniform));
}
