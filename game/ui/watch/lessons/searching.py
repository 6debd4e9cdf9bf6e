"""The lesson that steps A* and the flood side by side, each taking one tile from its frontier a step."""

from functools import partial
from typing import Final

import numpy as np

from game.boards.astar import HEURISTICS, Heuristic, Search
from game.boards.flood import UNREACHED, board_of
from game.core.errors import InputError
from game.core.wording import counted
from game.storage.scenes import Scene
from game.ui.map.actors import arrow
from game.ui.map.picture import Camera, Picture
from game.ui.style import Style, blend
from game.ui.watch.lessons.steps import Side, Step
from game.ui.watch.monsters.drawing import draw_bodies, ground_picture
from game.ui.watch.monsters.overlays import draw_values
from game.ui.widgets import Span

VIEWS: Final = ("f", "g", "h", "arrows", "heat", "plain")
CHOICES: Final = tuple(name for name in HEURISTICS if name != "zero")

_KEY: Final = (("frontier", "cyan"), ("just taken", "white"), ("route", "good"))


class Searches:
    """All spread from the hero to the monster in focus, so the flood's g is that monster's hunt board."""

    def __init__(self, scene: Scene) -> None:
        self._caption, self._world = scene.caption, scene.stage()[0]
        floor = self._world.floor
        self._start, self._goal = self._world.hero.at, scene.focus or next(iter(floor.monsters))
        self._ground = floor.land.ground(floor.monsters[self._goal].breed.gait)
        self._searches = {name: Search(self._ground, self._start, self._goal, name) for name in HEURISTICS}
        if not self._searches["zero"].route:
            raise InputError("no way leads from the hero to the monster at {},{}".format(*self._goal))
        self.last = max(len(search.taken) for search in self._searches.values())
        self._sides: dict[tuple[Heuristic, int], Side] = {}

    def step(self, index: int, heuristic: Heuristic) -> Step:
        sides = self._side(heuristic, index), self._side("zero", index)
        return Step(f"step {index} of {self.last}", self._caption, sides, _KEY)

    def _side(self, heuristic: Heuristic, index: int) -> Side:
        """A search that has ended keeps its last side, so that a page draws it only once."""
        search = self._searches[heuristic]
        index = min(index, len(search.taken))
        if (heuristic, index) not in self._sides:
            taken, visits = search.after(index)
            at = taken[-1] if taken else self._start
            g, h, _ = visits[at]
            doing: Span = f"{'Takes' if taken else 'Begins at'} g {g} + h {h} = f {g + h}", "text"
            if at == self._goal:
                extra = g - self._searches["zero"].touched[at].g
                verdict = f"{extra} too many" if extra else "the least"
                doing = f"Its route costs {g}: {verdict}", "orange" if extra else "good"
            count = f"{counted(len(taken), 'tile')} taken, {len(visits) - len(taken)} in the frontier"
            label = "The flood: h is 0" if heuristic == "zero" else f"A*: h is {heuristic}"
            draw = partial(self._draw, search, index)
            self._sides[heuristic, index] = Side(label, [doing, (count, "accent")], draw, at)
        return self._sides[heuristic, index]

    def _draw(self, search: Search, index: int, camera: Camera, style: Style, view: str) -> Picture:
        picture, (taken, visits) = ground_picture(camera, self._world, style), search.after(index)
        frontier, most = visits.keys() - taken, max(visit.g for visit in search.touched.values())
        values = np.full(self._world.floor.land.tiles.shape, UNREACHED, dtype=np.int32)
        for at, (g, h, before) in visits.items():
            if style.shades and view != "plain" and at not in frontier:
                picture.tint(at, blend(style["heat2"], style["heat4"], g / max(1, most)))
            values[at[1], at[0]] = {"f": g + h, "g": g, "h": h}.get(view, UNREACHED)
            if view == "arrows" and before:
                picture.put(at, arrow(at, before, style), style["text"])
        draw_values(picture, board_of(self._ground, values), values != UNREACHED, style)
        ended = self._goal in taken[-1:]
        for tiles, ink, glyph in ((frontier, "cyan", "o"), (search.route * ended, "good", "*")):
            for at in tiles:
                if style.colors == "none" or not (style.shades or picture.has_number(at)):
                    picture.put(at, glyph, style[ink])
                else:
                    picture.tint(at, blend(style["back"], style[ink], 0.5))
        draw_bodies(picture, self._world, [], style)
        if taken and taken[-1] not in self._world:
            picture.invert(taken[-1])
        return picture
