"""Moods, actions and kinds of event. Each is declared once, beside the rule that uses it, with its words.

The words are data: rules never print or draw. Files store these by name, so a name is never reused.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal, final

from mypy_extensions import mypyc_attr

from game.core.geometry import Pos

if TYPE_CHECKING:
    from game.boards.flood import Board
    from game.engine.state.events import Plan
    from game.engine.state.world import Actor, World

MOODS: dict[str, Mood] = {}
ACTIONS: dict[str, Action] = {}
EVENT_KINDS: dict[str, EventKind] = {}


@mypyc_attr(allow_interpreted_subclasses=True)
class Mood:
    """A monster's state of mind. A subclass says whom it strikes, and what it does at its goal."""

    def __init__(
        self,
        name: str,
        color: str,
        reason: str,
        *,
        board: str = "",
        leads: str = "",
        wary: bool = False,
        hunts: bool = False,
        flees: bool = False,
        wild: bool = False,
        brawls: bool = False,
        roams: bool = False,
        tame: bool = False,
        alarms: bool = False,
        hurries: bool = False,
    ) -> None:
        self.name: Final = name
        self.color: Final = color
        self.reason: Final = reason
        self.board: Final = board  # The name of the board that it reads.
        self.leads: Final = leads  # What that board's values are.
        self.wary: Final = wary  # Its mind is on the fight, so it is not off guard.
        self.hunts: Final = hunts  # It is making for the hero.
        self.flees: Final = flees  # Waiting is then standing at bay, and not queueing.
        self.wild: Final = wild  # It is too frightened or confused to use an ability.
        self.brawls: Final = brawls  # It may strike a monster that has done nothing to it.
        self.roams: Final = roams  # It is only passing the time.
        self.tame: Final = tame  # It is on the hero's side for now.
        self.alarms: Final = alarms  # It will bring others down on the hero.
        self.hurries: Final = hurries  # It takes two steps a turn.
        MOODS[name] = self

    def __repr__(self) -> str:
        return f"Mood({self.name!r})"

    def strikes_hero(self, world: World, actor: Actor, board: Board | None, step: Pos | None) -> bool:
        """Does it strike the hero, who is in reach, rather than take `step`?"""
        return False

    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        """Does it strike a monster that is in reach?"""
        return other.id == actor.grudge

    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        """Return what it came to do, if it is there."""
        return None

    def on_blocked(self, world: World, actor: Actor) -> None:
        """Called when nothing free beside it is lower."""


@final
class Action:
    def __init__(
        self,
        name: str,
        words: str,
        *,
        shape: Literal["", "blow", "line", "area"] = "",
        planted: bool = False,
        warns: bool = False,
        betrays: bool = False,
        transforms: bool = False,
    ) -> None:
        self.name: Final = name
        self.words: Final = words  # What the monster will do, as in "spits webs".
        self.shape: Final = shape  # How an attack is drawn: its tiles are a line or an area.
        self.planted: Final = planted  # One that last did this will not make way, so it is a cost to others.
        self.warns: Final = warns  # An attack follows it.
        self.betrays: Final = betrays  # It gives away one that is hidden.
        self.transforms: Final = transforms  # Another monster takes its place, so it has not died or gone.
        ACTIONS[name] = self

    def __repr__(self) -> str:
        return f"Action({self.name!r})"


@final
class EventKind:
    """In `sentence`, a verb written {a|b} is `a` after "you" and `b` after anyone else."""

    def __init__(
        self,
        name: str,
        sentence: str = "",
        color: str = "text",
        *,
        shape: Literal["", "line", "area"] = "",
        for_nothing: str = "",
        halts: bool = False,
        summons: bool = False,
        omen: str = "",
    ) -> None:
        self.name: Final = name
        self.sentence: Final = sentence  # Empty where the screen words it from its details, or only shows it.
        self.color: Final = color
        self.shape: Final = shape  # How its tiles are flashed.
        self.for_nothing: Final = for_nothing  # The sentence where its amount is 0.
        self.halts: Final = halts  # Exploring and travelling stop for it.
        self.summons: Final = summons  # Its amount is the monsters that it brings.
        self.omen: Final = omen  # What a forecast says of all such: their {count} or {amount}.
        EVENT_KINDS[name] = self

    def __repr__(self) -> str:
        return f"EventKind({self.name!r})"


ASLEEP: Final = Mood("asleep", "blue", "It wakes to noise.")
WAKING: Final = Mood("waking", "yellow", "It needs a turn to come to itself.")
WOKEN: Final = Mood("woken", "yellow", "It has just come to itself.")
IDLE: Final = Mood("idle", "dim", "It wants nothing that it can reach.", roams=True)

NOTHING: Final = Action("", "has just come")
STEP: Final = Action("step", "steps")
STRIKE: Final = Action("strike", "strikes", shape="blow", planted=True)
BATTER: Final = Action("batter", "breaks a way")
WAIT_TURN: Final = Action("wait", "waits")
REST: Final = Action("rest", "stays put", planted=True)
PAUSE: Final = Action("pause", "does not step")
SLEEP: Final = Action("sleep", "sleeps on", planted=True)
WAKE: Final = Action("wake", "stirs")
HELD: Final = Action("held", "is held")
FLIT: Final = Action("flit", "moves at random")
TAKE: Final = Action("take", "grabs it")
DEPART: Final = Action("depart", "leaves the floor")
USE: Final = Action("use", "uses something")

HURT: Final = EventKind("hurt")
KILLED: Final = EventKind("killed")
SURPRISED: Final = EventKind("surprised")
USED: Final = EventKind("used")
TOOK: Final = EventKind("took")
BATTERED: Final = EventKind("battered")
BLESSED: Final = EventKind("blessed")
ARRIVED: Final = EventKind("arrived")
NOTICED: Final = EventKind("noticed", "{Who} notices you.", "orange")
REMEMBERED: Final = EventKind("remembered", "{Who} and its pack remember you.", "orange", halts=True)
BECAME: Final = EventKind("became", "{Who} becomes {a_whom}.", "orange")
DROPPED: Final = EventKind("dropped", "{Who} drops {a_thing}.")
CAUGHT: Final = EventKind("caught", "{Whom} {are|is} caught in the {thing}.")
FOUND: Final = EventKind("found", "Here lies {a_thing}. {rule}", "accent", halts=True)
EQUIPPED: Final = EventKind("equipped", "You take up the {thing}.")
SPENT: Final = EventKind("spent", "The {thing} is finished.", "dim")
ACHIEVED: Final = EventKind("achieved", "You have done what you came to this floor for.", "good")
AVENGED: Final = EventKind(
    "avenged",
    "A horn sounds: {amount} more are coming for you.",
    "bad",
    summons=True,
    omen="That calls {amount} more.",
)
FAILED: Final = EventKind("failed", "This floor's prize is lost.", "orange")
DIED: Final = EventKind("died", "You die.", "bad")
WON: Final = EventKind("won")

STANDING: Final = "objective"  # The floor's counter of whether its objective is met or lost.
