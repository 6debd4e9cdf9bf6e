"""What is being browsed: a generator, a seed and perhaps a query."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from time import monotonic
from typing import Final

from game.boards.route import shortest_route
from game.core.errors import InputError
from game.core.seeds import MAX_SEED
from game.lab.metrics import METRICS, tidy
from game.lab.query.study import Query, Study
from game.lab.recipe import Recipe
from game.lab.sample import Sample
from game.mapgen.layout import Unfinished
from game.ui.pictures.image import png_of
from game.ui.pictures.picture import Picture, title_of
from game.ui.style import Style

_KEPT: Final = 100  # More than a grid holds.
_SLICE_SECONDS: Final = 0.05  # Of searching between two looks at the keys.


@dataclass(eq=False)
class Specimen:
    """A seed that gives a whole map."""

    sample: Sample
    picture: Picture
    matches: bool | None  # None without a query.
    terms: dict[str, int | float | None]

    @cached_property
    def metrics(self) -> dict[str, int | float | None]:
        metrics = METRICS[self.sample.subject.recipe.generator]
        return {name: tidy(metric.measure(self.sample)) for name, metric in metrics.items()}


class Shelf:
    def __init__(self, recipe: Recipe, seed: int, query: str = "") -> None:
        """Raise `InputError` if the recipe or the query is wrong."""
        study = Study(recipe, query)
        self.subject, self.recipe, self.seed = study.subject, study.subject.recipe, seed
        self.query: Query | None = study.read(query) if query.strip() else None
        self.specimen = lru_cache(maxsize=_KEPT)(self._specimen)

    def _specimen(self, seed: int) -> Specimen | Unfinished:
        try:
            sample = self.subject.sample(seed)
            layout = sample.layout
            matches = bool(self.query.measure(sample)) if self.query else None
            terms = self.query.report(sample) if self.query else {}
        except Unfinished as error:
            return error
        route = shortest_route(sample.ground, layout.start, layout.goal)
        picture = Picture(
            title_of(layout),
            layout.tiles,
            layout.start,
            layout.goal,
            route.tiles if route else [],
            layout.things(),
            {"route": route.length} if route else {},
        )
        return Specimen(sample, picture, matches, terms)

    def move(self, by: int) -> None:
        self.seed = (self.seed + by) % (MAX_SEED + 1)

    def save_picture(self, picture: Picture, style: Style, heat: bool) -> str:
        """Write a PNG in the current folder, under a name that is not taken, and return the name."""
        data = png_of([picture], style.palette, heat)
        for copy in count(1):
            name = f"{self.recipe.generator}-{self.seed}{f'-{copy}' if copy > 1 else ''}.png"
            try:
                with open(name, "xb") as file:
                    file.write(data)
                break
            except FileExistsError:
                continue
            except OSError as error:
                raise InputError(f"cannot write {name}: {(error.strerror or 'failed').lower()}") from None
        return name


class Seeking:
    """The search for the next match, a slice at a time so that the screen stays alive."""

    def __init__(self, shelf: Shelf, query: Query, step: int, first: int) -> None:
        self._subject, self._holds, self._step, self._first = shelf.subject, query.measure, step, first
        self.tried = 0

    def advance(self) -> int | None:
        """Return the match, once there is one."""
        enough = monotonic() + _SLICE_SECONDS
        while monotonic() < enough:
            seed = (self._first + self.tried * self._step) % (MAX_SEED + 1)
            self.tried += 1
            try:
                if self._holds(self._subject.sample(seed)):
                    return seed
            except Unfinished:
                continue
        return None


def unfinished(error: Unfinished) -> str:
    return f"This seed gives no whole cave: {error}."
