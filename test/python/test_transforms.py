"""How the transforms are called, what they refuse, and what their graphs cost."""

import re
import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import assert_matches

import frit

X = np.linspace(0.5, 2, 6).reshape(2, 3)
IMPORTED = """func.func public @main(%x: tensor<f64>) -> tensor<f64> {
  %y = stablehlo.sine %x : tensor<f64>
  return %y : tensor<f64>
}"""


def loss(parameters, x, scale=1.0):
    return scale * np.sum(parameters["w"] * x**2 + parameters["b"][0]), {"mean": x.mean()}


def test_gradients_nest_as_their_arguments_do():
    parameters = {"w": X + 1, "b": (2.0, X)}
    both = frit.value_and_grad(loss, (0, -1), has_aux=True)
    (value, aux), (by_parameters, by_x) = both(parameters, X, scale=2)
    assert_allclose([value, aux["mean"]], [loss(parameters, X, 2)[0], X.mean()])
    assert_allclose(by_parameters["w"], 2 * X**2)
    assert_allclose(by_parameters["b"][0], 12)
    assert_array_equal(by_parameters["b"][1], np.zeros_like(X))
    assert_allclose(by_x, 4 * (X + 1) * X)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_gradients_keep_their_dtype(dtype):
    gradient = frit.grad(lambda x: np.sum(np.tanh(x @ x.T * 0.125), dtype=np.float64))
    found = gradient(X.astype(dtype))
    assert found.dtype == dtype
    assert_allclose(found, gradient(X), 8 * np.finfo(dtype).eps)


def test_derivatives_of_any_order():
    function = np.sin
    for expected in [np.cos(1), -np.sin(1), -np.cos(1), np.sin(1), np.cos(1)]:
        function = frit.grad(function)
        assert_allclose(function(1.0), expected)


def test_an_inner_derivative_holds_outer_values_constant():
    assert frit.grad(lambda x: x * frit.grad(lambda y: x + y)(x))(3.0) == 1


@pytest.mark.parametrize("wrap", [frit.jit, lambda function: function])
def test_a_pullback_can_be_used_again(wrap):
    def twice(x):
        y, pullback, aux = frit.vjp(lambda x: (np.exp(x), x.sum()), x, has_aux=True)
        return pullback(y)[0], pullback(np.ones(x.shape))[0], aux

    assert_allclose(wrap(twice)(X)[:2], [np.exp(2 * X), np.exp(X)])


def test_jvp_passes_out_aux():
    found = frit.jvp(lambda x: (x * x, {"next": x + 1}), [3.0], [1], has_aux=True)
    assert found == (9, 6, {"next": 4})


def test_axes_nest_as_the_top_of_the_arguments_do():
    def function(pair, count, *, shift):
        return {"sum": pair["a"] + pair["b"][:count] + shift, "same": pair["b"]}

    mapped = frit.vmap(function, ({"b": None, "a": 1}, None), {"sum": -1, "same": None})
    found = mapped({"a": X, "b": np.arange(4.0)}, 2, shift=X[0])
    assert_array_equal(found["sum"], X + np.arange(2.0)[:, None] + X[0])
    assert_array_equal(found["same"], np.arange(4.0))


@pytest.mark.parametrize("size", [0, 1])
def test_a_batch_may_be_empty(size):
    def function(x, i):
        return frit.while_loop(lambda c: c < 9, lambda c: c + x[i] @ x[0], 0.0)

    found = frit.vmap(function)(np.ones((size, 2, 2)), np.ones(size, int))
    assert_array_equal(found, np.full(size, 10.0))


def test_random_numbers_and_imported_programs_can_be_mapped():
    keys = frit.random.split(frit.random.key(0), 3)
    rows = [frit.random.normal(key, (2,)) for key in keys]
    assert_array_equal(frit.vmap(lambda key: frit.random.normal(key, (2,)))(keys), rows)
    assert_allclose(frit.vmap(frit.parse(IMPORTED))(X[0]), np.sin(X[0]))


def test_repeated_places_in_a_scatter():
    """JAX leaves these undefined. Here the last write wins."""
    places, x, updates = np.array([1, 0, 1]), np.array([2.0, 3, 5]), np.array([7.0, 11, 0])
    by_x, by_updates = frit.grad(lambda x, u: x.at[places].set(u).sum(), (0, 1))(x, updates)
    assert_array_equal([by_x, by_updates], [[0, 0, 1], [0, 1, 1]])
    by_x, by_updates = frit.grad(lambda x, u: x.at[places].multiply(u).sum(), (0, 1))(x, updates)
    assert_array_equal([by_x, by_updates], [[11, 0, 1], [0, 2, 21]])


