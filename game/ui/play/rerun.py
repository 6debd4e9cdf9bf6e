"""Stepping through a few turns: those that led to the end, or those that would have avoided it."""

from collections.abc import Sequence

from game.engine.state.commands import Command
from game.engine.state.world import World
from game.ui.console import Console
from game.ui.inputs import Input, Key
from game.ui.play.session import Session
from game.ui.play.view import Extras, View
from game.ui.screen import Change, Pop, Screen
from game.ui.widgets import draw_keys
from game.ui.words.commands import command_tile, command_words

_TURN_SECONDS = 0.6
_STEPS = {"left": -1, "h": -1, "4": -1, "right": 1, "l": 1, "6": 1}


class Rerun(Screen):
    """The rules are deterministic, so the commands are simply given again on a fork."""

    def __init__(self, like: Session, start: World, commands: Sequence[Command], plays: bool) -> None:
        """It `plays` from the first turn, or else stands just before the last."""
        session = Session(start.fork(), like.style, like.options)
        self.commands, self.views = commands, list[View]()
        for command in commands:
            session.say(f"Next: {command_words(session.world, command)}.", "cyan")
            self.views.append(View(session.still()))
            session.key_press += 1
            session.do(command)
        if session.world.outcome != "died":
            session.say("You are alive.", "good")
        self.views.append(View(session))
        self.plays, self.place = plays, 0 if plays else len(commands) - 1

    def draw(self, console: Console) -> None:
        view, coming = self.views[self.place], self.commands[self.place : self.place + 1]
        area = [command_tile(view.session.world, command) for command in coming if command.at]
        view.draw(console, Extras(area=area))
        self.cursor_at = view.focus
        for other in self.views:
            other.camera = view.camera
        keys = [("Left Right", f"step ({self.place} of {len(self.commands)})")]
        keys += [("Space", "pause" if self.plays else "play"), ("Esc", "back")]
        draw_keys(console, keys, view.session.style)

    def handle(self, event: Input) -> Change:
        name = event.name if isinstance(event, Key) else ""
        if name in _STEPS:
            self.plays, self.place = False, max(0, min(len(self.commands), self.place + _STEPS[name]))
        elif name == " ":
            self.plays, self.place = not self.plays, self.place % len(self.commands)
        return Pop() if name in ("esc", "enter") else None

    def delay(self) -> float | None:
        return _TURN_SECONDS if self.plays else None

    def tick(self) -> Change:
        self.place += 1
        self.plays = self.place < len(self.commands)
        return None
