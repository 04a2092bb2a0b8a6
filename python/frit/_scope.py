"""What each thread is tracing: a stack of functions, and of the bodies inside them."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Sequence

from ._arrays import Array, owner_of
from ._integers import Integers
from ._native import Value


class Scope:
    """One traced function, or a body of a loop, branch or transform. Enter it with `with`."""

    constants: list[weakref.ref[Array]]
    integers: Integers

    def __init__(self, inputs: Sequence[Value] | None = None) -> None:
        """A function has inputs. A body has none, and shares the records of its function."""
        self.outer = current_scope()
        if inputs is None and self.outer is not None:
            self.constants, self.integers = self.outer.constants, self.outer.integers
        else:
            self.constants, self.integers = [], Integers(inputs or ())

    def __enter__(self) -> Scope:
        _thread.scope = self
        return self

    def __exit__(self, *_: object) -> None:
        _thread.scope = self.outer


class _Thread(threading.local):
    scope: Scope | None = None


_thread = _Thread()


def current_scope() -> Scope | None:
    return _thread.scope


def is_open(scope: Scope | None) -> bool:
    """Whether this thread is inside the scope."""
    around = current_scope()
    while around is not None and around is not scope:
        around = around.outer
    return around is not None


def note_constant(array: Array) -> None:
    """Remember that the trace has copied the array, in case it outlives the trace and changes."""
    if _thread.scope is not None:
        _thread.scope.constants.append(weakref.ref(owner_of(array)))
