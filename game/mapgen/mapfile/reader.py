"""Reading a map file into terrain and marks, and writing a route back in the file's own characters."""

import re
import zlib
from collections import Counter
from dataclasses import dataclass, replace
from itertools import groupby, islice
from tokenize import TokenError
from typing import Final

import numpy as np

from game.core.errors import InputError, quoted
from game.core.files import decode
from game.core.geometry import Pos
from game.core.terrain import FLOOR, ROAD, WALL, WATER, Tiles
from game.mapgen.mapfile.binary import read_npy, read_rexpaint
from game.mapgen.mapfile.characters import ROUTE, is_wide, narrow
from game.mapgen.mapfile.doubt import Doubt, Hints
from game.mapgen.mapfile.frame import is_framed
from game.mapgen.mapfile.from_json import read_json
from game.mapgen.mapfile.grid import Grid, check_extent, raw_grid, tidied
from game.mapgen.mapfile.heading import map_lines
from game.mapgen.mapfile.image import is_picture, own_json, read_picture
from game.mapgen.mapfile.lattice import Lattice
from game.mapgen.mapfile.legend import Legend, work_out
from game.mapgen.mapfile.movingai import read_movingai
from game.mapgen.mapfile.stored import Stored
from game.mapgen.mapfile.thin import read_thin
from game.mapgen.mapfile.tiled import read_xml

MAX_BYTES: Final = 64 << 20
MAX_MARKS: Final = 100_000  # Of each kind.

_XML: Final = re.compile(r"^[ \t]*<(?:\?xml|!--|!?[A-Za-z][\w:-]{2,}[\s>/])", re.MULTILINE)
# What the parsers raise, and what a wrong shape does to the code that walks their results.
_DAMAGE: Final = (ArithmeticError, AttributeError, EOFError, LookupError, MemoryError, OSError, SyntaxError,
    SystemError, TokenError, TypeError, ValueError, zlib.error)  # fmt: skip


