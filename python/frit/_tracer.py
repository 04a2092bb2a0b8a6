"""Tracers: what a function sees in place of arrays while it is traced."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike

from . import _native
from ._arrays import NUMBERS, as_array, as_dtype, mistake
from ._integers import is_huge
from ._native import Error, Value
from ._scope import current_scope, note_constant
from ._variable import Variable

_MAKE_STATIC = "name the argument in static_argnums or static_argnames"

# The ops whose results share memory with their first operand in NumPy.
_VIEWS = frozenset(
    [
        "array_split",
        "broadcast_to",
        "bitcast",
        "diag",
        "diagonal",
        "expand_dims",
        "flip",
        "imag",
        "matrix_transpose",
        "moveaxis",
        "ravel",
        "real",
        "reshape",
        "sliding_window_view",
        "split",
        "squeeze",
        "swapaxes",
        "transpose",
        "unstack",
    ]
)


def lower(thing: Any) -> Any:
    """An argument of an op, in the few types that the extension takes."""
    if isinstance(thing, Tracer):
        return thing._read()
    if thing is None or thing is ... or type(thing) in NUMBERS or isinstance(thing, str | Value):
        return thing
    if isinstance(thing, tuple | list | range):
        return tuple(map(lower, thing))
    if isinstance(thing, slice):
        if any(isinstance(part, Tracer) for part in (thing.start, thing.stop, thing.step)):
            raise mistake(
                "a slice's bounds must be known while tracing; "
                "use frit.dynamic_slice, or make the argument static"
            )
        return thing
    if isinstance(thing, np.dtype | type):
        return as_dtype(thing)
    array = as_array(thing)
    note_constant(thing if isinstance(thing, np.ndarray) else array)
    return array


def _refuse_as_integer(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
    """A huge int can only be a float."""
    dtype = apply(name, *(1 if is_huge(x) else x for x in args), **kwargs).dtype
    if dtype.kind in "iu":
        raise mistake(f"{name}: {next(filter(is_huge, args))} does not fit {dtype}")


def apply_many(name: str, *args: Any, **kwargs: Any) -> list[Tracer]:
    """Record an op of the C library, by its name."""
    if kwargs.get("dtype") is not None:
        kwargs["dtype"] = as_dtype(kwargs["dtype"])
    if name != "clip" and any(map(is_huge, args)):
        _refuse_as_integer(name, args, kwargs)
    try:
        values = _native.apply(name, lower((*args, *kwargs.values())), tuple(kwargs))
    except Error as error:
        if str(error).endswith("not a traced value"):
            raise Error(f"{error}; {_MAKE_STATIC}") from None
        raise
    results = [Tracer(value) for value in values]
    if name in _VIEWS and args and isinstance(args[0], Tracer):
        for result in results:
            result._become_view(args[0])
    return results


def apply(name: str, *args: Any, **kwargs: Any) -> Tracer:
    return apply_many(name, *args, **kwargs)[0]


def operand(thing: Any) -> Any:
    """A list as the array that NumPy would make of it. Anything else stays as it is."""
    if not isinstance(thing, tuple | list | range):
        return thing
    if any(isinstance(leaf, Tracer) for leaf in _native.leaves(thing)):
        return apply("stack", [array_operand(item) for item in thing], 0)
    return np.asarray(thing)


def value_of(thing: Any) -> Value:
    """A tracer, array or number as a value in the current trace. A Python number stays weak."""
    thing = operand(thing)
    if isinstance(thing, Tracer):
        return thing._read()
    return apply("asarray", thing)._read().with_weakness(type(thing) in NUMBERS)


def is_weak(thing: Any) -> bool:
    """Whether it is, or stands for, a Python number."""
    return thing._value.is_weak if isinstance(thing, Tracer) else type(thing) in NUMBERS


def array_operand(thing: Any) -> Tracer:
    """For functions in which NumPy makes an array of a Python number, which is then not weak."""
    return Tracer(value_of(thing).with_weakness(False))


def promotes_as(thing: Any) -> Any:
    """A real object that promotes as the tracer does. Anything else stays as it is."""
    if not isinstance(thing, Tracer):
        return thing
    return thing.dtype.type().item() if is_weak(thing) else thing.dtype


def store(target: Any, result: Tracer) -> Tracer:
    """Write a result as `out=` and `+=` do."""
    if not isinstance(target, Tracer):
        raise mistake(
            "cannot write a traced value into a real array; "
            "write `a = a + x` for `a += x`, or start from frit.asarray(a)"
        )
    if not np.can_cast(result.dtype, target.dtype, "same_kind"):
        raise mistake(f"cannot write {result.dtype} into an array of {target.dtype}")
    target._read()
    target._write(apply("broadcast_to", result.astype(target.dtype), target.shape)._read())
    return target


def _index_key(key: Any) -> tuple[Any, ...]:
    items = []
    for item in key if type(key) is tuple else (key,):
        if isinstance(item, tuple | list | range) and len(item) == 0:
            item = np.zeros(0, np.intp)
        items.append(operator.index(item) if isinstance(item, np.integer) else operand(item))
    return tuple(items)


def _is_basic(item: Any) -> bool:
    is_traced_int = isinstance(item, Tracer) and item.ndim == 0 and item.dtype.kind in "iu"
    return is_traced_int or item is None or item is ... or type(item) in (int, slice)


def _arithmetic(name: str, *operands: Any) -> Tracer:
    """Python's operators on Python's numbers give such numbers, and count True as 1."""
    if not all(map(is_weak, operands)):
        return apply(name, *map(operand, operands))
    if name == "power" and type(operands[1]) is int and operands[1] < 0:
        operands = operands[0], float(operands[1])
    scope, given = current_scope(), lower(operands)
    if not name.startswith("bitwise_"):
        operands = tuple(map(_counting, operands))
    if scope is None or not scope.integers.can_repeat(name, given):
        return Tracer(apply(name, *operands)._read().with_weakness(True))
    # With a huge int the check never passes, so any other may stand in for it.
    result = apply(name, *(1 if is_huge(x) else x for x in operands))._read().with_weakness(True)
    scope.integers.record(name, given, result)
    return Tracer(result)


def _counting(number: Any) -> Any:
    is_bool = number.dtype == bool if isinstance(number, Tracer) else type(number) is bool
    return apply("astype", number, np.int64)._read().with_weakness(True) if is_bool else number


_Operator = Callable[["Tracer", Any], "Tracer"]


def _forward(name: str) -> _Operator:
    def method(self: Tracer, other: Any) -> Any:
        if other is None and name in ("equal", "not_equal") and not is_weak(self):
            return apply("full_like", self, name == "not_equal", np.bool_)
        if other is None or getattr(other, "__array_ufunc__", True) is None:
            return NotImplemented
        return _arithmetic(name, self, other)

    return method


def _binary(name: str) -> tuple[_Operator, _Operator, _Operator]:
    def reflected(self: Tracer, other: Any) -> Tracer:
        return _arithmetic(name, other, self)

    def in_place(self: Tracer, other: Any) -> Tracer:
        result = _arithmetic(name, self, other)
        is_scalar = not self.ndim and self._key is None  # and so never changes
        return result if is_scalar else store(self, result)

    return _forward(name), reflected, in_place


def _unary(name: str) -> Callable[[Tracer], Tracer]:
    return lambda self: _arithmetic(name, self)


def _method(function: Any) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: function(self, *args, **kwargs)


def _needs_data(use: str, advice: str) -> Callable[..., NoReturn]:
    def method(self: Tracer, *args: Any, **kwargs: Any) -> NoReturn:
        raise mistake(f"cannot {use} {self!r}, which has no data while it is traced; {advice}")

    return method


_as_number = _needs_data(
    "make a Python number of", f"use NumPy's functions on it, or {_MAKE_STATIC}"
)


class Tracer(Variable):
    """An array with a dtype and a shape but no data. What is done to it is recorded."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._value.dtype

    @property
    def shape(self) -> tuple[int, ...]:
        return self._value.shape

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def itemsize(self) -> int:
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        return self.size * self.itemsize

    def __repr__(self) -> str:
        return f"Tracer({self.dtype}{list(self.shape)})"

    def __format__(self, specification: str) -> str:
        return _as_number(self) if specification else repr(self)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("len() of unsized object")
        return self.shape[0]

    def __iter__(self) -> Iterator[Tracer]:
        return (self[i] for i in range(len(self)))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *args: Any, **kwargs: Any) -> Any:
        from ._ufuncs import call_ufunc

        return call_ufunc(ufunc, method, args, kwargs)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        from ._functions import call_function

        return call_function(function, args, kwargs)

    def __getitem__(self, key: Any) -> Tracer:
        items = _index_key(key)
        part = apply("index", self, items)
        is_array = part.ndim or any(item is ... for item in items)
        if is_array and all(map(_is_basic, items)):
            part._become_view(self, lower(items))
        return part

    def __setitem__(self, key: Any, update: Any) -> None:
        items = _index_key(key)
        if isinstance(update, Tracer) and update._is_slice(self, items):
            return  # the last step of `x[key] += y`, which has already written
        self._write(apply("index_set", self, items, operand(update))._read())

    def _is_slice(self, base: Tracer, items: tuple[Any, ...]) -> bool:
        return self._base is base and all(map(_is_basic, items)) and self._key == lower(items)

    @property
    def at(self) -> At:
        """`x.at[index].set(y)` and its kin give a changed copy."""
        return At(self, ())

    @property
    def flat(self) -> Tracer:
        return apply("ravel", self)

    def astype(self, dtype: DTypeLike, order: str = "K", *, copy: bool = True) -> Tracer:
        is_same = not copy and dtype == self.dtype and not is_weak(self)
        return self if is_same else apply("astype", self, as_dtype(dtype))

    def view(self, dtype: DTypeLike) -> Tracer:
        return apply("bitcast", self, as_dtype(dtype))

    def copy(self, order: str = "C") -> Tracer:
        return Tracer(self._read().with_weakness(False))

    def flatten(self, order: str = "C") -> Tracer:
        return apply("ravel", self, order).copy()

    def reshape(self, *shape: Any, order: str = "C") -> Tracer:
        return apply("reshape", self, shape[0] if len(shape) == 1 else shape, order)

    def transpose(self, *axes: Any) -> Tracer:
        return apply("transpose", self, axes[0] if len(axes) == 1 else axes or None)

    def conjugate(self) -> Tracer:
        return apply("conjugate", self) if self.dtype.kind == "c" else self

    def fill(self, value: Any) -> None:
        self[...] = value

    def sort(self, *args: Any, **kwargs: Any) -> None:
        store(self, _method(np.sort)(self, *args, **kwargs))

    def __pow__(self, other: Any) -> Tracer:
        """NumPy's operator squares, which differs from np.power in the dtype that bools get."""
        is_square = type(other) is int and other == 2 and not is_weak(self)
        return apply("square", self) if is_square else self._power(other)

    def __divmod__(self, other: Any) -> tuple[Tracer, Tracer]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Tracer, Tracer]:
        return other // self, other % self

    def __deepcopy__(self, memo: Any) -> Tracer:
        return self.copy()

    __copy__ = copy
    conj = conjugate

    T = property(_method(np.transpose))
    mT = property(_method(np.matrix_transpose))
    real = property(_method(np.real))
    imag = property(_method(np.imag))
    all, any, sum, prod = map(_method, (np.all, np.any, np.sum, np.prod))
    max, min, argmax, argmin = map(_method, (np.max, np.min, np.argmax, np.argmin))
    mean, std, var, trace = map(_method, (np.mean, np.std, np.var, np.trace))
    cumsum, cumprod, argsort = map(_method, (np.cumsum, np.cumprod, np.argsort))
    ravel, squeeze, swapaxes = map(_method, (np.ravel, np.squeeze, np.swapaxes))
    diagonal, repeat, take, dot = map(_method, (np.diagonal, np.repeat, np.take, np.dot))
    nonzero, put, partition = map(_method, (np.nonzero, np.put, np.partition))  # for their advice
    clip, round, searchsorted = map(_method, (np.clip, np.round, np.searchsorted))

    __add__, __radd__, __iadd__ = _binary("add")
    __sub__, __rsub__, __isub__ = _binary("subtract")
    __mul__, __rmul__, __imul__ = _binary("multiply")
    __truediv__, __rtruediv__, __itruediv__ = _binary("divide")
    __floordiv__, __rfloordiv__, __ifloordiv__ = _binary("floor_divide")
    __mod__, __rmod__, __imod__ = _binary("remainder")
    _power, __rpow__, __ipow__ = _binary("power")
    __matmul__, __rmatmul__, __imatmul__ = _binary("matmul")
    __and__, __rand__, __iand__ = _binary("bitwise_and")
    __or__, __ror__, __ior__ = _binary("bitwise_or")
    __xor__, __rxor__, __ixor__ = _binary("bitwise_xor")
    __lshift__, __rlshift__, __ilshift__ = _binary("left_shift")
    __rshift__, __rrshift__, __irshift__ = _binary("right_shift")
    __eq__, __ne__ = map(_forward, ("equal", "not_equal"))  # type: ignore[assignment]
    __lt__, __le__ = map(_forward, ("less", "less_equal"))
    __gt__, __ge__ = map(_forward, ("greater", "greater_equal"))
    __neg__, __pos__ = map(_unary, ("negative", "positive"))
    __abs__, __invert__ = map(_unary, ("absolute", "invert"))

    __bool__ = _needs_data(
        "branch on", f"use np.where, frit.cond or frit.while_loop, or {_MAKE_STATIC}"
    )
    __index__ = _needs_data(
        "count or index with",
        f"use frit.fori_loop for a loop or frit.asarray(table)[i] for a look-up, or {_MAKE_STATIC}",
    )
    __array__ = _needs_data(
        "make a real array of",
        "use frit.asarray for np.array and np.asarray, and on any array that it indexes or is "
        "written into; a size must be static",
    )
    __int__ = __float__ = __complex__ = __round__ = __trunc__ = item = tolist = _as_number


def _update(name: str) -> Callable[[At, Any], Tracer]:
    return lambda self, update: apply(name, self._array, self._key, operand(update))


class At:
    """A place in an array. Repeated positions are updated in order."""

    def __init__(self, array: Tracer, key: tuple[Any, ...]) -> None:
        self._array, self._key = array, key

    def __getitem__(self, key: Any) -> At:
        return At(self._array, _index_key(key))

    def get(self) -> Tracer:
        return apply("index", self._array, self._key)

    set, add, multiply = map(_update, ("index_set", "index_add", "index_multiply"))
    min, max = map(_update, ("index_min", "index_max"))
