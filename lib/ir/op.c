// Reading ops and blocks out of MLIR.
#include <mlir-c/BuiltinAttributes.h>
#include <string.h>

#include "ir/graph.h"

static MlirAttribute read_attribute(graph *g, const op *o, const char *name,
                                    bool (*is_right_kind)(MlirAttribute)) {
  MlirAttribute attribute = mlirOperationGetAttributeByName(o->handle, string_ref(name));
  if (attribute.ptr && is_right_kind(attribute)) return attribute;
  g->location = mlirOperationGetLocation(o->handle);
  graph_fail(g, FRIT_ERROR_INVALID, "%s: the attribute '%s' is missing or of the wrong kind",
             primitives[o->code].name, name);
}

static ints read_ints(graph *g, const op *o, const char *name) {
  MlirAttribute array = read_attribute(g, o, name, mlirAttributeIsADenseI64Array);
  int count = (int)mlirDenseArrayGetNumElements(array);
  int64_t *numbers = NEW(g->job, int64_t, count);
  for (int i = 0; i < count; i++) numbers[i] = mlirDenseI64ArrayGetElement(array, i);
  return (ints){count, numbers};
}

static scalar read_constant(graph *g, const op *o) {
  MlirAttribute dense = read_attribute(g, o, "value", mlirAttributeIsADenseElements);
  const tensor_type *type = type_from_mlir(g, mlirAttributeGetType(dense));
  if (o->results.count != 1 || type != o->results.at[0] || type->rank) {
    g->location = mlirOperationGetLocation(o->handle);
    graph_fail(g, FRIT_ERROR_INVALID, "constant: the value must be a scalar of the result's type");
  }
  scalar s = {0};
  memcpy(&s, mlirDenseElementsAttrGetRawData(dense), (size_t)type_bytes(type));
  if (type->dtype == FRIT_BOOL) s.bits[0] &= 1;
  return s;
}

static const char *read_target(graph *g, const op *o) {
  MlirStringRef name =
      mlirStringAttrGetValue(read_attribute(g, o, "target", mlirAttributeIsAString));
  return job_format(g->job, "%.*s", (int)name.length, name.data);
}

static opcode read_opcode(graph *g, MlirOperation handle) {
  MlirIdentifier name = mlirOperationGetName(handle);
  const primitive *row = map_get(&g->lease->opcodes, address_key(name.ptr));
  if (row) return (opcode)(row - primitives);
  MlirStringRef spelling = mlirIdentifierStr(name);
  g->location = mlirOperationGetLocation(handle);
  graph_fail(g, FRIT_ERROR_INVALID, "unknown op '%.*s'", (int)spelling.length, spelling.data);
}

static void read_bodies(graph *g, op *o) {
  o->body_count = (int)mlirOperationGetNumRegions(o->handle);
  if (!o->body_count) return;
  MlirBlock *bodies = NEW(g->job, MlirBlock, o->body_count);
  for (int i = 0; i < o->body_count; i++)
    bodies[i] = mlirRegionGetFirstBlock(mlirOperationGetRegion(o->handle, i));
  o->bodies = bodies;
}

static op *read_op(graph *g, MlirOperation handle) {
  op *o = NEW(g->job, op, 1);
  o->handle = handle;
  o->code = read_opcode(g, handle);
  o->in = values_create(g, (int)mlirOperationGetNumOperands(handle));
  for (int i = 0; i < o->in.count; i++) o->in.at[i] = mlirOperationGetOperand(handle, i);
  o->out = values_create(g, (int)mlirOperationGetNumResults(handle));
  for (int i = 0; i < o->out.count; i++) o->out.at[i] = mlirOperationGetResult(handle, i);
  o->results = types_of(g, o->out);
  const char *const *names = primitives[o->code].attributes;
  for (int i = 0; i < MAX_ATTRIBUTES && names[i]; i++) o->attributes[i] = read_ints(g, o, names[i]);
  if (o->code == OP_CONSTANT) o->constant = read_constant(g, o);
  if (has_target(o->code)) o->target = read_target(g, o);
  read_bodies(g, o);
  return o;
}

