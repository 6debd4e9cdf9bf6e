"""The pack, and the choice of a boon."""

from collections.abc import Callable
from functools import partial
from string import ascii_letters, digits

from game.engine.commands import Command
from game.engine.kinds import Item
from game.engine.world import World
from game.ui.inputs import Input, Key
from game.ui.map.actors import item_glyph
from game.ui.menu import Entry, Menu
from game.ui.play.session import Session
from game.ui.screen import Change, Quit
from game.ui.widgets import Line


def pack_items(world: World) -> list[tuple[str, Item, Line]]:
    """Return each item carried, with its name and a letter that is the same in every run."""
    usable = [item for item in world.catalog.items.values() if item.use in ("throw", "apply", "quest")]
    letters = [letter for letter in ascii_letters + digits if letter not in "jk"]  # Those two scroll.
    if len(usable) > len(letters):  # With so many kinds, only those carried can have one.
        usable = [item for item in usable if item.id in world.hero.inventory]
    letters += [""] * len(usable)
    return [
        (letter, item, [(f" {item.name}", "text"), (f" x{count}" * (count > 1), "dim")])
        for letter, item in zip(letters, usable, strict=False)
        if (count := world.hero.inventory.get(item.id))
    ]


def pack_menu(session: Session, choose: Callable[[Item], Change]) -> Menu:
    style = session.style
    entries = [
        Entry(letter, [(item_glyph(item, style), item.color), *name], partial(choose, item), item.rule)
        for letter, item, name in pack_items(session.world)
    ]
    return Menu(style, "Pack", entries, 44)


class BoonMenu(Menu):
    escape = "see the map"

    def __init__(self, session: Session, commit: Callable[[Command], Change]) -> None:
        boons = [session.world.catalog.boons[name] for name in session.world.offer]
        entries = [
            Entry(
                letter,
                [(f"{boon.name:<13}", "white"), (boon.rule, "text")],
                partial(commit, Command("choose", what=boon.id)),
            )
            for letter, boon in zip("abc", boons, strict=False)
        ]
        super().__init__(session.style, "On the stairs: choose a boon", entries, 76)
        self.session = session

    def handle(self, event: Input) -> Change:
        if isinstance(event, Key) and self.session.options.action(event.name) == "quit":
            return Quit() if self.session.scribe.may_leave() else None
        return super().handle(event)
