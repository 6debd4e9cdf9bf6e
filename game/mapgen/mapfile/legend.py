"""Working out what each character of a map means, and refusing where one is unexplained."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import Final

import numpy as np

from game.core.errors import InputError, quoted
from game.core.terrain import DOOR, FLOOR, ROAD, WALL, WATER, Tiles
from game.mapgen.mapfile.characters import (
    BOX_LINES,
    DOTS,
    GOALS,
    ROUTE,
    SOLE_FLOORS,
    STARTS,
    WALLS,
    is_safe,
    narrow,
)
from game.mapgen.mapfile.doubt import NAME_THE_WALLS, Doubt
from game.mapgen.mapfile.grid import Grid
from game.mapgen.mapfile.table import is_among, named_numbers

_OUR_TERRAIN: Final = {",": ROAD, "+": DOOR, "~": WATER}
# The marks of other roguelikes and of treasure maps count where they are not the walls, and stand alone.
_SPARE_STARTS: Final = "@<"
_SPARE_GOALS: Final = ">Xx"
_EITHER_WAY: Final = set("01■□▪▫◼◻◾◽⬛⬜")  # Of each pair, people draw walls with both.
_MOST_IN_DOUBT: Final = 6  # Each further character doubles the readings to try.


@dataclass(frozen=True)
class Legend:
    """The terrain for each character as the file has it, and which of them mark the ends."""

    terrain: dict[str, int]
    starts: str = ""
    goals: str = ""
    blank: int = WALL  # What lies past the end of a short row.
    rivals: tuple[str, ...] = ()  # Values of --wall that are plausible too.

    def characters(self, kind: int) -> str:
        return "".join(sorted(c for c, its in self.terrain.items() if its == kind))

    def tiles(self, rows: list[str]) -> Tiles:
        width = max(map(len, rows))
        table = {ord(character): kind for character, kind in self.terrain.items()}
        flat = "".join(row.translate(table).ljust(width, chr(self.blank)) for row in rows)
        return np.frombuffer(bytearray(flat, "ascii"), dtype=np.uint8).reshape(len(rows), width)


def census(grid: Grid) -> Counter[str]:
    """Count each character, and refuse those that could steer a terminal."""
    text = "".join(grid.rows)
    present = sorted(set(text))
    if controls := "".join(c for c in present if c not in grid.long_cells and (c == "\t" or not is_safe(c))):
        x, y = at = grid.find(controls)
        tab = grid.rows[y][x] == "\t"
        cure = "a tab has no fixed width; use spaces" if tab else "a map is plain text; remove it"
        raise InputError(f"{grid.name}, {grid.where(at)}: control character {grid.quoted_at(at)}: {cure}")
    return Counter({c: text.count(c) for c in present}) if len(present) < 50 else Counter(text)


def named_walls(grid: Grid, present: Counter[str], wall: str) -> set[str]:
    """Return the characters that --wall names. For numbers, it is a list of cells and ranges."""
    wall = "".join(map(narrow, wall))
    if not (grid.long_cells or grid.numeric or re.fullmatch(r"-?[0-9]+([-–,. ]+[0-9]+)+", wall)):
        return _among(present, wall)
    spans, cells = named_numbers(wall), {c: grid.spelled(narrow(c)) for c in present}
    numbers = {c: int(cell) for c, cell in cells.items() if re.fullmatch(r"-?[0-9]+", cell)}
    letters = re.sub(r"-?[0-9]+(?:[-–. ]+[0-9]+)*|,", "", wall)
    return {c for c in present if (is_among(numbers[c], spans) if c in numbers else cells[c] in letters)}


def marks_among(counts: Counter[str], others: set[str]) -> tuple[set[str], set[str]]:
    """Return which of `others` are starts, and which are goals. Capitals come before small letters."""
    lone = {c for c in others if counts[c] == 1}
    return (
        _among(others, STARTS) or _among(others, STARTS.lower()) or _among(lone, _SPARE_STARTS),
        _among(others, GOALS) or _among(others, GOALS.lower()) or _among(lone, _SPARE_GOALS),
    )


def work_out(grid: Grid, wall: str | None) -> Legend:
    """Read the convention. With `wall`, those characters are the walls and all others can be walked on."""
    counts, rim = census(grid), Counter(grid.rim())
    walls = _usual_walls(grid, counts, rim) if wall is None else named_walls(grid, counts, wall)
    others = set(counts) - walls
    starts, goals = marks_among(counts, others)
    spaces = _among(others, " ")
    inner_spaces = {c for c in spaces if any(c in row.lstrip() for row in grid.rows)}
    dots, sole = _among(others, DOTS), _among(others, SOLE_FLOORS)
    known = walls | spaces | dots | {c for c in _among(others, ROUTE) if rim[c] * 2 <= rim.total()}

    # In Pacman's layouts the dots are the goals; ghosts and capsules are only in the way.
    pacman = starts == _among(starts, "Pp") if starts else _among(walls, "%")
    pellets = _among(dots, ".") if inner_spaces or sole or counts["."] == 1 else set()
    if pacman and pellets and (not goals or (_among(walls, "%") and inner_spaces)):
        goals, dots, known = pellets, dots - pellets, known | _among(others, "GgOo")
    floors = inner_spaces | dots | sole
    if len(set(map(narrow, floors))) == 1:
        known |= floors
    else:  # With another floor to walk on, what surrounds the map may well be its wall.
        known -= {c for c in dots if rim[c] * 2 > rim.total()}
    if walls == {"#"} and not inner_spaces and not sole:
        known |= {c for c in _OUR_TERRAIN if not rim[c]}
    strange = set(counts) - known - starts - goals
    if strange and (wall is None or not walls):
        raise _unexplained(grid, wall, walls, strange, inner_spaces if len(floors) > 1 else set())

    rivals = []
    if wall is None and walls and walls | floors <= _EITHER_WAY:
        rivals.append(floors)
    if wall is None and dots and inner_spaces:  # The spaces may be the rock between rooms.
        rivals.append(walls | inner_spaces)
    # Spaces only ever around a map whose floor is drawn otherwise are outside it.
    outside = not inner_spaces and bool(others - spaces - starts - goals - _among(others, ROUTE))
    solid = walls | spaces if outside else walls
    return Legend(
        {c: WALL if c in solid else _OUR_TERRAIN.get(narrow(c), FLOOR) for c in counts},
        "".join(sorted(starts)),
        "".join(sorted(goals)),
        WALL if outside or " " in (wall or "") else FLOOR,
        tuple(grid.spelled(sorted(rival)) for rival in rivals if rival),
    )


def _among(characters: set[str] | Counter[str], kinds: str) -> set[str]:
    return {character for character in characters if narrow(character) in kinds}


def _usual_walls(grid: Grid, counts: Counter[str], rim: Counter[str]) -> set[str]:
    """Return the lines of a line drawing, or else the commonest candidate and any that shares the rim."""
    lines = _among(counts, BOX_LINES)
    # A blank corner would be a hole in the wall, and where `+` is not the corners it may be a door.
    if _among(counts, "|") and narrow(grid.rows[0].lstrip()[:1]) == "+":
        lines |= _among(counts, "+-|")
    elif _among(counts, "|") and narrow(grid.rows[0][:1]) in ("-", "|") and not _among(counts, "+"):
        lines |= _among(counts, "-|")
    candidates = _among(counts, WALLS)
    if lines:  # Within a frame, a lone `@` or `X` is a mark.
        candidates = {c for c in candidates if counts[c] > 1}
    if candidates & set("█▓"):
        candidates.discard("░")  # The lightest shade beside a dark one may well be floor.
    if not candidates or any(counts[c] > rim[c] for c in lines):  # Lines that are more than a frame.
        return lines
    commonest = _among(candidates, narrow(max(sorted(candidates), key=lambda c: counts[c])))
    if not _among(counts, " " + DOTS + SOLE_FLOORS):  # Then one of the candidates may be the floor.
        return lines | commonest
    # A route that was drawn in earlier touches the rim twice at the most.
    return lines | commonest | {c for c in candidates if rim[c] > 2}


def _unexplained(grid: Grid, wall: str | None, walls: set[str], strange: set[str], spaces: set[str]) -> Doubt:
    """Return the error, with every way of taking the characters in doubt as wall or floor."""
    rim = Counter(grid.rim())
    frame = walls or {max(sorted(strange), key=lambda c: rim[c])}
    sure = frame if sum(rim[c] for c in frame) * 3 >= rim.total() * 2 else set()
    doubted = sorted((walls | strange | spaces) - sure)
    sizes = range(len(doubted) + 1) if len(doubted) <= _MOST_IN_DOUBT else range(0)
    readings = [
        grid.spelled([*sorted(sure), *more]) for size in sizes for more in combinations(doubted, size)
    ]
    at = grid.find("".join(strange))
    cause = f"{grid.name}, {grid.where(at)}: cannot tell whether {grid.quoted_at(at)} is wall or floor"
    if wall is not None:
        cause += f", and no tile is {quoted(wall)}"
    advice = NAME_THE_WALLS
    if grid.long_cells or grid.numeric:
        advice = "name the numbers that are walls with --wall, as in 12,20-22"
    return Doubt(cause, advice, walls=[reading for reading in readings if reading])
