// Inputs by name, and inputs that are bound once.
#include "api/function.h"
#include "cache/arrays.h"
#include "cache/signature.h"

int frit_function_find_input(const frit_function *f, const char *name) {
  for (int i = 0; i < f->signature.input_count; i++)
    if (f->signature.inputs[i].name && !strcmp(f->signature.inputs[i].name, name)) return i;
  return -1;
}

typedef struct {
  const frit_function *function;
  const char *const *names; // or NULL for the first inputs
  const frit_array *arrays;
  int count;
} named_arrays;

static _Noreturn void fail_naming(job *j, const frit_function *f, const char *fault,
                                  const char *name) {
  job_fail(j,
           error_format(FRIT_ERROR_INVALID, "%s takes %s, but %s \"%s\"", f->name,
                        ports_text(j, f->signature.inputs, f->signature.input_count), fault, name));
}

static digest name_key(const char *name) { return digest_of(name, strlen(name)); }

// For each input of the function, the array that is given for it, or NULL.
static const frit_array **match(job *j, const named_arrays *given) {
  const frit_function *f = given->function;
  const frit_signature *s = &f->signature;
  if (s->input_count == FRIT_ANY_COUNT)
    job_fail(j, error_format(FRIT_ERROR_INVALID, "%s has no fixed list of inputs", f->name));
  if (given->count < 0 || (!given->names && given->count > s->input_count))
    job_fail(j, error_format(FRIT_ERROR_INVALID, "%s takes %d inputs, but got %d", f->name,
                             s->input_count, given->count));
  const frit_array **matched = NEW(j, const frit_array *, s->input_count);
  map places = {0};
  for (int i = s->input_count - 1; i >= 0; i--)
    if (s->inputs[i].name) map_put(j, &places, name_key(s->inputs[i].name), (void *)&matched[i]);
  for (int i = 0; i < given->count; i++) {
    const char *name = given->names ? given->names[i] : "";
    const frit_array **place =
        given->names ? (const frit_array **)map_get(&places, name_key(name)) : &matched[i];
    if (!place) fail_naming(j, f, "has no input named", name);
    if (*place) fail_naming(j, f, "got two arrays for", name);
    *place = &given->arrays[i];
  }
  return matched;
}

typedef struct {
  job job;
  named_arrays given;
  frit_array *inputs;
} ordering;

static void order(void *context) {
  ordering *o = context;
  const frit_function *f = o->given.function;
  const frit_array **matched = match(&o->job, &o->given);
  for (int i = 0; i < f->signature.input_count; i++)
    if (!matched[i])
      fail_naming(&o->job, f, "got no array for",
                  f->signature.inputs[i].name ?: job_format(&o->job, "input %d", i));
  for (int i = 0; i < f->signature.input_count; i++) o->inputs[i] = *matched[i];
}

frit_error *frit_order_inputs(const frit_function *function, const char *const *names,
                              const frit_array *arrays, int count, frit_array *inputs) {
  ordering o = {{0}, {function, names, arrays, count}, inputs};
  frit_error *error = job_try(&o.job, order, &o);
  job_finish(&o.job);
  return error;
}

// Inputs that are left open stand in with their own type, or with any.
static void check_types(job *j, const frit_function *base, const frit_array **matched) {
  const frit_signature *s = &base->signature;
  frit_array *all = NEW(j, frit_array, s->input_count);
  for (int i = 0; i < s->input_count; i++) {
    const frit_port *p = &s->inputs[i];
    all[i] = matched[i] ? *matched[i] : (frit_array){NULL, p->dtype ?: FRIT_F32, p->rank, p->shape};
  }
  job_check(j, signature_check_inputs(s, base->name, all, s->input_count));
}

static bound_input copy_input(job *j, const frit_array *array) {
  size_t bytes = array_bytes(array);
  if (bytes && !array->data) job_fail(j, error_format(FRIT_ERROR_INVALID, "an array has no data"));
  const int64_t *shape = job_copy(j, array->shape, (size_t)array->rank, sizeof *shape);
  bound_input bound = {blob_create(j, bytes), {NULL, array->dtype, array->rank, shape}};
  array_gather(array, bound.data->bytes);
  return bound;
}

static frit_signature open_signature(job *j, const frit_signature *whole,
                                     const frit_array **matched) {
  frit_port *inputs = NEW(j, frit_port, whole->input_count);
  frit_port *outputs = job_copy(j, whole->outputs, (size_t)whole->output_count, sizeof *outputs);
  int count = 0, *new_donor = NEW(j, int, whole->input_count + 1);
  for (int i = 0; i < whole->input_count; i++) {
    if (matched[i]) continue;
    inputs[count++] = whole->inputs[i];
    new_donor[i + 1] = count;
  }
  for (int i = 0; i < whole->output_count; i++) outputs[i].donor = new_donor[outputs[i].donor];
  return (frit_signature){count, whole->output_count, inputs, outputs};
}

static void fill_from_base(frit_function *f, const void *context) {
  const named_arrays *given = context;
  frit_function *base = (frit_function *)given->function;
  if (!base) job_fail(&f->memory, error_format(FRIT_ERROR_INVALID, "the function is NULL"));
  const frit_array **matched = match(&f->memory, given);
  check_types(&f->memory, base, matched);
  bound_input *bound = NEW(&f->memory, bound_input, base->signature.input_count);
  for (int i = 0; i < base->signature.input_count; i++)
    if (matched[i]) bound[i] = copy_input(&f->memory, matched[i]);
  f->signature = open_signature(&f->memory, &base->signature, matched);
  f->name = base->name;
  f->location = base->location;
  f->bound = bound;
  f->base = base;
  frit_function_retain(base);
  frit_trace_abandon(function_take_parsed(base)); // the base itself may never be called
}

frit_error *frit_bind(frit_function *function, const char *const *names, const frit_array *arrays,
                      int count, frit_function **bound) {
  return function_create(fill_from_base, &(named_arrays){function, names, arrays, count}, bound);
}
