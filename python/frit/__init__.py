"""Compile NumPy functions and JAX exports to fused vector code."""

import os as _os

import numpy as _np

# Tracers use _functions and _ufuncs. A fork in the middle of a later import would hang the child.
from . import _functions, _native, _ufuncs, nn, random  # noqa: F401
from ._cache import CacheInfo, cache_info, set_cache_budget
from ._control import cond, fori_loop, scan, switch, while_loop
from ._custom import custom_jvp, custom_vjp
from ._function import Function
from ._imported import Imported, Port, load, parse
from ._jacobians import hessian, jacfwd, jacrev
from ._jax import from_jax
from ._jit import jit
from ._native import Error, clear_cache, clear_thread_cache, set_thread_count, thread_count
from ._ops import (
    asarray,
    bincount,
    digamma,
    dynamic_slice,
    dynamic_update_slice,
    erf,
    erfc,
    erfinv,
    gammaln,
    logsumexp,
    lu_factor,
    polygamma,
    rsqrt,
    solve_triangular,
    stop_gradient,
    top_k,
    zeta,
)
from ._tracer import Tracer
from ._transforms import grad, jvp, value_and_grad, vjp, vmap

__version__ = _native.version
__all__ = [
    "CacheInfo",
    "Error",
    "Function",
    "Imported",
    "Port",
    "Tracer",
    "asarray",
    "bincount",
    "cache_info",
    "clear_cache",
    "clear_thread_cache",
    "cond",
    "custom_jvp",
    "custom_vjp",
    "digamma",
    "dynamic_slice",
    "dynamic_update_slice",
    "erf",
    "erfc",
    "erfinv",
    "fori_loop",
    "from_jax",
    "gammaln",
    "grad",
    "hessian",
    "jacfwd",
    "jacrev",
    "jit",
    "jvp",
    "load",
    "logsumexp",
    "lu_factor",
    "nn",
    "parse",
    "polygamma",
    "random",
    "rsqrt",
    "scan",
    "set_cache_budget",
    "set_thread_count",
    "solve_triangular",
    "stop_gradient",
    "switch",
    "thread_count",
    "top_k",
    "value_and_grad",
    "vjp",
    "vmap",
    "while_loop",
    "zeta",
]

_scipy = _os.path.join(_os.path.dirname(_np.__path__[0]), "scipy")  # too slow to import
_native.set_library_folders(_os.path.join(f, "") for f in (*__path__, *_np.__path__, _scipy))
