"""`hollowstep search` as its users run it: `python -m benchmarks.search [--data DIR] [PART ...]`.

It needs a POSIX system, to learn a child's CPU time and memory.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.caves import CAVERIPPER, rate
from game.core.compiled import is_compiled
from game.mapgen.cave.generator import cave_generator

# Neither matches, and neither is of the kind that `search` can rule out without trying the seeds.
QUERY = "creatures + gates > 900"  # It counts what is placed last.
CARRY_QUERY = "carry(hole) < 1"
LAYOUT_QUERY = "rooms > 90 & creatures > 9"
CAVERIPPER_CARRY = 6500  # The hole's carry distance on SH6.


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # Of the largest process.


def search(seeds: int, jobs: int, *arguments: str, listed: Path | None = None) -> Cost:
    command = [sys.executable, "-m", "game", "search", "cave", *arguments]
    command += ["--seeds", f"@{listed}" if listed else f"0..{seeds - 1}", "--jobs", str(jobs)]
    began = time.perf_counter()
    child = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, cwd=Path(__file__).parents[1]
    )
    summary = child.stderr.read().decode()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1) or f" in {seeds:,} seed" not in summary:
        sys.exit(f"this failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes)


def search_rate(query: str, data: str, floor: str, seconds: float) -> float:
    """Return the median seeds a CPU second.

    A shorter search is taken off, and with it the launch and the explanation of why nothing was found.
    """
    arguments, short = (query, "--data", data, "--floor", floor), 3000
    seeds = int(rate(cave_generator(data=data, floor=floor).cave, 0.1) * seconds)
    return statistics.median(
        seeds / (search(short + seeds, 1, *arguments).cpu - search(short, 1, *arguments).cpu)
        for _ in range(3)
    )


def floors(data: str, scale: float, seconds: float) -> None:
    def row(label: str, query: str, floor: str, recorded: float) -> float:
        ours, theirs = search_rate(query, data, floor, seconds), recorded * scale
        print(f"{label:<28}{ours:>10,.0f}{theirs:>12,.0f}{ours / theirs:>8.2f}")
        return ours / theirs

    print(f"{'seeds a CPU second':<28}{'search':>10}{'Caveripper':>12}{'ratio':>8}  (a scaled estimate)")
    ratios = [row(floor, QUERY, floor, recorded) for floor, recorded in CAVERIPPER.items()]
    print(f"{'geometric mean':<50}{statistics.geometric_mean(ratios):>8.2f}")
    row("SH6, ruled out by its layout", LAYOUT_QUERY, "SH6", CAVERIPPER["SH6"])
    row("SH6, carry(hole)", CARRY_QUERY, "SH6", CAVERIPPER_CARRY)


def jobs(seconds: float) -> None:
    seeds = int(rate(cave_generator().cave) * seconds * 5)
    counts = sorted({1, 2, os.cpu_count() or 1})
    walls = [statistics.median(search(seeds, count, QUERY).wall for _ in range(3)) for count in counts]
    for count, wall in zip(counts, walls, strict=True):
        print(f"{count} jobs: {seeds / wall:,.0f} seeds a second, {walls[0] / wall:.2f} times one")


def memory() -> None:
    for seeds in (100_000, 1_000_000):
        print(f"{seeds:,} seeds, all matches: {search(seeds, 2, 'pieces > 0').megabytes:.1f} MB")
    with tempfile.TemporaryDirectory() as folder:
        listed = Path(folder, "seeds.txt")
        with listed.open("w") as file:
            file.writelines(f"{number * 2654435761 % 2**32}\n" for number in range(1_000_000))
        first = search(1, 1, "pieces > 0", "--limit", "1", listed=listed)
        whole = search(1_000_000, 1, "pieces > 0", listed=listed)
    print(f"a list of 1,000,000: the first match in {first.wall:.2f} s, and {whole.megabytes:.1f} MB for all")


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
