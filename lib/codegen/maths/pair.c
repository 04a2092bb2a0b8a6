#include "codegen/maths/pair.h"

pair exact_sum(term x, term y) {
  term sum = add(x, y), from_y = sub(sum, x);
  return (pair){sum, add(sub(x, sub(sum, from_y)), sub(y, from_y))};
}

pair ordered_sum(term larger, term smaller) {
  term sum = add(larger, smaller);
  return (pair){sum, sub(smaller, sub(sum, larger))};
}

// Two parts that each have half the digits.
static pair split(term x) {
  term high = as_float(bit_and(as_bits(x), -(1 << (mantissa_bits(x) + 2) / 2)));
  return (pair){high, sub(x, high)};
}

pair exact_product(term x, term y) {
  term product = mul(x, y);
  if (term_target(x)->has_fma) return (pair){product, mad(x, y, negate(product))};
  pair a = split(x), b = split(y);
  term error = mad(a.high, b.low, sub(mul(a.high, b.high), product));
  return (pair){product, mad(a.low, b.low, mad(a.low, b.high, error))};
}

term residual(term x, term y, term z) {
  if (term_target(x)->has_fma) return mad(x, y, z);
  pair product = exact_product(x, y);
  return add(add(product.high, z), product.low);
}

pair pair_sum(pair x, pair y) {
  pair sum = exact_sum(x.high, y.high);
  return (pair){sum.high, add(sum.low, add(x.low, y.low))};
}

pair pair_product(pair x, term y) {
  pair product = exact_product(x.high, y);
  return (pair){product.high, mad(x.low, y, product.low)};
}

pair pair_quotient(pair x, pair y) {
  term ratio = divide(x.high, y.high), rest = residual(negate(ratio), y.high, x.high);
  return (pair){ratio, divide(mad(negate(ratio), y.low, add(rest, x.low)), y.high)};
}

pair pick_pair(term condition, pair yes, pair no) {
  return (pair){pick(condition, yes.high, no.high), pick(condition, yes.low, no.low)};
}

term pair_rounded(pair x) {
  return pick(less(absolute(x.high), INFINITY), add(x.high, x.low), x.high);
}
