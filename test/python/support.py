"""What the package's tests share."""

import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import frit

ROOT = Path(__file__).resolve().parents[2]
LIBRARIES = ROOT / "test/python/libraries"  # small programs
FRIT = Path(frit.__file__).parent / "bin/frit"
TIMEOUT = 120  # only a hang takes this long


def assert_matches(got, want, *, exactly=False):
    """The same nesting, dtypes and shapes, and values within rounding."""
    if isinstance(want, dict):
        assert list(got) == list(want)
        got, want = list(got.values()), list(want.values())
    if isinstance(want, tuple | list):
        assert isinstance(got, tuple) == isinstance(want, tuple)
        assert getattr(got, "_fields", None) == getattr(want, "_fields", None)
        for pair in zip(got, want, strict=True):
            assert_matches(*pair, exactly=exactly)
    elif want is None:
        assert got is None
    elif (want := np.asarray(want)).dtype.kind in "fc" and not exactly:
        rounding = 16 * np.finfo(want.dtype).eps
        typical = np.median(abs(want[np.isfinite(want)])) if np.isfinite(want).any() else 0
        np.testing.assert_allclose(got, want, rtol=rounding, atol=rounding * typical, strict=True)
    else:
        np.testing.assert_array_equal(got, want, strict=True)


def together(count, work):
    """The results of work(0) to work(count - 1), each on its own thread, started at once."""
    barrier = threading.Barrier(count)

    def start(index):
        barrier.wait(TIMEOUT)
        return work(index)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(start, range(count), timeout=TIMEOUT))


def run_script(script, *options):
    """The output of a new interpreter, which must end cleanly."""
    command = [sys.executable, *options, "-c", textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout
