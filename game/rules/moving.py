"""Moving a body, and what the ground does to it. The hero and the monsters go through the same code."""

from game.content.kinds import Gait, Terrain
from game.core import terrain as tile
from game.core.geometry import Pos, moved
from game.rules.harm import hurt
from game.rules.placing import cover, reshape
from game.rules.world import Body, Monster, World

DIG_BLOWS = 2
BREAKING_NOISE = 9

_UNDERFOOT = ("water", "mud", "trap", "caltrops", "web")


def gait_of(body: Body) -> str:
    return body.breed.gait if isinstance(body, Monster) else "hands"


def ignores(world: World, body: Body, ground: Terrain) -> bool:
    if isinstance(body, Monster):
        return ground.id in world.catalog.gaits[body.breed.gait].ignores
    if ground.id == "fire":
        return world.perk("fireproof") > 0
    return ground.id in _UNDERFOOT and world.perk("surefoot") > 0


def blows_to_enter(world: World, body: Body, at: Pos) -> int:
    """Return the blows that it takes to clear the tile for this body, or 0 if it can just step there."""
    return blows_to_clear(world.catalog.gaits[gait_of(body)], world.floor.land.kind(at))


def blows_to_clear(gait: Gait, ground: Terrain) -> int:
    if not ground.solid or ground.id in gait.ignores:
        return 0
    return DIG_BLOWS if ground.cost == 0 and gait.digs else ground.blows


def batter(world: World, body: Body, at: Pos) -> None:
    floor = world.floor
    ground = floor.land.kind(at)
    floor.wear[at] = floor.wear.get(at, 0) + 1
    left = blows_to_enter(world, body, at) - floor.wear[at]
    world.tell("battered", at, body.label, what=ground.id, amount=max(0, left))
    if body is world.hero:
        world.noises.append((body.at, BREAKING_NOISE))
    if left <= 0:
        reshape(floor, {at: tile.NAMES.index(ground.leaves or "rubble")})


def place(world: World, body: Body, at: Pos) -> None:
    """Put a body on a free tile, and let the tile have its way."""
    if isinstance(body, Monster):
        del world.floor.monsters[body.at]
        world.floor.monsters[at] = body
    left, body.at = body.at, at
    if isinstance(body, Monster) and "kindles" in body.breed.knacks:
        cover(world.floor, [left], tile.FIRE, body.breed.knacks["kindles"])
    tread(world, body)


def tread(world: World, body: Body) -> None:
    """Spring whatever a body stands on. Fire is left to the end of the turn, so that it burns once."""
    ground = world.floor.land.kind(body.at)
    if ground.id == "fire" or not (ground.delay or ground.leaves) or ignores(world, body, ground):
        return
    body.delay = max(body.delay, ground.delay)
    if ground.leaves:
        reshape(world.floor, {body.at: tile.NAMES.index(ground.leaves)})
    if ground.damage:
        hurt(world, body, ground.damage, ground.id)
    elif ground.leaves and ground.delay:
        world.tell("caught", body.at, whom=body.label, what=ground.id)


def can_slide(world: World, body: Body, start: Pos, end: Pos) -> bool:
    """Could a body be forced from one tile to the next?"""
    land = world.floor.land
    return end not in world and land.ground(gait_of(body)).allows(start, end) and not land.kind(end).solid


def push(world: World, body: Body, direction: Pos, tiles: int) -> bool:
    """Force a body back, until something stops it or catches it. Return whether it moved at all."""
    start = body.at
    if isinstance(body, Monster):
        if body.breed.pace == "still":
            return False
        body.threat = ()
    for _ in range(tiles):
        end = moved(body.at, direction)
        if body.hp <= 0 or not can_slide(world, body, body.at, end):
            break
        place(world, body, end)
        if body.delay:
            break
    return body.at != start
