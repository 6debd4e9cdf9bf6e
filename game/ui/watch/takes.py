"""A generator's steps, recorded so that they can be watched forward and back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError
from game.core.geometry import Pos, moved
from game.core.terrain import Tiles
from game.lab.generators import prepare
from game.lab.recipe import Recipe
from game.mapgen.layout import Layout, Report, Step, ends_step

ROLES: Final = ("guide", "new", "target", "focus")  # From least to most striking.

# Every step is a whole picture, so a large map's would fill memory. Past these, only the result is kept.
MOST_TILES: Final = 48_000_000
MOST_MARKS: Final = 1_000_000
MOST_SIDE: Final = 501

_ARROWS = [ord(glyph) for glyph in "^>v<"]


@dataclass(frozen=True, eq=False)
class Shot:
    """A step, with its marks packed as rows of x, y, role and glyph."""

    caption: str
    tiles: Tiles
    origin: Pos
    marks: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Take:
    label: str
    shots: list[Shot]
    corner: Pos  # With `size`, the box that holds every shot.
    size: Pos
    plan: tuple[str, ...] = ()  # A small sketch of the result, for where the map itself has no room.


class _TooLong(Exception):
    pass


def record(label: str, build: Callable[[Report | None], Layout]) -> Take:
    shots: list[Shot] = []
    tiles = marks = 0

    def report(step: Step) -> None:
        nonlocal tiles, marks
        shots.append(_shot(step))
        tiles, marks = tiles + step.tiles.size, marks + len(step.marks)
        if tiles > MOST_TILES or marks > MOST_MARKS:
            raise _TooLong

    try:
        build(report)
    except _TooLong:
        layout = build(None)
        caption = "The remaining steps are too many to keep, so this is the result. A smaller map shows all."
        shots.append(_shot(ends_step(caption, layout.tiles, layout.start, layout.goal)))
    return Take(label, shots, *_bounds(shots))


def _bounds(shots: list[Shot]) -> tuple[Pos, Pos]:
    left, top = (min(shot.origin[axis] for shot in shots) for axis in (0, 1))
    right, bottom = (max(shot.origin[axis] + shot.tiles.shape[1 - axis] for shot in shots) for axis in (0, 1))
    return (left, top), (right - left, bottom - top)


def _shot(step: Step) -> Shot:
    rows = [(*mark.at, ROLES.index(mark.role), ord(mark.glyph or "\0")) for mark in step.marks]
    return Shot(step.caption, step.tiles, step.origin, np.array(rows, dtype=np.int32).reshape(-1, 4))


def one_take(recipe: Recipe, seed: int) -> Take:
    generator = prepare(recipe)
    if recipe.size and max(recipe.size) > MOST_SIDE:
        raise InputError(f"only a map of up to {MOST_SIDE}x{MOST_SIDE} can be watched being built")
    return record("", partial(generator.build, seed))


def comparison(recipe: Recipe) -> str:
    """Return what `side_by_side` would compare, or nothing."""
    return {"maze": "three orders", "cave": "four facings"}.get(recipe.generator, "")


def side_by_side(recipe: Recipe, seed: int) -> list[Take]:
    from game.mapgen.cave.generator import CaveGenerator
    from game.mapgen.maze.order import ORDERS

    generator = prepare(recipe)
    if isinstance(generator, CaveGenerator):
        from game.ui.facings import plans, title

        takes = [record(title(n), partial(generator.build, seed, turns=n)) for n in range(4)]
        films = [_turned_back(take.shots, turns) for turns, take in enumerate(takes)]
        bounds, sketches = _bounds([shot for film in films for shot in film]), plans(generator.facings(seed))
        return [Take(takes[n].label, films[n], *bounds, tuple(sketches[n])) for n in range(4)]
    others = tuple(pair for pair in recipe.settings if pair[0].lower() != "order")
    recipes = {order: replace(recipe, settings=(*others, ("order", order))) for order in ORDERS}
    return [replace(one_take(each, seed), label=order) for order, each in recipes.items()]


def _turned_back(shots: list[Shot], turns: int) -> list[Shot]:
    """Undo a cave's turn, so that its rooms stay where they were and can be compared."""
    from game.mapgen.cave.narrator import TURNED

    pivot = next((n for n, shot in enumerate(shots) if shot.caption == TURNED), len(shots))
    later = shots[pivot:]
    for _ in range(turns):
        later = [_quarter_back(shot) for shot in later]
    if not later:
        return shots
    shift = np.subtract(shots[pivot - 1].origin, later[0].origin)  # The two show the same pieces.
    return shots[:pivot] + [
        replace(shot, origin=moved(shot.origin, shift.tolist()), marks=shot.marks + np.append(shift, (0, 0)))
        for shot in later[1:]
    ]


def _quarter_back(shot: Shot) -> Shot:
    (left, top), (x, y, role, glyph) = shot.origin, shot.marks.T
    arrows = np.select([glyph == arrow for arrow in _ARROWS], np.roll(_ARROWS, 1).tolist(), glyph)
    marks = np.column_stack((y, -x, role, arrows))
    return Shot(shot.caption, np.rot90(shot.tiles), (top, 1 - left - shot.tiles.shape[1]), marks)
