"""What `stats` found, as text, JSON or CSV."""

import json
import os
import sys

import numpy as np

from game.cli.output.charts import heat_map, histograms, line_length
from game.cli.output.csv_rows import print_row
from game.cli.output.progress import seeds_in_words
from game.core.errors import printable
from game.frontends.terminal.detect import detect_ascii
from game.lab.seeds.spelling import seed_text
from game.lab.stats.study import Result, Study
from game.lab.stats.tally import wilson


def print_results(study: Study, format: str, hex: bool) -> None:
    results = [each for each in study.results if each.tally.seeds or each.tally.unfinished]
    if format == "json":
        for result in results:
            print(json.dumps(result.record()))
    elif format == "csv":
        _print_csv(results, hex)
    else:
        _print_sweep(study) if study.sweeps else _print_text(study, hex)
        for result in (each for each in results if each.tally.heat.maps):
            grows, tag = result.subject.grows, result.label and f"{result.label}: "
            print(f"\n{tag}open ground{', with every start at S' if grows else ''}")
            print(*heat_map(result.tally.heat, grows), sep="\n")


def _print_csv(results: list[Result], hex: bool) -> None:
    heat = any(result.survey.heat for result in results)
    print_row(["setting", "version", *(["x", "y", "open"] if heat else ["metric", "value", "count", "seed"])])
    for result in results:
        setting, tally = (result.title, result.subject.version), result.tally
        if result.survey.query is not None and tally.seeds:
            print(f"{result.title}: {_share(result)}", file=sys.stderr)
        if heat:
            for (y, x), share in np.ndenumerate(tally.heat.shares().round(4)):
                print_row([*setting, x - tally.heat.anchor[0], y - tally.heat.anchor[1], share])
        else:
            for name, spread in tally.spreads.items():
                for value, count, seed in spread.rows():
                    print_row([*setting, name, value, count, seed_text(seed, hex)])


def _share(result: Result) -> str:
    hits, tries = result.tally.matches, result.tally.seeds
    share, low, high = (
        np.format_float_positional(100 * part, 3 if part < 0.99 else 6, fractional=False, trim="-") + "%"
        for part in (hits / tries, *wilson(hits, tries))
    )
    return f"{hits:,} match: {share} (95% interval {low} to {high})"


def headline(result: Result, tagged: bool) -> list[str]:
    """Return what was measured, and with a query the share that match."""
    tally, subject = result.tally, result.subject
    left_out = f", and {tally.unfinished:,} unfinished" if tally.unfinished else ""
    remark = f" ({subject.remark})" if subject.remark else ""
    what = f"{result.title}, version {subject.version}{remark}: {seeds_in_words(tally.seeds)}{left_out}"
    shares = [_share(result)] if result.survey.query is not None and tally.seeds else []
    return [f"{result.label}: " * tagged + what, *shares]


def _print_text(study: Study, hex: bool) -> None:
    results = study.results
    for result in results:
        print(*headline(result, len(results) > 1), sep="\n   " if results[1:] else "\n")
    if not any(result.tally.measured for result in results):
        return
    for name in study.names:
        print(f"\n{printable(name)}")
        for result in results:
            print(f"  {result.label and f'{result.label}: '}{spread_in_words(result, name, hex)}")
        if gap := gap_in_words(results[-1], name):
            print(f"  B - A: {gap}")
        for line in histograms([result.spread(name) for result in results], detect_ascii(os.environ)):
            print(line)


def spread_in_words(result: Result, name: str, hex: bool) -> str:
    spread = result.spread(name)
    if not spread.counts:
        return "no seed has one"
    least, most = min(spread.counts), max(spread.counts)
    some = f", in {seeds_in_words(spread.total)}" if spread.total < result.tally.seeds else ""
    if least == most:
        return f"always {least}{some}"
    return (
        f"mean {spread.mean:.2f}, median {spread.percentile(50)}, "
        f"from {least} (seed {seed_text(spread.firsts[least], hex)}) "
        f"to {most} (seed {seed_text(spread.firsts[most], hex)}){some}"
    )


def gap_in_words(result: Result, name: str, joint: str = ", give or take ") -> str:
    gap = result.tally.gaps.get(name)
    if gap is None or gap.margin is None:
        return ""
    if not gap.squares and gap.count == result.spread(name).total:
        return "0 on every seed"
    some = f", in {seeds_in_words(gap.count)}" if gap.count < result.spread(name).total else ""
    return f"{gap.mean:+.2f}{joint}{gap.margin:.2f}{some}"


def sweep_table(study: Study) -> list[list[str]]:
    """Return a heading, and a row for each setting: each figure's mean and its 95% margin."""
    figures, paired = study.figures(study.measured), len(study.points[0]) > 1
    rows = [[*study.sweeps, *[""] * paired, "seeds", *figures]]
    for result in (each for each in study.results if each.tally.seeds or each.tally.unfinished):
        cells = []
        for name in figures:
            mean, low, high = result.estimate(name) or (None, 0, 0)
            margin = f" ±{(high - low) / 2:.2f}" if high > low else ""
            bounded = f" ({low:.1f}..{high:.1f})" if name not in study.names else margin
            cells.append("none" if mean is None else f"{mean:.2f}{bounded}")
        rows.append(
            [*result.swept.values(), *["AB"[result.side]] * paired, f"{result.tally.seeds:,}", *cells]
        )
        if result.side:
            gaps = [gap_in_words(result, name, " ±") for name in figures]
            rows.append([*[""] * len(result.swept), "B - A", "", *gaps])
    return [list(map(printable, row)) for row in rows]


def _print_sweep(study: Study) -> None:
    """A table too wide for a terminal is cut into several, each with the settings at its left."""
    for result in study.points[0]:
        remark = f" ({result.subject.remark})" if result.subject.remark else ""
        tag = f"{'AB'[result.side]}: " * (len(study.points[0]) > 1)
        print(f"{tag}{result.unswept}, version {result.subject.version}{remark}: means, with 95% margins")
    plain = detect_ascii(os.environ)
    columns = [
        [cell.replace("±", "+-") if plain else cell for cell in column]
        for column in zip(*sweep_table(study), strict=True)
    ]
    columns = [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
    fixed = len(study.sweeps) + len(study.points[0])
    tables = [columns[:fixed]]
    for column in columns[fixed:]:
        if tables[-1][fixed:] and sum(len(each[0]) + 2 for each in (*tables[-1], column)) > line_length():
            tables.append(columns[:fixed])
        tables[-1].append(column)
    for table in tables:
        print("", *("  ".join(row).rstrip() for row in zip(*table, strict=True)), sep="\n")
