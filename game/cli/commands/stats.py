"""`hollowstep stats`: how a generator's metrics are spread over many seeds."""

import sys
from contextlib import closing
from functools import partial

import click

from game.cli.options.generator import generator_argument, lab_options
from game.cli.options.jobs import Jobs, jobs_options
from game.cli.options.names import complete_metrics, print_names
from game.cli.options.recipe import parse_setting
from game.cli.options.seeds import RANGE_HELP, hex_option, seeds_of, tell
from game.cli.output.progress import Progress
from game.cli.output.stopping import Stop
from game.core.errors import InputError
from game.lab.recipe import Recipe

EXAMPLES = """\b
Examples:
  hollowstep stats rooms --seeds 0..9999
  hollowstep stats cave 'gated(hole)' --seeds 0..9999
  hollowstep stats maze --metric loops --versus order=scan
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
    "--versus",
    metavar="NAME=VALUE",
    multiple=True,
    help="Compare with this parameter, or size, kit, floor, mode, depth or edition, changed. Several add up.",
)
@click.option("--metrics", is_flag=True, help="List the metrics, things and pieces that G has.")
@jobs_options
@click.option("--format", type=click.Choice(["text", "json", "csv"], case_sensitive=False), default="text")
@lab_options
def command(
    recipe: Recipe,
    query: str | None,
    seeds: str | None,
    hex: bool,
    chosen: tuple[str, ...],
    only_matches: bool,
    heat: bool,
    versus: tuple[str, ...],
    metrics: bool,
    jobs: Jobs,
    format: str,
) -> None:
    """Measure many seeds, and the share that match a QUERY.

    G is rooms, maze, cave, floor, FILE.py:NAME, or FILE.jsonl.
    """
    from game.cli.output.stats import Result, print_results
    from game.lab.knobs import with_values
    from game.lab.parallel.batches import map_batches
    from game.lab.parallel.workers import signals_held
    from game.lab.stats import Survey, Tally, side_by_side

    if metrics:
        print_names(recipe)
        return
    if only_matches and query is None:
        raise InputError("--only-matches needs a query")
    if heat and format == "csv" and chosen:
        raise InputError("a CSV holds one table; leave out --heat or --metric, or use --format json")
    survey = Survey(recipe, query, chosen, heat, only_matches)
    changes = [parse_setting(each, "--versus") for each in versus]
    surveys = survey.versus(with_values(recipe, changes)) if changes else (survey,)
    results = [Result(survey.ready().subject, query, Tally(), hex) for survey in surveys]
    numbers = seeds_of(seeds, hex, results[0].subject, range(1000))
    for result, ready in zip(results, (survey.ready() for survey in surveys), strict=True):
        for note in ready.notes:
            tell(note)
        if ready.query and ready.query.never:
            tell(f"no seed of {result.title} can match: {ready.query.never}")
    work = partial(side_by_side, [survey.for_cluster() if jobs.remote else survey for survey in surveys])
    with (
        Stop() as stop,
        Progress(numbers.total) as progress,
        closing(map_batches(work, numbers, jobs.workers(progress.say))) as batches,
    ):
        for batch, tallies in batches:
            with signals_held():  # Half a batch would give figures that disagree.
                for result, tally in zip(results, tallies, strict=True):
                    result.tally.add(tally)
            progress.advance(len(batch))
    if stop.cause and (begun := [result for result in results if result.tally.seeds]):
        print_results(begun, format, heat)
        tell("stopped early; these are the figures of the seeds done")
    stop.exit()
    for result in results:
        if not result.tally.seeds:
            tell(f"{result.title}: no seed gives a whole map; `hollowstep check` says why")
            sys.exit(1)
    print_results(results, format, heat)
