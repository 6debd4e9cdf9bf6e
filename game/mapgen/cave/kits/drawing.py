"""A piece from its ASCII drawing: ground, connectors, spots and the distances between connectors."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.core import terrain
from game.core.errors import InputError, quoted
from game.core.geometry import DIRECTION_NAMES, DIRECTIONS, Pos
from game.core.terrain import Tiles
from game.mapgen.cave.basics import pieces
from game.mapgen.cave.basics.pieces import CELL, Connector, Link, Piece, Spot
from game.mapgen.cave.tiling.tiles import edge_tiles
from game.mapgen.metrics import walking_ground

_GROUND: Final = {
    "#": terrain.WALL, ".": terrain.FLOOR, ",": terrain.ROAD, "~": terrain.WATER, '"': terrain.GRASS,
}  # fmt: skip
_SPOTS: Final = {
    "S": pieces.START, "G": pieces.EXIT, "e": pieces.EASY, "h": pieces.HARD,
    "x": pieces.SPECIAL, "t": pieces.TREASURE, "p": pieces.PLANT,
}  # fmt: skip
_CONNECTOR: Final = "+"


@dataclass(frozen=True)
class Scale:
    """What all the drawings of a kit share."""

    tiles_per_cell: int
    pack_radius: float  # In tiles.
    pack_size: tuple[int, int]


def read_drawing(name: str, section: str, drawing: str, scale: Scale) -> Piece:
    """Read a piece of the section "room", "corridor", "cap" or "alcove". Errors count from 1."""
    rows = [row.strip() for row in drawing.strip().split("\n")]
    per_cell = scale.tiles_per_cell
    _check_letters(rows, per_cell)
    kind = pieces.KIND_NAMES.index("cap" if section == "alcove" else section)
    width, height = len(rows[0]) // per_cell, len(rows) // per_cell
    picture = _ground(rows, terrain.ROAD if kind == pieces.CORRIDOR else terrain.FLOOR)
    openings = _openings(rows, width, height, per_cell)
    if kind == pieces.CAP and len(openings) != 1:
        raise InputError(f"it has {len(openings)} connectors; a cap or an alcove needs exactly one")
    if kind == pieces.CORRIDOR and len(openings) < 2:
        raise InputError("a corridor needs two connectors or more; draw each as + on its edge")
    if len(openings) > pieces.MAX_CONNECTORS:
        raise InputError(f"it has more than the limit of {pieces.MAX_CONNECTORS} connectors")
    spots = _spots(rows, scale)
    if not openings and not any(spot.group == pieces.START for spot in spots):
        raise InputError("it has no connector, so it can never be placed; draw one as + on its edge")
    links = _links(picture, [middle for _, _, middle in openings], CELL / per_cell)
    connectors = [
        Connector(side, offset, width, height, own)
        for (side, offset, _), own in zip(openings, links, strict=True)
    ]
    return Piece(name, kind, section == "alcove", width, height, connectors, spots, picture)


def _where(at: Pos) -> str:
    return f"row {at[1] + 1}, column {at[0] + 1}"


def _check_letters(rows: list[str], per_cell: int) -> None:
    width, height = len(rows[0]), len(rows)
    if not width:
        raise InputError("its drawing is empty")
    for y, row in enumerate(rows):
        if len(row) != width:
            raise InputError(f"row {y + 1} is {len(row)} tiles wide, but row 1 is {width}")
    if width % per_cell or height % per_cell:
        raise InputError(f"it is {width}x{height} tiles; each side must be a multiple of {per_cell}")
    if max(width, height) > pieces.MAX_PIECE_SIDE * per_cell:
        raise InputError(f"it is longer than the limit of {pieces.MAX_PIECE_SIDE} cells")
    known = {*_GROUND, *_SPOTS, _CONNECTOR}
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            edges = (x in (0, width - 1)) + (y in (0, height - 1))
            if letter not in known:
                legend = " ".join([*_GROUND, _CONNECTOR, *_SPOTS])
                raise InputError(f"{quoted(letter)} at {_where((x, y))} means nothing; draw with {legend}")
            if letter == _CONNECTOR and edges != 1:
                fault = "on a corner" if edges else "not on an edge"
                raise InputError(f"the connector at {_where((x, y))} is {fault}")
            if edges and letter not in "#+":
                raise InputError(f"{quoted(letter)} at {_where((x, y))} is on the edge, which takes # or +")


def _ground(rows: list[str], plain: int) -> Tiles:
    """Under a spot lies water or grass if that is on most sides of it, and otherwise plain ground."""
    ground = _GROUND | {".": plain}
    picture = np.array([[ground.get(letter, plain) for letter in row] for row in rows], dtype=np.uint8)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter in "ehxtp":
                around = [rows[y + dy][x + dx] for dx, dy in DIRECTIONS[:4]]
                for cover in '~"':
                    if 2 * around.count(cover) > 4 - around.count("#"):
                        picture[y, x] = ground[cover]
    return picture


def _openings(rows: list[str], width: int, height: int, per_cell: int) -> list[tuple[int, int, Pos]]:
    """Return each connector's side, offset and middle tile: north first, then east, south and west."""
    found = []
    for side in range(4):
        for offset in range(height if side % 2 else width):
            edge = edge_tiles(Connector(side, offset, width, height, []), per_cell)
            drawn = [(x, y) for x, y in edge if rows[y][x] == _CONNECTOR]
            middle = edge[per_cell // 2]
            if middle in drawn:
                found.append((side, offset, middle))
            elif drawn:
                raise InputError(
                    f"the {DIRECTION_NAMES[side]} connector at {_where(drawn[0])} is off centre; "
                    f"it must cover the middle of its cell, at {_where(middle)}"
                )
    return found


def _spots(rows: list[str], scale: Scale) -> list[Spot]:
    tile = CELL / scale.tiles_per_cell
    middle_x, middle_y = (len(rows[0]) - 1) / 2, (len(rows) - 1) / 2
    radius = scale.pack_radius * tile
    spots = [
        Spot(_SPOTS[letter], (x - middle_x) * tile, 0.0, (y - middle_y) * tile, radius, *scale.pack_size)
        for y, row in enumerate(rows)
        for x, letter in enumerate(row)
        if letter in _SPOTS
    ]
    if len(spots) > pieces.MAX_SPOTS:
        raise InputError(f"it has more than the limit of {pieces.MAX_SPOTS} spots")
    return spots


def _links(picture: Tiles, middles: list[Pos], tile: float) -> list[list[Link]]:
    """Walk from each connector to the others, which also shows that no ground is cut off."""
    ground = walking_ground(picture)
    ys, xs = np.nonzero(picture)
    origins = middles or [(int(xs[0]), int(ys[0]))]
    boards = [flood(ground, {origin: 0}) for origin in origins]
    for y, x in np.argwhere((picture != terrain.WALL) & (boards[0].values == UNREACHED))[:1].tolist():
        raise InputError(
            f"{_where((x, y))} is cut off from {_where(origins[0])}; join them by straight steps"
        )
    return [
        [Link(far, (board.at(end) + 1) * tile, True) for far, end in enumerate(middles) if far != near]
        for near, board in enumerate(boards[: len(middles)])
    ]
