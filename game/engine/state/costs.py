"""What each terrain is and costs, as tables by tile number, worked out once for a catalog."""

from functools import cache
from typing import Final

import numpy as np

from game.core.terrain import Mask, Tiles
from game.engine.state.catalog import Catalog, Terrain

UNKNOWN: Final = 255  # The tile, in the player's memory, of what has not been seen.
HANDS: Final = "hands"  # The hero's gait.
AIR: Final = "air"  # How sound, clouds and the feel of a mind travel.
# Each of these before a gait's name gives the same steps, judged in another way.
RASH: Final = "rash "  # With no thought for hazards.
WARY: Final = "wary "  # With no blind spot: those who live on a floor know it.
KEYED: Final = "keyed "  # Through locks too. It goes before either of the others.
_WARY_COST: Final = 70


def plain_gait(name: str) -> str:
    return name.removeprefix(KEYED).removeprefix(WARY).removeprefix(RASH)


@cache
def terrain_table(catalog: Catalog) -> tuple[Terrain, ...]:
    """Return the terrain of every tile number. The unknown is taken for wall."""
    return catalog.terrain + catalog.terrain[:1] * (UNKNOWN + 1 - len(catalog.terrain))


@cache
def flag_table(catalog: Catalog, flag: str) -> Mask:
    """Return which terrains have a flag. The unknown has them all."""
    table = np.ones(UNKNOWN + 1, dtype=np.bool_)
    table[: len(catalog.terrain)] = [getattr(kind, flag) for kind in catalog.terrain]
    return table


@cache
def flag_bytes(catalog: Catalog, flag: str) -> bytes:
    return flag_table(catalog, flag).tobytes()


@cache
def cost_table(catalog: Catalog, name: str) -> Tiles:
    gait = catalog.gaits[plain_gait(name)]
    manner = name.removeprefix(KEYED)
    table = np.zeros(UNKNOWN + 1, dtype=np.uint8)
    for tile, kind in enumerate(catalog.terrain):
        if kind.id in gait.only or not gait.only:
            usual = max(1, kind.cost * gait.fears // 100) if kind.dangerous and kind.cost else kind.cost
            cost = 1 if kind.id in gait.ignores else gait.costs.get(kind.id, usual)
            if manner.startswith(RASH) and kind.dangerous:
                cost = min(cost, 1)
            elif manner.startswith(WARY) and cost and (kind.shunned or kind.dangerous):
                cost = 1 if kind.id in gait.ignores else _WARY_COST
            elif kind.locked and (manner != name or name == AIR):
                cost = 2
            table[tile] = cost
    return table


@cache
def cost_bytes(catalog: Catalog, name: str) -> bytes:
    return cost_table(catalog, name).tobytes()


@cache
def disguises(catalog: Catalog) -> bytes:
    """Return the tile that the hero takes each tile for."""
    looks = [catalog.tiles[kind.looks_like or kind.id] for kind in catalog.terrain]
    return bytes([*looks, *range(len(looks), UNKNOWN + 1)])


@cache
def ticking_tiles(catalog: Catalog) -> list[int]:
    return [tile for tile, kind in enumerate(catalog.terrain) if kind.machine and kind.machine.ticks]
