"""A layout from what someone else's generator made: an array, rows of map text, or a `Layout`."""

import re
from collections.abc import Sequence
from copy import copy
from operator import index
from typing import Any, Final

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.boards.route import far_apart, farthest
from game.core import terrain
from game.core.errors import InputError, quoted
from game.core.geometry import MAX_SIDE, Pos
from game.core.terrain import Tiles, walkable
from game.mapgen.layout import Layout
from game.mapgen.metrics import walking_ground

_GROUND: Final = {
    "#": terrain.WALL,
    ",": terrain.ROAD,
    "+": terrain.DOOR,
    "~": terrain.WATER,
    '"': terrain.GRASS,
}
GROUND_NAMES: Final = tuple(terrain.NAMES[kind] for kind in _GROUND.values() if kind != terrain.WALL)
_PLAIN: Final = r"""#.,+~" SG@<>"""
_STANDING: Final = r"A-Za-z!$*?%&^'"  # What a game may draw on its floor.
_REGIONS_TRIED: Final = 32


def foreign_layout(name: str, seed: int, made: object, start: object = None, goal: object = None) -> Layout:
    """Raise `InputError`, with a reason that names neither generator nor seed, if `made` is no map."""
    if isinstance(made, Layout):
        layout = copy(made)
        layout.generator, layout.seed, layout.tiles = name, seed, _terrain(made.tiles)
        layout.start, layout.goal = (_end(layout.tiles, end, getattr(made, end)) for end in ("start", "goal"))
        return layout
    if isinstance(made, np.ndarray) and made.dtype.kind == "U" and made.ndim:
        made = made.tolist()
    if isinstance(made, str):
        made = made.strip("\r\n").splitlines()
    if isinstance(made, list | tuple) and (rows := _text_rows(made)):
        tiles = _from_text(rows)
        start = _marked(rows, "@<S") if start is None else start
        goal = _marked(rows, ">G") if goal is None else goal
    else:
        tiles = (_grid(made) != 0).astype(np.uint8, order="C")
    first = None if start is None else _end(tiles, "start", start)
    last = None if goal is None else _end(tiles, "goal", goal)
    return Layout(name, 1, seed, tiles, *_ends(tiles, first, last))


def _text_rows(made: Sequence[Any]) -> list[str]:
    """Return strings as they are, and lists of characters joined. Anything else is not text."""
    rows = []
    for row in made:
        if isinstance(row, list | tuple) and all(isinstance(cell, str) and len(cell) == 1 for cell in row):
            row = "".join(row)
        if not isinstance(row, str):
            return []
        rows.append(row.rstrip("\r\n"))
    return rows


def _from_text(rows: list[str]) -> Tiles:
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(f"row {y + 1} is {len(row)} tiles wide, but row 1 is {len(rows[0])}")
    text = "".join(rows)
    # With no # at all, a letter is as likely to be the wall as to stand on the floor.
    if odd := re.search(f"[^{_PLAIN}{_STANDING if '#' in text else ''}]", text):
        y, x = divmod(odd.start(), len(rows[0]))
        raise InputError(f"{quoted(odd[0])} at {(x, y)} is not map text; draw walls as # and floor as .")
    if " " in text and "." in text:
        raise InputError("it has both . and spaces, which could be floor or rock; draw rock as #")
    kinds = np.array([_GROUND.get(chr(code), terrain.FLOOR) for code in range(128)], dtype=np.uint8)
    tiles: Tiles = _grid(kinds[np.frombuffer(text.encode(), dtype=np.uint8)].reshape(len(rows), len(rows[0])))
    return tiles


def _grid(made: object) -> Any:
    try:
        grid = np.asarray(made)
    except ValueError:
        raise InputError("its rows are not all of one length") from None
    if grid.dtype.names:
        raise InputError("it is an array of records; give one field, such as tiles['walkable']")
    if not grid.ndim or grid.dtype.kind not in "biuf":
        given = "None" if made is None else f"a {type(made).__name__}"
        raise InputError(f"it is {given}, not an array of numbers, rows of text or a game.Layout")
    if grid.ndim != 2 or not grid.size or max(grid.shape) > MAX_SIDE:
        raise InputError(f"it has the shape {grid.shape}, not two sides of 1 to {MAX_SIDE}")
    if grid.dtype.kind == "f" and not (np.isfinite(grid) & (grid == np.floor(grid))).all():
        raise InputError("it has fractions; say which tiles are open, as in `heights > 0.5`")
    return grid


def _terrain(given: object) -> Tiles:
    grid = _grid(given)
    if grid.min() < 0 or grid.max() >= len(terrain.NAMES):
        raise InputError(f"a Layout's tiles are kinds of terrain, from 0 to {len(terrain.NAMES) - 1}")
    tiles: Tiles = grid.astype(np.uint8, order="C")
    return tiles


def _marked(rows: list[str], letters: str) -> Pos | None:
    """Return the tile of the first of these letters that comes just once. Several are monsters."""
    text = "".join(rows)
    for letter in letters:
        if text.count(letter) == 1:
            y, x = divmod(text.index(letter), len(rows[0]))
            return x, y
    return None


def _end(tiles: Tiles, what: str, given: Any) -> Pos:
    try:
        # Some languages write every number in JSON with a point.
        x, y = (index(int(each) if isinstance(each, float) and each.is_integer() else each) for each in given)
    except (TypeError, ValueError):
        raise InputError(f"its {what} is {quoted(str(given))}, not a pair of whole numbers") from None
    height, width = tiles.shape
    if not (0 <= x < width and 0 <= y < height):
        raise InputError(f"its {what} {(x, y)} is off the map of {width}x{height}; positions are (x, y)")
    return x, y


def _ends(tiles: Tiles, start: Pos | None, goal: Pos | None) -> tuple[Pos, Pos]:
    """An end that is not given is put as far as can be from the other."""
    if start is not None and goal is not None:
        return start, goal
    ground = walking_ground(tiles)
    if start is not None:
        return start, farthest(ground, start)
    if goal is not None:
        return farthest(ground, goal), goal
    # Both go in the largest region, so that it is a stray pocket that is reported as cut off.
    left, largest, best = walkable(tiles), 0, None
    for _ in range(_REGIONS_TRIED):
        tiles_left = np.flatnonzero(left)
        if len(tiles_left) <= largest:
            break
        y, x = divmod(int(tiles_left[len(tiles_left) // 2]), tiles.shape[1])
        region = flood(ground, {(x, y): 0}).values != UNREACHED
        left &= ~region
        if region.sum() > largest:
            largest, best = int(region.sum()), (x, y)
    if best is None:
        raise InputError("it is all wall")
    return far_apart(ground, best)
