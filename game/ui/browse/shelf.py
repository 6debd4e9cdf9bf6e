"""What is being browsed: a generator, a seed and perhaps a query."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from time import monotonic
from typing import Final

from game.boards.route import shortest_route
from game.core.errors import InputError
from game.core.seeds import MAX_SEED
from game.lab.measures.metrics import tidy
from game.lab.measures.sample import Sample
from game.lab.query.compiler import Query, QueryCompiler
from game.lab.recipe import GENERATORS, Recipe
from game.lab.seeds.spelling import seed_text
from game.lab.subject import Subject
from game.mapgen.layout import Unfinished
from game.ui.pictures.picture import Picture, title_of
from game.ui.style import Style

_KEPT: Final = 100  # More than a grid holds.
_SLICE_SECONDS: Final = 0.05  # Of searching between two looks at the keys.


@dataclass(eq=False)
class Specimen:
    """A seed that gives a whole map."""

    subject: Subject
    sample: Sample
    picture: Picture
    matches: bool | None  # None without a query.
    terms: dict[str, int | float | None]

    @cached_property
    def metrics(self) -> dict[str, int | float | None]:
        return {name: tidy(metric.measure(self.sample)) for name, metric in self.subject.metrics.items()}


class Shelf:
    def __init__(self, recipe: Recipe, seed: int, query: str = "", hex: bool = False) -> None:
        """Raise `InputError` if the recipe or the query is wrong."""
        compiler = QueryCompiler(recipe, query)
        self.subject, self.recipe, self.seed = compiler.subject, compiler.subject.recipe, seed
        self.query: Query | None = compiler.read(query) if query.strip() else None
        self.hex, self.listed = hex, self.subject.listed_seeds
        self._places = {each: place for place, each in enumerate(self.listed or ())}
        if self.listed and seed not in self._places:
            self.seed = self.listed[0]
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
            title_of(layout, self.subject.remark, self.hex),
            layout.outline,
            layout.start,
            layout.goal,
            route.tiles if route else [],
            layout.landmarks() + layout.things(),
            {"route": route.length} if route else {},
            terrain=self.subject.tile_names,
        )
        return Specimen(self.subject, sample, picture, matches, terms)

    @property
    def count(self) -> int:
        return len(self.listed) if self.listed else MAX_SEED + 1

    @property
    def place(self) -> int:
        """Where the seed comes among all that there are, which for a file of maps are the file's."""
        return self._places.get(self.seed, self.seed)

    def seed_at(self, place: int) -> int:
        return self.listed[place % self.count] if self.listed else place % self.count

    def move(self, by: int) -> None:
        self.seed = self.seed_at(self.place + by)

    def go_to(self, seed: int) -> None:
        if self.listed and seed not in self._places:
            raise InputError(f"{self.subject.title} has no map of seed {self.spelled(seed)}")
        self.seed = seed

    def spelled(self, seed: int) -> str:
        return seed_text(seed, self.hex)

    def save_picture(self, picture: Picture, style: Style, heat: bool) -> str:
        """Write a PNG in the current folder, under a name that is not taken, and return the name."""
        from game.ui.pictures.image import png_of

        data = png_of([picture], style.palette, heat)
        stem = self.recipe.generator if self.recipe.generator in GENERATORS else "map"
        for copy in count(1):
            name = f"{stem}-{self.spelled(self.seed)}{f'-{copy}' if copy > 1 else ''}.png"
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

    def __init__(self, shelf: Shelf, query: Query, step: int, skip: int) -> None:
        """It goes by `step`, and begins `skip` places from the shelf's seed."""
        self._shelf, self._holds, self._step, self._first = shelf, query.measure, step, shelf.place + skip
        self.tried = 0

    @property
    def is_over(self) -> bool:
        return self.tried >= self._shelf.count

    def advance(self) -> int | None:
        """Return the match, once there is one."""
        enough = monotonic() + _SLICE_SECONDS
        while monotonic() < enough and not self.is_over:
            seed = self._shelf.seed_at(self._first + self.tried * self._step)
            self.tried += 1
            try:
                if self._holds(self._shelf.subject.sample(seed)):
                    return seed
            except Unfinished:
                continue
        return None


def unfinished(error: Unfinished) -> str:
    return f"This seed gives no whole map: {error.reason}."
