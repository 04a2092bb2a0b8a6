// What a custom call stands for: a hint, an op, a routine, or something out of reach.
#include "import/translate.h"

// Hints about devices, memory and layout, which leave their operands as they are.
static const char *const hints[] = {
    "LayoutConstraint",
    "MoveToDevice",
    "MoveToHost",
    "SPMDFullToShardShape",
    "SPMDShardToFullShape",
    "Sharding",
    "annotate_device_placement",
    "xla.sdy.FuncResultSharding",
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

// "mhlo.erf" is "chlo.erf", and so on.
static const source_row *row_of_target(const source_op *o, const char *target) {
  if (!strcmp(target, "mhlo.topk")) return find_row(o->reader, span_of("chlo.top_k"));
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

static bool is_linear_algebra(const char *target) {
  return span_starts_with(span_of(target), "lapack_") ||
         span_starts_with(span_of(target), "blas_") || !strcmp(target, PERTURBED_SOLVE_TARGET);
}

values translate_custom_call(const source_op *o) {
  const char *target = source_word(o, "call_target_name|0");
  for (int i = 0; i < COUNT_OF(hints); i++)
    if (!strcmp(target, hints[i])) return o->in;
  if (!strcmp(target, "ApproxTopK")) return translate_approximate_top_k(o);
  const source_row *row = row_of_target(o, target);
  if (row) return translate_as(source_opened(o, "mhlo.attributes"), row);
  refuse_known(o, target);
  if (!is_linear_algebra(target)) return translate_host_call(o, target, configuration_of(o));
  source_op configured = *o;
  configured.attributes = configuration_of(o);
  return translate_lapack_call(&configured, target);
}
