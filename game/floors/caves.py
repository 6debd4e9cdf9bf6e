"""A cave is populated by its own generator's spots and scores."""

from game.core.geometry import moved
from game.floors.draft import Draft, box
from game.floors.populate import Sites
from game.mapgen.cave.layout import CaveLayout
from game.mapgen.layout import Layout

# Which of the act's tables stands in for each of the cave's groups.
_TABLES = {"easy": "easy", "hard": "hard", "special": "odd", "seam": "easy", "dweller": "odd"}


def cave_sites(draft: Draft, cave: Layout) -> Sites:
    """Return the cave's spots, the hardest to get at first. Its plants become glowing fungus."""
    assert isinstance(cave, CaveLayout)
    sites = Sites(
        treasures=[
            moved(treasure.at, draft.shift)
            for treasure in sorted(cave.treasures, key=lambda each: -each.score)
        ]
    )
    settled = set()
    for creature in sorted(cave.creatures, key=lambda each: -each.score):
        at = moved(creature.at, draft.shift)
        if creature.group == "plant":
            draft.lit[box(at, 2, 1)] = draft.lit[box(at, 1, 2)] = True
        elif (creature.piece, creature.group) not in settled:  # Those of one piece and group are one pack.
            settled.add((creature.piece, creature.group))
            sites.packs.setdefault(_TABLES[creature.group], []).append(at)
    return sites
