// Tensor types, interned per graph.
#include <inttypes.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/BuiltinTypes.h>
#include <string.h>

#include "ir/graph.h"

const char *ints_text(graph *g, ints list) {
  text out = {g->job};
  text_format(&out, "[");
  for (int i = 0; i < list.count; i++) text_format(&out, "%s%" PRId64, i ? "," : "", list.at[i]);
  text_format(&out, "]");
  return out.at;
}

const char *type_text(graph *g, const tensor_type *type) {
  return job_format(g->job, "%s%s", dtypes[type->dtype].name, ints_text(g, type_shape(type)));
}

const char *types_text(graph *g, types list) {
  enum { MOST_SHOWN = 8 };
  text out = {g->job};
  text_format(&out, "(");
  for (int i = 0; i < MIN(list.count, MOST_SHOWN); i++)
    text_format(&out, "%s%s", i ? ", " : "", type_text(g, list.at[i]));
  text_format(&out, "%s)", list.count > MOST_SHOWN ? ", ..." : "");
  return out.at;
}

static void check_rank(graph *g, int64_t rank) {
  if (rank > FRIT_MAX_RANK)
    graph_fail(g, FRIT_ERROR_UNSUPPORTED, "rank %" PRId64 " is past the limit of %d", rank,
               FRIT_MAX_RANK);
}

// The limit holds for an empty shape's other extents too, so no product of extents overflows.
static void check_shape(graph *g, ints shape) {
  int64_t count = 1;
  for (int i = 0; i < shape.count; i++) {
    if (shape.at[i] < 0)
      graph_fail(g, FRIT_ERROR_INVALID, "the shape %s has a negative extent", ints_text(g, shape));
    if (__builtin_mul_overflow(count, MAX(shape.at[i], 1), &count) || count > MAX_ELEMENTS)
      graph_fail(g, FRIT_ERROR_UNSUPPORTED, "the shape %s is past the limit of 2^48 elements",
                 ints_text(g, shape));
  }
}

const tensor_type *type_get(graph *g, frit_dtype dtype, ints shape) {
  check_rank(g, shape.count);
  int64_t content[1 + FRIT_MAX_RANK] = {dtype};
  for (int i = 0; i < shape.count; i++) content[1 + i] = shape.at[i];
  digest key = digest_of(content, (size_t)(1 + shape.count) * sizeof *content);
  tensor_type *type = map_get(&g->types, key);
  if (type) return type;
  if (!frit_dtype_name(dtype)) graph_fail(g, FRIT_ERROR_INVALID, "%d is not a dtype", (int)dtype);
  check_shape(g, shape);
  g->has_complex |= dtype_is(dtype, KIND_COMPLEX);
  type = NEW(g->owner, tensor_type, 1);
  *type = (tensor_type){dtype, shape.count, ints_product(shape)};
  memcpy(type->shape, content + 1, sizeof type->shape);
  type->handle = mlirRankedTensorTypeGet(type->rank, type->shape, g->lease->element_types[dtype],
                                         mlirAttributeGetNull());
  map_put(g->owner, &g->types, key, type);
  map_put(g->owner, &g->types, address_key(type->handle.ptr), type);
  return type;
}

const tensor_type *type_from_mlir(graph *g, MlirType handle) {
  const tensor_type *type = map_get(&g->types, address_key(handle.ptr));
  if (type) return type;
  if (!mlirTypeIsARankedTensor(handle) || !mlirShapedTypeHasStaticShape(handle))
    graph_fail(g, FRIT_ERROR_UNSUPPORTED, "only tensors of static shape are supported");
  int dtype = DTYPE_END - 1;
  while (dtype && g->lease->element_types[dtype].ptr != mlirShapedTypeGetElementType(handle).ptr)
    dtype--;
  if (!dtype) graph_fail(g, FRIT_ERROR_UNSUPPORTED, "this element type is not supported");
  int64_t shape[FRIT_MAX_RANK], rank = mlirShapedTypeGetRank(handle);
  check_rank(g, rank);
  for (int i = 0; i < rank; i++) shape[i] = mlirShapedTypeGetDimSize(handle, i);
  return type_get(g, dtype, (ints){(int)rank, shape});
}

const tensor_type *type_of(graph *g, value v) { return type_from_mlir(g, mlirValueGetType(v)); }

bool types_equal(types a, types b) {
  for (int i = 0; i < a.count && i < b.count; i++)
    if (a.at[i] != b.at[i]) return false;
  return a.count == b.count;
}

types types_of(graph *g, values list) {
  types result = {list.count, NEW(g->job, const tensor_type *, list.count)};
  for (int i = 0; i < list.count; i++) result.at[i] = type_of(g, list.at[i]);
  return result;
}
