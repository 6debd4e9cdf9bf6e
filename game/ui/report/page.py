"""A report's page. Whatever is added to it as words stays text."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

from game.core.errors import printable
from game.ui.pictures.page import document, figure
from game.ui.pictures.picture import Picture
from game.ui.style import DEFAULT_PALETTE, load_palette

_STYLE: Final = """
body { max-width: 84rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere }
body > h1 { font-size: 1.6rem }
h2 { margin: 2.2rem 0 .4rem; padding-top: .8rem; border-top: 1px solid var(--edge); font-size: 1.25rem }
.row { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); gap: 0 2rem }
.wide { grid-template-columns: repeat(auto-fill, minmax(min(34rem, 100%), 1fr)) }
.row figure { margin: .8rem 0 0 }
.row h1 { font-size: 1rem; font-weight: normal }
.row svg { max-height: 26rem }
.row img { width: 100% }
.row ul { font-size: .85rem }
code { color: var(--dim); user-select: all }
.table { overflow-x: auto }
table { border-collapse: collapse; overflow-wrap: normal }
th, td { padding: .15rem 1.2rem .15rem 0; text-align: left; font-variant-numeric: tabular-nums }
th { color: var(--dim); font-weight: normal; border-bottom: 1px solid var(--edge) }
.heat { display: none }
"""
MAX_TILES: Final = 1 << 20  # A larger map is left out, and the command that shows it is given.


class Page:
    def __init__(self, title: str, command: str) -> None:
        self.palette, self._title = load_palette(DEFAULT_PALETTE), printable(title)
        self._parts = [_tag("h1", title), f"<p>{_tag('code', command)}</p>"]

    def heading(self, text: str) -> None:
        self._parts.append(_tag("h2", text))

    def words(self, text: str, command: str = "") -> None:
        self._parts.append(f"<p>{_tag('span', text)}{command and '<br>' + _tag('code', command)}</p>")

    def table(self, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        lines = ["".join(_tag("th", cell) for cell in heads)]
        lines += ["".join(_tag("td", cell) for cell in row) for row in rows]
        body = "\n".join(f"<tr>{line}</tr>" for line in lines)
        self._parts.append(f'<div class="table"><table>{body}</table></div>')

    def maps(self, pictures: Iterable[tuple[Picture, str]]) -> None:
        """Each comes with the command that shows it."""
        cards = (
            (figure(picture, self.palette) if picture.tiles.size <= MAX_TILES else _tag("p", picture.title))
            + _tag("code", command)
            for picture, command in pictures
        )
        self._parts.append(f'<div class="row wide">{"".join(f"<div>{card}</div>" for card in cards)}</div>')

    def charts(self, charts: Iterable[tuple[str, bytes]], wide: bool = False) -> None:
        """Each is a description and an SVG file, which as an image can neither run nor fetch anything."""
        images = (
            f'<img alt="{escape(printable(words))}" '
            f'src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'
            for words, svg in charts
        )
        self._parts.append(f'<div class="row{" wide" * wide}">{"".join(images)}</div>')

    def html(self) -> bytes:
        return document(self._title, "\n".join(self._parts), self.palette, _STYLE).encode("utf-8", "replace")


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(printable(text))}</{name}>"
