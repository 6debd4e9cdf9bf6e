"""Nooks: closets of one tile behind a special door, cut into the rock or made of a dead end."""

from typing import Final

from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.core.rng import stream
from game.engine.kinds import Act, Catalog, Nook
from game.floors.area import Area
from game.floors.draft import Draft

FROM_START: Final = 4  # Tiles. Followers arrive nearer than this, and must not arrive inside one.
APART: Final = 3  # Tiles. Any nearer, and one nook could be cut through the wall of another.


def cut_nooks(draft: Draft, catalog: Catalog, act: Act, seed: int, depth: int, dead_ends: bool) -> list[str]:
    """Cut each of the act's nooks that this floor is to have, and return the keys that they need."""
    due = [catalog.nooks[name] for name, chance in act.nooks.items() if draft.rng.below(100) < chance]
    sites = _sites(draft, dead_ends) if due else []
    keys: list[str] = []
    for nook in due:
        if not sites:
            break
        inside, way = draft.rng.pick(sites)
        sites = [site for site in sites if reach(site[0], inside) > APART]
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


def _sites(draft: Draft, dead_ends: bool) -> list[tuple[Pos, Pos]]:
    """Return each tile, with the way to its door, that has rock on seven sides and plain ground beyond."""
    rock, plain = draft.rock(), draft.plain()
    usable = (((rock | plain) if dead_ends else rock) - draft.reserved).away_from(draft.start, FROM_START)
    usable &= usable.inside()
    walled = usable & rock.seen_at(-1, -1) & rock.seen_at(1, -1) & rock.seen_at(-1, 1) & rock.seen_at(1, 1)
    facing: list[Area] = []
    for dx, dy in DIRECTIONS[:4]:
        closed = walled & rock.seen_at(-dx, -dy) & rock.seen_at(dy, dx) & rock.seen_at(-dy, -dx)
        facing.append(closed & usable.seen_at(dx, dy) & plain.seen_at(2 * dx, 2 * dy))
    insides = (facing[0] | facing[1] | facing[2] | facing[3]).positions()
    return [(inside, DIRECTIONS[way]) for inside in insides for way in range(4) if facing[way].has(inside)]
