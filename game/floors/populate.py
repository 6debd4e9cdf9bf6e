"""Monsters and items for a floor. The best things lie off the way down, and are guarded."""

from functools import cache
from typing import Final, final

from game.boards.flood import UNREACHED, flood
from game.core.geometry import Pos
from game.engine.state.catalog import PRIZE, Breed, Catalog, FloorPlan, Group, Item
from game.engine.state.costs import cost_bytes, flag_bytes
from game.engine.state.vocabulary import ASLEEP, IDLE
from game.engine.state.world import Floor
from game.engine.turn.placing import drop, new_pack, spawn
from game.floors.area import Area
from game.floors.draft import Draft
from game.floors.survey import detours, farthest, nearest, within

WAYPOINTS: Final = 7
LAIRS_APART: Final = 8  # Steps.
FROM_HOME: Final = 5  # Tiles.


@final
class Sites:
    """Places that a generator has already chosen, best first. Where they run out, the survey finds more."""

    def __init__(self) -> None:
        self.packs: dict[str, list[Pos]] = {}  # By the act's table: easy, hard or odd.
        self.treasures: list[Pos] = []


@final
class Populace:
    def __init__(self, catalog: Catalog, plan: FloorPlan, draft: Draft, floor: Floor, sites: Sites) -> None:
        self.catalog, self.plan, self.draft, self.floor, self.sites = catalog, plan, draft, floor, sites
        self.steps = draft.from_start()
        self.free = draft.plain() & within(self.steps, 1)
        self.safe = within(self.steps, catalog.tuning.safe_distance)
        self.room = self.free & self.safe  # For lairs. It shrinks as they are chosen.
        self.avoided = flag_bytes(catalog, "avoided")  # By terrain.
        self.findable = _findable(catalog, floor.depth)

    def settle(self) -> None:
        for name, tiles, asleep in self.draft.placed:
            self._place_set_piece(name, tiles, asleep)
        prizes = self._lay_items()
        self._send_packs([self.draft.goal, *prizes] if not self.plan.last else prizes)
        for name, lair in self.draft.dwellers:
            self._send_dweller(self.catalog.breeds[name], lair)
        rooms = self.free & self.draft.floor()
        self.floor.waypoints = tuple(self._spread(rooms or self.free, WAYPOINTS, 5))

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
        staples = len(self.plan.staples)
        spots = self.sites.treasures[: staples + self.plan.finds]
        if len(spots) < staples:
            spots += self._spread(self._remote(), staples - len(spots), 5)
        spots += self._spread(self.free, staples + self.plan.finds - len(spots), 4)
        names = list(reversed(self.plan.staples))
        return [drop(self.floor, names.pop(0) if names else self._find(), at) for at in spots][:staples]

    def _remote(self) -> Area:
        """Return the free tiles that are not near the start, and well off the way from it to the goal."""
        draft = self.draft
        detour = detours(self.steps, flood(draft.ground(), {draft.goal: 0}), draft.goal)
        return self.free & self.safe & farthest(detour, draft.open(), 0.4)

    def _send_packs(self, posts: list[Pos]) -> None:
        act, rng = self.catalog.acts[self.plan.act], self.draft.rng
        self._send_guests()
        for name, table in (("hard", act.hard), ("easy", act.easy), ("odd", act.odd)):
            chosen = [at for at in self.sites.packs.get(name, []) if self.safe.has(at)]
            weights = dict(table)
            for _ in range(getattr(self.plan, name)):
                pick = list(weights)[rng.weighted(list(weights.values()))]
                weights[pick] = max(1, weights[pick] // 2)  # For variety.
                group = self.catalog.groups.get(pick)
                breed = self.catalog.breeds[next(iter(group.members)) if group else pick]
                if group:  # Packs that begin together would be one fight, and too large a one.
                    chosen = [at for at in chosen if self.room.has(at)]
                lair = self._lair(breed, chosen, posts if name == "hard" else [])
                if group and (lair := lair or self._remote_spot()):
                    self.room -= self._send_group(group, lair, max(1, self.catalog.tuning.safe_distance - 2))
                elif lair:
                    self.room = self.room.away_from(lair, 3)
                    self._send_pack(breed, lair)

    def _send_guests(self) -> None:
        """These come whatever room there is: the hero's friends beside the start, and others far from it."""
        steps = self.steps
        for name, count in self.plan.guests.items():
            group = self.catalog.groups.get(name) or Group(id=name, members={name: 1}, sleeps=0)
            friendly = self.catalog.breeds[next(iter(group.members))].side == "hero"
            wanted = nearest(steps, self.free) if friendly else farthest(steps, self.free, 0.7)
            for _ in range(count):
                if lair := self.draft.pick(wanted & self.room or wanted):
                    around = self._send_group(group, lair, 1)
                    if not friendly:
                        self.room -= around

    def _send_dweller(self, breed: Breed, lair: Pos) -> None:
        """It begins far enough from its nook that its way home is worth reading."""
        room = (self.free & self.safe).away_from(lair, FROM_HOME)
        for taken in self.floor.monsters:
            room = room.without(room.place(taken))
        if at := self.draft.pick(room):
            spawn(self.floor, breed, at, new_pack(self.floor, lair))

    def _remote_spot(self) -> Pos | None:
        """On a cramped floor two groups share a corner, rather than one of them being left out."""
        return self.draft.pick(self.free & self.safe)

    def _lair(self, breed: Breed, chosen: list[Pos], posts: list[Pos]) -> Pos | None:
        draft, room = self.draft, self.room
        if self.catalog.gaits[breed.gait].only:
            habitat = draft.where(cost_bytes(self.catalog, breed.gait))
            return draft.pick((habitat & habitat.inside()).surrounded() & self.safe)
        if chosen:
            return chosen.pop(0)
        if not posts:
            return draft.pick(room)
        return draft.pick(room & room.box(posts.pop(0), 2, 2) or room)

    def _send_pack(self, breed: Breed, lair: Pos) -> None:
        floor, rng = self.floor, self.draft.rng
        mood = ASLEEP if rng.below(100) < breed.sleeps else IDLE
        pack, size, spots = new_pack(floor, lair), rng.between(*breed.pack), [lair]
        if size > 1:
            beside = self.draft.ground().neighbours(lair)
            spots += [at for at in beside if floor.land.tile(at) == floor.land.tile(lair)]
        for at in [at for at in spots if at not in floor.monsters][:size]:
            spawn(floor, breed, at, pack, mood)

    def _send_group(self, group: Group, lair: Pos, from_start: int) -> Area:
        """Its members stand as near the lair as they can, but so many steps from the start at the least.

        Return the tiles that are too near it for another lair.
        """
        floor = self.floor
        mood = ASLEEP if self.draft.rng.below(100) < group.sleeps else IDLE
        steps = flood(self.draft.ground(), {lair: 0}, LAIRS_APART)
        around = within(steps, 0)
        members = [name for name, count in group.members.items() for _ in range(count)]
        pack, places = new_pack(floor, lair), around.places()
        for distance in range(LAIRS_APART + 1):
            for place in places:
                if not members:
                    return around
                at = around.position(place)
                if steps.at(at) == distance and self._may_stand(at, from_start):
                    spawn(floor, self.catalog.breeds[members.pop(0)], at, pack, mood)
        return around

    def _may_stand(self, at: Pos, from_start: int) -> bool:
        if self.avoided[self.floor.land.tile(at)] or self.draft.reserved.has(at) or at in self.floor.monsters:
            return False
        return from_start <= self.steps.at(at) < UNREACHED

    def _spread(self, area: Area, count: int, gap: int) -> list[Pos]:
        """Pick up to `count` tiles, no two within `gap` of each other."""
        picked: list[Pos] = []
        while len(picked) < count and (at := self.draft.pick(area)):
            picked.append(at)
            area = area.away_from(at, gap)
        return picked


@cache
def _findable(catalog: Catalog, depth: int) -> list[Item]:
    return [
        item for item in catalog.items.values() if item.weight and item.depth <= depth and item.use != "tool"
    ]
