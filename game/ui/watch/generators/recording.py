"""A generator's steps, recorded so that they can be watched forward and back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.geometry import Pos
from game.core.terrain import WALL, Tiles
from game.lab.generators import prepare
from game.lab.recipe import Recipe
from game.mapgen.layout import Layout, Report, Step, ends_step
from game.ui.widgets import Span

ROLES: Final = ("guide", "new", "target", "focus")  # From least to most striking.

# Every step is a whole picture, so a large map's would fill memory. Past these, only the result is kept.
MOST_TILES: Final = 48_000_000
MOST_MARKS: Final = 1_000_000
MOST_SIDE: Final = 501


@dataclass(frozen=True, eq=False)
class BuildStep:
    """A step, with its marks packed as rows of x, y, role and glyph."""

    caption: str
    tiles: Tiles
    origin: Pos
    marks: NDArray[np.int32]
    notes: Sequence[Span] = ()  # In a comparison: its running count, and the reason for the step.


@dataclass(frozen=True, eq=False)
class Recording:
    label: str
    steps: list[BuildStep]
    layout: Layout
    corner: Pos  # With `size`, the box that holds every step.
    size: Pos
    # Over that box: 0, or a number from 1 in a comparison's `key`, which colours the tile once it is built.
    tints: Tiles | None = None

    def step(self, index: int) -> BuildStep:
        """Return a step. A recording that has ended stays on its last."""
        return self.steps[min(index, len(self.steps) - 1)]

    def tiles_at(self, step: BuildStep) -> Tiles:
        """Return a step's terrain over the whole box."""
        x, y = step.origin[0] - self.corner[0], step.origin[1] - self.corner[1]
        tiles = np.full(self.size[::-1], WALL, dtype=np.uint8)
        tiles[y : y + step.tiles.shape[0], x : x + step.tiles.shape[1]] = step.tiles
        return tiles


class _TooLong(Exception):
    pass


def record(label: str, build: Callable[[Report | None], Layout]) -> Recording:
    steps: list[BuildStep] = []
    tiles = marks = 0

    def report(step: Step) -> None:
        nonlocal tiles, marks
        steps.append(_packed(step))
        tiles, marks = tiles + step.tiles.size, marks + len(step.marks)
        if tiles > MOST_TILES or marks > MOST_MARKS:
            raise _TooLong

    try:
        layout = build(report)
    except _TooLong:
        layout = build(None)
        caption = "The remaining steps are too many to keep, so this is the result. A smaller map shows all."
        steps.append(_packed(ends_step(caption, layout.tiles, layout.start, layout.goal)))
    return Recording(label, steps, layout, *bounds(steps))


def bounds(steps: list[BuildStep]) -> tuple[Pos, Pos]:
    left, top = (min(step.origin[axis] for step in steps) for axis in (0, 1))
    right, bottom = (max(step.origin[axis] + step.tiles.shape[1 - axis] for step in steps) for axis in (0, 1))
    return (left, top), (right - left, bottom - top)


def _packed(step: Step) -> BuildStep:
    rows = [(*mark.at, ROLES.index(mark.role), ord(mark.glyph or "\0")) for mark in step.marks]
    return BuildStep(step.caption, step.tiles, step.origin, np.array(rows, dtype=np.int32).reshape(-1, 4))


def record_recipe(recipe: Recipe, seed: int, label: str = "") -> Recording:
    generator = prepare(recipe)
    if recipe.size and max(recipe.size) > MOST_SIDE:
        raise InputError(f"only a map of up to {MOST_SIDE}x{MOST_SIDE} can be watched being built")
    return record(label, partial(generator.build, seed))


@dataclass(frozen=True)
class Comparison:
    """Recordings of one seed, to be shown side by side. One alone is an ordinary build."""

    recordings: list[Recording]
    caption: Callable[[int], str]  # For a step's number.
    key: Sequence[Span] = ()  # What each tint means, and its colour.
