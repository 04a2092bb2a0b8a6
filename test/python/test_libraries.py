"""Ahead-of-time output, used as a C programmer would."""

import ctypes
import os
import platform
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from scipy import special
from support import FRIT, LIBRARIES, ROOT

import frit

pytestmark = pytest.mark.usefixtures("in_a_new_folder")
on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 host")

rng = np.random.default_rng(0)
# For each program: its inputs, and NumPy's answer.
CASES = {
    "softmax": (
        [rng.normal(size=(67, 1000)).astype(np.float32)],
        lambda x: [np.exp(x) / np.exp(x).sum(1, keepdims=True)],
    ),
    "layer": (
        [rng.normal(size=(90, 70)), rng.normal(size=(70, 3))],
        lambda x, w: [x @ w + np.sin([1, -2, 3e12]), x.T],
    ),
    "powers": (
        [rng.random((48, 48), np.float32), np.array(3, np.int32)],
        lambda m, turns: [np.linalg.matrix_power(m, turns + 1)],
    ),
    "gamma": ([rng.uniform(-3, 3, 50)], lambda x: [special.polygamma(1, x)]),
    "ranking": ([rng.integers(-99, 99, (5, 301), np.int32)], lambda x: [np.sort(x)]),
    "spectrum": ([rng.normal(size=(3, 22))], lambda x: [np.fft.rfft(x)]),
    "factor": ([np.cov(rng.normal(size=(40, 99)))], lambda x: [np.linalg.cholesky(x)]),
}

# Calls `model` on standard input, and writes its results to standard output.
DRIVER = """
#include <stdio.h>
#include <stdlib.h>
#include "model.h"
int main(void) {
  const frit_library_signature *s = model_signature();
  void *buffers[8];
  for (int i = 0; i < s->input_count + s->output_count; i++) {
    buffers[i] = malloc(s->ports[i].bytes);
    if (i < s->input_count && !fread(buffers[i], s->ports[i].bytes, 1, stdin)) return 2;
  }
  const char *error = model_call(buffers);
  if (error) return fputs(error, stderr), 1;
  for (int i = s->input_count; i < s->input_count + s->output_count; i++)
    fwrite(buffers[i], s->ports[i].bytes, 1, stdout);
}
"""


def write_library(program, path, *options, check=True):
    command = [FRIT, "compile", LIBRARIES / f"{program}.mlir", "-o", path, *options]
    return subprocess.run(
        command, check=check, stderr=None if check else subprocess.PIPE, text=True
    )


def link(source, *libraries, compiler="cc"):
    Path("main.c").write_text(source)
    flags = ["-Wall", "-Wextra", "-Werror", "-pedantic", "-Wl,-rpath,$ORIGIN", "-lm", "-pthread"]
    subprocess.run([compiler, "main.c", *libraries, *flags], check=True)


def run_driver(program, *emulator):
    data = b"".join(array.tobytes() for array in CASES[program][0])
    return subprocess.run([*emulator, "./a.out"], input=data, capture_output=True, check=False)


def assert_right(program, data):
    inputs, reference = CASES[program]
    for expected in reference(*inputs):
        actual = np.frombuffer(data[: expected.nbytes], expected.dtype).reshape(expected.shape)
        np.testing.assert_allclose(actual, expected, rtol=1e-5)
        data = data[expected.nbytes :]
    assert not data


def load(program):
    write_library(program, f"{program}.so")
    function = ctypes.CDLL(Path(f"{program}.so").resolve())[program]
    function.restype = ctypes.c_char_p
    return lambda *addresses: function(*map(ctypes.c_void_p, addresses))


@pytest.mark.parametrize("kind", ["o", "a", "so"])
@pytest.mark.parametrize("program", CASES)
def test_a_library_gives_the_bits_of_the_jit(program, kind):
    write_library(program, f"model.{kind}")
    assert sorted(os.listdir()) == sorted(["model.h", f"model.{kind}"])
    link(DRIVER, f"model.{kind}")
    data = run_driver(program).stdout
    assert_right(program, data)
    results = frit.load(LIBRARIES / f"{program}.mlir")(*CASES[program][0])
    results = results if isinstance(results, tuple) else [results]
    assert data == b"".join(result.tobytes() for result in results)


@on_x86
def test_lapack_is_only_for_the_hosts_architecture():
    done = write_library("factor", "model.o", "--target=aarch64", check=False)
    assert "needs LAPACK" in done.stderr


@on_x86
@pytest.mark.parametrize("program", [name for name in CASES if name != "factor"])
def test_an_aarch64_library_is_right(program):
    write_library(program, "model.so", "--target=aarch64-linux-gnu")
    link(DRIVER, "model.so", compiler="aarch64-linux-gnu-gcc")
    assert_right(
        program, run_driver(program, "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu").stdout
    )


@on_x86
@pytest.mark.parametrize(
    ("cpu", "machine", "error"),
    [
        ("x86-64", "core2duo", b""),
        ("haswell", "Haswell", b""),
        ("haswell", "Nehalem", b"needs a CPU with AVX2"),
        ("znver4", "Haswell", b"needs a CPU with AVX-512"),
    ],
)
def test_a_cpu_that_lacks_the_features_gets_an_error(cpu, machine, error):
    write_library("layer", "model.o", f"--cpu={cpu}")
    link(DRIVER, "model.o")
    done = run_driver("layer", "qemu-x86_64", "-cpu", machine)
    assert done.returncode == bool(error)
    assert error in done.stderr
    if not error:
        assert_right("layer", done.stdout)


