// A public op is a row in its topic's table, and a function of a request: the arguments of one use
// of the op, matched to its parameters. All of this runs under a trace guard.
#pragma once

#include <frit/apply.h>

#include "api/trace.h"
#include "ops/basic.h"

typedef struct request request;

typedef struct {
  const char *name, *parameters; // as frit_op_parameters gives them
  value (*build)(const request *r);
  int variant; // for a function that several rows share, as is the union
  union {
    value (*unary)(graph *g, value x);
    value (*binary)(graph *g, value x, value y);
    value (*reduce)(const request *r, value x, ints axes);
  };
  values (*build_many)(const request *r); // in place of `build`
  bool skips_nan;                         // of a reduction
} operation;

// Each ends with an empty row.
extern const operation elementwise_operations[], creation_operations[], shape_operations[],
    reduction_operations[], sorting_operations[], indexing_operations[], product_operations[],
    linalg_operations[], fft_operations[], nn_operations[], random_operations[],
    statistics_operations[];

enum { MAX_PARAMETERS = 10 };

struct request {
  frit_trace *trace;
  graph *g;
  const operation *row;
  int count;
  frit_argument arguments[MAX_PARAMETERS]; // one for each parameter, with its name as the keyword
};

// Fails with the op's name before the message.
_Noreturn void refuse(const request *r, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static inline const char *describe(const request *r, value x) {
  return type_text(r->g, type_of(r->g, x));
}

// Settings, which must be known while tracing: settings.c. The `get` functions take a parameter's
// name, and `otherwise` is for one that was not given.

frit_argument get(const request *r, const char *name); // None if the op has no such parameter
bool is_given(const request *r, const char *name);
bool is_number(frit_argument a); // a real one, or an array of one with no axes
bool is_list(frit_argument a);
frit_arguments items_of(const request *r, frit_argument a); // anything else is a list of one
frit_arguments numbers_in(const request *r,
                          frit_argument a); // likewise, but a vector is a list too
int64_t integer_in(const request *r, frit_argument a);
double number_in(const request *r, frit_argument a);
ints ints_in(const request *r, frit_argument a);
int64_t get_integer(const request *r, const char *name, int64_t otherwise);
double get_number(const request *r, const char *name, double otherwise);
bool get_flag(const request *r, const char *name);
ints get_ints(const request *r, const char *name); // none if not given
frit_dtype get_dtype(const request *r, frit_dtype otherwise);

// The position of a text among words between spaces, or 0 if it was not given.
int get_choice(const request *r, const char *name, const char *words);

// Axes come out distinct, in range and not negative. A list that was not given is all of them.
int checked_axis(const request *r, int64_t axis, int rank);
ints checked_axes(const request *r, ints axes, int rank);
int get_axis(const request *r, const char *name, int rank, int otherwise);
ints get_axes(const request *r, const char *name, int rank);

// Operands: operands.c.

bool is_weak(frit_argument a); // a number, or a value that promotes as one

// NumPy's result type.
frit_dtype common_dtype(const request *r, frit_arguments operands);
bool fits(frit_argument a, frit_dtype dtype); // false for an integer that is out of range
value operand_as(const request *r, frit_argument a, frit_dtype dtype);
value operand(const request *r, frit_argument a); // in its own dtype
values operands_as(const request *r, frit_arguments operands, frit_dtype dtype);
values promoted(const request *r, frit_arguments operands);
value get_operand(const request *r, const char *name);
value get_inexact(const request *r, const char *name); // bools and integers become f64

// The first `count` arguments.
static inline frit_arguments leading(const request *r, int count) {
  return (frit_arguments){count, r->arguments};
}

// The first operand, and its "axis" in *axis. If none was given, the operand is flattened.
value get_along_axis(const request *r, int *axis);

value require_kind(const request *r, value x, dtype_kind kinds);
ints common_shape(const request *r, values list);
values broadcast_all(const request *r, values list);
value stretch(const request *r, value x, ints shape); // op_broadcast_to, with the op's own error
