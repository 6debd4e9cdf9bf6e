"""Hazards in the narrows of short loops. With eight-way steps, a hazard elsewhere is passed at no cost."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from game.boards.flood import lazy_flood
from game.boards.ground import Ground
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.engine.state.catalog import Catalog
from game.engine.state.costs import flag_bytes
from game.floors.area import Area, area_of
from game.floors.draft import Draft

WAY_ROUND: Final = 34  # The most steps from one side of a hazard to the other. Chalk can outweigh so many.
_BARRED: Final = 100  # Dearer than any way round.
_COST_BY_DANGER: Final = bytes([1] + [_BARRED] * 255)


def narrow_areas(open_: Area) -> tuple[Area, Area]:
    """Return the tiles of passages one tile wide: those that run east to west, and north to south."""
    here, north, south = open_ & open_.inside(), open_.seen_at(0, -1), open_.seen_at(0, 1)
    west, east = open_.seen_at(-1, 0), open_.seen_at(1, 0)
    return (here & west & east) - (north | south), (here & north & south) - (west | east)


def narrows(open_: Mask) -> tuple[Mask, Mask]:
    """Return `narrow_areas` for arrays indexed [y, x]."""
    across, down = narrow_areas(area_of(open_.tobytes(), open_.shape[1]))
    return across.mask(), down.mask()


def set_hazards(
    draft: Draft, catalog: Catalog, fixtures: list[str], hazards: dict[str, int], count: int
) -> list[Pos]:
    """Set hazards in narrows, and return where. Each has a way round that crosses none."""
    due = list(fixtures)
    placed: list[Pos] = []
    count = len(due) + (count if hazards else 0)
    if not count:
        return placed
    across, down = narrow_areas(draft.open())
    spots = ((across | down) & draft.plain()).away_from(draft.start, 1).places()
    draft.rng.shuffle(spots)
    names, weights = list(hazards), list(hazards.values())
    walls, width = draft.ground(), draft.width
    costs = vec[u8](draft.flat().translate(flag_bytes(catalog, "dangerous")).translate(_COST_BY_DANGER))
    ruled_out = vec[u8]([0] * len(costs))
    for spot in spots:
        if len(placed) == count:
            break
        if ruled_out[spot]:
            continue
        along: i64 = 1 if across.holds(spot) else width
        # All of a corridor has the same way round, and none once a hazard is in it, so one try settles it.
        ahead = _follow(walls, costs, spot, along, ruled_out)
        behind = _follow(walls, costs, spot, -along, ruled_out)
        if not (ahead and behind):
            continue
        costs[spot] = _BARRED
        one, other = across.position(spot - along), across.position(spot + along)
        if lazy_flood(walls.recosted(bytes(costs)), {one: 0}, WAY_ROUND).at(other) > WAY_ROUND:
            costs[spot] = 1
            continue
        name = due.pop(0) if due else names[draft.rng.weighted(weights)]
        if name in names:
            weights[names.index(name)] = max(1, weights[names.index(name)] // 3)  # For variety.
        placed.append(across.position(spot))
        draft.lay(placed[-1], catalog.tiles[name])
        for row in (spot - width, spot, spot + width):
            ruled_out[row - 1] = ruled_out[row] = ruled_out[row + 1] = 1
    return placed


def _follow(walls: Ground, costs: vec[u8], start: i64, step: i64, ruled_out: vec[u8]) -> bool:
    """Rule out a corridor from `start` to where it forks or is barred. Return False if it is a dead end."""
    straight = vec[i64]([-walls.width, 1, walls.width, -1])  # In the order of the bits of legal steps.
    behind, place = start, start + step
    while place != start:
        if costs[place] == _BARRED:
            # A way round is measured from a tile without entering it, so the one beside this may have one.
            return True
        ruled_out[behind] = 1
        steps: i64 = walls.steps[place]
        ways_on: i64 = 0
        onward = place
        for way in range(len(straight)):
            if steps >> way & 1 and place + straight[way] != behind:
                ways_on, onward = ways_on + 1, place + straight[way]
        if ways_on != 1:
            return ways_on > 1
        behind, place = place, onward
    return True


def strew(draft: Draft, catalog: Catalog, hazards: dict[str, int], count: int) -> list[Pos]:
    """Set hazards on open ground, for those who are pushed, dragged or blind. Return where."""
    roomy, placed = draft.plain().surrounded().away_from(draft.start, 2), list[Pos]()
    while hazards and len(placed) < count and (at := draft.pick(roomy)):
        draft.lay(at, catalog.tiles[list(hazards)[draft.rng.weighted(list(hazards.values()))]])
        roomy = roomy.away_from(at, 2)
        placed.append(at)
    return placed
