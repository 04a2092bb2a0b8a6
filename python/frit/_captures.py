"""Finding what a function reads from outside its arguments, so that a change to it is noticed.

The search starts from the function's code. It follows globals, imports, closure cells, defaults,
containers and the attributes that any code it has met names, and makes a guard for each step.
"""

import array
import contextlib
import dis
import functools
import importlib.util
import sys
import types
import weakref
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._arrays import NUMBERS, Array, as_array, owner_of
from ._native import Error
from ._scope import Scope, is_open
from ._variable import Variable

ITEM, CELL, ATTRIBUTE, MEMBERS, CONTENT, DEFINITION = range(6)  # as in native/guards.c

Guard = tuple[int, Any, Any, Any]  # kind, holder, key, expected

# Their state is not the user's to rebind, and would cost every call a long check.
_LIBRARIES = sys.stdlib_module_names | {"frit", "jax", "ml_dtypes", "numpy", "scipy", "torch"}
_PLAIN = frozenset([*NUMBERS, str, bytes, type(None), type(NotImplemented), np.ufunc])
_MUTATORS = frozenset(["add", "append", "appendleft", "extend", "insert", "setdefault", "update"])
_ANY_CONTAINER = "[]"  # stands among the names of variables
_WRAPPERS = {
    functools.partial: ("func", "args", "keywords"),
    types.MethodType: ("__func__", "__self__"),
    types.BuiltinMethodType: ("__self__",),
    property: ("fget",),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
}


class _Names(NamedTuple):
    globals: frozenset[str]
    attributes: frozenset[str]
    stored: frozenset[str]
    imports: frozenset[str]  # a relative one starts with its dots


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _instructions(constant)


def _imports_in(steps: list[tuple[str, Any]]) -> Iterator[str]:
    """An import's level and its list of names are the two constants before it."""
    for i, (opname, name) in enumerate(steps):
        if opname == "IMPORT_NAME":
            module, members = "." * steps[i - 2][1] + name, steps[i - 1][1] or ()
            yield from (module, name.partition(".")[0] or module)
            yield from (f"{module}.{member}" if name else module + member for member in members)


@functools.lru_cache(maxsize=1024)
def _names_in(code: types.CodeType) -> _Names:
    steps = [(i.opname, i.argval) for i in _instructions(code) if i.opname != "EXTENDED_ARG"]

    def among(*opnames: str) -> frozenset[str]:
        return frozenset(name for opname, name in steps if opname in opnames and type(name) is str)

    # A constant may be a name for getattr.
    attributes = among("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM", "LOAD_CONST")
    stored = among("STORE_GLOBAL", "STORE_DEREF", "STORE_ATTR")
    if attributes & _MUTATORS or any(opname == "STORE_SUBSCR" for opname, _ in steps):
        stored |= {_ANY_CONTAINER}
    return _Names(
        among("LOAD_GLOBAL", "LOAD_NAME"), attributes, stored, frozenset(_imports_in(steps))
    )


def _is_library(module: Any) -> bool:
    return isinstance(module, str) and module.partition(".")[0] in _LIBRARIES


class _Memory(NamedTuple):
    """An array that is not NumPy's, for a guard. It is exported anew, since it may have moved."""

    owner: Any

    def __call__(self) -> Array | None:
        with contextlib.suppress(BufferError, Error, ValueError):
            return as_array(getattr(self.owner, "detach", lambda: self.owner)())
        return None


def _has_memory(kind: type) -> bool:
    is_tensor = hasattr(kind, "__dlpack__") and not kind.__module__.startswith("jax")
    return is_tensor or issubclass(kind, array.array | bytearray | memoryview)


def guard_key(guard: Guard) -> tuple[int, int, Any]:
    """Guards with one key watch the same thing."""
    kind, holder, key, expected = guard
    if isinstance(holder, _Memory):
        holder = holder.owner
    return kind, id(expected if isinstance(holder, types.MappingProxyType) else holder), key


def is_spent(guard: Guard) -> bool:
    """Whether it watches an array that is gone."""
    return guard[0] == CONTENT and isinstance(guard[1], weakref.ref) and guard[1]() is None


