"""`hollowstep stats`: how a generator's metrics are spread over many seeds."""

import sys
from contextlib import closing

import click

from game.cli.options.generator import (
    GENERATOR_HELP,
    compared,
    generator_argument,
    lab_options,
    versus_option,
)
from game.cli.options.jobs import Jobs, jobs_options
from game.cli.options.names import complete_generators, complete_metrics, print_names
from game.cli.options.recipe import parse_setting
from game.cli.options.report import report_option
from game.cli.options.seeds import RANGE_HELP, hex_option, seeds_of, tell
from game.cli.output.progress import Progress
from game.cli.output.stopping import Stop
from game.core.errors import InputError, quoted
from game.lab.recipe import Recipe

EXAMPLES = f"""{GENERATOR_HELP}

\b
Examples:
  hollowstep stats rooms --seeds 0..9999
  hollowstep stats cave 'gated(hole)' --seeds 0..9999
  hollowstep stats maze --metric loops --versus order=scan
  hollowstep stats maze --sweep braid=0..1:0.25 -o report.html
  hollowstep stats cave --kit embers --heat
"""


@click.command("stats", epilog=EXAMPLES)
@generator_argument()
@click.argument("query", required=False)
@click.option("--seeds", metavar="RANGE", help=f"{RANGE_HELP} By default 0..999.")
@hex_option
@click.option(
    "--metric",
    "chosen",
    metavar="METRIC",
    shell_complete=complete_metrics,
    multiple=True,
    help="Measure this. Repeatable. By default the query's terms; with no query or --only-matches, all.",
)
@click.option("--only-matches", is_flag=True, help="Measure only the seeds that match the query.")
@click.option("--heat", is_flag=True, help="Map how often each tile is open ground.")
@click.option(
    "--sweep",
    metavar="NAME=A..B[:STEP]",
    multiple=True,
    help="Measure at each value of a parameter, or of NAME=A,B,C. Up to two.",
)
@click.option(
    "--against", metavar="G2", shell_complete=complete_generators, help="Compare with this generator."
)
@versus_option
@click.option("--metrics", is_flag=True, help="List the metrics, things and pieces that G has.")
@jobs_options
@click.option("--format", type=click.Choice(["text", "json", "csv"], case_sensitive=False), default="text")
@report_option(".html", ".png", charts=True)
@lab_options
def command(
    recipe: Recipe,
    query: str | None,
    seeds: str | None,
    hex: bool,
    chosen: tuple[str, ...],
    only_matches: bool,
    heat: bool,
    sweep: tuple[str, ...],
    against: str | None,
    versus: tuple[str, ...],
    metrics: bool,
    jobs: Jobs,
    format: str,
    report: str | None,
) -> None:
    """Measure many seeds, and the share that match a QUERY."""
    from game.cli.output.stats import print_results
    from game.lab.stats.study import Study, sweep_values
    from game.lab.stats.survey import Survey

    if metrics:
        print_names(recipe)
        return
    if heat and format == "csv" and chosen:
        raise InputError("a CSV holds one table; leave out --heat or --metric, or use --format json")
    sweeps = [(name, sweep_values(text)) for name, text in (parse_setting(each, "--sweep") for each in sweep)]
    if both := dict(sweeps).keys() & {parse_setting(each, "--versus")[0] for each in versus}:
        raise InputError(f"{quoted(min(both))} is in both --sweep and --versus; leave one out")
    recipe, other = compared(recipe, against, versus)
    study = Study(Survey(recipe, query, chosen, heat, only_matches), other, sweeps)
    numbers = seeds_of(seeds, hex, study.lister, range(1000))
    for note in study.notes():
        tell(note)
    with (
        Stop() as stop,
        Progress(numbers.total and numbers.total * len(study.points)) as progress,
        closing(study.run(numbers, jobs.workers(progress.say), jobs.remote)) as batches,
    ):
        for count in batches:
            progress.advance(count)
    if not any(result.tally.seeds for result in study.results):
        stop.exit()
    for result in study.points[0]:
        if not any(point[result.side].tally.seeds for point in study.points) and not stop.cause:
            seed, why = result.tally.first_unfinished or (0, "")
            tell(f"{result.unswept}: no seed gives a whole map (seed {seed}: {why})")
            sys.exit(1)
    print_results(study, format, hex)
    if report:
        from game.cli.output.stats_report import write_report

        write_report(report, study, hex)
    if stop.cause:
        tell("stopped early; these are the figures of the seeds done")
    stop.exit()
