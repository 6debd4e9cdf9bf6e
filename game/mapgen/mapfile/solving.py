"""The route through a map file, given only where no other reading of the file is plausible."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final, TypeAlias

import numpy as np

from game.boards.ground import Ground
from game.boards.octile import octile_between
from game.boards.route import Route, route_between
from game.core.errors import InputError, printable, quoted
from game.core.files import read_bytes
from game.core.geometry import Pos
from game.core.shell import shell_quoted
from game.core.terrain import FLOOR, WALL, WATER, Tiles
from game.mapgen.mapfile.doubt import Doubt, Hints
from game.mapgen.mapfile.frame import bounds, is_closed, is_framed
from game.mapgen.mapfile.movingai import ground_with_water
from game.mapgen.mapfile.reader import MAX_BYTES, MapFile, read_map
from game.mapgen.metrics import walking_ground

_MOST_BYTES_TRIED: Final = 8 << 20  # Over all the cures of one file, so that a refusal comes quickly.


@dataclass(frozen=True)
class Ends:
    """A route goes from any of `starts` to the nearest of `goals`."""

    starts: list[Pos]
    goals: list[Pos]
    by_gaps: bool = False


@dataclass(frozen=True)
class Answer:
    read: MapFile
    ends: Ends
    route: Route | None
    cells: int | None = None  # Steps from cell to cell, where the walls are thin.

    @property
    def start(self) -> Pos:
        return self.route.tiles[0] if self.route else self.ends.starts[0]

    @property
    def goal(self) -> Pos:
        return self.route.tiles[-1] if self.route else self.ends.goals[0]

    def distance(self) -> str:
        if self.route is None:
            return "no route"
        count, unit = (len(self.route.tiles) - 1, "step") if self.cells is None else (self.cells, "cell")
        return f"{count} {unit}{'' if count == 1 else 's'}"


FindEnds: TypeAlias = Callable[[MapFile, Hints], Ends]


def load(path: str | Path) -> tuple[bytes, str]:
    """Return a map file's bytes, and its name for messages."""
    return read_bytes(path, MAX_BYTES), "standard input" if path == "-" else printable(str(path))


def ground_for(read: MapFile, moves: str) -> Ground:
    """`moves` is "4", "8" or "octile"."""
    ways = 4 if moves == "4" else 8
    if read.one_way_water:
        return ground_with_water(read.tiles == FLOOR, read.tiles == WATER, ways)
    return walking_ground(read.tiles, ways)


def route_on(ground: Ground, ends: Ends, moves: str) -> Route | None:
    return (octile_between if moves == "octile" else route_between)(ground, ends.starts, ends.goals)


def solve(data: bytes, name: str, hints: Hints, find_ends: FindEnds, moves: str = "4") -> Answer:
    """Return the answer, or refuse. A --wall is named as a cure only if it alone gives a route."""

    def attempt(wall: str | None) -> Answer:
        read = read_map(data, name, replace(hints, wall=wall))
        try:
            return _answer(read, find_ends(read, hints), moves)
        except Doubt as doubt:
            doubt.walls = read.legend.rivals
            raise

    def routed(walls: Iterable[str]) -> dict[str, str]:
        """Return each distance that some of these give, with the first that gives it."""
        found: dict[str, str] = {}
        for wall in walls:
            with suppress(InputError):
                if (other := attempt(wall)).route:
                    found.setdefault(other.distance(), wall)
        return found

    try:
        answer = attempt(hints.wall)
    except Doubt as doubt:
        if len(doubt.walls) * len(data) > _MOST_BYTES_TRIED or len(cures := routed(doubt.walls)) != 1:
            raise
        ((distance, wall),) = cures.items()
        raise Doubt(doubt.cause, f"with --wall {shell_quoted(wall)} it has a route of {distance}") from None
    for distance, wall in routed(answer.read.legend.rivals).items():
        if distance != answer.distance():
            other = "light walls" if answer.read.picture else f"walls {quoted(wall)}"
            both = f"{answer.read.walls} give {answer.distance()}, and {other} give {distance}"
            raise Doubt(f"{name} can be read two ways: {both}", "say which with --wall")
    _refuse_open_margin(answer, moves)
    _refuse_way_round(answer, moves)
    return answer


def _answer(read: MapFile, ends: Ends, moves: str) -> Answer:
    if read.lattice is None:
        return Answer(read, ends, route_on(ground_for(read, moves), ends, moves))
    found = read.lattice.corridor(ends.starts, ends.goals)
    if found is None:
        return Answer(read, ends, None)
    corridor, cells = found
    tiles: Tiles = np.where(corridor, read.tiles, WALL).astype(np.uint8)
    starts, goals = ([(x, y) for x, y in group if corridor[y, x]] for group in (ends.starts, ends.goals))
    moves = "4" if read.underscored else moves  # Half of its steps down are not in the file.
    route = route_on(ground_for(replace(read, tiles=tiles), moves), Ends(starts, goals), moves)
    return Answer(read, ends, route, cells)


def _refuse_open_margin(answer: Answer, moves: str) -> None:
    """Spaces along an open edge may be floor and not indentation. Refuse if the route depends on that."""
    read = answer.read
    (top, _), (left, _) = margins = read.grid.margins()
    if (
        read.lattice
        or read.legend.blank == WALL
        or margins == ((0, 0), (0, 0))
        or is_framed(read.tiles == WALL)
    ):
        return
    ends = answer.ends
    starts, goals = ([(x + left, y + top) for x, y in group] for group in (ends.starts, ends.goals))
    tiles = np.pad(read.tiles, margins, constant_values=FLOOR)
    wider = _answer(replace(read, tiles=tiles), Ends(starts, goals), moves)
    if wider.distance() != answer.distance():
        raise InputError(
            f"{read.grid.name} can be read two ways: the spaces along its open edge give {wider.distance()} "
            f"as floor, and {answer.distance()} as a margin; draw the floor as dots, or remove the margin"
        )


def _refuse_way_round(answer: Answer, moves: str) -> None:
    """With both marks drawn just outside a maze, the blank corner between them is hardly meant as floor."""
    read = answer.read
    down, across = box = bounds(walls := read.tiles == WALL)
    outside = np.ones_like(walls)
    outside[box] = False
    if (
        read.lattice
        or not all(outside[y, x] for x, y in (answer.start, answer.goal))
        or not is_closed(walls[box])
    ):
        return
    outside[down], outside[:, across] = False, False
    tiles: Tiles = np.where(outside, WALL, read.tiles).astype(np.uint8)
    through = _answer(replace(read, tiles=tiles), answer.ends, moves)
    if through.route and through.distance() != answer.distance():
        raise InputError(
            f"{read.grid.name} can be read two ways: {answer.distance()} round the outside, "
            f"or {through.distance()} through the maze; move the ends into the gaps of its wall"
        )
