// The dtype that two others meet in.
#pragma once

#include "support/dtype.h"

// As NumPy's promote_types: the least type that holds both. bf16 stands beside f16.
frit_dtype dtype_promote(frit_dtype a, frit_dtype b);

// The least float or complex type that holds `dtype`.
frit_dtype dtype_inexact(frit_dtype dtype);

// The least complex type that holds `dtype`.
frit_dtype dtype_complex(frit_dtype dtype);

// What NumPy divides in: bools and integers become f64.
static inline frit_dtype dtype_fractional(frit_dtype dtype) {
  return dtype_is(dtype, KIND_INEXACT) ? dtype : FRIT_F64;
}

// What NumPy sums in: bools and integers widen to 64 bits.
static inline frit_dtype dtype_summing(frit_dtype dtype) {
  if (dtype_is(dtype, KIND_INEXACT)) return dtype;
  return dtype_is(dtype, KIND_UNSIGNED) ? FRIT_U64 : FRIT_I64;
}

// The unsigned integers of the same size.
static inline frit_dtype dtype_unsigned(frit_dtype dtype) {
  return dtype_find(KIND_UNSIGNED, dtypes[dtype].size);
}

// What half floats accumulate in.
static inline frit_dtype dtype_unhalved(frit_dtype dtype) {
  return dtype_is_half(dtype) ? FRIT_F32 : dtype;
}
