"""A cave as a floor: the rooms that it is dealt, and its own generator's spots and scores."""

from dataclasses import replace
from functools import lru_cache

from game.core.geometry import Pos, moved
from game.core.rng import Rng
from game.engine.state.catalog import FloorPlan
from game.floors.draft import Draft
from game.floors.populate import Sites
from game.mapgen.cave.basics.pieces import ROOM, START
from game.mapgen.cave.generator import CaveGenerator
from game.mapgen.cave.layout import CaveLayout
from game.mapgen.layout import Layout

MOST_DRAWS = 200  # If no cave of these fits, the floor is a larger one, and scrolls.
DRAWS_A_HAND = 20  # Some rooms never fit together.

# Which of the act's tables stands in for each of the cave's groups.
_TABLES = {"easy": "easy", "hard": "hard", "special": "odd", "seam": "easy", "dweller": "odd"}


def fitted(whole: CaveGenerator, plan: FloorPlan, seeds: Rng) -> tuple[CaveGenerator, int]:
    """Return a generator and a seed. A cave takes no size, so they are drawn until the cave fits."""
    generator, seed = whole, 0
    for draw in range(MOST_DRAWS):
        if plan.hand and draw % DRAWS_A_HAND == 0:
            generator = _dealt(whole, plan.hand, seeds)
        seed = seeds.word()
        if plan.size is None:
            break
        width, height = generator.extent(seed)
        if width <= plan.size[0] and height <= plan.size[1]:
            break
    return generator, seed


def _dealt(whole: CaveGenerator, count: int, rng: Rng) -> CaveGenerator:
    """Return a generator with `count` of the rooms, at least one of which has a start.

    The generator's own shuffle is weak, and seldom brings up more than the first few rooms of a kit.
    """
    pieces = whole.plan.pieces
    rooms = [index for index, piece in enumerate(pieces) if piece.kind == ROOM]
    rng.shuffle(rooms)
    first = next(index for index in rooms if any(spot.group == START for spot in pieces[index].spots))
    rooms.remove(first)
    return _with_rooms(whole, frozenset([first, *rooms[: count - 1]]))


@lru_cache(maxsize=512)
def _with_rooms(whole: CaveGenerator, rooms: frozenset[int]) -> CaveGenerator:
    pieces = [piece for index, piece in enumerate(whole.plan.pieces) if piece.kind != ROOM or index in rooms]
    return CaveGenerator(replace(whole.plan, pieces=pieces))


def cave_sites(draft: Draft, cave: Layout) -> Sites:
    """Return the cave's spots, the hardest to get at first. Its plants become glowing fungus."""
    assert isinstance(cave, CaveLayout)
    sites = Sites()
    for treasure in sorted(cave.treasures, key=lambda each: -each.score):
        sites.treasures.append(moved(treasure.at, draft.shift))
    settled = set()
    for creature in sorted(cave.creatures, key=lambda each: -each.score):
        at = moved(creature.at, draft.shift)
        if creature.group == "plant":
            _glow(draft, at, 2, 1)
            _glow(draft, at, 1, 2)
        elif (creature.piece, creature.group) not in settled:  # Those of one piece and group are one pack.
            settled.add((creature.piece, creature.group))
            sites.packs.setdefault(_TABLES[creature.group], []).append(at)
    return sites


def _glow(draft: Draft, at: Pos, across: int, down: int) -> None:
    """Light the tiles within so many columns and rows of `at`, short of the top left rim."""
    left, top = max(1, at[0] - across), max(1, at[1] - down)
    draft.light(left, top, at[0] + across + 1 - left, at[1] + down + 1 - top)