@pytest.mark.parametrize("scale", [1, 1 + 2j])
def test_the_gradient_of_a_determinant_is_the_cofactors_at_any_rank(scale):
    rows = np.array([[1.0, 2, 4], [0, 2, 1], [4, 1, 2], [0, 0, 0]]) * scale
    stack = rows[[[0, 1, 2], [0, 0, 1], [3, 1, 2], [1, 1, 1], [3, 3, 3]]]
    cofactors = np.cross(np.roll(stack, -1, 1), np.roll(stack, -2, 1))
    assert_allclose(frit.grad(lambda a: np.linalg.det(a).real.sum())(stack), cofactors, atol=1e-12)


def test_a_rule_gets_the_arguments_that_are_not_differentiated():
    clipped = frit.custom_vjp(lambda limit, x, y=0.0: x + y, nondiff_argnums=(0,))
    clipped.defvjp(lambda _, x, y: (x + y, None), lambda limit, _, c: (np.minimum(c, limit), None))
    assert clipped(2, 1.0) == 1
    assert frit.grad(lambda x: 5 * clipped(2, x, y=x))(1.0) == 2


def test_a_rule_may_call_its_function_on_other_arguments():
    sine = frit.custom_jvp(np.sin)
    sine.defjvp(lambda x, t: (sine(*x), t[0] * sine(x[0] + np.pi / 2)))
    assert_allclose(frit.grad(frit.grad(sine))(1.0), -np.sin(1))


def test_a_change_to_what_a_rule_reads_is_seen():
    slope = np.array(2.0)
    same = frit.custom_jvp(lambda x: x)
    same.defjvp(lambda x, t: (x[0], slope * t[0]))
    gradient = frit.jit(frit.grad(same))
    assert gradient(1.0) == 2
    slope = np.array(3.0)
    assert gradient(1.0) == 3


def with_jvp(function, rule):
    custom = frit.custom_jvp(function)
    custom.defjvp(rule)
    return custom


def with_vjp(backward):
    custom = frit.custom_vjp(np.sin)
    custom.defvjp(lambda x: (np.sin(x), None), lambda _, c: backward(c))
    return custom


