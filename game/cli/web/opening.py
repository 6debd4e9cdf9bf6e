"""Files that the player opens in the page. None is kept until it is known to be sound."""

from itertools import count
from pathlib import Path

from game.content.editions import Content
from game.core.errors import InputError, printable
from game.storage.disk import write_whole
from game.storage.formats import Damaged, Foreign
from game.storage.home import replay_file, save_file
from game.storage.saves import read_save
from game.storage.settings import Settings
from game.ui.play.autosave import continued_game, options_of
from game.ui.screen import Screen
from game.ui.style import Style


def opened(paths: list[Path], style: Style, settings: Settings, content: Content) -> Screen:
    paths = sorted(paths, key=lambda path: path.suffix.lower(), reverse=True)
    match [path.suffix.lower() for path in paths]:
        case [".save"] | [".save", ".replay"]:
            return continued_game(_kept(paths, content), style, settings, content)
        case [".replay"]:
            from game.storage.replays import read_replay
            from game.ui.replay import ReplayScreen

            return ReplayScreen(style, read_replay(paths[0], content))
        case [".toml"]:
            from game.puzzles.puzzle import puzzle_of
            from game.storage.scenes import read_scene
            from game.ui.puzzle.lists import puzzle_screen
            from game.ui.watch.lessons.lesson import open_scene

            scene = read_scene(paths[0])
            if scene.goal:
                return puzzle_screen(puzzle_of(scene, paths[0].stem), style, options_of(settings))
            return open_scene(style, scene)
    raise InputError("open a .save with its .replay, or one .save, .replay or scene's .toml")


def _kept(paths: list[Path], content: Content) -> str:
    """Keep a save and its replay, and return the run's name. A run that is here already is never replaced."""
    save = paths[0]
    try:
        read_save(save, content)
    except Damaged as error:
        raise InputError(f"{printable(save.name)} is damaged: {error}") from None
    except Foreign as error:
        raise InputError(f"{printable(save.name)} {error}") from None
    stem = printable(save.stem).lstrip(".")[:50] or "run"
    names = (stem + f"-{number}" * (number > 1) for number in count(1))
    name = next(name for name in names if not (save_file(name).exists() or replay_file(name).exists()))
    for path, place in zip(paths, (save_file(name), replay_file(name)), strict=False):
        write_whole(place, path.read_bytes())
    return name
