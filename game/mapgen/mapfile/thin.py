"""Mazes whose walls are lines between the cells: `+--+`, `o---o`, box lines, blank corners, or `_|`."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Final

import numpy as np

from game.core.errors import InputError
from game.core.terrain import FLOOR, WALL, Mask, Tiles
from game.mapgen.mapfile.characters import BOX_LINES, DOTS, ROUTE, narrow
from game.mapgen.mapfile.doubt import NAME_THE_WALLS, Doubt
from game.mapgen.mapfile.grid import Grid, check_extent
from game.mapgen.mapfile.lattice import Lattice, nodes_along
from game.mapgen.mapfile.legend import Legend, census, marks_among, named_walls

_ACROSS: Final = "-=_—–─━═┄┅┈┉╌╍"
_DOWN: Final = "|I¦│┃║┆┇┊┋╎╏"
_POSTS: Final = "oO*#:'" + DOTS


@dataclass(frozen=True, eq=False)
class ThinMaze:
    legend: Legend
    tiles: Tiles
    lattice: Lattice
    underscored: bool  # Each row of text is then two rows of tiles: the cells, and the walls under them.


def read_thin(grid: Grid, wall: str | None) -> ThinMaze | None:
    """Return None unless the map is lines on a regular lattice of two cells or more."""
    if grid.delimiter or not any(stroke in row for row in grid.rows for stroke in _DOWN + "｜"):
        return None
    check_extent(grid.name, max(map(len, grid.rows)), len(grid.rows))
    counts = census(grid)
    strokes = {c for c in counts if narrow(c) in _ACROSS + _DOWN}
    if wall is not None and not strokes <= named_walls(grid, counts, wall):
        return None
    underscored = {narrow(c) for c in strokes} == {"_", "|"} and any(
        "_" in row and "|" in row for row in grid.rows
    )
    drawing = _Drawing(_unfolded(grid) if underscored else grid.rows, counts)
    hidden = np.zeros(drawing.codes.shape, dtype=np.bool_)
    if underscored:  # A mark takes the place of a part of the wall under it.
        hidden[1:] = ~drawing.where(" _|")[:-1] & (drawing.codes[:-1] != ord(" "))
    found = _lattice(drawing, hidden)
    if found is None:
        _refuse_if_tiles_would_mislead(grid, drawing, underscored)
        return None
    lattice, drawn = found

    walls = drawing.characters(drawn)
    others = drawing.characters(~drawn)
    if wall is not None and others & named_walls(grid, counts, wall):
        return None
    starts, goals = marks_among(counts, others)
    # A route drawn over `_` has hidden the walls beneath it.
    floors = " " + DOTS + ("" if underscored else ROUTE)
    strange = "".join(c for c in others - starts - goals if narrow(c) not in floors)
    if strange and wall is None:
        at = grid.find(strange)
        cause = f"{grid.name}, {grid.where(at)}: cannot tell whether {grid.quoted_at(at)} is wall or floor"
        named = "".join(sorted(walls))
        raise Doubt(cause, NAME_THE_WALLS, walls=[named, named + strange])
    terrain = {c: WALL if c in walls else FLOOR for c in counts}
    legend = Legend(terrain, "".join(sorted(starts)), "".join(sorted(goals)), FLOOR)
    tiles = np.where(lattice.spread(lattice.open) & ~drawn, FLOOR, WALL).astype(np.uint8)
    return ThinMaze(legend, tiles, lattice, underscored)


class _Drawing:
    """The rows as an array of code points."""

    def __init__(self, rows: list[str], counts: Counter[str]) -> None:
        width = max(map(len, rows))
        text = "".join(row.ljust(width) for row in rows).encode("utf-32-le")
        self.codes = np.frombuffer(text, dtype="<u4").reshape(len(rows), width)
        self._present = list(counts)

    def where(self, kinds: str) -> Mask:
        return np.isin(self.codes, [ord(c) for c in self._present if narrow(c) in kinds])

    def characters(self, mask: Mask) -> set[str]:
        return {chr(code) for code in np.unique(self.codes[mask]).tolist()}


def _unfolded(grid: Grid) -> list[str]:
    """Give the walls of a `_|` maze rows of their own."""
    if "|" in grid.rows[0]:
        raise InputError(f"{grid.name}, {grid.where((0, 0))}: a maze of _ and | needs a line of _ above it")
    check_extent(grid.name, 0, 2 * len(grid.rows) - 1)
    rows = [grid.rows[0]]
    for row in grid.rows[1:]:
        rows += [row.replace("_", " "), re.sub("[^_]", " ", row)]
    return rows


def _lattice(drawing: _Drawing, hidden: Mask) -> tuple[Lattice, Mask] | None:
    """Return the lattice that all the lines lie on, and which characters draw its walls and corners."""
    across, down = drawing.where(_ACROSS), drawing.where(_DOWN)
    ruled: Mask = np.asarray(across.any(axis=1))
    # The left wall shows what corners are drawn with. Any other dot or star may be a route drawn by hand.
    left = {narrow(chr(code)) for code in drawing.codes[ruled, down.any(axis=0).argmax()].tolist()}
    posts = drawing.where("+" + BOX_LINES + "".join(left & set(_POSTS)))
    joints = posts & ruled[:, None] & ~across
    xs = np.flatnonzero((down | joints).any(axis=0))
    # A line of corners with no wall between any two is a line all the same.
    like_joints = np.isin(drawing.codes, drawing.codes[joints & ~down]) & ~drawing.where(DOTS)
    ys = np.flatnonzero(ruled | like_joints.any(axis=1))
    if len(xs) < 2 or len(ys) < 2:
        return None
    wide, tall = (int(np.gcd.reduce(np.diff(lines))) for lines in (xs, ys))
    # Where corners are blank, a row with no wall along it shows only as a break in the upright lines.
    if (
        tall % 2 == 0
        and not down[ys[0] + 2 : ys[-1] : 2].any()
        and down[ys[0] + 1 : ys[-1] : 2].any(axis=1).all()
    ):
        tall = 2
    columns, rows = (xs[-1] - xs[0]) // wide, (ys[-1] - ys[0]) // tall
    if min(wide, tall) < 2 or columns * rows < 2:
        return None
    box = np.s_[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1]
    corners = np.zeros_like(across)
    corners[box][::tall, ::wide] = True
    drawn = across | down | (corners & posts)
    level = _sides(
        *(mask[box][::tall, :-1].reshape(rows + 1, columns, wide)[..., 1:] for mask in (drawn, hidden))
    )
    upright = _sides(
        *(mask[box][:-1, ::wide].T.reshape(columns + 1, rows, tall)[..., 1:] for mask in (drawn, hidden))
    )
    if level is None or upright is None or drawn.sum() != drawn[box].sum():
        return None
    is_open = np.zeros((2 * rows + 1, 2 * columns + 1), dtype=np.bool_)
    is_open[1::2, 1::2], is_open[::2, 1::2], is_open[1::2, ::2] = True, ~level, ~upright.T
    height, width = across.shape
    return Lattice(
        is_open, nodes_along(width, xs[0], wide, columns), nodes_along(height, ys[0], tall, rows)
    ), drawn


def _sides(strokes: Mask, hidden: Mask) -> Mask | None:
    """Return which sides are walls, given the characters along each. None if they are not all drawn alike."""
    walled: Mask = np.asarray(strokes.any(axis=2))
    drawn = (strokes | hidden)[walled]
    return walled if (drawn == drawn[:1]).all() else None


def _refuse_if_tiles_would_mislead(grid: Grid, drawing: _Drawing, underscored: bool) -> None:
    """Lines that fit no lattice are read as tiles. That needs them to leave room to walk between."""
    across = drawing.where(_ACROSS)
    if underscored:
        raise InputError(f"{grid.name}: the walls of _ and | do not line up into cells of one size")
    if len(across) > 3 and across.any(axis=1).all() and drawing.where("┌┏╔╭╶╷╴╵").any():
        raise InputError(
            f"{grid.name}: every row has walls along it, so no row is left for the cells; "
            "draw the maze with a row between the lines of wall"
        )
