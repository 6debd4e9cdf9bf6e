"""Pictures of play: the bot plays until a false trail would kill, and the best such moment is filmed."""

from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path

from PIL import Image

from game.bots.choices import likely_aims
from game.bots.player import Bot
from game.bots.travel import threats
from game.content.editions import load_catalog
from game.core.geometry import Pos
from game.engine.state.commands import Command
from game.engine.turn.run import new_run
from game.engine.turn.verbs import tools
from game.ui.console import Console
from game.ui.export.image import animation
from game.ui.inputs import Key, Mouse
from game.ui.play.options import Options
from game.ui.play.screen import PlayScreen
from game.ui.play.session import Session
from game.ui.png import console_pixels
from game.ui.screen import Stack
from game.ui.style import Style, load_palette

DEPTH = 2
SEEDS = range(100)
SIZE = 100, 28
STYLE = Style(load_palette())


def deadly_aims(session: Session) -> Iterator[tuple[int, Pos]]:
    """Yield each aim that turns most of a pack onto a hazard, with how much a picture of it would show."""
    world, tool = session.world, tools(session.world)[0]
    coming = threats(world, session.known)
    if len(coming) < 3 or world.floor.tokens or world.floor.timers:
        return
    if any(session.outlook().routes[monster.id].hurts for monster in coming) or session.foresee().damage:
        return
    mapped = int((world.floor.known.costs("hands") > 0).sum())
    for at in likely_aims(world, tool.item, session.known, session.outlook())[:8]:
        outlook = session.outlook(Command("tool", at))
        dying = [outlook.routes[m.id] for m in coming if outlook.routes[m.id].fate == "dies"]
        if len(dying) > 1 and all(len(set(r.tiles)) == len(r.tiles) > 3 and r.turn < 14 for r in dying):
            bustle = len(session.known) - len(coming) - 3 * len(session.last_seen)
            yield mapped + 15 * bustle + 40 * len(dying) - 60 * (len(coming) - len(dying)), at


def moments(seed: int) -> Iterator[tuple[int, Session, Pos]]:
    options = Options(hints=False, suggestions=True)
    session = Session(new_run(load_catalog(), seed, "thief", DEPTH), STYLE, options)
    world, bot = session.world, Bot("reckless")
    world.practice = False  # So that the heading names the floor.
    while world.floor.depth == DEPTH and world.turn < 150 and world.hero.hp * 2 > world.hero.max_hp:
        for worth, aim in () if world.offer else deadly_aims(session):
            yield worth, Session(world.fork(), STYLE, options), aim
        session.do(bot.command(world))


def draw(folder: Path) -> None:
    _, session, aim = max((each for seed in SEEDS for each in moments(seed)), key=itemgetter(0))
    screen, console = PlayScreen(session), Console(*SIZE)
    stack, frames, seconds = Stack(screen), list[Image.Image](), list[float]()
    del session.log[:]

    def film(time: float) -> None:
        screen.frames = []
        stack.draw(console)
        frames.append(Image.fromarray(console_pixels(console)).convert("RGB"))
        seconds.append(time)

    film(2.2)
    stack.handle(Key("t"))
    assert screen.view.camera
    stack.handle(Mouse(screen.view.camera.cell_of(aim), "move", "left"))
    film(3.0)
    frames[-1].save(folder / "play.png")
    stack.handle(Key("enter"))
    while threats(session.world, session.known) and len(frames) < 18:
        film(0.4)
        stack.handle(Key("."))
    film(2.0)
    (folder / "play.gif").write_bytes(animation(frames.__getitem__, seconds, STYLE))
