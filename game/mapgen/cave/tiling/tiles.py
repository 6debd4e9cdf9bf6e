"""From pieces in cells to a map in tiles."""

from collections.abc import Iterable

import numpy as np

from game.core.geometry import Pos
from game.core.terrain import WALL, Tiles
from game.mapgen.cave.basics.pieces import EAST, SOUTH, Connector
from game.mapgen.cave.building.site import Mouth, Placed
from game.mapgen.cave.cave import Cave


def draw(pieces: Iterable[Placed], per_cell: int) -> tuple[Tiles, Pos]:
    """Return the pieces as tiles, and where the top left one lies. Nothing is added or mended."""
    pictures = [(int(piece.x) * per_cell, int(piece.z) * per_cell, piece.shape.rows) for piece in pieces]
    left, top = min([x for x, _, _ in pictures]), min([y for _, y, _ in pictures])
    width = max([x + len(rows[0]) for x, _, rows in pictures]) - left
    height = max([y + len(rows) for _, y, rows in pictures]) - top
    flat = bytearray(width * height)
    for x, y, rows in pictures:
        place = (y - top) * width + x - left
        for row in rows:
            flat[place : place + len(row)] = row
            place += width
    return np.ndarray((height, width), np.uint8, flat), (left, top)


def open_extent(cave: Cave) -> tuple[int, int]:
    """Return the width and height of a cave's open ground, without drawing it."""
    per_cell: int = cave.floor.plan.tiles_per_cell
    west = north = int(cave.span) * per_cell
    east = south = 0
    for piece in cave.pieces:
        x, y = int(piece.x) * per_cell, int(piece.z) * per_cell
        left, top, right, bottom = piece.shape.open_box
        if left < right:
            west, north = min(west, x + left), min(north, y + top)
            east, south = max(east, x + right), max(south, y + bottom)
    return east - west, south - north


def area_of(piece: Placed, per_cell: int) -> tuple[slice, slice]:
    """Return the rows and the columns of tiles that a piece covers."""
    x, y = piece.x * per_cell, piece.z * per_cell
    return slice(y, y + piece.shape.height * per_cell), slice(x, x + piece.shape.width * per_cell)


def edge_tiles(connector: Connector, per_cell: int) -> list[Pos]:
    """Return the tiles of its piece along a connector's cell edge, starting from its coordinate."""
    x = connector.x * per_cell - (connector.side == EAST)
    y = connector.z * per_cell - (connector.side == SOUTH)
    return [(x, y + along) if connector.side % 2 else (x + along, y) for along in range(per_cell)]


def mouth_edge(mouth: Mouth, per_cell: int) -> list[Pos]:
    """Return `edge_tiles` as they lie on the map."""
    left, top = mouth.piece.x * per_cell, mouth.piece.z * per_cell
    return [(left + x, top + y) for x, y in edge_tiles(mouth.connector, per_cell)]


def seam_tiles(mouth: Mouth, other: Mouth, tiles: Tiles, per_cell: int) -> list[Pos]:
    """Return the narrower of a seam's two openings, middle first. Every way across it uses one of these."""
    edges = [mouth_edge(mouth, per_cell), mouth_edge(other, per_cell)]
    outward = sorted(range(per_cell), key=lambda along: abs(along - per_cell // 2))
    openings = [[edge[along] for along in outward if tiles[edge[along][::-1]] != WALL] for edge in edges]
    return min(openings, key=len)
