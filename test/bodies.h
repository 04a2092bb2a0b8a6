// The openings of a test and of a traced body, which need not use their parameters.
#pragma once

#include <frit/frit.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define BODY(name)                                                                                 \
  static __attribute__((unused)) void name(                                                        \
      __attribute__((unused)) frit_trace *trace, __attribute__((unused)) const frit_value *in,     \
      __attribute__((unused)) frit_value *out, __attribute__((unused)) void *user)
