// The products of <frit/linalg.h>.
#include <ctype.h>

#include "api/ops/request.h"
#include "ops/axes.h"
#include "ops/einsum.h"
#include "ops/special.h"

static const value *factors(const request *r) { return promoted(r, leading(r, 2)).at; }

static _Noreturn void refuse_factors(const request *r, const value *in) {
  refuse(r, "cannot multiply %s by %s", describe(r, in[0]), describe(r, in[1]));
}

static value contracted(const request *r, const value *in, ints a_axes, ints b_axes) {
  graph *g = r->g;
  a_axes = checked_axes(r, a_axes, rank_of(g, in[0]));
  b_axes = checked_axes(r, b_axes, rank_of(g, in[1]));
  if (!ints_equal(ints_picked(g, shape_of(g, in[0]), a_axes),
                  ints_picked(g, shape_of(g, in[1]), b_axes)))
    refuse_factors(r, in);
  return op_dot_general(g, in[0], in[1], (dot_axes){.contracted = a_axes},
                        (dot_axes){.contracted = b_axes}, dtype_of(g, in[0]));
}

// The variant is b's contracted axis, if it has two or more.
static value dot(const request *r) {
  const value *in = factors(r);
  int rank = rank_of(r->g, in[1]);
  if (!rank || !rank_of(r->g, in[0])) return contracted(r, in, NO_INTS, NO_INTS);
  return contracted(r, in, INTS(-1), INTS(rank > 1 ? r->row->variant : 0));
}

static value vdot(const request *r) {
  const value *in = factors(r);
  return contracted(r, (value[]){op_conj(r->g, op_flatten(r->g, in[0])), op_flatten(r->g, in[1])},
                    INTS(0), INTS(0));
}

static value outer(const request *r) {
  const value *in = factors(r);
  return contracted(r, (value[]){op_flatten(r->g, in[0]), op_flatten(r->g, in[1])}, NO_INTS,
                    NO_INTS);
}

static value tensordot(const request *r) {
  const value *in = factors(r);
  frit_arguments pair = items_of(r, get(r, "axes"));
  if (pair.count == 2) return contracted(r, in, ints_in(r, pair.at[0]), ints_in(r, pair.at[1]));
  int64_t count = get_integer(r, "axes", 2);
  if (count < 0 || count > FRIT_MAX_RANK) refuse_factors(r, in);
  return contracted(r, in, ints_range(r->g, -count, (int)count), ints_range(r->g, 0, (int)count));
}

// Leading axes that broadcast have the labels ..., -2, -1, and then come the core ones.
static ints after_batch(graph *g, int batch, ints core) {
  return ints_join(g, ints_range(g, -batch, batch), core);
}

// As a generalised ufunc. Label 0 is summed over, and does not broadcast.
static value batched(const request *r, const value *in, ints a_core, ints b_core) {
  graph *g = r->g;
  ints a = shape_of(g, in[0]), b = shape_of(g, in[1]);
  int a_batch = a.count - a_core.count, b_batch = b.count - b_core.count;
  if (a_batch < 0 || b_batch < 0 || a.at[a.count - 1] != b.at[b_batch]) refuse_factors(r, in);
  labelled terms[] = {{in[0], after_batch(g, a_batch, a_core)},
                      {in[1], after_batch(g, b_batch, b_core)}};
  ints core = ints_without(g, ints_join(g, a_core, b_core), INTS(0));
  return op_einsum(g, r->row->name, terms, 2, after_batch(g, MAX(a_batch, b_batch), core));
}

static value matmul(const request *r) {
  const value *in = factors(r);
  return batched(r, in, rank_of(r->g, in[0]) > 1 ? INTS(1, 0) : INTS(0),
                 rank_of(r->g, in[1]) > 1 ? INTS(0, 2) : INTS(0));
}

static value axis_last(const request *r, value x) {
  return op_axes_last(r->g, x, INTS(get_axis(r, "axis", rank_of(r->g, x), -1)));
}

