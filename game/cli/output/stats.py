"""What `stats` found, as text, JSON or CSV."""

import json
import os
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from game.cli.output.charts import heat_map, histograms
from game.cli.output.progress import seeds_in_words
from game.cli.output.tables import print_row
from game.core.errors import printable
from game.frontends.terminal.detect import detect_ascii
from game.lab.command_lines import flags
from game.lab.seeds.spelling import seed_text
from game.lab.stats import Spread, Tally, difference, wilson
from game.lab.subject import Subject


@dataclass(frozen=True)
class Result:
    subject: Subject
    query: str | None
    tally: Tally
    hex: bool

    @property
    def title(self) -> str:
        return printable(" ".join([self.subject.recipe.generator, *flags(self.subject.recipe)]))


def print_results(results: list[Result], format: str, heat: bool) -> None:
    if format == "text":
        _print_text(results, heat)
    elif format == "json":
        for result in results:
            print(json.dumps(_record(result, heat)))
    else:
        _print_csv(results, heat)


def _record(result: Result, heat: bool) -> dict[str, Any]:
    tally = result.tally
    record: dict[str, Any] = {
        "generator": result.subject.recipe.generator,
        "version": result.subject.version,
        **result.subject.fields,
        "setting": result.title,
        "seeds": tally.seeds,
        "unfinished": tally.unfinished,
    }
    if result.query is not None:
        share, interval = tally.matches / tally.seeds, wilson(tally.matches, tally.seeds)
        record |= {"query": result.query, "matches": tally.matches, "share": share, "interval": interval}
    record["metrics"] = {name: _summary(spread) for name, spread in tally.spreads.items()}
    if heat:
        record["heat"] = {"anchor": tally.heat.anchor, "open": tally.heat.shares().round(4).tolist()}
    return record


def _summary(spread: Spread) -> dict[str, object]:
    if not spread.counts:  # The same fields, so that a script need not look before it reads.
        empty = dict.fromkeys(("mean", "deviation", "min", "min_seed", "median", "max", "max_seed"))
        return {"count": 0, **empty, "histogram": []}
    least, most = min(spread.counts), max(spread.counts)
    return {
        "count": spread.total,
        "mean": round(spread.mean, 4),
        "deviation": round(spread.deviation, 4),
        "min": least,
        "min_seed": spread.firsts[least],
        "median": spread.percentile(50),
        "max": most,
        "max_seed": spread.firsts[most],
        "histogram": [[value, count] for value, count, _ in spread.rows()],
    }


def _print_csv(results: list[Result], heat: bool) -> None:
    print_row(["setting", "version", *(["x", "y", "open"] if heat else ["metric", "value", "count", "seed"])])
    for result in results:
        setting, tally = (result.title, result.subject.version), result.tally
        if result.query is not None:
            print(f"{result.title}: {_share(result)}", file=sys.stderr)
        if heat:
            for (y, x), share in np.ndenumerate(tally.heat.shares().round(4)):
                print_row([*setting, x - tally.heat.anchor[0], y - tally.heat.anchor[1], share])
        else:
            for name, spread in tally.spreads.items():
                for value, count, seed in spread.rows():
                    print_row([*setting, name, value, count, seed_text(seed, result.hex)])


def _share(result: Result) -> str:
    hits, tries = result.tally.matches, result.tally.seeds
    share, low, high = (
        np.format_float_positional(100 * part, 3 if part < 0.99 else 6, fractional=False, trim="-") + "%"
        for part in (hits / tries, *wilson(hits, tries))
    )
    return f"{hits:,} match: {share} (95% interval {low} to {high})"


def _print_text(results: list[Result], heat: bool) -> None:
    plain = detect_ascii(os.environ)
    tags = ["A: ", "B: "] if len(results) > 1 else [""]
    for tag, result in zip(tags, results, strict=True):
        tally = result.tally
        left_out = f", and {tally.unfinished:,} unfinished" if tally.unfinished else ""
        seeds = seeds_in_words(tally.seeds)
        remark = f" ({result.subject.remark})" if result.subject.remark else ""
        print(f"{tag}{result.title}, version {result.subject.version}{remark}: {seeds}{left_out}")
        if result.query is not None:
            print(" " * len(tag) + _share(result))
    if not any(result.tally.measured for result in results):
        return
    for name in results[0].tally.spreads:
        spreads = [result.tally.spreads[name] for result in results]
        print(f"\n{printable(name)}")
        for tag, spread, result in zip(tags, spreads, results, strict=True):
            print(f"  {tag}{_in_words(spread, result.tally.seeds, result.hex)}")
        if len(spreads) > 1 and all(spread.total > 1 for spread in spreads):
            print("  B - A: {:+.2f}, give or take {:.2f}".format(*difference(*spreads)))
        for line in histograms(spreads, plain):
            print(line)
    for tag, result in zip(tags, results, strict=True):
        if heat and result.tally.heat.maps:
            print(f"\n{tag}open ground{', with every start at S' if result.subject.grows else ''}")
            print(*heat_map(result.tally.heat, result.subject.grows), sep="\n")


def _in_words(spread: Spread, seeds: int, hex: bool) -> str:
    if not spread.counts:
        return "no seed has one"
    least, most = min(spread.counts), max(spread.counts)
    some = f", in {seeds_in_words(spread.total)}" if spread.total < seeds else ""
    if least == most:
        return f"always {least}{some}"
    return (
        f"mean {spread.mean:.2f}, median {spread.percentile(50)}, "
        f"from {least} (seed {seed_text(spread.firsts[least], hex)}) "
        f"to {most} (seed {seed_text(spread.firsts[most], hex)}){some}"
    )
