#include "cache/signature.h"

#include <inttypes.h>

#include "cache/arrays.h"
#include "cache/key.h"

enum { MOST_LISTED = 40 };

static frit_port *copy_ports(job *keeper, graph *g, values list, const port *ports) {
  frit_port *copies = NEW(keeper, frit_port, list.count);
  for (int i = 0; i < list.count; i++) {
    const tensor_type *type = type_of(g, list.at[i]);
    copies[i] = (frit_port){job_string(keeper, ports[i].name), type->dtype, type->rank,
                            job_copy(keeper, type->shape, (size_t)type->rank, sizeof(int64_t)),
                            ports[i].donor};
  }
  return copies;
}

frit_signature signature_of_graph(job *keeper, graph *g) {
  values in = block_arguments(g, g->body), out = block_results(g, g->body);
  return (frit_signature){in.count, out.count, copy_ports(keeper, g, in, g->arguments),
                          copy_ports(keeper, g, out, g->results)};
}

// For each type, the outputs that have no donor, in order.
typedef struct free_output {
  port *port;
  struct free_output *next;
} free_output;

static map free_outputs(graph *g, values out) {
  map by_type = {0};
  for (int i = out.count - 1; i >= 0; i--) {
    if (g->results[i].donor) continue;
    digest type = address_key(type_of(g, out.at[i]));
    free_output output = {&g->results[i], map_get(&by_type, type)};
    map_put(g->job, &by_type, type, job_copy(g->job, &output, 1, sizeof output));
  }
  return by_type;
}

void signature_choose_donors(graph *g, frit_ints donate) {
  values in = block_arguments(g, g->body), out = block_results(g, g->body);
  bool *is_spare = NEW(g->job, bool, in.count);
  for (int i = 0; i < donate.count; i++) {
    if (donate.at[i] < 0 || donate.at[i] >= in.count)
      graph_fail(g, FRIT_ERROR_INVALID, "cannot donate input %" PRId64 " of %d", donate.at[i],
                 in.count);
    is_spare[donate.at[i]] = true;
  }
  for (int i = 0; i < out.count; i++) {
    int *donor = &g->results[i].donor;
    if (*donor && !is_spare[*donor - 1]) *donor = 0;
    if (*donor) is_spare[*donor - 1] = false;
  }
  if (!donate.count) return;
  map by_type = free_outputs(g, out);
  for (int i = 0; i < in.count; i++) {
    digest type = address_key(type_of(g, in.at[i]));
    const free_output *output = is_spare[i] ? map_get(&by_type, type) : NULL;
    if (!output) continue;
    output->port->donor = i + 1;
    map_put(g->job, &by_type, type, output->next);
  }
}

const char *ports_text(job *j, const frit_port *ports, int count) {
  text list = {j};
  text_format(&list, "(");
  for (int i = 0; i < MIN(count, MOST_LISTED); i++) {
    const frit_port *p = &ports[i];
    text_format(&list, "%s%s%s%s", i ? ", " : "", p->name ?: "", p->name && p->dtype ? ": " : "",
                p->dtype  ? array_name_type(p->dtype, p->rank, p->shape).at
                : p->name ? ""
                          : "any");
  }
  if (count > MOST_LISTED) text_format(&list, ", and %d more", count - MOST_LISTED);
  text_format(&list, ")");
  return list.at;
}

typedef struct {
  job job;
  const frit_signature *signature;
  const char *name;
  const frit_array *inputs;
  int count, culprit; // -1 for the count
} mismatch;

static bool fits(const frit_port *wanted, const frit_array *input) {
  return !wanted->dtype || SAME_TYPE(wanted, input);
}

static const char *count_advice(const mismatch *m) {
  if (!m->signature->input_count || !m->signature->inputs[0].dtype) return "";
  if (m->count < m->signature->input_count)
    return ". Nested arguments are flattened, with an input for each array";
  return ". JAX drops arguments that the function does not use, unless keep_unused=True";
}

static const char *type_advice(mismatch *m) {
  const frit_port *wanted = &m->signature->inputs[m->culprit];
  const frit_array *given = &m->inputs[m->culprit];
  bool has_shape =
      given->rank == wanted->rank && same_numbers(given->shape, wanted->shape, given->rank);
  if (has_shape) return job_format(&m->job, ". Convert it to %s", dtypes[wanted->dtype].name);
  for (int i = m->culprit + 1; i < m->count; i++)
    if (fits(wanted, &m->inputs[i]) && !fits(&m->signature->inputs[i], &m->inputs[i]))
      return ". The inputs may be out of order: JAX sorts a dict by its keys";
  return ". The program has the shapes that it was exported with";
}

static void explain(void *context) {
  mismatch *m = context;
  const frit_signature *s = m->signature;
  const char *ports = ports_text(&m->job, s->inputs, s->input_count);
  if (m->culprit < 0)
    job_fail(&m->job, error_format(FRIT_ERROR_INVALID, "%s takes %d input%s %s, but got %d%s",
                                   m->name, s->input_count, s->input_count == 1 ? "" : "s", ports,
                                   m->count, count_advice(m)));
  const frit_array *given = &m->inputs[m->culprit];
  job_fail(&m->job,
           error_format(FRIT_ERROR_INVALID, "%s takes %s, but input %d is %s and not %s%s", m->name,
                        ports, m->culprit,
                        array_name_type(given->dtype, given->rank, given->shape).at,
                        array_name_type(s->inputs[m->culprit].dtype, s->inputs[m->culprit].rank,
                                        s->inputs[m->culprit].shape)
                            .at,
                        type_advice(m)));
}

static frit_error *mismatch_error(mismatch m) {
  frit_error *error = job_try(&m.job, explain, &m);
  job_finish(&m.job);
  return error;
}

frit_error *signature_check_inputs(const frit_signature *s, const char *name,
                                   const frit_array *inputs, int count) {
  if (count < 0 || (count && !inputs))
    return error_format(FRIT_ERROR_INVALID, "%s: the list of inputs is missing", name);
  for (int i = 0; i < count; i++) {
    const char *fault = array_type_fault(&inputs[i]);
    if (fault) return error_format(FRIT_ERROR_INVALID, "%s: input %d %s", name, i, fault);
  }
  if (s->input_count == FRIT_ANY_COUNT) return NULL;
  if (count != s->input_count) return mismatch_error((mismatch){{0}, s, name, inputs, count, -1});
  for (int i = 0; i < count; i++)
    if (!fits(&s->inputs[i], &inputs[i]))
      return mismatch_error((mismatch){{0}, s, name, inputs, count, i});
  return NULL;
}