static value vecdot(const request *r) {
  const value *in = factors(r);
  return batched(r, (value[]){op_conj(r->g, axis_last(r, in[0])), axis_last(r, in[1])}, INTS(0),
                 INTS(0));
}

static value cross(const request *r) {
  graph *g = r->g;
  const value *in = factors(r);
  value a = axis_last(r, in[0]), b = axis_last(r, in[1]), parts[3];
  if (shape_of(g, a).at[rank_of(g, a) - 1] != 3 || shape_of(g, b).at[rank_of(g, b) - 1] != 3)
    refuse_factors(r, in);
  in = broadcast_all(r, VALUES(a, b)).at;
  int last = rank_of(g, in[0]) - 1;
  for (int i = 0; i < 3; i++) {
    value terms[2];
    for (int k = 0; k < 2; k++)
      terms[k] = op_mul(g, op_slice_axis(g, in[0], last, (i + 1 + k) % 3, 1),
                        op_slice_axis(g, in[1], last, (i + 2 - k) % 3, 1));
    parts[i] = op_sub(g, terms[0], terms[1]);
  }
  return op_move_axis(g, op_concatenate(g, (values){3, parts}, last), last,
                      get_axis(r, "axis", last + 1, -1));
}

static value kron(const request *r) {
  graph *g = r->g;
  const value *in = factors(r);
  int rank = MAX(rank_of(g, in[0]), rank_of(g, in[1]));
  int64_t paired[2 * FRIT_MAX_RANK], axes[2][FRIT_MAX_RANK], merged[FRIT_MAX_RANK];
  for (int k = 0; k < 2; k++) {
    ints shape = shape_of(g, in[k]);
    for (int i = 0, own = shape.count - rank; i < rank; i++, own++) {
      paired[2 * i + k] = own < 0 ? 1 : shape.at[own];
      if (own >= 0) axes[k][own] = 2 * i + k;
    }
  }
  ints shape = {2 * rank, paired};
  value product = op_mul(g, op_broadcast(g, in[0], shape, (ints){rank_of(g, in[0]), axes[0]}),
                         op_broadcast(g, in[1], shape, (ints){rank_of(g, in[1]), axes[1]}));
  for (int i = 0; i < rank; i++) merged[i] = paired[2 * i] * paired[2 * i + 1];
  return op_reshape(g, product, (ints){rank, merged});
}

// term = letters, with one "..." at most. Its labels are the letters' codes; the dots stand for
// those of `dotted` axes, or if that is negative for as many as make up `rank`.
static ints read_term(const request *r, const char *term, int rank, int dotted) {
  graph *g = r->g;
  ints labels = NO_INTS;
  int dots = -1;
  for (; *term && labels.count <= FRIT_MAX_RANK; term++)
    if (isascii(*term) && isalpha(*term)) {
      labels = ints_join(g, labels, INTS(*term));
    } else if (dots < 0 && !strncmp(term, "...", 3)) {
      dots = labels.count;
      term += 2;
    } else if (*term != ' ') {
      refuse(r, "cannot read the subscripts at \"%s\"", term);
    }
  if (dots < 0) return labels;
  if (dotted < 0) dotted = MAX(rank - labels.count, 0);
  return ints_splice(g, labels, dots, 0, ints_range(g, -dotted, dotted));
}

static labelled *unlabelled(const request *r, values arrays) {
  labelled *terms = NEW(r->g->job, labelled, arrays.count);
  for (int i = 0; i < arrays.count; i++) terms[i].array = arrays.at[i];
  return terms;
}

