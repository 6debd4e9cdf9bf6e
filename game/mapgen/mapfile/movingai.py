"""Nathan Sturtevant's MovingAI benchmark formats: `.map` files and their `.scen` lists of cases."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from game.core.errors import InputError, printable, quoted
from game.core.files import read_text
from game.core.geometry import Pos
from game.core.terrain import FLOOR, WALL
from game.mapgen.mapfile.characters import is_safe
from game.mapgen.mapfile.doubt import Doubt
from game.mapgen.mapfile.grid import Grid, check_extent, read_grid
from game.mapgen.mapfile.legend import Legend

MAX_SCENARIO_BYTES: Final = 16 << 20

_OPEN: Final = ".GS$"  # Here G is ground and S is swamp.
_CLOSED: Final = "@OTW"  # Out of bounds, trees, and water, which cannot be entered from land.


def read_movingai(name: str, lines: list[str], wall: str | None) -> tuple[Grid, Legend] | None:
    """Return None if the lines have no such header."""
    words = [line.lower().split() for line in lines[:16]]
    if ["map"] not in words:
        return None
    first = words.index(["map"]) + 1
    header = {line[0]: line[1] for line in words[:first] if len(line) == 2}
    if not all(re.fullmatch(r"[0-9]{1,9}", header.get(side, "")) for side in ("width", "height")):
        return None
    width, height = int(header["width"]), int(header["height"])
    check_extent(name, width, height)
    filled = [number for number in range(first, len(lines)) if lines[number].strip()]
    if len(filled) != height or not filled:
        raise InputError(f"{name}: the header says {height} rows, but there are {len(filled)}")
    grid = read_grid(name, lines, range(filled[0], filled[-1] + 1))
    for number, row in zip(grid.numbers, grid.rows, strict=True):
        if len(row) != width:
            raise InputError(f"{name}, line {number + 1}: the header says {width} columns, not {len(row)}")

    present = set("".join(grid.rows))
    if strange := "".join(c for c in present if not is_safe(c) or not (wall or c in _OPEN + _CLOSED)):
        x, y = grid.find(strange)
        raise Doubt(
            f"{name}, {grid.where((x, y))}: {quoted(grid.rows[y][x])} is no MovingAI terrain",
            "name the walls with --wall",
            "write @ for a wall and . for floor",
        )
    return grid, Legend({c: WALL if c in (wall or _CLOSED) else FLOOR for c in present}, "", "", WALL)


@dataclass(frozen=True)
class Case:
    place: str  # The file and line, for messages.
    start: Pos
    goal: Pos
    expected: float
    tolerance: float

    def matches(self, length: float) -> bool:
        return abs(length - self.expected) <= self.tolerance


def read_scenario(path: str | Path, width: int, height: int) -> list[Case]:
    """Read the cases for a map of this size."""
    name = printable(str(path))
    cases = []
    for number, line in enumerate(read_text(path, MAX_SCENARIO_BYTES).split("\n"), 1):
        fields = line.split()
        if not fields or fields[0].lower() == "version" or fields[0].startswith("#"):
            continue
        place = f"{name}, line {number}"
        numbers = re.fullmatch(
            r"((?:[0-9]{1,9} ){6})([0-9]{1,12}(?:\.([0-9]{1,30}))?)", " ".join(fields[-7:])
        )
        if numbers is None or len(fields) < 9:
            raise InputError(f"{place}: a case is bucket, map, width, height, start x y, goal x y and length")
        across, down, start_x, start_y, goal_x, goal_y = map(int, numbers[1].split())
        if (across, down) != (width, height):
            raise InputError(f"{place}: the case is for a map of {across}x{down}, not {width}x{height}")
        # Lengths come rounded: to six figures in some sets, to two decimals in others.
        expected, decimals = float(numbers[2]), len(numbers[3] or "")
        tolerance = max(expected * 1e-5, 0.01 if decimals == 2 else 0.0)
        cases.append(Case(place, (start_x, start_y), (goal_x, goal_y), expected, tolerance))
    if not cases:
        raise InputError(f"{name} holds no cases")
    return cases
