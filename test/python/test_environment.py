"""What FRIT_CACHE_DIR, FRIT_CPU, FRIT_TIER and FRIT_PERF_MAP do. Each is read once a process."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support import FRIT, LIBRARIES

PROGRAM = LIBRARIES / "softmax.mlir"


@pytest.fixture(autouse=True)
def an_input_and_no_settings(in_a_new_folder, monkeypatch):
    np.save("x.npy", np.random.default_rng(0).normal(size=(67, 1000)).astype(np.float32))
    for name in ["FRIT_CACHE_DIR", "FRIT_CPU", "FRIT_TIER"]:
        monkeypatch.delenv(name, raising=False)


def start(folder="out", **settings):
    command = [FRIT, "run", PROGRAM, "x.npy", "-o", folder]
    return subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.PIPE, text=True)


def finish(process, folder="out"):
    assert process.communicate()[1] == ""
    x, y = np.load("x.npy"), np.load(f"{folder}/out0.npy")
    np.testing.assert_allclose(y, np.exp(x) / np.exp(x).sum(1, keepdims=True), rtol=1e-5)
    return y.tobytes()


def run(**settings):
    return finish(start(**settings))


def entries():
    """An entry that is written again is a new file."""
    return {path: path.stat().st_ino for path in Path("cache").glob("*/*")}


def test_both_tiers_give_the_same_bits():
    assert run(FRIT_TIER="first") == run(FRIT_TIER="machine")


def test_a_warm_cache_generates_no_code():
    expected = run(FRIT_CACHE_DIR="cache")
    first = entries()
    assert first
    assert run(FRIT_CACHE_DIR="cache") == expected
    assert entries() == first


def test_damaged_entries_are_written_again():
    run(FRIT_CACHE_DIR="cache")
    whole = {path: path.read_bytes() for path in entries()}
    for path, contents in whole.items():
        path.write_bytes(contents[:200] + bytes(len(contents) - 200))
    run(FRIT_CACHE_DIR="cache")
    assert {path: path.read_bytes() for path in entries()} == whole


def test_processes_share_a_cache():
    processes = {f"out{i}": start(f"out{i}", FRIT_CACHE_DIR="cache") for i in range(6)}
    assert len({finish(process, folder) for folder, process in processes.items()}) == 1
    assert not list(Path("cache").glob("*/*.tmp"))


@pytest.mark.parametrize("folder", ["", "x.npy/cache"])
def test_a_cache_that_cannot_be_is_not_an_error(folder):
    run(FRIT_CACHE_DIR=folder)
    assert sorted(os.listdir()) == ["out", "x.npy"]


@pytest.mark.parametrize(
    ("name", "message"), [("FRIT_CPU", "unknown CPU 'best'"), ("FRIT_TIER", "FRIT_TIER must be")]
)
def test_an_unknown_setting_is_an_error(name, message):
    assert message in start(**{name: "best"}).communicate()[1]


def test_perf_gets_the_names_of_the_listing():
    process = start(FRIT_PERF_MAP="1", FRIT_TIER="machine")
    finish(process)
    path = Path(f"/tmp/perf-{process.pid}.map")
    names = re.findall(r"^[0-9a-f]+ [0-9a-f]+ (stage_\w+)$", path.read_text(), re.MULTILINE)
    path.unlink()
    listing = subprocess.check_output([FRIT, "compile", PROGRAM, "--emit=asm"], text=True)
    assert names
    assert all(f"{name}:" in listing for name in names)
