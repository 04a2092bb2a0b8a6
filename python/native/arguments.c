// From a call's arguments to its inputs and its key.
#include "call.h"

static bool add_input(call *c, frit_array view, source from) {
  frit_array *room = buffer_extend(&c->views, sizeof view);
  if (!room || !buffer_append(&c->sources, &from, sizeof from)) return false;
  *room = view;
  Py_XINCREF(from.array);
  c->input_count++;
  return !c->walk.key || buffer_append(&c->key, from.array ? "a" : "w", 1);
}

static bool add_number(call *c, frit_dtype dtype, source number) {
  return add_input(c, (frit_array){.dtype = dtype}, number);
}

static bool divert(call *c) {
  c->is_diverted = true;
  return false;
}

static bool add_converted(call *c, PyObject *leaf) {
  OWNED PyObject *array = PyArray_IsScalar(leaf, Number) || PyArray_IsScalar(leaf, Bool)
                              ? PyArray_FromScalar(leaf, NULL)
                              : Py_NewRef(Py_None);
  if (array && (array == Py_None || !view_of((PyArrayObject *)array).dtype))
    Py_SETREF(array, PyObject_CallMethod((PyObject *)c->function, "_convert", "(O)", leaf));
  if (!array) return false;
  if (!PyArray_Check(array)) return divert(c);
  return add_input(c, view_of((PyArrayObject *)array), (source){array});
}

static bool add_integer(call *c, PyObject *leaf) {
  int overflow;
  int64_t integer = PyLong_AsLongLongAndOverflow(leaf, &overflow);
  if (!overflow) return add_number(c, FRIT_I64, (source){.number.integer = integer});
  integer = (int64_t)PyLong_AsUnsignedLongLong(leaf);
  if (PyErr_Occurred()) {
    PyErr_Clear();
    c->has_fixed_integers = true;
    if (!walk_static(&c->walk, leaf)) return false;
  }
  return add_number(c, FRIT_U64, (source){.number.integer = integer});
}

static bool add_leaf(tree_walk *walk, PyObject *leaf) {
  call *c = (call *)walk;
  if (PyFloat_CheckExact(leaf))
    return add_number(c, FRIT_F64, (source){.number.parts = {PyFloat_AS_DOUBLE(leaf)}});
  if (PyLong_CheckExact(leaf)) return add_integer(c, leaf);
  if (PyBool_Check(leaf)) return add_number(c, FRIT_BOOL, (source){.number.flag = leaf == Py_True});
  if (PyComplex_CheckExact(leaf)) {
    Py_complex z = PyComplex_AsCComplex(leaf);
    return add_number(c, FRIT_C128, (source){.number.parts = {z.real, z.imag}});
  }
  frit_array view = PyArray_CheckExact(leaf) ? view_of((PyArrayObject *)leaf) : (frit_array){0};
  return view.dtype ? add_input(c, view, (source){leaf}) : add_converted(c, leaf);
}

// A function from text takes only arrays here.
static bool add_argument(call *c, PyObject *argument, bool is_static) {
  if (is_static) return walk_static(&c->walk, argument);
  frit_array view =
      PyArray_CheckExact(argument) ? view_of((PyArrayObject *)argument) : (frit_array){0};
  if (view.dtype) return add_input(c, view, (source){argument});
  return c->walk.key ? walk_tree(&c->walk, argument) : divert(c);
}

static bool is_out(const call *c, PyObject *name) {
  return !c->function->owns_out && PyUnicode_CompareWithASCIIString(name, "out") == 0;
}

static Py_ssize_t keyword_count(const call *c) {
  return c->kwnames ? PyTuple_GET_SIZE(c->kwnames) : 0;
}

static bool add_keyword(call *c, PyObject *name, PyObject *argument) {
  if (is_out(c, name)) return true;
  if (!c->walk.key) return divert(c);
  int is_static = PySet_Contains(c->function->static_names, name);
  return is_static >= 0 && buffer_append(&c->key, "=", 1) && walk_static(&c->walk, name) &&
         add_argument(c, argument, is_static);
}

