"""What goes into the rules and what comes out of them."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from msgspec import Struct

from game.boards.flood import Board
from game.core.geometry import Pos

YOU = "you"  # Stands for the hero where an event names a breed.

Verb: TypeAlias = Literal["move", "wait", "rest", "use", "take", "close", "descend", "choose"]


class Command(Struct, frozen=True):
    """All that the player, the bot or a replay can do."""

    verb: Verb
    at: Pos | None = None  # The direction of a move, or the tile that an item is aimed at.
    what: str = ""  # The item to use or the boon to choose.


WAIT = Command("wait")


class Refused(Exception):
    """A command that cannot be carried out. It has cost neither time nor a random draw."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Event(Struct, frozen=True):
    """Something that happened, for a screen to word and draw."""

    kind: str
    at: Pos
    seen: bool
    who: str = ""
    whom: str = ""
    what: str = ""
    amount: int = 0
    tiles: tuple[Pos, ...] = ()


class Decision(Struct, frozen=True):
    """What one monster is about to do, and the board that it read."""

    monster: int
    kind: str
    mood: str
    action: str
    start: Pos
    to: Pos  # Where it steps, or what it acts on.
    board_name: str = ""
    board: Board | None = None
    tiles: tuple[Pos, ...] = ()  # Those that it marks or strikes.


# Told of each decision just before it is carried out, while the world is as the monster saw it.
Watcher: TypeAlias = Callable[[Decision], None]
