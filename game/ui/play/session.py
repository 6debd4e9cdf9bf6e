"""A run as the screens share it: the world, the message log, and what has been worked out about this turn."""

from collections import deque
from copy import copy
from dataclasses import dataclass, replace

from game.core.geometry import Pos
from game.core.wording import capital
from game.engine.foresight.forecast import Forecast, forecast
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Breed
from game.engine.state.commands import WAIT, Command
from game.engine.state.events import Event
from game.engine.state.rules import Offer
from game.engine.state.vocabulary import FOUND
from game.engine.state.world import Actor, World
from game.engine.turn.advance import advance
from game.engine.turn.belongings import replaced_by, supply
from game.engine.turn.errands import keys
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.objectives import alarms, standing
from game.ui.play.options import Options
from game.ui.style import Style
from game.ui.words.events import sentences

KEPT_MESSAGES = 500
KEPT_MOMENTS = 24
AIDED_HORIZON = 20
MARK_TURNS = 15  # After this long, where a monster was last known says nothing of where it is.


@dataclass
class Message:
    text: str
    color: str
    key_press: int  # Those of the latest press are shown bright.
    times: int = 1


class Scribe:
    """What keeps a run safe while it is played. This one keeps nothing; `autosave.Saver` does."""

    standing = ""  # Where a finished run comes among the high scores.

    def note(self, command: Command, events: list[Event]) -> None:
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
        options.adopt(world.catalog.actions.values())
        self.log: list[Message] = []
        self.key_press = 0
        self.known = known_monsters(world)
        self.events: list[Event] = []  # Those of the last command.
        self.hinted: set[str] = set()
        self.met: set[tuple[int, int | str]] = set()  # By depth, what exploring has stopped for.
        self.last_thrown = ""
        self.first_fought: dict[str, int] = {}  # By breed, the turn on which the sidebar first described it.
        self.first_offer: tuple[Offer, ...] = ()  # Before any was bought, so that wares keep their letters.
        self.scribe = Scribe()
        # The last commands, each with the world before it; and what `depths` says of the floors above.
        self.moments: deque[tuple[World, Command]] = deque(maxlen=KEPT_MOMENTS)
        self.left_behind: list[tuple[int, int, int, int]] = []
        # By id, the monsters that have gone out of mind, with the turn on which they did.
        self.last_seen: dict[int, tuple[Pos, Breed, int]] = {}
        self._forecasts: dict[Command, Forecast] = {}
        self._outlooks: dict[Command, Outlook] = {}
        self._expected: dict[Command, dict[Command, Outlook]] = {}  # What `_outlooks` would be after each.

    def do(self, command: Command) -> None:
        """Give a command, the only way that a screen changes the world. It may raise `Refused`."""
        self.scribe.catch_up()
        floor, places = self.world.floor, {monster: monster.at for monster in self.known}
        before, leaving = self.world.fork(), self.depths()
        events = advance(self.world, command)
        fallen = {monster.at for monster in places if monster.hp <= 0}  # Each was sensed, however far off.
        self.events = [_as_seen(event) if event.at in fallen else event for event in events]
        self.moments.append((before, command))
        if self.world.floor is not floor:
            self.left_behind, self.first_offer = leaving, ()
            self.moments.clear()
        self.known = known_monsters(self.world)
        self._forecasts, self._outlooks, self._expected = {}, self._expected.get(command, {}), {}
        self._remember(places if self.world.floor is floor else None)
        for text, color in sentences(self.world.catalog, self.events):
            self.say(text, color)
        if self.world.floor is not floor:
            self.tell_of_locks()
        for found in (event.what for event in self.events if event.kind is FOUND):
            own = self.world.catalog.items[replaced_by(self.world, found)]
            if own.id != found:
                self.say(f"{self.options.key('take')} swaps your {own.name} for it.", "accent")
        self._introduce_captains()
        self.scribe.note(command, events)

    def _introduce_captains(self) -> None:
        for breed in (monster.breed for monster in self.known if monster.breed.emblem):
            if (key := (0, f"met {breed.id:.40}")) not in self.met:
                self.met.add(key)
                self.say(f"{breed.glyph}{breed.emblem} {capital(breed.name)}: {breed.rule}", "orange")

    def depths(self) -> list[tuple[int, int, int, int]]:
        """Return each depth so far, with the hero's last health, greatest health and supply there."""
        hero = self.world.hero
        return [*self.left_behind, (self.world.floor.depth, hero.hp, hero.max_hp, supply(self.world)[1])]

    def is_aided(self) -> bool:
        """Is an aim given a verdict, for which it is played out farther than routes are?"""
        return self.options.suggestions or self.world.floor.depth <= self.world.catalog.tuning.aided_to

    def tell_of_locks(self) -> None:
        for key in keys(self.world):
            door = self.world.floor.land.kind(key.door)
            self.say(f"{capital(door.name)}: {door.rule}", "accent")
        for alarm, _ in [] if standing(self.world) else alarms(self.world)[:1]:
            self.say(f"The prize's alarm is the {alarm.name}: {alarm.rule}", "orange")

    def foresee(self, command: Command = WAIT) -> Forecast:
        if command == WAIT:  # The screen is about to draw its routes, which begin with this turn.
            return self.outlook().first
        if command not in self._forecasts:
            self._forecasts[command] = forecast(self.world, command, self.known)
        return self._forecasts[command]

    def outlook(self, command: Command = WAIT) -> Outlook:
        if command not in self._outlooks:
            far = command.verb != "wait" and self.is_aided()
            horizon = max(AIDED_HORIZON * far, self.world.catalog.tuning.horizon)
            world = self.world
            if world.offer:  # A pull or a shove can land the hero on a prize. Choosing moves nobody.
                world = world.fork()
                world.offer = ()
            self._outlooks[command] = Outlook(world, command, self.known, horizon)
        return self._outlooks[command]

    def understudy(self) -> "Session":
        """Return a copy that can be played on, and that keeps nothing."""
        twin = self.still()
        twin.scribe, twin.moments = Scribe(), self.moments.copy()
        twin.hinted, twin.met, twin.first_fought = set(self.hinted), set(self.met), dict(self.first_fought)
        return twin

    def expect(self, understudy: "Session") -> None:
        """Keep the routes that an understudy worked out after its one command, in case that is given."""
        self._expected = {understudy.moments[-1][1]: understudy._outlooks}

    def still(self) -> "Session":
        """Return this moment, to be drawn again after the run has moved on."""
        twin = copy(self)
        twin.world, twin.log = self.world.fork(), [replace(message) for message in self.log[-8:]]
        twin.known = known_monsters(twin.world)
        return twin

    def _remember(self, places: dict[Actor, Pos] | None) -> None:
        """Keep a mark where each monster was last known, for a time, unless the tile is found empty."""
        if places is None:
            self.last_seen = {}
            return
        world, known = self.world, {monster.id for monster in self.known}
        marks = {
            number: (at, breed, turn)
            for number, (at, breed, turn) in self.last_seen.items()
            if not (number in known or world.sees(at) or world.turn - turn > MARK_TURNS)
        }
        self.last_seen = marks | {
            m.id: (at, m.breed, world.turn) for m, at in places.items() if m.hp > 0 and m.id not in known
        }

    def say(self, text: str, color: str = "text") -> None:
        if self.log and self.log[-1].text == text:
            self.log[-1].times += 1
            self.log[-1].key_press = self.key_press
        else:
            self.log.append(Message(text, color, self.key_press))
            del self.log[:-KEPT_MESSAGES]


def _as_seen(event: Event) -> Event:
    """Return a copy, because a replay must hold the event as the rules gave it."""
    return Event(event.kind, event.at, True, event.who, event.whom, event.what, event.amount, event.tiles)
