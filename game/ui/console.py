"""The grid of cells that screens draw into.

It has the layout of tcod's console, so the window and pictures hand it to tcod as it is. It is not
tcod's own, because loading tcod and SDL would slow every launch, and a browser cannot load them at all.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from game.ui.style import Rgb

_RGBA: Final = np.dtype([("ch", np.intc), ("fg", "4u1"), ("bg", "4u1")])
_RGB: Final = np.dtype(
    {"names": ["ch", "fg", "bg"], "formats": ["i", "3u1", "3u1"], "offsets": [0, 4, 8], "itemsize": 12}
)


class Console:
    """Every array is a view of the same cells, indexed [y, x]."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rgba: NDArray[Any] = np.empty((height, width), _RGBA)
        self.rgb: NDArray[Any] = self.rgba.view(_RGB)
        self.ch: NDArray[np.intc] = self.rgb["ch"]
        self.fg: NDArray[np.uint8] = self.rgb["fg"]
        self.bg: NDArray[np.uint8] = self.rgb["bg"]
        self.clear()

    def __str__(self) -> str:
        return "\n".join("".join(map(chr, row)) for row in self.ch.tolist())

    def clear(self) -> None:
        self.rgba[...] = ord(" "), (255, 255, 255, 255), (0, 0, 0, 255)

    def print(self, x: int, y: int, text: str, fg: Rgb | None = None, bg: Rgb | None = None) -> None:
        """Write a character to a cell, and cut off what is outside. A colour that is not given is kept."""
        left, right = max(0, x), min(self.width, x + len(text))
        if left < right and 0 <= y < self.height:
            self.ch[y, left:right] = [*map(ord, text[left - x : right - x])]
            for layer, color in ((self.fg, fg), (self.bg, bg)):
                if color is not None:
                    layer[y, left:right] = color