@dataclass(frozen=True, eq=False)
class MapFile:
    """Positions are those of `tiles`. They differ from the file's only in a maze of `_` and `|`."""

    grid: Grid
    legend: Legend
    tiles: Tiles
    starts: list[Pos]  # In reading order. There may be none, or several.
    goals: list[Pos]
    walls: str  # In words.
    lattice: Lattice | None = None  # Where the walls are thin.
    underscored: bool = False
    one_way_water: bool = False
    picture: bool = False

    def to_tile(self, at: Pos) -> Pos:
        return (at[0], 2 * at[1] - 1) if self.underscored and at[1] > 0 else at

    def to_file(self, at: Pos) -> Pos:
        return (at[0], (at[1] + 1) // 2) if self.underscored else at

    def in_file(self, route: list[Pos]) -> list[Pos]:
        return [at for at, _ in groupby(map(self.to_file, route))] if self.underscored else route

    def where(self, at: Pos) -> str:
        """Return the file's name and a tile's place in it."""
        return self.grid.name if self.picture else f"{self.grid.name}, {self.grid.where(self.to_file(at))}"

    def old_route(self) -> str:
        """Return the characters of a route that was drawn in earlier. It would pass for part of a new one."""
        return "".join(c for c, kind in self.legend.terrain.items() if narrow(c) == ROUTE and kind != WALL)

    def characters(self, route: list[Pos]) -> list[list[str]]:
        """Return the file's character for each position, with `route` drawn in between its ends."""
        present = self.legend.terrain
        rows = self.grid.rows
        if stale := self.old_route():
            wipe = dict.fromkeys(map(ord, stale), self._commonest_floor())
            rows = [row.translate(wipe) for row in rows]
        wide = any(map(is_wide, present))
        space = "\u3000" if "\u3000" in present else " "
        shared = {c: c for row in rows for c in set(row)}  # Python would make a new string for each wide one.
        drawn = [[shared[c] for c in row] for row in rows]
        for x, y in self.in_file(route)[1:-1]:
            drawn[y] += [space] * (x + 1 - len(drawn[y]))
            drawn[y][x] = "＄" if wide and not drawn[y][x].isascii() else ROUTE
        return drawn

    def _commonest_floor(self) -> str:
        unfit = self.legend.starts + self.legend.goals + self.old_route() + "".join(self.grid.long_cells)
        counts = Counter("".join(self.grid.rows))
        floors = [c for c, kind in self.legend.terrain.items() if kind in (FLOOR, ROAD) and c not in unfit]
        return max(floors, key=lambda c: counts[c], default=" ")


def read_map(data: bytes, name: str, hints: Hints) -> MapFile:
    if hints.wall == "":
        raise InputError("--wall needs at least one character")
    text = ""
    try:
        if data.startswith(b"\x93NUMPY"):
            stored: Stored | None = read_npy(name, data)
        elif data.startswith(b"\x1f\x8b"):
            stored = read_rexpaint(name, data, hints)
        elif is_picture(data):
            stored = read_json(name, own_json(data), hints)
        else:
            text = decode(data, name, hints.encoding)
            stored = (read_xml if _XML.search(text[:4096]) else read_json)(name, text, hints)
    except InputError:
        raise
    except RecursionError:
        raise InputError(f"{name} nests too deep for a map") from None
    except _DAMAGE as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else quoted(str(error))
        raise InputError(f"{name} is damaged, or in a form that is not read: {fault}") from None
    if hints.layers and not (stored and stored.layered):
        raise InputError(f"{name} has no layers; leave out --layer")
    if stored:
        return _from_stored(stored, hints.wall)
    return _from_picture(data, name, hints.wall) if is_picture(data) else parse_map(text, name, hints.wall)


def parse_map(text: str, name: str, wall: str | None = None) -> MapFile:
    # No map within the limits has more or longer lines, however it is spaced and delimited.
    text = text.rstrip("\n")
    check_extent(name, 0, text.count("\n") // 4)
    lines = text.split("\n")
    check_extent(name, max(map(len, lines)) // 32, 0)
    if benchmark := read_movingai(name, lines, wall):
        return replace(_as_tiles(*benchmark), one_way_water=bool(benchmark[1].characters(WATER)))
    span = map_lines(lines, "".join(map(narrow, wall or "")))
    if not span:
        if not text.strip():
            raise InputError(f"{name} holds no map")
        raise Doubt(f"{name} holds no map", "if letters are its walls, name them with --wall")
    raw = raw_grid(name, lines, span)
    if read := _as_cells(raw, wall):
        return read
    grid = tidied(raw)
    return (grid.rows != raw.rows and _as_cells(grid, wall)) or _as_tiles(grid, work_out(grid, wall))


def _as_tiles(grid: Grid, legend: Legend, tiles: Tiles | None = None) -> MapFile:
    starts, goals = (
        list(islice(grid.find_all(marks), MAX_MARKS + 1)) for marks in (legend.starts, legend.goals)
    )
    if len(goals) > MAX_MARKS:
        raise InputError(f"{grid.name} has more than the limit of {MAX_MARKS:,} goals")
    walls = grid.spelled(legend.characters(WALL))
    words = f"walls {quoted(walls)}" if walls else "no walls"
    tiles = legend.tiles(grid.rows) if tiles is None else tiles
    if is_framed(tiles == WALL):  # That shows which is the wall.
        legend = replace(legend, rivals=())
    return MapFile(grid, legend, tiles, starts, goals, words)


def _as_cells(grid: Grid, wall: str | None) -> MapFile | None:
    maze = read_thin(grid, wall)
    if maze is None:
        return None
    read = replace(
        _as_tiles(grid, maze.legend, maze.tiles), lattice=maze.lattice, underscored=maze.underscored
    )
    starts, goals = ([read.to_tile(at) for at in marks] for marks in (read.starts, read.goals))
    return replace(read, starts=starts, goals=goals, walls=f"thin {read.walls}")


def _from_picture(data: bytes, name: str, wall: str | None) -> MapFile:
    picture = read_picture(name, data, wall or "dark")
    grid = Grid(name, picture.rows, list(range(len(picture.rows))), picture.rows)
    terrain = {"#": WALL, " ": FLOOR, "S": FLOOR, "G": FLOOR}
    read = _as_tiles(grid, Legend(terrain, "S", "G"))
    if wall is None and not picture.sure:
        read = replace(read, legend=replace(read.legend, rivals=("light",)))
    height, width = read.tiles.shape
    lattice = Lattice(read.tiles != WALL, np.arange(width), np.arange(height)) if picture.thin else None
    return replace(read, walls=f"{wall or 'dark'} walls, {picture.scale}", lattice=lattice, picture=True)


def _from_stored(stored: Stored, wall: str | None) -> MapFile:
    """Its ends are kept apart from its rows. Draw them in, where they are on open ground."""
    grid, rows = stored.grid, list(stored.grid.rows)
    read = _as_cells(grid, wall) or _as_tiles(grid, work_out(grid, wall))
    for letter, ends in (("S", stored.starts), ("G", stored.goals)):
        for x, y in ends:
            if 0 <= y < len(rows) and 0 <= x < len(rows[y]) and read.legend.terrain[grid.rows[y][x]] != WALL:
                rows[y] = rows[y] if grid.delimiter else rows[y][:x] + letter + rows[y][x + 1 :]
    starts, goals = (list(map(read.to_tile, ends)) for ends in (stored.starts, stored.goals))
    return replace(
        read, grid=replace(grid, rows=rows), starts=starts or read.starts, goals=goals or read.goals
    )
