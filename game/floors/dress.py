"""Terrain that turns a bare layout into a place: doors, light, clearings, pools, traps, set pieces."""

from itertools import product

import numpy as np

from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, Pos, moved
from game.core.terrain import Mask
from game.engine.kinds import Act, Catalog, SetPiece
from game.engine.land import positions
from game.floors.draft import Draft, box, distances, surrounded

PILLAR_CHANCE = 0.6
TILES_A_CLEARING = 100
PATCH_TILES = (8, 22)
SKIRT_TILES = (7, 14)


def dress_rooms(draft: Draft, rooms: list[tuple[int, int, int, int]], act: Act, pillars: bool) -> None:
    tiles = draft.tiles
    for x, y, width, height in rooms:
        if draft.rng.below(100) < act.lit:
            draft.lit[y - 1 : y + height + 1, x - 1 : x + width + 1] = True
        if pillars and min(width, height) >= 6 and draft.rng.chance(PILLAR_CHANCE):
            for at in product(range(x + 1, x + width - 1, 3), (y + 1, y + height - 2)):
                if at not in (draft.start, draft.goal):
                    tiles[at[1], at[0]] = tile.WALL
    wall, floor = tiles == tile.WALL, tiles == tile.FLOOR
    across = wall[1:-1, :-2] & wall[1:-1, 2:] & (floor[:-2, 1:-1] | floor[2:, 1:-1])
    down = wall[:-2, 1:-1] & wall[2:, 1:-1] & (floor[1:-1, :-2] | floor[1:-1, 2:])
    for x, y in positions(draft.plain()[1:-1, 1:-1] & ~floor[1:-1, 1:-1] & (across | down)):
        if draft.rng.chance(act.doors / 100):
            tiles[y + 1, x + 1] = tile.DOOR


def dress_maze(draft: Draft) -> None:
    """Open lit clearings, where a fight has room and the walker has a landmark."""
    height, width = draft.tiles.shape
    draft.tiles[draft.tiles == tile.FLOOR] = tile.ROAD
    if min(width, height) < 11:
        return
    for _ in range(width * height // TILES_A_CLEARING):
        across, down = draft.rng.between(1, 2) * 2, 2
        left = 1 + 2 * draft.rng.below((width - across - 1) // 2)
        top = 1 + 2 * draft.rng.below((height - down - 1) // 2)
        draft.tiles[top : top + down + 1, left : left + across + 1] = tile.FLOOR
        draft.lit[top - 1 : top + down + 2, left - 1 : left + across + 2] = True


def scatter(draft: Draft, catalog: Catalog, act: Act, patches: bool) -> None:
    room = draft.plain() & (draft.tiles == tile.FLOOR)
    room[box(draft.start, 2, 2)] = False
    for name, count in act.patches.items() if patches else ():
        for _ in range(count):
            first = draft.pick(room)
            _patch(draft, room, catalog.tiles[name], [first] if first else [], PATCH_TILES)
    roomy = surrounded(draft.plain())  # A trap never blocks a way: it is a choice, and a weapon.
    for _ in range(act.traps):
        if at := draft.pick(roomy):
            draft.tiles[at[1], at[0]] = tile.TRAP
            roomy[box(at, 2, 2)] = False


def grow_skirts(draft: Draft, catalog: Catalog, hazards: list[Pos]) -> None:
    """Lay ground that a hazard works on, such as a pool round a coil, from both of its mouths."""
    room = draft.plain()
    room[box(draft.start, 1, 1)] = False
    for x, y in hazards:
        if skirt := catalog.terrain[draft.tiles[y, x]].skirt:
            _patch(
                draft, room, catalog.tiles[skirt], [moved((x, y), way) for way in DIRECTIONS[:4]], SKIRT_TILES
            )


def _patch(draft: Draft, room: Mask, new: int, seeds: list[Pos], size: tuple[int, int]) -> None:
    """Grow a ragged blot over `room`, which it uses up. Here a tile is one number, row by row."""
    width = room.shape[1]
    free, tiles = room.ravel().data, draft.tiles.ravel().data
    edge = [y * width + x for x, y in seeds]
    left = draft.rng.between(*size)
    while edge and left:
        at = edge.pop(draft.rng.below(min(4, len(edge))))
        if free[at]:
            free[at], tiles[at] = False, new
            edge += (at - width, at + 1, at + width, at - 1)
            left -= 1


def stamp(draft: Draft, catalog: Catalog, piece: SetPiece, farthest: bool) -> None:
    """Lay a set piece across a passage. Its rim is open, so every way that it covers stays a way."""
    rows = piece.picture.split()
    width, height = len(rows[0]), len(rows)
    across, down = width // 2, height // 2
    distance = distances(draft.ground(), draft.start)
    fits = np.zeros_like(draft.lit)
    fits[down + 1 : down - height, across + 1 : across - width] = True
    fits &= distance > 0
    fits[box(draft.goal, across + 1, down + 1)] = False
    fits[box(draft.start, across + 3, down + 3)] = False
    well_away = fits.copy()
    well_away[box(draft.start, across + 6, down + 6)] = False
    fits = well_away if well_away.any() else fits
    if farthest and fits.any():
        fits &= distance == distance[fits].max()
    centre = draft.pick(fits)
    if centre is None:
        if farthest and piece.legend and (end := draft.pick((distance == distance.max()) & (distance > 0))):
            # A map too small for the hall must still be one that can be won.
            draft.tiles[end[1], end[0]] = tile.FLOOR
            draft.placed.append((next(iter(piece.legend.values())), [end], piece.asleep))
        return
    left, top = centre[0] - across, centre[1] - down
    glyphs = catalog.tile_glyphs()
    found: dict[str, list[Pos]] = {}
    for y, row in enumerate(rows, top):
        for x, glyph in enumerate(row, left):
            if glyph in piece.legend:
                found.setdefault(glyph, []).append((x, y))
                draft.tiles[y, x] = catalog.tiles[piece.ground.get(glyph, "floor")]
            else:
                draft.tiles[y, x] = glyphs[glyph]
    draft.reserved[top : top + height, left : left + width] = True
    draft.lit[top - 1 : top + height + 1, left - 1 : left + width + 1] = True
    draft.placed += [(piece.legend[glyph], tiles, piece.asleep) for glyph, tiles in found.items()]
