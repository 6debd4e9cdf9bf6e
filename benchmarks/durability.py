"""That no run is ever lost, at full size, and what keeping one costs. Run `python -m benchmarks.durability`.

It needs the test extras, and writes only to a temporary folder.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections import Counter

from game.bots.player import Bot
from game.content.editions import load_catalog
from game.engine.turn.run import new_run
from game.storage.home import replay_file, save_file
from game.storage.verify import first_difference
from tests.storage import trials


def reloads(count: int, careful: int) -> None:
    ends = [
        trials.interrupted_run(seed, "careful" if seed < careful else "reckless") for seed in range(count)
    ]
    outcomes = dict(Counter(world.outcome or "stuck" for world in ends))
    print(f"{count} runs, {careful} of them careful, ended the same when saved and reloaded, and verified:")
    turns, deepest = sum(world.turn for world in ends), max(world.floor.depth for world in ends)
    print(f"  {turns} turns, to depth {deepest}, {outcomes}")


def kills(count: int) -> None:
    chance = random.Random(0)
    lost = [
        trials.killed_run(seed, at_write=chance.randint(1, 30))
        if seed % 2
        else trials.killed_run(seed, after_seconds=chance.uniform(0, 0.5))
        for seed in range(count)
    ]
    print(f"{count} kills, {count // 2} of them inside a write, left a save that played on and verified:")
    print(f"  turns lost: median {statistics.median(lost):g}, most {max(lost)}")


def keys(count: int) -> None:
    sent = runs = 0
    while sent < count:
        sent, runs = sent + trials.mashed_run(runs, min(500, count - sent)), runs + 1
    print(f"{sent} random keys and clicks, with resizes, left {runs} runs whole in their saves and replays")


def costs(seed: int) -> None:
    screen, bot = trials.begin(new_run(load_catalog(), seed)), Bot("careful")
    run, world = screen.session.scribe.run, screen.session.world
    spent: dict[str, list[float]] = {"recording a turn": [], "recording and saving": []}
    size, idle = 0, screen.idle

    def timed_idle() -> None:
        before, began = run.saved_at, time.thread_time()
        idle()
        spent["recording a turn" if run.saved_at == before else "recording and saving"].append(
            time.thread_time() - began
        )

    screen.idle = timed_idle
    while not world.outcome and world.turn < 5000:
        size = max(size, save_file(run.name).stat().st_size)
        trials.play(screen, 1, bot)
    screen.close()
    print(f"CPU time after the frame is out, over {world.turn} turns to depth {world.floor.depth}:")
    for name, times in spent.items():
        print(f"  {name}: median {statistics.median(times) * 1000:.3f} ms, most {max(times) * 1000:.2f} ms")
    began = time.process_time()
    replay = trials.replay_of(screen)
    opened = time.process_time()
    assert first_difference(replay) is None
    print(f"  largest save {size >> 10} KB; replay {replay_file(run.name).stat().st_size >> 10} KB")
    print(f"  opening the replay {opened - began:.3f} s; verifying it {time.process_time() - opened:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--careful", type=int, default=4, help="how many of the runs; these are far longer")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--keys", type=int, default=20_000)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOLLOWSTEP_HOME"] = home
        costs(seed=1)
        if asked.runs:
            reloads(asked.runs, min(asked.careful, asked.runs))
        if asked.kills:
            kills(asked.kills)
        if asked.keys:
            keys(asked.keys)


if __name__ == "__main__":
    main()
