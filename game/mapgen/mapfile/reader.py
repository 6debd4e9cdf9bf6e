"""Reading a map file into terrain and marks, and writing a route back in the file's own characters."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Final

import numpy as np

from game.core.errors import InputError, printable
from game.core.files import decode, read_bytes
from game.core.geometry import Pos
from game.core.terrain import FLOOR, ROAD, WALL, Tiles
from game.mapgen.mapfile.characters import ROUTE, is_wide, plain
from game.mapgen.mapfile.doubt import Doubt
from game.mapgen.mapfile.from_json import read_json
from game.mapgen.mapfile.grid import Grid, check_extent, read_grid
from game.mapgen.mapfile.heading import map_lines
from game.mapgen.mapfile.legend import Legend, work_out
from game.mapgen.mapfile.movingai import read_movingai

MAX_BYTES: Final = 64 << 20
MAX_MARKS: Final = 10_000  # Of each kind. More are not looked for.


@dataclass(frozen=True, eq=False)
class MapFile:
    grid: Grid
    legend: Legend
    tiles: Tiles
    starts: list[Pos]  # In reading order. There may be none, or several.
    goals: list[Pos]

    def characters(self, route: list[Pos]) -> list[list[str]]:
        """Return the file's character for each tile, with `route` drawn in between its ends."""
        present = self.legend.terrain
        rows = self.grid.rows
        # A route that was drawn in earlier would pass for part of this one.
        if stale := [c for c in present if plain(c) == ROUTE and present[c] != WALL]:
            wipe = dict.fromkeys(map(ord, stale), self._commonest_floor())
            rows = [row.translate(wipe) for row in rows]
        wide = any(map(is_wide, present))
        space = "\u3000" if "\u3000" in present else " "
        shared = {c: c for row in rows for c in set(row)}  # Python would make a new string for each wide one.
        drawn = [[shared[c] for c in row] for row in rows]
        for x, y in route[1:-1]:
            drawn[y] += [space] * (x + 1 - len(drawn[y]))
            drawn[y][x] = "＄" if wide and not drawn[y][x].isascii() else ROUTE
        return drawn

    def _commonest_floor(self) -> str:
        marks = self.legend.starts + self.legend.goals
        counts = Counter("".join(self.grid.rows))
        floors = [c for c, kind in self.legend.terrain.items() if kind in (FLOOR, ROAD) and c not in marks]
        return max((c for c in floors if plain(c) != ROUTE), key=lambda c: counts[c], default=" ")


def read_map_file(path: str | Path, wall: str | None = None) -> MapFile:
    """Read a file, or standard input for `-`. `wall` names the wall characters, in place of a guess."""
    name = "standard input" if path == "-" else printable(str(path))
    return parse_map(decode(read_bytes(path, MAX_BYTES), name), name, wall)


def parse_map(text: str, name: str, wall: str | None = None) -> MapFile:
    if wall == "":
        raise InputError("--wall needs at least one character")
    if stored := read_json(name, text):
        rows = [row.rstrip() for row in stored.rows]
        read = _with_legend(Grid(name, stored.rows, list(range(len(rows))), rows), wall)
        return _with_ends(read, stored.start, stored.goal)

    # No map within the limits has more or longer lines, however it is spaced and delimited.
    text = text.rstrip("\n")
    check_extent(name, 0, text.count("\n") // 4)
    lines = text.split("\n")
    check_extent(name, max(map(len, lines)) // 32, 0)
    if benchmark := read_movingai(name, lines, wall):
        return MapFile(*benchmark, _terrain(*benchmark), [], [])
    span = map_lines(lines, "".join(map(plain, wall or "")))
    if not span:
        cause = f"{name} holds no map"
        if not text.strip():
            raise InputError(cause)
        raise Doubt(cause, "if letters are its walls, name them with --wall", "draw its walls as #")
    return _with_legend(read_grid(name, lines, span), wall)


def _with_legend(grid: Grid, wall: str | None) -> MapFile:
    legend = work_out(grid, wall)
    return MapFile(
        grid, legend, _terrain(grid, legend), _marks(grid, legend.starts), _marks(grid, legend.goals)
    )


def _with_ends(read: MapFile, start: Pos | None, goal: Pos | None) -> MapFile:
    """JSON keeps its ends apart from its rows. Draw them in, where they are on open ground."""
    rows = list(read.grid.rows)
    for letter, at in (("S", start), ("G", goal)):
        if at is not None and 0 <= at[1] < len(rows) and 0 <= at[0] < len(rows[at[1]]):
            x, y = at
            if read.tiles[y, x] != WALL:
                rows[y] = rows[y][:x] + letter + rows[y][x + 1 :]
    return replace(
        read,
        grid=replace(read.grid, lines=rows, rows=rows),
        starts=read.starts if start is None else [start],
        goals=read.goals if goal is None else [goal],
    )


def _terrain(grid: Grid, legend: Legend) -> Tiles:
    width = max(map(len, grid.rows))
    table = {ord(character): kind for character, kind in legend.terrain.items()}
    flat = "".join(row.translate(table).ljust(width, chr(legend.blank)) for row in grid.rows)
    return np.frombuffer(bytearray(flat, "ascii"), dtype=np.uint8).reshape(len(grid.rows), width)


def _marks(grid: Grid, characters: str) -> list[Pos]:
    if not characters:
        return []
    pattern = re.compile(f"[{re.escape(characters)}]")
    found = ((mark.start(), y) for y, row in enumerate(grid.rows) for mark in pattern.finditer(row))
    return list(islice(found, MAX_MARKS))
