"""The error for a map that can be read in more than one way."""

from game.core.errors import InputError


class Doubt(InputError):
    """The message names the flags of `solve` that settle it. Other commands have none, and say `by_hand`."""

    def __init__(self, cause: str, flags: str, edit: str) -> None:
        super().__init__(f"{cause}; {flags}")
        self.by_hand = f"{cause}; {edit}"
