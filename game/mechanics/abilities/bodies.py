"""Abilities that move monsters whatever their boards say, and a decoy that ends with a bang."""

from typing import ClassVar

from game.core.geometry import Pos, heading, reach
from game.engine.state.catalog import Item
from game.engine.state.events import YOU
from game.engine.state.land import line
from game.engine.state.mechanic import Aim, Count, Effect, Range
from game.engine.state.vocabulary import TOOK, EventKind
from game.engine.state.world import World
from game.engine.turn.belongings import receive
from game.engine.turn.moving import place, push
from game.mechanics.items.blows import KNOCKED, collide
from game.mechanics.items.effects import Lure, caught
from game.mechanics.living.errands import goods
from game.mechanics.living.memory import follow_on

HOOKED = EventKind("hooked", "You drag {whom} in.", shape="line")


class Hook(Effect, frozen=True, kw_only=True):
    """Drags a monster to the hero over whatever lies between, and takes its goods.

    One that it has moved is held for `turns`.
    """

    needs_aim = True
    flies = False

    def aim(self) -> Aim:
        return Aim.MONSTER

    def refusal(self, world: World, target: Pos) -> str:
        monster, beside = world.floor.monsters.get(target), world.floor.land.in_reach(world.hero.at, target)
        return "It is already beside you." * bool(beside and monster and not goods(world, monster))

    def area(self, world: World, target: Pos) -> list[Pos]:
        return [target, *line(target, world.hero.at)[:-1]]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        if not (monster := world.floor.monsters.get(at)):
            return
        world.tell(HOOKED, at, YOU, monster.label, tiles=tuple(tiles))
        for name in goods(world, monster):
            receive(world, name)
            world.tell(TOOK, world.hero.at, YOU, what=name)
        monster.carrying = ()
        for step in _to_hand(world, tiles)[1:] if monster.breed.pace != "still" else ():
            if monster.hp <= 0 or step in world or world.floor.land.kind(step).solid:
                break
            place(world, monster, step)
        if monster.at != at:
            monster.threat, monster.delay = (), max(monster.delay, self.lasts(world))


def _to_hand(world: World, tiles: list[Pos]) -> list[Pos]:
    """A line that ends across a wall's corner goes one tile on, to where a blow can reach."""
    land, here, end = world.floor.land, world.hero.at, tiles[-1]
    if reach(here, end) > 1 or land.in_reach(here, end):
        return tiles
    return tiles + [at for at in ((here[0], end[1]), (end[0], here[1])) if not land.kind(at).solid]


class Squall(Effect, frozen=True, kw_only=True):
    """Blows the monsters within `radius` away from the hero by `tiles`. `slam` is as for `shove`."""

    needs_aim = True
    flies = False
    tiles: Range = 3
    slam: Count = 0

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        here = world.hero.at
        way = _bearing(here, at)
        # The farthest goes first, to make room for the next.
        for monster in sorted(caught(world, tiles), key=lambda each: -reach(here, each.at)):
            start = monster.at
            if monster.hp > 0 and push(world, monster, way, self.tiles):
                world.tell(KNOCKED, monster.at, YOU, monster.label)
            if reach(start, monster.at) < self.tiles:
                collide(world, world.hero, monster, way, self.slam)
            monster.delay = max(monster.delay, self.lasts(world))


def _bearing(start: Pos, end: Pos) -> Pos:
    """Return the nearest of the eight directions, so that all are blown one way."""
    return heading(start, (line(start, end) or [start])[0])


class Fuse(Lure, frozen=True, kw_only=True):
    """As `lure`, and when its time is up it `then` sets off another item."""

    refers: ClassVar[dict[str, str]] = {"then": "item with an effect"}
    then: str

    def on_spent(self, world: World, at: Pos) -> None:
        follow_on(world, self.then, at)
