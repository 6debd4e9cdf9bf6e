"""What goes into the rules."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from game.core.geometry import Pos

Verb: TypeAlias = Literal["move", "wait", "rest", "use", "tool", "take", "close", "descend", "choose"]


class Command(Struct, frozen=True):
    """All that the player, a bot or a replay can do."""

    verb: Verb
    at: Pos | None = None  # The direction of a move, or the tile that an item or the tool is aimed at.
    what: str = ""  # The item to use or the relic to choose.


WAIT: Final = Command("wait")


class Refused(Exception):
    """A command that cannot be carried out. It has cost neither time nor a random draw.

    The message is a sentence for the player.
    """
