"""The runs in progress and the high scores, as lists to choose from."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from game.content.editions import NEWEST, Content, load_catalog
from game.core.errors import InputError, printable
from game.core.files import read_text
from game.core.wording import with_article
from game.storage.home import morgue_file, replay_file
from game.storage.runs import abandon
from game.storage.saves import Listing, runs_in_progress
from game.storage.scores import Score, read_scores
from game.storage.settings import Settings
from game.ui.console import Console
from game.ui.inputs import Input, Key
from game.ui.menu import Entry, Menu, Page
from game.ui.screen import Change, Pop, Push, Replace, Screen
from game.ui.style import Style
from game.ui.widgets import Line, draw_keys, wrapped
from game.ui.words.events import name_of

SHOWN_SCORES = 100
_MORGUE_BYTES = 1 << 20


def notice(style: Style, title: str, text: str) -> Page:
    return Page(style, title, lambda width: wrapped(text, width))


def _or_notice(style: Style, title: str, attempt: Callable[[], Change]) -> Change:
    try:
        return attempt()
    except InputError as error:
        return Push(notice(style, title, f"{str(error).rstrip('.')}."))


def _hero_name(hero: str) -> str:
    """It is made from the id, since the title would otherwise wait for an edition to load."""
    return hero.replace("_", " ").capitalize()


def summary(listing: Listing) -> str:
    if (run := listing.heading) is None:
        return f"{printable(listing.run)}, which cannot be read"
    return f"{_hero_name(run.hero)}, depth {run.depth}, turn {run.turn}, seed {run.seed}" + (
        ", practice" * run.practice
        + f", edition {run.edition}" * (run.edition != NEWEST)
        + ", modded" * run.modded
    )


def _scored_first() -> list[Listing]:
    """A few minutes of practice must not bury the run that counts."""
    return sorted(runs_in_progress(), key=lambda run: bool(run.heading and run.heading.practice))


def continue_entry(style: Style, settings: Settings, content: Content) -> list[Entry]:
    """Return the title screen's way to the runs in progress, if there are any."""
    runs = _scored_first()
    if len(runs) == 1 and runs[0].heading:
        carry_on = partial(_continue, runs[0], style, settings, content, Push)
        return [Entry("c", [("Continue", "text")], carry_on, f"{summary(runs[0])}.")]
    if not runs:
        return []
    label: Line = [("Continue", "text"), (f" ({len(runs)} in progress)", "dim")]
    return [Entry("c", label, lambda: Push(RunsMenu(style, settings, content)), f"{summary(runs[0])}.")]


def _continue(
    listing: Listing, style: Style, settings: Settings, content: Content, how: Callable[[Screen], Change]
) -> Change:
    from game.ui.play.autosave import continued_game

    title = "That run cannot be continued"
    return _or_notice(style, title, lambda: how(continued_game(listing.run, style, settings, content)))


class RunsMenu(Menu):
    def __init__(self, style: Style, settings: Settings, content: Content) -> None:
        super().__init__(style, "Runs in progress", [], 62)
        self.settings, self.content = settings, content
        self._list()

    def _list(self) -> None:
        self.runs = _scored_first()
        self.selected, self._asked = max(0, min(self.selected, len(self.runs) - 1)), False
        self.entries = [
            Entry(
                "", [(summary(run), "text" if run.heading else "bad")], partial(self._open, run), _when(run)
            )
            for run in self.runs
        ] or [Entry("", [("There are none.", "dim")], Pop)]

    def _open(self, listing: Listing) -> Change:
        return _continue(listing, self.style, self.settings, self.content, Replace)

    def draw(self, console: Console) -> None:
        super().draw(console)
        keys = [("Up Down", "select"), ("Enter", "continue"), ("X", "abandon"), ("Esc", "back")]
        sure = [("y", "deletes this run's save for good"), ("any other key", "keeps it")]
        draw_keys(console, sure if self._asked else keys, self.style)

    def handle(self, event: Input) -> Change:
        key = event.name if isinstance(event, Key) else ""
        if self._asked:
            self._asked = not key
            return _or_notice(self.style, "It cannot be abandoned", self._abandon) if key == "y" else None
        self._asked = key in ("X", "delete") and bool(self.runs)
        return super().handle(event)

    def _abandon(self) -> Change:
        abandon(self.runs[self.selected].run)
        self._list()
        return None


def _when(listing: Listing) -> str:
    try:
        return time.strftime("Saved on %Y-%m-%d at %H:%M.", time.localtime(listing.saved))
    except (OverflowError, OSError, ValueError):
        return ""


def scores_screen(style: Style, content: Content) -> Screen:
    scores, trouble = read_scores()
    if not scores:
        return notice(style, "Scores", trouble or "No run has ended yet. Practice runs are not scored.")
    tables = [list(table)[:SHOWN_SCORES] for _, table in groupby(scores, Score.table)]
    return ScoresMenu(style, tables, trouble, content)


class ScoresMenu(Menu):
    def __init__(
        self, style: Style, tables: Sequence[Sequence[Score]], trouble: str, content: Content
    ) -> None:
        entries = [
            Entry("", _score_line(rank, each), partial(self._read, each), f"{_score_detail(each)} {trouble}")
            for table in tables
            for rank, each in enumerate(table, 1)
        ]
        super().__init__(style, "Scores", entries, 72)
        self.scores, self.content = [score for table in tables for score in table], content

    def draw(self, console: Console) -> None:
        super().draw(console)
        keys = [("Up Down", "select"), ("Enter", "morgue file"), ("w", "watch the replay"), ("Esc", "back")]
        draw_keys(console, keys, self.style)

    def handle(self, event: Input) -> Change:
        if event == Key("w"):
            return _or_notice(self.style, "No replay", self._watch)
        return super().handle(event)

    def _read(self, score: Score) -> Change:
        def page() -> Change:
            text = read_text(morgue_file(score.run), _MORGUE_BYTES)
            lines = [
                [(printable(line), "text" if line[:1] == " " else "accent")] for line in text.split("\n")
            ]
            return Push(Page(self.style, "Morgue", lambda _width: lines))

        return _or_notice(self.style, "No morgue file", page)

    def _watch(self) -> Change:
        from game.storage.replays import read_replay
        from game.ui.replay import ReplayScreen

        replay = read_replay(replay_file(self.scores[self.selected].run), self.content)
        return Push(ReplayScreen(self.style, replay))


def _score_line(rank: int, score: Score) -> Line:
    killer = with_article(name_of(load_catalog(min(score.edition, NEWEST)), score.cause))
    won = score.outcome == "won"
    fate = "escaped with the Lodestone" if won else f"killed by {killer} on depth {score.depth}"
    return [
        (f"{rank:>2} ", "dim"),
        (f"{score.score:>5}  ", "white"),
        (f"{_hero_name(score.hero):<8}", "text"),
        (f"{fate[:33]:<34}", "good" if won else "text"),
        (score.date, "dim"),
        (" mod" if score.mods else f" ed.{score.edition}" * (score.edition != NEWEST), "accent"),
    ]


def _score_detail(score: Score) -> str:
    mods = f", with {', '.join(score.mods)}" * bool(score.mods) + f", tier {score.tier}" * bool(score.tier)
    return f"Edition {score.edition}{mods}. Seed {score.seed}, {score.turns} turns, {score.kills} kills."
