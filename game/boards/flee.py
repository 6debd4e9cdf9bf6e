"""The flee board, as Brogue makes it."""

from typing import Final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32

from game.boards.flood import UNREACHED, Board, spread

# Above 1, so that a far refuge is worth a dash past the pursuer and a near corner is not.
FEAR_PERCENT: Final = 140


def flee_board(hunt: Board) -> Board:
    """Turn a hunt board upside down and flood it again, so that it leads to loops and exits."""
    distances = hunt.values.ravel()
    reached = np.flatnonzero(distances != UNREACHED)  # Scaling the others would wrap round.
    starts = -(distances[reached].astype(np.int64) * FEAR_PERCENT // 100)
    order = np.argsort(starts, kind="stable")
    goals = vec[i32](reached[order].astype(np.int32))
    return spread(hunt.ground, goals, vec[i32](starts[order].astype(np.int32)), UNREACHED, -1)
