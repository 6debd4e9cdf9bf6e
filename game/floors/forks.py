"""Short loops, and hazards on them. With eight-way steps, a hazard elsewhere is passed at no cost."""

from typing import Final, TypeAlias

from game.boards.flood import UNREACHED, lazy_flood
from game.boards.ground import Ground
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.engine.kinds import Catalog
from game.engine.tables import flag_bytes
from game.floors.area import Area, area_of_mask
from game.floors.draft import Draft

Tunnel: TypeAlias = tuple[Pos, Pos, int]  # The open tile before it, its direction and its length.

LONGEST_TUNNEL: Final = 6
SHORTEST_LOOP: Final = 10  # A new opening must save at least this many steps, or it is no second way.
WAY_ROUND: Final = (6, 34)  # Steps from one side of a hazard to the other. Chalk can outweigh the longest.
_BARRED: Final = 100  # Dearer than any way round.
_COST_BY_DANGER: Final = bytes([1] + [_BARRED] * 255)


def narrow_areas(open_: Area) -> tuple[Area, Area]:
    """Return the tiles of passages one tile wide: those that run east to west, and north to south."""
    here, north, south = open_ & open_.inside(), open_.seen_at(0, -1), open_.seen_at(0, 1)
    west, east = open_.seen_at(-1, 0), open_.seen_at(1, 0)
    return (here & west & east) - (north | south), (here & north & south) - (west | east)


def narrows(open_: Mask) -> tuple[Mask, Mask]:
    """Return `narrow_areas` for arrays indexed [y, x]."""
    across, down = narrow_areas(area_of_mask(open_))
    return across.mask(), down.mask()


def open_loops(draft: Draft, count: int) -> None:
    """Dig up to `count` short tunnels, each between two places that were far apart on foot."""
    tunnels = _tunnels(draft) if count else []
    draft.rng.shuffle(tunnels)
    taken = draft.reserved
    for (x, y), (dx, dy), length in tunnels:
        if not count:
            return
        left, top, right, bottom = x + dx, y + dy, x + dx * length, y + dy * length
        if taken & taken.rectangle(left, top, right, bottom):
            continue
        if _steps(draft.ground(), (x, y), (right + dx, bottom + dy), SHORTEST_LOOP + length) == UNREACHED:
            for step in range(length):
                draft.lay((left + dx * step, top + dy * step), tile.ROAD)
            taken |= taken.rectangle(left - 1, top - 1, right + 1, bottom + 1)
            count -= 1


def _tunnels(draft: Draft) -> list[Tunnel]:
    """Return each short straight run through rock that is closed on both sides and open at both ends."""
    open_, rock = draft.open(), draft.rock()
    found: list[Tunnel] = []
    for dx, dy in ((1, 0), (0, 1)):
        diggable = rock & rock.seen_at(dy, dx) & rock.seen_at(-dy, -dx) & rock.inside()
        begun = open_
        for length in range(1, LONGEST_TUNNEL + 1):
            begun &= diggable.seen_at(dx * length, dy * length)
            firsts = (begun & open_.seen_at(dx * (length + 1), dy * (length + 1))).positions()
            if dy:
                firsts.sort()  # Column by column. The order decides what a seed digs.
            found += [(first, (dx, dy), length) for first in firsts]
    return found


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
    allowed = ((across | down) & draft.plain()).away_from(draft.start, 1)
    spots = allowed.positions()
    draft.rng.shuffle(spots)
    weights = dict(hazards)
    ground = draft.ground().recosted(
        draft.through(flag_bytes(catalog, "dangerous")).translate(_COST_BY_DANGER)
    )
    for at in spots:
        if not count:
            break
        if not allowed.has(at):
            continue
        barred = ground.with_tolls(((at, _BARRED),))
        if _has_way_round(barred, at, (1, 0) if across.has(at) else (0, 1)):
            name = due.pop(0) if due else list(weights)[draft.rng.weighted(list(weights.values()))]
            if name in weights:
                weights[name] = max(1, weights[name] // 3)  # For variety.
            draft.lay(at, catalog.tiles[name])
            ground, allowed = barred, allowed.away_from(at, 1)
            placed.append(at)
            count -= 1
    return placed


def _has_way_round(ground: Ground, at: Pos, along: Pos) -> bool:
    one, other = (at[0] - along[0], at[1] - along[1]), (at[0] + along[0], at[1] + along[1])
    return WAY_ROUND[0] <= _steps(ground, one, other, WAY_ROUND[1]) <= WAY_ROUND[1]


def _steps(ground: Ground, start: Pos, end: Pos, limit: int) -> int:
    return lazy_flood(ground, {start: 0}, limit).at(end)
