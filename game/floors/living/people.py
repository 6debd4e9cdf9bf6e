"""Setting the members of a floor's works down beside their sites, each already on its errand."""

from collections.abc import Sequence
from typing import Final

from game.boards.flood import flood
from game.core.geometry import DIRECTIONS, Pos
from game.engine.state.catalog import Act, Breed, Catalog
from game.engine.state.costs import HANDS, flag_bytes
from game.engine.state.works import TABLES, Member, Works, captains_of
from game.engine.state.world import Floor
from game.engine.turn.placing import new_pack, spawn
from game.floors.draft import Draft
from game.floors.living.places import Building
from game.floors.survey import nearest, within

_SPREAD: Final = 6  # Steps within which a pack begins. Those who work apart begin so much farther each.


class Foreman:
    def __init__(
        self, catalog: Catalog, act: Act, seed: int, draft: Draft, floor: Floor, sites: dict[str, list[Pos]]
    ):
        self.catalog, self.act, self.draft, self.floor, self.sites = catalog, act, draft, floor, sites
        self._weights = {table: dict(getattr(act, table)) for table in TABLES}
        self._captains = captains_of(act, seed)
        unfit = [
            draft.where(flag_bytes(catalog, flag)) for flag in ("solid", "avoided", "indoors", "shunned")
        ]
        self._free = draft.open() - unfit[0] - unfit[1] - unfit[2] - unfit[3]
        for at in (*floor.monsters, floor.start):
            self.keep_clear(at)
        safe, steps = catalog.tuning.safe_distance, draft.from_start()
        self._far = {True: within(steps, safe), False: within(steps, safe // 2)}  # By whether it fights.

    def keep_clear(self, at: Pos) -> None:
        self._free = self._free.without(self.draft.place(at))

    def staff(self, works: Works, vault: Building | None, pen: Building | None = None) -> None:
        """`vault` is what its members mean by the lock. With a `pen`, they begin shut up in that."""
        pack = 0
        for member in works.members:
            place = self._place(member.at, vault)
            cell = pen or (vault if member.at == "vault" else None)
            fellows: list[Pos] = []
            for index, name in enumerate(self._breeds(member) if place else ()):
                breed = self.catalog.breeds[name]
                spare = [at for at in cell.inside if at not in self.floor.monsters] if cell else []
                steps = member.steps + _SPREAD * index * member.apart
                at = spare[0] if spare else None if member.apart else self._beside(fellows)
                at = at or (place and self._spot(member, place, steps, breed))
                if at is None:
                    continue
                if member.apart or not (index or member.joins) or not pack:
                    pack = 1 + new_pack(self.floor, self._place(member.lair, vault) or at)
                    self.floor.packs[-1].waypoint = index * member.apart
                monster = spawn(self.floor, breed, at, pack - 1)
                monster.errand, monster.heading = member.errand, self.draft.rng.pick(list(DIRECTIONS[:4]))
                monster.carrying = member.carries if not index else self._load(member, index)
                self.keep_clear(at)
                fellows.append(at)

    def _beside(self, fellows: list[Pos]) -> Pos | None:
        ground = self.floor.land.ground(HANDS)
        beside = (near for at in fellows for near in ground.neighbours(at))
        return next((at for at in beside if self._free.has(at) and self._far[False].has(at)), None)

    def _place(self, name: str, vault: Building | None) -> Pos | None:
        if name in ("lock", "vault"):
            return vault.front if vault else None
        places = {"start": [self.floor.start], "stairs": [self.floor.stairs]}.get(name, self.sites.get(name))
        return self.draft.rng.pick(places) if places else None

    def _breeds(self, member: Member) -> list[str]:
        name = self._draw(weights) if (weights := self._weights.get(member.who)) else member.who
        group = self.catalog.groups.get(name)
        names = [each for each, n in group.members.items() for _ in range(n)] if group else [name]
        captains: list[str] = []
        for _ in range(min(self.act.led.get(member.who, 0), len(self._captains))):
            captains.append(self._draw(self._captains, captains))
        return names * member.count + captains

    def _draw(self, weights: dict[str, int], taken: Sequence[str] = ()) -> str:
        names = [name for name in weights if name not in taken]
        name = names[self.draft.rng.weighted([weights[name] for name in names])]
        weights[name] = max(1, weights[name] // 3)  # For variety.
        return name

    def _spot(self, member: Member, place: Pos, steps: int, breed: Breed) -> Pos | None:
        """Return the nearest free tile that is so many steps from a place, and not too near the hero."""
        if member.at == "start":  # Its own way to the hero is what counts.
            board, free = flood(self.floor.land.ground(breed.gait), {place: 0}), self._free
        else:
            free = self._free & self._far[bool(breed.damage)] or self._free
            if at := self.draft.pick(free & within(flood(self.draft.ground(), {place: 0}, steps + 2), steps)):
                return at
            board = flood(self.draft.ground(), {place: 0})
        return self.draft.pick(nearest(board, free & within(board, steps) or free))

    def _load(self, member: Member, number: int) -> tuple[str, ...]:
        """One who begins in the middle of its round has what the stop before would have given it."""
        errand = self.catalog.errands.get(member.errand)
        load = errand.stops[(number - 1) % len(errand.stops)].takes if errand and member.apart else ""
        return (load,) if load else ()
