"""The play screen's picture, with a puzzle's heading and its few words above the map."""

import re
from dataclasses import replace

from game.core.wording import counted
from game.engine.foresight.routes import Outlook
from game.ui.console import Console
from game.ui.play.options import Options
from game.ui.play.view import Extras, View
from game.ui.puzzle.session import PuzzleSession
from game.ui.widgets import Box, Line, Span, fill, flowed, write, write_lines
from game.ui.words.goals import goal_words, loss_words

RESTART = "R"
_MOST_ROWS = 4


def undo_key(options: Options) -> str:
    """Backspace always undoes. So does z, unless the player has given it to something else."""
    return "Backspace" if options.action("z") not in (None, "floor") or "z" in options.steps else "z"


class PuzzleView(View):
    session: PuzzleSession

    def draw(self, console: Console, extras: Extras) -> None:
        marked = self.session.marked
        super().draw(console, replace(extras, area=[marked]) if marked and not extras.area else extras)

    def _draw_map(self, console: Console, box: Box, seen: Outlook | None, extras: Extras) -> str:
        """The caption keeps its room once the outcome has taken its place, so that the map stays still."""
        width = box.width - 2
        caption = flowed(self._caption(), width)[:_MOST_ROWS]
        rows = max(2, len(caption))
        said = super()._draw_map(
            console, box._replace(y=box.y + rows, height=box.height - rows), seen, extras
        )
        lines = self._outcome(width) if self.session.world.outcome else caption
        write_lines(console, Box(box.x + 1, box.y, width, rows), lines, self.session.style)
        return said

    def _caption(self) -> list[Span]:
        """A caption names a key by its action, as in {tool}, since the player may have moved it."""
        names, caption = self.session.options.names(), self.session.puzzle.caption
        text = re.sub(r"\{(\w+)}", lambda name: f"[{names.get(name[1], name[1])}]", caption)
        return [(word, "accent" if word[0] == "[" else "text") for word in text.split()]

    def _outcome(self, width: int) -> list[Line]:
        session = self.session
        if session.world.outcome != "won":
            again = f"[{undo_key(session.options)}] takes back a move, and [{RESTART}] starts again."
            return flowed([(loss_words(session.puzzle.goal, session.world), "bad"), (again, "text")], width)
        moves, par = len(session.commands), session.par.moves
        standing = "" if par is None else "That is par." if moves <= par else f"It can be done in {par}."
        solved = f"Solved in {counted(moves, 'move')}!"
        return flowed([(solved, "good"), (standing, "text"), ("[Enter] goes on.", "accent")], width)

    def _draw_heading(self, console: Console) -> None:
        session, style = self.session, self.session.style
        puzzle, par = session.puzzle, session.par
        fill(console, Box(0, 0, console.width, 1), style, "panel")
        left = max(0, puzzle.goal.last_turn - session.world.turn)
        task = f"{goal_words(puzzle.goal, session.world)}: {counted(left, 'turn')} left"
        count = f"move {len(session.commands)}"
        count += f"  par {par.moves}" if par.moves else "  par ..." if par.search else ""
        count += "  no win" * par.impossible
        room = console.width - len(count) - 3
        title = puzzle.title[: max(12, room - len(task) - 2)]
        write(console, 1, 0, [(f"{title}  ", "white"), (task, "accent")], style, room)
        write(console, console.width - len(count) - 1, 0, [(count, "dim")], style)