class Captures:
    """What some objects can reach, as it is now."""

    def __init__(self, roots: Iterable[Any]) -> None:
        self.has_live_tracer = False
        self._guards: dict[tuple[int, int, Any], Guard] = {}
        self._labels: dict[tuple[int, int, Any], str] = {}  # of the guards on variables
        self._seen: dict[int, Any] = {}
        self._namespaces: dict[int, Any] = {}  # vars() of a class is a new proxy each time
        self._queue = deque(roots)
        self._objects: list[Any] = []  # whose attributes matter if any code names them
        self._attributes = {"__wrapped__", "_derivative_rules"}
        self._stored: set[str] = set()
        while self._queue:
            while self._queue:
                self._visit(self._queue.popleft())
            for thing in self._objects:
                self._visit_attributes(thing)

    def guards_after(self, scope: Scope) -> list[Guard]:
        """The guards for a finished trace, without those on its own logs and counters."""
        found = {id(owner_of(x)) for x in self._seen.values() if issubclass(type(x), np.ndarray)}
        for reference in scope.constants:
            if (constant := reference()) is not None and id(constant) not in found:
                self._guard(CONTENT, reference)
        return [guard for key, guard in self._guards.items() if not self._is_own_state(key, guard)]

    def _is_own_state(self, key: tuple[int, int, Any], guard: Guard) -> bool:
        could_write = guard[0] < CONTENT and self._labels.get(key, _ANY_CONTAINER) in self._stored
        return could_write and not _native.check_guard(guard)

    def _guard(self, kind: int, holder: Any, key: Any = None, label: str | None = None) -> None:
        if (kind, id(holder), key) in self._guards:
            return
        guard = self._guards[kind, id(holder), key] = _native.make_guard(kind, holder, key)
        if label is not None:
            self._labels[kind, id(holder), key] = label
        self._queue.append(guard[3])

    def _visit(self, thing: Any) -> None:
        kind = type(thing)
        if kind in _PLAIN or id(thing) in self._seen:
            return
        self._seen[id(thing)] = thing
        if issubclass(kind, np.ndarray):
            self._guard(CONTENT, thing)
        elif _has_memory(kind):
            self._guard(CONTENT, _Memory(thing))
        elif issubclass(kind, Variable):
            self.has_live_tracer |= is_open(thing._scope)
        elif kind is types.FunctionType:
            self._visit_function(thing)
        elif kind in _WRAPPERS:
            self._queue.extend(getattr(thing, name) for name in _WRAPPERS[kind])
        elif not (kind is types.ModuleType and _is_library(thing.__name__)):
            self._visit_container(thing)
            self._objects.append(thing)

    def _visit_container(self, thing: Any) -> None:
        if isinstance(thing, tuple | frozenset):
            self._queue.extend(thing)
        elif isinstance(thing, list | set | deque | dict):
            self._guard(MEMBERS, thing)
        if isinstance(thing, dict):
            for key in list(thing):
                self._guard(ITEM, thing, key)

    def _visit_function(self, function: types.FunctionType) -> None:
        code = function.__code__
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        if _is_library(function.__globals__.get("__name__")):
            self._queue.extend(_native.make_guard(CELL, cell, None)[3] for _, cell in cells)
            self._queue.append(function.__defaults__)
            return
        for name, cell in cells:
            self._guard(CELL, cell, label=name)
        names = _names_in(code)
        self._attributes |= names.attributes
        self._stored |= names.stored
        for name in names.globals:
            self._guard(ITEM, function.__globals__, name, name)
        for name in names.imports:
            self._visit_import(name, function.__globals__.get("__package__"))
        self._guard(DEFINITION, function)
        self._objects.append(function)

    def _visit_import(self, name: str, package: str | None) -> None:
        """A module that the trace itself is the first to import is watched from the next trace."""
        with contextlib.suppress(ImportError):
            name = importlib.util.resolve_name(name, package)
            if not _is_library(name):
                self._guard(ITEM, sys.modules, name, name)

    def _visit_attributes(self, thing: Any) -> None:
        try:
            own = {} if isinstance(thing, type) else object.__getattribute__(thing, "__dict__")
        except AttributeError:
            own = {}
        # A library's __getattr__ may look anywhere, as that of PyTorch's modules does.
        is_opaque = _is_library(getattr(getattr(type(thing), "__getattr__", None), "__module__", 0))
        for name in list(own) if is_opaque else self._attributes & own.keys():
            self._guard(ITEM, own, name, name)
        for base in (thing if isinstance(thing, type) else type(thing)).__mro__:
            if not _is_library(base.__module__):
                self._visit_class(thing, base)

    def _visit_class(self, thing: Any, base: type) -> None:
        namespace = self._namespaces.setdefault(id(base), vars(base))
        for name, member in list(namespace.items()):
            is_operator = name.startswith("__") and isinstance(member, types.FunctionType)
            if is_operator or name in self._attributes:
                self._guard(ITEM, namespace, name, name)
                # A slot, or a default that the instance may come to override.
                is_data = isinstance(member, types.MemberDescriptorType) or not hasattr(
                    type(member), "__get__"
                )
                if is_data and not isinstance(thing, type):
                    self._guard(ATTRIBUTE, thing, name, name)
