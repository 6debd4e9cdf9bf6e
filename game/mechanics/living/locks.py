"""Locks whose keys are alive, and the collector who comes for what is behind them."""

from typing import ClassVar

from game.boards.flood import UNREACHED
from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.engine.state.catalog import Catalog, Terrain
from game.engine.state.costs import HANDS, KEYED
from game.engine.state.events import YOU
from game.engine.state.mechanic import Count, Key, Machine, Objective, Positive, Radius
from game.engine.state.vocabulary import EventKind
from game.engine.state.world import Actor, Floor, World
from game.engine.turn.belongings import spend
from game.engine.turn.knowledge import learn
from game.engine.turn.placing import lay
from game.engine.turn.summoning import avenge, reinforcement, stairhead, summon
from game.mechanics.living.memory import Mark

PLATE_REACH = 3  # Tiles from its door.
WARNING_TURNS = 80

UNBARRED = EventKind("unbarred", "The {thing} opens for {who}.", "accent")
UNLATCHED = EventKind("unlatched", "The {thing} opens from within.", "dim")
YIELDED = EventKind("gave_in", "The {thing} opens.", "accent", halts=True)
FORCED = EventKind("forced")
EXPECTED = EventKind("expected", "The {thing} will be here in {amount} turns.", "orange", halts=True)
COLLECTING = EventKind("collecting", "{A_who} comes up the stairs for the {thing}.", "bad", halts=True)


