"""What a picture of a map shows, whatever it is drawn with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase
from typing import Final, TypeAlias

import numpy as np

from game.boards.flood import UNREACHED, Values, flood
from game.core.errors import printable
from game.core.geometry import Pos
from game.core.terrain import NAMES, Mask, Tiles
from game.lab.seeds.spelling import seed_text
from game.mapgen.layout import Layout, Thing
from game.mapgen.metrics import walking_ground

# The glyph and palette colour of each group of things. Any other group gets a letter for each name.
_GROUPS: Final = {
    "treasure": ("*", "yellow"),
    "item": ("!", "cyan"),
    "gate": ("+", "door"),
    "exit": (">", "white"),
    "site": ("&", "accent"),
}
_ADDED_COLORS: Final = ("grey", "green", "brown", "red", "white", "violet")  # For terrain beyond `NAMES`.
_LETTER_COLORS: Final = ("orange", "pink", "violet", "blue", "brown")


@dataclass(frozen=True)
class Sign:
    """A glyph on the map, with its palette colour and what it stands for."""

    glyph: str
    color: str
    label: str


START: Final = Sign("S", "start", "start")
GOAL: Final = Sign("G", "goal", "goal")
ROUTE: Final = Sign("$", "route", "route")


Point: TypeAlias = tuple[float, float]  # In tiles, so that the middle of the first is (0.5, 0.5).


@dataclass(frozen=True, eq=False)
class Overlay:
    """Marks of one colour, which need not keep to the tiles."""

    name: str  # By which it is asked for. Several may share one.
    label: str  # For the legend.
    color: str
    lines: Sequence[Sequence[Point]] = ()
    rings: Sequence[Point] = ()
    numbers: Sequence[tuple[Point, str]] = ()  # Each written on its point.
    captions: Sequence[tuple[Point, str]] = ()  # Each written under its point.

    @property
    def glyph(self) -> str:
        return "o" if self.rings else "-" if self.lines else "9"


@dataclass(frozen=True, eq=False)
class Picture:
    title: str
    tiles: Tiles
    start: Pos
    goal: Pos
    route: Sequence[Pos] = ()
    things: Sequence[Thing] = ()
    facts: dict[str, int | float] = field(default_factory=dict)
    moves: int = 4  # For the distances of the heat map.
    overlays: Sequence[Overlay] = ()
    terrain: Sequence[str] = NAMES  # What each number in `tiles` stands for.
    marked: tuple[Mask, str] | None = None  # Tiles to point out, and what is said of them.

    @cached_property
    def distances(self) -> Values:
        return flood(walking_ground(self.tiles, self.moves), {self.start: 0}).values

    @cached_property
    def farthest(self) -> int:
        return int(np.max(self.distances, where=self.distances != UNREACHED, initial=0))

    @cached_property
    def signs(self) -> dict[Pos, Sign]:
        """What stands on each tile. The start and the goal hide what they share a tile with."""
        letters: dict[str, Sign] = {}
        signs = {}
        for y, x in np.argwhere(self.tiles >= len(NAMES)).tolist():
            kind = int(self.tiles[y, x])
            color = _ADDED_COLORS[(kind - len(NAMES)) % len(_ADDED_COLORS)]
            signs[x, y] = Sign("^", color, printable(self.terrain[kind].replace("_", " ")))
        for thing in self.things:
            name = printable(thing.name.replace("_", " "))
            if thing.group in _GROUPS:
                signs[thing.at] = Sign(*_GROUPS[thing.group], name)
                continue
            if thing.group == "label":  # It brings its own glyph: "a old pillar".
                signs[thing.at] = Sign(name[0], "white", name[2:])
                continue
            if name not in letters:
                letter = _free_letter(name, letters)
                letters[name] = Sign(letter, _LETTER_COLORS[ord(letter) % len(_LETTER_COLORS)], name)
            signs[thing.at] = letters[name]
        return signs | {self.start: START, self.goal: GOAL}

    def legend(self) -> list[Sign]:
        """Return each glyph once, with all the names that it stands for here."""
        names: dict[tuple[str, str], dict[str, None]] = {}
        for sign in [START, GOAL, *([ROUTE] if self.route else []), *self.signs.values()]:
            names.setdefault((sign.glyph, sign.color), {})[sign.label] = None
        signs = [Sign(glyph, color, ", ".join(labels)) for (glyph, color), labels in names.items()]
        return signs + [Sign(each.glyph, each.color, each.label) for each in self.overlays if each.label]


def title_of(layout: Layout, remark: str = "", hex: bool = False, finding: str = "") -> str:
    """With the version, since a seed that is shared gives the same map only under that one."""
    made = f"{printable(layout.generator)} v{layout.version} {layout.width}x{layout.height}"
    return f"{made}, seed {seed_text(layout.seed, hex)}{finding and ': '}{finding}{remark and f' ({remark})'}"


def _free_letter(name: str, letters: dict[str, Sign]) -> str:
    taken = {sign.glyph for sign in letters.values()}
    free = [c for c in name.lower() + ascii_lowercase if c in ascii_lowercase and c not in taken]
    return free[0] if free else "?"
