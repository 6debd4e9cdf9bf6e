"""The traps and machines that stand at forks. They treat the hero and the monsters alike."""

from typing import ClassVar

from game.core.geometry import DIRECTIONS, Pos, moved
from game.engine.foresight.gaps import span
from game.engine.state.catalog import Terrain
from game.engine.state.mechanic import Count, Machine, Positive, Radius, Range
from game.engine.state.vocabulary import CAUGHT, EventKind
from game.engine.state.world import Actor, World
from game.engine.turn.harm import hurt
from game.engine.turn.knowledge import learn
from game.engine.turn.moving import tread
from game.engine.turn.placing import cover, lay
from game.mechanics.ground.fire import harm, set_off
from game.mechanics.items.effects import afflict, caught

SPRUNG = EventKind("sprung", shape="area")
FILLED = EventKind("filled", "The {thing} is full.", "dim")
GAVE_WAY = EventKind("gave_way", "The {thing} gives way!", "orange", shape="area")
TOPPLED = EventKind("toppled", "The {thing} topples!", "orange", shape="area")
SLAMMED = EventKind("slammed", "The {thing} slams down behind {who}.", "orange")


class _Trap(Machine, frozen=True, kw_only=True):
    """It goes off when it is trodden on, and then needs `resets` turns. Its state is when it is ready."""

    resets: Count = 0
    uses: Count = 0  # If above 0, it is then what its terrain `leaves`.

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        self.set_off(world, actor.at, ground)

    def set_off(self, world: World, at: Pos, ground: Terrain) -> None:
        if world.floor.wear.get(at, 0) > world.turn:
            return
        world.floor.wear[at] = world.turn + 1 + max(0, self.resets - world.hero.perk("springs"))
        tiles = self.area(world, at)
        world.tell(SPRUNG, at, what=ground.id, tiles=tuple(tiles))
        self.strike(world, tiles, ground)
        if self.uses:
            counters, name = world.floor.counters, f"used {at}"
            counters[name] = counters.get(name, 0) + 1
            if counters[name] >= self.uses:
                del counters[name]
                become(world, at, ground.leaves)

    def count(self, world: World, at: Pos) -> int:
        if self.uses:
            return self.uses - world.floor.counters.get(f"used {at}", 0)
        return max(0, world.floor.wear.get(at, 0) - world.turn)

    def count_words(self, count: int) -> str:
        if self.uses:
            return f"It will go off {count} more." if count > 1 else "It will go off once."
        return f"It is harmless for {count} more." if count else "It is ready."

    def strike(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        """Hit all in the area, even those who would not have set it off, and set off what else is there."""
        for victim in [world.actor_at(at) for at in tiles]:
            if victim:
                victim.delay = max(victim.delay, ground.delay)
                if ground.damage or not ground.delay:
                    hurt(world, victim, ground.damage, ground.id)
                else:
                    world.tell(CAUGHT, victim.at, whom=victim.label, what=ground.id)
        set_off(world, tiles)


class Snap(_Trap, frozen=True, kw_only=True):
    """Deals its terrain's damage and delay to whoever treads on it, and then needs `resets` turns."""


class Darts(_Trap, frozen=True, kw_only=True):
    """Trodden on, it shoots `reach` tiles each way along its passage."""

    reach: Range = 4

    def area(self, world: World, at: Pos) -> list[Pos]:
        far = self.reach + 2 * world.hero.perk("spread")
        return max((span(world, at, along, far) for along in ((1, 0), (0, 1))), key=len)


class Explode(_Trap, frozen=True, kw_only=True):
    """Trodden on, it hits all within `radius`."""

    radius: Radius = 2

    def area(self, world: World, at: Pos) -> list[Pos]:
        return world.floor.land.around(at, max(0, self.radius + world.hero.perk("spread")))


class Arc(_Trap, frozen=True, kw_only=True):
    """Trodden on, it hits whoever is on it. It leaps `leap` tiles from each body, and crosses pools."""

    leap: Radius = 2  # A queue has a gap of one behind whoever has just stepped.

    def area(self, world: World, at: Pos) -> list[Pos]:
        chain, land = [at], world.floor.land
        for link in chain:  # It grows as it is read.
            if link == at or link in world:
                chain += [
                    near for near in land.around(link, self.leap) if near in world and near not in chain
                ]
            beside = (moved(link, way) for way in DIRECTIONS[:4])
            chain += [
                near
                for near in beside
                if land.inside(near) and land.kind(near).conducts and near not in chain
            ]
        return chain


class Cloud(Explode, frozen=True, kw_only=True):
    """Trodden on, it gives the monsters within `radius` a `status` for `turns`. The hero takes its damage."""

    refers: ClassVar[dict[str, str]] = {"status": "status"}
    status: str
    turns: Positive

    def strike(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        for monster in caught(world, tiles):
            afflict(world, monster, self.status, self.turns)
        if world.hero.at in tiles and ground.damage:
            hurt(world, world.hero, ground.damage, ground.id)


class Topple(Machine, frozen=True, kw_only=True):
    """Trodden on or set off, it spills `terrain` on its tile and beside it for `turns`, and is gone."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    terrain: str
    turns: Positive

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        self.set_off(world, actor.at, ground)

    def set_off(self, world: World, at: Pos, ground: Terrain) -> None:
        tiles = self.area(world, at)
        world.tell(TOPPLED, at, what=ground.id, tiles=tuple(tiles))
        lay(world.floor, [at], ground.leaves or "rubble")
        cover(world.floor, tiles, self.terrain, self.turns)
        learn(world, tiles)

    def area(self, world: World, at: Pos) -> list[Pos]:
        return world.floor.land.around(at, max(0, 1 + world.hero.perk("spread")))


class Beat(Machine, frozen=True, kw_only=True):
    """Hits whoever ends a turn on it, for `lasts` turns out of every `beat`."""

    ticks = True
    beat: Positive
    lasts: Positive = 1

    def tick(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        struck = [at for at in tiles if at in world and self.count(world, at) == 1]
        # A fire beside it may just have set it off, and a boss wrecked it.
        harm(world, [at for at in struck if world.floor.land.kind(at) is ground], ground)

    def set_off(self, world: World, at: Pos, ground: Terrain) -> None:
        harm(world, [at], ground)

    def count(self, world: World, at: Pos) -> int:
        """Its place gives its phase, so that the machines of a floor are out of step."""
        beat = max(1, self.beat - world.hero.perk("tempo"))
        phase = (world.turn + at[0] + at[1]) % beat
        return 1 if phase < self.lasts else beat - phase + 1

    def count_words(self, count: int) -> str:
        return "It strikes this turn." if count == 1 else f"It strikes in {count} turns."


class Pit(Machine, frozen=True, kw_only=True):
    """Deals its terrain's damage to the first `holds` who enter, and is then what its terrain `leaves`."""

    holds: Positive

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        at, wear = actor.at, world.floor.wear
        wear[at] = wear.get(at, 0) + 1
        full = wear[at] >= self.holds
        if full:
            become(world, at, ground.leaves)
        hurt(world, actor, ground.damage, ground.id)
        if full:
            world.tell(FILLED, at, what=ground.id)

    def count(self, world: World, at: Pos) -> int:
        return self.holds - world.floor.wear.get(at, 0)

    def count_words(self, count: int) -> str:
        return f"It has room for {count} more."


class Bridge(Machine, frozen=True, kw_only=True):
    """Bears `bears` crossings. Under the next, or when set off, it becomes what its terrain `leaves`."""

    bears: Count

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        if self.count(world, actor.at):
            world.floor.wear[actor.at] = world.floor.wear.get(actor.at, 0) + 1
        else:
            self.set_off(world, actor.at, ground)

    def set_off(self, world: World, at: Pos, ground: Terrain) -> None:
        world.tell(GAVE_WAY, at, what=ground.id, tiles=(at,))
        become(world, at, ground.leaves)
        if (faller := world.actor_at(at)) and world.floor.land.kind(at) is not ground:
            tread(world, faller)

    def count(self, world: World, at: Pos) -> int:
        return max(0, self.bears - world.floor.wear.get(at, 0))

    def count_words(self, count: int) -> str:
        return f"It will bear {count} more." if count else "It will bear nobody."


class Portcullis(Machine, frozen=True, kw_only=True):
    """Becomes `terrain` for `turns` as soon as anyone has passed under it."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    terrain: str
    turns: Positive

    def on_leave(self, world: World, actor: Actor, at: Pos, ground: Terrain) -> None:
        if at not in world:
            become(world, at, self.terrain, self.turns)
            world.tell(SLAMMED, at, actor.label, what=ground.id)


def become(world: World, at: Pos, terrain: str, turns: int = 0) -> None:
    """A machine is loud enough that the hero knows what became of it."""
    lay(world.floor, [at], terrain or "rubble", turns)
    learn(world, [at])
