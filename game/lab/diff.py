"""Which seeds give different maps under two generators."""

from collections import Counter
from dataclasses import dataclass
from typing import Final

import numpy as np

from game.core.errors import printable
from game.core.terrain import Mask, text_rows
from game.lab.question import Question
from game.lab.subject import Subject
from game.mapgen.layout import Layout, Thing, Unfinished

NOTHING_TO_COMPARE: Final = "no seed gives a map on either side; `check` says why"


@dataclass(frozen=True)
class Difference:
    """A seed whose map differs. `tiles` is how many changed, which is 0 if only its ends or things did."""

    seed: int
    tiles: int
    detail: str

    def __str__(self) -> str:
        return printable(f"seed {self.seed} differs: {self.detail}")


@dataclass(frozen=True)
class Comparison:
    first: Question
    second: Question

    def for_cluster(self) -> "Comparison":
        return Comparison(self.first.for_cluster(), self.second.for_cluster())

    @property
    def subjects(self) -> tuple[Subject, Subject]:
        return self.first.ready().subject, self.second.ready().subject

    @property
    def lister(self) -> Subject:
        """The side whose seeds are the default: a file, if there is one."""
        return max(self.subjects, key=lambda subject: subject.listed_seeds is not None)

    def __call__(self, seeds: list[int]) -> tuple[list[Difference], int]:
        """Return the differences, and how many seeds give no map on either side."""
        differences, neither = [], 0
        for seed in seeds:
            old, new = self.maps(seed)
            if isinstance(old, Layout) and isinstance(new, Layout):
                if difference := self._between(seed, old, new):
                    differences.append(difference)
            elif isinstance(old, Layout):
                differences.append(Difference(seed, old.tiles.size, f"the second gives no map: {new}"))
            elif isinstance(new, Layout):
                differences.append(Difference(seed, new.tiles.size, f"the first gives no map: {old}"))
            else:
                neither += 1
        return differences, neither

    def maps(self, seed: int) -> list[Layout | str]:
        """Return each side's map, or why it has none."""
        made: list[Layout | str] = []
        for subject in self.subjects:
            try:
                made.append(subject.generator.build(seed))
            except Unfinished as error:
                made.append(error.reason)
        return made

    def changed(self, old: Layout, new: Layout) -> Mask:
        """Return the tiles that differ, or that only one has, in a frame that holds both maps."""
        first, second = self.subjects
        if first.listed_seeds or second.listed_seeds:  # A file has only what map text can say.
            kinds = [
                np.frombuffer("".join(text_rows(each.outline)).encode(), np.uint8) for each in (old, new)
            ]
            before, after = kinds[0].reshape(old.tiles.shape), kinds[1].reshape(new.tiles.shape)
        elif first.tile_names == second.tile_names:
            before, after = old.tiles, new.tiles
        else:
            before, after = np.array(first.tile_names)[old.tiles], np.array(second.tile_names)[new.tiles]
        changed = np.zeros(np.maximum(before.shape, after.shape), dtype=np.bool_)
        changed[: old.height, : old.width] = changed[: new.height, : new.width] = True
        both = np.s_[: min(old.height, new.height), : min(old.width, new.width)]
        changed[both] = before[both] != after[both]
        return changed

    def _between(self, seed: int, old: Layout, new: Layout) -> Difference | None:
        ys, xs = np.nonzero(self.changed(old, new))
        parts = []
        if old.tiles.shape != new.tiles.shape:
            parts.append(f"{old.width}x{old.height} became {new.width}x{new.height}")
        if len(xs) == 1:
            parts.append(f"1 tile changed, at ({xs[0]}, {ys[0]})")
        elif len(xs):
            parts.append(
                f"{len(xs):,} tiles changed, within ({xs.min()}, {ys.min()}) to ({xs.max()}, {ys.max()})"
            )
        for end in ("start", "goal"):
            if getattr(old, end) != getattr(new, end):
                parts.append(f"the {end} moved from {getattr(old, end)} to {getattr(new, end)}")
        if all(subject.lists_things(seed) for subject in self.subjects):
            had, has = ([_words(thing) for thing in each.things()] for each in (old, new))
            for verb, these, those in (("gone", had, has), ("new", has, had)):
                if odd := list((Counter(these) - Counter(those)).elements()):
                    parts.append(f"{odd[0]} is {verb}" + f", with {len(odd) - 1} more" * (len(odd) > 1))
        return Difference(seed, len(xs), "; ".join(parts)) if parts else None


def _words(thing: Thing) -> str:
    return f"{thing.name} at {thing.at}" + f" that needs {thing.needs}" * bool(thing.needs)
