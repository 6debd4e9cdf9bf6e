"""Moods, actions and kinds of event. Each is declared once, beside the rule that uses it, with its words.

The words are data: rules never print or draw. Files store these by name, so a name is never reused.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from game.boards.flood import Board
    from game.core.geometry import Pos
    from game.engine.events import Plan
    from game.engine.world import Actor, World

MOODS: dict[str, Mood] = {}
ACTIONS: dict[str, Action] = {}
EVENT_KINDS: dict[str, EventKind] = {}


@dataclass(frozen=True, eq=False)
class Mood:
    """A monster's state of mind. A subclass says whom it strikes, and what it does at its goal."""

    name: str
    color: str
    reason: str
    _: KW_ONLY
    board: str = ""  # The name of the board that it reads.
    leads: str = ""  # What that board's values are.
    wary: bool = False  # Its mind is on the fight, so it is not off guard.
    hunts: bool = False  # It is making for the hero.
    flees: bool = False  # Waiting is then standing at bay, and not queueing.
    wild: bool = False  # It is too frightened or confused to use an ability.
    brawls: bool = False  # It may strike a monster that has done nothing to it.
    roams: bool = False  # It is only passing the time.

    def __post_init__(self) -> None:
        MOODS[self.name] = self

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


@dataclass(frozen=True, eq=False)
class Action:
    name: str
    words: str  # What the monster will do, as in "spits webs".
    _: KW_ONLY
    shape: Literal["", "blow", "line", "area"] = (
        ""  # How an attack is drawn: its tiles are a line or an area.
    )
    planted: bool = False  # One that last did this will not make way, so the others count it as a cost.
    warns: bool = False  # An attack follows it.
    betrays: bool = False  # It gives away one that is hidden.

    def __post_init__(self) -> None:
        ACTIONS[self.name] = self


@dataclass(frozen=True, eq=False)
class EventKind:
    """In `sentence`, a verb written {a|b} is `a` after "you" and `b` after anyone else."""

    name: str
    sentence: str = ""  # Empty where the screen words it from its details, or only shows it.
    color: str = "text"
    _: KW_ONLY
    shape: Literal["", "line", "area"] = ""  # How its tiles are flashed.
    for_nothing: str = ""  # The sentence where its amount is 0.

    def __post_init__(self) -> None:
        EVENT_KINDS[self.name] = self


ASLEEP = Mood("asleep", "blue", "It wakes to noise.")
WAKING = Mood("waking", "yellow", "It needs a turn to come to itself.")
WOKEN = Mood("woken", "yellow", "It has just come to itself.")
IDLE = Mood("idle", "dim", "It wants nothing that it can reach.", roams=True)

NOTHING = Action("", "has just come")
STEP = Action("step", "steps")
STRIKE = Action("strike", "strikes", shape="blow", planted=True)
BATTER = Action("batter", "breaks a way")
WAIT_TURN = Action("wait", "waits")
REST = Action("rest", "stays put", planted=True)
PAUSE = Action("pause", "does not step")
SLEEP = Action("sleep", "sleeps on", planted=True)
WAKE = Action("wake", "stirs")
HELD = Action("held", "is held")
FLIT = Action("flit", "moves at random")
TAKE = Action("take", "grabs it")
USE = Action("use", "uses something")
CLOSE = Action("close", "closes a door")

HURT = EventKind("hurt")
KILLED = EventKind("killed")
SURPRISED = EventKind("surprised")
USED = EventKind("used")
TOOK = EventKind("took")
BATTERED = EventKind("battered")
BLESSED = EventKind("blessed")
ARRIVED = EventKind("arrived")
NOTICED = EventKind("noticed", "{Who} notices you.", "orange")
BECAME = EventKind("became", "{Who} becomes {a_whom}.", "orange")
DROPPED = EventKind("dropped", "{Who} drops {a_thing}.")
CAUGHT = EventKind("caught", "{Whom} {are|is} caught in the {thing}.")
FOUND = EventKind("found", "Here lies {a_thing}. {rule}", "accent")
EQUIPPED = EventKind("equipped", "You take up the {thing}.")
SPENT = EventKind("spent", "The {thing} is finished.", "dim")
CLOSED = EventKind("closed", "You close the door.", "dim")
LAMP_LOW = EventKind("lamp_low", "Your lamp gutters. Find oil, or the stairs.", "bad")
LAMP_OUT = EventKind("lamp_out", "Your lamp goes out. Things come in the dark.", "bad")
HAUNTED = EventKind("haunted", "{A_who} stirs in the rock nearby.", "violet")
ACHIEVED = EventKind("achieved", "You have done what you came to this floor for.", "good")
FAILED = EventKind("failed", "This floor's prize is lost.", "orange")
DIED = EventKind("died", "You die.", "bad")
WON = EventKind("won", "You climb out with the Lodestone.", "good")
