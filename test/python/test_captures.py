"""What a function reads from outside its arguments never goes stale."""

import array
import dataclasses
import functools
import gc
import sys
import types
import weakref

import numpy as np
import pytest
from support import assert_matches

import frit

X = np.arange(4.0)
SCALE = 2.0
TRACES = 0


def helper(x):
    return x * SCALE


def follows(function, change, *args):
    """The compiled function traces once before the change and once after, and is always right."""
    compiled = frit.jit(function)
    first = function(X, *args)
    for step in (lambda: None, change):
        step()
        compiled(X, *args)
        traces = frit.cache_info().traces
        got = compiled(X, *args)
        assert frit.cache_info().traces == traces
        assert_matches(got, function(X, *args))
    assert not np.array_equal(got, first)


@pytest.mark.parametrize(
    "function",
    [
        helper,
        lambda x: helper(x) + 1,
        lambda x: frit.jit(helper)(X) + x,
        lambda x: sum(x * SCALE for _ in range(2)),
        functools.partial(lambda inner, x: inner(x), frit.jit(helper)),
    ],
)
def test_a_rebound_global(function, monkeypatch):
    follows(function, lambda: monkeypatch.setitem(globals(), "SCALE", 3.0))


def test_a_global_that_comes_to_hide_a_builtin(monkeypatch):
    follows(lambda x: abs(x), lambda: monkeypatch.setitem(globals(), "abs", np.negative))


def test_a_rebound_closure_variable():
    shift = 1

    def rebind():
        nonlocal shift
        shift = X

    follows(lambda x: x + shift, rebind)


@pytest.mark.parametrize(
    "use",
    [
        lambda w: lambda x: x + w[0],
        lambda w: lambda x: x + np.tanh(w).sum(),
        lambda w: lambda x, w=w.T: x + w[:, 0],
        lambda w: functools.partial(lambda table, x: x + table["w"][0][0], {"w": [w]}),
        lambda w: functools.partial(lambda view, x: x + view.sum(), w[:, 1::2]),
        lambda w: functools.partial(lambda held, x: x + held()[0], weakref.ref(w)),
    ],
)
def test_an_array_changed_in_place(use):
    weights = np.ones((2, 4))
    follows(use(weights), lambda: weights.put(1, 5))


class Tensor:
    """Its memory is out of sight, as that of a type written in C is."""

    def __init__(self, memory):
        self.hidden = weakref.ref(memory)

    def __dlpack__(self, **options):
        return self.hidden().__dlpack__(**options)


def test_memory_that_is_not_numpys():
    memory, numbers = np.ones(4), array.array("d", [1, 2])
    tensor = Tensor(memory)
    follows(lambda x: x + np.from_dlpack(tensor).sum(), lambda: memory.fill(2))
    follows(lambda x: x + sum(numbers), lambda: numbers.append(3))


