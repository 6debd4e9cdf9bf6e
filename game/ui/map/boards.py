"""A board laid over the map: as heat, and as numbers."""

from functools import lru_cache

import numpy as np

from game.boards.flood import UNREACHED, Board
from game.core.terrain import Mask, Tiles
from game.ui.map.picture import Picture
from game.ui.style import Style

_SHADES = 64
_HEAT_STOPS = 5


def draw_heat(
    picture: Picture, board: Board, shown: Mask, style: Style, span: int | None = None, stretch: bool = True
) -> None:
    """Colour the `shown` tiles of the whole map by value: hot at the board's foot, cold `span` above it.

    With `stretch`, values that fall short of the span still run all the way to cold.
    """
    everywhere = shown & (board.values != UNREACHED)
    if not everywhere.any():
        return
    values = board.values[everywhere]
    lowest = int(values.min())
    if stretch or not span:
        span = max(1, min(span or UNREACHED, int(values.max()) - lowest))
    cells = everywhere[picture.frame]
    shade = (board.values[picture.frame][cells].astype(np.int64) - lowest) * (_SHADES - 1) // span
    picture.back[cells] = _ramp(style).take(shade, axis=0, mode="clip")
    picture.fore[cells] = np.maximum(picture.fore[cells], 170)


def draw_numbers(picture: Picture, board: Board, shown: Mask, style: Style) -> Mask:
    """Write each value on its tile, whole and signed. Return which of the picture's tiles had room for it.

    A value that is too long for its tile is left to the heat, since any part of it would be another number.
    """
    values, columns = board.values[picture.frame], picture.camera.zoom
    cells: Mask = shown[picture.frame] & (values != UNREACHED)
    cells &= (values < 10**columns) & (values > -(10 ** (columns - 1)))
    picture.write(cells, values[cells])
    # Alternate shades part one tile's digits from the next one's.
    picture.fore[cells] = np.where(values[cells][:, None] % 2, (*style["grey"], 255), (*style["white"], 255))
    return cells


def draw_race(picture: Picture, ahead: Mask, walkable: Mask, bare: Mask, style: Style) -> None:
    """Tint where the hero gets first, and cross out the `bare` ground where a hunter does."""
    lost = (walkable & ~ahead)[picture.frame]
    picture.back[ahead[picture.frame]] = (*style["safe"], 255)
    picture.fore[ahead[picture.frame]] = np.maximum(picture.fore[ahead[picture.frame]], 170)
    picture.glyphs[lost & bare[picture.frame]] = ord(style.glyph("×", "-"))
    picture.fore[lost & bare[picture.frame]] = (*style["bad"], 255)


@lru_cache(maxsize=4)
def _ramp(style: Style) -> Tiles:
    stops = np.array([(*style[f"heat{stop}"], 255) for stop in range(_HEAT_STOPS)])
    along = np.linspace(0, 1, _SHADES) ** 0.7 * (_HEAT_STOPS - 1)  # The steps near a goal matter most.
    channels = [np.interp(along, np.arange(_HEAT_STOPS), stops[:, channel]) for channel in range(4)]
    return np.stack(channels, axis=1).astype(np.uint8)
