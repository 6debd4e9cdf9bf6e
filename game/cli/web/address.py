"""The screen that a page's address asks for. An address names only what is bundled, and never a file."""

import re
from urllib.parse import parse_qsl

from game.content.editions import Content
from game.core.errors import InputError, quoted, unknown
from game.core.seeds import fresh_seed, parse_seed
from game.engine.turn.run import new_run
from game.storage.saves import runs_in_progress
from game.storage.settings import Settings
from game.ui.play.autosave import continued_game, new_game, options_of
from game.ui.screen import Screen
from game.ui.style import Style

_NAMES = ("seed", "hero", "edition", "puzzle", "scene")
_TRACKER = re.compile(r"utm_\w+|\w*clid|ref")  # What other sites add to a link that is shared on them.


def asked_for(query: str, style: Style, settings: Settings) -> Screen | None:
    """Return None for an address that asks for nothing."""
    asked = _fields(query)
    for alone in ("puzzle", "scene"):
        if alone in asked and len(asked) > 1:
            raise InputError(f"a {alone} has its own map and hero; leave the rest out of the address")
    if "puzzle" in asked:
        from game.puzzles.bundled import bundled_puzzles
        from game.ui.puzzle.lists import puzzle_screen

        if (name := asked["puzzle"].lower()) not in bundled_puzzles():
            raise unknown("puzzle", name, bundled_puzzles())
        return puzzle_screen(bundled_puzzles()[name].open(), style, options_of(settings))
    if "scene" in asked:
        from game.storage.scenes import bundled_scenes, read_scene
        from game.ui.watch.lessons.lesson import open_scene

        if (name := asked["scene"].lower()) not in bundled_scenes():
            raise unknown("scene", name, bundled_scenes())
        return open_scene(style, read_scene(bundled_scenes()[name]))
    return _run(asked, style, settings) if asked else None


def _fields(query: str) -> dict[str, str]:
    try:
        pairs = parse_qsl(query.removeprefix("?"), keep_blank_values=True, errors="strict")
    except UnicodeError:
        raise InputError("the address is not in UTF-8") from None
    asked: dict[str, str] = {}
    for name, value in pairs:
        if name in asked:
            raise InputError(f"the address gives {name} twice")
        if name in _NAMES:
            asked[name] = value
        elif not _TRACKER.fullmatch(name):
            raise unknown("part of the address", name, _NAMES)
    return asked


def _run(asked: dict[str, str], style: Style, settings: Settings) -> Screen:
    """A reload asks for the same again, so a run in progress that fits the address is carried on."""
    edition = asked.get("edition")
    if edition is not None and not re.fullmatch("[0-9]{1,4}", edition):
        raise InputError(f"the edition must be a number, not {quoted(edition)}")
    content = Content(None if edition is None else int(edition))
    catalog, hero = content.catalog(), asked.get("hero")
    seed = parse_seed(asked["seed"]) if "seed" in asked else None
    for each in runs_in_progress():
        run = each.heading
        if not run or run.practice or run.edition != catalog.edition:
            continue
        if seed in (None, run.seed) and (hero is None or hero.lower() == run.hero):
            return continued_game(each.run, style, settings, content)
    return new_game(new_run(catalog, fresh_seed() if seed is None else seed, hero), style, settings)
