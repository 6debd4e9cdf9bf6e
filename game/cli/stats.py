"""`hollowstep stats`: how a generator's metrics are spread over many seeds."""

import sys
from contextlib import closing

import click

from game.cli.names import complete_metrics, print_names
from game.cli.progress import Progress, jobs_option
from game.cli.recipe import generator_argument, parse_setting, recipe_options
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
@click.option("--seeds", metavar="RANGE", default="0..999", show_default=True, help="A..B, a list, or @FILE.")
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
    help="Compare with this parameter, or size, kit, floor, mode or depth, changed. Several add up.",
)
@click.option("--metrics", is_flag=True, help="List the metrics, things and pieces that G has.")
@jobs_option
@click.option("--format", type=click.Choice(["text", "json", "csv"], case_sensitive=False), default="text")
@recipe_options
def command(
    recipe: Recipe,
    query: str | None,
    seeds: str,
    chosen: tuple[str, ...],
    only_matches: bool,
    heat: bool,
    versus: tuple[str, ...],
    metrics: bool,
    jobs: int | None,
    format: str,
) -> None:
    """Measure many seeds, and the share that match a QUERY. G is rooms, maze, cave or floor."""
    from game.cli.stats_output import Result, print_results
    from game.lab.crews import ctrl_c_put_off, local_crew
    from game.lab.knobs import with_values
    from game.lab.pool import map_batches
    from game.lab.ranges import parse_range
    from game.lab.stats import Survey, Tally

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
    results = [Result(survey.subject(), query, Tally()) for survey in surveys]
    numbers = parse_range(seeds)
    try:
        with Progress(len(numbers) * len(surveys)) as progress:
            for survey, result in zip(surveys, results, strict=True):
                with closing(map_batches(survey, numbers, local_crew(jobs))) as batches:
                    for batch, tally in batches:
                        with ctrl_c_put_off():  # Half a batch would give figures that disagree.
                            result.tally.add(tally)
                        progress.advance(len(batch))
    except KeyboardInterrupt:
        if begun := [result for result in results if result.tally.seeds]:
            print_results(begun, format, heat)
            print("stopped early; these are the figures of the seeds done", file=sys.stderr)
        sys.exit(130)
    for result in results:
        if not result.tally.seeds:
            print(f"{result.title}: no seed gives a whole map; `hollowstep check` says why", file=sys.stderr)
            sys.exit(1)
    print_results(results, format, heat)
