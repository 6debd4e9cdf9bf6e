"""The title screen. Its backdrop is a real board, flooded from the title's own letters."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from game.boards.flood import Board, flood
from game.boards.ground import ground_of
from game.core.terrain import Mask
from game.engine.state.land import positions
from game.ui.console import Console
from game.ui.map.boards import draw_heat
from game.ui.map.picture import Camera, Picture
from game.ui.menu import Entry, Menu
from game.ui.style import Style
from game.ui.widgets import Box, draw_keys, fill, whole, wrapped, write_lines

_LETTERS = (
    "##  ##  ####  ##    ##     ####  ##   ##  ##### ###### ##### ##### ",
    "##  ## ##  ## ##    ##    ##  ## ##   ## ##       ##   ##    ##  ##",
    "###### ##  ## ##    ##    ##  ## ## # ##  ####    ##   ####  ##### ",
    "##  ## ##  ## ##    ##    ##  ## #######     ##   ##   ##    ##    ",
    "##  ##  ####  ##### #####  ####   ## ##  #####    ##   ##### ##    ",
)
_TAGLINE = "the roguelike where you can read the monsters' minds"
_GLOW = 3  # Steps that the board reaches from the letters.
_HEIGHT = len(_LETTERS) + 2 * _GLOW


class Title(Menu):
    overlay = False

    def __init__(
        self,
        style: Style,
        entries: Sequence[Entry],
        first: Callable[[], list[Entry]] = list,
        prepare: Callable[[], object] = list,
    ) -> None:
        """`first` gives the entries that come and go as runs begin and end. `prepare` is done while idle."""
        super().__init__(style, "", [*first(), *entries], len(_TAGLINE))
        self._first_entries, self._fixed_entries, self._prepare = first, entries, prepare

    def idle(self) -> bool:
        self._prepare()
        return False

    def uncover(self) -> None:
        before, self.entries = len(self.entries), [*self._first_entries(), *self._fixed_entries]
        self.selected = max(0, self.selected + len(self.entries) - before)

    def draw(self, console: Console) -> None:
        style = self.style
        fill(console, whole(console), style)
        top = max(0, (console.height - _HEIGHT - len(self.entries) - 5) // 2)
        letters, board = _sign(console.width)
        picture = Picture(Camera(Box(0, top, console.width, _HEIGHT), (0, 0)), (console.width, _HEIGHT))
        picture.back[:] = (*style["back"], 255)
        draw_heat(picture, board, ~letters, style)
        picture.back[..., :3] = np.maximum(picture.back[..., :3] * 0.35, style["back"])
        if style.colors != "none":
            # Only a texture, so the last digit of each value will do.
            picture.write(~letters, board.values[~letters] % 10)
            picture.fore[..., :3] = picture.back[..., :3] + 36
        for at in positions(letters):
            picture.put(at, style.glyph("█", "#"), style["accent"])
        picture.blit(console)
        box = Box((console.width - self.width) // 2, top + _HEIGHT, self.width, 1)
        write_lines(console, box, [[(_TAGLINE, "text")]], style)
        rows = min(len(self.entries), console.height - box.y - 4)
        gap = int(box.y + rows + 4 < console.height)
        self.draw_list(console, box._replace(y=box.y + 2, height=rows))
        detail = wrapped(self.entries[self.selected].detail, console.width - box.x - 4, "dim")
        write_lines(
            console,
            Box(box.x + 3, box.y + 2 + rows + gap, console.width, console.height - box.y - rows - gap - 3),
            detail,
            style,
        )
        draw_keys(
            console, [("Up Down", "select"), ("Enter", "choose"), *[("Esc", "quit")] * style.desktop], style
        )


@lru_cache(maxsize=1)
def _sign(width: int) -> tuple[Mask, Board]:
    letters = np.zeros((_HEIGHT, width), dtype=np.bool_)
    left = (width - len(_LETTERS[0])) // 2
    letters[_GLOW:-_GLOW, left : left + len(_LETTERS[0])] = [
        [mark == "#" for mark in row] for row in _LETTERS
    ]
    ground = ground_of(np.ones(letters.shape, dtype=np.uint8), moves=4)
    return letters, flood(ground, dict.fromkeys(positions(letters), 0), _GLOW)
