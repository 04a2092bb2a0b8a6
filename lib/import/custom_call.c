// What a custom call stands for: a hint, an op, a routine, or something out of reach.
#include "import/translate.h"

// The targets that are ops of their own. Hints about devices, memory and layout leave their
// operands as they are.
static const source_row targets[] = {
    {"ApproxTopK", translate_approximate_top_k, VARIADIC},
    {"LayoutConstraint", translate_identity, VARIADIC},
    {"MoveToDevice", translate_identity, VARIADIC},
    {"MoveToHost", translate_identity, VARIADIC},
    {"SPMDFullToShardShape", translate_identity, VARIADIC},
    {"SPMDShardToFullShape", translate_identity, VARIADIC},
    {"Sharding", translate_identity, VARIADIC},
    {"annotate_device_placement", translate_identity, VARIADIC},
    {"cpu_csr_sparse_dense_ffi", translate_sparse_product, 4},
    {"dce_sink", translate_nothing, VARIADIC},
    {"mhlo.topk", translate_top_k, 1},
    {"tridiagonal_solve_perturbed_ffi", translate_perturbed_solve, 4},
    {"xla.sdy.FuncResultSharding", translate_identity, VARIADIC},
};

static void refuse_known(const source_op *o, const char *target) {
  if (strstr(target, "python_cpu_callback") || strstr(target, "python_gpu_callback"))
    source_fail(o, FRIT_ERROR_UNSUPPORTED,
                "@%s calls back into Python, which is not supported; remove jax.debug.print, "
                "pure_callback and io_callback, or register a custom call from C",
                target);
  if (!strcmp(target, "shape_assertion"))
    source_fail(o, FRIT_ERROR_UNSUPPORTED,
                "@%s belongs to a dynamic shape; export the function for each shape that you need",
                target);
}

// Beyond the table, "mhlo.erf" is "chlo.erf", and so on.
static const source_row *row_of_target(const source_op *o, const char *target) {
  for (int i = 0; i < COUNT_OF(targets); i++)
    if (!strcmp(target, targets[i].name)) return &targets[i];
  if (!span_starts_with(span_of(target), "mhlo.")) return NULL;
  return find_row(o->reader, span_of(job_format(o->g->job, "chlo%s", strchr(target, '.'))));
}

static attributes configuration_of(const source_op *o) {
  span text = attribute_find(o->attributes, "mhlo.backend_config");
  if (!text.at) text = attribute_find(o->attributes, "backend_config");
  if (!text.at || span_is(text, "\"\"")) return (attributes){0};
  if (span_starts_with(text, "{")) return decode_entries(o->reader, text);
  attributes opaque = {0};
  PUSH(o->g->job, opaque, (attribute){span_of("backend_config"), text});
  return opaque;
}

values translate_custom_call(const source_op *o) {
  const char *target = source_word(o, "call_target_name|0");
  const source_row *row = row_of_target(o, target);
  if (row) return translate_as(source_opened(o, "mhlo.attributes"), row);
  refuse_known(o, target);
  if (!span_starts_with(span_of(target), "lapack_") && !span_starts_with(span_of(target), "blas_"))
    return translate_host_call(o, target, configuration_of(o));
  source_op configured = *o;
  configured.attributes = configuration_of(o);
  return translate_lapack_call(&configured, target);
}
