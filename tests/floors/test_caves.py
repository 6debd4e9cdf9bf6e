"""Cave floors: they fit the screen, and a player seldom meets one twice."""

from collections import Counter

from game.content.editions import load_catalog
from game.core.rng import stream
from game.floors.caves import fitted
from game.floors.generator import layouts
from game.mapgen.cave.basics.pieces import ROOM

CATALOG = load_catalog(2)
PLAN = CATALOG.plans["root_cellar"]
WHOLE = layouts(CATALOG, PLAN.id)
DRAWN = [fitted(WHOLE, PLAN, stream(seed, "layout")) for seed in range(400)]


def rooms(pieces):
    return [piece.name for piece in pieces if piece.kind == ROOM]


def test_every_cave_fits():
    extents = [generator.extent(seed) for generator, seed in DRAWN]
    assert all(width <= PLAN.size[0] and height <= PLAN.size[1] for width, height in extents)


def test_every_room_of_the_kit_comes_up_and_none_is_common():
    caves = [generator.cave(seed) for generator, seed in DRAWN]
    met = Counter(name for cave in caves for name in rooms(placed.shape for placed in cave.pieces))
    assert set(met) == set(rooms(WHOLE.plan.pieces)) and max(met.values()) < len(caves) / 6


def test_few_caves_are_the_same():
    assert len({generator.build(seed).tiles.tobytes() for generator, seed in DRAWN}) > 0.9 * len(DRAWN)
