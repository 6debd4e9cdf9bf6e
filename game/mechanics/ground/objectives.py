"""The point of a floor. Meeting it earns the floor's reward, and some bar the stairs until then."""

from typing import ClassVar

from game.boards.flood import UNREACHED
from game.core.geometry import Pos
from game.engine.state.catalog import Catalog, Terrain
from game.engine.state.events import YOU
from game.engine.state.mechanic import Machine, Objective, Positive
from game.engine.state.vocabulary import REST, WAIT_TURN, EventKind
from game.engine.state.world import Actor, Floor, World
from game.engine.turn.harm import FELLED
from game.engine.turn.placing import dismiss, lay
from game.engine.turn.summoning import stairhead, summon
from game.mechanics.monsters.bosses import Warded
from game.mechanics.monsters.journeys import Pilgrimage, has_left

PENNED = EventKind("penned", "{Who} is safely penned.", "good")
RANG = EventKind("rang", "The {thing} rings out, and {a_whom} comes up the stairs.", "orange")


def _living(floor: Floor, catalog: Catalog, names: tuple[str, ...]) -> list[Actor]:
    """Return the monsters of some breeds, or of what those become."""
    kinds = list(names)
    for name in kinds:  # It grows as it is read.
        kinds += [heir] if (heir := catalog.breeds[name].becomes) and heir not in kinds else []
    return [monster for monster in floor.monsters.values() if monster.breed.id in kinds]


def _out_of_reach(floor: Floor, places: list[Pos]) -> str:
    steps = floor.land.board("hands", ((floor.start, 0),))
    return next((f"there is no way to {at}" for at in places if steps.at(at) == UNREACHED), "")


class _Optional(Objective, frozen=True, kw_only=True):
    """It can be lost, or is not met before the stairs."""

    def __post_init__(self) -> None:
        if self.bars:
            raise ValueError("with `bars`, the stairs might never open")


class Slay(Objective, frozen=True, kw_only=True):
    """Is met when no `monster`, and no `other`, is left. Unless it `bars`, it is lost if one gets away."""

    refers: ClassVar[dict[str, str]] = {"monster": "monster", "other": "monster"}
    monster: str
    other: str = ""
    verb: str = "kill"

    def _quarry(self, floor: Floor) -> list[Actor]:
        return _living(floor, floor.land.catalog, tuple(filter(None, (self.monster, self.other))))

    def brief(self, catalog: Catalog) -> str:
        names = [catalog.breeds[name].name for name in (self.monster, self.other) if name]
        return f"{self.verb} the {' and the '.join(names)}"

    def is_met(self, world: World, leaving: bool) -> bool:
        return not self._quarry(world.floor) and not self.is_lost(world)

    def is_lost(self, world: World) -> bool:
        return not self.bars and (has_left(world.floor, self.monster) or has_left(world.floor, self.other))

    def goals(self, world: World) -> list[Pos]:
        return [monster.at for monster in self._quarry(world.floor)]

    def obstacle(self, floor: Floor) -> str:
        quarry = self._quarry(floor)
        if not quarry:
            return f"there is no {self.monster}"
        grounds = [floor.land.catalog.terrain[tile] for tile in set(floor.land.flat)]
        warded = any(isinstance(trait, Warded) for monster in quarry for trait in monster.traits())
        if self.bars and warded and not any(ground.damage and not ground.leaves for ground in grounds):
            return "there is no lasting hazard to kill it with"
        return _out_of_reach(floor, [monster.at for monster in quarry])


class Rob(Objective, frozen=True, kw_only=True):
    """Is met when the hero has taken the floor's `item`."""

    refers: ClassVar[dict[str, str]] = {"item": "item"}
    item: str

    def _places(self, floor: Floor) -> list[Pos]:
        carriers = [monster.at for monster in floor.monsters.values() if self.item in monster.carrying]
        return [at for at, name in floor.items.items() if name == self.item] + carriers

    def brief(self, catalog: Catalog) -> str:
        return f"steal the {catalog.items[self.item].name}"

    def is_met(self, world: World, leaving: bool) -> bool:
        return not self._places(world.floor)

    def goals(self, world: World) -> list[Pos]:
        return self._places(world.floor)

    def obstacle(self, floor: Floor) -> str:
        return (
            _out_of_reach(floor, self._places(floor)) if self._places(floor) else f"there is no {self.item}"
        )


class Escort(_Optional, frozen=True, kw_only=True):
    """Is met when the `monster`, which has the desire `pilgrimage`, has left by the stairs."""

    refers: ClassVar[dict[str, str]] = {"monster": "monster"}
    monster: str

    def _wards(self, floor: Floor) -> list[Actor]:
        return _living(floor, floor.land.catalog, (self.monster,))

    def brief(self, catalog: Catalog) -> str:
        return f"see the {catalog.breeds[self.monster].name} safely to the stairs"

    def is_met(self, world: World, leaving: bool) -> bool:
        return has_left(world.floor, self.monster)

    def is_lost(self, world: World) -> bool:
        return not self._wards(world.floor)

    def is_worth_waiting_for(self, world: World) -> bool:
        return any(ward.last not in (REST, WAIT_TURN) for ward in self._wards(world.floor))

    def goals(self, world: World) -> list[Pos]:
        return [ward.at for ward in self._wards(world.floor)]

    def obstacle(self, floor: Floor) -> str:
        wards = self._wards(floor)
        if not any(isinstance(desire, Pilgrimage) for ward in wards for desire in ward.breed.desires):
            return f"there is no {self.monster} on a pilgrimage"
        return _out_of_reach(floor, [*(ward.at for ward in wards), floor.stairs])


