"""What a crowd costs: in floods, on screen, and beside A*. Run `python -m benchmarks.monsters`."""

import statistics
import time
from collections.abc import Callable

import numpy as np
import tcod.path

import game
from game.bots.pilot import Pilot
from game.core.compiled import is_compiled
from game.core.geometry import Pos
from game.engine.state.land import positions
from game.engine.state.world import World
from game.engine.turn.advance import advance
from game.frontends.terminal.detect import Abilities
from game.frontends.terminal.painter import Painter
from game.storage.scenes import BoardView, Scene
from game.ui.console import Console
from game.ui.style import Style, load_palette
from game.ui.watch.monsters.studio import Studio
from tests.first_edition import stage

TURNS = 20  # Fewer than a pack's patience, and than it takes the crowd to close in.
SCREENS: tuple[tuple[BoardView, Pos], ...] = (("heat", (80, 24)), ("heat", (200, 50)), ("arrows", (200, 50)))


def crowd(side: int, count: int) -> tuple[World, Pilot]:
    """Return one pack of rats, all over a map of rooms, hunting a hero who walks away from its start."""
    layout = game.generate("rooms", 1, size=(side, side))
    picture = np.where(layout.walkable, ".", "#")
    free = [at for at in positions(layout.walkable) if at != layout.start]
    for index in np.random.default_rng(1).choice(len(free), count, replace=False):
        picture[free[index][1], free[index][0]] = "r"
    picture[layout.start[1], layout.start[0]] = "@"
    world = stage(["".join(row) for row in picture], {"r": "rat hunting"})
    return world, Pilot("walk", (layout.goal,), loud=True)


def play(world: World, pilot: Pilot) -> None:
    command = pilot.command(world)
    assert command
    advance(world, command)


def timed(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def floods_a_turn(count: int) -> float:
    """There are two: the noise that tells them where the hero is, and the hunt board."""
    world, pilot = crowd(256, count)
    play(world, pilot)  # The hero's own board is flooded once, here.
    land, before = world.floor.land, world.floor.land.floods
    for _ in range(5):
        play(world, pilot)
    assert world.floor.land is land
    return (land.floods - before) / 5


def turns_a_second(view: BoardView, size: tuple[int, int]) -> float:
    """Play, record for stepping back, draw, and encode for a true-colour terminal."""
    style, console = Style(load_palette()), Console(*size)
    screen, painter = (
        Studio(style, *crowd(200, 200), Scene(view=view, map="")),
        Painter("true", False, Abilities()),
    )

    def frame() -> None:
        screen.tick()
        screen.draw(console)
        painter.paint(console)

    return 1 / statistics.mean(timed(frame) for _ in range(3 * TURNS))


def beside_a_star() -> tuple[float, float]:
    """Return the seconds of a whole turn, and of finding a path for each monster and nothing else."""
    world, pilot = crowd(256, 1000)
    finder = tcod.path.AStar(np.ascontiguousarray(world.floor.land.costs("walk").T), diagonal=1)

    def paths() -> None:
        for x, y in world.floor.monsters:
            assert finder.get_path(x, y, *world.hero.at)

    ours, theirs = [], []
    for turn in range(TURNS):
        ours.append(timed(lambda: play(world, pilot)))
        if turn % 7 == 0:
            theirs.append(timed(paths))
    assert all(monster.mood.name == "hunting" for monster in world.floor.monsters.values())
    return statistics.median(ours), statistics.median(theirs)


def main() -> None:
    print(f"monsters, {'compiled' if is_compiled() else 'interpreted'}")
    for count in (10, 1000):
        print(f"floods a turn, {count} hunters on 256x256: {floods_a_turn(count):g}")
    for view, size in SCREENS:
        print(
            f"200 on 200x200, {view} at {size[0]}x{size[1]}: {turns_a_second(view, size):.0f} turns a second"
        )
    ours, theirs = beside_a_star()
    print(f"1,000 on 256x256: {ours * 1e3:.1f} ms; tcod A* {theirs * 1e3:.0f} ms; {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
