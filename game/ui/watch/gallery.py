"""The menu that `watch` opens with: whole floors, the scenes and the generators, each with a preview."""

from collections.abc import Callable
from functools import partial
from itertools import chain, repeat
from string import ascii_lowercase

from game.bots.pilot import Pilot
from game.content.editions import Content
from game.core.seeds import fresh_seed
from game.engine.turn.run import new_run
from game.lab.recipe import Recipe
from game.storage.scenes import bundled_scenes, read_scene
from game.ui.console import Console
from game.ui.inputs import Input, Key
from game.ui.menu import Entry, Menu
from game.ui.screen import Change, Pop, Push
from game.ui.style import Style
from game.ui.watch.chrome import draw_heading
from game.ui.watch.generators.building import Building
from game.ui.watch.lessons.lesson import open_scene
from game.ui.watch.monsters.studio import ALONE_CAPTION, Studio, floor_screen
from game.ui.watch.stepper import Stepper
from game.ui.widgets import Box, draw_keys, fill, whole, wrapped, write_lines

_LIST_WIDTH = 27
_LETTERS = [letter for letter in ascii_lowercase if letter not in "jkq"]
_FARM_DEPTH = 2  # The first floor is kept simple, for the sake of a new player.
_FLOORS = {
    "A floor left alone": ALONE_CAPTION,
    "A whole floor": "A computer-driven adventurer plays the game, and you see every mind on the floor.",
}
_BUILDS = {
    "rooms": ("Building rooms", "Blocks divide, each gets a room, and roads join them."),
    "maze": ("Building a maze", "Walls grow from posts. Tab there sets the three orders side by side."),
    "cave": (
        "Building a cave",
        "Pieces attach, and hallways steer for connectors. Tab there shows four facings.",
    ),
}
_COMPARISONS = {
    "maze": ("Three mazes, one bias", "Three orders of visiting the posts, with walls coloured by length."),
    "cave": ("A cave's four facings", "The same rooms facing four ways, and the corridors that differ."),
}


class Gallery(Menu):
    overlay = False

    def __init__(self, style: Style, content: Content) -> None:
        seed = fresh_seed()

        def floor(title: str, alone: bool) -> Studio:
            world = new_run(content.catalog(), seed, depth=_FARM_DEPTH if alone else 1)
            world.hero.hp *= not alone
            return floor_screen(style, world, Pilot(descends=True), title)

        offers: list[tuple[str, str, Callable[[], Studio | Stepper]]] = [
            (title, detail, partial(floor, title, detail == ALONE_CAPTION))
            for title, detail in _FLOORS.items()
        ]
        offers += [
            (scene.title, scene.caption, partial(open_scene, style, scene))
            for scene in map(read_scene, bundled_scenes().values())
        ]
        offers += [
            (title, detail, partial(Building, style, Recipe(name), seed, False))
            for name, (title, detail) in _BUILDS.items()
        ]
        offers += [
            (title, detail, partial(Building, style, Recipe(name), seed, True))
            for name, (title, detail) in _COMPARISONS.items()
        ]
        self._makers = [make for _, _, make in offers]
        self._preview: tuple[int, Studio | Stepper] | None = None
        entries = [
            Entry(letter, [(title, "text")], partial(self._open, make), detail)
            for letter, (title, detail, make) in zip(chain(_LETTERS, repeat("")), offers, strict=False)
        ]
        super().__init__(style, "Watch", entries)

    def _open(self, make: Callable[[], Studio | Stepper]) -> Change:
        return Push(make())

    def _previewed(self) -> Studio | Stepper:
        if self._preview is None or self._preview[0] != self.selected:
            self._preview = self.selected, self._makers[self.selected]()
        return self._preview[1]

    def draw(self, console: Console) -> None:
        style, left = self.style, _LIST_WIDTH + 1
        width, foot = console.width - left, console.height - 6
        fill(console, whole(console), style)
        fill(console, Box(0, 1, _LIST_WIDTH, console.height - 2), style, "panel")
        own = "hollowstep watch FILE" if style.desktop else "open it from Files"
        draw_heading(console, "Watch", [(f"your own scene: {own}", "dim")], style)
        self.draw_list(console, Box(1, 2, _LIST_WIDTH - 1, console.height - 4))
        self._previewed().draw_map(console, Box(left, 1, width, foot - 1))
        detail = wrapped(self.entries[self.selected].detail, width - 2)
        write_lines(console, Box(left + 1, foot, width - 2, 5), detail, style)
        draw_keys(console, [("Up Down", "select"), ("Enter", "watch"), ("Esc", "back")], style)

    def handle(self, event: Input) -> Change:
        return Pop() if event == Key("q") else super().handle(event)

    def delay(self) -> float | None:
        return self._previewed().delay()

    def tick(self) -> Change:
        preview = self._previewed()
        preview.tick()
        if not preview.transport.playing and isinstance(preview, Studio):
            preview.handle(Key("r"))
        return None
