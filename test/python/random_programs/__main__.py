import argparse
import multiprocessing
import signal
import sys
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

import numpy as np

from .guarded import Refused, runs
from .idioms import with_idioms
from .program import Block, kind_of, program_text
from .steps import STEPS, generate

PATIENCE_SECONDS = 120


def differences(got, wanted):
    """Where the bits differ, other than between two NaNs."""
    if wanted.dtype.kind == "c":
        return differences(got.real, wanted.real) | differences(got.imag, wanted.imag)
    differs = got.view(f"u{got.itemsize}") != wanted.view(f"u{got.itemsize}")
    return differs & ~(np.isnan(got) & np.isnan(wanted)) if kind_of(got.dtype) == "f" else differs


def fault_in(text, data, expected):
    signal.alarm(PATIENCE_SECONDS)
    try:
        for inputs, outputs in runs(text, data, expected):
            for role, arrays, right in ("input", inputs, data), ("output", outputs, expected):
                for i, (got, wanted) in enumerate(zip(arrays, right, strict=True)):
                    if len(wrong := np.argwhere(differences(got, wanted))):
                        at = tuple(wrong[0].tolist())
                        first = f"at {at} it is {got[at]}, not {wanted[at]}"
                        return f"{role} {i} differs in {len(wrong)} places; {first}"
    except Refused as error:
        return str(error)
    finally:
        signal.alarm(0)
    return None


class Checker:
    """Runs programs in another process, so that a crash is one more fault."""

    def __init__(self):
        self.worker = None

    def fault(self, main):
        self.worker = self.worker or ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
        arrays = ([value.data for value in values] for values in (main.arguments, main.results))
        try:
            return self.worker.submit(fault_in, program_text(main), *arrays).result()
        except BrokenProcessPool:
            self.worker = None
            return "a crash or a hang"


def rebuilt(main, ops, results):
    """With only these ops, and arguments for the values that are then missing."""
    block = Block([], ops, results).pruned()
    needed, made = block.uses(), {value for op in block.ops for value in op.results}
    candidates = main.arguments + [value for op in main.ops for value in op.results]
    block.arguments = [value for value in candidates if value in needed - made]
    return block


def shrunk(main, fault):
    """Ends the program at its first wrong value, then turns as many ops as it can into inputs."""
    ends = [[value] for op in main.ops for value in op.results]
    main = next(filter(fault, (rebuilt(main, main.ops, end) for end in ends)), main)
    for value in list(main.results):
        others = [result for result in main.results if result is not value]
        if others and fault(smaller := rebuilt(main, main.ops, others)):
            main = smaller
    for op in main.ops[::-1]:
        others = [other for other in main.ops if other is not op]
        if op in main.ops and fault(smaller := rebuilt(main, others, main.results)):
            main = smaller
    return main


def check_seeds():
    parser = argparse.ArgumentParser(prog="python -m random_programs")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int)
    parser.add_argument("--most-failures", type=int, default=5)
    parser.add_argument("--idioms", action="store_true", help="favour the forms that JAX writes")
    options = parser.parse_args()
    steps = with_idioms() if options.idioms else STEPS
    checker, checked, failures = Checker(), 0, 0
    for seed in range(options.first, options.first + options.count):
        checked += 1
        if checker.fault(main := generate(seed, steps)):
            main = shrunk(main, checker.fault)
            print(f"// seed {seed}: {checker.fault(main)}\n{program_text(main)}", flush=True)
            failures += 1
        if failures == options.most_failures:
            break
    if checker.worker:
        checker.worker.shutdown()
    print(f"{checked} programs, {failures} wrong")
    return failures > 0


if __name__ == "__main__":
    sys.exit(check_seeds())
