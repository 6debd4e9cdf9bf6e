"""The maze generator: its parameters, and the order of its work."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from game.core.errors import InputError
from game.core.rng import stream
from game.core.terrain import WALL
from game.mapgen.canvas import tiles_of
from game.mapgen.layout import Layout, Report
from game.mapgen.maze.loops import braid, make_perfect
from game.mapgen.maze.order import ORDERS
from game.mapgen.maze.steps import Narrator
from game.mapgen.maze.walls import Maze
from game.mapgen.settings import Settings, check_size

VERSION: Final = 1
DEFAULT_SIZE: Final = (25, 25)
MIN_SIDE: Final = 5
PARAMETERS: Final = ("order", "perfect", "braid")


@dataclass(eq=False)
class MazeLayout(Layout):
    walls: list[tuple[int, int, int]]  # For each wall as grown: x and y of its first post, and its posts.

    def own_fields(self) -> dict[str, object]:
        return {"walls": self.walls}

    def own_metrics(self) -> dict[str, int]:
        return {"walls": len(self.walls), "longest_wall": max(posts for _, _, posts in self.walls)}


@dataclass(frozen=True)
class MazeGenerator:
    width: int
    height: int
    order: str
    perfect: bool
    braid: float

    def build(self, seed: int, report: Report | None = None) -> MazeLayout:
        rng = stream(seed, "maze")
        narrator = None if report is None else Narrator(report, self.width)
        maze = Maze(self.width, self.height, rng, narrator)
        if narrator is not None:
            narrator.ordered(maze.tiles, self.order)
        maze.grow_walls(self.order)
        if self.perfect:
            make_perfect(maze)
        if self.braid:
            braid(maze, self.braid)
        maze.paint_border(WALL)
        start, goal = maze.ends()
        if narrator is not None:
            narrator.finished(maze.tiles, start, goal)
        return MazeLayout("maze", VERSION, seed, tiles_of(maze.tiles, self.width), start, goal, maze.walls)


def maze_generator(
    size: tuple[int, int] | None = None, settings: Mapping[str, str] | None = None
) -> MazeGenerator:
    width, height = size or DEFAULT_SIZE
    check_size("maze", (width, height), MIN_SIDE)
    if width % 2 == 0 or height % 2 == 0:
        smaller, larger = f"{(width - 1) | 1}x{(height - 1) | 1}", f"{width | 1}x{height | 1}"
        raise InputError(f"a maze has odd sides, and {width}x{height} has not; use {smaller} or {larger}")
    given = Settings("maze", settings, PARAMETERS)
    perfect, share = given.switch("perfect") or False, given.share("braid") or 0.0
    if perfect and share:
        raise InputError(f"perfect=true allows no loops, and braid={share:g} adds some; leave one out")
    return MazeGenerator(width, height, given.choice("order", ORDERS) or "shuffled", perfect, share)
