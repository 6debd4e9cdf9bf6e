"""True colour brought down to 256 colours, 16 or none, so that every glyph stays visible.

The nearest colour is the wrong answer for a dungeon: it turns dim blue into grey or black. So a
colour keeps its hue first, and is then made lighter or darker until it stands out.
"""

from typing import Final

from game.ui.style import Rgb

MIN_CONTRAST: Final = 40  # In luma, from 0 to 255.

_BLACK: Final = 0
_LIGHT_GREY: Final = 7
_DARK_GREY: Final = 8
_WHITE: Final = 15
_BRIGHT: Final = 8  # Added to one of the first eight colours.
_PALE: Final = (2, 3, 6, 7)  # Green, yellow, cyan and grey: only dark glyphs read well on them.
_CUBE: Final = 16
_GREYS: Final = 232
_LEVELS: Final = [0, 95, 135, 175, 215, 255]
# xterm's own. Themes differ, but they keep the hues and roughly the order of lightness.
_SIXTEEN: Final = [
    *(0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5),
    *(0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF),
]


def indexed_rgb(index: int) -> Rgb:
    """Return the colour that xterm shows for a number from 0 to 255."""
    if index < _CUBE:
        code = _SIXTEEN[index]
        return code >> 16, code >> 8 & 255, code & 255
    if index < _GREYS:
        cube = index - _CUBE
        return _LEVELS[cube // 36], _LEVELS[cube // 6 % 6], _LEVELS[cube % 6]
    grey = 8 + 10 * (index - _GREYS)
    return grey, grey, grey


def luma(color: Rgb) -> int:
    return (299 * color[0] + 587 * color[1] + 114 * color[2]) // 1000


def is_bright(back: Rgb) -> bool:
    """Without colour, is this background shown as reverse video?"""
    return luma(back) >= 100


def back_16(color: Rgb) -> int:
    """Only the first eight and dark grey: many terminals lack the bright backgrounds."""
    if _is_clearly_colored(color):
        return _hue_16(color)
    return _BLACK if luma(color) < 96 else _DARK_GREY if luma(color) < 150 else _LIGHT_GREY


def fore_16(color: Rgb, back: int) -> int:
    if back in _PALE:
        dark = _BLACK if _is_grey(color) else _hue_16(color)
        return dark if dark not in _PALE and _stands_out(dark, back) else _BLACK
    top, low = _span(color)
    if _is_grey(color):
        choices = [_DARK_GREY if top < 128 else _LIGHT_GREY if top < 216 else _WHITE]
    else:
        hue = _hue_16(color)
        choices = [hue + _BRIGHT, hue] if top + low // 2 > 224 else [hue, hue + _BRIGHT]
    for fore in choices:
        # Themes bring a colour close to its bright form, and may show dark grey as black.
        akin = back != _BLACK and (fore % _BRIGHT == back % _BRIGHT or fore == _DARK_GREY)
        if not akin and _stands_out(fore, back):
            return fore
    return _WHITE


def back_256(color: Rgb) -> int:
    return _cube(color) if _is_clearly_colored(color) else _grey(luma(color))


def fore_256(color: Rgb, back: int) -> int:
    fore = _grey(luma(color)) if _is_grey(color) else _cube(color)
    behind = luma(indexed_rgb(back))
    lighter = behind < 96 or (behind < 176 and luma(color) >= behind)
    while not _stands_out(fore, back):
        fore = _shade(fore, 1 if lighter else -1)
    return fore


def _stands_out(fore: int, back: int) -> bool:
    return abs(luma(indexed_rgb(fore)) - luma(indexed_rgb(back))) >= MIN_CONTRAST


def _span(color: Rgb) -> tuple[int, int]:
    red, green, blue = color
    return max(red, max(green, blue)), min(red, min(green, blue))


def _is_grey(color: Rgb) -> bool:
    top, low = _span(color)
    return (top - low) * 4 <= top or top - low < 10


def _is_clearly_colored(back: Rgb) -> bool:
    """A heat map or a selection is; the glow of a lamp on the floor is not."""
    top, low = _span(back)
    amber = back[2] == low and back[0] == top and (back[1] - low) * 3 > top - low
    return top - low >= 40 and top >= (140 if amber else 80) and not _is_grey(back)


def _hue_16(color: Rgb) -> int:
    """The first eight colours are a bit each for red, green and blue."""
    top, low = _span(color)
    red, green, blue = color
    # Orange and brown go with yellow, which leaves red for what is really red.
    enough = low + (top - low) * (2 if blue == low and red == top else 3) // 6
    return int(red > enough) + 2 * int(green > enough) + 4 * int(blue > enough)


def _cube(color: Rgb) -> int:
    """Round the strongest and weakest channels to different levels, and the third in proportion."""
    top, low = _span(color)
    high_level = max(1, _level(top))
    low_level = min(_level(low), high_level - 1)
    index = 0
    for channel in [color[0], color[1], color[2]]:
        steps = (2 * (channel - low) * (high_level - low_level) + top - low) // (2 * (top - low))
        index = index * 6 + low_level + steps
    return _CUBE + index


def _level(channel: int) -> int:
    return 0 if channel < 48 else max(1, (channel - 35) // 40)


def _grey(lightness: int) -> int:
    if lightness < 4 or lightness > 246:
        return _CUBE if lightness < 4 else _GREYS - 1
    return _GREYS + min(23, max(0, (lightness - 3) // 10))


def _shade(index: int, step: int) -> int:
    """Return a colour one step lighter or darker, of the same hue for as long as there is one."""
    red, green, blue = indexed_rgb(index)
    if red == green == blue:
        return _grey(red + 12 * step)
    shade = 0
    for channel in [red, green, blue]:
        shade = shade * 6 + min(5, max(0, _level(channel) + step))
    return _CUBE + shade
