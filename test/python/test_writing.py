"""Writing in place gives what NumPy gives, or an error, and never anything else."""

import numpy as np
import pytest
from support import assert_matches

import frit

X = np.arange(12.0).reshape(3, 4)


def through_a_second_name(y):
    alias = y
    y *= 2
    return alias


def items_and_masks(y):
    y[0] = 7
    y[1:, ::2] += y[:2, 1::2]
    y[[0, 2], [1, 1]] = [-1, -2]
    y[y > 9] = 0
    return y


def slices_follow_their_base(y):
    row, corner = y[1], y[1:][:, :2]
    y += 1
    corner *= 3
    return y, row, corner


def elements_and_copies_do_not(y):
    element, picked, copied = y[0, 0], y[[0, 1]], y.copy()
    total = element
    total += 5
    y.fill(9)
    return element, total, picked, copied


def a_shift_that_overlaps(y):
    y[1:] = y[:-1]
    return y


def out_and_at(y):
    z = np.empty_like(y)
    np.copyto(z, y[0])
    np.multiply(y, 2, out=z, where=y > 4)
    np.add.at(y, [0, 0, 2], 1)
    np.cumsum(z, 1, out=z)
    return y, z


def diagonals_and_positions(y):
    np.fill_diagonal(y, [-1, -2, -3])
    np.put_along_axis(y, np.argmax(y, 1, keepdims=True), 0, 1)
    return y


def a_reshaped_temporary(y):
    z = (y + 1).reshape(-1)
    z[::2] = 0
    z.sort()
    return z


@pytest.mark.parametrize(
    "function",
    [
        through_a_second_name,
        items_and_masks,
        slices_follow_their_base,
        elements_and_copies_do_not,
        a_shift_that_overlaps,
        out_and_at,
        diagonals_and_positions,
        a_reshaped_temporary,
    ],
)
def test_it_agrees_with_numpy(function):
    assert_matches(frit.jit(lambda x: function(x.copy()))(X), function(X.copy()))


def an_argument(x):
    x += 1


def a_view_of_an_argument(x):
    x.T[0] = 1


def a_transpose_left_behind(x):
    y = x.copy()
    transposed = y.T
    y += 1
    return transposed


def a_base_left_behind(x):
    y = x.copy()
    y.ravel()[0] = 5
    return y


def a_real_array(x):
    total = np.zeros((3, 4))
    total += x


def a_narrower_kind(x):
    y = x.astype(int)
    y += 0.5


def from_inside_a_body(x):
    y = x.copy()
    frit.fori_loop(0, 3, lambda i, _: y.fill(i), None)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (an_argument, "cannot change its arguments"),
        (a_view_of_an_argument, "cannot change its arguments"),
        (a_transpose_left_behind, "shares memory"),
        (a_base_left_behind, "shares memory"),
        (a_real_array, "a = a \\+ x"),
        (a_narrower_kind, "cannot write float64"),
        (from_inside_a_body, "make that a carry"),
    ],
)
def test_what_cannot_agree_is_refused(function, message):
    with pytest.raises(frit.Error, match=message):
        frit.jit(function)(X)


def test_at_gives_a_changed_copy():
    def function(x):
        return x.at[0].set(1), x.at[[1, 1], 2].add(5), x.at[:, 0].max(5), x

    want = [X.copy() for _ in range(4)]
    want[0][0], want[1][1, 2], want[2][:2, 0] = 1, 16, 5
    assert_matches(frit.jit(function)(X), tuple(want))


def test_an_ellipsis_gives_a_view_even_of_one_element():
    def function(x):
        y = x.copy()
        first, second = y[0, 0, ...], y[..., 1, 1]
        y[0] = 9
        second += 1
        y[2, 2, ...] *= 2
        y.conj()[2, 0] = -1
        return y, first

    assert_matches(frit.jit(function)(X), function(X))


def test_einsum_gives_a_view_unless_it_sums():
    def written_through(x, *labels):
        y = x[:, :3].copy()
        np.einsum(y, *labels)[:] = 9
        return y

    assert_matches(frit.jit(lambda x: written_through(x, [0, 1], [0]))(X), X[:, :3])
    with pytest.raises(frit.Error, match="shares memory"):
        frit.jit(lambda x: written_through(x, [0, 0], [0]))(X)


@pytest.mark.parametrize("rank", [9, 16])
def test_positions_and_an_array_may_together_pass_the_rank_limit(rank):
    x = X.reshape(3, *[1] * (rank - 2), 4)
    at = np.array([2, 0]).reshape(2, *[1] * (16 - rank))

    def function(x, at):
        y = x.copy()
        y[at] = 2 * x[at]
        return y

    assert_matches(frit.jit(function)(x, at), function(x, at))
