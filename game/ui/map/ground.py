"""Terrain under lamplight: solid walls, light that falls off, and memory in cold tones."""

from functools import cache, lru_cache
from math import sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import WALL, Mask
from game.engine.state.catalog import Catalog
from game.engine.state.costs import UNKNOWN
from game.engine.state.fov import Field
from game.engine.state.land import Land
from game.ui.canvas import SPACE, packed
from game.ui.map.picture import BACK, FILLERS, FORE, Picture
from game.ui.style import Rgb, Style, blend

# Levels of light, where 0 is ground that is only remembered. They are few, because every cell that
# changes level must be sent to the terminal again.
DIMMEST: Final = 1
LIT: Final = 3
BRIGHTEST: Final = 5
_GRAINS: Final = 4


def lamplight(picture: Picture, seen: Field, lit: Mask, lamp: Pos, radius: int) -> bytes:
    """Return the level of light on each tile of the picture, row by row."""
    width: int = lit.shape[1]
    lighted: bytes = lit.tobytes()
    falloff: bytes = _falloff(radius)
    light = vec[u8]([0] * (picture.width * picture.height))
    for each in seen.places:
        place = int(each)
        x, y = place % width, place // width
        if picture.shows((x, y)):
            across, down = x - lamp[0], y - lamp[1]
            level = falloff[min(across * across + down * down, len(falloff) - 1)]
            index = (y - picture.top) * picture.width + x - picture.left
            light[index] = max(level, LIT) if lighted[place] else level
    return bytes(light)


def draw_ground(
    picture: Picture, land: Land, light: bytes | int, style: Style, act: str, rocky: bool
) -> None:
    """Draw `land` at the given levels of light. `rocky` walls are a cave's, and others are built."""
    looks, flat = _looks(land.catalog, style, act, rocky), land.flat
    width: i64 = land.width
    height: i64 = land.height
    left: i64 = picture.left
    top: i64 = picture.top
    across: i64 = picture.width
    down: i64 = picture.height
    tiles = across * down
    levels = light if isinstance(light, bytes) else bytes([light]) * tiles
    layers = vec[i32]([0] * ((BACK + 1) * tiles))
    for y in range(top, top + down):
        for x in range(left, left + across):
            index = (y - top) * across + x - left
            code: i64 = flat[y * width + x]
            if code == WALL and not _is_face(flat, width, height, x, y):
                code = UNKNOWN
            shade = (min(code, looks.kinds) * _GRAINS + _grain(x, y)) * (BRIGHTEST + 1) + levels[index]
            layers[index], layers[FILLERS * tiles + index] = looks.glyphs[code], looks.fillers[code]
            layers[FORE * tiles + index], layers[BACK * tiles + index] = looks.fore[shade], looks.back[shade]
    picture.words[: len(layers)] = memoryview(layers)


def _is_face(flat: bytes, width: i64, height: i64, x: i64, y: i64) -> bool:
    """Is a wall beside open ground? The rock behind it is not drawn."""
    for row in range(max(0, y - 1), min(height, y + 2)):
        for column in range(max(0, x - 1), min(width, x + 2)):
            near: i64 = flat[row * width + column]
            if near != WALL and near != UNKNOWN:
                return True
    return False


def _grain(x: i64, y: i64) -> i64:
    """Return a fixed speckle. It comes from position alone, and never from the rules' random stream."""
    return ((x * 7919 + y * 104729 + x * y * 31) * 2654435761 >> 13) % _GRAINS


@cache
def _falloff(radius: int) -> bytes:
    """Return the level of light by squared distance."""
    shares = [sqrt(squared) / (radius + 0.5) for squared in range((radius + 2) * (radius + 2))]
    levels = [int(BRIGHTEST + 0.9 - share * (BRIGHTEST - 0.5)) for share in shares]
    return bytes([max(DIMMEST, min(level, BRIGHTEST)) for level in levels])


@final
class _Looks:
    """By terrain, the glyph and that of the second column; and the tables of `_colors`, as words."""

    def __init__(self, catalog: Catalog, style: Style, act: str, rocky: bool) -> None:
        self.kinds: i64 = len(catalog.terrain)
        self.glyphs = vec[i32]([SPACE] * (UNKNOWN + 1))
        self.fillers = vec[i32]([SPACE] * (UNKNOWN + 1))
        for code, kind in enumerate(catalog.terrain):
            glyph = style.glyph(kind.glyph, kind.ascii)
            # Solid walls keep their shape when half seen, which lines and speckle do not.
            if code == WALL and not style.ascii and style.colors != "none":
                glyph = "▓" if rocky else "█"
            self.glyphs[code] = ord(glyph)
            if (
                code in (WALL, tile.WATER, tile.GRASS, tile.GATE, tile.RAISED_WALL, tile.MUD)
                or kind.glyph in "▒░"
            ):
                self.fillers[code] = ord(glyph)
        fore, back = _colors(catalog, style, act)
        self.fore = vec[i32]([packed(color) for color in fore])
        self.back = vec[i32]([packed(color) for color in back])


@lru_cache(maxsize=8)
def _looks(catalog: Catalog, style: Style, act: str, rocky: bool) -> _Looks:
    return _Looks(catalog, style, act, rocky)


def _colors(catalog: Catalog, style: Style, act: str) -> tuple[list[Rgb], list[Rgb]]:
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
        ink = style[f"{act}_{'wall' if code == WALL else 'floor'}"] if stone else style[kind.color]
        for grain in range(_GRAINS):
            faded = 0.15 if kind.dangerous or kind.machine or code == tile.STAIRS else 0.5
            fore.append(style["memory"] if stone else blend(ink, style["memory"], faded))
            back.append(
                blend(dark, ink if kind.hazard else style["pool"], 0.2 * (kind.hazard or code == tile.WATER))
            )
            rough = 0.05 * grain if code in (tile.WATER, tile.GRASS, tile.FIRE) else 0.0
            for level in range(DIMMEST, BRIGHTEST + 1):
                strength = 1.0 if code == tile.FIRE else level / BRIGHTEST
                floor = 0.45 if stone else 0.85  # What can hurt or help stays clear at the lamp's edge.
                fore.append(blend(dark, ink, floor + (1 - floor) * strength * (0.5 if stone else 1)))
                under = blend(dark, ink, 0.3) if kind.hazard else grounds.get(code, glow)
                back.append(blend(dark, under, 0.25 + 0.6 * strength - rough))
            if code == WALL:  # A wall is a block of one colour, and dimmer than anything that moves.
                shades = [
                    blend(dark, ink, 0.3 + 0.04 * level + 0.01 * grain) for level in range(BRIGHTEST + 1)
                ]
                shades[0] = blend(dark, style["memory"], 0.62 + 0.02 * grain)
                fore[-len(shades) :] = shades
                back[-len(shades) :] = [blend(dark, shade, 0.8) for shade in shades]
    nothing = [dark] * _GRAINS * (BRIGHTEST + 1)
    return fore + nothing, back + nothing
