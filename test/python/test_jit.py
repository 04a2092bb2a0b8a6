"""frit.jit: arguments, results and errors."""

import collections
import dataclasses
import inspect

import ml_dtypes
import numpy as np
import pytest
from support import assert_matches

import frit

X = np.linspace(-2, 2, 24, dtype=np.float32).reshape(4, 6)
Pair = collections.namedtuple("Pair", "left right")


def agrees(function, *args, **kwargs):
    assert_matches(frit.jit(function)(*args, **kwargs), function(*args, **kwargs))


def traces_during(*calls):
    before = frit.cache_info().traces
    for call in calls:
        call()
    return frit.cache_info().traces - before


@pytest.mark.parametrize(
    "function",
    [
        lambda x: (-x + 1) * (2 - x) / (x**2 + 1) // 0.25 % 3,
        lambda x: (x @ x.T, X.T @ x, X + x, np.float64(2) * x, x + [1] * 6),
        lambda x: ((x > 0) & ~(x >= 1) | (x == -2) ^ (x != 0), abs(x) < 1, +x <= 0),
        lambda x: (x.astype(int) << 2 >> 1, divmod(x, 0.75), x.view(np.int32)),
        lambda x: (x.reshape(2, -1).mT, x.reshape((3, 8)).transpose(1, 0), x.flatten(), x.real),
        lambda x: (x.sum(0), x.max(axis=1, keepdims=True), x.std(), x.clip(0, 1), x.dot(x.T)),
        lambda x: (len(x), x.size, x.ndim, x.nbytes, [row.argmax() for row in x], sum(x)),
        lambda x: (x[1], x[-1, 2], x[::-1, 1:5:2], x[..., None, 0], x[9:], x[np.int8(1)]),
        lambda x: (x[[0, 2]], x[[0, 1], [2, 3]], x[:, x.argmin(1)], x[X > 0], x[[]]),
        lambda x: (np.add.reduce(x), np.maximum.accumulate(x, 1), np.multiply.outer(x[0], x[1])),
        lambda x: np.stack([frit.asarray([x[0, 0], 1.0]), frit.asarray([[x[1, 1], x[2, 2]]])[0]]),
    ],
)
def test_operators_methods_and_indexing_are_numpys(function):
    got = frit.jit(function)(X)
    assert_matches(got, function(X))


def test_arguments_and_results_nest():
    def function(pair, table, *, more):
        ordered = collections.OrderedDict(z=table["b"][0], a=pair.left)
        return {"sum": Pair(pair.left + more, None), 3: [ordered, ()], "constant": 2}

    agrees(function, Pair(X, None), {"b": [X + 1], "a": ()}, more=X[0])


def test_dicts_keep_their_order():
    stack = frit.jit(lambda table: np.stack(list(table.values())))
    assert stack({"a": X, "b": -X})[0, 0, 0] == -stack({"b": -X, "a": X})[0, 0, 0]


def test_each_signature_has_its_own_nesting_of_results():
    split = frit.jit(lambda x: x if x.ndim == 1 else list(x))
    for x in (X, X[0], X[:1], X):
        assert_matches(split(x), split.__wrapped__(x))
    assert frit.jit(lambda x: None)(X) is None


def test_python_numbers_are_weak_run_time_values():
    def function(x, rate, count, flag):
        return x * (1 - rate / 2) + count, x * np.exp(rate), x * (flag + flag), count * 1j

    compiled = frit.jit(function)
    for numbers in ((0.5, 3, True), (0.25, -4, False)):
        assert_matches(compiled(X, *numbers), function(X, *numbers))
    assert traces_during(lambda: compiled(X, 9.0, 1, True)) == 0
    assert_matches(compiled(X, np.float64(0.5), 3, True), function(X, np.float64(0.5), 3, True))


def test_static_arguments_by_position_or_name():
    @frit.jit(static_argnums=1, static_argnames="how")
    def function(x, axis, how=np.sum):
        return how(x, axis)

    assert_matches(function(X, axis=1, how=np.max), X.max(1))
    assert_matches(function(X, 0, np.min), X.min(0))
    with pytest.raises(frit.Error, match="must be hashable"):
        function(X, [0])
    with pytest.raises(frit.Error, match="no argument 'axes'"):
        frit.jit(function.__wrapped__, static_argnames="axes")


@pytest.mark.parametrize(
    ("values", "entries"),
    [
        ((0.0, -0.0), 2),
        ((float("nan"), float("nan")), 1),
        ((1, 1.0, True, "1", (1,), (1.0,)), 6),
        ((np.float32(0), np.float32(-0.0), np.int32(0), 2**70, 2**70 + 0), 4),
    ],
)
def test_static_arguments_are_told_apart_by_type_and_bits(values, entries):
    function = frit.jit(lambda x, setting: x, static_argnums=1)
    assert traces_during(*(lambda value=value: function(X, value) for value in values)) == entries


