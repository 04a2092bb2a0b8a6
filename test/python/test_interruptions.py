"""A writer that is killed, or finds the disk full, at any system call leaves no file half written.

strace makes each call that can change a file fail in turn.
"""

import itertools
import os
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import FRIT, LIBRARIES

CHANGES = ["mkdir", "mkdirat", "openat", "write", "close", "rename", "renameat", "renameat2"]
RUN = ["run", LIBRARIES / "layer.mlir", "../x.npy", "../w.npy", "-o", "."]
WRITERS = {
    "run": (RUN, {}),
    "library": (["compile", LIBRARIES / "softmax.mlir", "-o", "model.a"], {}),
    "listing": (["compile", LIBRARIES / "softmax.mlir", "--emit=graph", "-o", "graph.mlir"], {}),
    "cache": (RUN, {"FRIT_CACHE_DIR": "cache"}),
}


@pytest.fixture(autouse=True)
def inputs(in_a_new_folder):
    if not shutil.which("strace") or subprocess.run(["strace", "-o", "log", "true"]).returncode:
        pytest.skip("needs strace, and leave to use it")
    np.save("x.npy", np.ones((90, 70)))
    np.save("w.npy", np.ones((70, 3)))


def write(writer, *tracing):
    arguments, settings = WRITERS[writer]
    command = ["strace", "-o", "../log", *tracing] if tracing else []
    environment = os.environ | settings | {"FRIT_NUM_THREADS": "1"}
    return subprocess.run(
        [*command, FRIT, *arguments], cwd="out", env=environment, capture_output=True, text=True
    )


def start_afresh():
    shutil.rmtree("out", ignore_errors=True)
    os.mkdir("out")


def files():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


def is_draft(path):
    return any(part.endswith(".tmp") for part in path.parts)


def each_call(writer):
    """(name, count) of the calls once the program has been opened, but for opening to read."""
    start_afresh()
    write(writer, f"--trace={','.join('?' + name for name in CHANGES)}")
    lines = [line for line in Path("log").read_text().splitlines() if "(" in line]
    counts = {name: itertools.count(1) for name in CHANGES}
    calls = [(name, next(counts[name])) for name in (line.partition("(")[0] for line in lines)]
    first = next(i for i, line in enumerate(lines) if ".mlir" in line)
    return [calls[i] for i in range(first, len(calls)) if "O_RDONLY" not in lines[i]]


@pytest.mark.parametrize("fault", ["signal=KILL", "error=ENOSPC"])
@pytest.mark.parametrize("writer", WRITERS)
def test_each_file_is_whole_or_absent(writer, fault):
    calls = each_call(writer)
    whole = files()
    assert whole
    assert any(name.startswith("rename") for name, _ in calls)
    for name, count in calls:
        start_afresh()
        done = write(writer, f"--inject={name}:{fault}:when={count}")
        left = files()
        assert {(p, data) for p, data in left.items() if not is_draft(p)} <= whole.items()
        if "KILL" in fault:
            assert done.returncode == -signal.SIGKILL
        else:
            assert not any(map(is_draft, left))
            assert done.returncode == 0 or "No space left on device" in done.stderr
        if any(map(is_draft, left)):
            assert write(writer).returncode == 0
            assert whole.items() <= files().items()
