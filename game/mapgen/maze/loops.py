"""Taking a maze's loops away (`perfect`), and adding more (`braid`)."""

from librt.vecs import append, vec
from mypy_extensions import i64

from game.core.terrain import ROAD, WALL
from game.mapgen.groups import Groups
from game.mapgen.maze.order import shuffle
from game.mapgen.maze.walls import Maze


def make_perfect(maze: Maze) -> None:
    """Close random gaps, but only between walls that are not yet joined, so no floor is ever cut off."""
    tiles, width = maze.tiles, maze.width
    joined = Groups((width // 2 + 1) * (maze.height // 2 + 1))
    gaps = vec[i64]()
    # On a map of odd width, the gaps are exactly the odd tile numbers.
    for half in range(len(tiles) // 2):
        gap = 2 * half + 1
        if tiles[gap] == ROAD:
            gaps = append(gaps, gap)
        else:
            _join_posts(joined, gap, width)
    shuffle(gaps, maze.rng, cyclic=False)
    for gap in gaps:
        if not maze.free_standing:
            break
        if _join_posts(joined, gap, width):
            tiles[gap] = WALL
            maze.free_standing -= 1
            if maze.narrator is not None:
                maze.narrator.closed(tiles, gap, maze.free_standing)


def _join_posts(joined: Groups, gap: i64, width: i64) -> bool:
    """Merge the posts on either side of a gap. Return False if they were joined already."""
    x, y, across = gap % width, gap // width, width // 2 + 1
    post = y // 2 * across + x // 2
    return joined.merge(post, post + (1 if x & 1 else across))


def braid(maze: Maze, share: float) -> None:
    """Knock through the wall of random dead ends, until `share` of them are gone."""
    dead_ends = vec[i64]()
    for y in range(maze.height // 2):
        for x in range(maze.width // 2):
            cell = (2 * y + 1) * maze.width + 2 * x + 1
            if _is_dead_end(maze, cell):
                dead_ends = append(dead_ends, cell)
    shuffle(dead_ends, maze.rng, cyclic=False)
    left: i64 = round(share * float(len(dead_ends)))
    for cell in dead_ends:
        if left > 0 and _is_dead_end(maze, cell):
            step = maze.rng.pick([step for step in maze.clockwise if maze.tiles[cell + step] == WALL])
            left -= 2 if _is_dead_end(maze, cell + 2 * step) else 1
            maze.tiles[cell + step] = ROAD
            if maze.narrator is not None:
                maze.narrator.opened(maze.tiles, cell, step)


def _is_dead_end(maze: Maze, cell: i64) -> bool:
    ways: i64 = 0
    for step in maze.clockwise:
        if maze.tiles[cell + step] == ROAD:
            ways += 1
    return ways == 1
