"""An attempt at a puzzle: the play screen's session, with a goal to judge it by."""

from dataclasses import replace

from game.bots.solver import Search
from game.core.geometry import Pos
from game.engine.state.commands import Command
from game.puzzles.puzzle import Puzzle
from game.ui.play.options import Options
from game.ui.play.session import Session
from game.ui.style import Style

MOST_POSITIONS = 300_000  # For a search behind the screen.


class Par:
    """A puzzle's par. Where none is stored it is proved while the player thinks."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.moves, self.line = puzzle.par, puzzle.solution
        self.impossible = False
        wanted = puzzle.par is None and puzzle.goal.kind != "survive"  # Nobody survives any faster.
        self.search = Search(puzzle.start, puzzle.goal, most=MOST_POSITIONS) if wanted else None

    def work(self, seconds: float) -> None:
        if self.search and (answer := self.search.work(seconds)):
            self.search, self.impossible = None, answer.result == "none"
            if answer.result == "won":
                self.moves, self.line = len(answer.line), self.line or answer.line


class PuzzleSession(Session):
    def __init__(self, puzzle: Puzzle, style: Style, options: Options, par: Par | None = None) -> None:
        super().__init__(puzzle.start.fork(), style, replace(options, hints=False, suggestions=False))
        self.puzzle, self.par = puzzle, par or Par(puzzle)
        self.commands: list[Command] = []
        self.presses: list[int] = []  # The key press that gave each of them. Undoing takes back a whole one.
        self.marked: Pos | None = None  # The tile that a hint points at.

    def do(self, command: Command) -> None:
        super().do(command)
        self.commands, self.marked = [*self.commands, command], None
        self.presses = [*self.presses, self.key_press]
        self.world.outcome = self.puzzle.goal.outcome(self.world)

    def back_to(self, count: int) -> "PuzzleSession":
        """Return the attempt as it stood after its first `count` commands."""
        earlier = PuzzleSession(self.puzzle, self.style, self.options, self.par)
        for command, earlier.key_press in zip(self.commands[:count], self.presses, strict=False):
            earlier.do(command)
        return earlier

    def undone(self) -> "PuzzleSession":
        return self.back_to(self.presses.index(self.presses[-1]) if self.presses else 0)
