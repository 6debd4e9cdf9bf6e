"""A cave's four facings side by side, each turned back, with the corridors that they do not share."""

from dataclasses import replace
from functools import partial
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import DIRECTION_NAMES, DIRECTIONS, Pos, moved
from game.core.terrain import WALL
from game.mapgen.cave.basics.pieces import CORRIDOR
from game.mapgen.cave.facings import Facing, differences, room_letter
from game.mapgen.cave.generator import CaveGenerator
from game.mapgen.cave.narrator import TURNED
from game.ui.facings import title
from game.ui.watch.generators.recording import ROLES, BuildStep, Comparison, Recording, bounds, record
from game.ui.widgets import Span

_ARROWS: Final = [ord(glyph) for glyph in "^>v<"]
_KEY: Final = (("not shared", "red"),)
_ALIKE: Final = (
    "The same rooms, turned before the hallways are dug and drawn turned back. A hallway steers by each "
    "connector's coordinate, marked *, which is always at its north or west end."
)
_PARTING: Final = (
    "Here they part. Each * is at the north or west end of its connector, so the same target can lie at "
    "another offset in each facing, and the rule for turning leans the same way."
)
_PARTED: Final = "Each goes on by the same rule. Red is corridor that one of the other facings lacks."


def compare_facings(generator: CaveGenerator, seed: int) -> Comparison:
    whole = [record(title(turns), partial(generator.build, seed, turns=turns)) for turns in range(4)]
    dug = [_turned_back(_unpeopled(each.steps), turns) for turns, each in enumerate(whole)]
    corner, size = bounds([step for steps in dug for step in steps])
    facings = [Facing(generator.cave(seed, turns), turns) for turns in range(4)]
    per_cell, last = generator.plan.tiles_per_cell, max(map(len, dug))
    corridors = [_corridor_cells(facing) for facing in facings]
    rooms = range(len(facings[0].rooms))
    letters = np.array([_room_mark(facings[0], room, per_cell) for room in rooms], dtype=np.int32)
    recordings: list[Recording] = []
    for recording, steps, own in zip(whole, dug, corridors, strict=True):
        unshared = own - set.intersection(*corridors)
        boxed = replace(recording, steps=steps, corner=corner, size=size)
        recordings.append(_annotated(boxed, len(recordings), unshared, per_cell, last, letters))
    told = differences([facing.cave for facing in facings])
    ends = ({_connectors(each.step(n), per_cell) for each in recordings} for n in range(last))
    parting = next((n for n, kinds in enumerate(ends) if len(kinds) > 1), last)
    verdict = told[0] if told else "All four facings get the same corridors. Another seed's may differ."
    verdict += f" And {len(told) - 1} more: `gen cave --facings` tells all." * (len(told) > 1)

    def caption(index: int) -> str:
        digging = _ALIKE if index < parting else _PARTING if index == parting else _PARTED
        return digging if index < last else verdict

    return Comparison(recordings, caption, _KEY)


def _corridor_cells(facing: Facing) -> set[Pos]:
    return {at for piece in facing.cave.pieces if piece.shape.kind == CORRIDOR for at in facing.cells(piece)}


def _connectors(step: BuildStep, per_cell: int) -> frozenset[tuple[int, int, int]]:
    """Return the cell and the direction of each connector that a step shows."""
    marks = step.marks.tolist()
    return frozenset((x // per_cell, y // per_cell, glyph) for x, y, _, glyph in marks if glyph in _ARROWS)


def _room_mark(facing: Facing, room: int, per_cell: int) -> tuple[int, int, int, int]:
    x, y = (np.mean(facing.cells(facing.rooms[room]), axis=0) + 0.5) * per_cell
    return int(x), int(y), ROLES.index("focus"), ord(room_letter(room)[-1])


def _annotated(
    recording: Recording, turns: int, unshared: set[Pos], per_cell: int, last: int, letters: NDArray[np.int32]
) -> Recording:
    """Add the tints and notes, and after `last` steps one more that shows the result with its rooms named."""
    tints, (left, top) = np.zeros(recording.size[::-1], dtype=np.uint8), recording.corner
    areas = [
        np.s_[y * per_cell - top : (y + 1) * per_cell - top, x * per_cell - left : (x + 1) * per_cell - left]
        for x, y in unshared
    ]
    for area in areas:
        tints[area] = 1

    def count(step: BuildStep) -> Span:
        tiles = recording.tiles_at(step)
        return f"Unshared cells: {sum(bool((tiles[area] != WALL).any()) for area in areas)}", "accent"

    steps = [replace(step, notes=[count(step), *_reason(step, per_cell, turns)]) for step in recording.steps]
    done = replace(steps[-1], marks=letters, notes=[count(steps[-1])])
    return replace(recording, steps=[*steps, *[done] * (last + 1 - len(steps))], tints=tints)


def _reason(step: BuildStep, per_cell: int, turns: int) -> list[Span]:
    """Describe a hallway's step by left and right, so that the words hold however the picture is turned."""
    focus, target = (step.marks[step.marks[:, 2] == ROLES.index(role)] for role in ("focus", "target"))
    stars = [marks[marks[:, 3] == ord("*"), :2] for marks in (focus, target)]
    arrows = [glyph for glyph in focus[:, 3].tolist() if glyph in _ARROWS]
    if not (arrows and len(stars[0]) and len(stars[1])):
        return [(step.caption, "dim")]
    heading = _ARROWS.index(arrows[0])
    (dx, dy), (x, y) = DIRECTIONS[heading], (stars[1][0] - stars[0][0]).tolist()
    ahead, right = round((x * dx + y * dy) / per_cell), round((y * dx - x * dy) / per_cell)
    aside = f"{abs(right)} {'right' if right > 0 else 'left'}" if right else "in line"
    place = f"* {abs(ahead)} {'ahead' if ahead >= 0 else 'back'}, {aside}"
    outcome = step.caption.rpartition(": ")[2]
    for quarter, side in ((1, "right"), (3, "left")):
        outcome = outcome.replace(DIRECTION_NAMES[(heading + turns + quarter) % 4], side)
    return [(place, "white"), (outcome[0].upper() + outcome[1:], "dim")]


def _unpeopled(steps: list[BuildStep]) -> list[BuildStep]:
    """Stop where the start is placed. What stands in the cave is no part of the lesson."""
    return steps[: next((n for n, step in enumerate(steps) if ord("S") in step.marks[:, 3]), len(steps))]


def _turned_back(steps: list[BuildStep], turns: int) -> list[BuildStep]:
    """Undo a cave's turn, so that its rooms stay where they were and can be compared."""
    pivot = next((n for n, step in enumerate(steps) if step.caption == TURNED), len(steps))
    later = steps[pivot:]
    for _ in range(turns):
        later = [_quarter_back(step) for step in later]
    if not later:
        return steps
    # The steps on either side of the turn show the same pieces.
    across, down = np.subtract(steps[pivot - 1].origin, later[0].origin).tolist()
    return steps[:pivot] + [
        replace(
            step, origin=moved(step.origin, (across, down)), marks=step.marks + np.array((across, down, 0, 0))
        )
        for step in later[1:]
    ]


def _quarter_back(step: BuildStep) -> BuildStep:
    (left, top), (x, y, role, glyph) = step.origin, step.marks.T
    arrows = np.select([glyph == arrow for arrow in _ARROWS], np.roll(_ARROWS, 1).tolist(), glyph)
    marks = np.column_stack((y, -x, role, arrows))
    return BuildStep(step.caption, np.rot90(step.tiles), (top, 1 - left - step.tiles.shape[1]), marks)
