"""The real game through a pty, beside Crawl where it is installed. Run `python -m benchmarks.terminal`.

The reckless bot chooses the keys, one a turn. Each key is timed to the last byte of the
frame that answers it; its bytes include any animation. Crawl takes a step after each of ours, so that a
busy machine slows both alike.
"""

import argparse
import os
import random
import re
import shutil
import statistics
import tempfile
import time
from collections.abc import Generator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_lowercase
from unittest.mock import patch

from game.bots.player import Bot
from game.content.editions import load_catalog
from game.core.compiled import is_compiled
from game.engine.state.commands import Command
from game.engine.state.rules import Offer
from game.engine.state.world import World
from game.engine.turn.advance import advance
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.run import new_run
from game.ui.inputs import STEP_KEYS
from game.ui.map.flashes import FRAME_SECONDS
from tests.pty_driver import Session, hollowstep
from tests.storage.trials import begin

FRAME_GAP = 0.015  # A silence of this many seconds ends a frame.
LET_GO = 0.15  # Seconds. After a wound, the same key any sooner is taken to be held down, and ignored.
LAST_FLOOR = len(load_catalog().floors)
BUSIEST = LAST_FLOOR - 1
SCROLLED = re.compile(rb"\x1b\[\d*[Pr]")
LETTERS = {direction: key for key, direction in STEP_KEYS.items() if key in "hjklyubn"}


@dataclass(frozen=True)
class Move:
    seconds: float
    cpu_seconds: float  # A busy machine hardly changes this.
    output: bytes
    watched: bool = False  # A monster was in view.


def key_for(world: World, command: Command) -> str | None:
    if command.verb == "choose":
        letter = ascii_lowercase[[offer.name for offer in world.offer].index(command.what)]
        return letter if world.offer[0].kind == "way" else letter + "\r"
    if command.verb == "move" and command.at:
        return LETTERS[command.at]
    return {"wait": ".", "take": "g"}.get(command.verb)


def timed(program: Session, key: str, linger: float = 0) -> Move:
    start, cpu_before = len(program.output), cpu_seconds(program)
    began = time.perf_counter()
    program.send(key)
    program.read(1)
    ended = time.perf_counter()
    while program.read(FRAME_GAP):
        ended = time.perf_counter()
    cpu = cpu_seconds(program) - cpu_before
    program.settle(linger)
    return Move(ended - began, cpu, bytes(program.output[start:]))


def walk(colors: str, size: tuple[int, int], peaks: list[int], depth: int = 1) -> Generator[Move, None, None]:
    """Play one seed after another, following each in a world of our own to choose the keys."""
    for seed in range(1, 1000):
        world, bot = new_run(load_catalog(), seed, depth=depth), Bot("reckless")
        with (
            tempfile.TemporaryDirectory() as home,
            hollowstep(
                "play",
                f"--seed={seed}",
                f"--depth={depth}",
                f"--colors={colors}",
                size=size,
                env={"HOLLOWSTEP_HOME": home},
            ) as game,
        ):
            game.expect("turn 0")
            game.settle()
            while world.turn < 1000:
                command = bot.command(world)
                key = key_for(world, command)
                if key is None:
                    break
                hp = world.hero.hp
                advance(world, command)
                watched = bool(known_monsters(world))
                move = timed(game, key, max(FRAME_SECONDS * 1.5 * watched, LET_GO * (world.hero.hp < hp)))
                in_step = world.offer or f"turn {world.turn} " in game.text()  # A tall menu hides the turn.
                if world.outcome or not in_step:
                    break  # Or the game has asked whether the move is meant.
                peaks.append(peak_megabytes(game))
                if command.verb == "move":
                    yield replace(move, watched=watched)


def arrivals() -> list[float]:
    """Return the seconds from the choice between two stairs to the new floor's first frame."""
    seconds = []
    for depth in range(1, LAST_FLOOR):
        with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, HOLLOWSTEP_HOME=home):
            world = new_run(load_catalog(), 1, depth=depth)
            ways = world.catalog.ways(1, depth + 1)
            if len(ways) < 2:
                continue
            world.offer = tuple(Offer("way", plan.id) for plan in ways)
            begin(world).close()
            with hollowstep("play", "--continue", env={"HOLLOWSTEP_HOME": home}) as game:
                game.expect(ways[0].name)
                game.settle()
                seconds.append(timed(game, "\r").seconds)
                game.expect(f"Depth {depth + 1} ")
    return seconds


