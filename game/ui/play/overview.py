"""The whole floor at once."""

import numpy as np

from game.ui.console import Console
from game.ui.inputs import Input, Key
from game.ui.map.picture import follow, largest_tile
from game.ui.play.view import Extras, View
from game.ui.screen import Change, Pop, Screen
from game.ui.widgets import Box, draw_keys, fill, whole

_WALLS, _BARE = [*map(ord, "█▓#")], [*map(ord, " ·.,")]


class Overview(Screen):
    def __init__(self, view: View) -> None:
        self.view = view

    def draw(self, console: Console) -> None:
        session = self.view.session
        land, style = session.world.floor.land, session.style
        size, room = (land.width, land.height), console.height - 1
        # A floor that is too tall is drawn at twice the height, and each pair of rows then becomes one.
        folded = land.height > room
        sheet = Console(console.width, room * (1 + folded))
        box = Box(0, 0, sheet.width, sheet.height)
        fill(console, whole(console), style)
        fill(sheet, box, style)
        camera = follow(
            None, box, size, session.world.hero.at, *((1, 1) if folded else largest_tile(size, box))
        )
        self.view.draw_floor(sheet, camera, self.view.outlook(), Extras())
        x, y = camera.cell_of(session.world.hero.at)
        console.rgba[:room] = _fold(sheet, style.ascii) if folded else sheet.rgba
        self.cursor_at = x, y // (1 + folded)
        draw_keys(console, [("Any key", "back")], style)

    def handle(self, event: Input) -> Change:
        return Pop() if isinstance(event, Key) or event.action == "press" else None


def _fold(sheet: Console, plain: bool) -> np.ndarray:
    """A thing is shown before a wall and a wall before ground. With no thing, each is half a cell."""
    walls, bare = np.isin(sheet.ch, _WALLS), np.isin(sheet.ch, _BARE)
    letters = (sheet.ch >= ord("@")) & (sheet.ch <= ord("z"))
    rank = np.where(bare, 0, np.where(walls, 1, 2 + letters + (sheet.ch == ord("@"))))
    upper, lower = sheet.rgba[::2], sheet.rgba[1::2]
    cells = np.where(rank[1::2] > rank[::2], lower, upper)
    if not plain:
        colors = np.where(walls[..., None], sheet.rgba["fg"], sheet.rgba["bg"])
        halves = walls[::2] != walls[1::2]
        halves &= np.maximum(rank[::2], rank[1::2]) < 2
        cells["fg"][halves] = np.where(walls[::2, :, None], colors[::2], colors[1::2])[halves]
        cells["bg"][halves] = np.where(walls[::2, :, None], colors[1::2], colors[::2])[halves]
        cells["ch"][halves] = np.where(walls[::2], ord("▀"), ord("▄"))[halves]
    return cells
