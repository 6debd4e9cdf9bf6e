"""Short loops, and hazards on them. With eight-way steps, a hazard elsewhere is passed at no cost."""

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.boards.ground import Ground
from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, Pos
from game.core.terrain import Mask
from game.engine.kinds import Catalog
from game.engine.land import positions
from game.floors.draft import Draft, box

LONGEST_TUNNEL = 6
SHORTEST_LOOP = 10  # A new opening must save at least this many steps, or it is no second way.
WAY_ROUND = (6, 34)  # Steps from one side of a hazard to the other. Chalk can outweigh the longest.
_BARRED = 100  # Dearer than any way round.


def narrows(open_: Mask) -> tuple[Mask, Mask]:
    """Return the tiles of passages one tile wide: those that run east to west, and north to south."""
    across, down = np.zeros_like(open_), np.zeros_like(open_)
    here, north, south = open_[1:-1, 1:-1], open_[:-2, 1:-1], open_[2:, 1:-1]
    west, east = open_[1:-1, :-2], open_[1:-1, 2:]
    across[1:-1, 1:-1] = here & west & east & ~north & ~south
    down[1:-1, 1:-1] = here & north & south & ~west & ~east
    return across, down


def open_loops(draft: Draft, count: int) -> None:
    """Dig up to `count` short tunnels, each between two places that were far apart on foot."""
    tunnels = _tunnels(draft.tiles != tile.WALL) if count else []
    draft.rng.shuffle(tunnels)
    taken, ground = set(positions(draft.reserved)), draft.ground()
    for first, (dx, dy), length in tunnels:
        if not count:
            return
        *dug, last = [(first[0] + dx * step, first[1] + dy * step) for step in range(1, length + 2)]
        if taken.isdisjoint(dug) and _steps(ground, first, last, SHORTEST_LOOP + length) == UNREACHED:
            for x, y in dug:
                draft.tiles[y, x] = tile.ROAD
                taken.update([(x + dx, y + dy) for dx, dy in DIRECTIONS])
            taken.update(dug)
            count, ground = count - 1, draft.ground()


def _tunnels(open_: Mask) -> list[tuple[Pos, Pos, int]]:
    """Return each short straight run through rock that is closed on both sides and open at both ends.

    A run is the open tile before it, its direction and its length.
    """
    found: list[tuple[Pos, Pos, int]] = []
    for turned, grid in enumerate((open_, np.ascontiguousarray(open_.T))):
        rock = np.zeros(grid.shape, np.bool_)
        rock[1:-1] = ~(grid[:-2] | grid[1:-1] | grid[2:])
        begun = grid
        for length in range(1, LONGEST_TUNNEL + 1):
            begun = begun[:, :-1] & rock[:, length:]
            for x, y in positions(begun[:, :-1] & grid[:, length + 1 :]):
                found.append(((y, x), (0, 1), length) if turned else ((x, y), (1, 0), length))
    return found


def set_hazards(
    draft: Draft, catalog: Catalog, fixtures: list[str], hazards: dict[str, int], count: int
) -> list[Pos]:
    """Set hazards in narrows, and return where. Each has a way round that crosses none."""
    due, placed = list(fixtures), list[Pos]()
    count = len(due) + count * bool(hazards)
    if not count:
        return placed
    across, down = narrows(draft.tiles != tile.WALL)
    allowed = draft.plain()
    allowed[box(draft.start, 1, 1)] = False
    spots = positions((across | down) & allowed)
    draft.rng.shuffle(spots)
    weights, walls = dict(hazards), draft.ground()
    costs = np.array([_BARRED if kind.dangerous else 1 for kind in catalog.terrain], np.uint8)[draft.tiles]
    for x, y in spots:
        if not count:
            break
        if not allowed[y, x]:
            continue
        costs[y, x] = _BARRED
        if _has_way_round(walls.recosted(costs.tobytes()), (x, y), (1, 0) if across[y, x] else (0, 1)):
            name = due.pop(0) if due else list(weights)[draft.rng.weighted(list(weights.values()))]
            if name in weights:
                weights[name] = max(1, weights[name] // 3)  # For variety.
            draft.tiles[y, x] = catalog.tiles[name]
            allowed[box((x, y), 1, 1)] = False
            placed.append((x, y))
            count -= 1
        else:
            costs[y, x] = 1
    return placed


def _has_way_round(ground: Ground, at: Pos, along: Pos) -> bool:
    one, other = (at[0] - along[0], at[1] - along[1]), (at[0] + along[0], at[1] + along[1])
    return WAY_ROUND[0] <= _steps(ground, one, other, WAY_ROUND[1]) <= WAY_ROUND[1]


def _steps(ground: Ground, start: Pos, end: Pos, limit: int) -> int:
    return flood(ground, {start: 0}, limit, end).at(end)
