"""Growing the walls. Posts have even x and y, cells have odd ones, and gaps lie between."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from game.boards.ground import Ground
from game.boards.route import far_apart
from game.core.geometry import Pos
from game.core.rng import Rng
from game.core.terrain import ROAD, WALL
from game.mapgen.maze.order import post_order
from game.mapgen.maze.steps import Narrator

BORDER: Final = 255  # Stands for the outer wall until the maze is done, so that one look tells them apart.


@final
class Maze:
    """A maze in the making. Tiles are known by their flat numbers."""

    def __init__(self, width: i64, height: i64, rng: Rng, narrator: Narrator | None) -> None:
        self.width = width
        self.height = height
        self.rng = rng
        self.narrator = narrator
        self.clockwise = vec[i64]([1, width, -1, -width])  # East, south, west, north.
        self.tiles = vec[u8]([ROAD] * (width * height))
        self.walls: list[tuple[int, int, int]] = []  # Where each began, and its posts.
        self.free_standing: i64 = 0
        self.paint_border(BORDER)

    def paint_border(self, kind: u8) -> None:
        tiles, width, height = self.tiles, self.width, self.height
        for x in range(width):
            tiles[x] = tiles[(height - 1) * width + x] = kind
        for y in range(height):
            tiles[y * width] = tiles[y * width + width - 1] = kind

    def grow_walls(self, order: str) -> None:
        tiles = self.tiles
        for post in post_order(order, self.width, self.height, self.rng):
            if tiles[post] == ROAD:
                self.walls.append((post % self.width, post // self.width, self._grow_wall(post)))

    def _grow_wall(self, post: i64) -> i64:
        """Grow one wall until it meets the border or is hemmed in. Return how many posts it took."""
        tiles, narrator = self.tiles, self.narrator
        tiles[post] = WALL
        if narrator is not None:
            narrator.began(tiles, post, len(self.walls) + 1)
        length: i64 = 1
        while step := self._way_on(post):
            tiles[post + step] = WALL
            post += 2 * step
            if tiles[post] == BORDER:
                if narrator is not None:
                    narrator.met_border(tiles, post, step, length)
                return length
            tiles[post] = WALL
            length += 1
            if narrator is not None:
                narrator.grew(tiles, post, step)
        self.free_standing += 1
        if narrator is not None:
            narrator.stood_free(tiles, post)
        return length

    def _way_on(self, post: i64) -> i64:
        """Turn clockwise from a random direction to a post that is no inner wall. 0 if there is none."""
        first = self.rng.below(4)
        for turn in range(first, first + 4):
            step = self.clockwise[turn & 3]
            if self.tiles[post + 2 * step] != WALL:
                return step
        return 0

    def ends(self) -> tuple[Pos, Pos]:
        """Return a start and a goal far apart. Cells alone are flooded: gaps only double each distance."""
        tiles, width = self.tiles, self.width
        across, down = width // 2, self.height // 2
        steps = vec[u8]([0] * (across * down))
        for y in range(down):
            for x in range(across):
                cell = (2 * y + 1) * width + 2 * x + 1
                north, east = tiles[cell - width] == ROAD, tiles[cell + 1] == ROAD
                south, west = tiles[cell + width] == ROAD, tiles[cell - 1] == ROAD
                steps[y * across + x] = int(north) | int(east) << 1 | int(south) << 2 | int(west) << 3
        cells = Ground(across, down, b"\1" * len(steps), bytes(steps))
        start, goal = far_apart(cells, (self.rng.below(across), self.rng.below(down)))
        return (2 * start[0] + 1, 2 * start[1] + 1), (2 * goal[0] + 1, 2 * goal[1] + 1)
