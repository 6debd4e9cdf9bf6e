"""The play screen with a goal: it adds undoing, starting again and hints, and saves no run."""

from collections.abc import Callable

from game.bots.hindsight import safety
from game.bots.solver import SLICE_SECONDS, Search
from game.engine.state.commands import WAIT, Command
from game.engine.turn.verbs import tools
from game.storage.disk import reason
from game.storage.progress import note_solved
from game.ui.console import Console
from game.ui.inputs import Input, Key
from game.ui.play.screen import PlayScreen
from game.ui.puzzle.session import MOST_POSITIONS, PuzzleSession
from game.ui.puzzle.view import RESTART, PuzzleView, undo_key
from game.ui.screen import Change, Pop, Replace, Screen
from game.ui.widgets import draw_keys
from game.ui.words.commands import command_tile, command_words


class PuzzleScreen(PlayScreen):
    session: PuzzleSession

    def __init__(
        self, session: PuzzleSession, onward: Callable[[], Screen | None] | None = None, hinted: bool = False
    ) -> None:
        """`onward` gives the screen that follows a win."""
        super().__init__(session)
        session.log.clear()
        self.view = PuzzleView(session)
        self.onward, self._hinted = onward, hinted
        self._advice: Search | None = None
        self._asked = False  # For a move. If not, the search only looks whether all is lost.
        self._judged = len(session.commands)

    def draw(self, console: Console) -> None:
        super().draw(console)
        world, key = self.session.world, self.session.options.key
        if world.outcome:
            keys = [("Enter", "go on" if world.outcome == "won" else "try again")]
        else:
            keys = [("Arrows", "walk"), (key("wait"), "wait")]
            keys += [(key("tool"), held.item.name.split()[-1]) for held in tools(world)[:1] if held.uses]
            keys += [(key("inventory"), "inventory")] if world.hero.inventory else []
            keys += [(key("fight"), "fight")] if len(keys) == 2 else []
            keys += [(key("hints"), "hint"), (key("help"), "help")]
        keys += [(undo_key(self.session.options), "undo"), (RESTART, "restart"), ("Esc", "leave")]
        while sum(len(name) + len(meaning) + 3 for name, meaning in keys) > console.width + 1:
            del keys[0 if keys[0][0] == "Arrows" else -2]
        draw_keys(console, keys, self.session.style)

    def guess(self, width: int, height: int) -> None:
        """A puzzle's floor is small enough to be quick without."""

    def delay(self) -> float | None:
        due = super().delay()
        return 0 if due is None and (self._advice or self.session.par.search) else due

    def tick(self) -> Change:
        if super().delay() is not None:
            return super().tick()
        if self._advice:
            self._think()
        else:
            self.session.par.work(SLICE_SECONDS)
        return None

    def handle(self, event: Input) -> Change:
        session, name = self.session, event.name if isinstance(event, Key) else ""
        outcome, action = session.world.outcome, self._action(event)
        if name in ("backspace", undo_key(session.options)):
            return self._again(session.undone())
        if (name == RESTART and not action) or (outcome == "died" and name == "enter"):
            return self._again(session.back_to(0))
        if action == "quit" or (name == "esc" and (outcome or self.view.overlay.choice is None)):
            return Pop()
        if outcome == "won" and name == "enter":
            screen = self.onward() if self.onward else None
            return Replace(screen) if screen else Pop()
        return super().handle(event) if not outcome or action in ("history", "help") else None

    def _again(self, session: PuzzleSession) -> Change:
        return Replace(PuzzleScreen(session, self.onward, self._hinted))

    def _next_screen(self) -> Change:
        session = self.session
        if len(session.commands) == self._judged:
            return None
        edited = any(command.verb in ("tool", "use") for command in session.commands[self._judged :])
        self._judged, self._advice = len(session.commands), None
        if session.puzzle.coached and not session.world.outcome:
            self._look_ahead(asked=False)
        if session.world.outcome == "won" and session.puzzle.kept:
            try:
                note_solved(session.puzzle.name, len(session.commands))
            except OSError as error:
                session.say(f"Your progress cannot be saved: {reason(error)}.", "bad")
        elif edited and session.puzzle.goal.kind == "kill" and not session.world.outcome:
            self._say_if_settled()
        return None

    def _say_if_settled(self) -> None:
        session, key = self.session, self.session.options.key
        waiting = Search(session.world, session.puzzle.goal, lambda _: iter([WAIT]))
        if waiting.finish().line:
            session.say(f"That does it. Press [{key('fight')}] to let them come.", "cyan")

    def _toggle_hints(self) -> Change:
        """Give the puzzle's own hint first, and after that the next move of a win from here."""
        session, hint = self.session, self.session.puzzle.hint
        session.key_press += 1
        given, line = tuple(session.commands), session.par.line
        if hint and not self._hinted:
            session.say(f"{hint} [{session.options.key('hints')}] again gives the next move.", "cyan")
        elif len(given) < len(line) and line[: len(given)] == given:
            self._advise(line[len(given)])
        elif not (self._advice and self._asked):
            session.say("Looking for a way from here...", "dim")
            self._look_ahead(asked=True)
        self._hinted = True
        return None

    def _look_ahead(self, asked: bool) -> None:
        world, goal = self.session.world, self.session.puzzle.goal
        rank = safety if goal.kind == "survive" else None
        self._advice, self._asked = Search(world, goal, most=MOST_POSITIONS, rank=rank), asked

    def _think(self) -> None:
        session, answer = self.session, self._advice.work(SLICE_SECONDS) if self._advice else None
        if answer is None:
            return
        self._advice = None
        if answer.result == "none":
            session.say(
                f"There is no win from here. [{undo_key(session.options)}] takes back a move.", "orange"
            )
        elif self._asked and answer.line:
            session.par.line = (*session.commands, *answer.line)
            self._advise(answer.line[0])
        elif self._asked:
            session.say("The search gave up, though there may be a way from here.", "orange")

    def _advise(self, command: Command) -> None:
        session = self.session
        session.say(f"Next move: {command_words(session.world, command)}.", "cyan")
        session.marked = command_tile(session.world, command) if command.at else None
