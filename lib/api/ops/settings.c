// Reads the arguments that must be known while tracing: numbers, lists, axes and choices.
#include <inttypes.h>

#include "api/ops/request.h"
#include "cache/arrays.h"

frit_argument get(const request *r, const char *name) {
  for (int i = 0; i < r->count; i++)
    if (!strcmp(r->arguments[i].keyword, name)) return r->arguments[i];
  return (frit_argument){FRIT_ARGUMENT_NONE, name};
}

bool is_given(const request *r, const char *name) { return get(r, name).kind; }

static bool is_real_array(frit_argument a, int rank) {
  const frit_array *array = a.as.array;
  return a.kind == FRIT_ARGUMENT_ARRAY && array && !array_type_fault(array) && array->data &&
         array->rank == rank && dtype_is(array->dtype, KIND_ORDERED);
}

static frit_argument element_of(const frit_array *array, int64_t offset) {
  scalar s = {0};
  memcpy(&s, (const char *)array->data + offset, frit_dtype_size(array->dtype));
  if (dtype_is(array->dtype, KIND_FLOAT)) return frit_from_real(scalar_to_double(array->dtype, s));
  if (array->dtype == FRIT_U64) return frit_from_unsigned(s.bits[0]);
  return frit_from_integer(scalar_to_integer(array->dtype, s));
}

// NumPy's scalars come as arrays.
static frit_argument plain(frit_argument a) {
  return is_real_array(a, 0) ? element_of(a.as.array, 0) : a;
}

bool is_number(frit_argument a) {
  return plain(a).kind >= FRIT_ARGUMENT_BOOL && plain(a).kind <= FRIT_ARGUMENT_REAL;
}

bool is_list(frit_argument a) {
  return a.kind == FRIT_ARGUMENT_LIST || a.kind == FRIT_ARGUMENT_INTS ||
         a.kind == FRIT_ARGUMENT_VALUES;
}

static frit_argument item_of(frit_argument a, int i) {
  switch (a.kind) {
  case FRIT_ARGUMENT_LIST: return a.as.list.at[i];
  case FRIT_ARGUMENT_INTS: return frit_from_integer(a.as.ints.at[i]);
  case FRIT_ARGUMENT_VALUES: return frit_from_value(a.as.values.at[i]);
  default: return a;
  }
}

frit_arguments items_of(const request *r, frit_argument a) {
  int count = is_list(a) ? a.as.list.count : 1; // the three kinds of list have one layout
  if (is_list(a) && (count < 0 || (count && !a.as.list.at)))
    refuse(r, "%s is a broken list", a.keyword);
  frit_argument *items = NEW(r->g->job, frit_argument, count);
  for (int i = 0; i < count; i++) {
    items[i] = item_of(a, i);
    items[i].keyword = a.keyword;
  }
  return (frit_arguments){count, items};
}

static _Noreturn void refuse_setting(const request *r, frit_argument a, const char *wanted) {
  bool is_traced = a.kind == FRIT_ARGUMENT_VALUE || a.kind == FRIT_ARGUMENT_WEAK;
  refuse(r, "%s must be %s%s", a.keyword, wanted, is_traced ? ", not a traced value" : "");
}

// Far from overflow, whatever small sums are made of it.
int64_t integer_in(const request *r, frit_argument a) {
  frit_argument n = plain(a);
  if (!is_number(n) || n.kind == FRIT_ARGUMENT_REAL) refuse_setting(r, a, "an integer");
  if (!fits(n, FRIT_I64) || n.as.integer > INT64_MAX / 4 || n.as.integer < INT64_MIN / 4)
    refuse(r, "%s is out of range", a.keyword);
  return n.as.integer;
}

frit_arguments numbers_in(const request *r, frit_argument a) {
  if (!is_real_array(a, 1)) return items_of(r, a);
  const frit_array *array = a.as.array;
  if (array->shape[0] > MAX_OPS) refuse(r, "%s is too long", a.keyword);
  int64_t stride = array->strides ? array->strides[0] : dtypes[array->dtype].size;
  frit_argument *items = NEW(r->g->job, frit_argument, array->shape[0]);
  for (int i = 0; i < array->shape[0]; i++) {
    items[i] = element_of(array, i * stride);
    items[i].keyword = a.keyword;
  }
  return (frit_arguments){(int)array->shape[0], items};
}

ints ints_in(const request *r, frit_argument a) {
  frit_arguments items = numbers_in(r, a);
  int64_t *numbers = NEW(r->g->job, int64_t, items.count);
  for (int i = 0; i < items.count; i++) numbers[i] = integer_in(r, items.at[i]);
  return (ints){items.count, numbers};
}

int64_t get_integer(const request *r, const char *name, int64_t otherwise) {
  return is_given(r, name) ? integer_in(r, get(r, name)) : otherwise;
}

double number_in(const request *r, frit_argument a) {
  frit_argument n = plain(a);
  if (!is_number(n)) refuse_setting(r, a, "a number");
  if (n.kind == FRIT_ARGUMENT_UNSIGNED) return (double)(uint64_t)n.as.integer;
  return n.kind == FRIT_ARGUMENT_REAL ? n.as.number[0] : (double)n.as.integer;
}

double get_number(const request *r, const char *name, double otherwise) {
  return is_given(r, name) ? number_in(r, get(r, name)) : otherwise;
}

bool get_flag(const request *r, const char *name) { return get_integer(r, name, 0); }

ints get_ints(const request *r, const char *name) {
  return is_given(r, name) ? ints_in(r, get(r, name)) : NO_INTS;
}

frit_dtype get_dtype(const request *r, frit_dtype otherwise) {
  int64_t dtype = get_integer(r, "dtype", 0);
  if (dtype < 0 || dtype >= DTYPE_END || !(dtype || otherwise))
    refuse(r, "%" PRId64 " is not a dtype", dtype);
  return dtype ? (frit_dtype)dtype : otherwise;
}

int get_choice(const request *r, const char *name, const char *words) {
  frit_argument a = get(r, name);
  if (!a.kind) return 0;
  char *rest = job_string(r->g->job, words);
  for (int i = 0; a.kind == FRIT_ARGUMENT_TEXT && a.as.text && rest; i++)
    if (!strcmp(strsep(&rest, " "), a.as.text)) return i;
  refuse(r, "%s must be one of: %s", name, words);
}

int checked_axis(const request *r, int64_t axis, int rank) {
  if (axis < -rank || axis >= rank)
    refuse(r, "axis %" PRId64 " is out of range for rank %d", axis, rank);
  return (int)(axis < 0 ? axis + rank : axis);
}

ints checked_axes(const request *r, ints axes, int rank) {
  int64_t *checked = NEW(r->g->job, int64_t, axes.count);
  for (int i = 0; i < axes.count; i++) {
    checked[i] = checked_axis(r, axes.at[i], rank);
    if (ints_find((ints){i, checked}, checked[i]) >= 0)
      refuse(r, "an axis is repeated in %s", ints_text(r->g, axes));
  }
  return (ints){axes.count, checked};
}

int get_axis(const request *r, const char *name, int rank, int otherwise) {
  return checked_axis(r, get_integer(r, name, otherwise), rank);
}

ints get_axes(const request *r, const char *name, int rank) {
  return is_given(r, name) ? checked_axes(r, get_ints(r, name), rank) : ints_range(r->g, 0, rank);
}
