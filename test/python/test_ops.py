"""The C library's ops that NumPy's functions do not reach, against JAX, SciPy or NumPy's syntax."""

import re
from pathlib import Path

import numpy as np
import pytest
from numpy_cases import CASES, COMPLEX, CUBE, INTS, POSITIVE, SQUARE, UNIT, X, Y, floats
from support import ROOT, assert_matches

import frit
from frit import _functions, _native, _tree
from frit._tracer import apply_many

jax = pytest.importorskip("jax")
scipy = pytest.importorskip("scipy")
lax, nn, random = jax.lax, jax.nn, jax.random

ROWS = []


def row(name, reference, *args, **kwargs):
    """The arrays among the arguments are traced."""
    ROWS.append(pytest.param(name, reference, args, kwargs, id=name))


def rows(names, module, *args, prefix="", **kwargs):
    for name in names.split():
        row(prefix + name, getattr(module, name), *args, **kwargs)


def run(name, *args, **kwargs):
    leaves = _tree.leaves(args)

    def call(*arrays):
        supply = iter(arrays)
        filled = [next(supply) if isinstance(leaf, np.ndarray) else leaf for leaf in leaves]
        return apply_many(name, *_tree.rebuild(args, filled), **kwargs)

    results = frit.jit(call)(*(leaf for leaf in leaves if isinstance(leaf, np.ndarray)))
    return results[0] if len(results) == 1 else tuple(results)


def convolution(layouts):
    def reference(x, kernel, stride, mode, dilation=(1, 1), groups=1, **_):
        return lax.conv_general_dilated(x, kernel, stride, mode, None, dilation, layouts, groups)

    return reference


def pooled(x, initial, combine):
    return lax.reduce_window(x, initial, combine, (1, 3, 2, 1), (1, 2, 2, 1), "same")


def average_pooled(x, *_, **__):
    return pooled(x, 0.0, lax.add) / pooled(np.ones_like(x), 0.0, lax.add)


def updated(ufunc):
    def reference(x, index, update):
        x = x.copy()
        ufunc.at(x, index, update) if ufunc else x.__setitem__(index, update)
        return x

    return reference


UPDATES = {
    "set": None,
    "add": np.add,
    "multiply": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
}
KEY, IMAGE = np.array([7, 2024], np.uint32), floats(2, 7, 8, 4)
LAST, FIRST = convolution(("NHWC", "HWIO", "NHWC")), convolution(("NCHW", "OIHW", "NCHW"))

for short, ufunc in ("sub", np.subtract), ("mul", np.multiply), ("div", np.divide):
    row(short, ufunc, X, INTS)
row("pow", np.power, X, 3)
row("neg", np.negative, X)
row("abs", np.absolute, COMPLEX)
rows("rsqrt stop_gradient", lax, POSITIVE)
rows("erf erfc erfinv i1e", scipy.special, UNIT)
rows("gammaln digamma", scipy.special, POSITIVE + 2)
row("zeta", scipy.special.zeta, POSITIVE, POSITIVE[0])
row("polygamma", jax.scipy.special.polygamma, 2, POSITIVE)
row("make_complex", lax.complex, X, Y)
row("bitcast", np.ndarray.view, X, np.int32)

rows("zeros ones", np, (2, 3), np.int16)
row("full", np.full, (2, 19), X[0])
row("asarray", np.asarray, [[1, 2], [3, 4.5]])
row("asarray", np.asarray, [X[0], INTS[0]])
row("arange", np.arange, 9, -3, -2)
row("arange", np.arange, 0.5, 2, 0.2)
rows("eye tri", np, 3, 5, 1, np.float32)

row("logsumexp", scipy.special.logsumexp, 100 * X, 1)
row("bincount", lambda x, n: np.bincount(x[x >= 0], minlength=n)[:n], INTS.ravel(), 20)
row("bincount", lambda x, n, w: np.bincount(x, w, n), abs(INTS[0]), 60, X[0].astype(float))
row("cummax", np.maximum.accumulate, X, 1)
row("cummin", np.minimum.accumulate, INTS, 0)
row("top_k", lambda *args: tuple(lax.top_k(*args)), INTS, 5)

row("index", np.ndarray.__getitem__, CUBE, (1, ..., np.array([[0], [-1]])))
for kind, ufunc in UPDATES.items():
    row(f"index_{kind}", updated(ufunc), X, (np.array([3, 0, -1]), slice(1, 7, 2)), Y[:3, :3])
row("dynamic_slice", lax.dynamic_slice, X, [np.array(9), -5], (2, 3))
row("dynamic_update_slice", lax.dynamic_update_slice, X, Y[:2, :3], [np.array(-3), 18])

row("contract", lambda xs, *_: xs[0] @ xs[1].T, [INTS, INTS[:2]], [[700, -5], [1, -5]], [700, 1])
row("lu_factor", scipy.linalg.lu_factor, SQUARE[0])
row("solve_triangular", lambda a, b: np.linalg.solve(np.tril(a), b), SQUARE, CUBE.mT)

