"""A quick slice of the random programs, in each tier and for each instruction set."""

import os
import platform
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy._core._multiarray_umath import __cpu_features__ as features

import frit

CPUS = ["", *["x86-64"] * (platform.machine() == "x86_64"), *["x86-64-v3"] * features["AVX2"]]


def check_seeds(first, count, tier, cpu, *options):
    run = subprocess.run(
        [sys.executable, "-B", "-m", "random_programs", str(first), str(count), *options],
        cwd=Path(__file__).parent,
        env=os.environ | {"FRIT_TIER": tier, "FRIT_CPU": cpu},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.stdout == f"{count} programs, 0 wrong\n", run.stdout + run.stderr


@pytest.mark.parametrize("cpu", CPUS)
@pytest.mark.parametrize(("tier", "first", "count"), [("first", 0, 200), ("machine", 1000, 40)])
def test_results_are_numpys(tier, first, count, cpu):
    check_seeds(first + count * CPUS.index(cpu), count, tier, cpu)


@pytest.mark.parametrize(("tier", "first", "count"), [("first", 0, 300), ("machine", 1000, 30)])
def test_idioms_are_numpys(tier, first, count):
    check_seeds(first, count, tier, "", "--idioms")


@pytest.mark.parametrize("cpu", CPUS)
def test_a_masked_load_of_three_registers_reads_no_fourth(cpu):
    check_seeds(529, 1, "machine", cpu)


@pytest.mark.parametrize("cpu", CPUS)
def test_zero_over_zero_in_spare_lanes_stays_out_of_a_sum(cpu):
    check_seeds(301388, 1, "machine", cpu)


def test_a_table_in_a_branch_in_a_small_loop():
    table = np.array([6.0, 7, -1])

    def step(i, x):
        return x + frit.cond(i % 2, lambda: frit.asarray(table), lambda: x)

    np.testing.assert_array_equal(frit.fori_loop(0, 2, step, np.ones(3)), 2 + table)


@pytest.mark.parametrize("dtype", [np.uint16, np.int32, np.float32])
@pytest.mark.parametrize("ufunc", [np.minimum, np.add], ids=["minimum", "add"])
@pytest.mark.parametrize("rows", [3, 19])
def test_accumulating_along_axes_that_were_joined(rows, ufunc, dtype):
    def function(x):
        return ufunc.accumulate(x.T.ravel() + 1)

    x = np.random.default_rng(0).integers(1, 99, (rows, 1021)).astype(dtype)
    np.testing.assert_array_equal(frit.jit(function)(x), function(x))
