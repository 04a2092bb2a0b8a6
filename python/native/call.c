// Finding a call's program, which may mean tracing it.
#include "call.h"

static PyObject *wrap_inputs(const call *c, frit_trace *trace) {
  OWNED PyObject *list = PyList_New(c->input_count);
  for (int i = 0; list && i < c->input_count; i++) {
    PyObject *v = wrap_value(frit_trace_inputs(trace)[i], !call_sources(c)[i].array);
    if (!v) return NULL;
    PyList_SET_ITEM(list, i, v);
  }
  return Py_XNewRef(list);
}

// A note is the size of its check, then its two parts.
static bool set_note(frit_trace *trace, note n) {
  BUFFER(bytes);
  if (!buffer_append(&bytes, &n.check_size, sizeof n.check_size) ||
      !buffer_append(&bytes, n.check, n.check_size) ||
      !buffer_append(&bytes, n.nesting, n.nesting_size))
    return false;
  frit_trace_set_note(trace, bytes.at, bytes.size);
  return true;
}

note note_of(const frit_program *program) {
  size_t size;
  const char *bytes = frit_program_note(program, &size);
  note n = {.check = bytes + sizeof n.check_size};
  memcpy(&n.check_size, bytes, sizeof n.check_size);
  n.nesting = n.check + n.check_size;
  n.nesting_size = bytes + size - n.nesting;
  return n;
}

// Has Python run the function on the trace. Abandons the trace unless that gives its outputs.
static bool record(call *c, frit_trace *trace, PyObject *epoch, buffer *outputs) {
  frit_trace *outer = current_trace;
  current_trace = trace;
  OWNED PyObject *result =
      PyObject_CallMethod((PyObject *)c->function, "_trace", "NNNOi", wrap_inputs(c, trace),
                          call_args(c), call_kwargs(c), epoch, c->has_fixed_integers);
  current_trace = outer;
  c->is_diverted = result == Py_None;
  PyObject *values;
  note n;
  if (result && !c->is_diverted &&
      PyArg_ParseTuple(result, "Oy#y#", &values, &n.check, &n.check_size, &n.nesting,
                       &n.nesting_size) &&
      unwrap_values(values, outputs) && set_note(trace, n))
    return true;
  frit_trace_abandon(trace);
  return false;
}

static frit_program *trace_and_compile(call *c, frit_trace *trace, PyObject *epoch) {
  BUFFER(outputs);
  frit_program *program = NULL;
  if (record(c, trace, epoch, &outputs))
    succeeds(frit_trace_finish(trace, values_in(&outputs), value_count(&outputs), &c->options,
                               &program));
  return program;
}

static bool has_guards(function_object *f, const PyObject *guards) {
  return __atomic_load_n(&f->guards, __ATOMIC_ACQUIRE) == guards;
}

static frit_program *find_traced(call *c) {
  function_object *f = c->function;
  c->options.statics = c->key.at;
  c->options.statics_size = c->key.size;
  for (;;) {
    OWNED PyObject *guards = function_guards(f);
    int holds = guards_hold(guards);
    if (holds < 0) return NULL;
    if (!holds) {
      OWNED PyObject *done = PyObject_CallMethod((PyObject *)f, "_forget", "(O)", guards);
      if (!done) return NULL;
      continue;
    }
    PyObject *epoch = PyTuple_GET_ITEM(guards, 0);
    *(int64_t *)c->key.at = PyLong_AsLongLong(epoch);
    frit_program *program;
    frit_trace *trace;
    if (!succeeds(frit_trace_begin(f->handle, call_inputs(c), c->input_count, &c->options, &program,
                                   &trace)))
      return NULL;
    if (trace) return trace_and_compile(c, trace, epoch);
    if (has_guards(f, guards)) return program;
    frit_program_release(program); // another thread has just traced it, with guards not yet checked
  }
}

static frit_program *find_checked(call *c) {
  frit_program *program = find_traced(c);
  note n = program ? note_of(program) : (note){0};
  if (!n.check_size) return program;
  OWNED PyObject *passes = PyObject_CallMethod((PyObject *)c->function, "_passes", "y#N", n.check,
                                               n.check_size, call_integers(c));
  if (passes == Py_True) return program;
  frit_program_release(program);
  return passes && call_fix_integers(c) ? find_traced(c) : NULL;
}

static frit_program *find_program(call *c) {
  if (c->walk.key) return find_checked(c);
  frit_program *program;
  frit_error *error =
      frit_compile(c->function->handle, call_inputs(c), c->input_count, &c->options, &program);
  return succeeds(error) ? program : NULL;
}

PyObject *function_call(PyObject *self, PyObject *const *args, size_t nargsf, PyObject *kwnames) {
  call c;
  PyObject *result = NULL;
  frit_program *program =
      call_begin(&c, self, args, PyVectorcall_NARGS(nargsf), kwnames) ? find_program(&c) : NULL;
  if (program) {
    result = call_run(&c, program);
    frit_program_release(program);
  } else if (c.is_diverted) {
    result = PyObject_CallMethod(self, "_call_slowly", "NNO", call_args(&c), call_kwargs(&c),
                                 c.out ? c.out : Py_None);
  }
  call_end(&c);
  return result;
}

static PyObject *emit(call *c, const char *form) {
  BUFFER(outputs);
  frit_trace *trace;
  if (!succeeds(frit_trace_create(call_inputs(c), c->input_count, &trace)) ||
      !record(c, trace, Py_None, &outputs))
    return NULL;
  char *text;
  PyThreadState *thread = PyEval_SaveThread();
  frit_error *error =
      frit_trace_emit(trace, values_in(&outputs), value_count(&outputs), form, &text);
  PyEval_RestoreThread(thread);
  return succeeds(error) ? adopt_text(text) : NULL;
}

// The first argument is the form.
PyObject *function_emit(PyObject *self, PyObject *const *args, Py_ssize_t count,
                        PyObject *kwnames) {
  if (!count) return PyErr_Format(PyExc_TypeError, "the form is missing");
  const char *form = PyUnicode_AsUTF8(args[0]);
  if (!form) return NULL;
  call c;
  PyObject *text = call_begin(&c, self, args + 1, count - 1, kwnames) ? emit(&c, form) : NULL;
  if (c.is_diverted) PyErr_SetString(error_class, "ir() needs real arrays, not traced ones");
  call_end(&c);
  return text;
}
