"""A monster's next-best way, and how much dearer it is: what an edit must outweigh to turn it."""

from functools import lru_cache

import numpy as np

from game.boards.detour import Detour, Narrows, cheapest_detour
from game.engine.state.costs import flag_bytes
from game.engine.state.events import Decision
from game.engine.state.land import Land, positions
from game.floors.forks import narrows


def next_best(land: Land, decision: Decision) -> Detour | None:
    if decision.board is None or decision.mood.flees:
        return None
    solid = land.flat.translate(flag_bytes(land.catalog, "solid"))
    return cheapest_detour(decision.board, decision.start, _narrows(solid, land.width))


@lru_cache(maxsize=1)
def _narrows(solid: bytes, width: int) -> list[Narrows]:
    across, down = narrows(~np.frombuffer(solid, np.bool_).reshape(-1, width))
    return [((x, y), (1, 0) if across[y, x] else (0, 1)) for x, y in positions(across | down)]
