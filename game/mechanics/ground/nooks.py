"""What opens a nook, and who lives in one: false walls, sigils, packrats and captives."""

from typing import ClassVar

from game.boards.flood import Board
from game.core.geometry import DIRECTIONS, Pos, moved
from game.engine.state.boards import Boards
from game.engine.state.catalog import Terrain
from game.engine.state.events import YOU, Plan, Urge
from game.engine.state.mechanic import Desire, Machine, Positive, Trait
from game.engine.state.vocabulary import Action, EventKind, Mood
from game.engine.state.world import Actor, World
from game.engine.turn.knowledge import learn
from game.engine.turn.placing import lay, new_pack, spawn
from game.engine.turn.summoning import stairhead, summon
from game.mechanics.monsters.followers import CROWD, FOLLOWING, places_beside_hero, slip_by

CALLED = "called to the sigil"  # The floor's counter.

UNMASKED = EventKind("unmasked", "The wall is false! You push through it.", "accent")
GLOWED = EventKind("glowed", "The {thing} glows under {who}.", "accent", omen="{count} over the sigil.")
INVOKED = EventKind(
    "invoked", "The {thing} flares, and {amount} of its keepers come up the stairs.", "orange", summons=True
)
UNLOCKED = EventKind("unlocked", "The {thing} swings open.", "accent", omen="The shrine opens.")
HIDE = Action("hide", "goes to ground")


class Secret(Machine, frozen=True, kw_only=True):
    """Becomes what its terrain `leaves` when the hero enters. Monsters pass without giving it away."""

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        if actor is world.hero:
            lay(world.floor, [actor.at], ground.leaves or "floor")
            world.tell(UNMASKED, actor.at, YOU)


class Latch(Machine, frozen=True, kw_only=True):
    """Whoever treads on it turns every tile of the terrain that it `opens` to what that `leaves`."""

    refers: ClassVar[dict[str, str]] = {"opens": "terrain"}
    opens: str

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        floor, tile = world.floor, world.catalog.tiles[self.opens]
        if doors := floor.land.find(tile):
            lay(floor, doors, world.catalog.terrain[tile].leaves or "floor")
            learn(world, [*doors, *(moved(door, way) for door in doors for way in DIRECTIONS[:4])])
            world.tell(UNLOCKED, doors[0], whom=YOU, what=self.opens)


class Sigil(Latch, frozen=True, kw_only=True):
    """A latch that takes `treads` steps by enemies. The hero's first step on it `calls` a group."""

    refers: ClassVar[dict[str, str]] = {"opens": "terrain", "calls": "group or monster"}
    treads: Positive
    calls: str = ""

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        floor, at = world.floor, actor.at
        if actor is world.hero and self.calls and CALLED not in floor.counters:
            floor.counters[CALLED] = len(summon(world, self.calls, [stairhead(world)]))
            world.tell(INVOKED, at, YOU, what=ground.id, amount=floor.counters[CALLED])
        if actor.breed.side == world.hero.breed.side:
            return
        floor.wear[at] = floor.wear.get(at, 0) + 1
        world.tell(GLOWED, at, actor.label, what=ground.id)
        if floor.wear[at] >= self.treads:
            lay(floor, [at], ground.leaves or "floor")
            learn(world, [at])
            Latch.on_enter(self, world, actor, ground)

    def count(self, world: World, at: Pos) -> int:
        return self.treads - world.floor.wear.get(at, 0)

    def count_words(self, count: int) -> str:
        return f"It needs {count} more."


class Scurrying(Mood):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        if board and board.at(actor.at):
            return slip_by(world, actor, board, CROWD)
        return Plan(HIDE, actor.at, deed=_hide)


def _hide(world: World, actor: Actor, plan: Plan) -> None:
    pack = world.floor.packs[actor.pack]
    pack.target, pack.sense = None, ""


SCURRYING = Scurrying(
    "scurrying", "yellow", "It is running home, by a way that you may not know.",
    board="home", leads="steps to its lair", flees=True,
)  # fmt: skip


class Retreat(Desire, frozen=True, kw_only=True):
    """Runs to its lair once it has sensed the hero, and forgets the hero there."""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        pack = boards.pack(actor)
        return None if pack.target is None else Urge(SCURRYING, boards.to(actor.breed.gait, pack.lair))


CAGED = Mood("caged", "accent", "It will follow whoever lets it out.", roams=True)


class Captive(Desire, frozen=True, kw_only=True):
    """Stays put while it is beside its `cage`. Once free, it is one of the hero's `company`."""

    refers: ClassVar[dict[str, str]] = {"cage": "terrain"}
    cage: str

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        return Urge(CAGED) if self.is_caged(boards.world, actor) else None

    def is_caged(self, world: World, actor: Actor) -> bool:
        floor = world.floor
        beside = (floor.land.kind(moved(actor.at, way)).id for way in DIRECTIONS[:4])
        return actor.at == floor.packs[actor.pack].lair and self.cage in beside


class Company(Trait, frozen=True, kw_only=True):
    """Captives that the hero has freed come down the stairs too, and are healed, until they die."""

    on_monsters = False
    _PREFIX: ClassVar[str] = "company "  # Before a breed, in the hero's counters.

    def on_descend(self, world: World, hero: Actor) -> None:
        for monster in world.floor.monsters.values():
            if any(isinstance(d, Captive) and not d.is_caged(world, monster) for d in monster.breed.desires):
                name = self._PREFIX + monster.breed.id
                hero.counters[name] = hero.counters.get(name, 0) + 1

    def on_arrive(self, world: World, hero: Actor) -> None:
        floor = world.floor
        for name in sorted(name for name in hero.counters if name.startswith(self._PREFIX)):
            breed = world.catalog.breeds[name.removeprefix(self._PREFIX)]
            for at in places_beside_hero(world)[: hero.counters.pop(name)]:
                spawn(floor, breed, at, new_pack(floor, hero.at), FOLLOWING)
