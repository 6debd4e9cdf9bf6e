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
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.caves import FLOORS, rate
from game.core.compiled import is_compiled
from game.mapgen.cave.generator import cave_generator

# Neither matches, and neither is of the kind that `search` can rule out without trying the seeds.
QUERY = "creatures + gates > 900"  # It counts what is placed last.
CARRY_QUERY = "carry(hole) < 1"
LAYOUT_QUERY = "rooms > 90 & creatures > 9"
SHORT = 3000  # Seeds.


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


def peer_seconds(program: str, query: str, seeds: int) -> float:
    child = subprocess.Popen([program, query, "0", str(seeds)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"this failed: {program} {query}")
    return usage.ru_utime + usage.ru_stime


def rates(runners: list[Callable[[int], float]], seeds: list[int]) -> list[float]:
    """Return the median seeds a CPU second of each, as they take turns.

    A shorter search is taken off, and with it the launch and the explanation of why nothing was found.
    """
    rounds = [
        [count / (run(SHORT + count) - run(SHORT)) for run, count in zip(runners, seeds, strict=False)]
        for _ in range(3)
    ]
    return [statistics.median(each) for each in zip(*rounds, strict=True)]


def floors(data: str, peer: str | None, seconds: float) -> None:
    def row(floor: str, query: str, peers_query: str | None) -> float:
        seeds = int(rate(cave_generator(data=data, floor=floor).cave, 0.1) * seconds)
        runners = [lambda count: search(count, 1, query, "--data", data, "--floor", floor).cpu]
        if peer and peers_query:
            runners.append(partial(peer_seconds, peer, peers_query.format(floor)))
        ours, *theirs = rates(runners, [seeds, seeds // 4])
        print(
            f"{floor:<6}{query:<28}{ours:>10,.0f}",
            *(f"{n:>11,.0f}{ours / n:>8.2f}" for n in theirs),
            flush=True,
        )
        return ours / theirs[0] if theirs else 0

    print(f"{'seeds a CPU second':<34}{'search':>10}", *[f"{'Caveripper':>11}{'ratio':>8}"] * bool(peer))
    for query, peers_query in ((QUERY, "gen:{}"), (CARRY_QUERY, "{} hole carry dist < 1")):
        ratios = [row(floor, query, peers_query) for floor in FLOORS]
        if peer:
            print(f"{'geometric mean':<56}{statistics.geometric_mean(ratios):>8.2f}")
    row("SH6", LAYOUT_QUERY, None)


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
    parser.add_argument("--data", help="a folder of Pikmin 2's files")
    parser.add_argument("--caveripper", metavar="PROGRAM", help="its driver: see docs/performance.md")
    parser.add_argument("--seconds", type=float, default=2.0, help="about how long each run lasts")
    arguments = parser.parse_args()
    parts = arguments.parts or ["jobs", "memory", *(["floors"] if arguments.data else [])]
    if set(parts) - {"floors", "jobs", "memory"} or ("floors" in parts and not arguments.data):
        parser.error("the parts are floors, which needs --data, jobs and memory")
    print("compiled" if is_compiled() else "interpreted")
    if "floors" in parts:
        floors(os.path.abspath(arguments.data), arguments.caveripper, arguments.seconds)
    if "jobs" in parts:
        jobs(arguments.seconds)
    if "memory" in parts:
        memory()


if __name__ == "__main__":
    main()
