"""Monsters and items for a floor. The best things lie off the way down, and are guarded."""

from dataclasses import dataclass, field

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.engine.kinds import PRIZE, Breed, Catalog, FloorPlan, Group
from game.engine.placing import drop, new_pack, spawn
from game.engine.terms import ASLEEP, IDLE
from game.engine.world import Floor
from game.floors.draft import Draft, box, surrounded, survey

WAYPOINTS = 7
LAIRS_APART = 8  # Steps.
FROM_HOME = 5  # Tiles.


@dataclass
class Sites:
    """Places that a generator has already chosen, best first. Where they run out, the survey finds more."""

    packs: dict[str, list[Pos]] = field(default_factory=dict)  # By the act's table: easy, hard or odd.
    treasures: list[Pos] = field(default_factory=list)


class Populace:
    def __init__(self, catalog: Catalog, plan: FloorPlan, draft: Draft, floor: Floor, sites: Sites) -> None:
        self.catalog, self.plan, self.draft, self.floor, self.sites = catalog, plan, draft, floor, sites
        self.survey = survey(draft)
        self.free = draft.plain() & (self.survey.distance > 0)
        self.safe = self.survey.distance >= catalog.tuning.safe_distance
        self.standing_room = ~(floor.land.mask("avoided") | draft.reserved)
        self.findable = [item for item in catalog.items.values() if item.weight and item.depth <= floor.depth]

    def settle(self) -> None:
        for name, tiles, asleep in self.draft.placed:
            self._place_set_piece(name, tiles, asleep)
        prizes = self._lay_items()
        self._send_packs([self.draft.goal, *prizes] if not self.plan.last else prizes)
        for name, lair in self.draft.dwellers:
            self._send_dweller(self.catalog.breeds[name], lair)
        rooms = self.free & (self.draft.tiles == tile.FLOOR)
        self.floor.waypoints = tuple(self._spread(rooms if rooms.any() else self.free, WAYPOINTS, 5))

    def _place_set_piece(self, name: str, tiles: list[Pos], asleep: bool) -> None:
        floor = self.floor
        if name in self.catalog.breeds:
            pack = new_pack(floor, tiles[0])
            for at in tiles:
                spawn(floor, self.catalog.breeds[name], at, pack, ASLEEP if asleep else IDLE)
            return
        for at in tiles:
            floor.hoarded |= {drop(floor, self._find(board=True) if name == PRIZE else name, at)}

    def _find(self, board: bool = False) -> str:
        """Draw an item. No floor has the same one twice, so that the hero has a choice of items."""
        lying = set(self.floor.items.values())
        choices = [item for item in self.findable if item.id not in lying and (item.board or not board)]
        choices = choices or self.findable
        return choices[self.draft.rng.weighted([item.weight for item in choices])].id

    def _lay_items(self) -> list[Pos]:
        """Lay the staples and the finds, and return where the staples are."""
        detour = self.survey.detour
        remote = self.free & self.safe & (detour >= detour.max() * 0.4)
        staples = len(self.plan.staples)
        spots = self.sites.treasures[: staples + self.plan.finds]
        spots += self._spread(remote, staples - len(spots), 5)
        spots += self._spread(self.free, staples + self.plan.finds - len(spots), 4)
        names = list(reversed(self.plan.staples))
        return [drop(self.floor, names.pop(0) if names else self._find(), at) for at in spots][:staples]

    def _send_packs(self, posts: list[Pos]) -> None:
        act, rng = self.catalog.acts[self.plan.act], self.draft.rng
        room = self.free & self.safe
        self._send_guests(room)
        for name, table in (("hard", act.hard), ("easy", act.easy), ("odd", act.odd)):
            chosen = [at for at in self.sites.packs.get(name, []) if self.safe[at[1], at[0]]]
            weights = dict(table)
            for _ in range(getattr(self.plan, name)):
                pick = list(weights)[rng.weighted(list(weights.values()))]
                weights[pick] = max(1, weights[pick] // 2)  # For variety.
                group = self.catalog.groups.get(pick)
                breed = self.catalog.breeds[next(iter(group.members)) if group else pick]
                if group:  # Packs that begin together would be one fight, and too large a one.
                    chosen = [at for at in chosen if room[at[1], at[0]]]
                lair = self._lair(breed, room, chosen, posts if name == "hard" else [])
                if group and (lair := lair or self._remote_spot()):
                    self._send_group(group, lair, room)
                elif lair:
                    room[box(lair, 3, 3)] = False
                    self._send_pack(breed, lair)

    def _send_guests(self, room: Mask) -> None:
        """These come whatever room there is: the hero's friends beside the start, and others far from it."""
        distance = np.where(self.free, self.survey.distance, -1)
        for name, count in self.plan.guests.items():
            group = self.catalog.groups.get(name) or Group(id=name, members={name: 1}, sleeps=0)
            friendly = self.catalog.breeds[next(iter(group.members))].side == "hero"
            wanted = distance == distance[self.free].min() if friendly else distance >= distance.max() * 0.7
            for _ in range(count if self.free.any() else 0):
                if lair := self.draft.pick(wanted & room) or self.draft.pick(wanted):
                    self._send_group(group, lair, room.copy() if friendly else room, anywhere=True)

    def _send_dweller(self, breed: Breed, lair: Pos) -> None:
        """It begins far enough from its nook that its way home is worth reading."""
        room = self.free & self.safe
        room[box(lair, FROM_HOME, FROM_HOME)] = False
        for x, y in self.floor.monsters:
            room[y, x] = False
        if at := self.draft.pick(room):
            spawn(self.floor, breed, at, new_pack(self.floor, lair))

    def _remote_spot(self) -> Pos | None:
        """On a cramped floor two groups share a corner, rather than one of them being left out."""
        return self.draft.pick(self.free & self.safe)

    def _lair(self, breed: Breed, room: Mask, chosen: list[Pos], posts: list[Pos]) -> Pos | None:
        if self.catalog.gaits[breed.gait].only:
            return self.draft.pick(surrounded(self.floor.land.costs(breed.gait) != 0) & self.safe)
        if chosen:
            return chosen.pop(0)
        if not posts:
            return self.draft.pick(room)
        near = np.zeros_like(room)
        near[box(posts.pop(0), 2, 2)] = True
        return self.draft.pick(room & near) or self.draft.pick(room)

    def _send_pack(self, breed: Breed, lair: Pos) -> None:
        floor, rng = self.floor, self.draft.rng
        mood = ASLEEP if rng.below(100) < breed.sleeps else IDLE
        pack, size, spots = new_pack(floor, lair), rng.between(*breed.pack), [lair]
        if size > 1:
            beside = self.survey.ground.neighbours(lair)
            spots += [at for at in beside if floor.land.tile(at) == floor.land.tile(lair)]
        for at in [at for at in spots if at not in floor.monsters][:size]:
            spawn(floor, breed, at, pack, mood)

    def _send_group(self, group: Group, lair: Pos, room: Mask, anywhere: bool = False) -> None:
        """Its members stand as near the lair as they can. No later lair is put within a short walk of it."""
        floor = self.floor
        mood = ASLEEP if self.draft.rng.below(100) < group.sleeps else IDLE
        steps = flood(self.survey.ground, {lair: 0}, LAIRS_APART).values
        nearest = 1 if anywhere else max(1, self.catalog.tuning.safe_distance - 2)
        ys, xs = ((steps != UNREACHED) & self.standing_room & (self.survey.distance >= nearest)).nonzero()
        order = steps[ys, xs].argsort(kind="stable")
        spots = (
            at for at in zip(xs[order].tolist(), ys[order].tolist(), strict=True) if at not in floor.monsters
        )
        members = [name for name, count in group.members.items() for _ in range(count)]
        pack = new_pack(floor, lair)
        for name, at in zip(members, spots, strict=False):
            spawn(floor, self.catalog.breeds[name], at, pack, mood)
        room &= steps == UNREACHED

    def _spread(self, mask: Mask, count: int, gap: int) -> list[Pos]:
        """Pick up to `count` tiles, no two within `gap` of each other."""
        mask, picked = mask.copy(), list[Pos]()
        while len(picked) < count and (at := self.draft.pick(mask)):
            picked.append(at)
            mask[box(at, gap, gap)] = False
        return picked
