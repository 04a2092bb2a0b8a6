"""Python functions, compiled."""

import functools
import inspect
import itertools
import types
from collections.abc import Callable, Hashable, Iterable
from typing import Any, overload

import numpy as np

from . import _native
from ._arrays import mistake
from ._captures import Captures, Guard, guard_key, is_spent
from ._function import Function, refuse_traced_out
from ._integers import passes
from ._native import Value
from ._scope import Scope, current_scope
from ._tracer import Tracer, value_of
from ._tree import leaves, rebuild, template_of

_MOST_STATIC_POSITIONS = 64  # the extension keeps them as bits
_MOST_STATIC_OBJECTS = 4096  # past this many, a function starts afresh and lets go of them

_numbers = itertools.count()  # for epochs and static objects; none is ever reused


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter] | None:
    """None if it may take any."""
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:
        return None


def _find_statics(
    parameters: list[inspect.Parameter] | None, positions: set[int], names: set[str]
) -> tuple[set[int], set[str]]:
    """An argument that is static by position is so by name too, and the other way round."""
    kinds = {p.kind for p in parameters or ()}
    ordered = [p.name for p in parameters or () if p.kind <= p.POSITIONAL_OR_KEYWORD]
    takes_more = parameters is None or inspect.Parameter.VAR_POSITIONAL in kinds
    limit = _MOST_STATIC_POSITIONS if takes_more else min(len(ordered), _MOST_STATIC_POSITIONS)
    for position in positions:
        if not (0 if takes_more else -limit) <= position < limit:
            raise mistake(f"static_argnums: there is no argument {position}")
    if parameters is not None and inspect.Parameter.VAR_KEYWORD not in kinds:
        for name in names - {p.name for p in parameters}:
            raise mistake(f"static_argnames: there is no argument {name!r}")
    positions = {p % limit for p in positions} | {i for i, n in enumerate(ordered) if n in names}
    return positions, names | {n for i, n in enumerate(ordered) if i in positions}


def _identity(thing: Any) -> Any:
    """Finer than `==`, by which 1 is 1.0 and 0.0 is -0.0, even as a field of a dataclass."""
    kind = type(thing)
    if issubclass(kind, np.generic | float | complex):
        number = np.asarray(thing)
        return kind, number.dtype, number.tobytes()
    if kind in (tuple, frozenset):
        return kind(map(_identity, thing))
    is_by_fields = getattr(getattr(kind, "__dataclass_params__", None), "eq", False)
    fields = kind.__dataclass_fields__ if is_by_fields else {}
    compared = (getattr(thing, name, None) for name, field in fields.items() if field.compare)
    return kind, thing, *(_identity(x) for x in compared if isinstance(x, Hashable))


class _Numbering(dict[Any, int]):
    """Numbers for the objects in a key that have no bytes of their own."""

    def _number_static(self, thing: Any) -> int:
        try:
            return self.setdefault(_identity(thing), next(_numbers))
        except TypeError as error:
            raise mistake(f"a static argument must be hashable and known: {error}") from None


