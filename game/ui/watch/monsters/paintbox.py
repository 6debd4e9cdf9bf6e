"""The editor's menus, which between them have a brush for all that a scene can hold."""

from collections.abc import Callable
from functools import partial

from game.engine.state.catalog import Catalog
from game.floors.staging import STATES
from game.ui.map.actors import item_glyph
from game.ui.menu import Entry, Menu
from game.ui.screen import Change, Replace
from game.ui.style import Style
from game.ui.watch.monsters.brushes import Brush
from game.ui.widgets import Line

Take = Callable[[Brush], Change]


class Paintbox:
    def __init__(self, style: Style, catalog: Catalog, take: Take) -> None:
        self.style, self.catalog, self.take = style, catalog, take

    def _entry(self, label: Line, brush: Brush, detail: str = "", key: str = "") -> Entry:
        return Entry(key, label, partial(self.take, brush), detail)

    def monsters(self) -> Menu:
        breeds = sorted(self.catalog.breeds.values(), key=lambda breed: breed.id not in self.catalog.cast)
        entries = [
            self._entry(
                [(f"{b.glyph} ", b.color), (b.name, "text")], Brush(b.id, ("hunting",), "thing"), b.rule
            )
            for b in breeds
        ]
        return Menu(self.style, "Drop which monster?", entries)

    def grounds(self) -> Menu:
        entries = []
        for kind in self.catalog.terrain:
            glyph, cost = (
                self.style.glyph(kind.glyph, kind.ascii),
                f"cost {kind.cost}" if kind.cost else "impassable",
            )
            label = [(f"{glyph} ", kind.color), (f"{kind.name:<18}", "text"), (cost, "dim")]
            entries.append(self._entry(label, Brush(kind.id), kind.rule))
        return Menu(self.style, "Draw which ground?", entries)

    def more(self, settings: list[Entry]) -> Menu:
        """`settings` are entries that change the scene at once, and take up no brush."""
        catalog, style = self.catalog, self.style
        lists = {
            ("i", "an item", "Drop which item?"): [
                self._entry(
                    [(f"{item_glyph(i, style)} ", i.color), (i.name, "text")],
                    Brush(i.id, (), "thing"),
                    i.rule,
                )
                for i in catalog.items.values()
            ],
            ("m", "a monster's state", "Put a monster in which state?"): [
                self._entry([(state, "text")], Brush(state, (), "state")) for state in STATES
            ],
            ("e", "a monster's errand", "Give a monster which errand?"): [
                self._entry([(name, "text")], Brush(name, (), "errand"), errand.rule)
                for name, errand in catalog.errands.items()
            ],
            ("w", "a works, with its sites and members", "Found which works?"): [
                self._entry([(works.name, "text")], Brush(name, (), "works"), ", ".join(works.sites))
                for name, works in catalog.works.items()
            ],
        }
        entries = [
            Entry(key, [(f"{words}...", "text")], partial(Replace, Menu(style, title, entries)))
            for (key, words, title), entries in lists.items()
            if entries
        ]
        entries += [
            self._entry([("a stop on the hero's walk", "text")], Brush("stop", (), "stop"), key="s"),
            self._entry([("a post that idle monsters patrol", "text")], Brush("post", (), "post"), key="p"),
        ]
        return Menu(style, "Draw what?", [*entries, *settings])
