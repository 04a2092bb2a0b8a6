// From statements to the graph's ops. table.c has a row for each op that can be read.
#pragma once

#include "import/syntax.h"
#include "ops/window.h"

// A statement that is being translated. The graph's location is its own.
typedef struct {
  graph *g;
  reader *reader;
  const struct source_row *row;
  const statement *statement;
  values in;     // as many as the row says
  types results; // as declared: what the translator returns is checked against them
  attributes attributes;
  value *frame; // the function's values, by slot
} source_op;

typedef values translator(const source_op *o);

typedef struct source_row {
  const char *name;
  translator *translate; // NULL for an op that ends a region, or is refused
  int operands, regions; // either may be VARIADIC
  opcode code;
  dtype_kind kinds; // that `unary` or `binary` takes
  value (*unary)(graph *g, value x);
  value (*binary)(graph *g, value x, value y);
  const char *refusal;
} source_row;

// NULL if there is none.
const source_row *find_row(reader *r, span name);

// Translates the op by that row, with all its checks.
values translate_as(source_op o, const source_row *row);

// Fails with the op's name before the message.
_Noreturn void source_fail(const source_op *o, frit_error_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Fails with the rule and the operands' types.
_Noreturn void source_reject(const source_op *o, const char *rule);

static inline void source_require(const source_op *o, bool holds, const char *rule) {
  if (!holds) source_reject(o, rule);
}

// Attributes by their names, as for attribute_find. Without a fallback, they must be there.
span source_attribute(const source_op *o, const char *names);
int64_t source_integer(const source_op *o, const char *names);
int64_t source_integer_or(const source_op *o, const char *names, int64_t fallback);
ints source_ints(const source_op *o, const char *names);
ints source_ints_or(const source_op *o, const char *names, ints fallback);
const char *source_word(const source_op *o, const char *names);
const char *source_word_or(const source_op *o, const char *names, const char *fallback);

// The position of the attribute's case among those listed.
int source_choice(const source_op *o, const char *names, const char *const *cases);
#define CASES(...) ((const char *const[]){__VA_ARGS__, NULL})

// Checked to be below `rank`, and to differ. A list that is absent is empty.
int source_axis(const source_op *o, const char *names, int rank);
ints source_axes(const source_op *o, const char *names, int rank);

bool have_types(values list, types expected);

// The op, with the entries of a dictionary or struct among its attributes.
source_op source_opened(const source_op *o, const char *names);

// The type of the only result.
const tensor_type *source_result(const source_op *o);

// A list of one value that, unlike VALUES, can be returned.
values only(const source_op *o, value v);

// Builds one of the op's regions in the open body, on these arguments.
values inline_region(const source_op *o, int index, values arguments);

// Builds one of the op's regions as a body of its own.
MlirBlock build_region(const source_op *o, int index, bool is_closed);

// The same, for ops/combine.h: closed unless it has to be open.
MlirBlock scalar_region(const source_op *o, int index);

// Builds a function in the open body, on these arguments.
values inline_function(reader *r, const function *f, values arguments);

// calls.c
// The function that a symbol attribute names.
function *find_function(reader *r, span symbol);

// Refuses recursion, and calls that would inline to too much, before any is inlined.
void check_calls(reader *r, function *entry);

// control.c
translator translate_call, translate_case, translate_composite, translate_identity, translate_if,
    translate_inlined, translate_nothing, translate_scan, translate_token, translate_tuple_element,
    translate_while;

// elementwise.c
typedef enum {
  DIRECTION_EQ,
  DIRECTION_NE,
  DIRECTION_LT,
  DIRECTION_LE,
  DIRECTION_GT,
  DIRECTION_GE
} direction;
direction source_direction(const source_op *o);
translator translate_binary, translate_broadcasting, translate_clamp, translate_compare,
    translate_constant, translate_constant_like, translate_convert, translate_elementwise,
    translate_reduce_precision, translate_select, translate_unary, translate_zero;

// bitcast.c
translator translate_bitcast;

// layout.c
value source_padding(const source_op *o); // the second operand, which must suit the first
translator translate_broadcast, translate_broadcast_in_dim, translate_concatenate,
    translate_dimension_size, translate_iota, translate_pad, translate_reshape, translate_reverse,
    translate_slice, translate_transpose;

// indexing.c
translator translate_dynamic_slice, translate_dynamic_update_slice, translate_gather,
    translate_scatter;

// dynamic.c
// Along one axis, x with `low` of the fill before it and `interior` between its elements, cut or
// filled to `extent`. The two are scalars of i64.
value pad_dynamically(graph *g, value x, value fill, int axis, value low, value interior,
                      int64_t extent);
// Number `index`, as an i64, of an operand that must be `count` integers.
value source_number(const source_op *o, int operand, int64_t count, int64_t index);
translator translate_dynamic_pad, translate_real_dynamic_slice, translate_set_dimension_size;

// reductions.c
// The strides, padding and dilations of a window op or a convolution.
window source_window(const source_op *o);
translator translate_map, translate_reduce, translate_reduce_window, translate_select_and_scatter;

// sort.c
translator translate_approximate_top_k, translate_sort, translate_top_k;

// products.c
translator translate_convolution, translate_dot, translate_dot_general, translate_ragged_dot;

// sparse.c
translator translate_sparse_product;

// batch_norm.c
translator translate_batch_norm_grad, translate_batch_norm_inference, translate_batch_norm_training;

// random.c
translator translate_rng, translate_rng_bit_generator;

// The key that `stablehlo.rng` draws from in that turn of a loop, which starts in the open body.
value stream_of_turn(reader *r, value turn);

// custom_call.c
translator translate_custom_call;

// routines.c
translator translate_cholesky, translate_fft, translate_triangular_solve;

// host_call.c. Refuses, by name, a target that the host has not registered.
values translate_host_call(const source_op *o, const char *target, attributes given);

// lapack.c. The op's attributes are the entries of its configuration.
values translate_lapack_call(const source_op *o, const char *target);
translator translate_perturbed_solve;

// dialect.c
translator translate_primitive;
const source_row *find_primitive_row(reader *r, span name);