class Traced(Function):
    """What `frit.jit` gives."""

    __wrapped__: Callable[..., Any]
    __qualname__: str

    def __init__(
        self, function: Callable[..., Any], positions: Iterable[int] = (), names: Iterable[str] = ()
    ) -> None:
        parameters = _parameters(function)
        self._positions, self._names = _find_statics(parameters, set(positions), set(names))
        self._static_objects = _Numbering()
        self._result_objects = _Numbering()  # outlasts evictions, as the templates do
        functools.update_wrapper(self, function, updated=())
        super().__init__(
            _native.create(getattr(function, "__name__", type(function).__name__)),
            (next(_numbers),),
            sum(1 << position for position in self._positions),
            frozenset(self._names),
            any(p.name == "out" for p in parameters or ()),
        )

    def __repr__(self) -> str:
        return f"frit.jit({self.__wrapped__!r})"

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else types.MethodType(self, instance)

    def __reduce__(self) -> Any:
        from ._pickling import reduce_traced

        return reduce_traced(self)

    def emit(self, form: str, /, *args: Any, **kwargs: Any) -> str:
        return self._emit(form, *args, **kwargs)

    def evict(self) -> None:
        self._forget(self._get_guards())

    def _forget(self, guards: tuple[Any, ...]) -> None:
        """Start a new epoch, unless another thread has. The epoch is part of every key."""
        while (now := self._get_guards())[0] == guards[0]:
            if self._swap_guards(now, (next(_numbers),)):
                self._static_objects = _Numbering()
                super().evict()

    def _add_guards(self, epoch: int | None, added: list[Guard]) -> None:
        while added and (now := self._get_guards())[0] == epoch:
            watched = set(map(guard_key, now[1:]))
            added = [guard for guard in added if guard_key(guard) not in watched]
            kept = itertools.filterfalse(is_spent, now[1:])
            if not added or self._swap_guards(now, (epoch, *kept, *added)):
                return

    def _number_static(self, thing: Any) -> int:
        if len(self._static_objects) >= _MOST_STATIC_OBJECTS:
            self.evict()
        return self._static_objects._number_static(thing)

    def _trace(
        self,
        inputs: list[Value],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        epoch: int | None,
        has_fixed_integers: bool,
    ) -> tuple[list[Value], bytes, bytes] | None:
        """The outputs, a check of the ints, and how the outputs nest.

        None if it belongs in an outer trace.
        """
        given: dict[Any, Any] = {**dict(enumerate(args)), **kwargs}
        statics = {k: v for k, v in given.items() if k in self._positions or k in self._names}
        captures = Captures([self.__wrapped__, *statics.values()])
        if captures.has_live_tracer:
            return None
        with Scope(inputs) as scope:
            traced = {k: v for k, v in given.items() if k not in statics}
            fixed = (int, bool) if has_fixed_integers else ()
            tracers = [
                leaf if type(leaf) in fixed else Tracer(v, is_argument=True)
                for leaf, v in zip(leaves(traced), inputs, strict=True)
            ]
            given |= rebuild(traced, tracers)
            result = self.__wrapped__(*[given.pop(i) for i in range(len(args))], **given)
            found = leaves(result)
            outputs = [value_of(leaf) for leaf in found]
        is_one_array = len(found) == 1 and found[0] is result
        nesting = b"" if is_one_array else _native.nesting_key(self._result_objects, result)
        if nesting:
            self._templates.setdefault(nesting, template_of(result))
        self._add_guards(epoch, captures.guards_after(scope))
        return outputs, b"" if has_fixed_integers else scope.integers.check(), nesting

    _passes = staticmethod(passes)

    def _call_slowly(self, args: tuple[Any, ...], kwargs: dict[str, Any], out: Any) -> Any:
        """On traced values, its ops become part of the caller's."""
        refuse_traced_out(out)
        return self.__wrapped__(*args, **kwargs)


@overload
def jit(
    function: Callable[..., Any],
    /,
    *,
    static_argnums: int | Iterable[int] = (),
    static_argnames: str | Iterable[str] = (),
) -> Traced: ...
@overload
def jit(
    *, static_argnums: int | Iterable[int] = (), static_argnames: str | Iterable[str] = ()
) -> Callable[[Callable[..., Any]], Traced]: ...
def jit(
    function: Callable[..., Any] | None = None,
    /,
    *,
    static_argnums: int | Iterable[int] = (),
    static_argnames: str | Iterable[str] = (),
) -> Any:
    """Compile a function of NumPy arrays, once for each set of dtypes and shapes.

    Arguments and results may nest in tuples, lists and dicts. A Python number is a run-time value.
    A static argument is any hashable object, and each value of it gets a program of its own.
    """
    positions = (static_argnums,) if isinstance(static_argnums, int) else tuple(static_argnums)
    names = (static_argnames,) if isinstance(static_argnames, str) else tuple(static_argnames)
    if function is None:
        return lambda function: Traced(function, positions, names)
    return Traced(function, positions, names)


def staged(function: Callable[..., Any], *args: Any) -> Any:
    """Call a function that needs a trace: in the current one, or else compiled for this call."""
    return (function if current_scope() else Traced(function))(*args)
