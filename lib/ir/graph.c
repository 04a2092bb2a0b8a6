// The life of a graph, and its errors.
#include "ir/graph.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>

// Later bodies may use the values of earlier ones, so they go first.
static void discard_loose_bodies(graph *g) {
  while (g->loose.count) mlirBlockDestroy(g->loose.at[--g->loose.count]);
}

static void destroy(void *held) {
  graph *g = held;
  discard_loose_bodies(g);
  mlirModuleDestroy(g->module);
  g->lease->wear += g->op_count;
}

graph *graph_create(job *j) {
  graph *g = NEW(j, graph, 1);
  g->job = g->owner = j;
  g->lease = lease_acquire(j);
  g->location = mlirLocationUnknownGet(g->lease->context);
  g->module = mlirModuleCreateEmpty(g->location);
  job_defer(j, destroy, g);
  return g;
}

typedef struct {
  graph *g;
  void (*body)(graph *g, void *context);
  void *context;
} scratch_call;

static void call_in_scratch(job *scratch, void *context) {
  const scratch_call *call = context;
  call->g->job = scratch;
  call->g->ops = (map){0};
  call->body(call->g, call->context);
}

void graph_with_scratch(graph *g, void (*body)(graph *g, void *context), void *context) {
  job *outer = g->job;
  frit_error *error =
      job_try_with_scratch(outer, call_in_scratch, &(scratch_call){g, body, context});
  g->job = outer;
  g->ops = (map){0};
  g->open = NULL;
  job_check(outer, error);
}

void graph_locate(graph *g, const char *file, int line, int column) {
  g->location = mlirLocationFileLineColGet(g->lease->context, string_ref(file), (unsigned)line,
                                           (unsigned)column);
}

const char *location_prefix(graph *g) {
  if (!mlirLocationIsAFileLineColRange(g->location)) return "";
  MlirStringRef file = mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(g->location));
  int line = mlirLocationFileLineColRangeGetStartLine(g->location);
  int column = mlirLocationFileLineColRangeGetStartColumn(g->location);
  text prefix = {g->job};
  text_append(&prefix, file.data, file.length);
  if (line) text_format(&prefix, ":%d", line);
  if (line && column) text_format(&prefix, ":%d", column);
  text_format(&prefix, ": ");
  return prefix.at;
}

void graph_fail(graph *g, frit_error_kind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = job_vformat(g->job, format, arguments);
  va_end(arguments);
  job_fail(g->job, error_format(kind, "%s%s", location_prefix(g), message));
}

// An op with no results is there for its effect.
static bool is_unused(MlirOperation handle) {
  intptr_t count = mlirOperationGetNumResults(handle);
  for (intptr_t i = 0; i < count; i++)
    if (use_count(mlirOperationGetResult(handle, i), 1)) return false;
  return count > 0;
}

static void drop_unused_ops(graph *g, MlirBlock block) {
  ops list = block_ops(g, block);
  for (int i = list.count - 1; i >= 0; i--) {
    const op *o = list.at[i];
    if (is_unused(o->handle) && !has_effect(g, o))
      mlirOperationDestroy(o->handle);
    else
      for (int k = 0; k < o->body_count; k++) drop_unused_ops(g, o->bodies[k]);
  }
}

static MlirType *type_handles(graph *g, values list) {
  MlirType *handles = NEW(g->job, MlirType, list.count);
  for (int i = 0; i < list.count; i++) handles[i] = mlirValueGetType(list.at[i]);
  return handles;
}

static MlirNamedAttribute named(graph *g, const char *name, MlirAttribute attribute) {
  return mlirNamedAttributeGet(mlirIdentifierGet(g->lease->context, string_ref(name)), attribute);
}

static void yield_becomes_return(graph *g, MlirBlock body, values results) {
  MlirOperation yield = block_yield(g, body)->handle;
  MlirOperationState state =
      mlirOperationStateGet(string_ref("func.return"), mlirOperationGetLocation(yield));
  mlirOperationStateAddOperands(&state, results.count, results.at);
  mlirOperationDestroy(yield);
  MlirOperation handle = mlirOperationCreate(&state);
  mlirBlockAppendOwnedOperation(body, handle);
  map_put(g->job, &g->ops, address_key(handle.ptr), NULL);
}

static void replace_function(graph *g, MlirBlock body, MlirType type) {
  MlirContext context = g->lease->context;
  MlirNamedAttribute attributes[] = {
      named(g, "function_type", mlirTypeAttrGet(type)),
      named(g, "sym_name", mlirStringAttrGet(context, string_ref("main"))),
  };
  MlirRegion region = mlirRegionCreate();
  mlirRegionAppendOwnedBlock(region, body);
  MlirOperationState state = mlirOperationStateGet(string_ref("func.func"), g->location);
  mlirOperationStateAddAttributes(&state, COUNT_OF(attributes), attributes);
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  if (g->body.ptr) mlirOperationDestroy(mlirBlockGetParentOperation(g->body));
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(g->module), mlirOperationCreate(&state));
  g->body = body;
}

void graph_define(graph *g, MlirBlock body) {
  values arguments = block_arguments(g, body), results = block_results(g, body);
  if (!g->body.ptr || mlirBlockGetNumArguments(g->body) != arguments.count)
    g->arguments = NEW(g->owner, port, arguments.count);
  if (!g->body.ptr || block_results(g, g->body).count != results.count)
    g->results = NEW(g->owner, port, results.count);
  MlirType type =
      mlirFunctionTypeGet(g->lease->context, arguments.count, type_handles(g, arguments),
                          results.count, type_handles(g, results));
  yield_becomes_return(g, body, results);
  while (g->loose.count) {
    MlirBlock loose = g->loose.at[--g->loose.count];
    if (loose.ptr != body.ptr) mlirBlockDestroy(loose);
  }
  replace_function(g, body, type);
  g->lease->wear += g->op_count;
  g->op_count = 0;
  drop_unused_ops(g, body);
}
