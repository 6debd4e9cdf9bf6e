"""The screen that shows a generator building a seed."""

from tcod.console import Console

from game.core.errors import InputError
from game.core.seeds import MAX_SEED
from game.lab.recipe import Recipe
from game.ui.inputs import STEP_KEYS, Input, Key
from game.ui.screen import Change, Pop, Screen
from game.ui.style import Style
from game.ui.watch.blueprint import GLYPHS, PIXELS, ROLE_COLORS, WHOLE, Blueprint, shrinkage
from game.ui.watch.chrome import draw_heading, draw_key_rows
from game.ui.watch.takes import Shot, Take, comparison, one_take, side_by_side
from game.ui.watch.transport import SPEEDS, STEPS, Transport
from game.ui.widgets import Box, Line, bar, fill, whole, wrapped, write, write_lines

_SECONDS = 30  # The speed at first is the slowest that shows the whole in about this long.
_CAPTION_ROWS = 2
_NEARER = {None: GLYPHS, GLYPHS: PIXELS, PIXELS: WHOLE, WHOLE: GLYPHS}


def building_screen(style: Style, recipe: Recipe, seed: int, compare: bool = False) -> Screen:
    """Return the screen, or raise `InputError` if the recipe is wrong or the seed cannot be built."""
    return Building(style, recipe, seed, compare)