class _Tally(_Optional, frozen=True, kw_only=True):
    count: Positive
    counter: ClassVar[str]

    def progress(self, world: World) -> str:
        return f"{world.floor.counters.get(self.counter, 0)} of {self.count}"

    def is_met(self, world: World, leaving: bool) -> bool:
        return world.floor.counters.get(self.counter, 0) >= self.count

    def is_lost(self, world: World) -> bool:
        return world.floor.counters.get(self.counter, 0) + len(self.stock(world.floor)) < self.count

    def stock(self, floor: Floor) -> list[Actor]:
        """Return the monsters that could still be counted."""
        return [monster for monster in floor.monsters.values() if monster.breed.side != "hero"]

    def goals(self, world: World) -> list[Pos]:
        return [monster.at for monster in self.stock(world.floor)]

    def obstacle(self, floor: Floor) -> str:
        stock = [monster.at for monster in self.stock(floor)]
        return _out_of_reach(floor, stock) if len(stock) >= self.count else "there are too few monsters"


class War(_Tally, frozen=True, kw_only=True):
    """Is met when `count` monsters have been killed by other monsters."""

    counter = FELLED["monsters"]

    def brief(self, catalog: Catalog) -> str:
        return f"have monsters kill {self.count} of each other"


class Feed(_Tally, frozen=True, kw_only=True):
    """Is met when `count` monsters have been killed by the ground."""

    counter = FELLED["ground"]

    def brief(self, catalog: Catalog) -> str:
        return f"feed {self.count} monsters to the hazards"


class Herd(_Tally, frozen=True, kw_only=True):
    """Is met when `count` of the `monster` have been driven into a pen."""

    refers: ClassVar[dict[str, str]] = {"monster": "monster"}
    counter = "penned"
    monster: str

    def brief(self, catalog: Catalog) -> str:
        return f"drive {self.count} {catalog.breeds[self.monster].name}s into pens"

    def stock(self, floor: Floor) -> list[Actor]:
        return _living(floor, floor.land.catalog, (self.monster,))

    def obstacle(self, floor: Floor) -> str:
        machines = [floor.land.catalog.terrain[tile].machine for tile in set(floor.land.flat)]
        return (
            _Tally.obstacle(self, floor) if any(isinstance(m, Pen) for m in machines) else "there is no pen"
        )


class Pen(Machine, frozen=True, kw_only=True):
    """Takes any `monster` that steps on it off the floor, for the objective `herd`."""

    refers: ClassVar[dict[str, str]] = {"monster": "monster"}
    takes: ClassVar[str] = "penned"
    monster: str

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        if actor.breed.id == self.monster:
            dismiss(world.floor, actor)
            counters = world.floor.counters
            counters[Herd.counter] = counters.get(Herd.counter, 0) + 1
            world.tell(PENNED, actor.at, actor.label)


class Bell(Machine, frozen=True, kw_only=True):
    """Rung by the hero's step, it becomes what its terrain `leaves`, and a `monster` comes up the stairs."""

    refers: ClassVar[dict[str, str]] = {"monster": "group or monster"}
    monster: str

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        if actor is not world.hero:
            return
        lay(world.floor, [actor.at], ground.leaves or "floor")
        if come := summon(world, self.monster, [stairhead(world)]):
            world.tell(RANG, actor.at, YOU, come[0].label, ground.id)


class Ring(Objective, frozen=True, kw_only=True):
    """Is met when no tile of `terrain` is left."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    terrain: str

    def _places(self, floor: Floor) -> list[Pos]:
        return list(floor.land.find(floor.land.catalog.tiles[self.terrain]))

    def brief(self, catalog: Catalog) -> str:
        return f"ring every {catalog.terrain[catalog.tiles[self.terrain]].name}"

    def progress(self, world: World) -> str:
        return f"{len(self._places(world.floor))} to go"

    def is_met(self, world: World, leaving: bool) -> bool:
        return not self._places(world.floor)

    def goals(self, world: World) -> list[Pos]:
        return self._places(world.floor)

    def obstacle(self, floor: Floor) -> str:
        places = self._places(floor)
        return _out_of_reach(floor, [*places, floor.stairs]) if places else f"there is no {self.terrain}"


class Escape(_Optional, frozen=True, kw_only=True):
    """For the last floor. Once the hero has the `item`, it shows who is nearest the way out."""

    refers: ClassVar[dict[str, str]] = {"item": "item"}
    item: str

    def brief(self, catalog: Catalog) -> str:
        return f"bring the {catalog.items[self.item].name} to the way out"

    def progress(self, world: World) -> str:
        floor = world.floor
        if self.item not in world.hero.inventory:
            return ""
        hunters = [monster for monster in floor.monsters.values() if monster.mood.hunts]
        theirs = [floor.land.board(m.breed.gait, ((floor.stairs, 0),)).at(m.at) for m in hunters]
        mine = floor.land.board("hands", ((floor.stairs, 0),)).at(world.hero.at)
        return f"you {mine}" + f", they {min(theirs, default=0)}" * (
            min(theirs, default=UNREACHED) != UNREACHED
        )

    def is_met(self, world: World, leaving: bool) -> bool:
        return False

    def obstacle(self, floor: Floor) -> str:
        breeds = floor.land.catalog.breeds
        for monster in floor.monsters.values():
            phases = [monster.breed]
            while phases[-1].becomes and len(phases) < len(breeds):
                phases.append(breeds[phases[-1].becomes])
            if any(phase.drops == self.item for phase in phases):
                return _out_of_reach(floor, [monster.at])
        return f"nobody has the {self.item}"
