"""The kinds of mechanic that belong to the run and not to any one actor: its rules, and the hero's stats."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from game.engine.state.mechanic import Mechanic

if TYPE_CHECKING:
    from game.engine.state.boards import Boards
    from game.engine.state.catalog import Item
    from game.engine.state.events import Decision, Watcher
    from game.engine.state.sheets import Bonus
    from game.engine.state.world import Actor, World


class Offer(NamedTuple):
    """One thing that the player may choose. A rule takes the offers of its own `kinds`."""

    kind: str
    thing: str = ""

    @property
    def name(self) -> str:
        """What commands and files call it."""
        return " ".join(filter(None, self))


class Listing(NamedTuple):
    """An offer as a menu shows it."""

    heading: str
    text: str = ""
    aside: str = ""  # After the heading.
    footnote: str = ""
    price: int = 0
    refusal: str = ""  # Why it cannot be chosen now.
    declines: bool = False  # It leaves things as they were before the offer.


class Rule(Mechanic, frozen=True, kw_only=True):
    """A rule of the whole run. `tuning.toml` lists them, and has a key for each of their fields.

    Hooks are called in the order of that list, whether or not the floor has a hero.
    """

    kinds: ClassVar[tuple[str, ...]] = ()  # Of the offers that it makes.
    lesson: ClassVar[str] = ""  # What the help says of it.

    def begin(self, world: World) -> None:
        pass

    def on_arrive(self, world: World) -> None:
        pass

    def on_receive(self, world: World, item: Item) -> None:
        """Called when the hero gains an item that is not carried."""

    def on_death(self, world: World, victim: Actor, by: Actor | None) -> None:
        pass

    def pass_time(self, world: World) -> None:
        """Called at the end of each turn, before the hero's traits have theirs."""

    def end_turn(self, world: World) -> None:
        """Called after them."""

    def on_stepping_up(self, boards: Boards, monster: Actor, watcher: Watcher | None) -> None:
        """Called when a monster has stepped to where it might strike someone."""

    def unblock(
        self, boards: Boards, monster: Actor, own: Decision, done: set[int], watcher: Watcher | None
    ) -> bool:
        """Move a monster that has no free step, and return whether it did. `done` have acted."""
        return False

    def light(self, world: World, radius: int) -> int:
        """Return how far the hero sees by its own light."""
        return radius

    def score(self, world: World) -> int:
        return 0

    def on_the_stairs(self, world: World) -> tuple[Offer, ...]:
        """Return what it offers as the hero leaves a floor."""
        return ()

    def title(self, world: World) -> str:
        """Return the heading of its offers."""
        return ""

    def listing(self, world: World, offer: Offer) -> Listing:
        raise NotImplementedError

    def choose(self, world: World, offer: Offer) -> None:
        """Grant one of its offers, and leave in `world.offer` whatever is still to be chosen."""
        raise NotImplementedError

    # The rest tell screens and bots what the rule means for the player.

    def most(self, stock: str) -> int:
        """Return how much of a stock the hero can hold, if this is the rule that keeps it."""
        return 0

    def notes(self, world: World) -> list[str]:
        """Return lines for the sidebar."""
        return []

    def known_as(self, world: World, item: str) -> str:
        """Return the item that the player has found another to be."""
        return item

    def is_all_found(self, world: World) -> bool:
        """Does it tell the player that the unseen part of the floor holds nothing?"""
        return False

    def endless(self) -> tuple[str, ...]:
        """Return the breeds that it brings for ever, so that killing them gains nothing."""
        return ()


class Stat(Mechanic, frozen=True, kw_only=True):
    """A perk that is only a number, which may be negative. A mechanic reads it with `hero.perk`."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        """Add to those of the hero's numbers that the engine itself reads."""