rows("relu leaky_relu elu sigmoid silu softplus", nn, 3 * X)
rows("softmax log_softmax", nn, X, -1)
rows("softmax", nn, X, None)
row("gelu", nn.gelu, X, True)
row("gelu", nn.gelu, X, False)
row("layer_norm", nn.standardize, X, -1)
row("rms_norm", lambda x, axis: x / np.sqrt(np.mean(x * x, axis) + 1e-5), X, 0)
row("one_hot", nn.one_hot, INTS, 20)
row("conv", LAST, IMAGE, floats(3, 2, 2, 6), (2, 1), mode="same", dilation=(1, 2), groups=2)
row("conv", LAST, IMAGE, floats(3, 3, 1, 8), (2, 2), mode="same", groups=4)
row("conv", FIRST, IMAGE, floats(5, 7, 3, 2), (1, 1), mode="valid", channels_first=True)
row("max_pool", lambda x, *_, **__: pooled(x, -np.inf, lax.max), IMAGE, (3, 2), 2, mode="same")
row("avg_pool", average_pooled, IMAGE, (3, 2), 2, mode="same")


def draws(names, *args, **kwargs):
    rows(names, random, KEY, *args, prefix="random_", **kwargs)


row("random_key", random.PRNGKey, np.array(-5, np.int32))
draws("split", (2, 3))
draws("fold_in", 9)
draws("bits normal uniform exponential gumbel laplace logistic cauchy", (5, 7))
draws("bits", (9,), np.uint8)
draws("normal", (9,), np.complex64)
draws("uniform", (9,), dtype=np.float16, minval=-2, maxval=3)
draws("randint", (40,), -3, 1000)
draws("randint", (40,), 3, 1000, np.uint8)
draws("truncated_normal", -1, 2, (9,))
draws("bernoulli", 0.3, (40,))
draws("categorical", X)
draws("permutation", 2000)
draws("permutation", X, 1)


@pytest.mark.parametrize(("name", "reference", "args", "kwargs"), ROWS)
def test_it_agrees_with_its_reference(name, reference, args, kwargs):
    assert_matches(run(name, *args, **kwargs), reference(*args, **kwargs))


def test_every_op_is_in_a_table_and_in_a_header():
    ops = set(_native.list_ops())
    through_numpy = {_functions._OP_OF.get(case.name, case.name) for case in CASES}
    assert not ops - through_numpy - {row.id for row in ROWS}
    headers = "".join(map(Path.read_text, (ROOT / "include/frit").glob("*.h")))
    assert set(re.findall(r'#define frit_(\w+)\([^#]*?"\1"', headers)) == ops


def random_index(rng, shape):
    def bound():
        return rng.choice([None, None, *range(-6, 7, 2)])

    def item(extent):
        return [
            int(rng.integers(-extent, extent)),
            slice(None),
            slice(bound(), bound(), rng.choice([None, 2, -1, -3])),
            rng.integers(-extent, extent, [(), (2,), (3, 1)][rng.integers(3)]),
        ][rng.integers(4)]

    items = [item(extent) for extent in shape]
    first, last = sorted(rng.integers(len(shape) + 1, size=2))
    items[first:last] = [...]
    if rng.integers(2):
        items.insert(rng.integers(len(items) + 1), None)
    return tuple(items)


@pytest.mark.parametrize("seed", range(100))
def test_any_index_reads_and_updates_as_in_numpy(seed):
    rng = np.random.default_rng(seed)
    x = rng.integers(-9, 9, (3, 4, 5, 2, 3))
    index, kind = random_index(rng, x.shape), list(UPDATES)[seed % len(UPDATES)]
    update = rng.integers(-9, 9, x[index].shape)
    assert_matches(run("index", x, index), x[index])
    assert_matches(run(f"index_{kind}", x, index, update), updated(UPDATES[kind])(x, index, update))


@pytest.mark.parametrize("seed", range(48))
def test_any_einsum_agrees_with_numpy(seed):
    rng = np.random.default_rng(seed)
    extents = dict(zip("abcdeF", rng.integers(1, 4, 6), strict=True))
    terms = ["".join(rng.choice(list(extents), rng.integers(4))) for _ in range(1 + seed % 12)]
    result = "".join(rng.permutation(sorted(set("".join(terms))))[: rng.integers(4)])
    subscripts = ",".join(terms) + ("->" + result if seed % 5 else "")
    operands = [rng.integers(1, 5, [extents[letter] for letter in term]) for term in terms]
    assert_matches(run("einsum", subscripts, operands), np.einsum(subscripts, *operands))


@pytest.mark.parametrize("count", [5, 20])
def test_einsum_multiplies_a_chain_from_its_thin_end(count):
    """In any other order, a product of two matrices would come first."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    subscripts = ",".join([letters[i : i + 2] for i in range(count)] + [letters[count]])
    chain = frit.jit(lambda a, x: np.einsum(subscripts, *[a] * count, x))
    text = chain.ir(floats(50, 50), floats(50))
    assert re.findall(r"frit\.dot.*-> (.*)", text) == ["tensor<50xf32>"] * count


def test_logarithms_are_exact_at_powers_of_their_base():
    assert (run("log2", 2.0 ** np.arange(-1000, 1024)) == np.arange(-1000, 1024)).all()
    assert (run("log10", 10.0 ** np.arange(-20, 23)) == np.arange(-20, 23)).all()


def test_a_permutation_of_a_numpy_integer():
    key = frit.random.key(0)
    assert_matches(frit.random.permutation(key, np.int64(5)), frit.random.permutation(key, 5))


@pytest.mark.parametrize("name", ["softmax", "log_softmax"])
def test_a_softmax_over_every_axis(name):
    assert_matches(getattr(frit.nn, name)(X, None), getattr(scipy.special, name)(X, None))
