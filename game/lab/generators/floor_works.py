"""A living floor's works and locks, as things that a query can name and as promises."""

from functools import cached_property
from typing import cast

from game.boards.flood import UNREACHED
from game.core.geometry import DIRECTIONS, moved
from game.engine.state.costs import HANDS, KEYED
from game.floors.generator import FloorLayout
from game.lab.measures.sample import Sample
from game.lab.subject import Broken
from game.mapgen.layout import Thing


class FloorSample(Sample):
    @cached_property
    def _things(self) -> list[Thing]:
        return super()._things + dealt_things(cast(FloorLayout, self.layout))

    def labels(self) -> list[str]:
        deal = cast(FloorLayout, self.layout).deal
        return [works.id for works in (*deal.works, *deal.locks)]


def dealt_things(layout: FloorLayout) -> list[Thing]:
    """A lock is at its door, and a works at one of its sites. One that has neither is at the stairs."""
    land = layout.floor.land
    places = [("works", works.id, list(works.sites)) for works in layout.deal.works]
    places += [("lock", lock.id, [lock.door]) for lock in layout.deal.locks]
    return [
        Thing(
            group,
            name,
            next((at for each in kinds for at in land.find(land.catalog.tiles[each])), layout.goal),
        )
        for group, name, kinds in places
    ]


def broken_works(layout: FloorLayout) -> Broken:
    """The common promises take a lock for open, and know nothing of what a works needs."""
    floor, deal = layout.floor, layout.deal
    if not (deal.works or deal.locks):
        return
    land, tiles = floor.land, floor.land.catalog.tiles
    outside, anywhere = (land.board(gait, ((floor.start, 0),)) for gait in (HANDS, KEYED + HANDS))
    if outside.at(floor.stairs) == UNREACHED:
        yield "open to its exit", f"there is no way round the sites and vaults to {floor.stairs}"
    for lock in deal.locks:
        doors = land.find(tiles[lock.door])
        if not doors:
            yield "achievable", f"there was no room for {lock.name}"
        elif all(outside.at(moved(door, way)) == UNREACHED for door in doors for way in DIRECTIONS[:4]):
            yield "achievable", f"there is no way to {lock.name} at {doors[0]}"
        elif not land.kind(doors[0]).blows:
            yield "achievable", f"{lock.name} cannot be forced, since its door has no `blows`"
    for works in (*deal.works, *deal.locks):
        for site in works.sites:
            if all(outside.at(near) == UNREACHED for near, _ in land.approaches(tiles[site])[-1]):
                yield "achievable", f"{works.name} has no {site} that can be reached"
    for at, name in floor.items.items():
        if anywhere.at(at) == UNREACHED:
            yield "all on open ground", f"{name} at {at} is cut off"
