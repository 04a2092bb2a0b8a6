// A graph is one function in the frit dialect, in a leased context, owned by a job. This header
// reads it; ops/build.h writes it.
#pragma once

#include "ir/lease.h"
#include "support/blob.h"
#include "support/numbers.h"

// Limits on a program. Passes recurse only on nesting.
enum { MAX_NESTING = 32, MAX_OPS = 1 << 22 };
#define MAX_ELEMENTS ((int64_t)1 << 48)

typedef struct {
  int count;
  const int64_t *at;
} ints;

#define INTS(...) ((ints){COUNT_OF(((int64_t[]){__VA_ARGS__})), (const int64_t[]){__VA_ARGS__}})
#define NO_INTS ((ints){0})

// Interned: in one graph, equal types have one address.
typedef struct {
  frit_dtype dtype;
  int rank;
  int64_t count;
  MlirType handle;
  int64_t shape[FRIT_MAX_RANK];
} tensor_type;

typedef struct {
  int count;
  const tensor_type **at;
} types;

typedef MlirValue value;

typedef struct {
  int count;
  value *at;
} values;

#define VALUES(...) ((values){COUNT_OF(((value[]){__VA_ARGS__})), (value[]){__VA_ARGS__}})
#define NO_VALUE ((value){0})

// An op, read out of MLIR once. Filled in by hand, it describes an op to build.
typedef struct {
  opcode code;
  values in;
  ints attributes[MAX_ATTRIBUTES]; // in the order of its row in the table
  types results;                   // to build, needed only where the rest does not imply them
  int body_count;
  const MlirBlock *bodies;
  scalar constant;    // of OP_CONSTANT
  const char *target; // of OP_CALL, and the kind of an OP_STAGE
  values out;
  MlirOperation handle;
} op;

// What callers know of an argument or result beyond its type.
typedef struct {
  const char *name; // or NULL
  int donor;        // of a result: one more than the argument whose memory it takes over, or 0
} port;

typedef struct {
  job *job;   // for new memory and for failure: the owner, or its scratch
  job *owner; // for what lasts as long as the graph
  lease *lease;
  MlirModule module;
  MlirBlock body;            // of the function, once it is defined
  port *arguments, *results; // one each, once it is defined
  LIST(blob *) blobs;        // what OP_DATA refers to
  MlirLocation location;     // of new ops and of errors
  map types, ops, blob_numbers;
  struct open_body *open;
  LIST(MlirBlock) loose;    // bodies that no op owns yet
  int64_t op_count;         // built since the function was last defined
  bool is_exported;         // read from StableHLO, which has lost its rules for derivatives
  bool has_built[OP_COUNT]; // lets a pass see at once that it has nothing to do
  bool has_complex;         // likewise: some complex type has been made
} graph;

graph *graph_create(job *j);

// Runs `body` with a scratch job as the graph's, so that a long compile keeps only the IR from one
// step to the next. No body may be open. An `op` read on either side is not the other side's.
void graph_with_scratch(graph *g, void (*body)(graph *g, void *context), void *context);

// A line or column of 0 is unknown.
void graph_locate(graph *g, const char *file, int line, int column);

// The graph's location as "file:1:2: ", or nothing.
const char *location_prefix(graph *g);

// Fails the job, with the graph's location before the message.
_Noreturn void graph_fail(graph *g, frit_error_kind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Makes a finished body the function, in place of the last one. Drops unused ops, and all bodies
// that no op owns. Ports are kept if their number is.
void graph_define(graph *g, MlirBlock body);

const tensor_type *type_get(graph *g, frit_dtype dtype, ints shape);
const tensor_type *type_from_mlir(graph *g, MlirType type); // fails on what frit cannot hold
const tensor_type *type_of(graph *g, value v);
types types_of(graph *g, values list);
bool types_equal(types a, types b);
const char *type_text(graph *g, const tensor_type *type); // "f32[8,512]"
const char *types_text(graph *g, types list);             // "(f32[8], i32[])"
const char *ints_text(graph *g, ints list);               // "[8,512]"

static inline ints type_shape(const tensor_type *type) { return (ints){type->rank, type->shape}; }
static inline ints shape_of(graph *g, value v) { return type_shape(type_of(g, v)); }
static inline frit_dtype dtype_of(graph *g, value v) { return type_of(g, v)->dtype; }
static inline int rank_of(graph *g, value v) { return type_of(g, v)->rank; }
static inline int64_t count_of(graph *g, value v) { return type_of(g, v)->count; }
static inline int64_t type_bytes(const tensor_type *type) {
  return type->count * dtypes[type->dtype].size;
}

// How many operands, anywhere, are this value, counting no further than `most`.
int use_count(value v, int most);

// NULL for a null handle. Fails on an op that is not in the table, or lacks an attribute.
const op *op_of(graph *g, MlirOperation handle);

// For a block's argument, an op with the code OP_ARGUMENT and nothing else.
const op *producer_of(graph *g, value v);

// Adds an attribute that is only for people and tests to read.
void op_annotate(graph *g, const op *o, const char *name, ints numbers);

static inline op_class class_of(const op *o) { return primitives[o->code].class; }

static inline bool has_target(opcode code) { return code == OP_CALL || code == OP_STAGE; }

// An attribute that holds one number.
static inline int64_t op_number(const op *o, int attribute) {
  return o->attributes[attribute].at[0];
}

typedef struct {
  int count;
  const op **at;
} ops;

// In order, with the yield last.
ops block_ops(graph *g, MlirBlock block);
values block_arguments(graph *g, MlirBlock block);
const op *block_yield(graph *g, MlirBlock block);
values block_results(graph *g, MlirBlock block);
MlirBlock block_of(value v);

// What a body uses from outside it, each once.
values block_captures(graph *g, MlirBlock block);

// Whether the op must run even if nothing uses its results: it is, or holds, a call with an effect.
bool has_effect(graph *g, const op *o);

// The operands of `o`, then what its bodies use from outside it, each of those once.
values op_uses(graph *g, const op *o);

static inline digest value_key(value v) { return address_key(v.ptr); }
static inline bool same_value(value a, value b) { return a.ptr == b.ptr; }

static inline values values_part(values list, int start, int count) {
  return (values){count, list.at + start};
}
static inline values values_from(values list, int start) {
  return values_part(list, start, list.count - start);
}
static inline ints ints_part(ints list, int start, int count) {
  return (ints){count, list.at + start};
}
values values_create(graph *g, int count);
values values_of(graph *g, value v); // unlike VALUES, it outlives the caller
values values_join(graph *g, values first, values second);
ints ints_join(graph *g, ints first, ints second);
ints ints_range(graph *g, int64_t start, int count);
ints ints_repeat(graph *g, int64_t number, int count);
ints ints_others(graph *g, ints axes, int rank); // the axes below `rank` that are not listed
ints ints_picked(graph *g, ints list, ints positions);
ints ints_shifted(graph *g, ints list, int64_t by);
int ints_find(ints list, int64_t number); // its position, or -1
int64_t ints_product(ints list);
bool ints_equal(ints a, ints b);

// The list with `replacement` in place of `count` numbers from `start`.
ints ints_splice(graph *g, ints list, int start, int count, ints replacement);

// Those of `list`, in order, that are in `other`, or that are not.
ints ints_within(graph *g, ints list, ints other);
ints ints_without(graph *g, ints list, ints other);

// Where each of `wanted` is in the list.
ints ints_positions(graph *g, ints list, ints wanted);
