"""A cave's four facings, drawn with their rooms lined up, so that north is what moves."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from game.core.geometry import Pos
from game.mapgen.cave.basics.pieces import CAP, EAST
from game.mapgen.cave.facings import Facing, room_letter
from game.mapgen.cave.layout import CaveLayout
from game.mapgen.cave.tiling.tiles import area_of
from game.mapgen.layout import Thing
from game.ui.pictures.picture import Picture

_NORTHS: Final = ("north ^", "north <", "north v", "north >")
_LINES: Final = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # By a bit for each open side, clockwise from the top.
_GAP: Final = 3


def title(turns: int) -> str:
    return f"turned {turns}, {_NORTHS[turns]}"


def lined_up(layouts: Sequence[CaveLayout], routes: Sequence[Sequence[Pos]]) -> list[Picture]:
    """Return four pictures of one size, with a letter in each room and nothing of the population."""
    per_cell = layouts[0].cave.floor.plan.tiles_per_cell
    facings = [Facing(layout.cave, turns) for turns, layout in enumerate(layouts)]
    corners = np.array(
        [
            [facing.back(at, per_cell) for at in ((0, 0), (layout.width - 1, layout.height - 1))]
            for facing, layout in zip(facings, layouts, strict=True)
        ]
    )
    left, top = corners.min(axis=(0, 1)).tolist()
    right, bottom = corners.max(axis=(0, 1)).tolist()

    def moved(facing: Facing, at: Pos) -> Pos:
        x, y = facing.back(at, per_cell)
        return x - left, y - top

    pictures = []
    for facing, layout, route, own in zip(facings, layouts, routes, corners, strict=True):
        turned = np.rot90(layout.tiles, facing.turns)
        x, y = own.min(axis=0) - (left, top)
        tiles = np.zeros((bottom + 1 - top, right + 1 - left), dtype=np.uint8)
        tiles[y : y + turned.shape[0], x : x + turned.shape[1]] = turned
        labels = []
        for number, room in enumerate(facing.rooms):
            rows, columns = area_of(room, per_cell)
            ends = (
                moved(facing, (columns.start, rows.start)),
                moved(facing, (columns.stop - 1, rows.stop - 1)),
            )
            middle = (ends[0][0] + ends[1][0]) // 2, (ends[0][1] + ends[1][1]) // 2
            labels.append(Thing("label", f"{room_letter(number)[-1]} {room.shape.name}", middle))
        start, goal = moved(facing, layout.start), moved(facing, layout.goal)
        way = [moved(facing, at) for at in route]
        facts: dict[str, int | float] = {"route": len(way) - 1} if way else {}
        pictures.append(Picture(title(facing.turns), tiles, start, goal, way, labels, facts))
    return pictures


def plans(layouts: Sequence[CaveLayout]) -> list[list[str]]:
    """Return four sketches at two columns to a cell: rooms as letters, corridors as lines, caps as dots."""
    sketches = [_sketch(Facing(layout.cave, turns)) for turns, layout in enumerate(layouts)]
    xs, ys = zip(*(at for sketch in sketches for at in sketch), strict=True)
    return [
        [
            "".join(sketch.get((x, y), "  ") for x in range(min(xs), max(xs) + 1))[:-1]
            for y in range(min(ys), max(ys) + 1)
        ]
        for sketch in sketches
    ]


def _sketch(facing: Facing) -> dict[Pos, str]:
    sides: dict[Pos, int] = {}
    for mouth in facing.cave.mouths:
        at = facing.back((mouth.piece.x + mouth.connector.cell_x, mouth.piece.z + mouth.connector.cell_z))
        sides[at] = sides.get(at, 0) | 1 << facing.side(mouth)
    letters = {room.index: room_letter(number)[-1] for number, room in enumerate(facing.rooms)}
    sketch = {}
    for piece in facing.cave.pieces:
        cells = facing.cells(piece)
        for x, y in cells:
            around = (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)
            inner = sum(1 << side for side, at in enumerate(around) if at in cells)
            open_sides = sides.get((x, y), 0) | inner
            letter = letters.get(piece.index)
            glyph = letter or ("•" if piece.shape.kind == CAP else _LINES[open_sides])
            link = letter if letter and inner >> EAST & 1 else "─" if open_sides >> EAST & 1 else " "
            sketch[x, y] = glyph + link
    return sketch


def side_by_side(blocks: Sequence[Sequence[str]], width: int, columns: int | None) -> str:
    """Set four blocks of `width` under their titles: in one row, or as many as `columns` call for."""
    wide = max(width, len(title(0)))
    across = next((n for n in (4, 2) if columns is None or n * (wide + _GAP) - _GAP <= columns), 1)
    titled = [
        [title(turns).ljust(wide), *(row + " " * (wide - width) for row in block)]
        for turns, block in enumerate(blocks)
    ]
    bands = [zip(*titled[first : first + across], strict=True) for first in range(0, 4, across)]
    return "\n".join("".join((" " * _GAP).join(row).rstrip() + "\n" for row in band) for band in bands)
