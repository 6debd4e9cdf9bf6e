"""Where a route through a map file starts and ends."""

from pathlib import Path
from typing import Final

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.boards.ground import Ground
from game.boards.route import far_apart, farthest
from game.core.errors import InputError, quoted
from game.core.geometry import Pos
from game.core.terrain import WALL
from game.mapgen.layout import Layout
from game.mapgen.mapfile.doubt import Doubt
from game.mapgen.mapfile.reader import MapFile, read_map_file
from game.mapgen.metrics import walking_ground

VERSION: Final = 1
_REGION_TRIES: Final = 16


def marked_ends(read: MapFile, start: Pos | None = None, goal: Pos | None = None) -> tuple[Pos, Pos]:
    """Return the ends that were given or that the file marks, or say what is ambiguous."""
    if not (start or goal or read.starts or read.goals) and (gaps := _two_gaps(read)):
        return gaps
    return _one_end(read, start, read.starts, "start", "--from"), _one_end(
        read, goal, read.goals, "goal", "--to"
    )


def map_layout(
    path: str | Path, wall: str | None = None, start: Pos | None = None, goal: Pos | None = None
) -> Layout:
    """Read a map to play or watch on. An end that it does not mark is put far from the other."""
    read = read_map_file(path, wall)
    if start or read.starts:
        start = _one_end(read, start, read.starts, "start", "--from")
    if goal or len(read.goals) == 1:  # Several are likely to be Pacman's dots.
        goal = _one_end(read, goal, read.goals, "goal", "--to")
    if start is None or goal is None:
        ground = walking_ground(read.tiles)
        if start is not None:
            goal = farthest(ground, start)
        elif goal is not None:
            start = farthest(ground, goal)
        else:
            start, goal = _two_gaps(read) or far_apart(ground, _in_largest_region(read, ground))
        if start == goal:
            raise InputError(f"{read.grid.name} has no room for a start and a goal: two open tiles in a row")
    assert start is not None and goal is not None
    return Layout("map", VERSION, 0, read.tiles, start, goal)


def check_end(read: MapFile, at: Pos, what: str, cure: str) -> None:
    height, width = read.tiles.shape
    x, y = at
    if not (0 <= x < width and 0 <= y < height):
        raise Doubt(
            f"{read.grid.name}: {what} {x},{y} is outside the map, "
            f"which goes from 0,0 to {width - 1},{height - 1}",
            cure,
            "move it onto the map",
        )
    if read.tiles[y, x] == WALL:
        wall = quoted(read.grid.rows[y][x : x + 1] or " ")
        raise Doubt(
            f"{read.grid.name}, {read.grid.where(at)}: {what} {x},{y} is inside a wall",
            f"{cure}, or name the walls with --wall if {wall} is not one",
            "move it to open ground",
        )


def _one_end(read: MapFile, given: Pos | None, marks: list[Pos], what: str, flag: str) -> Pos:
    grid = read.grid
    if given is None and not marks:
        last = len(grid.rows[-1]) - 1, len(grid.rows) - 1
        letters = "S, A or P" if what == "start" else "G, E or B"
        raise InputError(
            f"{grid.name}: no {what} is marked from line {grid.numbers[0] + 1} to {grid.where(last)}; "
            f"write {letters} there, or give {flag} X,Y"
        )
    if given is None and len(marks) > 1:
        (x, y), second = marks[:2]
        raise Doubt(
            f"{grid.name}, {grid.where(second)}: a second {what}, after the one at {grid.where((x, y))}",
            f"remove one, or solve with {flag} {x},{y} or {flag} {second[0]},{second[1]}",
            "remove one",
        )
    at = given or marks[0]
    check_end(read, at, f"the {what}", f"give another with {flag} X,Y")
    return at


def _two_gaps(read: MapFile) -> tuple[Pos, Pos] | None:
    """Return the way in and the way out, if the outer wall has exactly two openings."""
    height, width = read.tiles.shape
    if min(width, height) < 3:
        return None
    rim = [(x, 0) for x in range(width - 1)] + [(width - 1, y) for y in range(height - 1)]
    rim += [(width - 1 - x, height - 1 - y) for x, y in rim]
    is_open = [read.tiles[y, x] != WALL for x, y in rim]
    gaps = [at for index, at in enumerate(rim) if is_open[index] and not is_open[index - 1]]
    # A wide opening has no one tile that is the way in.
    if len(gaps) != 2 or sum(is_open) != 2:
        return None
    first, second = sorted(gaps, key=lambda at: (at[1], at[0]))
    return first, second


def _in_largest_region(read: MapFile, ground: Ground) -> Pos:
    """Flood from the middle one of the tiles not yet reached, until no larger region can be left."""
    left = read.tiles != WALL
    best, most = (0, 0), 0
    for _ in range(_REGION_TRIES):
        unseen = np.flatnonzero(left)
        if len(unseen) <= most:
            break
        y, x = divmod(int(unseen[len(unseen) // 2]), ground.width)
        board = flood(ground, {(x, y): 0})
        left &= board.values == UNREACHED
        if board.reached() > most:
            best, most = (x, y), board.reached()
    return best
