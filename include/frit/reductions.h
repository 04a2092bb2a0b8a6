/* Reductions, cumulative ops and sorting. `axes` is an axis, a list, or FRIT_NONE for all. For
 * argmax, argmin and the cumulative ops, an `axis` of FRIT_NONE flattens the array. */
#ifndef FRIT_REDUCTIONS_H
#define FRIT_REDUCTIONS_H

#include <frit/apply.h>

/* Sums and products of bools and integers are 64 bits wide, unless a dtype is given. The nan forms
 * leave NaN out.
 * (x, axes, .dtype, .keepdims) */
#define frit_sum(x, ...) FRIT_OP2("sum", x, __VA_ARGS__)
#define frit_prod(x, ...) FRIT_OP2("prod", x, __VA_ARGS__)
#define frit_mean(x, ...) FRIT_OP2("mean", x, __VA_ARGS__)
#define frit_nansum(x, ...) FRIT_OP2("nansum", x, __VA_ARGS__)
#define frit_nanprod(x, ...) FRIT_OP2("nanprod", x, __VA_ARGS__)
#define frit_nanmean(x, ...) FRIT_OP2("nanmean", x, __VA_ARGS__)

/* The divisor is the count less ddof.
 * (x, axes, .ddof, .dtype, .keepdims) */
#define frit_var(x, ...) FRIT_OP2("var", x, __VA_ARGS__)
#define frit_std(x, ...) FRIT_OP2("std", x, __VA_ARGS__)
#define frit_nanvar(x, ...) FRIT_OP2("nanvar", x, __VA_ARGS__)
#define frit_nanstd(x, ...) FRIT_OP2("nanstd", x, __VA_ARGS__)

/* NaN wins in max, min and ptp. It is an error to reduce no elements.
 * (x, axes, .keepdims) */
#define frit_max(x, ...) FRIT_OP2("max", x, __VA_ARGS__)
#define frit_min(x, ...) FRIT_OP2("min", x, __VA_ARGS__)
#define frit_ptp(x, ...) FRIT_OP2("ptp", x, __VA_ARGS__)
#define frit_nanmax(x, ...) FRIT_OP2("nanmax", x, __VA_ARGS__)
#define frit_nanmin(x, ...) FRIT_OP2("nanmin", x, __VA_ARGS__)
#define frit_median(x, ...) FRIT_OP2("median", x, __VA_ARGS__)
#define frit_nanmedian(x, ...) FRIT_OP2("nanmedian", x, __VA_ARGS__)

/* (x, axes, .keepdims) */
#define frit_all(x, ...) FRIT_OP2("all", x, __VA_ARGS__)
#define frit_any(x, ...) FRIT_OP2("any", x, __VA_ARGS__)
#define frit_count_nonzero(x, ...) FRIT_OP2("count_nonzero", x, __VA_ARGS__)
#define frit_logsumexp(x, ...) FRIT_OP2("logsumexp", x, __VA_ARGS__)

/* `q` is from 0 to 1, or to 100 for a percentile, and a vector of them makes a new first axis. A
 * traced one that is out of range gives NaN. Between elements it interpolates linearly.
 * (x, q, axes, .keepdims) */
#define frit_quantile(x, q, ...) FRIT_OP3("quantile", x, q, __VA_ARGS__)
#define frit_percentile(x, q, ...) FRIT_OP3("percentile", x, q, __VA_ARGS__)
#define frit_nanquantile(x, q, ...) FRIT_OP3("nanquantile", x, q, __VA_ARGS__)
#define frit_nanpercentile(x, q, ...) FRIT_OP3("nanpercentile", x, q, __VA_ARGS__)

/* `weights` has x's shape, or lies along the one axis.
 * (x, axes, weights, .keepdims) */
#define frit_average(x, axes, ...) FRIT_OP3("average", x, axes, __VA_ARGS__)

/* The i64 position of the first greatest or least element, or of the first NaN. The nan forms
 * give -1 where all are NaN.
 * (x, axis, .keepdims) */
#define frit_argmax(x, ...) FRIT_OP2("argmax", x, __VA_ARGS__)
#define frit_argmin(x, ...) FRIT_OP2("argmin", x, __VA_ARGS__)
#define frit_nanargmax(x, ...) FRIT_OP2("nanargmax", x, __VA_ARGS__)
#define frit_nanargmin(x, ...) FRIT_OP2("nanargmin", x, __VA_ARGS__)

#define frit_allclose(x, y, rtol, atol) FRIT_OP4("allclose", x, y, rtol, atol)
#define frit_array_equal(x, y) FRIT_OP2("array_equal", x, y)

/* (x, axis, .dtype) */
#define frit_cumsum(x, ...) FRIT_OP2("cumsum", x, __VA_ARGS__)
#define frit_cumprod(x, ...) FRIT_OP2("cumprod", x, __VA_ARGS__)
#define frit_nancumsum(x, ...) FRIT_OP2("nancumsum", x, __VA_ARGS__)
#define frit_nancumprod(x, ...) FRIT_OP2("nancumprod", x, __VA_ARGS__)
#define frit_cummax(x, axis) FRIT_OP2("cummax", x, axis)
#define frit_cummin(x, axis) FRIT_OP2("cummin", x, axis)

/* The nth differences. */
#define frit_diff(x, n, axis) FRIT_OP3("diff", x, n, axis)

/* Stable, with NaN as the greatest. Positions are i64.
 * (x, axis, .descending) */
#define frit_sort(x, ...) FRIT_OP2("sort", x, __VA_ARGS__)
#define frit_argsort(x, ...) FRIT_OP2("argsort", x, __VA_ARGS__)

/* The positions that sort by the last of a list of keys, then by the one before, and so on. */
#define frit_lexsort(keys, axis) FRIT_OP2("lexsort", keys, axis)

/* A frit_values: the k greatest along the last axis, greatest first, and their i32 positions. */
#define frit_top_k(x, k) FRIT_APPLY2(NULL, "top_k", x, k, )

/* Where each of `v` would go in a sorted vector. The side is "left" or "right". */
#define frit_searchsorted(sorted, v, side) FRIT_OP3("searchsorted", sorted, v, side)

/* The bin of each of x, between edges that ascend or descend. With `right`, a bin holds its right
 * edge instead of its left. */
#define frit_digitize(x, edges, right) FRIT_OP3("digitize", x, edges, right)

/* Whether each of x is among the elements of `set`. */
#define frit_isin(x, set) FRIT_OP2("isin", x, set)

/* The piecewise linear function through the points (xp, fp), where xp ascends. */
#define frit_interp(x, xp, fp) FRIT_OP3("interp", x, xp, fp)

#endif
