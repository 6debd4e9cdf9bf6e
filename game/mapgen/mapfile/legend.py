"""Working out what each character of a map means."""

from dataclasses import dataclass
from typing import Final

from game.core.errors import InputError, quoted
from game.core.terrain import DOOR, FLOOR, ROAD, WALL, WATER
from game.mapgen.mapfile.characters import (
    BLOCKS,
    BOX_LINES,
    FLOORS,
    GOALS,
    ROUTE,
    STARTS,
    WALLS,
    is_safe,
    plain,
)
from game.mapgen.mapfile.doubt import Doubt
from game.mapgen.mapfile.grid import Grid

_OUR_TERRAIN: Final = {",": ROAD, "+": DOOR, "~": WATER, ROUTE: FLOOR}
# The marks of other roguelikes and of treasure maps count where they are not the walls, and stand alone.
_SPARE_STARTS: Final = "@<"
_SPARE_GOALS: Final = ">X"


@dataclass(frozen=True)
class Legend:
    """The terrain for each character as the file has it, and which of them mark the ends."""

    terrain: dict[str, int]
    starts: str
    goals: str
    blank: int  # What lies past the end of a short row.


def work_out(grid: Grid, wall: str | None) -> Legend:
    """Guess the convention. With `wall`, those characters are the walls and all others can be walked on."""
    text = "".join(grid.rows)
    meaning = {character: plain(character) for character in sorted(set(text))}
    present = set(meaning.values())
    _refuse_controls(grid, meaning)

    def count(kinds: str) -> int:
        return sum(text.count(character) for character, kind in meaning.items() if kind in kinds)

    if wall is None:
        candidates = {kind: count(kind) for kind in WALLS if kind in present}
        walls = _walls(grid, present, candidates)
    else:
        walls = {plain(character) for character in wall}
    others = present - walls
    starts = others & set(STARTS) or {kind for kind in others & set(_SPARE_STARTS) if count(kind) == 1}
    goals = others & set(GOALS) or {kind for kind in others & set(_SPARE_GOALS) if count(kind) == 1}
    floors = set(FLOORS) - ({"_"} if "|" in walls else set())  # There `_` is a wall under a tile.
    # In Pacman's layouts the dots are the goals; ghosts and capsules are only in the way.
    pacman = starts == {"P"} or (not starts and walls == {"%"})
    if pacman and "." in others and (not goals or ("%" in walls and " " in others)):
        goals, floors = {"."}, floors | {"G", "O"}

    known = walls | starts | goals | floors | _OUR_TERRAIN.keys()
    if wall is None and (strange := "".join(c for c, kind in meaning.items() if kind not in known)):
        raise _unknown_character(grid, strange, "".join(c for c, kind in meaning.items() if kind in walls))

    # Spaces only ever around a map whose floor is drawn otherwise are outside it.
    drawn_floor = others & (floors | {","}) - {" "} - goals
    spaces = "".join(c for c, kind in meaning.items() if kind == " ")
    inner_spaces = any(space in row.lstrip() for space in spaces for row in grid.rows)
    if drawn_floor and not inner_spaces:
        walls = walls | {" "}
    return Legend(
        {c: WALL if kind in walls else _OUR_TERRAIN.get(kind, FLOOR) for c, kind in meaning.items()},
        "".join(c for c, kind in meaning.items() if kind in starts),
        "".join(c for c, kind in meaning.items() if kind in goals),
        WALL if " " in walls else FLOOR,
    )


def _walls(grid: Grid, present: set[str], candidates: dict[str, int]) -> set[str]:
    """Return the drawn blocks and lines, or else the commonest candidate; and any that shares the rim."""
    walls = present & set(BLOCKS + BOX_LINES)
    if "░" in walls and walls & set("█▓"):
        walls.remove("░")  # The lightest shade beside a dark one may well be floor: let the user say.
    if "|" in present:
        walls |= present & set("+-|")
    if not walls and candidates:
        walls = {max(candidates, key=lambda kind: candidates[kind])}
    rim = [plain(c) for c in grid.rows[0] + grid.rows[-1] + "".join(r[:1] + r[-1:] for r in grid.rows[1:-1])]
    # A route that was drawn in earlier touches the rim twice at the most.
    return walls | {kind for kind in candidates if rim.count(kind) > 2}


def _refuse_controls(grid: Grid, meaning: dict[str, str]) -> None:
    if controls := "".join(c for c in meaning if c == "\t" or not is_safe(c)):
        x, y = grid.find(controls)
        character = grid.rows[y][x]
        cure = (
            "a tab has no fixed width; use spaces" if character == "\t" else "a map is plain text; remove it"
        )
        raise InputError(f"{grid.name}, {grid.where((x, y))}: control character {quoted(character)}: {cure}")


def _unknown_character(grid: Grid, strange: str, walls: str) -> InputError:
    x, y = grid.find(strange)
    character = grid.rows[y][x]
    cure = f"--wall {quoted(walls + character)} makes it a wall"
    cure += f", and --wall {quoted(walls)} floor" if walls else ", and all else floor"
    cause = f"{grid.name}, {grid.where((x, y))}: unknown character {quoted(character)}"
    return Doubt(cause, cure, "draw a wall or floor in its place")
