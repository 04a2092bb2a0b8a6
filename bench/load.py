"""Calls a second from one, two and eight threads at once: load.py FOLDER ...

Each folder is a program that `race.py --export` wrote. The counts take turns; the median is shown.
"""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from engines import frit_engine
from race import arrays_in

SECONDS = 0.15
ROUNDS = 3


def calls_per_second(call, threads):
    end = time.perf_counter() + SECONDS

    def repeat(_):
        calls = 0
        while time.perf_counter() < end:
            call()
            calls += 1
        return calls

    with ThreadPoolExecutor(threads) as pool:
        calls = sum(pool.map(repeat, range(threads)))
    return calls / (time.perf_counter() - end + SECONDS)


def main():
    prepare, ratios = frit_engine(None), []
    print(f"{'':22}{'one':>10}{'two':>10}{'eight':>10}  eight over two")
    for folder in map(Path, sys.argv[1:]):
        call = prepare(folder.name, folder, arrays_in(folder, "in"))()
        calls_per_second(call, 1)
        rounds = [[calls_per_second(call, n) for n in (1, 2, 8)] for _ in range(ROUNDS)]
        one, two, eight = map(statistics.median, zip(*rounds, strict=True))
        ratios.append(eight / two)
        print(f"{folder.name:22}{one:10.0f}{two:10.0f}{eight:10.0f}{ratios[-1]:8.2f}x", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x, least {min(ratios):.2f}x")


if __name__ == "__main__":
    main()
