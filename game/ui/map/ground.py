"""Terrain under lamplight: solid walls, light that falls off, and memory in cold tones."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import Mask, Tiles
from game.engine.kinds import Catalog
from game.engine.land import Land
from game.engine.tables import UNKNOWN
from game.ui.map.picture import Picture
from game.ui.style import Rgb, Style, blend

# Few levels, because every cell that changes level must be sent to the terminal again.
DIMMEST, LIT, BRIGHTEST = 1, 3, 5  # Levels of light. 0 is ground that is only remembered.
_GRAINS = 4


def lamplight(picture: Picture, view: Mask, lit: Mask, lamp: Pos, radius: int) -> Tiles:
    """Return the level of light on each tile of the picture."""
    across = np.arange(picture.left - lamp[0], picture.left - lamp[0] + picture.width) ** 2
    down = np.arange(picture.top - lamp[1], picture.top - lamp[1] + picture.height) ** 2
    levels = _falloff(radius).take(down[:, None] + across, mode="clip")
    levels = np.maximum(levels, lit[picture.frame] * np.uint8(LIT))
    light: Tiles = levels * view[picture.frame]
    return light


def draw_ground(
    picture: Picture, land: Land, light: Tiles | int, style: Style, act: str, rocky: bool
) -> None:
    """Draw `land` at the given levels of light. `rocky` walls are a cave's, and others are built."""
    glyphs, fillers, entries = _shapes(land, style.ascii or style.colors == "none", style.ascii, rocky)
    fore, back = _colors(land.catalog, style, act)
    index = entries[picture.frame] + light
    picture.glyphs[:], picture.fillers[:] = glyphs[picture.frame], fillers[picture.frame]
    picture.fore, picture.back = fore.take(index, axis=0), back.take(index, axis=0)


@cache
def _falloff(radius: int) -> Tiles:
    """Return the level of light by squared distance."""
    share = np.sqrt(np.arange((radius + 2) ** 2)) / (radius + 0.5)
    levels: Tiles = np.clip(BRIGHTEST + 0.9 - share * (BRIGHTEST - 0.5), DIMMEST, BRIGHTEST).astype(np.uint8)
    return levels


@lru_cache(maxsize=8)
def _grain(shape: tuple[int, ...]) -> NDArray[np.int32]:
    """Return a fixed speckle. It comes from position alone, and never from the rules' random stream."""
    y, x = np.indices(shape)
    mixed = (x * 7919 + y * 104729 + x * y * 31) * 2654435761
    grain: NDArray[np.int32] = ((mixed >> 13) % _GRAINS).astype(np.int32)
    return grain


@lru_cache(maxsize=4)
def _shapes(land: Land, plain_walls: bool, plain: bool, rocky: bool) -> tuple[NDArray[np.int32], ...]:
    """Return each tile's glyph, the glyph of its second column, and its first row in the colour tables."""
    tiles, grain = land.tiles, _grain(land.tiles.shape)
    wall = tiles == tile.WALL
    open_ = np.zeros((land.height + 2, land.width + 2), dtype=np.bool_)
    open_[1:-1, 1:-1] = ~wall & (tiles != UNKNOWN)
    above = open_[:-1] | open_[1:]  # Row y is true where row y - 1 or y of the map is open.
    tall = above[:-1] | above[1:]
    face = wall & (tall[:, :-2] | tall[:, 1:-1] | tall[:, 2:])
    tiles = np.where(wall & ~face, UNKNOWN, tiles)
    glyphs, fillers = (table.take(tiles) for table in _glyph_tables(land.catalog, plain))
    if not plain_walls:  # Solid walls keep their shape when half seen, which lines and speckle do not.
        glyphs = np.where(face, ord("▓" if rocky else "█"), glyphs)
        fillers = np.where(face, glyphs, fillers)
    entries = (np.minimum(tiles, len(land.catalog.terrain)).astype(np.int32) * _GRAINS + grain) * (
        BRIGHTEST + 1
    )
    return glyphs, fillers, entries


@cache
def _glyph_tables(catalog: Catalog, plain: bool) -> NDArray[np.int32]:
    tables = np.full((2, UNKNOWN + 1), ord(" "), dtype=np.int32)
    for code, kind in enumerate(catalog.terrain):
        tables[0, code] = ord(kind.ascii if plain else kind.glyph)
        if code in (tile.WALL, tile.WATER, tile.GRASS, tile.GATE, tile.RAISED_WALL, tile.MUD):
            tables[1, code] = tables[0, code]
    return tables


@lru_cache(maxsize=8)
def _colors(catalog: Catalog, style: Style, act: str) -> tuple[Tiles, Tiles]:
    """Return foregrounds and backgrounds by terrain, grain and level of light. The unknown is last."""
    act = act if f"{act}_light" in style.palette else "cellars"  # A mod's own act has no colours.
    dark, glow = style["back"], style[f"{act}_light"]
    grounds = {
        tile.WATER: style["pool"],
        tile.FIRE: style["blaze"],
        tile.GRASS: blend(glow, style["grass"], 0.2),
    }
    fore, back = list[Rgb](), list[Rgb]()
    for code, kind in enumerate(catalog.terrain):
        stone = kind.color in ("wall", "floor", "road")
        ink = style[f"{act}_{'wall' if code == tile.WALL else 'floor'}"] if stone else style[kind.color]
        for grain in range(_GRAINS):
            faded = 0.15 if kind.dangerous or kind.machine or code == tile.STAIRS else 0.5
            fore.append(style["memory"] if stone else blend(ink, style["memory"], faded))
            back.append(
                blend(dark, ink if kind.hazard else style["pool"], 0.2 * (kind.hazard or code == tile.WATER))
            )
            rough = 0.05 * grain if code in (tile.WATER, tile.GRASS, tile.FIRE) else 0
            for level in range(DIMMEST, BRIGHTEST + 1):
                strength = 1.0 if code == tile.FIRE else level / BRIGHTEST
                floor = 0.45 if stone else 0.85  # What can hurt or help stays clear at the lamp's edge.
                fore.append(blend(dark, ink, floor + (1 - floor) * strength * (0.5 if stone else 1)))
                under = blend(dark, ink, 0.3) if kind.hazard else grounds.get(code, glow)
                back.append(blend(dark, under, 0.25 + 0.6 * strength - rough))
            if code == tile.WALL:  # A wall is a block of one colour, and dimmer than anything that moves.
                shades = [
                    blend(dark, ink, 0.3 + 0.04 * level + 0.01 * grain) for level in range(BRIGHTEST + 1)
                ]
                shades[0] = blend(dark, style["memory"], 0.62 + 0.02 * grain)
                fore[-len(shades) :] = shades
                back[-len(shades) :] = [blend(dark, shade, 0.8) for shade in shades]
    nothing = [dark] * _GRAINS * (BRIGHTEST + 1)
    tables = [
        np.array([(*color, 255) for color in colors + nothing], dtype=np.uint8) for colors in (fore, back)
    ]
    return tables[0], tables[1]
