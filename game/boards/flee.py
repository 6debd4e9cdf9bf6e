"""The flee board, as Brogue makes it."""

from fractions import Fraction
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.boards.flood import UNREACHED, Board, flood_from
from game.boards.ground import Ground

# Above 1, so that a far refuge is worth a dash past the pursuer and a near corner is not.
FLEE_FACTOR: Final = Fraction(14, 10)


def flee_board(steps: Board, ground: Ground | None = None, factor: Fraction = FLEE_FACTOR) -> Board:
    """Turn a board of steps from danger upside down and flood it again, so that it leads to loops and exits.

    What `ground` costs beyond the ground of `steps` is added unscaled. Scaling it with the distance would
    make fire and traps the lowest tiles of all.
    """
    distances = steps.values.ravel()
    reached = np.flatnonzero(distances != UNREACHED)  # Scaling the others would wrap round.
    starts = turned_over(distances[reached].astype(np.int64), factor)
    if ground is not None and ground is not steps.ground:
        starts += ground.cost_array().ravel()[reached]
        starts -= steps.ground.cost_array().ravel()[reached]
    return flood_from(ground or steps.ground, reached, starts)


def turned_over(distances: NDArray[np.int64], factor: Fraction) -> NDArray[np.int64]:
    """Return distances times minus the factor, as whole numbers."""
    return -(distances * factor.numerator // factor.denominator)
