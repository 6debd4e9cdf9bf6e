"""A cave is populated by its own generator's spots and scores."""

from game.core.geometry import Pos, moved
from game.floors.draft import Draft
from game.floors.populate import Sites
from game.mapgen.cave.layout import CaveLayout
from game.mapgen.layout import Layout

# Which of the act's tables stands in for each of the cave's groups.
_TABLES = {"easy": "easy", "hard": "hard", "special": "odd", "seam": "easy", "dweller": "odd"}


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
