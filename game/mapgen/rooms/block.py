"""A block of the division, and the bounds that every map keeps."""

from typing import Final, TypeAlias, final

from mypy_extensions import i64, mypyc_attr

from game.core.geometry import Pos

Rect: TypeAlias = tuple[int, int, int, int]  # x, y, width, height

MARGIN: Final = 3  # A wall on each side of a room, and the block's east or south edge for roads.
NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3


@final
class Bounds:
    """The parameters once defaults have given way. Any that reach here can be met together."""

    def __init__(
        self,
        size: tuple[int, int],
        block_size: int,
        depth: int,
        blocks: tuple[int, int],
        room_size: tuple[int, int],
        rooms: tuple[int, int],
        cross_road_ratio: int,
        loop_chance: float,
    ) -> None:
        self.width: i64 = size[0]
        self.height: i64 = size[1]
        self.min_block_size: i64 = block_size
        self.max_depth: i64 = depth
        self.min_block_count: i64 = blocks[0]
        self.max_block_count: i64 = blocks[1]
        self.min_room_size: i64 = room_size[0]
        self.max_room_size: i64 = room_size[1]
        self.min_room_count: i64 = rooms[0]
        self.max_room_count: i64 = rooms[1]
        self.cross_road_ratio: i64 = cross_road_ratio
        self.loop_chance = loop_chance


@final
@mypyc_attr(acyclic=True)
class Box:
    """A rectangle of tiles."""

    def __init__(self, x: i64, y: i64, width: i64, height: i64) -> None:
        self.x = x
        self.y = y
        self.width = width
        self.height = height

    def rect(self) -> Rect:
        return self.x, self.y, self.width, self.height


@final
@mypyc_attr(acyclic=True)
class Block:
    """A finished block. Its hub is its room, or the one tile of its crossroads."""

    def __init__(self, area: Box, hub: Box, has_room: bool) -> None:
        self.area = area
        self.hub = hub
        self.has_room = has_room
        # On each side, where the road out meets the common edge. All joins on a side share that road.
        self.crossings: list[Pos | None] = [None, None, None, None]
        self.joins: i64 = 0
