// The subscripts of einsum, on operands that mostly suit them. A small result must also run.
#include <ctype.h>
#include <frit/frit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OPERANDS = 24, MOST_LETTERS_RUN = 8 };

// A letter's extent follows from its code, but that of z varies. Dots stand for a few axes, some of
// which broadcast.
static frit_value operand_for(frit_trace *trace, const char *term, size_t length, int position) {
  int64_t shape[FRIT_MAX_RANK];
  int rank = 0;
  for (size_t i = 0; i < length && rank < FRIT_MAX_RANK; i++)
    if (isalpha((unsigned char)term[i]))
      shape[rank++] = term[i] == 'z' ? position : 1 + term[i] % 3;
    else if (term[i] == '.' && (i + position) % 3)
      shape[rank++] = 1 + position % 2;
  return frit_ones(trace, ((frit_ints){rank, shape}), FRIT_F32);
}

static bool is_small(const char *subscripts) {
  int letters = 0;
  for (int c = 'A'; c <= 'z'; c++) letters += isalpha(c) && strchr(subscripts, c);
  return letters <= MOST_LETTERS_RUN;
}

static void product(frit_trace *trace, const frit_value *in, frit_value *out, void *subscripts) {
  (void)in;
  frit_value operands[MOST_OPERANDS];
  int count = 0;
  for (const char *term = subscripts; count < MOST_OPERANDS; term++) {
    size_t length = strcspn(term, ",-");
    operands[count] = operand_for(trace, term, length, count);
    count++;
    term += length;
    if (*term != ',') break;
  }
  *out = frit_einsum((const char *)subscripts, ((frit_values){count, operands}));
  if (!is_small(subscripts)) *out = frit_ones(trace, 1, FRIT_F32);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  char *subscripts = strndup((const char *)bytes, size);
  frit_function *function;
  frit_array result = {0};
  if (frit_jit(product, &function, .outputs = 1, .user = subscripts)) abort();
  frit_error *error = frit_call(function, NULL, 0, &result, 1);
  if (error && frit_error_get_kind(error) == FRIT_ERROR_INTERNAL) {
    fprintf(stderr, "%s\n", frit_error_message(error));
    abort();
  }
  frit_error_free(error);
  frit_array_release(&result);
  frit_function_release(function);
  free(subscripts);
  return 0;
}
