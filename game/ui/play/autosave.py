"""Autosave: when to record and save a run that is being played, and what to tell the player about it."""

import os
import sys

from game.content.editions import Content
from game.core.errors import printable
from game.core.geometry import DIRECTION_NAMES
from game.engine.state.commands import Command
from game.engine.state.events import Event
from game.engine.state.world import World
from game.engine.turn.run import score
from game.storage import runs
from game.storage.home import command_line, morgue_file, replay_file, save_file
from game.storage.saves import Notes
from game.storage.scores import read_scores
from game.storage.settings import Settings, hints_wanted, remember_hints
from game.ui.play.ending import RunScreen, epitaph
from game.ui.play.morgue import morgue
from game.ui.play.options import Options
from game.ui.play.session import KEPT_MESSAGES, Message, Scribe, Session
from game.ui.style import Style


class Saver(Scribe):
    """A command is recorded once its outcome is on the screen, or else just before the next one."""

    def __init__(self, session: Session, run: runs.Run, settings: Settings) -> None:
        self.session, self.run, self.settings = session, run, settings
        self._unrecorded: tuple[Command, list[Event]] | None = None
        self._hints = session.options.hints
        self._troubles = "", ""  # With the save and the replay: those that the player has been told of.
        self._refused_at = -1  # The key press at which leaving was refused.
        self._finished = False

    def note(self, command: Command, events: list[Event]) -> None:
        self._unrecorded = command, events
        if self.session.world.outcome:
            self._record()
            self._finished = self.run.finish(morgue(self.session))
            catalog = self.session.world.catalog
            alike = [s for s in read_scores()[0] if (s.edition, s.mods) == (catalog.edition, catalog.mods)]
            ranked = [each.run for each in alike]
            if self.run.name in ranked:
                place = ranked.index(self.run.name) + 1
                self.standing = (
                    f"Number {place} of your {len(ranked)} runs." if place > 1 else "Your best run yet."
                )
            if not self._finished:
                again = "It will be tried again when you leave."
                self.session.say(f"The score could not be recorded: {self.run.trouble}. {again}", "bad")
            elif self.run.trouble:
                self.session.say(f"This run could not be recorded in full: {self.run.trouble}.", "bad")

    def catch_up(self) -> None:
        self._record()
        if self.run.is_due() and not self.session.world.outcome:
            self.save()
        if self._hints != self.session.options.hints:
            self._hints = not self._hints
            remember_hints(self._hints, self.settings)

    def may_leave(self) -> bool:
        session = self.session
        self._record()
        self.save()
        if not self.run.trouble or self._refused_at == session.key_press:
            return True
        session.key_press = self._refused_at = session.key_press + 1
        again = session.options.key("quit")
        session.say(f"The run cannot be saved: {self.run.trouble}. {again} again quits anyway.", "bad")
        return False

    def close(self) -> str:
        world, run, error = self.session.world, self.run, sys.exception()
        carry_on = command_line(world.catalog, "play", "--continue")
        if world.outcome:
            self._finished = self._finished or run.finish(morgue(self.session))
            run.close()
            if not self._finished:
                kept = f" The last save is kept: {carry_on}" * os.path.exists(save_file(run.name))
                lost = f"The score, {score(world)}, could not be recorded: {run.trouble}."
                return f"{epitaph(world)}\n{lost}{kept}"
            files = f"\nMorgue: {morgue_file(run.name)}\nReplay: {replay_file(run.name)}"
            return epitaph(world) + ("" if run.trouble else files)
        # After a crash, a command whose outcome was never shown may be the one that cannot be shown.
        crashed = isinstance(error, Exception) and not isinstance(error, OSError)
        if not crashed:
            self.catch_up()
        self.save(sync=True)
        run.close()
        if run.trouble:
            farewell = f"The run could not be saved: {run.trouble}."
        else:
            depth, turn = run.saved_at
            behind = f"The replay lacks its last turns: {run.replay_trouble}.\n" * bool(run.replay_trouble)
            farewell = f"{behind}Saved at depth {depth}, turn {turn}. To carry on: {carry_on}"
        if error and crashed:
            error.add_note(farewell)
        return farewell

    def save(self, sync: bool = False) -> None:
        session = self.session
        notes = Notes(
            tuple((message.text, message.color, message.times) for message in session.log),
            tuple(sorted(session.hinted)),
            tuple(session.met),
            session.last_thrown,
            tuple(session.left_behind),
        )
        self.run.save(notes, sync)
        run = self.run
        troubles = run.trouble, "" if run.trouble else run.replay_trouble
        if troubles != self._troubles:
            self._troubles = troubles
            if run.trouble:
                session.say(f"The run cannot be saved: {run.trouble}. You can play on.", "bad")
            elif run.replay_trouble:
                session.say(f"The run is saved, but not its replay: {run.replay_trouble}.", "bad")
            else:
                session.say("Saving works again.", "good")

    def _record(self) -> None:
        step, self._unrecorded = self._unrecorded, None
        if step:
            self.run.record(*step)


def options_of(settings: Settings) -> Options:
    options = Options(hints_wanted(settings), settings.animation, settings.suggestions)
    # Directions last: a direction's capital runs only if no action ends up with it.
    for action in sorted(settings.keys, key=lambda action: action in DIRECTION_NAMES):
        options.bind(action, settings.keys[action])
    return options


def new_game(world: World, style: Style, settings: Settings) -> RunScreen:
    return _screen(Session(world, style, options_of(settings)), runs.begin(world), settings, [])


def continued_game(name: str, style: Style, settings: Settings, content: Content) -> RunScreen:
    """Raise `InputError` if that run cannot be opened."""
    run, notes, warnings = runs.resume(name, content)
    session = Session(run.world, style, options_of(settings))
    session.log = [
        Message(printable(text[:500]), color if color in style.palette else "text", -1, times)
        for text, color, times in notes.messages[-KEPT_MESSAGES:]
    ]
    session.hinted, session.met, session.last_thrown = set(notes.hinted), set(notes.met), notes.last_thrown
    session.left_behind = list(notes.depths)
    session.say("You carry on.", "dim")
    return _screen(session, run, settings, warnings)


def _screen(session: Session, run: runs.Run, settings: Settings, warnings: list[str]) -> RunScreen:
    screen = RunScreen(session)
    session.scribe = saver = Saver(session, run, settings)
    saver.save()  # Now, so that a folder which cannot be written to is known of from the start.
    for warning in filter(None, (settings.mistake, *warnings)):
        session.say(warning, "bad")
    return screen
