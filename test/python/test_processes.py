"""Forks, exits, signals, other libraries and pickles, each in a process of its own."""

import importlib.util
import pickle
import subprocess
import sys

import numpy as np
import pytest
from support import ROOT, TIMEOUT, run_script

import frit

BUSY = """
    import os, signal, threading, time
    import numpy as np
    import frit

    x = np.ones(200_000, np.float32)
    endless = frit.jit(lambda x: frit.while_loop(lambda x: x > 0, lambda x: x + 1, x))

    def keep_compiling():
        for i in range(10**9):
            frit.jit(lambda x: np.tanh(x * i).sum() + np.exp(x[: i + 1]))(x)

    def keep_running(function=frit.jit(np.exp)):
        while True:
            function(x)

    def start(*works):
        for work in works:
            threading.Thread(target=work, daemon=True).start()
"""


def needs(module):
    return pytest.mark.skipif(not importlib.util.find_spec(module), reason=f"no {module}")


def test_a_forked_child_can_compile_and_run():
    script = """
    start(keep_compiling, keep_running)
    for i in range(20):
        if (child := os.fork()) == 0:
            signal.alarm(20)
            os._exit(int(frit.jit(lambda x: (x + i).max())(x) != i + 1))
        assert os.waitpid(child, 0)[1] == 0
    """
    run_script(BUSY + script, "-Wignore::DeprecationWarning")


@pytest.mark.parametrize("delay", [0, 0.01, 0.1])
def test_exit_with_daemon_threads_in_mid_call(delay):
    script = f"""
    import atexit
    atexit.register(time.sleep, 0.02)
    start(keep_compiling, keep_running, lambda: endless(1.0))
    time.sleep({delay})
    """
    run_script(BUSY + script)


def test_ctrl_c_stops_an_endless_loop():
    """The timer's thread can send it only because the run has released the GIL."""
    script = """
    signal.signal(signal.SIGINT, signal.default_int_handler)
    endless(-1.0)
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        endless(1.0)
    except KeyboardInterrupt:
        print(endless(-1.0))
    """
    assert run_script(BUSY + script) == "-1.0\n"


@needs("jax")
@pytest.mark.parametrize("order", ["ours, theirs", "theirs, ours"])
def test_beside_jaxlib_and_another_llvm(order):
    script = f"""
    import ctypes, numpy as np
    x = np.ones(100_000, np.float32)

    def ours():
        import frit
        function = frit.jit(lambda x: (x + 1).sum())
        assert function(x) == 200_000 and "stage" in function.emit("asm", x)

    def theirs():
        import jax
        ctypes.CDLL("libLLVM-22.so", ctypes.RTLD_GLOBAL).LLVMContextCreate()
        assert jax.jit(lambda x: (x + 1).sum())(x) == 200_000

    for check in [{order}] * 2:
        check()
    """
    run_script(script)


def test_importing_loads_nothing_that_it_does_not_need():
    script = """
    import sys, frit
    frit.jit(abs)(1)
    print({"jax", "ml_dtypes", "cloudpickle"} & set(sys.modules))
    """
    assert run_script(script) == "set()\n"


@frit.jit
def importable(x):
    return x + 1


def test_an_importable_function_pickles_by_name():
    assert pickle.loads(pickle.dumps(importable)) is importable


def test_any_other_pickles_by_value():
    weights = np.arange(3.0)

    @frit.jit(static_argnames="depth")
    def function(x, depth):
        return function(x * weights, depth - 1) if depth else x

    script = f"import pickle; print(pickle.loads({pickle.dumps(function)!r})(2.0, depth=2))"
    assert run_script(script) == "[0. 2. 8.]\n"


def test_multiprocessing():
    script = """
    import multiprocessing, frit

    @frit.jit
    def square(x):
        return x * x

    with multiprocessing.get_context("spawn").Pool(2) as pool:
        print(*pool.map(square, range(4)))
    """
    assert run_script(script) == "0 1 4 9\n"


@needs("distributed")
def test_the_dask_example():
    example = ROOT / "examples/dask_cluster.py"
    subprocess.run([sys.executable, example], check=True, timeout=TIMEOUT)