@pytest.mark.parametrize("compiler", ["cc", "c++"])
def test_two_libraries_link_into_one_program(compiler):
    write_library("powers", "powers.a")
    write_library("softmax", "row-softmax.o")
    source = """
    #include "powers.h"
    #include "row-softmax.h"
    static float m[48 * 48] = {2}, power[48 * 48], x[67 * 1000], y[67 * 1000];
    int main(void) {
      int32_t turns = 4;
      if (powers(m, &turns, power) || row_softmax(x, y)) return 1;
      return power[0] != 32 || y[5] < 0.000999f || y[5] > 0.001001f;
    }
    """
    link(source, "powers.a", "row-softmax.o", compiler=compiler)
    subprocess.run(["./a.out"], check=True)


def test_the_examples_in_the_manual_run(monkeypatch):
    manual = (ROOT / "docs/ahead-of-time.md").read_text()
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", manual, re.DOTALL))
    Path("examples").symlink_to(ROOT / "examples")
    Path("main.c").write_text(blocks["c"])
    monkeypatch.setenv("PATH", str(FRIT.parent), prepend=os.pathsep)
    assert subprocess.check_output(["sh", "-ec", blocks["sh"]]) == b"0.001\n"
    exec(blocks["python"], {})
    x, y = np.ones(100, np.float32), ctypes.c_float()
    ctypes.CDLL(Path("norm.so").resolve()).norm(ctypes.c_void_p(x.ctypes.data), ctypes.byref(y))
    assert y.value == 10


@pytest.mark.parametrize(
    ("options", "register"),
    [(["--target=aarch64"], ".4s"), (["--target=x86_64", "--cpu=znver4"], "zmm")],
)
def test_assembly_is_shown_for_any_machine(options, register):
    write_library("softmax", "softmax.s", "--emit=asm", *options)
    assert register in Path("softmax.s").read_text()


def test_a_library_is_small_and_needs_only_the_c_library():
    write_library("softmax", "softmax.so")
    assert Path("softmax.so").stat().st_size < 200_000
    listing = subprocess.check_output(["objdump", "-p", "-t", "softmax.so"], text=True)
    needed = {line.split()[1] for line in listing.splitlines() if "NEEDED" in line}
    # The C library's loader serves thread-local variables.
    assert all(name.startswith(("libc.so", "libm.so", "ld-linux")) for name in needed)
    assert "rt_plan_run" in listing
    assert "rt_dot" not in listing
    exported = subprocess.check_output(["nm", "-Dj", "--defined-only", "softmax.so"], text=True)
    assert exported.split() == ["softmax", "softmax_call", "softmax_signature"]


def test_many_threads_call_at_once():
    softmax, (x,) = load("softmax"), CASES["softmax"][0]

    def call(_):
        y = np.empty_like(x)
        assert softmax(x.ctypes.data, y.ctypes.data) is None
        return y.tobytes()

    with ThreadPoolExecutor(12) as threads:
        (data,) = set(threads.map(call, range(200)))
    assert_right("softmax", data)


def test_bad_buffers_are_refused():
    softmax, memory = load("softmax"), np.zeros(3 * 67 * 1000, np.float32)
    x, y = memory.ctypes.data, memory[67 * 1000 :].ctypes.data
    assert softmax(x, None) == b"a buffer is NULL"
    assert b"not aligned" in softmax(x, y + 1)
    assert b"overlaps" in softmax(x, y - 4)
    assert not memory.any()
    assert softmax(x, y) is None


def test_an_arguments_name_stays_a_comment():
    name = r"a */ #error ??/\0A\\"
    Path("odd.mlir").write_text(
        f'func.func @main(%x: tensor<f32>) -> (tensor<f32> {{jax.result_info = "{name}"}}) '
        "{ return %x : tensor<f32> }"
    )
    subprocess.run([FRIT, "compile", "odd.mlir", "-o", "model.o"], check=True)
    assert "#error" in Path("model.h").read_text()
    link(DRIVER, "model.o")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["model.dll"], "NAME.so, NAME.a or NAME.o"),
        (["missing/model.so"], "No such file or directory"),
        (["exp.so"], "the C library has that name"),
        (["model.so", "--name=int"], "reserves it"),
        (["model.so", "--name=f();g"], "letters, digits and underscores"),
        (["model.so", "--cpu=pentium9"], "unknown CPU 'pentium9'"),
        (["model.so", "--target=riscv64"], "unknown target 'riscv64'"),
        (["model.so", "--linker=no-such-cc"], "needs the program 'no-such-cc'"),
        (["model.so", f"--linker={shutil.which('false')}"], "could not make"),
    ],
)
def test_an_error_leaves_the_old_files(arguments, message):
    old = {"model.so": "library", "model.h": "header"}
    for name, contents in old.items():
        Path(name).write_text(contents)
    done = write_library("softmax", *arguments, check=False)
    assert done.returncode != 0
    assert message in done.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == old


def test_a_full_disk_leaves_nothing():
    script = 'trap "" XFSZ; ulimit -f 4; exec "$@"'
    command = [
        "sh",
        "-c",
        script,
        "sh",
        FRIT,
        "compile",
        LIBRARIES / "softmax.mlir",
        "-o",
        "model.o",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "cannot write ./model.o" in done.stderr
    assert not os.listdir()
