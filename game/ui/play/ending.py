"""The end of a run."""

from game.bots.hindsight import LONGER, Chance, Hindsight
from game.bots.solver import SLICE_SECONDS
from game.content.editions import NEWEST
from game.core.wording import capital, counted, with_article
from game.engine.state.world import World
from game.engine.turn.advance import advance
from game.engine.turn.run import score
from game.engine.turn.stairs import prize_of
from game.puzzles.puzzle import Puzzle
from game.storage.home import command_line
from game.ui.console import Console
from game.ui.inputs import Input, Key
from game.ui.play.pages import history_page
from game.ui.play.rerun import Rerun
from game.ui.play.screen import PlayScreen
from game.ui.play.summary import build, chart, unused
from game.ui.play.view import Extras, View, message_text
from game.ui.puzzle.screen import PuzzleScreen
from game.ui.puzzle.session import PuzzleSession
from game.ui.screen import Change, Pop, Push, Screen
from game.ui.widgets import Line, Span, draw_keys, flowed, panel, wrapped, write_lines
from game.ui.words.commands import command_words
from game.ui.words.events import name_of

_WIDTH = 68


def epitaph(world: World) -> str:
    who = f"The {world.catalog.heroes[world.hero.breed.id].name}"
    if world.outcome == "won":
        return f"{who} escaped with the {prize_of(world.catalog)}."
    killer = with_article(name_of(world.catalog, world.cause))
    return f"{who} was killed by {killer} on depth {world.floor.depth}."


def play_again(world: World) -> str:
    """Return the command for the same dungeon."""
    catalog = world.catalog
    flags = ["--edition", str(catalog.edition)] * (catalog.edition != NEWEST)
    flags += ["--tier", str(world.tier)] * bool(world.tier)
    return command_line(catalog, "play", "--seed", str(world.seed), "--hero", world.hero.breed.id, *flags)


class RunScreen(PlayScreen):
    """The play screen of a run, which comes to an ending as a puzzle does not."""

    def _next_screen(self) -> Change:
        return Push(Ending(self.view)) if self.session.world.outcome else super()._next_screen()


class Ending(Screen):
    """Only Enter and Esc leave, so that a held key cannot sweep it away."""

    def __init__(self, view: View) -> None:
        self.view, self.session = view, view.session
        self.hidden = False
        world, moments = self.session.world, [world for world, _ in self.session.moments]
        self.hindsight = Hindsight(moments if world.outcome == "died" else [], world.turn)

    def delay(self) -> float | None:
        return None if self.hindsight.done else 0

    def tick(self) -> Change:
        self.hindsight.work(SLICE_SECONDS)
        return None

    def draw(self, console: Console) -> None:
        session, world = self.session, self.session.world
        self.view.draw(console, Extras())
        self.cursor_at = self.view.focus
        keys = [("Enter", "leave"), ("Space", "map"), *[("Left", "last turns")] * bool(session.moments)]
        keys += [("w", "watch it"), ("p", "try it")] * bool(self.hindsight.chance)
        draw_keys(console, [*keys, (session.options.key("history"), "messages")], session.style)
        if self.hidden:
            return
        won = world.outcome == "won"
        points = "practice, so no score" if world.practice else f"score {score(world)}"
        above: list[Line] = [
            *wrapped(epitaph(world), _WIDTH, "good" if won else "bad"),
            [(f"{world.turn} turns, {world.hero.kills} kills by hand, {points}", "text")],
            *wrapped(session.scribe.standing, _WIDTH, "accent"),
            [],
            *flowed([("Build:", "dim"), (build(world), "text")], _WIDTH)[:3],
            *flowed([("Unused:", "dim"), (unused(world), "text")], _WIDTH)[:2],
            *chart(session, session.style.glyph(" ▁▂▃▄▅▆▇", " _.:|")),
            [],
        ]
        second_look = flowed(self._second_look(), _WIDTH)
        below: list[Line] = [
            *(second_look + [[]] * (4 - len(second_look)) if second_look else [[]]),
            [("A whole run of this seed:" if world.practice else "The same dungeon again:", "dim")],
            *wrapped(play_again(world), _WIDTH, "accent"),
        ]
        last = [row for message in session.log[-3:] for row in wrapped(message_text(message), _WIDTH, "dim")]
        room = console.height - 3 - len(above) - len(below)
        lines = [*above, *last[max(0, len(last) - room) :], *below]
        box = panel(console, _WIDTH, len(lines), "Victory" if won else "The lamp goes dark", session.style)
        write_lines(console, box, lines, session.style)
        self.cursor_at = box.x, box.y

    def _second_look(self) -> list[Span]:
        """Word the search for a way to have lived, claiming no more than it has shown."""
        hindsight, chance = self.hindsight, self.hindsight.chance
        back = counted(hindsight.turns_back, "turn")
        if not hindsight.done:
            return [(f"Looking for a way that you could have lived: {back} back...", "dim")]
        if chance:
            last = "That was your last chance." if hindsight.proved else "There may have been a later chance."
            return [
                (f"{capital(back)} earlier: {_gist(chance)}.", "cyan"),
                (f"You live {LONGER} more turns at least. {last}", "dim"),
            ]
        if not hindsight.turns_back:
            return []
        if hindsight.proved:
            return [(f"Nothing in the last {back} would have saved you.", "dim")]
        return [(f"No way to live was found in the last {back}, though not every line was tried.", "dim")]

    def handle(self, event: Input) -> Change:
        name = event.name if isinstance(event, Key) else ""
        session, chance = self.session, self.hindsight.chance
        self.hidden ^= name == " "
        action = session.options.action(name)
        if action == "history":
            return Push(history_page(session))
        if name == "left" and session.moments:
            commands = [command for _, command in session.moments]
            return Push(Rerun(session, session.moments[0][0], commands, plays=False))
        if name == "w" and chance:
            return Push(Rerun(session, chance.world, chance.line, plays=True))
        if name == "p" and chance:
            return Push(self._as_puzzle(chance))
        return Pop(screens=2) if name in ("enter", "esc") or action == "quit" else None

    def _as_puzzle(self, chance: Chance) -> Screen:
        caption = "You could have lived from here. Nothing that you do now is scored."
        puzzle = Puzzle("", "Second chance", chance.world, chance.goal, caption, solution=chance.line)
        return PuzzleScreen(PuzzleSession(puzzle, self.session.style, self.session.options))


def _gist(chance: Chance) -> str:
    """Return a line's first command, and its first use of the tool or of an item if that comes later."""
    world, said = chance.world.fork(), list[str]()
    for place, command in enumerate(chance.line):
        edit = command.verb in ("tool", "use", "descend")
        if edit or not place:
            said.append("later " * (place > 1) + command_words(world, command))
        if edit:
            break
        advance(world, command)
    return ", and ".join(said)
