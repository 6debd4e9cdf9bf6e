"""The bundled font, for the window and for pictures."""

from functools import cache

from tcod.tileset import Tileset, load_bdf

from game.core.files import assets


@cache
def load_font() -> Tileset:
    """Return X11's misc-fixed, 10 x 20 pixels a cell. The tileset is shared: do not change it."""
    return load_bdf(assets() / "font" / "fixed-10x20.bdf")
