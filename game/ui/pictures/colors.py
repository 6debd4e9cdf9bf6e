"""The colour of the ground in a picture: by terrain, or by distance from the start."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.boards.flood import UNREACHED
from game.core.terrain import DOOR, FLOOR, GATE, GRASS, NAMES, ROAD, WALL, WATER, Mask, Tiles
from game.ui.pictures.picture import Picture
from game.ui.style import Rgb

Palette: TypeAlias = dict[str, Rgb]

# Each kind's palette colour, and how much of it shows. All are dimmed, so that signs stand out.
_GROUND: Final = {
    WALL: ("wall", 0.3),
    FLOOR: ("floor", 0.66),
    ROAD: ("road", 0.68),
    DOOR: ("door", 0.85),
    GATE: ("door", 0.7),
    WATER: ("water", 0.65),
    GRASS: ("grass", 0.6),
}
_HEAT_STOPS: Final = ("heat0", "heat1", "heat2", "heat3", "heat4")
_HEAT_LEVELS: Final = 64
_ROCK: Final = len(NAMES)  # Wall that touches no open ground.
_LIT_WALL: Final = _ROCK + 1  # Beside a heat map, whose far end is dark.
_MARKED: Final = _LIT_WALL + 1  # Marked wall, and after it marked ground.
_FIRST_HEAT: Final = _MARKED + 2


def terrain_role(kind: int) -> str:
    return _GROUND.get(kind, _GROUND[FLOOR])[0]


def terrain_color(kind: int, palette: Palette) -> Rgb:
    role, strength = _GROUND.get(kind, _GROUND[FLOOR])
    return _blend(palette["back"], palette[role], strength)


def terrain_legend(picture: Picture, palette: Palette) -> list[tuple[Rgb, str]]:
    kinds = [(terrain_color(kind, palette), NAMES[kind]) for kind in _GROUND if (picture.tiles == kind).any()]
    return kinds + ([(_marks(palette)[1], picture.marked[1])] if picture.marked else [])


def _marks(palette: Palette) -> list[Rgb]:
    return [_blend(palette["back"], palette["bad"], share) for share in (0.3, 0.75)]


def heat_ramp(palette: Palette) -> list[Rgb]:
    """Return the colours from the start outward."""
    ramp = []
    for level in range(_HEAT_LEVELS):
        stop, share = divmod(level * (len(_HEAT_STOPS) - 1) / _HEAT_LEVELS, 1)
        ramp.append(_blend(palette[_HEAT_STOPS[int(stop)]], palette[_HEAT_STOPS[int(stop) + 1]], share))
    return ramp


def shades(picture: Picture, heat: bool) -> Tiles:
    """Return for each tile its index in `shade_colors`."""
    index = picture.tiles.copy()
    index[index >= _ROCK] = FLOOR  # The terrain that an edition or a mod adds is drawn as a sign.
    index[~_grown(picture.tiles != WALL)] = _ROCK
    if heat:
        index[index == WALL] = _LIT_WALL
        reached = picture.distances != UNREACHED
        levels = picture.distances[reached] * (_HEAT_LEVELS - 1) // max(picture.farthest, 1)
        index[reached] = _FIRST_HEAT + levels
    if picture.marked:
        index[picture.marked[0]] = _MARKED + (picture.tiles != WALL)[picture.marked[0]]
    return index


def shade_colors(palette: Palette) -> list[Rgb]:
    terrain = [terrain_color(kind, palette) for kind in range(_ROCK)]
    return [*terrain, palette["back"], palette["wall"], *_marks(palette), *heat_ramp(palette)]


def ground_pixels(picture: Picture, palette: Palette, heat: bool) -> NDArray[np.uint8]:
    """Return the ground at a pixel a tile."""
    return np.array(shade_colors(palette), dtype=np.uint8)[shades(picture, heat)]


def _grown(mask: Mask) -> Mask:
    rimmed = np.pad(mask, 1)
    across = rimmed[:, :-2] | rimmed[:, 1:-1] | rimmed[:, 2:]
    return across[:-2] | across[1:-1] | across[2:]


def _blend(a: Rgb, b: Rgb, share: float) -> Rgb:
    red, green, blue = (round(low + (high - low) * share) for low, high in zip(a, b, strict=True))
    return red, green, blue
