"""The browse screen's keys."""

from collections.abc import Callable
from functools import partial
from typing import Final, TypeAlias

from game.core.errors import InputError
from game.core.geometry import moved
from game.core.seeds import fresh_seed
from game.lab.knobs import with_value
from game.lab.recipe import GENERATORS, Recipe
from game.lab.seeds.spelling import hex_warning, read_seed
from game.ui.browse.prompt import Prompt
from game.ui.browse.shelf import Seeking, Shelf, Specimen, unfinished
from game.ui.browse.sidebar import help_lines
from game.ui.browse.view import View
from game.ui.console import Console
from game.ui.inputs import STEP_KEYS, Input, Key, Mouse
from game.ui.menu import Page
from game.ui.screen import Change, Pop, Push, Screen
from game.ui.style import Style
from game.ui.watch.chrome import draw_key_rows
from game.ui.widgets import Span

Opener: TypeAlias = Callable[[Recipe, int], Screen]

_ARROWS: Final = {key: STEP_KEYS[key] for key in ("left", "right", "up", "down", "h", "l", "k", "j")}
_QUERY_HINT: Final = "Such as route > 60 & loops > 2. The help lists the names; an empty query is none."


class Browse(Screen):
    def __init__(self, style: Style, shelf: Shelf, play: Opener, floor: Recipe, seek: bool = False) -> None:
        """`floor` is what Tab leads to. With `seek`, it opens at the first match from the shelf's seed on."""
        self.style, self.view, self._play = style, View(style, shelf), play
        self.message: Span | None = None
        self._seeking: Seeking | None = None
        self._recipes = {name: Recipe(name) for name in GENERATORS} | {
            "floor": floor
        }  # As each was last left.
        if seek:
            self._seek(1, 0)

    @property
    def shelf(self) -> Shelf:
        return self.view.shelf

    def draw(self, console: Console) -> None:
        view, seeking = self.view, self._seeking
        progress = (f"Searching: {seeking.tried:,} seeds so far.", "accent") if seeking else None
        view.draw(console, progress or self.message)
        if seeking:
            keys = [("Any key", "stop")]
        elif view.knob is not None:
            keys = [("Up Down", "select"), ("Left Right", "change"), ("Enter", "type")]
            keys += [("Del", "default"), ("Esc", "done")]
        elif view.focus:
            keys = [("Arrows", "pan"), ("[ ]", "seed"), ("z", "whole map"), ("p", "play"), ("?", "help")]
        else:
            keys = [(self.style.glyph("← →", "[ ]"), "seed"), ("Tab", "generator")]
            keys += [("Enter", "open")] if view.grid else [("e", "edit"), ("g", "grid")]
            keys += [("n", "next") if self.shelf.query else ("/", "query")]
            keys += [("p", "play"), ("w", "watch"), ("?", "help")]
        draw_key_rows(console, [keys], self.style)

    def delay(self) -> float | None:
        return 0.0 if self._seeking else None

    def tick(self) -> Change:
        if self._seeking and (seed := self._seeking.advance()) is not None:
            self.shelf.seed, self._seeking = seed, None
        elif self._seeking and self._seeking.is_over:
            self._give_up(self._seeking)
        return None

    def handle(self, event: Input) -> Change:
        if isinstance(event, Mouse):
            self._point(event)
            return None
        self.message = None
        if self._seeking:
            self._give_up(self._seeking)
            return None
        try:
            return self._key(event) if self.view.knob is None else self._tune(event, self.view.knob)
        except InputError as error:
            self.message = str(error), "bad"
            return None

    def _give_up(self, seeking: Seeking) -> None:
        self.message, self._seeking = (f"No match in {seeking.tried:,} seeds.", "dim"), None

    def _point(self, mouse: Mouse) -> None:
        view = self.view
        self.shelf.move({"wheel_up": -1, "wheel_down": 1}.get(mouse.action, 0))
        for seed, box in view.thumbnails.items() if view.grid and mouse.action == "press" else ():
            if box.contains(mouse.at):
                self.shelf.seed, view.grid = seed, False

    def _key(self, event: Key) -> Change:
        key, view, shelf = event.name, self.view, self.shelf
        steps = {"[": -1, "]": 1, " ": 1, "pgup": -view.page, "pgdn": view.page}
        if key in _ARROWS:
            self._arrow(*_ARROWS[key])
        elif key in steps:
            shelf.move(steps[key])
        elif key == "r":
            shelf.seed = shelf.seed_at(fresh_seed())
        elif key in ("tab", "shift+tab"):
            self._next_generator(1 if key == "tab" else -1)
        elif key == "e":
            if not shelf.subject.knobs():
                raise InputError(f"{shelf.subject.title} has no parameters")
            view.knob, view.grid = 0, False
        elif key == "g" or (key in ("enter", "esc") and view.grid):
            view.grid, view.focus = not view.grid, None
        elif key == "z" or (key == "esc" and view.focus):
            view.focus, view.grid = None if view.focus else self._specimen().picture.start, False
        elif key == "t":
            view.route = not view.route
        elif key == "d":
            view.heat = not view.heat
        elif key == "c":
            self.message = f"Overlay: {view.next_overlay(self._specimen())}.", "dim"
        elif key in ("n", "N") and shelf.query:
            step = 1 if key == "n" else -1
            self._seek(step, step)
        elif key == "o" and self.style.desktop:
            name = shelf.save_picture(view.picture(self._specimen()), self.style, view.heat)
            self.message = f"Saved {name} in the current folder.", "good"
        else:
            return self._leave(key)
        return None

    def _leave(self, key: str) -> Change:
        """Answer the keys that lead to another screen."""
        shelf, style = self.shelf, self.style
        if key in ("s", *"0123456789"):
            return Push(Prompt(style, "Seed", key.strip("s"), "A number, or any word.", self._go_to))
        if key in ("/", "n", "N"):
            return Push(
                Prompt(style, "Query", shelf.query.text if shelf.query else "", _QUERY_HINT, self._ask)
            )
        if key == "p":
            return Push(self._play(shelf.recipe, shelf.seed))
        if key == "w":
            from game.ui.watch.generators.building import building_screen

            return Push(building_screen(style, shelf.recipe, shelf.seed))
        if key in ("?", "f1"):
            return Push(Page(style, "Browse", partial(help_lines, shelf, style.desktop)))
        return Pop() if key in ("esc", "q") else None

    def _arrow(self, across: int, down: int) -> None:
        view = self.view
        if view.focus:
            view.focus = moved(view.focus, (8 * across, 4 * down))
        elif view.grid or across:
            self.shelf.move(across + down * view.across)
        elif (knobs := self.shelf.subject.knobs()) and knobs[0].name != "size":
            self._set(knobs[0].name, knobs[0].higher if down > 0 else knobs[0].lower)

    def _tune(self, event: Key, chosen: int) -> Change:
        key, every = event.name, self.shelf.subject.knobs()
        knob = every[chosen]
        across, down = _ARROWS.get(key, (0, 0))
        self.view.knob = None if key in ("esc", "e", "q") else (chosen + down) % len(every)
        if across:
            self._set(knob.name, knob.higher if across > 0 else knob.lower)
        elif key in ("delete", "backspace"):
            self._set(knob.name, None)
        elif key in ("[", "]"):
            self.shelf.move(1 if key == "]" else -1)
        elif key == "enter":
            hint = f"It is {knob.value} now. Leave it empty for the default."
            return Push(
                Prompt(self.style, knob.name, "", hint, lambda text: self._set(knob.name, text.strip()))
            )
        return None

    def _set(self, name: str, value: str | None) -> None:
        self._change(with_value(self.shelf.recipe, name, value or None))

    def _next_generator(self, step: int) -> None:
        recipe = self._recipes[self.shelf.recipe.generator] = self.shelf.recipe
        names = list(self._recipes)
        self._change(self._recipes[names[(names.index(recipe.generator) + step) % len(names)]])

    def _change(self, recipe: Recipe) -> None:
        old = self.shelf
        try:
            self.view.shelf = Shelf(recipe, old.seed, old.query.text if old.query else "", old.hex)
        except InputError as error:
            self.view.shelf = Shelf(recipe, old.seed, hex=old.hex)  # If this fails too, the recipe is wrong.
            self.message = f"Dropped the {error}", "dim"

    def _go_to(self, text: str) -> None:
        self.shelf.go_to(read_seed(text, self.shelf.hex))
        if not self.shelf.hex and (warning := hex_warning(text)):
            self.message = warning, "accent"

    def _ask(self, text: str) -> None:
        self.view.shelf = Shelf(self.shelf.recipe, self.shelf.seed, text, self.shelf.hex)
        self._seek(1, 0)

    def _seek(self, step: int, skip: int) -> None:
        query = self.shelf.query
        if query and query.never:
            self.message = f"No seed can match: {query.never}.", "bad"
        elif query:
            self._seeking = Seeking(self.shelf, query, step, skip)
            self.message = (" ".join(query.notes), "accent") if query.notes else None

    def _specimen(self) -> Specimen:
        specimen = self.shelf.specimen(self.shelf.seed)
        if not isinstance(specimen, Specimen):
            raise InputError(unfinished(specimen))
        return specimen
