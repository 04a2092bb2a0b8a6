// The ops that run as a call of a routine: linear algebra and the FFT.
#include "import/translate.h"
#include "ops/fft.h"
#include "ops/linalg.h"

values translate_cholesky(const source_op *o) {
  return only(o, op_cholesky(o->g, o->in.at[0], source_integer_or(o, "lower", false)));
}

values translate_fft(const source_op *o) {
  fft_kind kind = source_choice(o, "fft_type|type", CASES("FFT", "IFFT", "RFFT", "IRFFT"));
  return only(o, op_fft(o->g, o->in.at[0], kind, source_ints(o, "fft_length|length")));
}

values translate_triangular_solve(const source_op *o) {
  triangular_system system = {
      source_integer(o, "left_side"), source_integer(o, "lower"),
      source_choice(o, "transpose_a", CASES("NO_TRANSPOSE", "TRANSPOSE", "ADJOINT")),
      source_integer(o, "unit_diagonal")};
  return only(o, op_triangular_solve(o->g, o->in.at[0], o->in.at[1], system));
}
