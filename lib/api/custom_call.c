#include "api/options.h"
#include "api/trace.h"
#include "ops/host_call.h"

frit_error *frit_register_custom_call(const char *name, frit_custom_routine *routine, void *user) {
  if (!name || !*name || !routine)
    return error_format(FRIT_ERROR_INVALID, "a custom call needs a name and a routine");
  return host_routine_register(name, routine, user);
}

const frit_attribute *frit_custom_attribute(const frit_custom_arguments *arguments,
                                            const char *name) {
  for (int i = 0; i < arguments->attribute_count; i++)
    if (!strcmp(arguments->attributes[i].name, name)) return &arguments->attributes[i];
  return NULL;
}

static bool is_list(const void *items, int count) { return count == 0 || (count > 0 && items); }

static bool are_attributes(const frit_attribute *list, int count) {
  bool all = is_list(list, count);
  for (const frit_attribute *a = list; all && a < list + count; a++)
    all = a->name &&
          (a->text || is_list(a->floats ? (const void *)a->floats : a->integers, a->count));
  return all;
}

void frit_custom_call_at(frit_location at, frit_trace *trace, const char *name,
                         const frit_value *operands, int operand_count, const frit_array *like,
                         frit_value *results, int result_count,
                         const frit_custom_options *options) {
  for (int i = 0; results && i < result_count; i++) results[i] = trace_no_value(trace);
  TRACE_GUARD(trace, at, );
  graph *g = trace->g;
  frit_custom_options given = OPTIONS(frit_custom_options, options);
  if (!name || !is_list(operands, operand_count) || !is_list(like, result_count) ||
      !is_list(results, result_count) || !are_attributes(given.attributes, given.attribute_count))
    graph_fail(g, FRIT_ERROR_INVALID, "custom_call: a name or a list is missing");
  host_call call = {name,
                    {result_count, NEW(g->job, const tensor_type *, result_count)},
                    NULL,
                    given.attributes,
                    given.attribute_count,
                    given.has_side_effect};
  for (int i = 0; i < result_count; i++) call.results.at[i] = type_of_array(g, &like[i]);
  values out = op_host_call(g, trace_unwrap_all(trace, operands, operand_count), &call);
  for (int i = 0; i < result_count; i++) results[i] = trace_wrap(trace, out.at[i]);
}
