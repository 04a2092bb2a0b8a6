// One call of a function, in three steps: read the arguments, find the program, and run it.
#pragma once

#include "native.h"

// What an input's view points into.
typedef struct {
  PyObject *array; // or NULL for a Python number, which is weak
  union {
    uint8_t flag;
    int64_t integer;
    double parts[2];
  } number;
} source;

typedef struct {
  tree_walk walk;
  function_object *function;
  PyObject *const *args; // as for vectorcall
  Py_ssize_t positional_count;
  PyObject *kwnames;
  PyObject *out; // or NULL

  buffer key;            // the epoch of the guards, then all about the arguments but the arrays
  buffer views, sources; // one of each for every input
  int input_count;
  bool is_diverted;        // the call is one for Python to make, as when an argument is traced
  bool has_fixed_integers; // its ints are part of the key, and are traced as they are

  host host;
  frit_call_options options;
} call;

// False if it fails or is diverted. Either way, end the call.
bool call_begin(call *c, PyObject *function, PyObject *const *args, Py_ssize_t positional_count,
                PyObject *kwnames);
void call_end(call *c);

static inline const frit_array *call_inputs(const call *c) { return (frit_array *)c->views.at; }
static inline source *call_sources(const call *c) { return (source *)c->sources.at; }

// For _integers.py: a list with an int for each input that is a Python int or bool, and else None.
PyObject *call_integers(const call *c);
bool call_fix_integers(call *c);

// What is kept with a program. Either part may be empty.
typedef struct {
  const char *check, *nesting; // of its ints, and of its results
  Py_ssize_t check_size, nesting_size;
} note;

note note_of(const frit_program *program);

// A tuple of the positional arguments, and a dict of the others but for `out`.
PyObject *call_args(const call *c);
PyObject *call_kwargs(const call *c);

PyObject *call_run(call *c, frit_program *program);
