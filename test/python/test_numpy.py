"""Each function in the table gives what NumPy gives."""

import re

import numpy as np
import pytest
from numpy_cases import CASES, X
from support import ROOT, assert_matches, together

import frit
from frit import _functions, _tree, _ufuncs

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::RuntimeWarning")

# From the factors: their product, the ones with orthonormal columns, and the part that is unique.
FACTORISATIONS = {
    "linalg.eigh": lambda w, v: (v * w[..., None, :] @ v.conj().mT, [v], w),
    "linalg.qr": lambda q, r: (q @ np.triu(r), [q], abs(r)),
    "linalg.svd": lambda u, s, vh: (
        u[..., : s.shape[-1]] * s[..., None, :] @ vh[..., : s.shape[-1], :],
        [u, vh.conj().mT],
        s,
    ),
}


def assert_near(got, want):
    """Within a few roundings of the greatest element, as a backward stable method is."""
    assert abs(got - want).max() <= 16 * np.finfo(got.dtype).eps * abs(want).max()


def check_factors(parts_of, matrix, got, want):
    """Each vector is fixed only up to a sign or a phase."""
    assert got._fields == want._fields
    assert [(x.dtype, x.shape) for x in got] == [(x.dtype, x.shape) for x in want]
    product, bases, unique = parts_of(*got)
    assert_near(product, matrix)
    assert_near(unique, parts_of(*want)[2])
    for basis in bases:
        assert_near(basis.conj().mT @ basis, np.eye(basis.shape[-1]))


def check(case):
    given = _tree.leaves((case.args, case.kwargs))

    def call(*arrays):
        supply = iter(arrays)
        filled = [next(supply) if isinstance(leaf, np.ndarray) else leaf for leaf in given]
        args, kwargs = _tree.rebuild((case.args, case.kwargs), filled)
        result = case.function(*args, **kwargs)
        return np.zeros((), result) if isinstance(result, np.dtype) else result

    arrays = [leaf for leaf in given if isinstance(leaf, np.ndarray)]
    with np.errstate(all="ignore"):
        want = call(*arrays)
    got = frit.jit(call)(*arrays)
    if case.name in FACTORISATIONS and isinstance(want, tuple):
        check_factors(FACTORISATIONS[case.name], arrays[0], got, want)
    else:
        assert_matches(got, want, exactly=case.name in ("frexp", "ldexp", "modf"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_it_agrees_with_numpy(case):
    check(case)


def test_it_agrees_from_eight_threads_at_once():
    together(8, lambda thread: [check(case) for case in CASES[thread % 4 :: 4]])


def test_every_function_that_is_mapped_is_tested():
    ufuncs = {
        u.__name__ for u in vars(np).values() if isinstance(u, np.ufunc) and _ufuncs.is_covered(u)
    }
    write_in_place = {
        "copyto",
        "empty_like",
        "fill_diagonal",
        "put_along_axis",
    }  # tested in test_writing.py
    assert {case.name for case in CASES} == (_functions.COVERED | ufuncs) - write_in_place


def test_the_manual_lists_the_table():
    manual = (ROOT / "docs/python.md").read_text()
    listing = manual.partition("## The NumPy functions covered")[2].partition("\n## ")[0]
    listed = re.search(r"```text\n(.*?)```", listing, re.S)[1].split()
    assert listed == sorted({case.name for case in CASES})


@pytest.mark.parametrize(
    "function",
    [
        lambda x: (x > 0) ** 2,
        lambda x: np.power(x > 0, 2),
        lambda x: (x == None, x != None),  # noqa: E711
        lambda x: (x.flat[5], x.flatten("F"), x.reshape(19, 4, order="F"), x.T.copy(order="C")),
        lambda x: np.fmax.reduce(np.log(x)),
    ],
)
def test_operators_and_methods_agree(function):
    assert_matches(frit.jit(function)(X), function(X))


@pytest.mark.parametrize("name", ["expit", "log_expit", "logit", "ndtr", "xlogy"])
def test_scipys_ufuncs_agree(name):
    ufunc = getattr(pytest.importorskip("scipy.special"), name)
    args = [np.array([0, 1e-9, 0.2, 0.5, 0.5001, 0.9, 1, -30, np.nan])] * ufunc.nin
    assert_matches(frit.jit(lambda *xs: ufunc(*xs))(*args), ufunc(*args))
