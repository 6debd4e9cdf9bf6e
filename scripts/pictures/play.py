"""Pictures of play: the bot plays until one line of chalk would kill a pack, and the screen is filmed."""

from itertools import count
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
SIZE = 100, 28
STYLE = Style(load_palette())


def deadly_aim(session: Session) -> Pos | None:
    """Return an aim that turns a whole pack onto a hazard, on a floor that is known and at work."""
    world, chalk = session.world, tools(session.world)[0]
    coming = threats(world, session.known)
    mapped = (world.floor.known.costs("hands") > 0).sum() > 250 and len(session.known) > len(coming) + 2
    tidy = not (world.floor.tokens or session.last_seen or world.floor.timers)
    if not (chalk.item.id == "chalk" and chalk.uses and mapped and tidy and len(coming) >= 3):
        return None
    idle = [session.outlook().routes[monster.id] for monster in coming]
    if any(route.hurts or route.fate == "dies" or 0 < route.turn < 4 for route in idle):
        return None
    for at in likely_aims(world, chalk.item, session.known, session.outlook()):
        routes = [session.outlook(Command("tool", at)).routes[monster.id] for monster in coming]
        walks = all(len(set(route.tiles)) == len(route.tiles) > 5 for route in routes)
        if walks and all(r.fate == "dies" and r.cause in world.catalog.tiles and r.turn < 14 for r in routes):
            return at
    return None


def moment() -> tuple[Session, Pos]:
    for seed in count(1):
        options = Options(hints=False, suggestions=True)
        session = Session(new_run(load_catalog(), seed, depth=DEPTH), STYLE, options)
        world, bot = session.world, Bot("rote")
        world.practice = False  # So that the heading names the floor.
        while not world.outcome and world.floor.depth == DEPTH and world.turn < 250:
            if not world.offer and (aim := deadly_aim(session)):
                return session, aim
            session.key_press += 1
            session.do(bot.command(world))
    raise AssertionError("count() has no end")


def draw(folder: Path) -> None:
    session, aim = moment()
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
