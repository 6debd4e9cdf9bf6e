"""`hollowstep` alone: the title screen, wired to everything that it leads to.

The catalog and the other screens are loaded only once the title is on show, to keep the launch short.
"""

import os
from datetime import UTC, datetime
from functools import partial
from itertools import chain, repeat

from game.cli.options.display import settings_in_force
from game.content.editions import Content
from game.core.seeds import daily_seed, fresh_seed
from game.puzzles.bundled import next_lesson
from game.storage.scores import highest_open_tier, scores_file
from game.ui.menu import Entry, Menu
from game.ui.runs import continue_entry, scores_screen
from game.ui.screen import Change, Push, Quit, Replace, Screen
from game.ui.style import Style
from game.ui.title import Title


def title_screen(style: Style, content: Content) -> Screen:
    settings = settings_in_force()

    def begin(seed: int, hero: str, tier: int) -> Change:
        from game.engine.turn.run import new_run
        from game.ui.play.autosave import new_game

        return Replace(new_game(new_run(content.catalog(), seed, hero, tier=tier), style, settings))

    def choose_tier(seed: int, hero: str) -> Change:
        catalog = content.catalog()
        rules = [("The plain game", ""), *((tier.name, tier.rule) for tier in catalog.tiers)]
        entries = [
            Entry(str(tier)[-1], [(name, "text")], partial(begin, seed, hero, tier), rule)
            for tier, (name, rule) in enumerate(rules[: highest_open_tier(catalog) + 1])
        ]
        title = "Which tier? Each keeps the rules before it"
        return Replace(Menu(style, title, entries, 48)) if entries[1:] else begin(seed, hero, 0)

    def choose_hero(seed: int) -> Change:
        heroes = content.catalog().heroes.values()
        entries = [
            Entry(letter, [(hero.name, "text")], partial(choose_tier, seed, hero.id), hero.rule)
            for letter, hero in zip(chain("abcdefghi", repeat("")), heroes, strict=False)
        ]
        return Push(Menu(style, "Who goes down?", entries, 44))

    def watch() -> Change:
        from game.ui.watch.gallery import Gallery

        return Push(Gallery(style, content))

    def puzzles() -> Change:
        from game.ui.play.autosave import options_of
        from game.ui.puzzle.lists import PuzzleList

        return Push(PuzzleList(style, options_of(settings)))

    def learn() -> Change:
        from game.ui.play.autosave import options_of
        from game.ui.puzzle.lists import puzzle_screen

        lesson = next_lesson()
        return Push(puzzle_screen(lesson.open(), style, options_of(settings))) if lesson else puzzles()

    def explain() -> Change:
        from game.ui.play.autosave import options_of
        from game.ui.play.pages import help_page

        return Push(help_page(style, options_of(settings), content.catalog()))

    def first_entries() -> list[Entry]:
        """The tutorial heads the list until it is done, or the player has begun without it."""
        if going := continue_entry(style, settings, content):
            return going
        detail = "Six small puzzles, in about five minutes."
        is_new = not os.path.exists(scores_file()) and next_lesson()
        return [Entry("t", [("Tutorial", "text"), (" (start here)", "accent")], learn, detail)] * bool(is_new)

    def browse() -> Change:
        from game.cli.commands.browse import browse_screen

        return Push(browse_screen(style, content))

    today = daily_seed(datetime.now(UTC).date())
    return Title(
        style,
        [
            Entry("n", [("New game", "text")], lambda: choose_hero(fresh_seed()), "Twelve floors, one life."),
            Entry(
                "d",
                [("Daily run", "text")],
                lambda: choose_hero(today),
                f"Seed {today}, the same for everyone.",
            ),
            Entry(
                "p", [("Puzzles", "text")], puzzles, "One screen and one idea each, and a new one every day."
            ),
            Entry("w", [("Watch", "text")], watch, "See why each monster takes its step."),
            Entry("b", [("Browse", "text")], browse, "Look through seeds, and play the one you like."),
            Entry(
                "s",
                [("Scores", "text")],
                lambda: Push(scores_screen(style, content)),
                "With morgue files and replays.",
            ),
            Entry("?", [("Help", "text")], explain, "The keys and the idea."),
            *[Entry("q", [("Quit", "text")], Quit)] * style.desktop,
        ],
        first_entries,
        content.catalog,
    )
