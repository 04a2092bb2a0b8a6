// Running a program, and giving its results to Python.
#include "call.h"

// From this size on a result comes from frit's pool, which is aligned for any vector and spares the
// page faults of fresh memory. Below it, NumPy's own allocation is quicker.
enum { LEAST_POOLED_BYTES = 2048 };

static bool is_small(const frit_port *port) {
  int64_t bytes = (int64_t)frit_dtype_size(port->dtype);
  for (int i = 0; i < port->rank; i++) bytes *= port->shape[i];
  return bytes < LEAST_POOLED_BYTES;
}

// Leaves a large result zeroed, for frit to make.
static bool make_room(const frit_port *port, PyObject **array, frit_array *view) {
  if (!is_small(port)) return true;
  PyArray_Descr *descr = dtype_to_numpy(port->dtype);
  if (!descr) return false;
  *array = PyArray_NewFromDescr(&PyArray_Type, descr, port->rank, port->shape, NULL, NULL, 0, NULL);
  if (!*array) return false;
  *view = (frit_array){PyArray_DATA((PyArrayObject *)*array), port->dtype, port->rank, port->shape};
  return true;
}

static PyObject *template_of(const call *c, const frit_program *program) {
  note n = note_of(program);
  if (!n.nesting_size) Py_RETURN_NONE;
  OWNED PyObject *key = PyBytes_FromStringAndSize(n.nesting, n.nesting_size);
  return key ? PyObject_GetItem(c->function->templates, key) : NULL;
}

static PyObject *nest(const call *c, const frit_program *program, PyObject **arrays, int count) {
  if (count == 1 && !c->walk.key) return Py_NewRef(arrays[0]);
  if (c->walk.key) {
    OWNED PyObject *template = template_of(c, program);
    if (template == Py_None && count == 1) return Py_NewRef(arrays[0]);
    return template ? rebuild_tree(template, arrays, count) : NULL;
  }
  PyObject *tuple = PyTuple_New(count);
  for (int i = 0; tuple && i < count; i++) PyTuple_SET_ITEM(tuple, i, Py_NewRef(arrays[i]));
  return tuple;
}

static bool is_writable_array(PyObject *object) {
  return PyArray_CheckExact(object) && PyArray_ISWRITEABLE((PyArrayObject *)object) &&
         view_of((PyArrayObject *)object).dtype;
}

static bool use_out(call *c, const frit_program *program, PyObject **arrays, frit_array *views,
                    int count) {
  OWNED PyObject *list = NULL;
  if (count == 1 && is_writable_array(c->out)) {
    list = PyTuple_Pack(1, c->out);
  } else {
    OWNED PyObject *template = c->walk.key ? template_of(c, program) : Py_NewRef(Py_None);
    if (!template) return false;
    list =
        PyObject_CallMethod((PyObject *)c->function, "_out_arrays", "OOi", c->out, template, count);
  }
  for (int i = 0; list && i < count; i++) {
    arrays[i] = PySequence_GetItem(list, i);
    if (!arrays[i]) return false;
    if (!is_writable_array(arrays[i]))
      return PyErr_Format(error_class, "out: array %d is read-only, or of a foreign dtype", i);
    views[i] = view_of((PyArrayObject *)arrays[i]);
  }
  return list;
}

static PyObject *run(call *c, frit_program *program, PyObject **arrays, frit_array *views) {
  const frit_signature *signature = frit_program_signature(program);
  int count = signature->output_count;
  if (c->out && !use_out(c, program, arrays, views, count)) return NULL;
  for (int i = 0; i < count && !c->out; i++)
    if (!make_room(&signature->outputs[i], &arrays[i], &views[i])) return NULL;
  frit_error *error =
      frit_program_run(program, call_inputs(c), c->input_count, views, count, &c->options);
  if (!succeeds(error)) return NULL;
  if (c->out) return Py_NewRef(c->out);
  for (int i = 0; i < count; i++) {
    if (!arrays[i]) arrays[i] = adopt_array(&views[i]);
    if (!arrays[i]) return NULL;
  }
  return nest(c, program, arrays, count);
}

PyObject *call_run(call *c, frit_program *program) {
  int count = frit_program_signature(program)->output_count;
  BUFFER(room);
  size_t size = count * (sizeof(frit_array) + sizeof(PyObject *));
  frit_array *views = buffer_extend(&room, size);
  if (!views) return NULL;
  memset(views, 0, size);
  PyObject **arrays = (PyObject **)(views + count);
  PyObject *result = run(c, program, arrays, views);
  for (int i = 0; i < count; i++) {
    if (views[i].owner) frit_array_release(&views[i]);
    Py_XDECREF(arrays[i]);
  }
  return result;
}
