"""Moving an actor, and what the ground does to it. The hero and the monsters go through the same code."""

from typing import Final

from game.core.geometry import Pos, heading, moved
from game.engine.state.catalog import Gait, Terrain
from game.engine.state.vocabulary import BATTERED, CAUGHT
from game.engine.state.world import HERO, Actor, World
from game.engine.turn.harm import hurt
from game.engine.turn.placing import lay

DIG_BLOWS: Final = 2
BREAKING_NOISE: Final = 9


def ignores(world: World, actor: Actor, ground: Terrain) -> bool:
    if ground.id in world.catalog.gaits[actor.sheet.gait].ignores:
        return True
    return any(trait.ignores(ground) for trait in actor.traits())


def blows_to_enter(world: World, actor: Actor, at: Pos) -> int:
    """Return the blows that it takes to clear the tile for this actor, or 0 if it can just step there."""
    ground = world.floor.land.kind(at)
    return blows_to_clear(world.catalog.gaits[actor.sheet.gait], ground) if ground.solid else 0


def blows_to_clear(gait: Gait, ground: Terrain) -> int:
    if not ground.solid or ground.id in gait.ignores:
        return 0
    return DIG_BLOWS if ground.cost == 0 and gait.digs else ground.blows


def batter(world: World, actor: Actor, at: Pos) -> None:
    floor = world.floor
    ground = floor.land.kind(at)
    floor.wear[at] = floor.wear.get(at, 0) + 1
    left = blows_to_enter(world, actor, at) - floor.wear[at]
    world.tell(BATTERED, at, actor.label, what=ground.id, amount=max(0, left))
    if actor.id == HERO:
        world.noises.append((actor.at, BREAKING_NOISE))
    if left <= 0:
        lay(floor, [at], ground.leaves or "rubble")
        if ground.machine is not None:
            ground.machine.on_broken(world, actor, at, ground)


def place(world: World, actor: Actor, at: Pos) -> None:
    """Put an actor on a free tile, and apply what the terrain does to it."""
    left, hero = actor.at, world.hero
    if actor.id != HERO:
        del world.floor.monsters[left]
        world.floor.monsters[at] = actor
        face(world, actor, at)
    actor.at = at
    behind = world.floor.land.kind(left)
    if behind.machine is not None and not ignores(world, actor, behind):
        behind.machine.on_leave(world, actor, left, behind)
    for trait in actor.hooks().on_move:
        trait.on_move(world, actor, left)
    tread(world, actor)
    if actor.id != HERO and hero.hp > 0:
        for trait in hero.hooks().on_any_move:
            if actor.hp > 0:
                trait.on_any_move(world, hero, actor)


def face(world: World, monster: Actor, at: Pos) -> None:
    if not world.rules.sees_behind:
        monster.heading = heading(monster.at, at)


def tread(world: World, actor: Actor) -> None:
    """Spring whatever an actor stands on."""
    ground = world.floor.land.kind(actor.at)
    machine = ground.machine
    if not (ground.delay or ground.leaves or ground.damage or machine is not None):
        return
    if actor.hp <= 0 or ignores(world, actor, ground):
        return
    if machine is not None:
        machine.on_enter(world, actor, ground)
        return
    actor.delay = max(actor.delay, ground.delay)
    if ground.leaves:
        lay(world.floor, [actor.at], ground.leaves)
    if ground.damage:
        hurt(world, actor, ground.damage, ground.id)
    elif ground.leaves and ground.delay:
        world.tell(CAUGHT, actor.at, whom=actor.label, what=ground.id)


def can_slide(world: World, actor: Actor, start: Pos, end: Pos) -> bool:
    """Could an actor be forced from one tile to the next?"""
    land = world.floor.land
    return end not in world and land.ground(actor.sheet.gait).allows(start, end) and not land.kind(end).solid


def push(world: World, actor: Actor, direction: Pos, tiles: int) -> bool:
    """Force an actor back, until something stops it or catches it. Return whether it moved at all."""
    start = actor.at
    if actor.sheet.pace == "still":
        return False
    if can_slide(world, actor, start, moved(start, direction)) or not world.catalog.tuning.firm:
        actor.threat = ()
    for _ in range(tiles):
        end = moved(actor.at, direction)
        if actor.hp <= 0 or not can_slide(world, actor, actor.at, end):
            break
        place(world, actor, end)
        if actor.delay:
            break
    return actor.at != start