def walk_crawl(program: str, size: tuple[int, int]) -> Generator[Move, None, None]:
    """Step at random, exploring now and then to meet monsters. Only steps that took a turn count."""
    stream = random.Random(1)
    while True:
        with tempfile.TemporaryDirectory() as home:
            hero = "-name bench -species Minotaur -background Berserker -seed 1 -extra-opt-last weapon=mace"
            quiet = "-extra-opt-last show_more=false -extra-opt-last travel_delay=-1 -no-gdb"
            with Session(
                [program, "-dir", home, *hero.split(), *quiet.split()], size, {"HOME": home}
            ) as crawl:
                crawl.expect("Time:")
                crawl.settle(1)
                stuck = 0
                while stuck < 40:
                    if stream.random() < 0.05:
                        timed(crawl, "o", 0.2)
                    clock = re.findall(r"Time: [\d.]+", crawl.text())
                    move = timed(crawl, stream.choice("hjklyubn"))
                    after = re.findall(r"Time: [\d.]+", crawl.text())
                    stuck = stuck + 1 if after == clock or not after else 0
                    if not stuck:
                        yield move


def cpu_seconds(program: Session) -> float:
    account = Path(f"/proc/{program.process.pid}/schedstat")
    return int(account.read_text().split()[0]) / 1e9 if account.exists() else float("nan")


def peak_megabytes(program: Session) -> int:
    status = Path(f"/proc/{program.process.pid}/status")
    return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) // 1024 if status.exists() else 0


def launch_seconds(shown: bytes, *arguments: str) -> float:
    """Return the median time until a frame that holds `shown`."""
    times = []
    for _ in range(9):
        with tempfile.TemporaryDirectory() as home:
            began = time.perf_counter()
            with hollowstep(*arguments, env={"HOLLOWSTEP_HOME": home}) as game:
                while shown not in game.output:  # Not `expect`: pyte's time would count.
                    assert game.read(60), game.text()
                times.append(time.perf_counter() - began)
    return statistics.median(times)


def report(name: str, moves: list[Move]) -> None:
    if not moves:
        return
    times = sorted(move.seconds * 1000 for move in moves)
    sizes = [len(move.output) for move in moves]
    still = [len(move.output) for move in moves if not SCROLLED.search(move.output)]
    print(
        f"{name:<28}{len(moves):>6}{statistics.median(times):>11.2f}{times[len(times) * 99 // 100]:>9.2f}"
        f"{statistics.median(move.cpu_seconds for move in moves) * 1000:>9.2f}"
        f"{statistics.mean(sizes):>12.0f}{max(sizes):>7}{max(still, default=0):>18}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=400, help="for each depth of colour")
    parser.add_argument("--size", type=lambda text: tuple(map(int, text.split("x"))), default="80x24")
    arguments = parser.parse_args()
    crawl = shutil.which("crawl", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))

    print("compiled" if is_compiled() else "interpreted")
    title, run = launch_seconds(b"Puzzles"), launch_seconds(b"turn 0", "play", "--seed=1")
    print(f"launch: {title * 1000:.0f} ms to the title, and {run * 1000:.0f} ms to a new run")
    waits = [seconds * 1000 for seconds in arrivals()]
    print(f"a new floor: median {statistics.median(waits):.0f} ms, most {max(waits):.0f} ms")
    peaks: list[int] = []
    walkers = {f"{colors} colours": walk(colors, arguments.size, peaks) for colors in ("true", "16")}
    walkers[f"true colours, depth {BUSIEST}"] = walk("true", arguments.size, peaks, depth=BUSIEST)
    if crawl:
        walkers["Crawl"] = walk_crawl(crawl, arguments.size)
    moves: dict[str, list[Move]] = {name: [] for name in walkers}
    with ExitStack() as ending:
        for walker in walkers.values():
            ending.callback(walker.close)
        for _ in range(arguments.moves):
            for name, walker in walkers.items():
                moves[name].append(next(walker))
    print(" " * 29 + "moves  median ms   99% ms   CPU ms  mean bytes   most   most, no scroll")
    for name, made in moves.items():
        report(name, made)
        report("  with a monster in view", [move for move in made if move.watched])
    if not crawl:
        print("Install Crawl (Debian's `crawl`) to time it in the same run.")
    if max(peaks):
        print(f"peak memory {max(peaks)} MB")


if __name__ == "__main__":
    main()
