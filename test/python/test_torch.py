"""PyTorch's CPU tensors, through DLPack. It is skipped where PyTorch is not installed."""

import numpy as np
import pytest
from support import assert_matches

import frit

torch = pytest.importorskip("torch")

X = torch.arange(6.0).reshape(2, 3)
double = frit.jit(lambda x: x + x)


@pytest.mark.parametrize("dtype", ["uint8", "int64", "float16", "bfloat16", "complex64"])
def test_each_dtype_and_layout(dtype):
    x = X.to(getattr(torch, dtype))
    for view in (x, x.T[1:], x[0].expand(2, 3), x[1, 1], x[:0]):
        got = double(view)
        assert (got.dtype.name, got.tolist()) == (dtype, (view + view).tolist())


def test_a_lazily_negated_view():
    assert_matches(double((X * 1j).conj().imag), -2 * X.numpy())


def test_out():
    out = torch.zeros(2, 3)
    assert double(X, out=out) is out
    assert out.equal(X + X)


def test_a_captured_module_is_watched_cheaply():
    layer = torch.nn.Linear(3, 2)
    function = frit.jit(lambda x: x @ layer.weight.detach().T)
    for value in (1, 2):
        torch.nn.init.constant_(layer.weight, value)
        assert_matches(function(X), X.numpy() @ np.full((3, 2), value, np.float32))
    assert len(function._get_guards()) < 100
