"""Step two: give each block a room or a crossroads."""

from mypy_extensions import i64

from game.core.rng import Rng
from game.mapgen.rooms.block import MARGIN, Block, Bounds, Box


def furnish(areas: list[Box], bounds: Bounds, rng: Rng) -> list[Block]:
    rooms: i64 = 0
    for _ in areas:
        if rng.below(10) >= bounds.cross_road_ratio:
            rooms += 1
    lone = len(areas) == 1
    rooms = 1 if lone else min(max(rooms, bounds.min_room_count), bounds.max_room_count)

    blocks: list[Block] = []
    for area in areas:
        # Selection sampling: exactly `rooms` blocks are chosen, each as likely as any other.
        has_room = rng.below(len(areas) - len(blocks)) < rooms
        width: i64 = 1
        height: i64 = 1
        if has_room:
            rooms -= 1
            width = _room_side(area.width, bounds, lone, rng)
            height = _room_side(area.height, bounds, lone, rng)
        x = area.x + 1 + rng.between(0, area.width - MARGIN - width)
        y = area.y + 1 + rng.between(0, area.height - MARGIN - height)
        blocks.append(Block(area, Box(x, y, width, height), has_room))
    return blocks


def _room_side(block_side: i64, bounds: Bounds, lone: bool, rng: Rng) -> i64:
    longest = min(block_side - MARGIN, bounds.max_room_size)
    # The room of a lone block is a hall.
    shortest = max(bounds.min_room_size, longest - longest // 4) if lone else bounds.min_room_size
    return rng.between(shortest, longest)
