"""The pieces that caves are made of. X grows to the east and Z to the south, in cells or in units."""

from dataclasses import dataclass, field
from typing import Final, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64

from game.core.terrain import Tiles
from game.mapgen.canvas import open_box
from game.mapgen.cave.basics.arithmetic import f32
from game.mapgen.cave.basics.stream import Leap

CELL: Final = 170.0  # Units to a cell.

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3

CAP: Final = 0
ROOM: Final = 1
CORRIDOR: Final = 2
KIND_NAMES: Final = ("cap", "room", "corridor")

# What a spot is for.
EASY: Final = 0
HARD: Final = 1
TREASURE: Final = 2
EXIT: Final = 4
SEAM: Final = 5
PLANT: Final = 6
START: Final = 7
SPECIAL: Final = 8
CENTRE: Final = 9
GROUP_NAMES: Final = (
    "easy", "hard", "treasure", "unused", "exit", "seam", "plant", "start", "special", "dweller",
)  # fmt: skip

# Limits, far above real use.
MAX_PIECES: Final = 500
MAX_PIECE_SIDE: Final = 64
MAX_CONNECTORS: Final = 64
MAX_SPOTS: Final = 1000


def opposite(side: i64) -> i64:
    return side ^ 2


def step_x(side: i64) -> i64:
    return i64(side == EAST) - i64(side == WEST)


def step_z(side: i64) -> i64:
    return i64(side == SOUTH) - i64(side == NORTH)


@final
class Link:
    """The way across a piece to another of its connectors. A guarded one passes its creatures."""

    def __init__(self, far: i64, distance: float, guarded: bool) -> None:
        self.far: Final = far
        self.distance: Final = distance
        self.guarded: Final = guarded
        self.cost: Final[i64] = int(f32(distance)) // 10


@final
class Connector:
    """An opening, `offset` cells from the west or north end of a side of a `width` by `height` piece."""

    def __init__(self, side: i64, offset: i64, width: i64, height: i64, links: list[Link]) -> None:
        self.side: Final = side
        self.offset: Final = offset
        self.links: Final = vec[Link](links)
        # Its coordinate is the end of its edge with the smaller X or Z. Turning a piece does not
        # carry that end along, which is why a cave's corridors depend on the way that it faces.
        x: i64 = width if side == EAST else 0 if side == WEST else offset
        z: i64 = height if side == SOUTH else 0 if side == NORTH else offset
        self.x: Final = x
        self.z: Final = z
        # The cell of its own piece that it opens, and the one outside.
        cell_x = x - 1 if side == EAST else x
        cell_z = z - 1 if side == SOUTH else z
        self.cell_x: Final = cell_x
        self.cell_z: Final = cell_z
        self.front_x: Final = cell_x + step_x(side)
        self.front_z: Final = cell_z + step_z(side)

    def turned(self, width: i64, height: i64) -> "Connector":
        """Return this after a quarter turn clockwise of its `width` by `height` piece."""
        offset = height - 1 - self.offset if self.side & 1 else self.offset
        return Connector((self.side + 1) & 3, offset, height, width, list(self.links))


@final
class Spot:
    """A place for something, in units from its piece's centre. A pack spreads over its radius."""

    def __init__(
        self, group: i64, x: float, y: float, z: float, radius: float = 0.0, least: i64 = 1, most: i64 = 1
    ) -> None:
        self.group: Final = group
        self.x: Final = f32(x)
        self.y: Final = f32(y)
        self.z: Final = f32(z)
        self.radius: Final = f32(radius)
        self.least: Final = least
        self.most: Final = most

    def turned(self) -> "Spot":
        return Spot(self.group, -self.z, self.y, self.x, self.radius, self.least, self.most)


@final
class Waypoint:
    """A point on the routes along which things are carried, in units from its piece's centre."""

    def __init__(self, x: float, y: float, z: float, radius: float, links: list[int]) -> None:
        self.x: Final = f32(x)
        self.y: Final = f32(y)
        self.z: Final = f32(z)
        self.radius: Final = f32(radius)
        self.links: Final = vec[i64](links)  # One way, to other waypoints of the piece.

    def turned(self) -> "Waypoint":
        return Waypoint(-self.z, self.y, self.x, self.radius, [int(link) for link in self.links])


@dataclass(frozen=True, eq=False)
class Piece:
    """A piece as a kit or a file gives it. An alcove is a cap that can hold something."""

    name: str
    kind: int
    alcove: bool
    width: int
    height: int
    connectors: list[Connector]
    spots: list[Spot]
    picture: Tiles
    niche: bool = False  # Its centre can hold a treasure, although it is a corridor.
    waypoints: list[Waypoint] = field(default_factory=list)
    doorways: list[int] = field(default_factory=list)  # Each connector's waypoint, if there are any.


