"""A cave from a seed: the phases in their order."""

from typing import Final

from mypy_extensions import i64

from game.mapgen.cave.basics.floor import Floor
from game.mapgen.cave.basics.stream import Stream
from game.mapgen.cave.building.finish import close, merge_hallways, open_alcove
from game.mapgen.cave.building.grow import grow, mark, place_first_room
from game.mapgen.cave.building.hallways import lay_hallway
from game.mapgen.cave.building.queues import Queues
from game.mapgen.cave.building.site import Site, Watcher
from game.mapgen.cave.cave import POPULATED, WITH_CREATURES, WITH_EXITS, Cave
from game.mapgen.cave.populating.creatures import (
    place_creatures,
    place_dwellers,
    place_plants,
    share_slots,
    spread_packs,
)
from game.mapgen.cave.populating.gates import place_gates
from game.mapgen.cave.populating.goals import place_exits, place_treasures
from game.mapgen.cave.populating.scores import score
from game.mapgen.cave.populating.vacancies import Vacancies
from game.mapgen.layout import Unfinished

MAX_ROUNDS: Final = 10_000


def begin_cave(floor: Floor, seed: i64, turns: i64 = 0, watcher: Watcher | None = None) -> Cave:
    """Take the cave of `seed` only as far as it takes to know that it can be finished.

    With `turns`, its rooms are turned before the hallways are laid.
    """
    stream = Stream(seed)
    queues = Queues(floor, stream)
    slots = share_slots(floor, stream)
    cave = Cave(lay_out(Site(floor, stream, queues, watcher), turns), seed, slots)
    if floor.needs_exit and advance(cave, WITH_EXITS).hole is None and cave.geyser is None:
        raise Unfinished("it has no place for the exit; draw a G in more rooms, away from their S")
    return cave


def advance(cave: Cave, stage: i64) -> Cave:
    """Bring a cave up to a stage, unless it is there already, and return it. Its packs are not spread."""
    if cave.stage >= stage:
        return cave
    vacancies = Vacancies(cave)
    if cave.stage < WITH_EXITS <= stage:
        score(cave)
        place_exits(cave, vacancies)
        cave.stage = WITH_EXITS
    if cave.stage < WITH_CREATURES <= stage:
        place_creatures(cave, vacancies)
        cave.stage = WITH_CREATURES
    if cave.stage < POPULATED <= stage:
        score(cave)
        place_plants(cave, vacancies)
        place_treasures(cave, vacancies)
        place_dwellers(cave)
        place_gates(cave)
        cave.stage = POPULATED
    return cave


def complete(cave: Cave) -> Cave:
    spread_packs(advance(cave, POPULATED))
    return cave


def lay_out(site: Site, turns: i64) -> Site:
    place_first_room(site)
    marked = False
    rounds: i64 = 0
    while len(site.open):
        rounds += 1
        if rounds > MAX_ROUNDS:
            raise Unfinished(f"connectors are still open after {MAX_ROUNDS} rounds")
        if site.rooms < site.floor.rooms:
            grow(site)
        else:
            if not marked:
                mark(site)
                marked = True
                site = turned(site, turns)
            if not lay_hallway(site) and not close(site):
                stuck = site.mouths[site.open[0]].piece.shape.name
                raise Unfinished(f"no cap or other piece fits a connector of {stuck}")
        if not len(site.open):
            open_alcove(site)
    if not marked:
        site = turned(site, turns)
    merge_hallways(site)
    return site


def turned(site: Site, turns: i64) -> Site:
    """Return the site turned clockwise about the origin, with the same stream, queues and marks."""
    if turns == 0:
        return site
    copy = Site(site.floor, site.stream, site.queues, site.watcher)
    for piece in site.pieces:
        shape = piece.shape
        x, z, width, height = piece.x, piece.z, shape.width, shape.height
        for _ in range(turns):
            x, z, width, height = -z - height, x, height, width
        copy.place(site.floor.turned(shape, turns), x, z)
        for index in range(shape.degree):
            copy.mouths[copy.pieces[-1].first + index].marked = site.mouths[piece.first + index].marked
    copy.tell("turned")
    return copy
