"""`hollowstep search` as its users run it: `python -m benchmarks.search [--data DIR] [PART ...]`.

It needs a POSIX system, to learn a child's CPU time and memory.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.caves import CAVERIPPER, rate
from game.core.compiled import is_compiled
from game.mapgen.cave.generator import cave_generator

# Each counts things that are placed last, and seldom or never matches.
QUERIES = {
    "SCx7": "bomb > 40 | egg > 9",
    "FC6": "catfish > 40 | egg > 9",
    "SH6": "bluekochappy > 9 | gate > 9",
    "DD5": "creature > 90 | gate > 9",
    "HoB1": "creature > 90 | gate > 9",
}
QUERY = "brute > 30 | gate > 9"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # Of the largest process.


def search(seeds: int, jobs: int, *arguments: str) -> Cost:
    command = [sys.executable, "-m", "game", "search", "cave", *arguments]
    command += ["--seeds", f"0..{seeds - 1}", "--jobs", str(jobs)]
    began = time.perf_counter()
    child = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=Path(__file__).parents[1]
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        sys.exit(f"this failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)


def floors(data: str, scale: float, seconds: float) -> None:
    """The time that the command takes to launch is measured on one seed, and taken off."""
    print(f"{'seeds a CPU second':<20}{'generator':>10}{'search':>10}{'Caveripper':>12}{'ratio':>8}")
    ratios = []
    for floor, recorded in CAVERIPPER.items():
        arguments = QUERIES[floor], "--data", data, "--floor", floor
        make, alone, ours = cave_generator(data=data, floor=floor).cave, [], []
        for _ in range(3):
            alone.append(rate(make, seconds / 6))
            seeds = int(alone[0] * seconds)
            ours.append(seeds / (search(seeds, 1, *arguments).cpu - search(1, 1, *arguments).cpu))
        generator, whole, theirs = statistics.median(alone), statistics.median(ours), recorded * scale
        ratios.append(whole / theirs)
        print(f"{floor:<20}{generator:>10,.0f}{whole:>10,.0f}{theirs:>12,.0f}{ratios[-1]:>8.2f}")
    print(f"{'geometric mean (a scaled estimate)':<52}{statistics.geometric_mean(ratios):>8.2f}")


def jobs(seconds: float) -> None:
    seeds = int(rate(cave_generator().cave) * seconds * 5)
    counts = sorted({1, 2, os.cpu_count() or 1})
    walls = [statistics.median(search(seeds, count, QUERY).wall for _ in range(3)) for count in counts]
    for count, wall in zip(counts, walls, strict=True):
        print(f"{count} jobs: {seeds / wall:,.0f} seeds a second, {walls[0] / wall:.2f} times one")


def memory() -> None:
    for seeds in (100_000, 1_000_000):
        print(f"{seeds:,} seeds, all matches: {search(seeds, 2, 'pieces > 0').megabytes:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="floors, jobs or memory; by default all")
    parser.add_argument("--data", help="a folder of Pikmin 2's files, to compare with Caveripper")
    parser.add_argument("--scale", type=float, default=1.0, help="this machine's speed over Caveripper's one")
    parser.add_argument("--seconds", type=float, default=2.0, help="about how long each run lasts")
    arguments = parser.parse_args()
    parts = arguments.parts or ["jobs", "memory", *(["floors"] if arguments.data else [])]
    if set(parts) - {"floors", "jobs", "memory"} or ("floors" in parts and not arguments.data):
        parser.error("the parts are floors, which needs --data, jobs and memory")
    print("compiled" if is_compiled() else "interpreted")
    if "floors" in parts:
        floors(os.path.abspath(arguments.data), arguments.scale, arguments.seconds)
    if "jobs" in parts:
        jobs(arguments.seconds)
    if "memory" in parts:
        memory()


if __name__ == "__main__":
    main()
