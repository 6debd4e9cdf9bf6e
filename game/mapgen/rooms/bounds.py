"""From parameters to promises: defaults give way to given values, and real clashes are refused."""

from collections.abc import Mapping
from typing import Final

from game.core.errors import InputError
from game.core.geometry import MAX_SIDE
from game.mapgen.rooms.block import MARGIN, Bounds
from game.mapgen.rooms.capacity import capacity
from game.mapgen.settings import Settings, check_size

MIN_SIDE: Final = 5
_ANY: Final = 1_000_000  # No map holds more blocks, so as a bound this is none.
_RANGES: Final = {
    "min_block_size": (1, MAX_SIDE),
    "min_block_count": (0, _ANY),
    "max_block_count": (1, _ANY),
    "max_depth": (0, _ANY),
    "min_room_size": (1, MAX_SIDE),
    "max_room_size": (1, _ANY),
    "min_room_count": (0, _ANY),
    "max_room_count": (0, _ANY),
    "force_room_count": (0, _ANY),
    "cross_road_ratio": (0, 9),
}
PARAMETERS: Final = (*_RANGES, "loop_chance")

DEFAULT_ROOM_SIZE: Final = 4
DEFAULT_ROOM_COUNT: Final = 2
DEFAULT_CROSS_ROAD_RATIO: Final = 2
DEFAULT_LOOP_CHANCE: Final = 0.2


def read_bounds(size: tuple[int, int], settings: Mapping[str, str] | None) -> Bounds:
    check_size("rooms", size, MIN_SIDE)
    reader = Settings("rooms", settings, PARAMETERS)
    given = {name: value for name in _RANGES if (value := reader.whole(name, *_RANGES[name])) is not None}
    share = reader.share("loop_chance")
    loop_chance = DEFAULT_LOOP_CHANCE if share is None else share
    bounds = _settle(size, given, loop_chance)
    if bounds is None:
        raise _clash(size, given)
    return bounds


def _settle(size: tuple[int, int], given: dict[str, int], loop_chance: float = 0.0) -> Bounds | None:
    """Return the bounds nearest the defaults that keep every given value, or None if there are none."""
    forced = given.get("force_room_count")
    least_rooms = max(given.get("min_room_count", 0), forced or 0)
    most_rooms = min(given.get("max_room_count", _ANY), _ANY if forced is None else forced)
    most_blocks, depth = given.get("max_block_count", _ANY), given.get("max_depth", _ANY)
    largest_room = given.get("max_room_size", _ANY)
    # A start and a goal take two tiles, which a lone crossroads or a lone room of one tile has not.
    for_ends = 1 if most_rooms > 0 and largest_room > 1 else 2
    least_blocks = max(given.get("min_block_count", 1), least_rooms, for_ends)
    if least_rooms > most_rooms or least_blocks > most_blocks:
        return None

    for room_size in _room_sizes(given):
        block_size = max(given.get("min_block_size", 0), room_size + MARGIN)
        if room_size > largest_room or block_size > min(size):
            continue
        possible = min(capacity(size[0] // block_size, size[1] // block_size, depth), most_blocks)
        if possible < least_blocks:
            continue
        if "min_room_count" not in given:
            least_rooms = max(least_rooms, min(DEFAULT_ROOM_COUNT, most_rooms, possible))
        return Bounds(
            size,
            block_size,
            depth,
            (max(least_blocks, least_rooms), most_blocks),
            (room_size, largest_room),
            (least_rooms, most_rooms),
            given.get("cross_road_ratio", DEFAULT_CROSS_ROAD_RATIO),
            loop_chance,
        )
    return None


def _room_sizes(given: dict[str, int]) -> list[int]:
    """Return the least room sizes to try, best first: the default shrinks when it is in the way."""
    if "min_room_size" in given:
        return [given["min_room_size"]]
    fitting = max(1, given.get("min_block_size", _ANY) - MARGIN)
    return list(range(min(DEFAULT_ROOM_SIZE, fitting), 0, -1))


def _clash(size: tuple[int, int], given: dict[str, int]) -> InputError:
    """Name only the parameters that clash: leave out each one without which the rest still do."""
    for name in list(given):
        others = {other: value for other, value in given.items() if other != name}
        if _settle(size, others) is None:
            given = others
    names = " and ".join(f"{name}={value}" for name, value in given.items())
    if _settle((MAX_SIDE, MAX_SIDE), given) is None and len(given) > 1:
        return InputError(f"{names} cannot hold together; change one of them")
    block_size = max(given.get("min_block_size", 0), _room_sizes(given)[-1] + MARGIN)
    columns, rows = size[0] // block_size, size[1] // block_size
    most = capacity(columns, rows, given.get("max_depth", _ANY)) if columns and rows else 0
    return InputError(
        f"{names} cannot hold at size {size[0]}x{size[1]}, which has space for {most} "
        f"block{'' if most == 1 else 's'} of {block_size}x{block_size}; ask for less, or raise --size"
    )
