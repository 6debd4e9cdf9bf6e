"""The race line: where the hero gets before any hunter can."""

from functools import cache

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.core.geometry import Pos
from game.core.terrain import Mask, Tiles
from game.engine.state.catalog import Catalog
from game.engine.state.costs import UNKNOWN
from game.engine.state.world import Actor, World
from game.engine.turn.moving import blows_to_clear

_HALF_TURNS_A_STEP = {"fast": 1, "even": 2, "slow": 4}


def race_line(world: World, hunters: list[Actor], start: Pos | None = None) -> Mask:
    """Return the known tiles that the hero reaches before any of `hunters` could.

    It errs on the safe side: the hero is charged for hazards, and hunters only for the time that they lose.
    """
    known = world.floor.known
    mine = known.board("hands", ((start or world.hero.at, 0),)).values
    ahead: Mask = mine != UNREACHED
    for gait, pace in {(monster.breed.gait, monster.breed.pace) for monster in hunters}:
        if pace != "still":
            starts = {m.at: 2 * m.delay for m in hunters if (m.breed.gait, m.breed.pace) == (gait, pace)}
            costs = _half_turns(world.catalog, gait, pace).take(known.tiles)
            ground = known.ground(gait).recosted(costs.tobytes())
            theirs = flood(ground, starts).values
            ahead &= (theirs == UNREACHED) | (mine.astype(np.int64) * 2 < theirs)
    return ahead


@cache
def _half_turns(catalog: Catalog, name: str, pace: str) -> Tiles:
    """Return how long it takes to cross each terrain. Fire is dear on a board, but no slower than floor."""
    gait, step = catalog.gaits[name], _HALF_TURNS_A_STEP[pace]
    table = np.full(UNKNOWN + 1, step, dtype=np.uint8)
    for tile, ground in enumerate(catalog.terrain):
        lost = blows_to_clear(gait, ground) + (0 if ground.id in gait.ignores else ground.delay)
        table[tile] = max(step, min(step, 2) + 2 * lost)  # A slow monster gets its breath while it is held.
    return table
