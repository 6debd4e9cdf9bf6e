"""The ground that a board is flooded over, as one kind of mover finds it."""

from typing import Final, TypeAlias, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import u8

from game.core.geometry import DIRECTIONS, Pos
from game.core.step import legal_steps
from game.core.terrain import Mask, Tiles

MAX_COST: Final = 255

Window: TypeAlias = tuple[int, int, int, int]  # Left, top, width and height.


@final
class Ground:
    """Each tile's cost and legal steps, flat and row by row, for any number of floods.

    mypyc never frees a `vec` that is passed in from outside its build group. So code elsewhere makes
    a Ground by the methods and functions here, which take bytes and arrays.
    """

    def __init__(self, width: int, height: int, costs: vec[u8], steps: vec[u8]) -> None:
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
        return end in self.neighbours(start)

    def neighbours(self, at: Pos) -> list[Pos]:
        """Return the tiles one legal step away, in the order of `DIRECTIONS`."""
        x, y = at
        return [(x + dx, y + dy) for dx, dy in _STEPS[self.steps[y * self.width + x]]]

    def recosted(self, costs: bytes) -> "Ground":
        """Return the same legal steps at other costs, given row by row."""
        return Ground(self.width, self.height, vec[u8](costs), self.steps)

    def with_tolls(self, tolls: tuple[tuple[Pos, int], ...]) -> "Ground":
        """Return the same legal steps with a toll added to the cost of some tiles."""
        costs = vec[u8](memoryview(self.costs))
        for (x, y), toll in tolls:
            place = y * self.width + x
            costs[place] = max(min(1, int(costs[place])), min(MAX_COST, int(costs[place]) + toll))
        return Ground(self.width, self.height, costs, self.steps)

    def cropped(self, window: Window) -> "Ground":
        """Return a part of the ground. Steps still lead out of it, so a flood must stop short of its edge."""
        left, top, width, height = window
        part = np.s_[top : top + height, left : left + width]
        return ground_with_steps(self.cost_array()[part], self.step_array()[part])

    def levelled(self) -> "Ground":
        """Return the same legal steps at a cost of 1 each."""
        return self.recosted(np.minimum(self.cost_array(), 1).tobytes())

    def cost_array(self) -> Tiles:
        """Return the costs as an array indexed [y, x]."""
        return np.frombuffer(memoryview(self.costs), dtype=np.uint8).reshape(self.height, self.width)

    def step_array(self) -> Tiles:
        """Return the legal steps as an array indexed [y, x]."""
        return np.frombuffer(memoryview(self.steps), dtype=np.uint8).reshape(self.height, self.width)


def ground_of(costs: Tiles, solid: Mask | None = None, moves: int = 8) -> Ground:
    """Return the ground for a cost per tile, where 0 cannot be entered.

    `solid` is where diagonals may not cut a corner: by default, whatever cannot be entered.
    """
    enterable = np.not_equal(costs, 0)
    return ground_with_steps(costs, legal_steps(enterable, ~enterable if solid is None else solid, moves))


def ground_with_steps(costs: Tiles, steps: Tiles) -> Ground:
    """Return the ground for a cost and a byte of `legal_steps` per tile."""
    return Ground(costs.shape[1], costs.shape[0], vec[u8](costs.tobytes()), vec[u8](steps.tobytes()))


def directions_in(steps: int) -> list[Pos]:
    """Return the directions whose bits are set in a byte of `legal_steps`."""
    return [DIRECTIONS[bit] for bit in range(8) if steps >> bit & 1]


_STEPS: Final = [directions_in(steps) for steps in range(256)]
