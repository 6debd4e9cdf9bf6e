"""Weighted sums of boards, and the local minima that they can have."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.boards.flood import MAX_VALUE, UNREACHED, Board, board_of
from game.boards.ground import Ground, ground_with_steps
from game.core.errors import InputError
from game.core.geometry import DIRECTIONS
from game.core.terrain import Mask


def summed(terms: Sequence[tuple[float, NDArray[Any]]]) -> NDArray[Any]:
    """Return the sum of some weighted values. A tile that any of them leaves unreached is unreached.

    It is int32 if every weight and value is a whole number, and float64 if not.
    """
    reached = np.logical_and.reduce([values != UNREACHED for _, values in terms])
    total = np.zeros(reached.shape)
    for weight, values in terms:
        total += float(weight) * np.where(reached, values, 0)
    if not np.abs(total).max() <= MAX_VALUE:
        raise InputError(f"the sum's values pass the limit of ±{MAX_VALUE}; use smaller weights")
    total[~reached] = UNREACHED
    whole = all(float(weight).is_integer() and values.dtype == np.int32 for weight, values in terms)
    return total.astype(np.int32) if whole else total


def weighted_sum(ground: Ground, terms: Sequence[tuple[str, int, Board]]) -> Board:
    """Return the sum of some named boards, which remembers them so that a screen can show each."""
    total = board_of(ground, summed([(weight, board.values) for _, weight, board in terms]))
    total.terms = tuple(terms)
    return total


def common_ground(a: Ground, b: Ground) -> Ground:
    """Return the steps that are legal on both, at the higher of their costs."""
    if a is b:
        return a
    return ground_with_steps(np.maximum(a.cost_array(), b.cost_array()), a.step_array() & b.step_array())


def local_minima(board: Board) -> Mask:
    """Return the tiles that no step leads down from, other than the goals that the board draws toward.

    A flood has none, since each of its tiles has a lower neighbour. A sum has them where its pulls cancel.
    """
    values, ground = board.values, board.ground
    rimmed, steps = np.pad(values, 1, constant_values=UNREACHED), ground.step_array()
    stuck: Mask = (values != UNREACHED) & (ground.cost_array() != 0)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        beside = rimmed[1 + dy : 1 + dy + ground.height, 1 + dx : 1 + dx + ground.width]
        stuck &= ~((steps >> bit & 1 == 1) & (beside < values))
    for _, weight, term in board.terms or [("", 1, board)]:
        if weight > 0:
            stuck &= term.values != term.values.min()
    return stuck