def test_a_method_with_a_static_self():
    @dataclasses.dataclass(frozen=True)
    class Scale:
        factor: float

        @frit.jit(static_argnums=0)
        def apply(self, x):
            return x * self.factor

    assert_matches([Scale(2).apply(X), Scale(3).apply(X)], [X * 2, X * 3])


def test_any_layout_of_input():
    unaligned = np.frombuffer(b"\0" + X.tobytes(), np.float32, offset=1).reshape(X.shape)
    layouts = (X[::-1], X.T, X[:, ::2], np.broadcast_to(X[0], (5, 6)), unaligned, X.astype(">f4"))
    for x in (*layouts, X[:0], X[0, 0], X.astype(ml_dtypes.bfloat16)):
        np.testing.assert_array_equal(frit.jit(lambda x: x + x)(x), x + x, strict=True)


def test_many_arguments_and_results():
    agrees(
        lambda numbers, arrays: [n * a for n, a in zip(numbers, arrays, strict=True)],
        [*range(70)],
        [X] * 70,
    )


@pytest.mark.parametrize("size", [3, 100_000])
def test_results_are_the_callers_own(size):
    x = np.ones(size)
    function = frit.jit(lambda x: (x, x + 1))
    same, first = function(x)
    same[:] = 5
    function(x * 2)
    del function
    frit.clear_cache()
    assert_matches((x, first), (np.ones(size), np.full(size, 2.0)))


def test_dlpack_goes_in_without_a_copy():
    class Foreign:
        def __init__(self, array):
            self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__

    x = X.copy()
    assert np.shares_memory(frit.asarray(Foreign(x)), x)
    assert_matches(frit.jit(lambda x: x * 2)(Foreign(x.T)), X.T * 2)


def test_out():
    function = frit.jit(lambda x: {"twice": x * 2, "flipped": x[::-1]})
    x, twice = X.copy(), np.zeros((6, 4), np.float32).T
    out = {"flipped": x, "twice": twice}
    assert function(x, out=out) is out
    assert_matches((twice, x), (X * 2, X[::-1]))
    assert_matches(frit.jit(lambda x, out: x + out)(X, out=1), X + 1)


@pytest.mark.parametrize(
    "out",
    [np.zeros((4, 6)), X[0].copy(), np.broadcast_to(X, X.shape), (X, X), 1.0, X.astype(">f4")],
)
def test_a_wrong_out_is_refused(out):
    with pytest.raises(frit.Error):
        frit.jit(lambda x: x * 2)(X, out=out)


def test_a_nested_call_joins_the_trace():
    inner = frit.jit(lambda x, y: x * y)
    outer = frit.jit(lambda x: inner(x, 2) + frit.jit(lambda y: x + y)(X))
    assert_matches(outer(X + 1), (X + 1) * 3 + X)


def test_ir_reads_back():
    function = frit.jit(lambda x, scale: np.tanh(x) * scale + X)
    text = function.ir(X, scale=2.0)
    assert "frit.tanh" in text
    assert_matches(frit.parse(text)(X, 3.0), function(X, 3.0))
    assert "digraph" in function.emit("dot", X, 2.0)


@pytest.mark.parametrize(
    ("function", "advice"),
    [
        (lambda x: x if x.sum() > 0 else -x, "frit.cond"),
        (lambda x: [x for _ in range(x.argmax())], "frit.fori_loop"),
        (lambda x: float(x[0, 0]), "static_argnums"),
        (lambda x: np.asarray(x), "frit.asarray"),
        (lambda x: X[x.argmax(0)], "frit.asarray"),
        (lambda x: x[: x.argmax()], "frit.dynamic_slice"),
        (lambda x: x.sum(x.argmax()), "static_argnums"),
        (lambda x: x[x > 0], "where"),
        (lambda x: np.unique(x), "np.where"),
        (lambda x: np.unwrap(x), "np.unwrap cannot be traced"),
        (lambda x: x.nonzero(), "np.where"),
        (lambda x: f"{x[0]:.2f}", "no data"),
        (lambda x: np.var(x, correction=1), "`correction`; use ddof"),
        (lambda x: np.dot(x, x, out=x), "out"),
        (lambda x: np.gcd(x, x), "gcd"),
        (lambda x: x.astype(str), "no dtype"),
        (lambda x: x + x.T, r"cannot broadcast f32\[4,6\] with f32\[6,4\]"),
    ],
)
def test_a_mistake_names_the_users_line_and_a_way_out(function, advice):
    place = f"test_jit.py:{function.__code__.co_firstlineno}: "
    with pytest.raises(frit.Error, match=f"{place}.*{advice}"):
        frit.jit(function)(X)


