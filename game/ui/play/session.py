"""A run as the screens share it: the world, the message log, and what has been worked out about this turn."""

from dataclasses import dataclass

from game.engine.belongings import replaced_by
from game.engine.commands import WAIT, Command
from game.engine.events import Event
from game.engine.forecast import Forecast, forecast
from game.engine.sight import known_monsters
from game.engine.terms import FOUND
from game.engine.turn import advance
from game.engine.world import World
from game.ui.play.options import Options
from game.ui.style import Style
from game.ui.words.events import sentences

KEPT_MESSAGES = 500


@dataclass
class Message:
    text: str
    color: str
    key_press: int  # Those of the latest press are shown bright.
    times: int = 1


class Scribe:
    """What keeps a run safe while it is played. This one keeps nothing; `autosave.Saver` does."""

    standing = ""  # Where a finished run comes among the high scores.

    def note(self, command: Command) -> None:
        """Called after each command that took effect."""

    def catch_up(self) -> None:
        """Called before each command and after each frame, to do what `note` put off."""

    def may_leave(self) -> bool:
        return True

    def close(self) -> str:
        """Return a farewell."""
        return ""


class Session:
    def __init__(self, world: World, style: Style, options: Options) -> None:
        self.world, self.style, self.options = world, style, options
        self.log: list[Message] = []
        self.key_press = 0
        self.known = known_monsters(world)
        self.events: list[Event] = []  # Those of the last command.
        self.hinted: set[str] = set()
        self.met: set[tuple[int, int | str]] = set()  # By depth, what exploring has stopped for.
        self.last_thrown = ""
        self.scribe = Scribe()
        self._forecasts: dict[Command, Forecast] = {}

    def act(self, command: Command) -> None:
        """Give a command, the only way that a screen changes the world. It may raise `Refused`."""
        self.scribe.catch_up()
        self.events = advance(self.world, command)
        self.known = known_monsters(self.world)
        self._forecasts = {}
        for text, color in sentences(self.world.catalog, self.events):
            self.say(text, color)
        for found in (event.what for event in self.events if event.kind is FOUND):
            own = self.world.catalog.items[replaced_by(self.world, found)]
            if own.id != found:
                self.say(f"{self.options.key('take')} swaps your {own.name} for it.", "accent")
        self.scribe.note(command)

    def foresee(self, command: Command = WAIT) -> Forecast:
        if command not in self._forecasts:
            self._forecasts[command] = forecast(self.world, command, self.known)
        return self._forecasts[command]

    def say(self, text: str, color: str = "text") -> None:
        if self.log and self.log[-1].text == text:
            self.log[-1].times += 1
            self.log[-1].key_press = self.key_press
        else:
            self.log.append(Message(text, color, self.key_press))
            del self.log[:-KEPT_MESSAGES]
