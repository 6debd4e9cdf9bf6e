"""From pieces in cells to a map in tiles."""

from collections.abc import Iterable

import numpy as np

from game.core.geometry import Pos
from game.core.terrain import WALL, Tiles
from game.mapgen.cave.pieces import EAST, SOUTH, Connector
from game.mapgen.cave.site import Mouth, Placed


def draw(pieces: Iterable[Placed], per_cell: int) -> tuple[Tiles, Pos]:
    """Return the pieces as tiles, and where the top left one lies. Nothing is added or mended."""
    pictures = [(piece.x * per_cell, piece.z * per_cell, piece.shape.picture) for piece in pieces]
    left, top = min(x for x, _, _ in pictures), min(y for _, y, _ in pictures)
    right = max(x + picture.shape[1] for x, _, picture in pictures)
    bottom = max(y + picture.shape[0] for _, y, picture in pictures)
    tiles = np.zeros((bottom - top, right - left), dtype=np.uint8)
    for x, y, picture in pictures:
        height, width = picture.shape
        tiles[y - top : y - top + height, x - left : x - left + width] = picture
    return tiles, (left, top)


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