static bool add_arguments(call *c) {
  for (Py_ssize_t i = 0; i < c->positional_count; i++)
    if (!add_argument(c, c->args[i], i < 64 && c->function->static_positions >> i & 1))
      return false;
  for (Py_ssize_t i = 0; i < keyword_count(c); i++)
    if (!add_keyword(c, PyTuple_GET_ITEM(c->kwnames, i), c->args[c->positional_count + i]))
      return false;
  // Only now have the numbers stopped moving.
  source *sources = call_sources(c);
  for (int i = 0; i < c->input_count; i++)
    if (!sources[i].array) ((frit_array *)c->views.at)[i].data = &sources[i].number;
  return !c->has_fixed_integers || call_fix_integers(c);
}

static bool is_integer(const call *c, int input) {
  frit_dtype dtype = call_inputs(c)[input].dtype;
  return !call_sources(c)[input].array && dtype != FRIT_F64 && dtype != FRIT_C128;
}

bool call_fix_integers(call *c) {
  c->has_fixed_integers = true;
  bool is_fine = buffer_append(&c->key, "!", 1);
  for (int i = 0; is_fine && i < c->input_count; i++)
    if (is_integer(c, i))
      is_fine =
          buffer_append(&c->key, call_inputs(c)[i].data, frit_dtype_size(call_inputs(c)[i].dtype));
  return is_fine;
}

static PyObject *exact_number(const call *c, int input) {
  const source *from = &call_sources(c)[input];
  if (!is_integer(c, input)) Py_RETURN_NONE;
  switch (call_inputs(c)[input].dtype) {
  case FRIT_BOOL: return PyLong_FromLong(from->number.flag);
  case FRIT_U64: return PyLong_FromUnsignedLongLong(from->number.integer);
  default: return PyLong_FromLongLong(from->number.integer);
  }
}

PyObject *call_integers(const call *c) {
  OWNED PyObject *list = PyList_New(c->input_count);
  for (int i = 0; list && i < c->input_count; i++) {
    PyObject *number = exact_number(c, i);
    if (!number) return NULL;
    PyList_SET_ITEM(list, i, number);
  }
  return Py_XNewRef(list);
}

bool call_begin(call *c, PyObject *function, PyObject *const *args, Py_ssize_t positional_count,
                PyObject *kwnames) {
  c->function = (function_object *)function;
  c->walk = (tree_walk){add_leaf, c->function->static_names ? &c->key : NULL, function};
  c->args = args;
  c->positional_count = positional_count;
  c->kwnames = kwnames;
  c->out = NULL;
  for (Py_ssize_t i = 0; i < keyword_count(c); i++)
    if (is_out(c, PyTuple_GET_ITEM(kwnames, i)) && args[positional_count + i] != Py_None)
      c->out = args[positional_count + i];
  buffer_start(&c->key);
  buffer_start(&c->views);
  buffer_start(&c->sources);
  c->key.size = sizeof(int64_t);
  c->input_count = 0;
  c->is_diverted = c->has_fixed_integers = false;
  c->host = (host){0};
  c->options = host_options(&c->host);
  return add_arguments(c);
}

void call_end(call *c) {
  for (int i = 0; i < c->input_count; i++) Py_XDECREF(call_sources(c)[i].array);
  buffer_end(&c->key);
  buffer_end(&c->views);
  buffer_end(&c->sources);
}

PyObject *call_args(const call *c) {
  PyObject *args = PyTuple_New(c->positional_count);
  for (Py_ssize_t i = 0; args && i < c->positional_count; i++)
    PyTuple_SET_ITEM(args, i, Py_NewRef(c->args[i]));
  return args;
}

PyObject *call_kwargs(const call *c) {
  OWNED PyObject *kwargs = PyDict_New();
  for (Py_ssize_t i = 0; kwargs && i < keyword_count(c); i++) {
    PyObject *name = PyTuple_GET_ITEM(c->kwnames, i);
    if (!is_out(c, name) && PyDict_SetItem(kwargs, name, c->args[c->positional_count + i]) < 0)
      return NULL;
  }
  return Py_XNewRef(kwargs);
}
