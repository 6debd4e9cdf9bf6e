"""The screen that shows a generator building a seed, alone or in a comparison."""

from typing import Final

from game.content.editions import load_catalog
from game.core.errors import InputError
from game.core.seeds import MAX_SEED
from game.lab.generators import prepare
from game.lab.recipe import Recipe
from game.mapgen.cave.generator import CaveGenerator
from game.ui.console import Console
from game.ui.export.slides import Pane, Slide, slide_camera, tile_pixels
from game.ui.inputs import STEP_KEYS
from game.ui.style import Style
from game.ui.watch.generators.blueprint import GLYPHS, PIXELS, ROLE_COLORS, WHOLE, Blueprint, shrinkage
from game.ui.watch.generators.cave_facings import compare_facings
from game.ui.watch.generators.maze_orders import compare_orders
from game.ui.watch.generators.recording import Comparison, record_recipe
from game.ui.watch.stepper import Stepper, panes_in, swatches
from game.ui.watch.transport import SPEEDS
from game.ui.widgets import Box, Line

COMPARISONS: Final = {"maze": "three orders", "cave": "four facings"}

_SECONDS = 30  # The speed at first is the slowest that shows the whole in about this long.
_NEARER = {None: GLYPHS, GLYPHS: PIXELS, PIXELS: WHOLE, WHOLE: GLYPHS}


def building_screen(style: Style, recipe: Recipe, seed: int, compare: bool = False) -> "Building":
    """Return the screen, or raise `InputError` if the recipe is wrong or the seed cannot be built."""
    if compare and recipe.generator not in COMPARISONS:
        raise InputError("only a maze and a cave have anything to compare; add --generator maze or cave")
    return Building(style, recipe, seed, compare)


def _recorded(recipe: Recipe, seed: int, compare: bool) -> Comparison:
    if not compare:
        recording = record_recipe(recipe, seed)
        return Comparison([recording], lambda index: recording.step(index).caption)
    generator = prepare(recipe)
    return (
        compare_facings(generator, seed)
        if isinstance(generator, CaveGenerator)
        else compare_orders(recipe, seed)
    )


class Building(Stepper):
    def __init__(self, style: Style, recipe: Recipe, seed: int, compare: bool) -> None:
        super().__init__(style, SPEEDS[1])
        self.recipe, self.title = recipe, f"Building: {recipe.generator}"
        self.nearness: int | None = None  # None leaves it to the size of the map.
        self._load(seed, compare)
        self.transport.speed = next((s for s in SPEEDS if s * _SECONDS >= self.last), SPEEDS[-1])

    def _load(self, seed: int, compare: bool) -> None:
        self.shown = _recorded(self.recipe, seed, compare)
        self.seed, self.compared = seed, compare
        self.last = max(len(each.steps) for each in self.shown.recordings) - 1
        self._prints = self._blueprints(self.style)

    def _blueprints(self, style: Style) -> list[Blueprint]:
        recipe, tints = self.recipe, tuple(color for _, color in self.shown.key)
        catalog = load_catalog(recipe.edition, recipe.mods)
        maze = recipe.generator == "maze"
        return [Blueprint(each, maze, style, catalog, tints) for each in self.shown.recordings]

    def status(self, index: int) -> str:
        return f"seed {self.seed}  step {index + 1}/{self.last + 1}"

    def caption(self, index: int) -> str:
        return self.shown.caption(index)

    def legend(self, index: int, style: Style) -> Line:
        roles = [(role, ROLE_COLORS[role]) for role in ("new", "focus", "target")]
        return swatches(self.shown.key or roles, style)

    def own_keys(self) -> list[tuple[str, str]]:
        other = COMPARISONS.get(self.recipe.generator)
        tab = [("Tab", "just one" if self.compared else other)] if other else []
        return [("[ ]", "seed"), *tab, ("z", "zoom"), ("arrows", "pan")]

    def draw_map(self, console: Console, box: Box) -> None:
        if self.compared:
            self._draw_all(console, box)
            return
        (blueprint,) = self._prints
        scale = shrinkage(blueprint.recording.size, box)
        # A map a little too large is followed as it grows, and seen whole at the end.
        usual = PIXELS if scale == 2 and self.index < self.last else WHOLE
        blueprint.draw(console, box, self.index, usual if self.nearness is None else self.nearness, scale)

    def _draw_all(self, console: Console, box: Box) -> None:
        count, size = len(self._prints), self._prints[0].recording.size

        def layout(across: int) -> tuple[int, int, list[Box]]:
            notes = 4 if count == 3 else 3 if box.width // across > 45 else 5
            panes = panes_in(box, count, across, notes)
            return shrinkage(size, panes[0], square=True), notes, panes

        scale, notes, panes = min(map(layout, (count, 2)), key=lambda each: each[0])
        # While hallways are dug, the connectors matter more than the whole.
        usual = PIXELS if scale > 1 and count == 4 and self.index < self.last else WHOLE
        for blueprint, pane in zip(self._prints, panes, strict=True):
            nearness = usual if self.nearness is None else self.nearness
            if scale and nearness == WHOLE:  # The names and notes stay beside the maps.
                spare = max(0, pane.height + size[1] // -(2 * scale))
                pane = pane._replace(y=pane.y + spare // 2, height=pane.height - spare)
            blueprint.draw(console, pane, self.index, nearness, scale)
            recording = blueprint.recording
            self.draw_pane_text(console, pane, recording.label, recording.step(self.index).notes, notes)

    def slide(self, index: int, style: Style, choices: bool = False) -> Slide:
        size = self.shown.recordings[0].size
        tile = tile_pixels(size, len(self._prints))
        camera = slide_camera(None, size, tile, (0, 0))
        panes = [
            Pane(each.picture(camera, index), each.recording.label, each.recording.step(index).notes)
            for each in self._blueprints(style)
        ]
        seconds = max(0.05, 1 / self.transport.speed)
        return Slide(self.status(index), panes, tile, self.caption(index), seconds, self.legend(index, style))

    def handle_own(self, key: str) -> None:
        if key in ("[", "]"):
            if self._reload((self.seed + (1 if key == "]" else -1)) % (MAX_SEED + 1), self.compared):
                self.index, self.transport.playing = 0, True
        elif key == "tab" and self.recipe.generator in COMPARISONS:
            ended = self.index == self.last
            self._reload(self.seed, not self.compared)
            self.index = self.last if ended else min(self.index, self.last)
        elif key in ("z", "c"):
            if key == "z":
                self.nearness = _NEARER[self.nearness]
            for blueprint in self._prints:
                blueprint.panned = None
        elif key in STEP_KEYS:
            for blueprint in self._prints:
                blueprint.pan((4 * STEP_KEYS[key][0], 3 * STEP_KEYS[key][1]))

    def _reload(self, seed: int, compare: bool) -> bool:
        try:
            self._load(seed, compare)
        except InputError as error:
            self.seed, self.message = seed, str(error)  # The next press then gets past a seed that fails.
        return not self.message
