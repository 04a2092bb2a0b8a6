// Values of the trace that this thread is recording. Each keeps a copy of its type, so that one
// which strays to another thread or outlives its trace touches nothing of the trace's.
#include "native.h"

#include <structmember.h>

_Thread_local frit_trace *current_trace;

// A tuple of the folders whose lines are not the user's. It is set once, on import.
static PyObject *library_folders;

frit_trace *require_trace(void) {
  if (!current_trace)
    PyErr_SetString(error_class, "a traced value was used after its trace ended, or on another "
                                 "thread; return it from the compiled function instead");
  return current_trace;
}

bool trace_is_sound(frit_trace *trace) {
  const frit_error *error = frit_trace_error(trace);
  return !error ||
         raise_error(frit_error_create(frit_error_get_kind(error), frit_error_message(error)));
}

static bool is_library_file(PyObject *file) {
  for (Py_ssize_t i = 0; library_folders && i < PyTuple_GET_SIZE(library_folders); i++)
    if (PyUnicode_Tailmatch(file, PyTuple_GET_ITEM(library_folders, i), 0, PY_SSIZE_T_MAX, -1) == 1)
      return true;
  return false;
}

frit_location user_location(PyObject **keeper) {
  PyFrameObject *frame = (PyFrameObject *)Py_XNewRef(PyEval_GetFrame());
  while (frame) {
    OWNED PyObject *held = (PyObject *)frame;
    OWNED PyObject *code = (PyObject *)PyFrame_GetCode(frame);
    PyObject *file = ((PyCodeObject *)code)->co_filename;
    if (!is_library_file(file)) {
      *keeper = PyUnicode_EncodeFSDefault(file);
      if (*keeper) return (frit_location){PyBytes_AS_STRING(*keeper), PyFrame_GetLineNumber(frame)};
      PyErr_Clear();
    }
    frame = PyFrame_GetBack(frame);
  }
  return (frit_location){0};
}

static PyObject *make_value(frit_value handle, PyObject *dtype, PyObject *shape, bool is_weak) {
  value_object *v = dtype && shape ? PyObject_New(value_object, &value_type) : NULL;
  if (!v) return NULL;
  v->handle = handle;
  v->dtype = Py_NewRef(dtype);
  v->shape = Py_NewRef(shape);
  v->is_weak = is_weak;
  return (PyObject *)v;
}

PyObject *wrap_value(frit_value handle, bool is_weak) {
  frit_ints extents = frit_value_shape(handle);
  OWNED PyObject *dtype = (PyObject *)dtype_to_numpy(frit_value_dtype(handle));
  OWNED PyObject *shape = dtype ? PyArray_IntTupleFromIntp(extents.count, extents.at) : NULL;
  return make_value(handle, dtype, shape, is_weak);
}

PyObject *wrap_values(frit_trace *trace, const frit_value *handles, int count) {
  OWNED PyObject *list = trace_is_sound(trace) ? PyList_New(count) : NULL;
  for (int i = 0; list && i < count; i++) {
    PyObject *v = wrap_value(handles[i], false);
    if (!v) return NULL;
    PyList_SET_ITEM(list, i, v);
  }
  return Py_XNewRef(list);
}

bool unwrap_values(PyObject *sequence, buffer *handles) {
  OWNED PyObject *tuple = PySequence_Tuple(sequence);
  for (Py_ssize_t i = 0; tuple && i < PyTuple_GET_SIZE(tuple); i++) {
    PyObject *v = PyTuple_GET_ITEM(tuple, i);
    if (!Py_IS_TYPE(v, &value_type)) return PyErr_Format(PyExc_TypeError, "%R is not a value", v);
    if (!buffer_append(handles, &((value_object *)v)->handle, sizeof(frit_value))) return false;
  }
  return tuple;
}

static void destroy(PyObject *self) {
  Py_DECREF(((value_object *)self)->dtype);
  Py_DECREF(((value_object *)self)->shape);
  PyObject_Free(self);
}

static PyObject *with_weakness(PyObject *self, PyObject *is_weak) {
  const value_object *v = (value_object *)self;
  return make_value(v->handle, v->dtype, v->shape, is_weak == Py_True);
}

static PyObject *weak_range(PyObject *self, PyObject *unused) {
  frit_range range = frit_weak_range(((value_object *)self)->handle);
  return Py_BuildValue("LK", (long long)range.least, (unsigned long long)range.most);
}

PyTypeObject value_type = {
    PyVarObject_HEAD_INIT(NULL, 0) "frit._native.Value",
    sizeof(value_object),
    .tp_dealloc = destroy,
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_members = (PyMemberDef[]){{"dtype", T_OBJECT_EX, offsetof(value_object, dtype), READONLY},
                                  {"shape", T_OBJECT_EX, offsetof(value_object, shape), READONLY},
                                  {"is_weak", T_BOOL, offsetof(value_object, is_weak), READONLY},
                                  {0}},
    .tp_methods = (PyMethodDef[]){{"with_weakness", with_weakness, METH_O},
                                  {"weak_range", weak_range, METH_NOARGS},
                                  {0}},
};

static PyObject *set_library_folders(PyObject *module, PyObject *folders) {
  library_folders = PySequence_Tuple(folders);
  return library_folders ? Py_NewRef(Py_None) : NULL;
}

static PyObject *user_line(PyObject *module, PyObject *unused) {
  OWNED PyObject *keeper = NULL;
  frit_location at = user_location(&keeper);
  return PyUnicode_FromFormat("%s:%d", at.file ? at.file : "<unknown>", at.line);
}

PyMethodDef value_methods[] = {{"set_library_folders", set_library_folders, METH_O},
                               {"user_line", user_line, METH_NOARGS},
                               {0}};
