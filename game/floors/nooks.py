"""Nooks: closets of one tile behind a special door, cut into the rock or made of a dead end."""

import numpy as np

from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.core.rng import stream
from game.engine.kinds import Act, Catalog, Nook
from game.engine.land import positions
from game.floors.draft import Draft, box

FROM_START = 4  # Tiles. Followers arrive nearer than this, and must not arrive inside one.
APART = 3  # Tiles. Any nearer, and one nook could be cut through the wall of another.


def cut_nooks(draft: Draft, catalog: Catalog, act: Act, seed: int, depth: int, dead_ends: bool) -> list[str]:
    """Cut each of the act's nooks that this floor is to have, and return the keys that they need."""
    due = [catalog.nooks[name] for name, chance in act.nooks.items() if draft.rng.below(100) < chance]
    sites, keys = _sites(draft, dead_ends) if due else [], list[str]()
    for nook in due:
        if not sites:
            break
        inside, door = draft.rng.pick(sites)
        sites = [site for site in sites if reach(site[0], inside) > APART]
        for (x, y), terrain in ((inside, nook.ground), (door, nook.door)):
            draft.tiles[y, x], draft.reserved[y, x], draft.lit[y, x] = catalog.tiles[terrain], True, True
        draft.placed.append((_treasure(nook, seed, depth), [inside], False))
        draft.dwellers += [(nook.dweller, inside)] * bool(nook.dweller)
        keys += [nook.key] * bool(nook.key)
    return keys


def _treasure(nook: Nook, seed: int, depth: int) -> str:
    """Deal from a deck that is the same all through a run, so that no treasure comes twice running."""
    deck = list(nook.holds)
    stream(seed, f"nook {nook.id}").shuffle(deck)
    return deck[depth % len(deck)]


def _sites(draft: Draft, dead_ends: bool) -> list[tuple[Pos, Pos]]:
    """Return each tile, with its door, that has rock on its other seven sides and plain ground beyond."""
    rock, plain = draft.tiles == tile.WALL, draft.plain()
    usable = ((rock | plain) if dead_ends else rock) & ~draft.reserved
    usable[box(draft.start, FROM_START, FROM_START)] = False
    rows = rock[:-2].view(np.uint8) + rock[1:-1] + rock[2:]
    enclosed = np.zeros_like(rock)
    enclosed[1:-1, 1:-1] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - rock[1:-1, 1:-1] >= 7
    height, width = rock.shape
    sites = []
    for inside in positions(enclosed & usable):
        x, y = inside
        openings = [way for way in DIRECTIONS if not rock[y + way[1], x + way[0]]]
        for way in DIRECTIONS[:4]:
            door = moved(inside, way)
            across, down = moved(door, way)
            fits = openings in ([], [way]) and 0 <= across < width and 0 <= down < height
            if fits and plain[down, across] and usable[door[1], door[0]]:
                sites.append((inside, door))
    return sites
