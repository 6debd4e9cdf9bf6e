"""Nooks: closets of one tile behind a special door, cut into the rock or made of a dead end."""

from typing import Final

from game.core.geometry import DIRECTIONS, Pos, moved
from game.core.rng import stream
from game.engine.state.catalog import Act, Catalog, Nook
from game.floors.area import Area
from game.floors.draft import Draft

FROM_START: Final = 4  # Tiles. Followers arrive nearer than this, and must not arrive inside one.
APART: Final = 3  # Tiles. Any nearer, and one nook could be cut through the wall of another.


def cut_nooks(draft: Draft, catalog: Catalog, act: Act, seed: int, depth: int, dead_ends: bool) -> list[str]:
    """Cut each of the act's nooks that this floor is to have, and return the keys that they need."""
    due = [catalog.nooks[name] for name, chance in act.nooks.items() if draft.rng.below(100) < chance]
    facing = _sites(draft, dead_ends) if due else []
    keys: list[str] = []
    for nook in due:
        count = sum([sites.count() for sites in facing])
        if not count:
            break
        inside, way = _nth_site(facing, draft.rng.below(count))
        near = draft.reserved.box(inside, APART, APART)
        facing = [sites - near for sites in facing]
        for (x, y), terrain in ((inside, nook.ground), (moved(inside, way), nook.door)):
            draft.lay((x, y), catalog.tiles[terrain])
            draft.reserve(x, y, 1, 1)
            draft.light(x, y, 1, 1)
        draft.placed.append((_treasure(nook, seed, depth), [inside], False))
        draft.dwellers += [(nook.dweller, inside)] * bool(nook.dweller)
        keys += [nook.key] * bool(nook.key)
    return keys


def _treasure(nook: Nook, seed: int, depth: int) -> str:
    """Deal from a deck that is the same all through a run, so that no treasure comes twice running."""
    deck = list(nook.holds)
    stream(seed, f"nook {nook.id}").shuffle(deck)
    return deck[depth % len(deck)]


def _nth_site(facing: list[Area], index: int) -> tuple[Pos, Pos]:
    """Return a site and the way to its door. They are counted in reading order, and then by way."""
    insides = facing[0] | facing[1] | facing[2] | facing[3]
    for place in insides.places():
        for way, sites in enumerate(facing):
            if sites.holds(place):
                if not index:
                    return insides.position(place), DIRECTIONS[way]
                index -= 1
    raise IndexError(index)


def _sites(draft: Draft, dead_ends: bool) -> list[Area]:
    """Return, for a door each way, the tiles with rock on their other seven sides and plain ground beyond."""
    rock, plain = draft.rock(), draft.plain()
    usable = (((rock | plain) if dead_ends else rock) - draft.reserved).away_from(draft.start, FROM_START)
    usable &= usable.inside()
    walled = usable & rock.seen_at(-1, -1) & rock.seen_at(1, -1) & rock.seen_at(-1, 1) & rock.seen_at(1, 1)
    facing: list[Area] = []
    for dx, dy in DIRECTIONS[:4]:
        closed = walled & rock.seen_at(-dx, -dy) & rock.seen_at(dy, dx) & rock.seen_at(-dy, -dx)
        facing.append(closed & usable.seen_at(dx, dy) & plain.seen_at(2 * dx, 2 * dy))
    return facing
