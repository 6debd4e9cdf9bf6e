"""What a user can say about a map file, and the error for a file that needs it."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.core.errors import InputError
from game.core.geometry import Pos

NAME_THE_WALLS = "name every wall character with --wall"


@dataclass(frozen=True)
class Hints:
    """The flags --wall, --encoding, --from, --to and --layer."""

    wall: str | None = None
    encoding: str | None = None
    start: Pos | None = None
    goal: Pos | None = None
    layers: tuple[str, ...] = ()


class Doubt(InputError):
    """A map that cannot be read with certainty.

    `walls` are values of --wall that might settle it, to be tried before one is offered. `edit` takes
    the place of `advice` in commands that have no --from and --to.
    """

    def __init__(self, cause: str, advice: str, edit: str = "", walls: Sequence[str] = ()) -> None:
        super().__init__(f"{cause}; {advice}")
        self.cause, self.advice, self.walls = cause, advice, walls
        self.by_hand = f"{cause}; {edit or advice}"