// subscripts = term, term, ... [-> term]. With no result, it is the letters that come once.
static value einsum(const request *r) {
  graph *g = r->g;
  frit_argument subscripts = get(r, "subscripts");
  if (subscripts.kind != FRIT_ARGUMENT_TEXT || !subscripts.as.text)
    refuse(r, "the subscripts must be text");
  char *rest = job_string(g->job, subscripts.as.text), *arrow = strstr(rest, "->");
  if (arrow) *arrow = '\0';
  values arrays = promoted(r, items_of(r, get(r, "operands")));
  labelled *terms = unlabelled(r, arrays);
  int uses['z' + 1] = {0}, dotted = 0, count = 0;
  for (; rest && count < arrays.count; count++) {
    ints labels = terms[count].labels =
        read_term(r, strsep(&rest, ","), rank_of(g, arrays.at[count]), -1);
    for (int i = 0; i < labels.count; i++)
      if (labels.at[i] < 0)
        dotted = MAX(dotted, (int)-labels.at[i]);
      else
        uses[labels.at[i]]++;
  }
  if (rest || count < arrays.count)
    refuse(r, "\"%s\" is not for %d operands", subscripts.as.text, arrays.count);
  ints wanted = arrow ? read_term(r, arrow + 2, 0, dotted) : ints_range(g, -dotted, dotted);
  for (int letter = 'A'; !arrow && letter <= 'z'; letter++)
    if (uses[letter] == 1) wanted = ints_join(g, wanted, INTS(letter));
  return op_einsum(g, "einsum", terms, count, wanted);
}

static value contract(const request *r) {
  values arrays = promoted(r, items_of(r, get(r, "operands")));
  frit_arguments lists = items_of(r, get(r, "labels"));
  if (lists.count != arrays.count) refuse(r, "needs a list of labels for each operand");
  labelled *terms = unlabelled(r, arrays);
  for (int i = 0; i < lists.count; i++) terms[i].labels = ints_in(r, lists.at[i]);
  return op_einsum(r->g, "contract", terms, arrays.count, get_ints(r, "output"));
}

// The variant is whether it is a correlation: a convolution with b reversed and conjugated.
static value convolve(const request *r) {
  enum { FULL, SAME, VALID };
  graph *g = r->g;
  const value *in = factors(r);
  bool correlates = r->row->variant;
  int mode = correlates && !is_given(r, "mode") ? VALID : get_choice(r, "mode", "full same valid");
  if (MAX(rank_of(g, in[0]), rank_of(g, in[1])) > 1 || !count_of(g, in[0]) || !count_of(g, in[1]))
    refuse_factors(r, in);
  value pair[] = {op_flatten(g, in[0]), op_flatten(g, in[1])};
  if (correlates) pair[1] = op_reverse(g, op_conj(g, pair[1]), INTS(0));
  bool swaps = count_of(g, pair[1]) > count_of(g, pair[0]);
  int64_t taps = count_of(g, pair[!swaps]), added = mode == VALID  ? 0
                                                    : mode == SAME ? taps - 1
                                                                   : 2 * taps - 2;
  int64_t low = (added + !(correlates && swaps)) / 2;
  value padded = op_pad(g, pair[swaps], op_integer(g, dtype_of(g, in[0]), 0), INTS(low),
                        INTS(added - low), INTS(0));
  return op_dot(g, op_windows(g, padded, INTS(0), INTS(taps), INTS(1), INTS(1)),
                op_reverse(g, pair[!swaps], INTS(0)), 0, 1);
}

const operation product_operations[] = {
    {"matmul", "a b", matmul},
    {"dot", "a b", dot, -2},
    {"inner", "a b", dot, -1},
    {"vdot", "a b", vdot},
    {"vecdot", "a b | axis", vecdot},
    {"outer", "a b", outer},
    {"kron", "a b", kron},
    {"cross", "a b | axis", cross},
    {"tensordot", "a b | axes", tensordot},
    {"einsum", "subscripts operands", einsum},
    {"contract", "operands labels | output", contract},
    {"convolve", "a v | mode", convolve, false},
    {"correlate", "a v | mode", convolve, true},
    {0},
};
