"""What `stats` found, as a page or a PNG of charts."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

import numpy as np

from game.cli.options.report import this_command
from game.cli.output.stats import gap_in_words, headline, spread_in_words, sweep_table
from game.core.errors import InputError
from game.core.files import write_file
from game.lab.command_lines import command_on
from game.lab.seeds.spelling import seed_text
from game.lab.stats.study import Result, Study
from game.mapgen.layout import Unfinished
from game.ui.pictures.picture import Picture
from game.ui.report import charts
from game.ui.report.maps import marked
from game.ui.report.page import Page


def write_report(path: str, study: Study, hex: bool) -> None:
    results, sides = study.results, study.points[0]
    page = Page(
        f"The range of {' and '.join(dict.fromkeys(each.subject.heading for each in sides))}", this_command()
    )
    varied = [
        name for name in study.names if len({v for each in results for v in each.spread(name).counts}) > 1
    ]
    pair = _pair(results, varied)
    # Of a sweep, the histograms are those of its two ends.
    ends = [results[0], results[-1]] if study.sweeps else results
    sections = {
        "Means, with their 95% intervals": charts.curves(study, study.figures(varied))
        if study.sweeps
        else [],
        "Histograms": charts.histograms(ends, varied or study.measured),
        "Open ground": charts.heat_maps(results[:12]),
    }
    scatter = [charts.scatter(results, *pair)] if pair[1:] else []
    if path.lower().endswith(".png"):
        every = [*(chart for drawn in sections.values() for chart in drawn), *scatter]
        if not every:
            raise InputError("there is nothing to chart, since no metric has a value")
        title = "\n".join(
            [
                this_command(),
                *(f"{'AB'[each.side]}: {each.subject.title}" for each in sides * (len(sides) > 1)),
            ]
        )
        write_file(path, [charts.png_of(every, page.palette, title)])
        return

    for result in results if not study.sweeps else ():
        page.words(". ".join(headline(result, len(sides) > 1)) + ".")
    for result in sides if study.sweeps and sides[1:] else ():
        page.words(f"{'AB'[result.side]}: {result.unswept}")
    for title, drawn in sections.items():
        if drawn:
            page.heading(title)
            page.charts(charts.svg_of(chart, page.palette) for chart in drawn)
    if study.sweeps:
        page.heading("Figures")
        heads, *rows = sweep_table(study)
        page.table(heads, rows)
    elif study.names:
        page.heading("Figures")
        heads = ["Metric", *(["A", "B", "B - A"] if sides[1:] else [""])]
        page.table(heads, ([name, *_cells(sides, name, hex)] for name in study.names))
    if pair:
        page.heading("The extremes")
        page.charts((charts.svg_of(chart, page.palette) for chart in scatter), wide=True)
        page.maps(_extremes(results, pair, hex))
    if failing := [(each, each.tally.first_unfinished) for each in results if each.tally.first_unfinished]:
        page.heading("Seeds that give no map")
        for result, (seed, why) in failing[:12]:
            words = f"{result.tally.unfinished:,} of {result.title}. The first, {seed_text(seed, hex)}: {why}"
            page.words(words, command_on("check", result.subject.recipe))
    write_file(path, [page.html()])


def _cells(sides: list[Result], name: str, hex: bool) -> list[str]:
    return [spread_in_words(each, name, hex) for each in sides] + [
        gap_in_words(each, name, " ±") for each in sides[1:]
    ]


def _pair(results: list[Result], varied: list[str]) -> list[str]:
    """Return the first two metrics that were asked for, or else two that say different things."""
    if results[0].survey.metrics or len(varied) < 3:
        return varied[:2]
    rows = [row for each in results for _, row in each.tally.rows]

    def likeness(pair: tuple[str, str]) -> float:
        points = np.array([[row[name] for name in pair] for row in rows if row.keys() >= set(pair)]).reshape(
            -1, 2
        )
        fewest = min(len(set(column)) for column in points.T)
        # A metric of few values gives stripes, and not a cloud.
        return float(abs(np.corrcoef(points.T)[0, 1])) + 3 / fewest if fewest > 1 else np.inf

    return list(min(combinations(varied, 2), key=likeness))


def _extremes(results: list[Result], names: list[str], hex: bool) -> Iterator[tuple[Picture, str]]:
    for name in names:
        for word, pick in (("Lowest", min), ("Highest", max)):
            having = [(pick(each.spread(name).counts), each) for each in results if each.spread(name).counts]
            value, result = pick(having, key=lambda pair: pair[0])
            subject, seed = result.subject, result.spread(name).firsts[value]
            title = f"{word} {name}: {value}, seed {seed_text(seed, hex)}" + f" ({result.label})" * bool(
                result.label
            )
            with suppress(Unfinished):  # It was measured without tiles, and is too large for them.
                picture = marked(title, subject.built_once(seed), subject)
                yield picture, command_on("gen", subject.recipe, "--seed", seed_text(seed, hex))
