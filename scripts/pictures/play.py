"""Pictures of play: the bot plays until a moment worth showing comes up."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from tcod.console import Console

from game.bots.player import Bot
from game.bots.travel import threats
from game.content.editions import load_catalog
from game.engine.run import new_run
from game.ui.inputs import Key
from game.ui.play.options import Options
from game.ui.play.screen import PlayScreen
from game.ui.play.session import Session
from game.ui.png import console_pixels, png_bytes
from game.ui.screen import Stack
from game.ui.style import Style, load_palette


def moment(depth: int, wanted: Callable[[Session], bool]) -> Stack:
    for seed in count(1):
        session = Session(new_run(load_catalog(), seed), Style(load_palette()), Options(hints=False))
        stack, world, bot = Stack(PlayScreen(session)), session.world, Bot()
        while not world.outcome and world.floor.depth <= depth:
            if world.floor.depth == depth and not world.offer and wanted(session):
                return stack
            session.key_press += 1
            session.act(bot.command(world))
    raise AssertionError("count() has no end")


def closing_in(session: Session, hunters: int) -> bool:
    world = session.world
    explored = (world.floor.known.costs("hands") > 0).sum() > 200
    near = [monster for monster in threats(world, session.known) if monster.mood.hunts]
    return explored and world.view.sum() > 75 and len(near) >= hunters and not session.foresee().damage


def draw(folder: Path) -> None:
    for name, stack, keys in (
        ("play.png", moment(7, lambda session: closing_in(session, 3)), ["tab"]),
        ("cisterns.png", moment(4, lambda session: closing_in(session, 3)), []),
    ):
        console = Console(140, 32)
        for key in keys:
            stack.handle(Key(key))
        stack.draw(console)
        (folder / name).write_bytes(png_bytes(console_pixels(console)))
