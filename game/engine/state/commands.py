"""What goes into the rules."""

from typing import Final

from msgspec import Struct

from game.core.geometry import Pos


class Command(Struct, frozen=True):
    """All that the player, a bot or a replay can do."""

    verb: str  # The id of one of the edition's actions.
    at: Pos | None = None  # The direction of a move, or the tile that is aimed at.
    what: str = ""  # The item or ability to use, or the offer to choose.


WAIT: Final = Command("wait")


class Refused(Exception):
    """A command that cannot be carried out. It has cost neither time nor a random draw.

    The message is a sentence for the player.
    """
