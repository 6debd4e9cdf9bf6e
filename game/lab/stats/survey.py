"""Measuring a batch of seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.core.errors import InputError
from game.lab.measures.metrics import Measure, tidy
from game.lab.question import Question
from game.lab.recipe import Recipe
from game.lab.stats.tally import KEPT_SEEDS, Gap, Spread, Tally
from game.mapgen.layout import Unfinished


@dataclass(frozen=True)
class Survey(Question):
    metrics: tuple[str, ...] = ()
    heat: bool = False
    only_matches: bool = False

    def versus(self, other: Recipe) -> tuple["Survey", "Survey"]:
        """Return this survey and the same of another recipe."""
        if self.ignores(self.recipe, other):
            raise InputError("--versus changes nothing, since labels name the floors; leave them out")
        return (
            replace(self, beside=(*self.beside, other)),
            replace(self, recipe=other, beside=(*self.beside, self.recipe)),
        )

    def ignores(self, ours: Recipe, other: Recipe) -> bool:
        """Do two recipes differ only in their floor, where each term names a floor of its own?"""
        if ours == other or replace(other, kit=ours.kit, floor=ours.floor, depth=ours.depth) != ours:
            return False
        ready = replace(self, recipe=ours, beside=(other,)).ready()
        query, asked = ready.query, ready.metrics
        unlabelled = self.heat or (not asked and (query is None or self.only_matches))
        return not unlabelled and all(each.labelled for each in (query, *asked) if each)

    def measured(self) -> tuple[str, ...]:
        return self.metrics

    def measures(self) -> dict[str, Measure]:
        """The metrics are those asked for; failing that, the query's; failing that, all."""
        ready = self.ready()
        if ready.metrics:
            return {each.name: each.measure for each in ready.metrics}
        if ready.query and not self.only_matches:
            return ready.query.terms
        return {} if self.heat else {name: metric.measure for name, metric in ready.subject.metrics.items()}

    def __call__(self, seeds: list[int]) -> Tally:
        subject, query, measures = self.ready().subject, self.ready().query, self.measures()
        tally = Tally(spreads={name: Spread() for name in measures})
        for seed in seeds:
            try:
                sample = subject.sample(seed)
                matches = query is None or bool(query.measure(sample))
                counted = matches or not self.only_matches
                values = [tidy(measure(sample)) for measure in measures.values()] if counted else []
                if self.heat and counted:
                    # Caves have no frame of their own, so they are laid start upon start.
                    layout = sample.layout
                    tally.heat.count(layout.walkable, layout.start if subject.grows else (0, 0))
            except Unfinished as error:
                tally.first_unfinished = tally.first_unfinished or (seed, error.reason)
                tally.unfinished += 1
                continue
            tally.seeds += 1
            tally.matches += matches
            tally.measured += counted
            row = {name: value for name, value in zip(measures, values, strict=False) if value is not None}
            tally.rows.append((seed, row))
            for name, value in row.items():
                tally.spreads[name].add(value, seed)
        return tally


def side_by_side(surveys: Sequence[Survey], seeds: list[int]) -> list[Tally]:
    """Run the surveys on the same batch, so that one which is stopped early still compares like with like."""
    tallies = [survey(seeds) for survey in surveys]
    for later in tallies[1:]:
        firsts = dict(tallies[0].rows)
        later.gaps = {name: Gap() for name in later.spreads if name in tallies[0].spreads}
        for seed, row in later.rows:
            for name in row.keys() & firsts.get(seed, {}).keys():
                later.gaps[name].add(Gap(1, gap := row[name] - firsts[seed][name], gap**2))
    for tally in tallies:
        del tally.rows[KEPT_SEEDS:]
    return tallies