@pytest.mark.parametrize(
    "argument",
    [object(), np.array(["a"]), np.ma.array(X), np.zeros((1,) * 17), 2**70, np.longdouble(1)],
)
def test_what_is_not_an_array_is_refused(argument):
    with pytest.raises(frit.Error):
        frit.jit(lambda x: x)(argument)


def test_an_argument_that_holds_itself_is_an_error():
    endless = []
    endless.append(endless)
    with pytest.raises(RecursionError):
        frit.jit(lambda x: x)(endless)


def test_an_exception_passes_through_and_is_not_cached():
    errors = [KeyError("mine")]

    @frit.jit
    def function(x):
        if errors:
            raise errors[0]
        return x

    with pytest.raises(KeyError) as caught:
        function(X)
    assert caught.value is errors.pop()
    assert_matches(function(X), X)


def test_a_tracer_that_escapes_is_an_error():
    escaped = []
    frit.jit(lambda x: escaped.append(x))(X)
    with pytest.raises(frit.Error, match="after its trace ended"):
        escaped[0] + 1
    with pytest.raises(frit.Error, match="trace"):
        frit.jit(lambda x: x + escaped[0])(X)


def test_eviction_and_counts():
    function = frit.jit(lambda x: x + 1)
    assert traces_during(lambda: function(X), frit.clear_thread_cache, lambda: function(X)) == 1
    assert traces_during(function.evict, lambda: function(X)) == 1
    assert traces_during(frit.clear_cache, lambda: function(X)) == 1
    before = frit.cache_info()
    function(X)
    assert (frit.cache_info().hits, before.entries) == (before.hits + 1, 1)


def test_it_looks_like_the_function():
    @frit.jit
    def layer(x, w=1):
        """Mine."""

    assert (layer.__name__, layer.__doc__, str(inspect.signature(layer))) == (
        "layer",
        "Mine.",
        "(x, w=1)",
    )


def test_ops_beyond_numpy_work_in_and_out_of_a_trace():
    special = pytest.importorskip("scipy.special")

    def ours(x):
        return (
            frit.erf(x),
            frit.nn.softmax(x),
            frit.logsumexp(x, 0),
            frit.dynamic_slice(x, (1, 2), [2, 2]),
        )

    want = special.erf(X), special.softmax(X, -1), special.logsumexp(X, 0), X[1:3, 2:4]
    assert_matches(ours(X), want)
    assert_matches(frit.jit(ours)(X), want)
    agrees(lambda x: (special.erfc(x), special.expit(x), special.gammaln(abs(x) + 3)), X)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: np.less(x, 0.5, dtype=bool),
        lambda x: np.less(x, x[::-1], dtype="?"),
        lambda x: np.abs(x + 1j, dtype=np.float32),
        lambda x: np.add(x, 0.1, dtype=np.float64),
        lambda x: np.sqrt(abs(x).astype(np.int8), dtype=np.float32),
    ],
)
def test_a_ufunc_takes_the_dtype_of_its_result(function):
    agrees(function, X)


def test_a_dtype_that_numpy_refuses_is_refused():
    with pytest.raises(frit.Error, match="add cannot give int32"):
        frit.jit(lambda x: np.add(x, x, dtype=np.int32))(X)


@pytest.mark.parametrize(
    "function",
    [
        np.dot,
        np.inner,
        np.outer,
        np.kron,
        lambda x, y: np.array_equal(x[0] * 0 + 0.1, y),
        lambda x, y: np.searchsorted(x * 0 + 0.1, y, "right"),
        lambda x, y: np.tensordot(x, y, 0),
        lambda x, y: np.hstack([x, y]),
        lambda x, y: np.stack([x[0], y]),
        lambda x, y: np.einsum("i,->i", x, y),
    ],
)
def test_a_number_is_not_weak_where_numpy_makes_an_array_of_it(function):
    agrees(function, X[0], 0.1)
    agrees(lambda x: function(x, 0.1), X[0])


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.int32, np.int64, np.uint64])
@pytest.mark.parametrize("bounds", [(-3, 3), (2, 300), (-(2**40), 2**40)])
def test_a_bound_past_the_dtype_clips_nothing(dtype, bounds):
    agrees(np.clip, np.array([0, 1, 100, 127], dtype), *bounds)


def test_hsplit_takes_numpys_keyword():
    agrees(lambda x: np.hsplit(x, indices_or_sections=2), X)


def test_static_named_tuples_differ_by_the_types_in_them():
    scaled = frit.jit(lambda x, pair: x * pair.left, static_argnums=1)
    for number in (1, 1.0):
        assert_matches(scaled(np.arange(3), Pair(number, 0)), np.arange(3) * number)


def test_tracing_again_keeps_one_template_of_the_results():
    paired = frit.jit(lambda x: Pair(x, x))
    for _ in range(3):
        assert_matches(paired(X), Pair(X, X))
        paired.evict()
    assert len(paired._templates) == 1
