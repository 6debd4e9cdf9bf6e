"""The inventory, and the choices on the stairs."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from string import ascii_letters, digits

from game.engine.state.catalog import Catalog, FloorPlan, Item, Relic
from game.engine.state.commands import Command
from game.engine.state.world import World
from game.engine.turn.relics import mastery_of, relics_of
from game.engine.turn.stairs import BUY, LEAVE, MONEY, WAY, may_choose, price
from game.ui.inputs import Input, Key
from game.ui.map.actors import item_glyph
from game.ui.menu import Entry, Menu
from game.ui.play.session import Session
from game.ui.screen import Change, Quit
from game.ui.widgets import Line
from game.ui.words.events import capital, listed, with_article
from game.ui.words.routes import plural

_WIDTH = 76
_MAPS = {"rooms": "rooms", "maze": "a maze", "cave": "a cave"}


def inventory_items(world: World) -> list[tuple[str, Item, Line]]:
    """Return each item carried, with its name and a letter that is the same in every run."""
    return list(_lettered(world.catalog, tuple(world.hero.inventory.items())))


@lru_cache(maxsize=1)  # The sidebar asks on every frame.
def _lettered(catalog: Catalog, counts: tuple[tuple[str, int], ...]) -> list[tuple[str, Item, Line]]:
    inventory = dict(counts)
    usable = [item for item in catalog.items.values() if item.use in ("throw", "apply", "quest")]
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


class OfferMenu(Menu):
    """A relic, the pedlar's wares, or the two ways down."""

    escape = "see the map"

    def __init__(self, session: Session, commit: Callable[[Command], Change]) -> None:
        world = session.world
        if not set(world.offer) <= set(session.first_offer):
            session.first_offer = world.offer
        entries = [
            Entry(letter, label, partial(commit, Command("choose", what=name)), detail, footnote)
            for letter, name in zip(ascii_letters, session.first_offer, strict=False)
            if name in world.offer
            for label, detail, footnote in [_described(world, name)]
        ]
        if LEAVE in world.offer:
            title = f"The pedlar. You have {world.hero.inventory.get(MONEY, 0)} to spend"
        else:
            title = "Two stairs lead down" if world.offer[0].startswith(WAY) else "On the stairs: choose one"
        super().__init__(session.style, title, entries, _WIDTH)
        self.session = session
        self.rows_each = 1 + max(2, *(len(self.lines_beneath(entry)) for entry in entries))

    def handle(self, event: Input) -> Change:
        if isinstance(event, Key) and self.session.options.action(event.name) == "quit":
            return Quit() if self.session.scribe.may_leave() else None
        return super().handle(event)


def _described(world: World, name: str) -> tuple[Line, str, str]:
    """Return an offer's heading, its text, and what it leads to."""
    catalog = world.catalog
    if name == LEAVE:
        return [("Go on down", "white")], "", ""
    if name.startswith(WAY):
        plan = catalog.plans[name.removeprefix(WAY)]
        task = f" To earn it, {plan.objective.brief(catalog)}." if plan.objective else ""
        task += " That brings a reprisal." * bool(plan.reprisal)
        heading = [(plan.name, "white"), (f": {_MAPS[plan.generator]}, with {plan.danger}", "dim")]
        return heading, f"The prize is {_prize(catalog, plan)}.{task}", ""
    kind = catalog.items.get(name.removeprefix(BUY)) or catalog.relics[name.removeprefix(BUY)]
    cost = f"{price(world, kind.id)}$ " if name.startswith(BUY) else ""
    price_tag = (cost, "accent" if may_choose(world, name) else "bad")
    heading = [price_tag, (capital(kind.name), "white")]
    if not isinstance(kind, Relic) or not kind.family:
        return heading, kind.rule, ""
    heading.append((f"  {kind.family}", "dim"))
    if (mastery := mastery_of(world, kind.family)) is None:
        return heading, kind.rule, ""
    count = relics_of(world, kind.family) + 1
    heading.append((f", {count} of {mastery.mastery} for {mastery.name}", "good" if count > 1 else "dim"))
    return heading, kind.rule, f"{mastery.name}: {mastery.rule}"


def _prize(catalog: Catalog, plan: FloorPlan) -> str:
    counts = Counter(catalog.items[name].name for name in plan.reward)
    return listed(
        ["a relic"] * plan.offers
        + [f"{n} {plural(name)}" if n > 1 else with_article(name) for name, n in counts.items()]
    )
