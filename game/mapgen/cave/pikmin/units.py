"""Piece lists, and each piece's spots and water. The files hold no outline, so pieces are drawn plain."""

from pathlib import Path
from typing import Final

import numpy as np

from game.core import terrain
from game.core.errors import InputError, quoted
from game.core.terrain import Tiles
from game.mapgen.cave.basics import pieces
from game.mapgen.cave.basics.pieces import CELL, Connector, Link, Piece, Spot, Waypoint
from game.mapgen.cave.pikmin.folder import DataFolder
from game.mapgen.cave.pikmin.tokens import Tokens
from game.mapgen.cave.tiling.tiles import edge_tiles

TILES_PER_CELL: Final = 5

_SPOT_GROUPS: Final = (
    pieces.EASY, pieces.HARD, pieces.TREASURE, pieces.EXIT, pieces.PLANT, pieces.START, pieces.SPECIAL,
)  # fmt: skip


def read_pieces(path: Path, folder: DataFolder) -> list[Piece]:
    tokens = folder.read(path)
    listed = [
        _piece(tokens, folder) for _ in range(tokens.whole("the count of pieces", 1, pieces.MAX_PIECES))
    ]
    outlines: dict[str, object] = {}
    for piece in listed:
        outline = piece.kind, piece.width, piece.height, [(c.side, c.offset) for c in piece.connectors]
        if outlines.setdefault(piece.name, outline) != outline:
            raise InputError(f"{tokens.name}: two different pieces are named {quoted(piece.name)}")
    starts = [p for p in listed if p.kind == pieces.ROOM and any(s.group == pieces.START for s in p.spots)]
    if not starts:
        raise InputError(f"{tokens.name}: no start room; no room's layout.txt is there with a group 7 spot")
    if all(room.connectors for room in starts) and not any(len(p.connectors) == 1 for p in listed):
        raise InputError(f"{tokens.name}: no cap to close a connector with; add a piece of kind 0")
    return listed


def _piece(tokens: Tokens, folder: DataFolder) -> Piece:
    tokens.open("a piece")
    tokens.word("a piece's version")
    name = tokens.word("a piece's name")
    of = f"of {quoted(name)}"
    width = tokens.whole(f"the width {of}", 1, pieces.MAX_PIECE_SIDE)
    height = tokens.whole(f"the height {of}", 1, pieces.MAX_PIECE_SIDE)
    kind = tokens.whole(f"the kind {of}", 0, 2)
    tokens.word(f"a flag {of}")
    tokens.word(f"a flag {of}")
    count = tokens.whole(f"the count of connectors {of}", int(kind != pieces.ROOM), pieces.MAX_CONNECTORS)
    connectors: list[Connector] = []
    doorways = []
    for index in range(count):
        tokens.word(f"connector {index} {of}")
        side = tokens.whole(f"the side of connector {index} {of}", 0, 3)
        offset = tokens.whole(f"the offset of connector {index} {of}", -999, 999)
        if not 0 <= offset < (height if side % 2 else width):
            raise tokens.error(f"connector {index} {of} is not on an edge: offset {offset} is off the piece")
        if any((other.side, other.offset) == (side, offset) for other in connectors):
            raise tokens.error(f"connector {index} {of} is in the same place as another")
        doorways.append(tokens.whole(f"the waypoint of connector {index} {of}", -9999, 9999))
        links = [
            _link(tokens, of, count)
            for _ in range(tokens.whole(f"the count of links {of}", 0, pieces.MAX_CONNECTORS))
        ]
        connectors.append(Connector(side, offset, width, height, links))
    picture = _plain_picture(kind, width, height, connectors)
    _pour_water(picture, folder.piece_file(name, "waterbox.txt"))
    spots = _spots(folder.piece_file(name, "layout.txt"))
    waypoints = _waypoints(folder.piece_file(name, "route.txt"))
    if not all(0 <= doorway < len(waypoints) for doorway in doorways):
        waypoints = []  # Routes that do not reach a connector are of no use, but the piece still is.
    alcove, niche = (name.startswith("item") and kind == each for each in (pieces.CAP, pieces.CORRIDOR))
    return Piece(name, kind, alcove, width, height, connectors, spots, picture, niche, waypoints, doorways)


def _link(tokens: Tokens, of: str, connectors: int) -> Link:
    distance = tokens.number(f"a link's distance {of}", 0)
    far = tokens.whole(f"a link's other connector {of}", 0, connectors - 1)
    return Link(far, distance, bool(tokens.whole(f"a link's guarded flag {of}", 0, 1)))


def _waypoints(tokens: Tokens | None) -> list[Waypoint]:
    if tokens is None or not tokens.peek():
        return []
    waypoints = []
    count = tokens.whole("the count of waypoints", 0, pieces.MAX_SPOTS)
    for _ in range(count):
        tokens.open("a waypoint")
        tokens.word("a waypoint's index")
        links = [
            tokens.whole("a waypoint's link", 0, count - 1)
            for _ in range(tokens.whole("the count of a waypoint's links", 0, pieces.MAX_SPOTS))
        ]
        x, y, z, radius = (tokens.number(f"a waypoint's {part}") for part in ("x", "y", "z", "radius"))
        waypoints.append(Waypoint(x, y, z, radius, links))
    return waypoints


def _spots(tokens: Tokens | None) -> list[Spot]:
    if tokens is None or not tokens.peek():
        return []
    spots = []
    for _ in range(tokens.whole("the count of spots", 0, pieces.MAX_SPOTS)):
        tokens.open("a spot")
        group = tokens.whole("a spot's group", 0, 999)
        x, y, z, _, radius = (
            tokens.number(f"a spot's {part}") for part in ("x", "y", "z", "angle", "radius")
        )
        least, most = tokens.whole("a spot's min", 0, 999), tokens.whole("a spot's max", 0, 999)
        if group in _SPOT_GROUPS:
            spots.append(Spot(group, x, y, z, radius, least, most))
    return spots


def _plain_picture(kind: int, width: int, height: int, connectors: list[Connector]) -> Tiles:
    ground = terrain.ROAD if kind == pieces.CORRIDOR else terrain.FLOOR
    picture = np.zeros((height * TILES_PER_CELL, width * TILES_PER_CELL), dtype=np.uint8)
    picture[1:-1, 1:-1] = ground
    for connector in connectors:
        for x, y in edge_tiles(connector, TILES_PER_CELL)[1:-1]:
            picture[y, x] = ground
    return picture


def _pour_water(picture: Tiles, tokens: Tokens | None) -> None:
    if tokens is None or not tokens.peek():
        return
    tokens.word("the type of water")
    tokens.open("the boxes of water")
    # The middle of each row and column of tiles, in units from the piece's centre.
    zs, xs = ((np.arange(tiles) - (tiles - 1) / 2) * CELL / TILES_PER_CELL for tiles in picture.shape)
    for _ in range(tokens.whole("the count of boxes", 0, pieces.MAX_SPOTS)):
        x1, _, z1, x2, _, z2 = (tokens.number("a corner of a box") for _ in range(6))
        inside = np.outer(
            (zs >= min(z1, z2)) & (zs <= max(z1, z2)), (xs >= min(x1, x2)) & (xs <= max(x1, x2))
        )
        picture[inside & (picture != terrain.WALL)] = terrain.WATER
