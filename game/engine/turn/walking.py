"""The hero's step, which is a blow if someone is in reach that way."""

from typing import Final

from game.core.geometry import Pos, moved
from game.core.wording import capital, with_article
from game.engine.state.commands import Refused
from game.engine.state.costs import HANDS, KEYED
from game.engine.state.vocabulary import BATTER, STEP, STRIKE, Action
from game.engine.state.world import World
from game.engine.turn.moving import batter, blows_to_enter, place, tread
from game.engine.turn.weapons import attack, land_blow, passing_blows, reaches

_FORCING: Final = KEYED + HANDS  # A step into a lock is a blow at it.


def can_go(world: World, direction: Pos) -> bool:
    here = world.hero.at
    return world.floor.land.ground(_FORCING).allows(here, moved(here, direction)) or bool(
        reaches(world, direction)
    )


def go(world: World, direction: Pos) -> Action:
    hero, land = world.hero, world.floor.land
    if attack(world, direction):
        return STRIKE
    start, to = hero.at, moved(hero.at, direction)
    if not land.ground(_FORCING).allows(start, to):
        ground = land.seems(to)
        raise Refused(
            "Nobody can step or strike past a corner."
            if ground.cost
            else f"{capital(with_article(ground.name))} is in the way."
        )
    if blows_to_enter(world, hero, to):
        batter(world, hero, to)
        return BATTER
    blows = passing_blows(world, direction)
    hero.heading = direction
    other = world.floor.monsters.pop(to, None)  # Only one who makes way is left there unstruck.
    place(world, hero, to)
    if other is not None:
        other.threat = ()
        other.at, world.floor.monsters[start] = start, other
        tread(world, other)
    usual: int = world.catalog.tuning.step_noise
    world.noises.append((to, max(min(1, usual), usual + hero.bonus().loudness + land.kind(to).noise)))
    if hero.hp > 0:
        for victim, times in blows:
            land_blow(world, victim, times)
    return STEP
