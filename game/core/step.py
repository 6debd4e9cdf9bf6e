"""The one step rule, shared by boards, monsters, the player and the solver."""

import numpy as np

from game.core.geometry import DIRECTIONS
from game.core.terrain import Mask, Tiles


def legal_steps(enterable: Mask, solid: Mask, moves: int = 8) -> Tiles:
    """Return a byte for each tile, with bit d set where a step in `DIRECTIONS[d]` is legal.

    A step must end on an enterable tile, and a diagonal one may not pass the corner of a solid
    tile. The tile that it starts from does not matter, so a swimmer's board can have a goal on land.
    """
    height, width = enterable.shape
    # Flat, with a closed rim: each neighbour is then one contiguous slice, which numpy is quick at.
    stride = width + 2
    rimmed = np.zeros((2, height + 3, stride), dtype=np.uint8)
    rimmed[0, 1:-2, 1:-1] = enterable
    rimmed[1, 1:-2, 1:-1] = ~solid
    may_enter, may_pass = rimmed[0].ravel(), rimmed[1].ravel()
    first, size = stride + 1, height * stride
    steps = np.zeros(size, dtype=np.uint8)
    for dx, dy in reversed(DIRECTIONS[:moves]):
        across, down, end = first + dx, first + dy * stride, first + dx + dy * stride
        legal = may_enter[end : end + size]
        if dx and dy:
            legal = legal & may_pass[across : across + size] & may_pass[down : down + size]
        steps += steps  # Shift the bits so far up by one.
        steps |= legal
    return np.ascontiguousarray(steps.reshape(height, stride)[:, :width])
