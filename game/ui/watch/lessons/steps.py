"""What a lesson is made of: steps, each with a picture and a few words for either method."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from game.core.geometry import Pos
from game.ui.map.picture import Camera, Picture
from game.ui.style import Style
from game.ui.widgets import Span

Drawer: TypeAlias = Callable[[Camera, Style, str], Picture]  # The last is the view.


class Side(NamedTuple):
    label: str
    notes: Sequence[Span]
    draw: Drawer
    focus: Pos


@dataclass(frozen=True)
class Step:
    status: str
    caption: str
    sides: tuple[Side, Side]
    key: Sequence[Span] = ()  # What each colour means, and its name.
    slow: bool = False  # It has a caption of its own, which must be read.
