// The op's parameters hold all that the routine is told, so that a printed graph keeps it:
//
//   parameters := (dtype list(extent) list(axis))* (list(letter) kind list(item))*
//   list(x)    := count x*
//
// There is one of the first groups for each operand and result, and one of the second for each
// attribute.
#include "ops/host_call.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "ops/axes.h"
#include "ops/fft.h"
#include "ops/lapack.h"
#include "runtime/routine.h"

enum { INTEGERS, FLOATS, TEXT };

// It only grows, and takes no lock, so it is safe across a fork.
static _Atomic(host_routine *) registry;

static const host_routine *search(const host_routine *routine, const char *name) {
  while (routine && strcmp(routine->name, name) != 0) routine = routine->next;
  return routine;
}

frit_error *host_routine_register(const char *name, frit_custom_routine *run, void *user) {
  if (!strcmp(name, FFT_TARGET) || lapack_find(name) != LAPACK_NONE)
    return error_format(FRIT_ERROR_INVALID, "the custom call @%s is frit's own", name);
  host_routine *added = malloc(sizeof *added + strlen(name) + 1);
  if (!added) return error_out_of_memory();
  *added = (host_routine){run, user, registry};
  memcpy(added->name, name, strlen(name) + 1);
  const host_routine *known;
  while (!(known = search(added->next, name)))
    if (atomic_compare_exchange_weak(&registry, &added->next, added)) return NULL;
  free(added);
  if (known->run == run && known->user == user) return NULL;
  return error_format(FRIT_ERROR_INVALID, "the custom call @%s already has another routine", name);
}

const host_routine *host_routine_find(graph *g, const char *name) {
  const host_routine *routine = search(registry, name);
  if (!routine)
    graph_fail(g, FRIT_ERROR_UNSUPPORTED,
               "the custom call @%.200s is unknown; register a routine for it with "
               "frit_register_custom_call",
               name);
  return routine;
}

typedef struct {
  job *job;
  LIST(int64_t) numbers;
} encoder;

static void put(encoder *e, int64_t number) { PUSH(e->job, e->numbers, number); }

static void put_list(encoder *e, const void *items, int count) {
  put(e, count);
  for (int i = 0; i < count; i++) {
    put(e, 0);
    memcpy(&e->numbers.at[e->numbers.count - 1], (const int64_t *)items + i, sizeof(int64_t));
  }
}

static void put_text(encoder *e, const char *text) {
  put(e, (int64_t)strlen(text));
  while (*text) put(e, *text++);
}

static void put_attribute(encoder *e, const frit_attribute *a) {
  put_text(e, a->name);
  put(e, a->text ? TEXT : a->floats ? FLOATS : INTEGERS);
  a->text ? put_text(e, a->text)
          : put_list(e, a->floats ? (const void *)a->floats : a->integers, a->count);
}

// Returns the order of the array's axes.
static ints put_array(graph *g, encoder *e, const host_call *call, int index,
                      const tensor_type *type) {
  ints order = call->orders ? call->orders[index] : ints_range(g, 0, type->rank);
  if (order.count != type->rank || !are_distinct_axes(order, type->rank))
    graph_fail(g, FRIT_ERROR_INVALID, "@%s: a layout does not suit %s", call->name,
               type_text(g, type));
  put(e, type->dtype);
  put_list(e, type->shape, type->rank);
  put_list(e, order.at, order.count);
  return order;
}

static const tensor_type *in_order(graph *g, const tensor_type *type, ints order) {
  return type_get(g, type->dtype, ints_picked(g, type_shape(type), order));
}

static void check_count(graph *g, const char *name, int arrays) {
  if (arrays > RT_MAX_BUFFERS)
    graph_fail(g, FRIT_ERROR_UNSUPPORTED, "@%s: a custom call has at most %d operands and results",
               name, RT_MAX_BUFFERS);
}

