"""The API of the lab: searching, checking, measuring and comparing a generator's seeds."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from game.api.arguments import pair_of
from game.api.maps import Source, recipe_of, seed_of
from game.core.errors import InputError
from game.core.notes import note
from game.core.seeds import MAX_SEED
from game.lab.parallel.batches import map_batches, workers_for
from game.lab.recipe import Recipe
from game.lab.seeds.ranges import open_range
from game.lab.subject import Subject

if TYPE_CHECKING:
    from game.lab.check.audit import Failure
    from game.lab.diff import Difference
    from game.lab.search import Match

Seeds: TypeAlias = Iterable[int | str] | str | None
Texts: TypeAlias = str | Iterable[str]


def search(
    generator: Source,
    query: str | None = None,
    seeds: Seeds = None,
    *,
    limit: int | None = None,
    best: str | None = None,
    lowest: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    size: tuple[int, int] | None = None,
    **parameters: object,
) -> Iterator["Match"]:
    """Return the seeds that match `query`, lazily and in the order of `seeds`, as `hollowstep search` does.

    With `best`, return the `limit` highest by that metric, best first. `jobs=None` uses every core.
    """
    from game.lab.search import Hunt, Search

    if not all(isinstance(text, str | None) for text in (query, best)):
        raise InputError("query and best must be strings")
    recipe = recipe_of(generator, size, parameters, jobs != 1 or scheduler is not None)
    hunt = Hunt(recipe, query, best, lowest, limit)
    running, every = Search(hunt, remote=scheduler is not None), range(MAX_SEED + 1)
    numbers = _seeds(seeds, running.subject, every)
    if best is not None and numbers == every:
        raise InputError("best ranks every seed before it answers; give seeds, such as range(10_000)")
    for remark in running.ready.notes:
        note(remark)
    if running.never:
        note(f"no seed of {running.subject.heading} can match: {running.never}")
        return iter(())

    def matches() -> Iterator["Match"]:
        with closing(running.run(numbers, workers_for(jobs, scheduler, note))) as found:
            yield from filter(None, found)
        yield from running.ranked()
        if running.first_unfinished is not None:
            count, first = running.unfinished, running.first_unfinished
            note(f"{count:,} of the seeds gave no whole map, the first {first}; game.check says why")

    return matches()


def check(
    generator: Source,
    seeds: Seeds = None,
    *,
    require: Texts = (),
    allow: Texts = (),
    timeout: float | None = None,
    diagonal: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    size: tuple[int, int] | None = None,
    **parameters: object,
) -> list["Failure"]:
    """Return each promise that a seed breaks, as `hollowstep check` does. An empty list is a pass."""
    from game.lab.check.audit import Audit

    recipe = recipe_of(generator, size, parameters, apart=True)
    recipe = replace(recipe, timeout=timeout, diagonal=diagonal)
    audit = Audit.of(recipe, _texts(require, "require"), _texts(allow, "allow"))
    for remark in audit.ready().notes:
        note(remark)
    numbers = _seeds(seeds, audit.ready().subject)
    sent = audit if scheduler is None else audit.for_cluster()
    with closing(map_batches(sent, numbers, workers_for(jobs, scheduler, note))) as batches:
        return [failure for _, failures in batches for failure in failures]


def stats(
    generator: Source,
    query: str | None = None,
    seeds: Seeds = None,
    *,
    metrics: Texts = (),
    sweep: Mapping[str, Iterable[object] | str] | None = None,
    against: Source | None = None,
    only_matches: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    size: tuple[int, int] | None = None,
    **parameters: object,
) -> list[dict[str, Any]]:
    """Return a dict for each setting: the lines of `hollowstep stats --format json`.

    `sweep` gives the values of one or two parameters, and `against` is a generator to compare with.
    """
    from game.lab.stats.study import Study, sweep_values
    from game.lab.stats.survey import Survey

    if not isinstance(query, str | None):
        raise InputError("query must be a string; give the seeds as seeds=")
    if not isinstance(sweep or {}, Mapping) or not all(
        isinstance(v, Iterable) for v in (sweep or {}).values()
    ):
        raise InputError('sweep must give each parameter its values, like {"rooms": range(2, 9)}')
    recipe, other = _pair(generator, against, size, parameters, jobs != 1 or scheduler is not None)
    sweeps = [
        (name, sweep_values(values) if isinstance(values, str) else [_written(name, each) for each in values])
        for name, values in (sweep or {}).items()
    ]
    study = Study(Survey(recipe, query, _texts(metrics, "metrics"), only_matches=only_matches), other, sweeps)
    for remark in study.notes():
        note(remark)
    for _ in study.run(
        _seeds(seeds, study.lister), workers_for(jobs, scheduler, note), scheduler is not None
    ):
        pass
    return [result.record() for result in study.results]


def diff(
    generator: Source,
    other: Source,
    seeds: Seeds = None,
    *,
    jobs: int | None = 1,
    scheduler: str | None = None,
    size: tuple[int, int] | None = None,
    **parameters: object,
) -> list["Difference"]:
    """Return the seeds whose maps differ, as `hollowstep diff` does. An empty list means that none does."""
    from game.lab.diff import NOTHING_TO_COMPARE, Comparison
    from game.lab.question import Question

    first, second = _pair(generator, other, size, parameters, jobs != 1 or scheduler is not None)
    if second is None:
        raise InputError("diff needs a second generator")
    comparison = Comparison(Question(first), Question(second))
    sent = comparison if scheduler is None else comparison.for_cluster()
    numbers, found, compared = _seeds(seeds, comparison.lister), [], 0
    with closing(map_batches(sent, numbers, workers_for(jobs, scheduler, note))) as batches:
        for batch, (differences, neither) in batches:
            found += differences
            compared += len(batch) - neither
    if not compared:
        raise InputError(NOTHING_TO_COMPARE)
    return found


def _pair(
    first: Source,
    second: Source | None,
    size: tuple[int, int] | None,
    given: Mapping[str, object],
    apart: bool,
) -> tuple[Recipe, Recipe | None]:
    recipe = recipe_of(first, size, given, apart)
    if second is None:
        return recipe, None
    other = recipe_of(second, size, given, apart)
    return recipe.fitted(other), other.fitted(recipe)


def _written(name: str, value: Any) -> str:
    return (
        "{}x{}".format(*pair_of(value, "a size"))
        if name == "size" and isinstance(value, tuple)
        else str(value)
    )


def _texts(given: Texts, what: str) -> tuple[str, ...]:
    texts = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{what} must be a string, or a list of them")
    return texts


def _seeds(seeds: Seeds, subject: Subject, default: range = range(1000)) -> Iterable[int]:
    if seeds is None:
        return subject.listed_seeds or default
    if not isinstance(seeds, Iterable):
        raise InputError("seeds must be an iterable, such as range(1000)")
    if (
        isinstance(seeds, range)
        and 0 <= min(seeds.start, seeds.stop) <= max(seeds.start, seeds.stop - 1) <= MAX_SEED
    ):
        return seeds  # Checking each seed would show in the speed of a search.
    return (
        open_range(seeds, False, subject.recipe.encoding, note)
        if isinstance(seeds, str)
        else map(seed_of, seeds)
    )
