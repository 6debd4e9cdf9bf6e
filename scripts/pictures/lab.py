"""Pictures of the browse screen."""

from pathlib import Path

from game.cli.commands.browse import browse_screen
from game.content.editions import Content
from game.lab.recipe import Recipe
from game.ui.browse.shelf import Shelf
from game.ui.console import Console
from game.ui.inputs import Key
from game.ui.png import console_pixels, png_bytes
from game.ui.screen import Stack
from game.ui.style import Style, load_palette

QUERY = "route > 80 & !route_gates"


def draw(folder: Path) -> None:
    stack = Stack(browse_screen(Style(load_palette()), Content(), Shelf(Recipe("cave"), 0, QUERY), seek=True))
    while stack.delay() is not None:
        stack.tick()
    console = Console(108, 36)
    for name in ("browse.png", "browse-grid.png"):
        stack.draw(console)
        (folder / name).write_bytes(png_bytes(console_pixels(console)))
        stack.handle(Key("g"))