def has_detours(piece: Piece) -> bool:
    """Can two links in a row ever be a better way across a piece than one?"""
    for near, connector in enumerate(piece.connectors):
        direct = {link.far: link for link in connector.links}
        for first in connector.links:
            for second in piece.connectors[first.far].links:
                link = direct.get(second.far)
                if second.far != near and (
                    link is None
                    or link.cost > first.cost + second.cost
                    or (link.guarded and not (first.guarded or second.guarded))
                ):
                    return True
    return False


@final
class Shape:
    """A piece at one of its four turns, with what the generator asks of it worked out once."""

    def __init__(self, piece: Piece, number: i64, family: i64, detours: bool) -> None:
        turns = number & 3
        width, height, connectors, spots = piece.width, piece.height, piece.connectors, piece.spots
        waypoints = piece.waypoints
        for _ in range(turns):
            waypoints = [waypoint.turned() for waypoint in waypoints]
            connectors = [connector.turned(width, height) for connector in connectors]
            spots = [spot.turned() for spot in spots]
            width, height = height, width
        if piece.alcove or piece.kind == CORRIDOR:
            spots = [*spots, Spot(CENTRE, 0.0, 0.0, 0.0)]
        groups: list[list[Spot]] = [[] for _ in range(10)]
        for spot in spots:
            groups[spot.group].append(spot)
        in_a_row: list[Spot] = []
        first_spots = vec[i64]([0] * 11)
        for group in range(10):
            in_a_row += groups[group]
            first_spots[group + 1] = len(in_a_row)
        # For each cell, row by row, a bit for each side on which it has a connector.
        openings = vec[i64]([0] * (width * height))
        for connector in connectors:
            openings[connector.cell_z * width + connector.cell_x] |= 1 << connector.side

        self.piece: Final = piece
        self.picture: Final = np.ascontiguousarray(np.rot90(piece.picture, -turns))
        self.rows: Final[list[bytes]] = [row.tobytes() for row in self.picture]
        self.open_box: Final = open_box(b"".join(self.rows), len(self.rows[0]))
        self.name: Final = piece.name
        self.number: Final = number  # Four times its piece's place in the floor, plus its turns.
        self.family: Final = family  # The place of the first piece with its name.
        self.kind: Final[i64] = piece.kind
        self.alcove: Final = piece.alcove
        self.niche: Final = piece.alcove or piece.niche  # Its centre can hold a treasure.
        self.turns: Final = turns
        self.width: Final[i64] = width
        self.height: Final[i64] = height
        self.connectors: Final = vec[Connector](connectors)
        self.degree: Final[i64] = len(connectors)
        self.openings: Final = openings
        self.has_detours: Final = detours
        self.sides: Final[i64] = sum({1 << int(each.side) for each in connectors})  # A bit for each.
        self.facing: Final = vec[vec[Connector]](
            [vec[Connector]([each for each in connectors if each.side == side]) for side in range(4)]
        )
        self.spots: Final = vec[vec[Spot]]([vec[Spot](each) for each in groups])
        self.all_spots: Final = vec[Spot](in_a_row)  # Each group begins at its `first_spots`.
        self.first_spots: Final = first_spots
        # How far its spots lie from its centre, on either axis.
        self.spread: Final = max([0.0, *[max(abs(spot.x), abs(spot.z)) for spot in spots]])
        self.waypoints: Final = vec[Waypoint](waypoints)
        self.doorways: Final = vec[i64](piece.doorways)
        # Every link of its waypoints, in their order. A head of -1 - n is the waypoint beyond connector n.
        ways: list[tuple[int, int]] = []
        for tail, waypoint in enumerate(waypoints):
            ways += [(tail, int(head)) for head in waypoint.links]
            ways += [(tail, -1 - number) for number, doorway in enumerate(piece.doorways) if doorway == tail]
        self.tails: Final = vec[i64]([way[0] for way in ways])
        self.heads: Final = vec[i64]([way[1] for way in ways])
        self.shuffle: Final = Leap(len(connectors))  # The draws that a try spends.
        two_way = piece.kind == CORRIDOR and len(connectors) == 2
        self.hallway: Final = two_way and width == height == 1
        straight = two_way and connectors[0].side == NORTH and connectors[1].side == SOUTH and width == 1
        self.straight: Final[i64] = height if straight else 0  # Its length, if it runs north to south.
