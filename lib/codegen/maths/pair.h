// Numbers of twice the precision, as the sum of two floats.
#pragma once

#include "codegen/term.h"

typedef struct {
  term high, low;
} pair;

// These lose nothing, unless they overflow or underflow.
pair exact_sum(term x, term y);
pair ordered_sum(term larger, term smaller); // in magnitude; or the larger is zero
pair exact_product(term x, term y);

// x * y + z, where the two nearly cancel. Unlike `mad`, it is accurate on every target.
term residual(term x, term y, term z);

static inline pair as_pair(term x) { return (pair){x, number_like(x, 0)}; }
static inline pair pair_negated(pair x) { return (pair){negate(x.high), negate(x.low)}; }

// These keep nearly twice the digits, of the larger operand in a sum. A low part is small, but may
// be past the last place of the high one.
pair pair_sum(pair x, pair y);
pair pair_product(pair x, term y);
pair pair_quotient(pair x, pair y);

pair pick_pair(term condition, pair yes, pair no);

// The nearest float. Beside an infinity, the low part is ignored.
term pair_rounded(pair x);
