"""Terrain from an array or from rows of text, with the ends that the text marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

import numpy as np

from game.core import terrain
from game.core.errors import InputError, quoted
from game.core.geometry import MAX_SIDE, Pos
from game.core.terrain import Tiles

_GROUND: Final = {
    "#": terrain.WALL,
    ",": terrain.ROAD,
    "+": terrain.DOOR,
    "~": terrain.WATER,
    '"': terrain.GRASS,
}
GROUND_NAMES: Final = tuple(terrain.NAMES[kind] for kind in _GROUND.values() if kind != terrain.WALL)
_KINDS: Final = bytes(_GROUND.get(chr(code), terrain.FLOOR) for code in range(256))
_PLAIN_MARKS: Final = re.compile(rb"(<?@?|S)(>?|G)")

Marked: TypeAlias = tuple[Tiles, Pos | None, Pos | None]


@dataclass(frozen=True)
class Reading:
    """The flags --wall, --order and --diagonal."""

    wall: str | None = None
    order: str | None = None
    diagonal: bool = False


class WhichWall(InputError):
    """A map that only --wall can explain. The fault is not its seed's, so the whole command is refused."""


def read_tiles(made: object, reading: Reading, name: str, ends: Sequence[Pos | None]) -> Marked:
    """`ends` are the start and the goal, where they were given apart from the tiles."""
    start, goal = ends
    if isinstance(made, str):
        return _from_text(made.strip("\r\n").splitlines(), reading.wall, name, start, goal)
    if isinstance(made, list) and (rows := _text_rows(made)):
        return _from_text(rows, reading.wall, name, start, goal, turned=reading.order == "xy")
    grid = grid_of(made)
    open_ = _open(grid.T if reading.order == "xy" else grid, reading.wall, name)
    return open_.astype(np.uint8, order="C"), start, goal


def grid_of(made: object) -> Any:
    try:
        grid = np.asarray(made)
    except ValueError:
        raise InputError("its rows are not all of one length") from None
    if not grid.ndim or grid.dtype.kind not in "biuf":
        raise InputError(f"it is {quoted(str(made))}, not an array of numbers or rows of text")
    if grid.ndim != 2 or not grid.size or max(grid.shape) > MAX_SIDE:
        raise InputError(f"it has the shape {grid.shape}, not two sides of 1 to {MAX_SIDE}")
    if grid.dtype.kind == "f" and not (np.isfinite(grid) & (grid == np.floor(grid))).all():
        raise InputError("it has fractions; say which tiles are open, as in `heights > 0.5`")
    return grid


