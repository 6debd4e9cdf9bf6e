"""`hollowstep diff`: which seeds give different maps under two generators."""

import json
import sys
from contextlib import closing
from dataclasses import asdict
from typing import Final

import click

from game.cli.options.generator import (
    GENERATOR_HELP,
    compared,
    generator_argument,
    lab_options,
    versus_option,
)
from game.cli.options.jobs import Jobs, jobs_options
from game.cli.options.names import complete_generators
from game.cli.options.report import report_option
from game.cli.options.seeds import RANGE_HELP, hex_option, seeds_of, tell
from game.cli.output.progress import Progress, seeds_in_words
from game.cli.output.stopping import Stop
from game.core.errors import InputError, printable
from game.lab.recipe import Recipe

_KEPT: Final = 200  # For the report.

EXAMPLES = f"""{GENERATOR_HELP}

\b
Examples:
  hollowstep diff golden.jsonl dungeon.py:generate
  hollowstep diff old.py:generate new.py:generate -o report.html
  hollowstep diff maze --versus braid=0.1
"""


@click.command("diff", epilog=EXAMPLES)
@generator_argument()
@click.argument("other", metavar="G2", required=False, shell_complete=complete_generators)
@click.option("--seeds", metavar="RANGE", help=f"{RANGE_HELP} By default those of a file, or 0..999.")
@hex_option
@versus_option
@jobs_options
@click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
@report_option(".html")
@lab_options
def command(
    recipe: Recipe,
    other: str | None,
    seeds: str | None,
    hex: bool,
    versus: tuple[str, ...],
    jobs: Jobs,
    format: str,
    report: str | None,
) -> None:
    """List the seeds whose maps differ between two generators. It exits with 1 if any do."""
    from game.cli.output.diff import first_as_text, write_report
    from game.lab.command_lines import title_of
    from game.lab.diff import NOTHING_TO_COMPARE, Comparison, Difference
    from game.lab.parallel.batches import map_batches
    from game.lab.parallel.workers import signals_held
    from game.lab.question import Question
    from game.lab.seeds.spelling import seed_text

    recipe, second = compared(recipe, other, versus)
    if second is None:
        raise InputError("diff needs a second generator, or --versus NAME=VALUE")
    comparison = Comparison(Question(recipe), Question(second))
    numbers = seeds_of(seeds, hex, comparison.lister, range(1000))
    sent = comparison.for_cluster() if jobs.remote else comparison
    kept: list[Difference] = []
    count = neither = 0
    with (
        Stop() as stop,
        Progress(numbers.total) as progress,
        closing(map_batches(sent, numbers, jobs.workers(progress.say))) as batches,
    ):
        for batch, (differences, unfinished) in batches:
            with signals_held():
                for each in differences:
                    progress.clear()
                    line = printable(f"{seed_text(each.seed, hex)}  differs: {each.detail}")
                    print(json.dumps(asdict(each)) if format == "json" else line, flush=True)
                kept += differences[: _KEPT - len(kept)]
                count, neither = count + len(differences), neither + unfinished
                progress.advance(len(batch), f"{count:,} differ" if count else "")
    stop.refuse_unless(progress.done)
    if neither and neither == progress.done:
        raise InputError(NOTHING_TO_COMPARE)
    sides = f"{title_of(recipe)} and {title_of(second)}"
    summary = f"{count:,} of {seeds_in_words(progress.done)} differ between {sides}"
    summary += f"; {neither:,} give no map on either side" * bool(neither)
    if format == "json":
        tell(summary)
    else:
        print(f"{first_as_text(comparison, kept, hex)}{summary}")
    if report:
        write_report(report, comparison, kept, summary, hex)
    stop.exit()
    sys.exit(1 if count else 0)
