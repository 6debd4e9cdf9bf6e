"""Where a route through a map file starts and ends."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Final

import numpy as np

from game.core.errors import InputError
from game.core.geometry import Pos
from game.core.terrain import WALL, WATER
from game.mapgen.far_ends import far_ends
from game.mapgen.layout import Layout
from game.mapgen.mapfile.doubt import Doubt, Hints
from game.mapgen.mapfile.frame import gaps
from game.mapgen.mapfile.reader import MapFile
from game.mapgen.mapfile.solving import Ends, load, solve
from game.mapgen.metrics import walking_ground

VERSION: Final = 1


def marked_ends(read: MapFile, hints: Hints) -> Ends:
    """Return the ends that were given or that the file marks, or say what is ambiguous."""
    if not (hints.start or hints.goal or read.starts or read.goals) and (ends := _two_gaps(read)):
        return ends
    return Ends(_starts(read, hints), _goals(read, hints))


def map_layout(path: str | Path, **hints: Any) -> Layout:
    """Read a map to play or watch on. An end that it does not mark is put far from the other."""
    answer = solve(*load(path), Hints(**hints), ends_to_play)
    return Layout("map", VERSION, 0, _dry(answer.read).tiles, answer.start, answer.goal)


def _dry(read: MapFile) -> MapFile:
    """A layout has no one-way steps, so water that cannot be entered from land is wall there."""
    if not read.one_way_water:
        return read
    return replace(read, tiles=np.where(read.tiles == WATER, WALL, read.tiles).astype(np.uint8))


def ends_to_play(read: MapFile, hints: Hints) -> Ends:
    read = _dry(read)
    starts = _starts(read, hints) if hints.start or read.starts else []
    # Pacman's dots lie everywhere, and the nearest would end the floor at once.
    scattered = len(read.goals) > 1 and (read.legend.goals == "." or len(read.legend.goals) > 1)
    goals = _goals(read, hints) if hints.goal or (read.goals and not scattered) else []
    if starts and goals:
        return Ends(starts, goals)
    if not (starts or goals) and (ends := _two_gaps(read)):
        return ends
    start, goal = far_ends(walking_ground(read.tiles), next(iter(starts), None), next(iter(goals), None))
    if start == goal:
        raise InputError(f"{read.grid.name} has no room for a start and a goal: two open tiles in a row")
    return Ends([start], [goal])


def fault_of_end(read: MapFile, at: Pos) -> str:
    """Return why a route cannot end on this tile, as the end of a sentence, or nothing if it can."""
    height, width = read.tiles.shape
    if not (0 <= at[0] < width and 0 <= at[1] < height):
        return "is outside the map, which goes from 0,0 to {},{}".format(
            *read.to_file((width - 1, height - 1))
        )
    return "is inside a wall" if read.tiles[at[1], at[0]] == WALL else ""


def _starts(read: MapFile, hints: Hints) -> list[Pos]:
    if hints.start is None and len(read.starts) > 1:
        raise _second(read, read.starts[0], read.starts[1], "start", "--from")
    return _checked(read, hints.start, read.starts, "start", "--from")


def _goals(read: MapFile, hints: Hints) -> list[Pos]:
    """Several goals mean the nearest. Of two different letters, one may be something else."""
    if hints.goal is None and len(read.goals) > 1 and len(read.legend.goals) > 1:
        first, second = sorted(
            (read.to_tile(read.grid.find(c)) for c in read.legend.goals), key=lambda at: at[::-1]
        )[:2]
        raise _second(read, first, second, "goal", "--to")
    return _checked(read, hints.goal, read.goals, "goal", "--to")


def _second(read: MapFile, first: Pos, second: Pos, what: str, flag: str) -> Doubt:
    (x, y), (other_x, other_y) = read.to_file(first), read.to_file(second)
    return Doubt(
        f"{read.where(second)}: a second {what}, after the one at {read.grid.where((x, y))}",
        f"remove one, or choose between {x},{y} and {other_x},{other_y} with {flag}",
        "remove one",
    )


def _checked(read: MapFile, given: Pos | None, marks: list[Pos], what: str, flag: str) -> list[Pos]:
    grid = read.grid
    ends = marks if given is None else [read.to_tile(given)]
    if not ends:
        if read.picture:
            spot = "green" if what == "start" else "red"
            cause = f"{grid.name}: no {what} is marked, and the outer wall does not have two gaps"
            raise Doubt(cause, f"paint a {spot} spot, or give {flag} X,Y ({read.walls})")
        lines = "" if grid.stored else f" from line {grid.numbers[0] + 1} to line {grid.numbers[-1] + 1}"
        by_hand = "" if grid.stored else f"write {'S, A or P' if what == 'start' else 'G, E or B'} there, or "
        raise Doubt(f"{grid.name}: no {what} is marked{lines}", f"{by_hand}give {flag} X,Y")
    for at in ends:
        if fault := fault_of_end(read, at):
            inside = fault.endswith("wall")
            x, y = read.to_file(at)
            raise Doubt(
                f"{read.where(at) if inside else grid.name}: the {what} {x},{y} {fault}"
                + (f" ({read.walls})" if inside else ""),
                f"give another with {flag} X,Y",
                "move it to open ground" if inside else "move it onto the map",
            )
    return ends


def _two_gaps(read: MapFile) -> Ends | None:
    """Return the way in and the way out, if the outer wall has exactly two openings."""
    lattice = read.lattice
    found = gaps(read.tiles == WALL) if lattice is None else gaps(~lattice.open, skip_corners=True)
    if len(found) != 2:
        return None
    if lattice is not None:
        found = [[at for node in gap for at in lattice.tiles_of(node)] for gap in found]
    return Ends(found[0], found[1], by_gaps=True)