def _open(grid: Any, wall: str | None, name: str) -> Any:
    if wall is None:
        open_ = grid != 0
        rim = np.concatenate((grid[0], grid[-1], grid[1:-1, 0], grid[1:-1, -1]))
        # A few gaps are allowed for, as a maze has them for its ends.
        if np.count_nonzero(rim) * 10 >= len(rim) * 9 and not open_.all():
            usual = int(np.sort(rim)[len(rim) // 2])
            raise WhichWall(
                f"{name} has a border of {usual}, which would be open ground; "
                f"give --wall {usual} if that is the wall, or else --wall 0"
            )
        return open_
    from game.mapgen.mapfile.table import is_among, named_numbers

    wall = {"true": "1", "false": "0"}.get(wall.lower(), wall)
    if not re.fullmatch(r"[-–−0-9,. ]*[0-9]", wall):
        raise WhichWall(f"{name} is an array, so --wall takes numbers such as 1 or 2,5-7, not {quoted(wall)}")
    return ~is_among(grid, named_numbers(wall))


def _text_rows(made: list[Any]) -> list[str]:
    """Return strings as they are, and lists of characters joined. Anything else is not text."""
    rows = []
    for row in made:
        if isinstance(row, list) and set(map(type, row)) <= {str} and set(map(len, row)) <= {1}:
            row = "".join(row)
        if not isinstance(row, str):
            return []
        rows.append(row.rstrip("\r\n"))
    return rows


def _from_text(
    rows: list[str], wall: str | None, name: str, start: Pos | None, goal: Pos | None, turned: bool = False
) -> Marked:
    if not any(rows):
        raise InputError("it is empty")
    if len(set(map(len, rows))) > 1:
        usual = sorted(map(len, rows))[len(rows) // 2]
        y, row = next((y, row) for y, row in enumerate(rows) if len(row) != usual)
        raise InputError(f"row {y + 1} is {len(row)} tiles wide, and others are {usual}: {quoted(row)}")
    rows = ["".join(column) for column in zip(*rows, strict=True)] if turned else rows
    plain = _plain(rows, bool(start and goal)) if wall in (None, "#") else None
    if plain is None:
        return _as_solve_reads(rows, wall, name, start, goal)
    return plain[0], start or plain[1], goal or plain[2]


def _plain(rows: list[str], has_ends: bool) -> Marked | None:
    """Read the text that `gen` writes, which leaves nothing to work out, in a twentieth of the time."""
    text, width = "".join(rows).encode("ascii", "replace"), len(rows[0])
    marks = bytes(sorted(text.translate(None, b'#.,+~"'), key=lambda code: (code in b">G", code)))
    if not _PLAIN_MARKS.fullmatch(marks) or (width > 2 and set(rows[0][1::2]) == {","}):
        return None
    tiles = grid_of(np.frombuffer(bytearray(text.translate(_KINDS)), dtype=np.uint8).reshape(-1, width))
    if (
        not (marks or has_ends)
        and (tiles[[0, -1]].any() or tiles[:, [0, -1]].any())
        and tiles.max() == terrain.FLOOR
    ):
        from game.mapgen.mapfile.frame import gaps

        if len(gaps(tiles == terrain.WALL)) == 2:  # They are its ends.
            return None

    def marked(letters: bytes) -> Pos | None:
        place = next((text.index(letter) for letter in letters if letter in marks), None)
        return None if place is None else (place % width, place // width)

    return tiles, marked(b"S@<"), marked(b"G>")


def _as_solve_reads(
    rows: list[str], wall: str | None, name: str, start: Pos | None, goal: Pos | None
) -> Marked:
    from game.mapgen.mapfile.doubt import Doubt, Hints
    from game.mapgen.mapfile.ends import ends_to_play
    from game.mapgen.mapfile.reader import MapFile
    from game.mapgen.mapfile.solving import Ends, solve

    def frame(read: MapFile) -> tuple[int, int] | None:
        """`solve` leaves out blank margins. They are put back, so that positions stay the generator's."""
        grid = read.grid
        if grid.delimiter or grid.stride > 1 or read.underscored:
            return None
        return grid.indent, grid.numbers[0]

    def find_ends(read: MapFile, _: Hints) -> Ends:
        kept = set(read.grid.numbers)
        if stray := [row for y, row in enumerate(rows) if y not in kept and row.strip()]:
            raise InputError(f"{quoted(stray[0])} is no row of the map")
        # An end that was given takes the place of the marks. Whether it can be reached is for `check` to say.
        some = [(int(x), int(y)) for y, x in np.argwhere(read.tiles)[:1]]
        if not some:
            raise InputError("it is all wall")
        if start is None and goal is None:
            return ends_to_play(read, Hints())
        return Ends(read.starts[:1] or some, read.goals or some)

    try:
        data = "\n".join(rows).encode("utf-8", "replace")
        answer = solve(data, "the text", Hints(wall), find_ends)
    except Doubt as doubt:
        if "--wall" in doubt.advice and ("holds no map" not in doubt.cause or len(rows) > 2):
            raise WhichWall(str(doubt).replace("the text", name, 1)) from None
        cure = f": {quoted(rows[0])}" if "--wall" in doubt.advice else '; give "start" and "goal" beside it'
        raise InputError(doubt.cause + cure) from None
    read, given = answer.read, start or goal
    tiles, (left, top) = read.tiles, frame(read) or (0, 0)
    if frame(read):
        tiles = np.zeros((len(rows), len(rows[0])), dtype=np.uint8)
        tiles[top : top + read.tiles.shape[0], left : left + read.tiles.shape[1]] = read.tiles
    first, last = (
        None if given and not marks else (x + left, y + top)
        for (x, y), marks in ((answer.start, read.starts), (answer.goal, read.goals))
    )
    return tiles.copy(), start or first, goal or last
