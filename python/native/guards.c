// A guard is (kind, holder, key, expected): one thing that a trace read from outside its arguments,
// and what it found there. _captures.py chooses them, and every call checks them here.
#include "native.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef enum {
  ITEM,
  CELL,
  ATTRIBUTE,
  MEMBERS,
  CONTENT,
  DEFINITION
} guard_kind; // as in _captures.py

// Nothing can write to it without first setting a flag.
static bool is_frozen(PyObject *object) {
  while (object && PyArray_Check(object) && !PyArray_ISWRITEABLE((PyArrayObject *)object))
    object = PyArray_BASE((PyArrayObject *)object);
  return !object || PyBytes_CheckExact(object);
}

static PyObject *digest_content(PyArrayObject *array) {
  if (is_frozen((PyObject *)array)) Py_RETURN_NONE;
  OWNED PyObject *dense =
      PyArray_ISONESEGMENT(array) ? Py_NewRef(array) : PyArray_NewCopy(array, NPY_CORDER);
  if (!dense) return NULL;
  uint64_t form = XXH3_64bits_withSeed(PyArray_DIMS(array), PyArray_NDIM(array) * sizeof(npy_intp),
                                       PyArray_TYPE(array));
  XXH128_hash_t digest =
      XXH3_128bits_withSeed(PyArray_DATA((PyArrayObject *)dense), PyArray_NBYTES(array), form);
  return PyBytes_FromStringAndSize((const char *)&digest, sizeof digest);
}

// NULL, with no exception, if it is not there.
static PyObject *item_of(PyObject *holder, PyObject *key) {
  if (!PyDict_Check(holder)) return PyObject_GetItem(holder, key);
#if PY_VERSION_HEX >= 0x030D0000
  PyObject *item;
  PyDict_GetItemRef(holder, key, &item);
  return item;
#else
  return Py_XNewRef(PyDict_GetItemWithError(holder, key));
#endif
}

// The holder is an array, or gives one when it is called, as a weak reference does.
static PyObject *content_of(PyObject *holder) {
  OWNED PyObject *array = PyArray_Check(holder) ? Py_NewRef(holder) : PyObject_CallNoArgs(holder);
  return array && PyArray_Check(array) ? digest_content((PyArrayObject *)array) : NULL;
}

// The parts of a function that can be rebound.
typedef struct {
  PyObject *parts[3];
} definition;

static definition definition_of(PyObject *function) {
  PyObject *defaults = PyFunction_GetDefaults(function), *more = PyFunction_GetKwDefaults(function);
  return (definition){
      {PyFunction_GetCode(function), defaults ? defaults : Py_None, more ? more : Py_None}};
}

static PyObject *pack_definition(definition d) {
  return PyTuple_Pack(3, d.parts[0], d.parts[1], d.parts[2]);
}

// It compares addresses alone, since every call has at least one of these.
static bool is_defined_as(PyObject *function, PyObject *packed) {
  definition now = definition_of(function);
  return memcmp((void *)now.parts, (void *)PySequence_Fast_ITEMS(packed), sizeof now) == 0;
}

static PyObject *look_at(guard_kind kind, PyObject *holder, PyObject *key) {
  switch (kind) {
  case ITEM: return item_of(holder, key);
  case CELL: return PyCell_Get(holder);
  case ATTRIBUTE: return PyObject_GenericGetAttr(holder, key);
  case MEMBERS: return PySequence_Tuple(holder);
  case CONTENT: return content_of(holder);
  case DEFINITION: return pack_definition(definition_of(holder));
  }
  return NULL;
}

// What is not there reads as NotImplemented.
static PyObject *observe(guard_kind kind, PyObject *holder, PyObject *key) {
  PyObject *found = look_at(kind, holder, key);
  if (found) return found;
  if (PyErr_Occurred() && !PyErr_ExceptionMatches(PyExc_LookupError) &&
      !PyErr_ExceptionMatches(PyExc_AttributeError))
    return NULL;
  PyErr_Clear();
  Py_RETURN_NOTIMPLEMENTED;
}

static bool are_same_members(PyObject *a, PyObject *b) {
  return PyTuple_Check(a) && PyTuple_Check(b) && PyTuple_GET_SIZE(a) == PyTuple_GET_SIZE(b) &&
         memcmp((void *)PySequence_Fast_ITEMS(a), (void *)PySequence_Fast_ITEMS(b),
                PyTuple_GET_SIZE(a) * sizeof(PyObject *)) == 0;
}

static int guard_holds(PyObject *guard) {
  PyObject *const *field = PySequence_Fast_ITEMS(guard);
  guard_kind kind = PyLong_AsLong(field[0]);
  if (kind == DEFINITION) return is_defined_as(field[1], field[3]);
  OWNED PyObject *found = observe(kind, field[1], field[2]);
  if (!found) return -1;
  if (kind == MEMBERS) return are_same_members(found, field[3]);
  if (kind != CONTENT) return found == field[3];
  // An array that is gone can change no more.
  return found == Py_NotImplemented ? 1 : PyObject_RichCompareBool(found, field[3], Py_EQ);
}

int guards_hold(PyObject *guards) {
  int holds = 1;
  for (Py_ssize_t i = 1; holds == 1 && i < PyTuple_GET_SIZE(guards); i++)
    holds = guard_holds(PyTuple_GET_ITEM(guards, i));
  return holds;
}

static PyObject *make_guard(PyObject *module, PyObject *args) {
  int kind;
  PyObject *holder, *key;
  if (!PyArg_ParseTuple(args, "iOO", &kind, &holder, &key)) return NULL;
  return Py_BuildValue("iOON", kind, holder, key, observe(kind, holder, key));
}

static PyObject *check_guard(PyObject *module, PyObject *guard) {
  if (!PyTuple_Check(guard) || PyTuple_GET_SIZE(guard) != 4)
    return PyErr_Format(PyExc_TypeError, "not a guard");
  int holds = guard_holds(guard);
  return holds < 0 ? NULL : PyBool_FromLong(holds);
}

PyMethodDef guard_methods[] = {
    {"make_guard", make_guard, METH_VARARGS}, {"check_guard", check_guard, METH_O}, {0}};
