"""The modes that point at the map without taking a turn: looking, aiming and previewing a move."""

from abc import abstractmethod
from collections.abc import Callable

from tcod.console import Console

from game.bots.choices import likely_aims
from game.core.geometry import Pos, heading, moved, reach
from game.engine.commands import WAIT, Command, Refused
from game.engine.forecast import Forecast
from game.engine.items import can_aim, footprint
from game.engine.kinds import Item
from game.engine.routes import Outlook
from game.engine.tables import UNKNOWN
from game.ui.inputs import Input, Mouse
from game.ui.play.session import Session
from game.ui.play.view import Extras, View
from game.ui.screen import Change, Pop, Screen
from game.ui.widgets import Line, draw_keys, wrapped
from game.ui.words.events import capital

Commit = Callable[[Command], Change]  # Gives the command and leaves the mode.

_LEAP = 5  # How far Shift moves the cursor.


class _Pointing(Screen):
    def __init__(self, view: View, stops: list[Pos]) -> None:
        self.view, self.session = view, view.session
        self.stops = stops or [view.session.world.hero.at]  # What Tab goes through.
        self.at = self.stops[0]

    @abstractmethod
    def confirm(self) -> Change: ...

    def handle(self, event: Input) -> Change:
        if isinstance(event, Mouse):
            at = self.view.tile_at(event.at)
            self.at = at or self.at
            return self.confirm() if at and event.action == "press" else None
        name, steps, runs = event.name, self.session.options.steps, self.session.options.runs
        if name in steps or name in runs:
            for _ in range(1 if name in steps else _LEAP):
                to = moved(self.at, steps.get(name) or runs[name])
                self.at = to if self.session.world.floor.land.inside(to) else self.at
        elif name in ("tab", "shift+tab"):
            place = self.stops.index(self.at) if self.at in self.stops else -1
            self.at = self.stops[(place + (1 if name == "tab" else -1)) % len(self.stops)]
        elif name in ("enter", " ") or self.session.options.action(name) == "again":
            return self.confirm()
        return Pop() if name == "esc" or self.session.options.action(name) == "look" else None


class Look(_Pointing):
    def __init__(self, view: View, travel: Callable[[Pos], Change]) -> None:
        floor, here = view.session.world.floor, view.session.world.hero.at
        items = sorted(floor.noted, key=lambda at: reach(at, here))
        super().__init__(view, list(dict.fromkeys([*(monster.at for monster in view.session.known), *items])))
        self.travel = travel

    def draw(self, console: Console) -> None:
        self.view.draw(console, Extras(cursor=self.at, looked_at=self.at))
        self.cursor_at = self.view.focus
        keys = [("Move", "the cursor"), ("Tab", "next thing"), ("Enter", "travel there"), ("Esc", "back")]
        draw_keys(console, keys, self.session.style)

    def confirm(self) -> Change:
        return self.travel(self.at)


class Aim(_Pointing):
    def __init__(self, view: View, item: Item, commit: Commit) -> None:
        session = view.session
        outlook = Outlook(session.world, WAIT, session.known)
        super().__init__(view, likely_aims(session.world, item, session.known, outlook))
        self.item, self.commit = item, commit

    def _command(self) -> Command:
        return Command("use", self.at if self.item.use == "throw" else None, self.item.id)

    def draw(self, console: Console) -> None:
        session, width = self.session, self.view.log_width(console)
        note = list(wrapped(f"{capital(self.item.name)}: {self.item.rule}", width))
        cursor = self.at if self.item.use == "throw" else None
        try:
            seen = session.foresee(self._command())
            known = session.world.floor.known
            area = [at for at in footprint(session.world, self.item, self.at) if known.tile(at) != UNKNOWN]
            extras = Extras(
                seen, cursor, area=area, note=[*note, *_toll(session, seen, width), _outlook(seen)]
            )
        except Refused as refusal:
            extras = Extras(cursor=cursor, note=[*note, [(str(refusal), "bad")]])
        self.view.draw(console, extras)
        self.cursor_at = self.view.focus
        aiming = [("Move", "to aim"), ("Tab", "next monster"), ("Enter", "throw")]
        draw_keys(console, [*(aiming if cursor else [("Enter", "use it")]), ("Esc", "back")], session.style)

    def confirm(self) -> Change:
        if not can_aim(self.session.world, self.item, self.at):
            return None
        if self.item.use == "throw":
            self.session.last_thrown = self.item.id
        return self.commit(self._command())


class Preview(Screen):
    """Shows how the monsters would answer each move, and the race line from where it ends."""

    def __init__(self, view: View, commit: Commit) -> None:
        self.view, self.session, self.commit = view, view.session, commit
        self.command = WAIT

    def draw(self, console: Console) -> None:
        here = self.session.world.hero.at
        cursor = moved(here, self.command.at or (0, 0))
        try:
            seen = self.session.foresee(self.command)
            extras = Extras(seen, cursor, race_from=seen.after.hero.at, note=[_outlook(seen)])
        except Refused as refusal:
            extras = Extras(cursor=cursor, race_from=here, note=[[(str(refusal), "bad")]])
        self.view.draw(console, extras)
        self.cursor_at = self.view.focus
        keys = [
            ("Move", "to try a step"),
            (self.session.options.key("wait"), "try waiting"),
            ("Enter", "do it"),
        ]
        draw_keys(console, [*keys, ("Esc", "back")], self.session.style)

    def handle(self, event: Input) -> Change:
        here = self.session.world.hero.at
        if isinstance(event, Mouse):
            if at := self.view.tile_at(event.at):
                self.command = WAIT if at == here else Command("move", heading(here, at))
            return self.commit(self.command) if at and event.action == "press" else None
        action = self.session.options.action(event.name)
        if event.name in self.session.options.steps:
            self.command = Command("move", self.session.options.steps[event.name])
        elif action == "wait":
            self.command = WAIT
        elif event.name in ("enter", " "):
            return self.commit(self.command)
        return Pop() if event.name == "esc" or action == "preview" else None


def _toll(session: Session, seen: Forecast, width: int) -> tuple[Line, ...]:
    """Say what the monsters in sight would have lost by the end of the turn."""
    left = {monster.id: monster.hp for monster in seen.after.floor.monsters.values()}
    lost = sum(max(0, monster.hp - left.get(monster.id, 0)) for monster in session.known)
    fallen = sum(monster.id not in left for monster in session.known)
    deaths = f", and {fallen} would fall" if fallen else ""
    return wrapped(f"They would lose {lost}{deaths}.", width, "good") if lost else ()


def _outlook(seen: Forecast) -> Line:
    if seen.fatal:
        return [("You would die.", "bad")]
    if seen.damage:
        return [(f"You would take {seen.damage}. The arrows show their answer.", "bad")]
    return [("Nothing in sight would hurt you this turn.", "good")]
