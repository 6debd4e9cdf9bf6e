"""The inventory, and the choices on the stairs."""

from collections.abc import Callable
from functools import lru_cache, partial
from string import ascii_letters, digits

from game.engine.state.catalog import Catalog, Item
from game.engine.state.commands import Command
from game.engine.state.rules import Listing
from game.engine.state.world import World
from game.engine.turn.stairs import listing_of, maker_of
from game.engine.turn.verbs import verb_of
from game.ui.inputs import Input, Key
from game.ui.map.actors import item_glyph
from game.ui.menu import Entry, Menu
from game.ui.play.session import Session
from game.ui.screen import Change, Quit
from game.ui.widgets import Line

_WIDTH = 76


def inventory_items(world: World) -> list[tuple[str, Item, Line]]:
    """Return each item carried, with its name and a letter that is the same in every run."""
    return list(_lettered(world.catalog, tuple(world.hero.inventory.items())))


@lru_cache(maxsize=1)  # The sidebar asks on every frame.
def _lettered(catalog: Catalog, counts: tuple[tuple[str, int], ...]) -> list[tuple[str, Item, Line]]:
    inventory = dict(counts)
    usable = [item for item in catalog.items.values() if item.use in ("throw", "apply", "quest", "key")]
    letters = [letter for letter in ascii_letters + digits if letter not in "jk"]  # Those two scroll.
    if len(usable) > len(letters):  # With so many kinds, only those carried can have one.
        usable = [item for item in usable if item.id in inventory]
    letters += [""] * len(usable)
    return [
        (letter, item, [(f" {item.name}", "text"), (f" x{count}" * (count > 1), "dim")])
        for letter, item in zip(letters, usable, strict=False)
        if (count := inventory.get(item.id))
    ]


def inventory_menu(session: Session, choose: Callable[[Item], Change]) -> Menu:
    style = session.style
    entries = [
        Entry(letter, [(item_glyph(item, style), item.color), *name], partial(choose, item), item.rule)
        for letter, item, name in inventory_items(session.world)
    ]
    return Menu(style, "Inventory", entries, 44)


def _entry(letter: str, listing: Listing, choose: Callable[[], Change]) -> Entry:
    label = [
        (f"{listing.price}$ " * bool(listing.price), "bad" if listing.refusal else "accent"),
        (listing.heading, "dim" if listing.refusal else "white"),
        (f"  {listing.aside}", "dim"),
    ]
    return Entry(letter, label, choose, listing.text, listing.footnote)


def action_menu(session: Session, action: Item, commit: Callable[[Command], Change]) -> Menu:
    listings = verb_of(action).menu(session.world)
    entries = [
        _entry(letter, listing, partial(commit, Command(action.id, what=what)))
        for letter, (what, listing) in zip(ascii_letters, listings.items(), strict=False)
    ]
    menu = Menu(session.style, action.rule, entries, _WIDTH)
    menu.rows_each = 1 + max(len(menu.lines_beneath(entry)) for entry in entries)
    return menu


class OfferMenu(Menu):
    """Whatever must be chosen before the run goes on. Esc takes the offer that declines, if there is one."""

    def __init__(self, session: Session, commit: Callable[[Command], Change]) -> None:
        world = session.world
        if not set(world.offer) <= set(session.first_offer):
            session.first_offer = world.offer
        choices = {offer: partial(commit, Command("choose", what=offer.name)) for offer in world.offer}
        self.decline = next((choices[o] for o in world.offer if listing_of(world, o).declines), None)
        self.escape = "back" if self.decline else "see the map"
        entries = [
            _entry(letter, listing, choices[offer])
            for letter, offer in zip(ascii_letters, session.first_offer, strict=False)
            if offer in world.offer and not (listing := listing_of(world, offer)).declines
        ]
        super().__init__(session.style, maker_of(world, world.offer[0]).title(world), entries, _WIDTH)
        self.session = session
        # A prize opens in mid-stride, when the next key may be a step or a blow. So only Enter takes one.
        self._is_sudden = bool(world.hero.slots) and not self.decline
        self.selects = "Letter Up Down" if self._is_sudden else self.selects
        self.rows_each = 1 + max(2, *(len(self.lines_beneath(entry)) for entry in entries))

    def handle(self, event: Input) -> Change:
        if isinstance(event, Key) and self.session.options.action(event.name) == "quit":
            return Quit() if self.session.scribe.may_leave() else None
        if isinstance(event, Key) and event.name == "esc" and self.decline:
            return self.decline()
        letters = [entry.key for entry in self.entries]
        if isinstance(event, Key) and event.name in letters and self._is_sudden:
            self.selected = letters.index(event.name)
            return None
        return super().handle(event)