values op_host_call(graph *g, values in, const host_call *call) {
  int count = call->results.count;
  const char *target = host_routine_find(g, call->name)->name;
  check_count(g, target, in.count + count);
  encoder e = {g->job};
  values operands = values_create(g, in.count), out = values_create(g, count);
  types results = {count, NEW(g->job, const tensor_type *, count)};
  for (int i = 0; i < in.count; i++)
    operands.at[i] = op_transpose(g, in.at[i], put_array(g, &e, call, i, type_of(g, in.at[i])));
  for (int i = 0; i < count; i++)
    results.at[i] =
        in_order(g, call->results.at[i], put_array(g, &e, call, in.count + i, call->results.at[i]));
  for (int i = 0; i < call->attribute_count; i++) put_attribute(&e, &call->attributes[i]);
  ints effect = ints_repeat(g, 1, call->has_effect || !count);
  values made = build(
      g,
      &(op){
          OP_CALL, operands, {{e.numbers.count, e.numbers.at}, effect}, results, .target = target});
  for (int i = 0; i < count; i++)
    out.at[i] = !call->orders ? made.at[i]
                              : op_broadcast(g, made.at[i], type_shape(call->results.at[i]),
                                             call->orders[in.count + i]);
  return out;
}

typedef struct {
  graph *g;
  const op *call;
  job *keeper;
  ints rest;
} decoder;

static void require(const decoder *d, bool holds) {
  if (!holds)
    graph_fail(d->g, FRIT_ERROR_INVALID, "@%s: the parameters do not describe the call",
               d->call->target);
}

static int64_t take(decoder *d) {
  require(d, d->rest.count-- > 0);
  return *d->rest.at++;
}

static ints take_list(decoder *d) {
  int64_t count = take(d);
  require(d, count >= 0 && count <= d->rest.count);
  int64_t *items = NEW(d->keeper, int64_t, count + 1);
  for (int i = 0; i < count; i++) items[i] = take(d);
  return (ints){(int)count, items};
}

static const char *take_text(decoder *d) {
  ints letters = take_list(d);
  char *text = NEW(d->keeper, char, letters.count + 1);
  for (int i = 0; i < letters.count; i++) text[i] = (char)letters.at[i];
  return text;
}

static frit_array take_array(decoder *d, value v) {
  int64_t dtype = take(d);
  ints shape = take_list(d), order = take_list(d);
  require(d, dtype > 0 && dtype < DTYPE_END && order.count == shape.count &&
                 shape.count <= FRIT_MAX_RANK && are_distinct_axes(order, shape.count));
  require(d, type_bytes(type_get(d->g, dtype, shape)) == type_bytes(type_of(d->g, v)));
  if (ints_equal(order, ints_range(d->g, 0, order.count)))
    return (frit_array){NULL, dtype, shape.count, shape.at};
  int64_t *strides = NEW(d->keeper, int64_t, shape.count), stride = dtypes[dtype].size;
  for (int i = order.count - 1; i >= 0; stride *= shape.at[order.at[i--]])
    strides[order.at[i]] = stride;
  return (frit_array){NULL, dtype, shape.count, shape.at, strides};
}

static frit_attribute take_attribute(decoder *d) {
  const char *name = take_text(d);
  int64_t kind = take(d);
  if (kind == TEXT) return (frit_attribute){name, .text = take_text(d)};
  ints items = take_list(d);
  if (kind == INTEGERS) return (frit_attribute){name, items.count, items.at};
  return (frit_attribute){name, items.count,
                          .floats = job_copy(d->keeper, items.at, items.count + 1, sizeof(double))};
}

frit_custom_arguments host_call_arguments(graph *g, const op *call, job *keeper) {
  decoder d = {g, call, keeper, call->attributes[0]};
  values all = values_join(g, call->in, call->out);
  check_count(g, call->target, all.count);
  frit_array *arrays = NEW(keeper, frit_array, all.count);
  for (int i = 0; i < all.count; i++) arrays[i] = take_array(&d, all.at[i]);
  LIST(frit_attribute) attributes = {0};
  while (d.rest.count) PUSH(keeper, attributes, take_attribute(&d));
  return (frit_custom_arguments){arrays,         arrays + call->in.count, attributes.at,
                                 call->in.count, call->out.count,         attributes.count};
}
