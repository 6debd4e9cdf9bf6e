"""The narrow places of a floor, at which a route can be closed."""

from game.core.geometry import Pos, moved, reach
from game.engine.state.costs import HANDS
from game.engine.state.route import Route
from game.engine.state.world import World


def span(world: World, middle: Pos, along: Pos, most: int) -> list[Pos]:
    """Return a line of tiles through `middle`, going `most` each way or as far as something solid."""
    land, tiles = world.floor.land, [middle]
    for way in (along, (-along[0], -along[1])):
        at = middle
        for _ in range(most):
            at = moved(at, way)
            if not land.inside(at) or land.kind(at).solid:
                break
            tiles.append(at)
    return tiles


def gap_at(world: World, at: Pos, most: int) -> list[Pos]:
    """Return the shortest straight line through a tile, from wall to wall or `most` tiles each way."""
    return min((span(world, at, along, most) for along in ((0, 1), (1, 0))), key=len)


def stretches(world: World, routes: list[Route], widest: int) -> list[Pos]:
    """Return one tile for each stretch of narrow way on the routes. Closing it closes the whole stretch."""
    found: list[Pos] = []
    ground, here = world.floor.land.ground(HANDS), world.hero.at
    for route in routes:
        stretch: list[Pos] = []
        for at in route.tiles:
            if len(gap_at(world, at, widest)) <= widest and not world.floor.land.kind(at).dangerous:
                stretch.append(at)
            if stretch and (len(ground.neighbours(at)) > 2 or at == route.tiles[-1]):
                found.append(min(stretch, key=lambda each: reach(each, here)))
                stretch = []
    return found
