"""The generator's work in words and pictures, for whoever is watching."""

from collections.abc import Iterable
from typing import Final

from game.core.geometry import DIRECTION_NAMES, Pos
from game.core.terrain import FLOOR, GATE
from game.mapgen.cave.basics.floor import Floor
from game.mapgen.cave.basics.pieces import CAP, CORRIDOR, ROOM
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.hallways import SIGHT, is_behind, wanted_exit
from game.mapgen.cave.building.site import Mouth, Placed, Site
from game.mapgen.cave.layout import CaveLayout
from game.mapgen.cave.tiling.tiles import draw, mouth_edge
from game.mapgen.layout import Mark, Report, Step

TURNED: Final = "Everything placed so far is turned. The stream, the queues and the marks stay as they were."

_ARROWS: Final = "^>v<"
_PLACEMENTS: Final = (
    "first",
    "grew",
    "grew by chance",
    "hallway",
    "straight on",
    "closed",
    "opened",
    "merged",
)


class Narrator:
    """A site's watcher. Marks and origins count in tiles from the first room's north-west corner."""

    def __init__(self, floor: Floor, report: Report) -> None:
        self._per_cell = floor.plan.tiles_per_cell
        self._report = report
        self._origin: Pos = (0, 0)
        self._aims: dict[int, Mouth] = {}  # For the open end of each hallway, what it was heading for.
        self._stalled: set[tuple[str, int]] = set()

    def __call__(self, site: Site, event: str, mouth: Mouth | None, target: Mouth | None) -> None:
        newest = site.pieces[-1]
        if mouth is None:
            caption = _whole_site(site, event)
        elif target is not None and event != "blocked":
            caption = _hallway(event, mouth, target)
            last = self._aims.get(mouth.number)
            if (
                last is not None
                and last is not target
                and is_behind(mouth.side, last.x - mouth.x, last.z - mouth.z)
            ):
                caption = f"Its last target, at {last.x},{last.z}, is now behind it. {caption}"
            self._aims.update({newest.first: target, newest.first + 1: target})
        elif event in ("no target", "blocked"):
            if (event, mouth.number) in self._stalled:
                return  # It is passed over again in every round.
            self._stalled.add((event, mouth.number))
            target = target or self._aims.get(mouth.number)
            caption = _stall(event, mouth, target)
        else:
            caption = _attachment(site, event, mouth)

        marks = list(self._new(newest)) if event in _PLACEMENTS else []
        for other in (site.mouths[number] for number in site.open):
            marks.append(Mark(self._middle(other), "guide", "x" if other.marked else _ARROWS[other.side]))
        for pointed, role in ((mouth, "focus"), (target, "target")):
            if pointed is not None:
                marks.append(Mark(self._middle(pointed), role, _ARROWS[pointed.side]))
                if target is not None:  # The coordinate that the hallway steers by.
                    marks.append(Mark(mouth_edge(pointed, self._per_cell)[0], role, "*"))
        tiles, self._origin = draw(site.pieces, self._per_cell)
        self._report(Step(caption, tiles, tuple({mark.at: mark for mark in marks}.values()), self._origin))

    def _middle(self, mouth: Mouth) -> Pos:
        return mouth_edge(mouth, self._per_cell)[self._per_cell // 2]

    def _new(self, piece: Placed) -> Iterable[Mark]:
        for y, x in zip(*piece.shape.picture.nonzero(), strict=True):
            yield Mark((piece.x * self._per_cell + int(x), piece.z * self._per_cell + int(y)), "new")

    def populated(self, layout: CaveLayout) -> None:
        """Report what was put in the finished cave, a kind at a time."""
        cave = layout.cave
        way_out = cave.hole or cave.geyser
        rule = "likelier the higher its score" if cave.floor.challenge else "where the score is highest"
        creatures = [each for each in layout.creatures if each.group not in ("plant", "dweller")]
        stages = [
            ("The start is a spot in the first room.", "S", [layout.start]),
            (
                f"Pieces score by their distance from the start. The exit goes {rule}.",
                "G",
                [at for at in (layout.hole, layout.geyser) if way_out and at],
            ),
            ("Creatures take seams and spots, none near the start.", "c", [each.at for each in creatures]),
            ("Plants take their spots.", "p", [e.at for e in layout.creatures if e.group == "plant"]),
            (f"Creatures add to the scores. Treasure goes {rule}.", "t", [e.at for e in layout.treasures]),
            (
                "Dwellers move into the alcoves.",
                "d",
                [e.at for e in layout.creatures if e.group == "dweller"],
            ),
            (
                "Gates shut alcoves that hold something, then the ways into rooms.",
                "+",
                [at for gate in layout.gates for at in gate.tiles],
            ),
        ]
        gateless = layout.tiles.copy()
        gateless[gateless == GATE] = FLOOR
        left, top = self._origin
        shown: list[Mark] = []
        for caption, glyph, places in stages:
            if places:
                new = [Mark((left + x, top + y), "new", glyph) for x, y in places]
                tiles = layout.tiles if glyph == "+" else gateless
                self._report(Step(caption, tiles, (*shown, *new), self._origin))
                shown += [Mark(mark.at, "guide", glyph) for mark in new]


def _named(mouth: Mouth) -> str:
    return f"the {DIRECTION_NAMES[mouth.side]} connector at {mouth.x},{mouth.z}"


def _whole_site(site: Site, event: str) -> str:
    if event == "first":
        return f"The first room is {site.pieces[0].shape.name}, the first in its queue with a start spot."
    if event == "turned":
        return TURNED
    marked = sum(site.mouths[number].marked for number in site.open)
    return f"The rooms are placed. Marked to start no hallway: {marked} of {len(site.open)} open connectors."


def _attachment(site: Site, event: str, mouth: Mouth) -> str:
    shape = site.pieces[-1].shape
    if event == "nothing fits":
        return f"Nothing fits {_named(mouth)}."
    if event == "opened":
        return f"A cap at {_named(mouth)} backed onto a corridor: it opens, and the corridor is laid anew."
    if event == "merged":
        return f"Two straight cells from {_named(mouth)} merge into {shape.name}."
    if event == "closed":
        ending = "a dead end" if shape.kind == CAP else "where no cap fits"
        return f"No hallway can go on, so {shape.name} closes {_named(mouth)}: {ending}."
    if shape.kind == ROOM:
        return f"Room {site.rooms} of {site.floor.rooms}: {shape.name} fits {_named(mouth)}."
    if shape.kind == CORRIDOR:
        reason = "By chance a corridor goes first" if event == "grew by chance" else "No room fits"
        return f"{reason}: {shape.name} grows from {_named(mouth)}."
    return f"No room or corridor fits {_named(mouth)}, so {shape.name} ends it."


def _hallway(event: str, mouth: Mouth, target: Mouth) -> str:
    wanted = wanted_exit(mouth, target)
    if event == "straight on":
        outcome = f"no turn {DIRECTION_NAMES[wanted]} fits, so it goes straight on"
    else:
        outcome = "it goes straight on" if wanted == mouth.side else f"it turns {DIRECTION_NAMES[wanted]}"
    return f"T{_named(mouth)[1:]} aims at {_named(target)}: {outcome}."


def _stall(event: str, mouth: Mouth, target: Mouth | None) -> str:
    subject = f"T{_named(mouth)[1:]}"
    if target is not None and event == "blocked":
        return f"{subject} aims at {_named(target)}, but no hallway cell fits."
    if (
        target is not None
        and target.meets == NONE
        and is_behind(mouth.side, target.x - mouth.x, target.z - mouth.z)
    ):
        return f"{subject} gives up: {_named(target)} is now behind it."
    return f"{subject} has no target: no other piece is open ahead within {SIGHT - 1} cells."
