"""Terrain that turns a bare layout into a place: doors, light, clearings, pools, traps, set pieces."""

from functools import cache
from typing import Final

from game.core import terrain as tile
from game.core.geometry import Pos
from game.engine.state.catalog import Act, Catalog, SetPiece
from game.floors.area import Area
from game.floors.draft import Draft
from game.floors.survey import farthest, within

PILLAR_CHANCE: Final = 0.6
TILES_A_CLEARING: Final = 100
PATCH_TILES: Final = (8, 22)
SKIRT_TILES: Final = (7, 14)


def dress_rooms(draft: Draft, rooms: list[tuple[int, int, int, int]], act: Act, pillars: bool) -> None:
    for x, y, width, height in rooms:
        if draft.rng.below(100) < act.lit:
            draft.light(x - 1, y - 1, width + 2, height + 2)
        if pillars and min(width, height) >= 6 and draft.rng.chance(PILLAR_CHANCE):
            for column in range(x + 1, x + width - 1, 3):
                for at in ((column, y + 1), (column, y + height - 2)):
                    if at not in (draft.start, draft.goal):
                        draft.lay(at, tile.WALL)
    wall, floor = draft.rock(), draft.floor()
    across = wall.seen_at(-1, 0) & wall.seen_at(1, 0) & (floor.seen_at(0, -1) | floor.seen_at(0, 1))
    down = wall.seen_at(0, -1) & wall.seen_at(0, 1) & (floor.seen_at(-1, 0) | floor.seen_at(1, 0))
    for at in ((draft.plain() - floor) & (across | down)).positions():
        if draft.rng.chance(act.doors / 100):
            draft.lay(at, tile.DOOR)


def dress_maze(draft: Draft) -> None:
    """Open lit clearings, where a fight has room and the walker has a landmark."""
    width, height = draft.width, draft.height
    if min(width, height) < 11:
        return
    for _ in range(width * height // TILES_A_CLEARING):
        across, down = draft.rng.between(1, 2) * 2, 2
        left = 1 + 2 * draft.rng.below((width - across - 1) // 2)
        top = 1 + 2 * draft.rng.below((height - down - 1) // 2)
        for y in range(top, top + down + 1):
            for x in range(left, left + across + 1):
                draft.lay((x, y), tile.FLOOR)
        draft.light(left - 1, top - 1, across + 3, down + 3)


def move_goal_away(draft: Draft) -> None:
    """A generator may put the goal next door, and the stairs should be a journey."""
    draft.goal = draft.pick(farthest(draft.from_start(), draft.plain() & draft.floor(), 0.75)) or draft.goal


def scatter(draft: Draft, catalog: Catalog, act: Act, patches: bool) -> None:
    if patches and act.patches:
        room = (draft.plain() & draft.floor()).away_from(draft.start, 2)
        for name, count in act.patches.items():
            for _ in range(count):
                edge = [int(draft.place(first))] if (first := draft.pick(room)) else []
                room = _patch(draft, room, catalog.tiles[name], edge, PATCH_TILES)
    if act.traps:
        roomy = draft.plain().surrounded()  # A trap never blocks a way: it is a choice, and a weapon.
        for _ in range(act.traps):
            if at := draft.pick(roomy):
                draft.lay(at, tile.TRAP)
                roomy = roomy.away_from(at, 2)


def grow_skirts(draft: Draft, catalog: Catalog, hazards: list[Pos]) -> None:
    """Lay ground that a hazard works on, such as a pool round a coil, from both of its mouths."""
    room: Area | None = None
    for at in hazards:
        place = draft.place(at)
        if skirt := catalog.terrain[draft.tile_at(place)].skirt:
            room = draft.plain().away_from(draft.start, 1) if room is None else room
            room = _patch(draft, room, catalog.tiles[skirt], _beside(place, draft.width), SKIRT_TILES)


def _patch(draft: Draft, room: Area, new: int, edge: list[int], size: tuple[int, int]) -> Area:
    """Grow a ragged blot over `room` from the places in `edge`, and return the room that is left."""
    rng = draft.rng
    left = rng.between(size[0], size[1])
    while edge and left:
        place = edge.pop(rng.below(min(4, len(edge))))
        if room.holds(place):
            room = room.without(place)
            draft.lay(room.position(place), new)
            edge += _beside(place, draft.width)
            left -= 1
    return room


def _beside(place: int, width: int) -> list[int]:
    return [place - width, place + 1, place + width, place - 1]


def stamp(draft: Draft, catalog: Catalog, piece: SetPiece, far: bool) -> None:
    """Lay a set piece across a passage. Its rim is open, so every way that it covers stays a way."""
    rows = piece.picture.split()
    width, height = len(rows[0]), len(rows)
    across, down = width // 2, height // 2
    steps = draft.from_start()
    reached = within(steps, 1)
    fits = reached & reached.rectangle(
        across + 1, down + 1, draft.width + across - width - 1, draft.height + down - height - 1
    )
    fits = fits - fits.box(draft.goal, across + 1, down + 1) - fits.box(draft.start, across + 3, down + 3)
    fits = fits - fits.box(draft.start, across + 6, down + 6) or fits
    centre = draft.pick(farthest(steps, fits) if far else fits)
    if centre is None:
        if far and piece.legend and (end := draft.pick(farthest(steps, reached))):
            # A map too small for the hall must still be one that can be won.
            draft.lay(end, tile.FLOOR)
            draft.placed.append((next(iter(piece.legend.values())), [end], piece.asleep))
        return
    left, top = centre[0] - across, centre[1] - down
    legend, glyphs = piece.legend, _tile_glyphs(catalog)
    found: dict[str, list[Pos]] = {}
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            at = left + x, top + y
            if glyph in legend:
                found.setdefault(glyph, []).append(at)
                draft.lay(at, catalog.tiles[piece.ground.get(glyph, "floor")])
            else:
                draft.lay(at, glyphs[glyph])
    draft.reserve(left, top, width, height)
    draft.light(left - 1, top - 1, width + 2, height + 2)
    draft.placed += [(legend[glyph], tiles, piece.asleep) for glyph, tiles in found.items()]


@cache
def _tile_glyphs(catalog: Catalog) -> dict[str, int]:
    return catalog.tile_glyphs()
