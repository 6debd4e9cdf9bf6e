"""What makes a boss a routing problem: only the ground wounds it, and each wound needs a new route."""

from typing import ClassVar

from game.boards.flood import UNREACHED
from game.engine.state.costs import HANDS, RASH
from game.engine.state.events import YOU
from game.engine.state.land import positions
from game.engine.state.mechanic import Positive, Status, Trait
from game.engine.state.vocabulary import EventKind
from game.engine.state.world import WINDED, Actor, World
from game.engine.turn.knowledge import learn
from game.engine.turn.placing import dismiss, lay
from game.engine.turn.summoning import avenge
from game.mechanics.items.effects import afflict

WRECKED = EventKind("wrecked", "{Who} wrecks the {thing}.", "orange")
FADED = EventKind("faded", "{Who} fades away.", "good")
CAVED_IN = EventKind("caved_in", "The way out caves in! Far off, another opens.", "bad")


class _Boss(Trait, frozen=True, kw_only=True):
    on_heroes = False


class Warded(_Boss, frozen=True, kw_only=True):
    """Nothing that the hero strikes it with or throws at it does it any harm, and a follower deals only 1."""

    def soften(self, world: World, actor: Actor, damage: int, by: Actor | None) -> int:
        if by is None or by.is_enemy_of(world.hero):
            return damage
        return 0 if by is world.hero else min(1, damage)


class Wilful(_Boss, frozen=True, kw_only=True):
    """Nothing holds it, or sways its mind, for more than `turns`. Each time is a turn less, down to 1."""

    turns: Positive

    def after_action(self, world: World, actor: Actor) -> None:
        counters, statuses = actor.counters, actor.status.keys() & world.catalog.statuses.keys()
        longest = max([actor.delay + bool(actor.delay), *(actor.status[name] for name in statuses)])
        # What is left of an old one has run down since the last turn, so anything else is new.
        if longest and longest >= counters.get("swayed for", 0):
            most = max(1, self.turns - counters.get("swayed", 0))
            counters["swayed"] = counters.get("swayed", 0) + 1
            actor.delay, longest = min(actor.delay, most - 1), min(longest, most)
            actor.status |= {name: min(actor.status[name], most) for name in statuses}
        counters["swayed for"] = longest


class Enraged(Status, frozen=True):
    """What `rage` gives a monster."""

    words: ClassVar[str] = "runs"
    onset: ClassVar[str] = "breaks into a run"


class Rage(_Boss, frozen=True, kw_only=True):
    """For `turns` after the ground wounds it, it is not slow."""

    turns: Positive

    def on_hurt(self, world: World, actor: Actor, by: Actor | None) -> None:
        if by is None and Enraged.type_name() not in actor.status:
            afflict(world, actor, Enraged.type_name(), self.turns + 1)

    def after_action(self, world: World, actor: Actor) -> None:
        if Enraged.type_name() in actor.status:
            actor.status.pop(WINDED, None)


class Wreck(_Boss, frozen=True, kw_only=True):
    """A hazard underfoot that wounds it becomes `terrain` for `turns`. It mends, so hazards never run out."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    terrain: str
    turns: Positive

    def on_hurt(self, world: World, actor: Actor, by: Actor | None) -> None:
        if by is None:
            self.on_death(world, actor)

    def on_death(self, world: World, actor: Actor) -> None:
        ground = world.floor.land.kind(actor.at)
        if ground.hazard and ground.damage:
            lay(world.floor, [actor.at], self.terrain, self.turns)
            learn(world, [actor.at])
            world.tell(WRECKED, actor.at, actor.label, what=ground.id)


class Avenged(_Boss, frozen=True, kw_only=True):
    """When it falls, the group that it `calls` comes as a reprisal does."""

    refers: ClassVar[dict[str, str]] = {"calls": "group or monster"}
    calls: str

    def on_death(self, world: World, actor: Actor) -> None:
        avenge(world, self.calls)


class Bound(_Boss, frozen=True, kw_only=True):
    """It fades away once the floor has no `monster`."""

    refers: ClassVar[dict[str, str]] = {"monster": "monster"}
    monster: str

    def after_action(self, world: World, actor: Actor) -> None:
        if all(other.breed.id != self.monster for other in world.floor.monsters.values()):
            dismiss(world.floor, actor)
            world.tell(FADED, actor.at, actor.label)


class CaveIn(_Boss, frozen=True, kw_only=True):
    """When it dies, the stairs move to the farthest place from it, and the hero learns the whole floor."""

    def on_death(self, world: World, actor: Actor) -> None:
        floor, land = world.floor, world.floor.land
        steps = land.board(RASH + HANDS, ((actor.at, 0),))
        reached = positions(steps.values != UNREACHED)
        bare = [at for at in reached if not (land.kind(at).rule or land.kind(at).solid)]
        places = [at for at in bare if at not in floor.items and at not in floor.timers]
        if not (places and land.inside(floor.stairs)):
            return
        old, new = floor.stairs, max(places, key=steps.at)
        lay(floor, [new], "stairs")
        floor.stairs = new
        lay(floor, [old], "rubble")
        learn(world, [*reached, old])
        world.tell(CAVED_IN, world.hero.at, whom=YOU)
