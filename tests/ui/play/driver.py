"""The play screens, driven by key names and read back as text."""

from game.ui.console import Console
from game.ui.inputs import Key, Mouse
from game.ui.play.ending import RunScreen
from game.ui.play.options import Options
from game.ui.play.session import Session
from game.ui.screen import Stack
from game.ui.style import Style, load_palette
from tests.first_edition import new_run

PALETTE = load_palette()


class Player:
    def __init__(self, world=None, size=(80, 24), hints=False, **style):
        self.world = world or new_run(1)
        self.session = Session(self.world, Style(PALETTE, **style), Options(hints=hints))
        self.screen = RunScreen(self.session)
        self.stack, self.console = Stack(self.screen), Console(*size)
        self.stack.draw(self.console)

    def send(self, event):
        self.stack.handle(event)
        if self.stack.screens:
            self.stack.draw(self.console)
        return self

    def press(self, keys):
        for name in keys.split():
            self.send(Key(name))
        return self

    def cell(self, at):
        return self.screen.view.camera.cell_of(at)

    def mouse(self, at, action):
        return self.send(Mouse(self.cell(at), action, "left"))

    def row(self, y, first, end):
        """Return a character for each tile: of a tile that is two columns wide, the one that is not blank."""
        zoom, cells = self.screen.view.camera.zoom, (self.cell((x, y)) for x in range(first, end))
        return "".join(
            "".join(map(chr, self.console.ch[y, x : x + zoom])).strip()[:1] or " " for x, y in cells
        )

    @property
    def text(self):
        return "\n".join("".join(map(chr, row)) for row in self.console.ch)