class Lock(Machine, frozen=True, kw_only=True):
    """Opens, for `turns` or for good, when the keys that it `needs` are `within` reach of it or its `plate`.

    A key is a `token`, or else a monster that is all of `who`, `carrying`, `laden`, `doing` and `alerted`
    that are given. If it needs none, only fire or digging opens it.
    """

    refers: ClassVar[dict[str, str]] = {
        "who": "monster",
        "carrying": "item",
        "doing": "action",
        "token": "item",
        "plate": "terrain",
    }
    ticks = True
    who: str = ""
    carrying: str = ""  # The hero may carry it too.
    laden: bool = False
    doing: str = ""
    alerted: bool = False
    token: str = ""
    plate: str = ""
    within: Radius = 1
    needs: Count = 1
    turns: Count = 0

    def _bearers(self, world: World) -> list[Actor]:
        monsters = world.floor.monsters.values()
        named = [m for m in monsters if m.breed.id == self.who or not self.who]
        return [m for m in named if self.carrying in m.carrying] if self.carrying else named * bool(self.who)

    def _spots(self, world: World, door: Pos) -> list[Pos]:
        plates = world.floor.land.find(world.catalog.tiles[self.plate]) if self.plate else []
        return [at for at in plates if reach(at, door) <= PLATE_REACH] or [door]

    def key(self, world: World, at: Pos) -> Key:
        spots = self._spots(world, at)
        return Key(at, spots[len(spots) // 2], self._bearers(world), self.needs)

    def _present(self, world: World, door: Pos) -> list[str]:
        """Return the name of each key that is where it should be."""
        floor = world.floor
        found = [(at, "") for at, token in floor.tokens.items() if self._is_token(world, token.item)]
        for each in self._bearers(world):
            ready = (each.carrying or not self.laden) and self.doing in ("", each.last.name)
            if ready and (floor.packs[each.pack].target or not self.alerted):
                found.append((each.at, each.label))
        found += [(world.hero.at, YOU)] * (self.carrying in world.hero.inventory)
        found = [each for each in found if reach(each[0], door) <= PLATE_REACH + self.within]
        spots = self._spots(world, door) if found else []
        return [name for at, name in found if any(reach(at, spot) <= self.within for spot in spots)]

    def _is_token(self, world: World, name: str) -> bool:
        """A mark that will become the token counts already, or the lock would seem to ignore it."""
        effect = world.catalog.items[name].effect if self.token else None
        return name == self.token or (isinstance(effect, Mark) and effect.then == self.token)

    def tick(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        for door in tiles:
            present = self._present(world, door) if self.needs else []
            if present and len(present) >= self.needs:
                if present == [YOU]:
                    spend(world.hero, self.carrying)
                self._open(world, door, ground, present[0])
            elif caller := self._entitled(world, door):
                self._open(world, door, ground, caller.label)

    def _entitled(self, world: World, door: Pos) -> Actor | None:
        """Nobody is shut in by a lock that has closed behind them, and some errands open any."""
        for actor in filter(None, (world.actor_at(moved(door, way)) for way in DIRECTIONS[:4])):
            errand = world.catalog.errands.get(actor.errand)
            if errand and errand.opens:
                return actor
            if world.floor.land.kind(actor.at).indoors and (self.turns or _is_shut_in(world, actor)):
                return actor
        return None

    def _open(self, world: World, door: Pos, ground: Terrain, who: str) -> None:
        lay(world.floor, [door], ground.leaves or "floor", self.turns)
        learn(world, [door])
        if who == YOU and world.floor.land.kind(world.hero.at).indoors:
            world.tell(UNLATCHED, door, who, what=ground.id)
        elif self.turns:
            world.tell(UNBARRED, door, who, what=ground.id)
        else:
            world.tell(YIELDED, door, whom=YOU, what=ground.id)

    def on_broken(self, world: World, actor: Actor, at: Pos, ground: Terrain) -> None:
        learn(world, [at])
        if actor is world.hero:
            world.tell(FORCED, at, YOU, what=ground.id)
            avenge(world, reinforcement(world, "hard"))

    def count(self, world: World, at: Pos) -> int:
        return max(0, self.needs - len(self._present(world, at))) if self.needs > 1 else 0

    def count_words(self, count: int) -> str:
        return f"It needs {count} more." if count else ""


def _is_shut_in(world: World, actor: Actor) -> bool:
    floor = world.floor
    return actor is world.hero and floor.land.board(HANDS, ((actor.at, 0),)).at(stairhead(world)) == UNREACHED


class Ajar(Machine, frozen=True, kw_only=True):
    """An open lock, which does not close on anyone."""

    ticks = True

    def tick(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        timers = world.floor.timers
        for at in tiles:
            if at in timers and at in world:
                timers[at] = max(timers[at][0], 3), timers[at][1]

    def count(self, world: World, at: Pos) -> int:
        return world.floor.timers.get(at, (0, 0))[0]

    def count_words(self, count: int) -> str:
        return f"It closes in {count}." if count else ""


class Heist(Objective, frozen=True, kw_only=True):
    """Is met when the hero has the `item`. After `turns`, a `collector` comes for it on an `errand`."""

    refers: ClassVar[dict[str, str]] = {"item": "item", "collector": "monster", "errand": "errand"}
    item: str
    collector: str
    errand: str
    turns: Positive

    def __post_init__(self) -> None:
        if self.bars:
            raise ValueError("with `bars`, the stairs might never open")

    def _due(self, world: World) -> int:
        return self.turns - world.hero.perk("haste") - world.turns_here()

    def _places(self, floor: Floor) -> list[Pos]:
        carriers = [monster.at for monster in floor.monsters.values() if self.item in monster.carrying]
        return [at for at, name in floor.items.items() if name == self.item] + carriers

    def brief(self, catalog: Catalog) -> str:
        return f"take the {catalog.items[self.item].name}"

    def progress(self, world: World) -> str:
        name = world.catalog.breeds[self.collector].name
        return f"carried off in {self._due(world)}" if self._due(world) > 0 else f"the {name} is here"

    def tick(self, world: World) -> None:
        due = self._due(world)
        if due == WARNING_TURNS:
            world.tell(EXPECTED, world.hero.at, whom=YOU, what=self.collector, amount=due)
        elif not due and (come := summon(world, self.collector, [stairhead(world)])):
            for each in (*come, *summon(world, reinforcement(world, "easy"), [stairhead(world)])):
                each.pack, each.errand = come[0].pack, self.errand
            pack = world.floor.packs[come[0].pack]
            pack.target, pack.sense, pack.waypoint = None, "", 0
            world.tell(COLLECTING, world.hero.at, self.collector, YOU, self.item)

    def is_met(self, world: World, leaving: bool) -> bool:
        return not self._places(world.floor) and not self.is_lost(world)

    def is_lost(self, world: World) -> bool:
        return f"lost {self.item}" in world.floor.counters

    def goals(self, world: World) -> list[Pos]:
        return self._places(world.floor)

    def obstacle(self, floor: Floor) -> str:
        land = floor.land
        if not (places := self._places(floor)):
            return f"there is no {self.item}"
        if land.board(KEYED + HANDS, ((floor.start, 0),)).at(places[0]) == UNREACHED:
            return f"there is no way to the {self.item}"
        for ground, tiles in land.machines():
            lock = ground.machine
            if isinstance(lock, Lock) and lock.who:
                found = [m for m in floor.monsters.values() if m.breed.id == lock.who]
                near = [
                    m
                    for m in found
                    if land.board(KEYED + m.breed.gait, ((tiles[0], 0),)).at(m.at) != UNREACHED
                ]
                if len(near) < max(1, lock.needs):
                    return f"too few of the {lock.who} can come to the {ground.name}"
        return ""
