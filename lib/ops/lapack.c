#include "ops/lapack.h"

#include <string.h>

#include "ops/axes.h"
#include "ops/promote.h"

static const struct {
  const char *target, *operands, *results, *parameters;
} routines[] = {
#define LAPACK(NAME, name, ...) {"lapack." #name, __VA_ARGS__},
#include "runtime/lapack/lapack.def"
};

// What the letters of a signature stand for in one call.
typedef struct {
  graph *g;
  frit_dtype dtype;
  ints batch;
  int64_t extents[128]; // by letter, or -1
} binding;

#define FOR_EACH_WORD(word, text)                                                                  \
  for (const char *word = (text); *(word); (word) += strcspn(word, " "), (word) += *(word) == ' ')

static int word_rank(const char *word) { return (int)strcspn(word, " ") - 1; }

static int count_words(const char *text) {
  int count = 0;
  FOR_EACH_WORD (word, text) count++;
  return count;
}

static const tensor_type *word_type(const binding *b, const char *word) {
  int64_t extents[2] = {0};
  for (int i = 0; i < word_rank(word); i++) extents[i] = b->extents[(int)word[i + 1]];
  frit_dtype dtype = *word == 'T'   ? b->dtype
                     : *word == 'R' ? dtype_real(b->dtype)
                     : *word == 'C' ? dtype_complex(b->dtype)
                                    : FRIT_I32;
  return type_get(b->g, dtype, ints_join(b->g, b->batch, (ints){word_rank(word), extents}));
}

static bool bind_operand(binding *b, const char *word, const tensor_type *type) {
  if (type->rank != b->batch.count + word_rank(word)) return false;
  for (int i = 0; i < word_rank(word); i++) {
    int64_t *extent = &b->extents[(int)word[i + 1]];
    if (*extent < 0) *extent = type->shape[b->batch.count + i];
  }
  return word_type(b, word) == type;
}

static bool bind_operands(binding *b, lapack_code code, types in) {
  if (in.count != count_words(routines[code].operands)) return false;
  b->dtype = in.at[0]->dtype;
  b->batch = (ints){lapack_batch_rank(code, in.at[0]), in.at[0]->shape};
  if (b->batch.count < 0 || !dtype_is(b->dtype, KIND_INEXACT) || dtype_is_half(b->dtype))
    return false;
  memset(b->extents, -1, sizeof b->extents);
  FOR_EACH_WORD (word, routines[code].operands)
    if (!bind_operand(b, word, *in.at++)) return false;
  return true;
}

// What the signatures cannot say. LAPACK checks less, and our BLAS nothing.
static bool are_consistent(const int64_t *extents, lapack_code code, ints parameters) {
  const int64_t *p = parameters.at, m = extents['m'], n = extents['n'];
  if (code == LAPACK_GEHRD)
    return 1 <= p[0] && p[0] <= MAX(n, 1) && MIN(p[0], n) <= p[1] && p[1] <= n;
  for (int i = 0; i < parameters.count; i++)
    if (p[i] < 0 || p[i] > (code == LAPACK_TRSM && i == 2 ? 2 : 1)) return false;
  switch (code) {
  case LAPACK_TRSM: return n == extents[p[0] ? 'p' : 'q'];
  case LAPACK_ORGQR: return extents['p'] <= n && n <= m;
  case LAPACK_ORMQR: return extents['p'] <= MIN(m, n) && m == extents[p[0] ? 'q' : 'r'];
  default: return true;
  }
}

static _Noreturn void refuse(graph *g, lapack_code code, types in, ints parameters) {
  graph_fail(g, FRIT_ERROR_INVALID, "%s: cannot take %s with (%s) = %s", routines[code].target,
             types_text(g, in), routines[code].parameters, ints_text(g, parameters));
}

ints lapack_parameters(lapack_code code, ints parameters) {
  return ints_part(parameters, 0, MIN(parameters.count, count_words(routines[code].parameters)));
}

types lapack_result_types(graph *g, lapack_code code, types in, ints parameters) {
  binding b = {g};
  if (parameters.count != count_words(routines[code].parameters) || !bind_operands(&b, code, in) ||
      !are_consistent(b.extents, code, parameters))
    refuse(g, code, in, parameters);
  int64_t *extents = b.extents, n = extents['n'], m = extents['m'] < 0 ? n : extents['m'];
  bool is_full = parameters.count == 2 && parameters.at[0] && parameters.at[1];
  extents['k'] = MIN(m, n);
  extents['j'] = MAX(extents['k'] - 1, 0);
  extents['u'] = is_full ? m : extents['k'];
  extents['v'] = is_full ? n : extents['k'];
  types results = {0, NEW(g->job, const tensor_type *, count_words(routines[code].results))};
  FOR_EACH_WORD (word, routines[code].results) results.at[results.count++] = word_type(&b, word);
  return results;
}

values op_lapack(graph *g, lapack_code code, values in, ints parameters) {
  parameters = lapack_parameters(code, parameters);
  types results = lapack_result_types(g, code, types_of(g, in), parameters);
  if (results.at[0]->count) {
    ints all = ints_join(g, parameters, INTS(dtype_of(g, in.at[0])));
    return build(g, &(op){OP_CALL, in, {all}, results, .target = routines[code].target});
  }
  // Of a matrix with no elements, the singular vectors are the identity, and pivots stay in order.
  values out = values_create(g, results.count);
  for (int i = 0; i < results.count; i++) {
    const tensor_type *type = results.at[i];
    out.at[i] = op_full(g, type, 0);
    if (type->count && (code == LAPACK_GESDD || code == LAPACK_GESVD) && type->dtype != FRIT_I32)
      out.at[i] = op_convert(g, op_diagonal_mask(g, OP_EQ, type_shape(type), 0), type->dtype);
    if (type->count && code == LAPACK_GEQP3)
      out.at[i] =
          op_add(g, op_iota(g, FRIT_I32, type_shape(type), type->rank - 1), op_full(g, type, 1));
  }
  return out;
}

lapack_code lapack_find(const char *target) {
  lapack_code code = 0;
  while (code < LAPACK_NONE && strcmp(target, routines[code].target) != 0) code++;
  return code;
}

int lapack_batch_rank(lapack_code code, const tensor_type *first) {
  return first->rank - word_rank(routines[code].operands);
}
