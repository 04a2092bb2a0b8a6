#include "ir/lease.h"

#include <mlir-c/Dialect/Func.h>
#include <mlir-c/Dialect/IRDL.h>
#include <stdlib.h>

#include "support/fork.h"
#include "support/slots.h"

// At the limit a context holds a few hundred kilobytes, and has paid for its making many times.
enum { WEAR_PER_LEASE = 8, WEAR_LIMIT = 8192 };

static slots idle;

static void destroy(lease *l) {
  mlirContextDestroy(l->context);
  job_finish(&l->memory);
  free(l);
}

static void load_dialect(lease *l) {
  text irdl = {&l->memory};
  primitives_write_irdl(&irdl);
  MlirModule definition = mlirModuleCreateParse(l->context, string_ref(irdl.at));
  bool loaded =
      !mlirModuleIsNull(definition) && mlirLogicalResultIsSuccess(mlirLoadIRDLDialects(definition));
  mlirModuleDestroy(definition);
  if (!loaded) job_fail(&l->memory, error_format(FRIT_ERROR_INTERNAL, "the dialect did not load"));
}

static void name_op(lease *l, const char *name, opcode code) {
  digest key = address_key(mlirIdentifierGet(l->context, string_ref(name)).ptr);
  map_put(&l->memory, &l->opcodes, key, &primitives[code]);
}

static void prepare(void *context) {
  lease *l = context;
  // Made without threads, a context still locks and caches its types per thread until told this.
  mlirContextEnableMultithreading(l->context, false);
  mlirContextSetAllowUnregisteredDialects(l->context, true);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__func__(), l->context);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__irdl__(), l->context);
  load_dialect(l);
  for (int dtype = FRIT_BOOL; dtype < DTYPE_END; dtype++)
    l->element_types[dtype] = mlirTypeParseGet(l->context, string_ref(dtypes[dtype].mlir_name));
  name_op(l, "func.return", OP_YIELD);
  for (int code = 0; code < OP_COUNT; code++) {
    name_op(l, primitive_mlir_name(code), code);
    const char *const *names = primitives[code].attributes;
    for (int i = 0; i < MAX_ATTRIBUTES && names[i]; i++)
      l->attribute_names[code][i] = mlirIdentifierGet(l->context, string_ref(names[i]));
  }
}

static lease *create(job *j) {
  lease *l = calloc(1, sizeof *l);
  if (!l) job_fail(j, error_out_of_memory());
  fork_delay_begin();
  l->context = mlirContextCreateWithThreading(false);
  frit_error *error = job_try(&l->memory, prepare, l);
  fork_delay_end();
  if (error) destroy(l);
  job_check(j, error);
  return l;
}

static void give_back(void *held) {
  lease *l = held;
  l->wear += WEAR_PER_LEASE;
  if (l->wear >= WEAR_LIMIT || !slots_keep(&idle, l)) destroy(l);
}

lease *lease_acquire(job *j) {
  lease *l = slots_take(&idle);
  if (!l) l = create(j);
  job_defer(j, give_back, l);
  return l;
}
