"""What tcod needs to draw the window and pictures: the bundled font, and a console of its own."""

from functools import cache

from tcod.cffi import lib
from tcod.console import Console as TcodConsole  # noqa: TID251
from tcod.tileset import Tileset

from game.core.files import assets
from game.ui.console import Console


@cache
def load_font() -> Tileset:
    """Return X11's misc-fixed, 10 x 20 pixels a cell. The tileset is shared: do not change it."""
    # On Windows, tcod's `load_bdf` cannot open a path that has letters from outside the code page.
    data = (assets() / "font" / "fixed-10x20.bdf").read_bytes()
    return Tileset._claim(lib.TCOD_load_bdf_memory(len(data), data))


def for_tcod(console: Console) -> TcodConsole:
    """Return the same cells, without copying them."""
    return TcodConsole(console.width, console.height, buffer=console.rgba)
