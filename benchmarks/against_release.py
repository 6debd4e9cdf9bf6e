"""Cave searches beside the first release's: `python -m benchmarks.against_release RELEASE --data DIR`.

RELEASE is a checkout of version 1.0.0 with its core compiled. That release was timed side by side with
Caveripper, so the two ratios multiply to one that needs no scaling between machines.
"""

import argparse
import os
import statistics
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from benchmarks.caves import CAVERIPPER
from benchmarks.search import CARRY_QUERY, CAVERIPPER_CARRY

RELEASE_OVER_CAVERIPPER = {"SCx7": 4.7, "FC6": 2.1, "SH6": 1.9, "DD5": 4.8, "HoB1": 2.3}
QUERY = "creatures > 900"
SEEDS, TURNS = 3000, 21

# Each copy of the program times the searches that it is sent, a line each.
_TIMER = """
import sys, time, game
for line in sys.stdin:
    floor, query = line.strip().split(";")
    matches = game.search("cave", query, range(int(sys.argv[2])), data=sys.argv[1], floor=floor)
    began = time.process_time()
    list(matches)
    print(time.process_time() - began, flush=True)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release")
    parser.add_argument("--data", required=True, help="a folder of Pikmin 2's files")
    arguments = parser.parse_args()
    command = [sys.executable, "-c", _TIMER, os.path.abspath(arguments.data), str(SEEDS)]
    with ExitStack() as stack:
        old, new = (
            stack.enter_context(
                subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            )
            for root in (arguments.release, Path(__file__).parents[1])
        )

        def gain(floor: str, query: str) -> float:
            return statistics.median(
                _timed(old, floor, QUERY) / _timed(new, floor, query) for _ in range(TURNS)
            )

        print(f"{'times as fast as':<20}{'the release':>12}{'Caveripper':>12}")
        ratios = []
        for floor, recorded in RELEASE_OVER_CAVERIPPER.items():
            ratios.append(gain(floor, QUERY) * recorded)
            print(f"{floor:<20}{ratios[-1] / recorded:>12.2f}{ratios[-1]:>12.2f}")
        print(f"{'geometric mean':<32}{statistics.geometric_mean(ratios):>12.2f}")
        carry = (
            gain("SH6", CARRY_QUERY) * RELEASE_OVER_CAVERIPPER["SH6"] * CAVERIPPER["SH6"] / CAVERIPPER_CARRY
        )
        print(f"{'SH6, carry(hole)':<32}{carry:>12.2f}")


def _timed(timer: subprocess.Popen[str], floor: str, query: str) -> float:
    assert timer.stdin and timer.stdout
    print(f"{floor};{query}", file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


if __name__ == "__main__":
    main()
