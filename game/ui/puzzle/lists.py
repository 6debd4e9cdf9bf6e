"""The ways to a puzzle: the list of chapters, the tutorial, and the wait for one made from a seed."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from game.core.seeds import MAX_SEED, daily_seed, fresh_seed
from game.puzzles.bundled import Listed, bundled_puzzles
from game.puzzles.puzzle import Puzzle
from game.storage.progress import read_progress
from game.ui.console import Console
from game.ui.inputs import Input, Key
from game.ui.menu import Entry, Menu
from game.ui.play.options import Options
from game.ui.puzzle.screen import PuzzleScreen
from game.ui.puzzle.session import PuzzleSession
from game.ui.screen import Change, Pop, Push, Replace, Screen
from game.ui.style import Style
from game.ui.widgets import Line, draw_keys, fill, panel, whole, wrapped, write_lines

_GRADUATED = (
    "That is the whole idea: watch where they go, change one thing, and take the prize. "
    "In a run, [{explore}] explores and [{stairs}] takes the stairs. [{look}] looks at anything."
)


def puzzle_screen(puzzle: Puzzle, style: Style, options: Options) -> Screen:
    """A bundled puzzle leads on to the next."""
    order = list(bundled_puzzles().values()) if puzzle.kept else []
    place = next((place for place, each in enumerate(order) if each.name == puzzle.name), len(order))

    def onward() -> Screen | None:
        if place + 1 >= len(order):
            return None
        following = partial(puzzle_screen, order[place + 1].open(), style, options)
        graduates = order[place].tutorial and not order[place + 1].tutorial
        return _Graduation(style, options, following) if graduates else following()

    return PuzzleScreen(PuzzleSession(puzzle, style, options), onward)


class _Graduation(Menu):
    overlay = False

    def __init__(self, style: Style, options: Options, following: Callable[[], Screen]) -> None:
        said = _GRADUATED.format_map({action: options.key(action) for action in options.keys})
        entries = [
            Entry("", [("Leave the tutorial", "text")], Pop, said),
            Entry("", [("Go on to harder puzzles", "text")], lambda: Replace(following()), said),
        ]
        super().__init__(style, "You have finished the tutorial", entries)

    def draw(self, console: Console) -> None:
        fill(console, whole(console), self.style)
        super().draw(console)


class PuzzleList(Menu):
    overlay = False

    def __init__(self, style: Style, options: Options) -> None:
        super().__init__(style, "", [], 62)
        self.options = options
        self.uncover()

    def uncover(self) -> None:
        """Select the first that is unsolved, from the one that was just played on."""
        (solved, trouble), listed = read_progress(), list(bundled_puzzles().values())
        today, style, options = daily_seed(datetime.now(UTC).date()), self.style, self.options
        self.title = f"Puzzles: {sum(each.name in solved for each in listed)} of {len(listed)} solved"
        daily = [("Daily puzzle", "text"), ("  solved" * (f"seed-{today}" in solved), "good")]
        self.entries = [
            Entry("d", daily, lambda: Push(Making(today, style, options)), f"Seed {today}. {trouble}"),
            Entry(
                "e",
                [("Endless puzzles", "text")],
                lambda: Push(Making(fresh_seed(), style, options)),
                f"Each is made from a seed, and checked by the solver. {trouble}",
            ),
        ]
        own = len(self.entries)
        for place, each in enumerate(listed):
            heads = place == 0 or listed[place - 1].chapter != each.chapter
            label = self._label(each, solved.get(each.name), heads)
            detail = f"{'hollowstep puzzle ' if style.desktop else '?puzzle='}{each.name}  {trouble}"
            self.entries.append(Entry("", label, partial(self._open, each), detail))
        unsolved = (own + place for place, each in enumerate(listed) if each.name not in solved)
        self.selected = next((place for place in unsolved if place >= self.selected), self.selected)

    def _label(self, listed: Listed, moves: int | None, heads: bool) -> Line:
        standing = "" if moves is None else "at par" if moves <= listed.par else f"in {moves}"
        return [
            (f"{listed.chapter * heads:<18}", "accent"),
            (f"{listed.title:<22}", "text"),
            (f"par {listed.par:<3}", "dim"),
            (f"{self.style.glyph('✓', '*')} {standing}" * bool(standing), "good"),
        ]

    def _open(self, listed: Listed) -> Change:
        return Push(puzzle_screen(listed.open(), self.style, self.options))

    def draw(self, console: Console) -> None:
        fill(console, whole(console), self.style)
        super().draw(console)


class Making(Screen):
    """It tries one floor between frames, until the seed's puzzle is found."""

    def __init__(self, seed: int, style: Style, options: Options) -> None:
        from game.puzzles.endless import attempts

        self.seed, self.style, self.options = seed, style, options
        self._attempts, self._tried = attempts(seed), 0

    def draw(self, console: Console) -> None:
        fill(console, whole(console), self.style)
        lines = wrapped(f"Looking for a good one. Floors tried: {self._tried}", 44)
        write_lines(console, panel(console, 44, 1, f"Seed {self.seed}", self.style), lines, self.style)
        draw_keys(console, [("Esc", "back")], self.style)

    def handle(self, event: Input) -> Change:
        return Pop() if event == Key("esc") else None

    def delay(self) -> float:
        return 0

    def tick(self) -> Change:
        self._tried += 1
        if (found := next(self._attempts)) is None:
            return None
        onward = partial(Making, (self.seed + 1) & MAX_SEED, self.style, self.options)
        return Replace(PuzzleScreen(PuzzleSession(found, self.style, self.options), onward))
