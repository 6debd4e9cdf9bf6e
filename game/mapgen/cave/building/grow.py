"""The first phase: rooms, and some corridors, grow from open connectors picked at random."""

from typing import Final

from mypy_extensions import i64

from game.mapgen.cave.basics.pieces import CAP, CORRIDOR, ROOM, START
from game.mapgen.cave.building.site import Mouth, Site
from game.mapgen.layout import Unfinished

WIDE: Final = 36  # Cells across at which a cave stops preferring corridors.
MAX_MARKS: Final = 16


def place_first_room(site: Site) -> None:
    for number in site.queues.of(ROOM):
        shape = site.floor.shapes[number]
        if len(shape.spots[START]):
            site.place(shape, 0, 0)
            site.queues.reorder_after(shape)
            site.tell("first")
            return
    raise Unfinished("no room has a start spot")


def grow(site: Site) -> None:
    mouth = site.mouths[site.open[site.stream.below(len(site.open))]]
    chance = 0.0 if site.span() >= WIDE else site.floor.corridor_chance
    if mouth.piece.shape.kind == ROOM:
        chance *= 2.0
    if site.stream.unit() < chance:
        grown = _grow_kind(site, mouth, CORRIDOR) or _grow_kind(site, mouth, ROOM)
        event = "grew by chance"
    else:
        grown = _grow_kind(site, mouth, ROOM) or _grow_kind(site, mouth, CORRIDOR)
        event = "grew"
    site.tell(event if grown or _grow_kind(site, mouth, CAP) else "nothing fits", mouth)


def _grow_kind(site: Site, mouth: Mouth, kind: i64) -> bool:
    if kind == CORRIDOR:
        site.queues.regroup_corridors(len(site.open))
    for number in site.queues.of(kind):  # noqa: SIM110  (mypyc runs a plain loop faster)
        if site.try_at(site.floor.shapes[number], mouth):
            return True
    return False


def mark(site: Site) -> None:
    """Choose the connectors that no hallway may start from, most of which will end in a cap."""
    marks: i64 = 0
    for number in site.open:
        if marks < MAX_MARKS and site.stream.unit() < site.floor.cap_chance:
            site.mouths[number].marked = True
            marks += 1
    site.tell("marked")
