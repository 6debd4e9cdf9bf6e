"""The flee board, as Brogue makes it."""

from typing import Final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32
from numpy.typing import NDArray

from game.boards.flood import UNREACHED, Board, spread
from game.boards.ground import Ground

# Above 1, so that a far refuge is worth a dash past the pursuer and a near corner is not.
FEAR_PERCENT: Final = 140


def flee_board(steps: Board, ground: Ground | None = None) -> Board:
    """Turn a board of steps from danger upside down and flood it again, so that it leads to loops and exits.

    What `ground` costs beyond the ground of `steps` is added unscaled. Scaling it with the distance would
    make fire and traps the lowest tiles of all.
    """
    ground = ground or steps.ground
    distances = steps.values.ravel()
    reached = np.flatnonzero(distances != UNREACHED)  # Scaling the others would wrap round.
    extra = _costs(ground)[reached] - _costs(steps.ground)[reached]
    starts = extra - distances[reached].astype(np.int64) * FEAR_PERCENT // 100
    order = np.argsort(starts, kind="stable")
    goals = vec[i32](reached[order].astype(np.int32))
    return spread(ground, goals, vec[i32](starts[order].astype(np.int32)), UNREACHED, -1)


def _costs(ground: Ground) -> NDArray[np.int16]:
    return np.frombuffer(memoryview(ground.costs), dtype=np.uint8).astype(np.int16)
