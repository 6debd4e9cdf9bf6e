"""The ground that a board is flooded over, as one kind of mover finds it."""

from typing import Final, TypeAlias, final

import numpy as np
from mypy_extensions import mypyc_attr

from game.core.geometry import DIRECTIONS, Pos
from game.core.step import steps_over
from game.core.terrain import Mask, Tiles

MAX_COST: Final = 255

Window: TypeAlias = tuple[int, int, int, int]  # Left, top, width and height.


@final
@mypyc_attr(acyclic=True)
class Ground:
    """Each tile's cost and legal steps, a byte each and row by row, for any number of floods."""

    def __init__(self, width: int, height: int, costs: bytes, steps: bytes) -> None:
        self.width = width
        self.height = height
        self.costs = costs
        self.steps = steps

    def contains(self, at: Pos) -> bool:
        return 0 <= at[0] < self.width and 0 <= at[1] < self.height

    def cost(self, at: Pos) -> int:
        return self.costs[at[1] * self.width + at[0]]

    def allows(self, start: Pos, end: Pos) -> bool:
        """Is `end` one legal step from `start`?"""
        across, down = end[0] - start[0], end[1] - start[1]
        if not (-1 <= across <= 1 and -1 <= down <= 1):
            return False
        return self.steps[start[1] * self.width + start[0]] & _BITS[3 * down + across + 4] != 0

    def directions(self, at: Pos) -> list[Pos]:
        """Return the directions of the legal steps from a tile, in the order of `DIRECTIONS`."""
        return _STEPS[self.steps[at[1] * self.width + at[0]]]

    def neighbours(self, at: Pos) -> list[Pos]:
        """Return the tiles one legal step away, in the order of `DIRECTIONS`."""
        x, y = at
        return [(x + dx, y + dy) for dx, dy in self.directions(at)]

    def recosted(self, costs: bytes) -> "Ground":
        """Return the same legal steps at other costs, given row by row."""
        return Ground(self.width, self.height, costs, self.steps)

    def with_tolls(self, tolls: tuple[tuple[Pos, int], ...]) -> "Ground":
        """Return the same legal steps with a toll added to the cost of some tiles."""
        costs = bytearray(self.costs)
        for (x, y), toll in tolls:
            place = y * self.width + x
            costs[place] = max(min(1, costs[place]), min(MAX_COST, costs[place] + toll))
        return self.recosted(bytes(costs))

    def cropped(self, window: Window) -> "Ground":
        """Return a part of the ground. Steps still lead out of it, so a flood must stop short of its edge."""
        left, top, width, height = window
        part = np.s_[top : top + height, left : left + width]
        return ground_with_steps(self.cost_array()[part], self.step_array()[part])

    def levelled(self) -> "Ground":
        """Return the same legal steps at a cost of 1 each."""
        return self.recosted(self.costs.translate(_AT_MOST_ONE))

    def cost_array(self) -> Tiles:
        """Return the costs as an array indexed [y, x]."""
        return np.frombuffer(self.costs, dtype=np.uint8).reshape(self.height, self.width)

    def step_array(self) -> Tiles:
        """Return the legal steps as an array indexed [y, x]."""
        return np.frombuffer(self.steps, dtype=np.uint8).reshape(self.height, self.width)


def ground_of(costs: Tiles, solid: Mask | None = None, moves: int = 8) -> Ground:
    """Return the ground for a cost per tile, where 0 cannot be entered.

    `solid` is where diagonals may not cut a corner: by default, whatever cannot be entered.
    """
    height, width = costs.shape
    enter: bytes = costs.astype(np.bool_).tobytes()
    clear: bytes = enter if solid is None else np.logical_not(solid).tobytes()
    return Ground(width, height, costs.tobytes(), steps_over(enter, clear, width, moves))


def ground_with_steps(costs: Tiles, steps: Tiles) -> Ground:
    """Return the ground for a cost and a byte of `legal_steps` per tile."""
    return Ground(costs.shape[1], costs.shape[0], costs.tobytes(), steps.tobytes())


def directions_in(steps: int) -> list[Pos]:
    """Return the directions whose bits are set in a byte of `legal_steps`."""
    return [DIRECTIONS[bit] for bit in range(8) if steps >> bit & 1]


_STEPS: Final = [directions_in(steps) for steps in range(256)]
# The bit of each direction, for the nine tiles round a mover in reading order.
_BITS: Final = bytes([1 << DIRECTIONS.index((x, y)) if x or y else 0 for y in (-1, 0, 1) for x in (-1, 0, 1)])
_AT_MOST_ONE: Final = bytes([0] + [1] * MAX_COST)