def test_static_dataclasses_that_are_equal_but_trace_differently():
    settings = dataclasses.make_dataclass("Settings", ["scales"], frozen=True)
    function = frit.jit(lambda x, s: 1 / (x * s.scales[0]) + x // s.scales[1], static_argnums=1)
    for scales in ((0.0, 1), (-0.0, 1)):
        assert function(1, settings(scales)) == np.copysign(np.inf, scales[0])
    function = frit.jit(lambda x, s: x * s.scales, static_argnums=1)
    assert [function(np.int8(1), settings(n)).dtype for n in (1, 1.0)] == [np.int8, float]


@pytest.mark.parametrize(
    "change",
    [
        lambda f: setattr(f, "__defaults__", (3,)),
        lambda f: setattr(f, "__kwdefaults__", {"shift": 3}),
        lambda f: f.__kwdefaults__.update(shift=3),
        lambda f: setattr(f, "__code__", (lambda x, scale, *, shift: x - scale).__code__),
    ],
)
def test_a_redefined_function(change):
    def inner(x, scale=2, *, shift=1):
        return x * scale + shift

    follows(lambda x: inner(x), lambda: change(inner))


def test_a_read_only_array_that_is_opened_again():
    weights = np.ones(4)
    weights.flags.writeable = False

    def change():
        weights.flags.writeable = True
        weights[0] = 5

    follows(lambda x: x + weights, change)


class Model:
    bias = 1.0

    def __init__(self):
        self.layers = [np.ones(4)]

    @property
    def offset(self):
        return self.bias + sum(self.layers)

    def __call__(self, x):
        return x + self.offset


@pytest.mark.parametrize(
    "change",
    [
        lambda model, patch: model.layers.append(X),
        lambda model, patch: model.layers[0].fill(3),
        lambda model, patch: setattr(model, "layers", []),
        lambda model, patch: setattr(model, "bias", 2.0),
        lambda model, patch: patch.setattr(Model, "bias", 2.0),
        lambda model, patch: patch.setattr(Model, "__call__", lambda self, x: x),
    ],
)
def test_an_objects_state(change, monkeypatch):
    model = Model()
    follows(model, lambda: change(model, monkeypatch))


def test_slots_modules_and_dicts():
    class Slotted:
        __slots__ = ("size",)

    slotted, module, table = Slotted(), types.ModuleType("settings"), {}
    slotted.size = module.size = 1

    def function(x):
        return x * slotted.size * module.size * table.get("size", 1)

    follows(function, lambda: setattr(slotted, "size", 2))
    follows(function, lambda: setattr(module, "size", 2))
    follows(function, lambda: table.update(size=2))


def test_a_static_arguments_state():
    model = Model()
    function = frit.jit(lambda x, model: model(x), static_argnums=1)
    function(X, model)
    model.bias = 7
    assert_matches(function(X, model), model(X))


def test_a_rebinding_during_the_trace(monkeypatch):
    change = functools.partial(monkeypatch.setitem, globals(), "SCALE", 3.0)
    hidden = weakref.ref(change)
    function = frit.jit(lambda x: (x * SCALE, hidden()())[0])
    assert_matches([function(X), function(X)], [X * 2, X * 3])


def test_its_own_logs_and_counters_do_not_retrace():
    log, counts, count = [], {"traces": 0}, 0

    def function(x):
        global TRACES
        nonlocal count
        TRACES += 1
        count += 1
        counts["traces"] += 1
        log.append(x.shape)
        return x

    first, second = frit.jit(function), frit.jit(function)
    for _ in range(3):
        first(X), first(X[:2]), second(X)
    assert log == [(4,), (2,), (4,)]


def test_a_dropped_function_is_collected_with_its_entries_even_in_a_cycle():
    def make():
        @frit.jit
        def function(x):
            return {function: x + len(function.__name__)}

        function(X)
        return weakref.ref(function)

    gc.collect()
    entries = frit.cache_info().entries
    reference = make()
    gc.collect()
    assert (reference(), frit.cache_info().entries) == (None, entries)


def test_static_objects_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(frit._jit, "_MOST_STATIC_OBJECTS", 8)
    function = frit.jit(lambda x, step: step(x), static_argnums=1)
    alive = weakref.WeakSet()
    for i in range(50):
        alive.add(step := lambda x, i=i: x + i)
        assert_matches(function(X, step), X + i)
    gc.collect()
    assert len(alive) <= 8


def test_constants_that_a_trace_makes_do_not_pile_up():
    function = frit.jit(lambda x: (x, np.ones(x.shape)))
    for size in range(20):
        function(np.zeros(size))
    assert len(function._get_guards()) < 5


def imports_a_module(x):
    import frit_settings.inner

    return x * frit_settings.inner.scale


def imports_a_name(x):
    from frit_settings.inner import scale

    return x * scale


@pytest.mark.parametrize("function", [imports_a_module, imports_a_name])
def test_an_import_inside_the_function(function, monkeypatch):
    outer, inner = types.ModuleType("frit_settings"), types.ModuleType("frit_settings.inner")
    outer.inner, inner.scale = inner, 2.0
    for module in (outer, inner):
        monkeypatch.setitem(sys.modules, module.__name__, module)
    follows(function, lambda: setattr(inner, "scale", 3.0))