const op *op_of(graph *g, MlirOperation handle) {
  if (!handle.ptr) return NULL;
  const op *o = map_get(&g->ops, address_key(handle.ptr));
  if (!o) {
    o = read_op(g, handle);
    map_put(g->job, &g->ops, address_key(handle.ptr), o);
  }
  return o;
}

const op *producer_of(graph *g, value v) {
  static const op argument = {OP_ARGUMENT};
  return mlirValueIsAOpResult(v) ? op_of(g, mlirOpResultGetOwner(v)) : &argument;
}

int use_count(value v, int most) {
  int count = 0;
  for (MlirOpOperand use = mlirValueGetFirstUse(v); use.ptr && count < most;
       use = mlirOpOperandGetNextUse(use))
    count++;
  return count;
}

void op_annotate(graph *g, const op *o, const char *name, ints numbers) {
  mlirOperationSetDiscardableAttributeByName(
      o->handle, string_ref(name),
      mlirDenseI64ArrayGet(g->lease->context, numbers.count, numbers.at));
}

ops block_ops(graph *g, MlirBlock block) {
  LIST(const op *) list = {0};
  for (MlirOperation handle = mlirBlockGetFirstOperation(block); handle.ptr;
       handle = mlirOperationGetNextInBlock(handle))
    PUSH(g->job, list, op_of(g, handle));
  return (ops){list.count, list.at};
}

values block_arguments(graph *g, MlirBlock block) {
  values arguments = values_create(g, (int)mlirBlockGetNumArguments(block));
  for (int i = 0; i < arguments.count; i++) arguments.at[i] = mlirBlockGetArgument(block, i);
  return arguments;
}

// MLIR does not take an unregistered op for a terminator.
const op *block_yield(graph *g, MlirBlock block) {
  MlirOperation last = mlirBlockGetFirstOperation(block);
  for (MlirOperation next = last; next.ptr; next = mlirOperationGetNextInBlock(next)) last = next;
  return op_of(g, last);
}

values block_results(graph *g, MlirBlock block) { return block_yield(g, block)->in; }

MlirBlock block_of(value v) {
  return mlirValueIsAOpResult(v) ? mlirOperationGetBlock(mlirOpResultGetOwner(v))
                                 : mlirBlockArgumentGetOwner(v);
}

typedef struct {
  LIST(value) uses;
  map seen; // the blocks inside the op, and the values already listed
} use_search;

static void find_captures(graph *g, const op *o, use_search *search) {
  for (int k = 0; k < o->body_count; k++) {
    map_put(g->job, &search->seen, address_key(o->bodies[k].ptr), o);
    ops inner = block_ops(g, o->bodies[k]);
    for (int i = 0; i < inner.count; i++) {
      for (int operand = 0; operand < inner.at[i]->in.count; operand++) {
        value v = inner.at[i]->in.at[operand];
        if (map_get(&search->seen, address_key(block_of(v).ptr))) continue;
        if (!map_get(&search->seen, value_key(v))) PUSH(g->job, search->uses, v);
        map_put(g->job, &search->seen, value_key(v), o);
      }
      find_captures(g, inner.at[i], search);
    }
  }
}

values block_captures(graph *g, MlirBlock block) {
  return op_uses(g, &(op){OP_CASE, .body_count = 1, .bodies = &block});
}

values op_uses(graph *g, const op *o) {
  if (class_of(o) != CLASS_CONTROL || o->code == OP_STAGE) return o->in;
  use_search search = {0};
  find_captures(g, o, &search);
  return values_join(g, o->in, (values){search.uses.count, search.uses.at});
}

bool has_effect(graph *g, const op *o) {
  if (o->code == OP_CALL) return o->attributes[1].count > 0;
  for (int k = 0; g->has_built[OP_CALL] && k < o->body_count; k++) {
    ops list = block_ops(g, o->bodies[k]);
    for (int i = 0; i < list.count; i++)
      if (has_effect(g, list.at[i])) return true;
  }
  return false;
}
