"""Traits of how an actor moves and senses, and of what it leaves behind."""

from typing import ClassVar

from game.core.geometry import Pos, reach
from game.engine.state.catalog import Terrain
from game.engine.state.events import Plan
from game.engine.state.mechanic import Perk, Positive, Radius, Trait
from game.engine.state.vocabulary import FLIT, STEP, EventKind
from game.engine.state.world import Actor, World
from game.engine.turn.harm import fellows, hurt
from game.engine.turn.knowledge import learn
from game.engine.turn.noticing import SEARCH_RING, alert
from game.engine.turn.placing import cover, lay
from game.mechanics.ground.fire import set_off
from game.mechanics.items.effects import afflict, is_steadfast

BURST = EventKind("burst", "{Who} bursts in a cloud of spores.", "pink", shape="area")
DETONATED = EventKind("detonated", "{Who} explodes!", "orange", shape="area")
JAMMED = EventKind("jammed", "{Who} jams the {thing}.", "orange")


class _Nature(Trait, frozen=True, kw_only=True):
    on_heroes = False


class Flit(_Nature, frozen=True, kw_only=True):
    """Steps at random once in `every` turns."""

    erratic = True
    every: Positive

    def interrupt(self, world: World, actor: Actor) -> Plan | None:
        due = (world.turn + actor.id) % self.every == 0 and actor.breed.pace != "still"
        return Plan(FLIT, actor.at) if due else None


class Echo(_Nature, frozen=True, kw_only=True):
    """Steps only when the hero has."""

    def may_step(self, world: World, actor: Actor) -> bool:
        return world.hero.last is STEP


class Know(_Nature, frozen=True, kw_only=True):
    """Always knows where the hero is."""

    knows_hero = True


class Steadfast(_Nature, frozen=True, kw_only=True):
    """No trail or decoy fools it, and it cannot be given a status such as fear or confusion."""

    steadfast = True


class Smell(_Nature, frozen=True, kw_only=True):
    """Takes the freshest scent within a step, and aims `ahead` tiles along it."""

    ahead: Positive

    def track(self, world: World, actor: Actor) -> None:
        trail, pack = world.hero.trail, world.floor.packs[actor.pack]
        for index in range(len(trail) - 1, -1, -1):
            if (found := trail[index]) and reach(found, actor.at) <= 1:
                for farther in trail[index : index + self.ahead + 1]:
                    if farther is None:
                        if pack.sense == "guessed":
                            return  # It is casting about from this very break, and would pace to and fro.
                        break
                    found = farther
                if reach(found, actor.at) > 1:
                    alert(pack, actor, found, "smelled")
                    # From well back along the scent, so that a search at its end goes onward.
                    pack.origin = trail[max(0, index - SEARCH_RING)] or actor.at
                return


class Trail(Trait, frozen=True, kw_only=True):
    """Leaves `terrain` for `turns` on each tile that it steps off."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    terrain: str
    turns: Positive

    def on_move(self, world: World, actor: Actor, left: Pos) -> None:
        cover(world.floor, [left], self.terrain, self.turns)


class Spill(_Nature, frozen=True, kw_only=True):
    """Dies in a pool of `terrain`, which lasts `turns`."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    terrain: str
    turns: Positive

    def on_death(self, world: World, actor: Actor) -> None:
        cover(world.floor, world.floor.land.around(actor.at, 1), self.terrain, self.turns)


class Burst(_Nature, frozen=True, kw_only=True):
    """Dies in a cloud that gives the monsters within `radius` a `status` for `turns`."""

    refers: ClassVar[dict[str, str]] = {"status": "status"}
    radius: Radius
    status: str = "confused"
    turns: Positive = 8

    def on_death(self, world: World, actor: Actor) -> None:
        floor = world.floor
        cloud = floor.land.around(actor.at, self.radius)
        world.tell(BURST, actor.at, actor.label, tiles=tuple(cloud))
        for at in cloud:
            if at in floor.monsters and not is_steadfast(floor.monsters[at]):
                floor.monsters[at].status[self.status] = self.turns


class Rout(_Nature, frozen=True, kw_only=True):
    """When it dies, the rest of its pack bolt for `turns`."""

    turns: Positive

    def on_death(self, world: World, actor: Actor) -> None:
        for other in fellows(world, actor):
            afflict(world, other, "panicked", self.turns)


class Detonate(_Nature, frozen=True, kw_only=True):
    """Dies in a blast that deals `damage` to all within `radius`, and sets off the machines there."""

    damage: Positive
    radius: Radius = 1

    def on_death(self, world: World, actor: Actor) -> None:
        tiles = world.floor.land.around(actor.at, self.radius)
        world.tell(DETONATED, actor.at, actor.label, tiles=tuple(tiles))
        for victim in [world.actor_at(at) for at in tiles]:
            if victim:
                hurt(world, victim, self.damage, actor.label, actor)
        set_off(world, tiles)


class Jam(_Nature, frozen=True, kw_only=True):
    """Makes a hazard that it steps on harmless for `turns`, unless that runs on a beat."""

    turns: Positive

    def on_move(self, world: World, actor: Actor, left: Pos) -> None:
        ground = world.floor.land.kind(actor.at)
        if ground.dangerous and not (ground.machine and ground.machine.ticks):
            lay(world.floor, [actor.at], "rubble", self.turns)
            learn(world, [actor.at])
            world.tell(JAMMED, actor.at, actor.label, what=ground.id)


class Immortal(_Nature, frozen=True, kw_only=True):
    """Nothing does it any harm."""

    def soften(self, world: World, actor: Actor, damage: int, by: Actor | None) -> int:
        return 0


class Surefoot(Perk, frozen=True, kw_only=True):
    """Water, mud, traps, caltrops and webs do not touch it."""

    def ignores(self, ground: Terrain) -> bool:
        return ground.id in ("water", "mud", "trap", "caltrops", "web")


class Fireproof(Perk, frozen=True, kw_only=True):
    """Fire cannot hurt it."""

    def ignores(self, ground: Terrain) -> bool:
        return ground.glows
