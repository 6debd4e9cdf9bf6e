"""The traits of weapons: whom the hero's blow reaches."""

from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.engine.state.mechanic import Count, Range, Trait
from game.engine.state.vocabulary import WAIT_TURN
from game.engine.state.world import Actor, World
from game.engine.turn.knowledge import in_view
from game.engine.turn.moving import push
from game.engine.turn.weapons import beside
from game.mechanics.items.blows import KNOCKED, collide


class _Style(Trait, frozen=True, kw_only=True):
    on_monsters = False


class Reach(_Style, frozen=True, kw_only=True):
    """Strikes two tiles in a line."""

    def widen(self, world: World, hero: Actor, direction: Pos, victims: list[Actor]) -> list[Actor]:
        far = _beyond(world, direction)
        return [*victims, far] if far and far not in victims else victims


class Cleave(_Style, frozen=True, kw_only=True):
    """Strikes everyone beside the hero."""

    def widen(self, world: World, hero: Actor, direction: Pos, victims: list[Actor]) -> list[Actor]:
        near = _all_beside(world, hero.at) if beside(world, hero.at, direction) else []
        return list(dict.fromkeys([*near, *victims]))


class Knock(_Style, frozen=True, kw_only=True):
    """After a wait, knocks its victim back `tiles` and dazes it. `slam` is as for `shove`."""

    tiles: Range = 2
    slam: Count = 0

    def after_attack(self, world: World, hero: Actor, direction: Pos, victims: list[Actor]) -> None:
        near = victims[0]
        if near.hp > 0 and hero.last is WAIT_TURN:
            start = near.at
            push(world, near, direction, self.tiles)
            near.delay = max(near.delay, 1)
            world.tell(KNOCKED, near.at, hero.label, near.label)
            if reach(start, near.at) < self.tiles:
                collide(world, hero, near, direction, self.slam)


class Lunge(_Style, frozen=True, kw_only=True):
    """A step toward a monster two tiles off strikes it for double."""

    def passing_blows(self, world: World, hero: Actor, direction: Pos) -> list[tuple[Actor, int]]:
        far = _beyond(world, direction)
        return [(far, 2)] if far else []


class Whirl(_Style, frozen=True, kw_only=True):
    """A step strikes whoever is beside the hero both before it and after."""

    def passing_blows(self, world: World, hero: Actor, direction: Pos) -> list[tuple[Actor, int]]:
        after = _all_beside(world, moved(hero.at, direction))
        return [(monster, 1) for monster in _all_beside(world, hero.at) if monster in after]


def _all_beside(world: World, at: Pos) -> list[Actor]:
    return [monster for direction in DIRECTIONS if (monster := beside(world, at, direction))]


def _beyond(world: World, direction: Pos) -> Actor | None:
    """Return the monster in view two tiles off, if the tile between is open."""
    land, here = world.floor.land, world.hero.at
    between = moved(here, direction)
    if land.kind(between).solid or not land.in_reach(here, between):
        return None
    monster = beside(world, between, direction)
    return monster if monster and in_view(world, monster) else None
