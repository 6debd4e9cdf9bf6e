"""Nathan Sturtevant's MovingAI benchmark formats: `.map` files and their `.scen` lists of cases."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import numpy as np

from game.boards.ground import Ground, ground_with_steps
from game.core.errors import InputError, printable, quoted
from game.core.files import read_text
from game.core.geometry import Pos
from game.core.step import legal_steps
from game.core.terrain import FLOOR, WALL, WATER, Mask
from game.mapgen.mapfile.characters import is_safe
from game.mapgen.mapfile.doubt import Doubt
from game.mapgen.mapfile.grid import Grid, check_extent, raw_grid, tidied
from game.mapgen.mapfile.legend import Legend

MAX_SCENARIO_BYTES: Final = 16 << 20

_OPEN: Final = ".GS$"  # Here G is ground and S is swamp.
_CLOSED: Final = "@OT"  # Out of bounds, and trees.
_WATER: Final = "W"  # It can be crossed, but not entered from land.
_FIELDS: Final = ("width", "height", "start x", "start y", "goal x", "goal y")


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
    grid = tidied(raw_grid(name, lines, range(filled[0], filled[-1] + 1)))
    for number, row in zip(grid.numbers, grid.rows, strict=True):
        if len(row) != width:
            raise InputError(f"{name}, line {number + 1}: the header says {width} columns, not {len(row)}")

    present = set("".join(grid.rows))
    if strange := "".join(
        c for c in present if not is_safe(c) or not (wall or c in _OPEN + _CLOSED + _WATER)
    ):
        x, y = grid.find(strange)
        raise Doubt(
            f"{name}, {grid.where((x, y))}: {quoted(grid.rows[y][x])} is no MovingAI terrain",
            "write @ for a wall and . for floor, or name the walls with --wall",
        )
    water = "" if wall else _WATER
    return grid, Legend(
        {c: WALL if c in (wall or _CLOSED) else WATER if c == water else FLOOR for c in present}
    )


def ground_with_water(land: Mask, water: Mask, moves: int) -> Ground:
    """Steps stay on land, stay in water, or go ashore. A diagonal needs both ways round to be legal."""
    either = land | water
    afloat = legal_steps(water, ~water, moves) | legal_steps(land, ~either, moves)
    steps = np.where(water, afloat, legal_steps(land, ~land, moves))
    return ground_with_steps(either.astype(np.uint8), steps)


@dataclass(frozen=True)
class Case:
    start: Pos
    goal: Pos
    expected: float
    tolerance: float

    def matches(self, length: float) -> bool:
        return abs(length - self.expected) <= self.tolerance


def read_scenario(
    path: str | Path, size: Pos, fault_of_end: Callable[[Pos], str], encoding: str | None = None
) -> tuple[list[Case], list[str]]:
    """Return the good cases for a map of this width and height, and a message for each bad one."""
    name = printable(str(path))
    cases, faults = [], []
    for number, line in enumerate(read_text(path, MAX_SCENARIO_BYTES, encoding).split("\n"), 1):
        fields = line.split()
        if fields and fields[0].lower() != "version" and not fields[0].startswith("#"):
            try:
                cases.append(_case(fields, size, fault_of_end))
            except InputError as error:
                faults.append(f"{name}, line {number}: {error}")
    if not cases:
        raise InputError(faults[0] if faults else f"{name} holds no cases")
    return cases, faults


def _case(fields: list[str], size: Pos, fault_of_end: Callable[[Pos], str]) -> Case:
    if len(fields) < 9:  # There are more where the map's name has spaces.
        raise InputError(
            f"a case is bucket, map, {', '.join(_FIELDS)} and length, but this has {len(fields)} of the 9"
        )
    for what, text in zip(_FIELDS, fields[-7:-1], strict=True):
        if not re.fullmatch(r"[0-9]{1,9}", text):
            raise InputError(f"the {what} must be a whole number from 0, not {quoted(text)}")
    length = re.fullmatch(r"[0-9]{1,12}(?:\.([0-9]{1,30}))?", fields[-1])
    if length is None:
        raise InputError(f"the length must be a number like 12.5, not {quoted(fields[-1])}")
    width, height, start_x, start_y, goal_x, goal_y = map(int, fields[-7:-1])
    if (width, height) != size:
        raise InputError(f"the width and height are for a map of {width}x{height}, not {size[0]}x{size[1]}")
    for what, x, y in (("start", start_x, start_y), ("goal", goal_x, goal_y)):
        if fault := fault_of_end((x, y)):
            raise InputError(f"the {what} {x},{y} {fault}")
    # Lengths come rounded: to six figures in some sets, to two decimals in others.
    expected = float(length[0])
    tolerance = max(expected * 1e-5, 0.01 if len(length[1] or "") == 2 else 0.0)
    return Case((start_x, start_y), (goal_x, goal_y), expected, tolerance)
