"""Python's ints at run time.

A program holds one in 64 bits, and in fewer where it meets a narrow array. So a trace keeps the
arithmetic that it did on its int arguments, and each call first repeats that exactly. If anything
would not fit, the function is traced with those ints as they are, and Python and NumPy decide.
"""

import functools
import marshal
import operator
from collections.abc import Callable, Sequence
from typing import Any

from ._native import Value

_COMPARISONS = {
    "equal": operator.eq,
    "not_equal": operator.ne,
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
}
_OPERATORS: dict[str, Callable[..., Any]] = _COMPARISONS | {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "floor_divide": lambda x, y: y and x // y,  # data never raises
    "remainder": lambda x, y: y and x % y,
    "power": lambda x, y: x**y if y >= 0 and (y < 64 or abs(x) < 2) else None,
    "left_shift": lambda x, y: x << y if 0 <= y < 64 else None,
    "right_shift": lambda x, y: x >> y if y >= 0 else None,
    "bitwise_and": operator.and_,
    "bitwise_or": operator.or_,
    "bitwise_xor": operator.xor,
    "negative": operator.neg,
    "positive": operator.pos,
    "absolute": abs,
    "invert": lambda x: -1 - x,
}
_LEAST, _MOST = -(2**63), 2**63 - 1


def is_huge(thing: Any) -> bool:
    """Whether it is an int that no dtype holds."""
    return type(thing) is int and not _LEAST <= thing < 2**64


class Integers:
    """The ints of one trace. Their places count the inputs, then the results of the steps."""

    def __init__(self, inputs: Sequence[Value]) -> None:
        self._count = len(inputs)
        self._places = {v: i for i, v in enumerate(inputs) if v.is_weak and v.dtype.kind in "biu"}
        self._steps: list[tuple[str, tuple[int, ...]] | int] = []  # an int is a constant
        self._in_64_bits: set[int] = set()

    def _add(self, step: tuple[str, tuple[int, ...]] | int) -> int:
        self._steps.append(step)
        return self._count + len(self._steps) - 1

    def can_repeat(self, name: str, operands: Sequence[Any]) -> bool:
        are_known = all(type(x) in (int, bool) or x in self._places for x in operands)
        return are_known and name in _OPERATORS

    def record(self, name: str, operands: Sequence[Any], result: Value) -> None:
        places = tuple(self._places[x] if x in self._places else self._add(x) for x in operands)
        self._places[result] = self._add((name, places))
        if name not in _COMPARISONS or any(map(is_huge, operands)):
            self._in_64_bits.update(places)

    def check(self) -> bytes:
        """What `passes` needs, or nothing if any ints will do."""
        ranges = dict.fromkeys(self._in_64_bits, (_LEAST, _MOST))
        for value, place in self._places.items():
            least, most = value.weak_range()
            if place in ranges or (least, most) != (_LEAST, 2**64 - 1):
                ranges[place] = least, min(most, _MOST) if place in ranges else most
        return marshal.dumps((self._steps, ranges)) if ranges else b""


_load = functools.lru_cache(maxsize=1024)(marshal.loads)


def passes(check: bytes, numbers: list[Any]) -> bool:
    """Whether the program is right for these inputs."""
    steps, ranges = _load(check)
    for step in steps:
        if type(step) is tuple:
            step = _OPERATORS[step[0]](*map(numbers.__getitem__, step[1]))
            if step is None or not _LEAST <= step <= _MOST:
                return False
        numbers.append(step)
    return all(least <= numbers[place] <= most for place, (least, most) in ranges.items())
