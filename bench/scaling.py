"""Time and memory at ten times the data, or ten times the ops, beside XLA: scaling.py [NAME ...]

Each engine runs each size in a process of its own. `peak` is the most memory that the process had,
and `grown` how much of that came with the compile and the calls.
"""

import functools
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import race
from engines import ENGINES, WARM_UP


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def work(engine, folder):
    prepare = ENGINES[engine](lambda: race.load_programs("scaled_programs"))
    if engine == "frit":  # LLVM's code is paged in, as XLA's warm-up does for it
        import frit

        race.median_time(functools.partial(frit.parse(WARM_UP), np.ones(33, np.float32)))
    compile_ = prepare(folder.name, folder, race.arrays_in(folder, "in"))
    before = megabytes("VmRSS")
    compiling, call = race.timed(compile_)
    first_call = race.timed(call)[0]
    race.median_time(call)
    run = race.median_time(call)
    peak = megabytes("VmHWM")
    assert race.is_right(call(), race.arrays_in(folder, "expected"))
    compiling = max(compiling + first_call - run, 0)
    print(json.dumps([compiling * 1e3, run * 1e3, peak, peak - before]))


def measure(engine, folder):
    command = [sys.executable, __file__, "--work", engine, folder]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main(*names):
    programs = race.load_programs("scaled_programs")
    print(
        f"{'frit, then XLA':18}{'compile, ms':>18}{'run, ms':>18}{'peak, MB':>18}{'grown, MB':>18}"
    )
    for name in [name for name in programs if not names or name.rpartition("_")[0] in names]:
        with tempfile.TemporaryDirectory() as root:
            race.export("scaled_programs", [name], root)
            pairs = zip(*(measure(e, Path(root, name)) for e in ("frit", "xla")), strict=True)
        print(f"{name:18}", *(f"{ours:9.2f}{xla:8.1f}" for ours, xla in pairs), flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--work"]:
        work(sys.argv[2], Path(sys.argv[3]))
    else:
        main(*sys.argv[1:])
