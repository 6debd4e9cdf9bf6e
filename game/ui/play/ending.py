"""The end of a run."""

from tcod.console import Console

from game.content.editions import NEWEST
from game.engine.run import score
from game.engine.world import World
from game.ui.inputs import Input, Key
from game.ui.play.pages import history_page
from game.ui.play.view import Extras, View, message_text
from game.ui.screen import Change, Pop, Push, Screen
from game.ui.widgets import Line, draw_keys, panel, wrapped, write_lines
from game.ui.words.events import name_of, with_article

_WIDTH = 60


def epitaph(world: World) -> str:
    who = f"The {world.catalog.heroes[world.hero.breed.id].name}"
    if world.outcome == "won":
        return f"{who} escaped with the Lodestone."
    killer = with_article(name_of(world.catalog, world.cause))
    return f"{who} was killed by {killer} on depth {world.floor.depth}."


def play_again(world: World) -> str:
    """Return the command for the same dungeon."""
    catalog = world.catalog
    flags = [f"--edition {catalog.edition}"] * (catalog.edition != NEWEST) + [
        f"--mod {m}" for m in catalog.mods
    ]
    return " ".join([f"hollowstep play --seed {world.seed} --hero {world.hero.breed.id}", *flags])


class Ending(Screen):
    """Only Enter and Esc leave, so that a held key cannot sweep it away."""

    def __init__(self, view: View) -> None:
        self.view, self.session = view, view.session
        self.hidden = False

    def draw(self, console: Console) -> None:
        session, world = self.session, self.session.world
        self.view.draw(console, Extras())
        self.cursor_at = self.view.focus
        keys = [("Enter", "leave"), ("Space", "see the map"), (session.options.key("history"), "messages")]
        draw_keys(console, keys, session.style)
        if self.hidden:
            return
        won = world.outcome == "won"
        points = "practice, so no score" if world.practice else f"score {score(world)}"
        lines: list[Line] = [
            *wrapped(epitaph(world), _WIDTH, "good" if won else "bad"),
            [(f"{world.turn} turns, {world.hero.kills} kills, {points}", "text")],
            *wrapped(session.scribe.standing, _WIDTH, "accent"),
            [],
            *(row for message in session.log[-4:] for row in wrapped(message_text(message), _WIDTH, "dim")),
            [],
            [("A whole run of this seed:" if world.practice else "The same dungeon again:", "dim")],
            *wrapped(play_again(world), _WIDTH, "accent"),
        ]
        box = panel(console, _WIDTH, len(lines), "Victory" if won else "The lamp goes dark", session.style)
        write_lines(console, box, lines, session.style)
        self.cursor_at = box.x, box.y

    def handle(self, event: Input) -> Change:
        name = event.name if isinstance(event, Key) else ""
        self.hidden ^= name == " "
        action = self.session.options.action(name)
        if action == "history":
            return Push(history_page(self.session))
        return Pop(screens=2) if name in ("enter", "esc") or action == "quit" else None