MISTAKES = {
    r"grad: the result must be a float scalar, not f64\[2,3\]": lambda: frit.grad(np.sin)(X),
    r"grad: the result must be a float scalar, not c128": lambda: frit.grad(np.sin)(1j),
    r"grad: input 0 is i64": lambda: frit.grad(np.sin)(1),
    r"jvp: tangent 0 is f64\[3\], but its value is f64\[2,3\]": lambda: frit.jvp(
        np.sin, [X], [X[0]]
    ),
    r"vmap: .* inputs 0 and 1 have the extents \[2,3\]": lambda: frit.vmap(np.add)(X, X.T),
    r"vmap: f64\[2,3\] has no axis 2": lambda: frit.vmap(np.sin, 2)(X),
    r"vmap: result 0 differs across the batch": lambda: frit.vmap(np.sin, 0, None)(X),
    r"while: reverse-mode": lambda: frit.grad(
        lambda x: frit.while_loop(lambda c: c < 9, np.exp, x)
    )(1.0),
    r"cannot differentiate an imported .* export the gradient": lambda: frit.grad(
        frit.parse(IMPORTED)
    )(1.0),
    r"svd: has no derivative rule": lambda: frit.grad(lambda x: np.linalg.svd(x)[0].sum())(X),
    r"jvp: a function with a custom VJP": lambda: frit.jvp(with_vjp(lambda c: (c,)), [X], [X]),
    r"custom_vjp: cotangent 0 is f64\[3\]": lambda: frit.vjp(with_vjp(lambda c: (c[0],)), X),
    r"mul: a custom JVP rule must be linear": lambda: frit.grad(
        with_jvp(np.sin, lambda x, t: (x[0], t[0] * t[0]))
    )(1.0),
    r"a function with a custom rule uses a value that is being": lambda: frit.grad(
        lambda y: with_jvp(lambda x: x * y, lambda x, t: (x[0], t[0]))(y)
    )(1.0),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_mistakes_have_a_cause_and_a_place(message):
    with pytest.raises(frit.Error, match=rf"test_transforms.py:\d+: {message}"):
        MISTAKES[message]()


def test_what_is_held_constant_needs_no_rule():
    def function(x):
        loop = frit.while_loop(lambda c: c < 9, lambda c: c * 2, x)
        return x * (frit.parse(IMPORTED)(frit.stop_gradient(x)) + frit.stop_gradient(loop))

    assert_allclose(frit.grad(function)(1.0), np.sin(1) + 16)


def graph_of(function, *arguments):
    return frit.jit(function).emit("graph", *arguments)


def test_a_scan_saves_only_what_changes_from_step_to_step():
    def function(w, xs):
        def step(carry, x):
            h, fixed = carry
            return (np.tanh(np.exp(w).T @ (fixed @ h) * x), fixed), None

        return frit.scan(step, (np.ones(5), w), xs)[0][0].sum()

    graph = graph_of(frit.grad(function), np.eye(5), np.ones((11, 5)))
    assert set(re.findall(r"tensor<11x[\dx]*", graph)) == {"tensor<11x5x"}


def test_the_gradient_of_a_convolution_stores_no_windows():
    x, kernel = np.ones((2, 8, 8, 4)), np.ones((3, 3, 4, 5))
    graph = graph_of(frit.grad(lambda x: frit.nn.conv(x, kernel, 1, 1).sum()), x)
    assert re.findall(r"frit\.dot.*-> tensor<(\w+)>", graph) == ["2x8x8x4xf64"]


def test_the_gradient_of_updates_in_a_loop_is_linear_in_their_number():
    """Work on the whole array at each step would take hours."""
    n = 1_000_000

    def function(a, b):
        def step(i, a):
            return a.at[i + 1].set(frit.cond(i % 2, lambda: a[i] + b[i], lambda: a[i] - b[i]))

        return frit.fori_loop(0, n - 1, step, a)[-1]

    by_a, by_b = frit.grad(function, (0, 1))(np.ones(n), np.ones(n))
    assert_array_equal(by_a, np.arange(n) == 0)
    assert_array_equal(by_b[:-1], np.resize([-1, 1], n - 1))


def test_updates_in_deeply_nested_branches():
    def chain(depth, i, a):
        if not depth:
            return a
        return frit.cond(i == depth, lambda: a.at[i].add(a[i - 1]), lambda: chain(depth - 1, i, a))

    total = frit.grad(lambda a: frit.fori_loop(1, 999, lambda i, a: chain(24, i, a), a).sum())
    assert_array_equal(total(np.ones(1000)), np.maximum(25 - np.arange(1000), 1))


def test_the_gradient_of_a_million_small_steps():
    turn = np.array([[0.0, 1, 0], [0, 0, 1], [1, 0, 0]])
    gradient = frit.grad(lambda x: frit.fori_loop(0, 10**6, lambda _, x: x @ turn, x)[0, 0])
    assert_array_equal(gradient(np.eye(3)), np.outer([1, 0, 0], turn[:, 0]))


def test_a_long_program_is_transformed_on_a_small_stack():
    def recurrence(x, y):
        for _ in range(5000):
            x, y = x + 1e-3 * y, y - 1e-3 * x
        return x

    found, usual = [], threading.stack_size(256 << 10)
    try:
        thread = threading.Thread(target=lambda: found.append(frit.vmap(frit.grad(recurrence))(*X)))
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert_allclose(found, [[recurrence(1, 0)] * 3])


def test_stop_gradient_keeps_the_nesting():
    def product(x):
        held = frit.stop_gradient({"pair": (x, x.sum())})["pair"]
        return np.sum(x * held[0] * held[1])

    assert_allclose(frit.grad(product)(X), X * X.sum())


@pytest.mark.parametrize("name", ["jacfwd", "jacrev", "hessian"])
@pytest.mark.parametrize("argnums", [0, (1, 0)])
def test_jacobians_are_jaxs(name, argnums):
    jax = pytest.importorskip("jax")

    def function(p, x):
        return {"each": (p["w"] @ x) ** 2 * p["b"], "total": (x**3).sum()}

    x = np.arange(1, 4, dtype=np.float32)
    args = {"b": np.float32(2), "w": np.stack([x, 5 - x])}, x
    want = jax.tree.map(np.asarray, getattr(jax, name)(function, argnums)(*args))
    assert_matches(getattr(frit, name)(function, argnums)(*args), want)


def test_a_polynomial_of_powers_has_a_slope_at_zero():
    assert frit.grad(lambda x: (np.array([5, 3, 7]) * x ** np.arange(3)).sum())(0.0) == 3
