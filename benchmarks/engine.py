"""What the engine costs along four runs, by the public API: `python -m benchmarks.engine [EDITION]`."""

import statistics
import sys
import time

import game

TURNS = 150


def microseconds(work, *arguments) -> float:
    began = time.thread_time_ns()
    work(*arguments)
    return (time.thread_time_ns() - began) / 1000


def main(edition: int | None = None) -> None:
    rows = []
    for seed, hero in enumerate(("warden", "thief", "tinker", "piper")):
        run = game.start(seed, hero, edition=edition)
        while not run.outcome and run.turn < TURNS:
            command = run.auto("fight") or run.auto("explore") or run.auto("stairs") or run.commands()[0]
            rows.append(
                [microseconds(run.fork), microseconds(run.fork().commands), microseconds(run.do, command)]
            )
    for name, times in zip(("fork", "commands", "do"), zip(*rows, strict=True), strict=True):
        print(f"Run.{name}: a median of {statistics.median(times):.0f} µs, over {len(times)} positions")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