class Building(Screen):
    def __init__(self, style: Style, recipe: Recipe, seed: int, compare: bool) -> None:
        self.style, self.recipe = style, recipe
        self.nearness: int | None = None  # None leaves it to the size of the map.
        self.message = ""
        self._load(seed, compare and bool(comparison(recipe)))
        self.transport = Transport(next((s for s in SPEEDS[1:] if s * _SECONDS >= self.last), SPEEDS[-1]))

    def _load(self, seed: int, compare: bool) -> None:
        self.takes = side_by_side(self.recipe, seed) if compare else [one_take(self.recipe, seed)]
        self.seed, self.index = seed, 0
        self.last = max(len(take.shots) for take in self.takes) - 1
        self._prints = [Blueprint(take, self.recipe.generator == "maze", self.style) for take in self.takes]

    def draw(self, console: Console) -> None:
        style, compared = self.style, len(self.takes) > 1
        fill(console, whole(console), style)
        foot = console.height - 2 - _CAPTION_ROWS
        if compared:
            self._draw_all(console, Box(0, 1, console.width, foot - 1))
        else:
            self.draw_map(console, Box(0, 1, console.width, foot - 1))
        caption = self.message or self._caption()
        write_lines(console, Box(1, foot, console.width - 2, 2), wrapped(caption, console.width - 2), style)
        status: Line = [
            (f"seed {self.seed}  step {self.index + 1}/{self.last + 1} ", "dim"),
            *bar(self.index, self.last, 10, "accent", style),
            ("  ", "dim"),
            *self.transport.label(style),
        ]
        draw_heading(console, f"Building: {self.recipe.generator}", status, style)
        other = comparison(self.recipe)
        keys = [("[ ]", "seed")] + [("Tab", "just one" if compared else other)] * bool(other)
        keys += [("z", "zoom"), ("arrows", "pan")]
        draw_key_rows(console, [[*self.transport.keys(), ("Home End", "ends"), ("Esc", "back")], keys], style)
        legend = [
            (f"{style.glyph('■', '#')} {role} ", ROLE_COLORS[role]) for role in ("new", "focus", "target")
        ]
        if style.colors != "none":
            write(console, console.width - 24, console.height - 1, legend, style)

    def _shot(self, take: Take) -> Shot:
        return take.shots[min(self.index, len(take.shots) - 1)]

    def _caption(self) -> str:
        if len(self.takes) == 1:
            return self._shot(self.takes[0]).caption
        if self.recipe.generator == "maze":
            return "One seed, and three orders of visiting the posts. See where each leaves its long walls."
        return (
            "The same rooms, turned before the hallways are dug, and drawn turned back: north is what moves. "
            "Hallways steer differently for each."
        )

    def draw_map(self, console: Console, box: Box) -> None:
        take = self.takes[0]
        scale = shrinkage(take.size, box)
        # A map a little too large is followed as it grows, and seen whole at the end.
        usual = PIXELS if scale == 2 and self.index < self.last else WHOLE
        nearness = usual if self.nearness is None else self.nearness
        self._prints[0].draw(console, box, self._shot(take), nearness, scale)

    def _draw_all(self, console: Console, box: Box) -> None:
        style, count = self.style, len(self.takes)

        def worst(panes: list[Box]) -> int:
            return max(shrinkage(take.size, pane) for take, pane in zip(self.takes, panes, strict=True))

        notes = 3 if count == 3 or box.height > 70 else 0
        panes = min((_panes(box, count, across, notes) for across in (count, 2)), key=worst)
        scale, plan = worst(panes), self.takes[0].plan
        ended = self.index == self.last and not self.nearness
        sketched = ended and scale > 1 and plan and not shrinkage((len(plan[0]), len(plan)), panes[0])
        for take, blueprint, pane in zip(self.takes, self._prints, panes, strict=True):
            shot = self._shot(take)
            if sketched:
                rows = [[(f"{row:^{pane.width}}", "text")] for row in take.plan]
                write_lines(console, pane._replace(y=pane.y + (pane.height - len(rows)) // 2), rows, style)
            else:
                blueprint.draw(console, pane, shot, self.nearness or WHOLE, scale)
            write(console, pane.x, pane.y - 1, [(f"{take.label:^{pane.width}}", "accent")], style)
            below = Box(pane.x, pane.y + pane.height, pane.width, notes)
            write_lines(console, below, wrapped(shot.caption, pane.width - 1, "dim"), style)

    def delay(self) -> float | None:
        return self.transport.delay()

    def tick(self) -> Change:
        self.index = min(self.last, self.index + self.transport.tick())
        self.transport.playing = self.index < self.last
        return None

    def handle(self, event: Input) -> Change:
        if not isinstance(event, Key):
            return None
        key, self.message, compared = event.name, "", len(self.takes) > 1
        steps = STEPS | {"home": -self.last, "end": self.last}
        if key in ("esc", "q"):
            return Pop()
        if key == "r" or (key == " " and self.index == self.last):
            self.index, self.transport.playing = 0, True
        elif key in steps:
            self.index, self.transport.playing = max(0, min(self.last, self.index + steps[key])), False
        elif key in ("[", "]"):
            self._reload((self.seed + (1 if key == "]" else -1)) % (MAX_SEED + 1), compared)
        elif key == "tab" and comparison(self.recipe):
            self._reload(self.seed, not compared)
        elif key in ("z", "c"):
            if key == "z":
                self.nearness = _NEARER[self.nearness]
            for blueprint in self._prints:
                blueprint.panned = None
        elif key in STEP_KEYS:
            for blueprint in self._prints:
                blueprint.pan((4 * STEP_KEYS[key][0], 3 * STEP_KEYS[key][1]))
        else:
            self.transport.handle(key)
        return None

    def _reload(self, seed: int, compare: bool) -> None:
        try:
            self._load(seed, compare)
            self.transport.playing = True
        except InputError as error:
            self.seed, self.message = seed, str(error)  # The next press then gets past a seed that fails.


def _panes(box: Box, count: int, across: int, notes: int) -> list[Box]:
    """Return a box for each map, with a row above it for its name and `notes` rows beneath."""
    width, height = box.width // across, box.height // -(-count // across)
    return [
        Box(
            box.x + box.width % across // 2 + n % across * width,
            box.y + n // across * height + 1,
            width - 1,
            height - 1 - notes,
        )
        for n in range(count)
    ]
