"""`hollowstep search`: find the seeds that match a query."""

import sys
from typing import Final

import click

from game.cli.names import complete_metrics, print_names
from game.cli.progress import jobs_option
from game.cli.recipe import generator_argument, recipe_options
from game.core.errors import InputError
from game.core.seeds import MAX_SEED
from game.lab.recipe import Recipe

FIRST_MATCHES: Final = 10
RANKED_SEEDS: Final = "0..9999"

EXAMPLES = """\b
Examples:
  hollowstep search cave 'route > 100 & !route_gates'
  hollowstep search floor '1..3: decoy & !archers'
  hollowstep search maze --best route --seeds 0..99999
  hollowstep search cave --metrics
"""


@click.command("search", epilog=EXAMPLES)
@generator_argument()
@click.argument("query", required=False)
@click.option(
    "--seeds",
    metavar="RANGE",
    help=f"A..B, a comma list, or @FILE. Left out: the first {FIRST_MATCHES} matches from 0 on, "
    f"or with --best {RANKED_SEEDS}.",
)
@click.option(
    "--limit", type=click.IntRange(min=1), metavar="N", help="Stop at N matches, or keep the N best."
)
@click.option(
    "--best",
    metavar="METRIC",
    shell_complete=complete_metrics,
    help="Keep the highest by this, which may be a sum or a distance.",
)
@click.option("--lowest", is_flag=True, help="With --best, keep the lowest instead.")
@click.option(
    "--skip", type=click.IntRange(0, 1 << 62), default=0, metavar="N", help="Leave out the first N seeds."
)
@click.option("--metrics", is_flag=True, help="List the metrics, things and pieces that G has.")
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
@click.option("--format", type=click.Choice(["text", "json", "csv"], case_sensitive=False), default="text")
@recipe_options
def command(
    recipe: Recipe,
    query: str | None,
    seeds: str | None,
    limit: int | None,
    best: str | None,
    lowest: bool,
    skip: int,
    metrics: bool,
    jobs: int | None,
    scheduler: str | None,
    format: str,
) -> None:
    """Find seeds that match a query. G is rooms, maze, cave or floor.

    A QUERY compares metrics and counts, joined by & | ! and brackets: 'route >= 120 & loops > 2'.
    """
    if metrics:
        print_names(recipe)
        return
    if query is None and best is None:
        raise InputError("give a query, like 'route > 50', or --best METRIC; --metrics lists the names")
    if lowest and best is None:
        raise InputError("--lowest goes with --best METRIC")
    if jobs is not None and scheduler is not None:
        raise InputError("--jobs and --scheduler cannot go together; a cluster uses all its workers")

    from game.cli.search_output import Request, run_search
    from game.lab.search import Hunt

    if seeds is None:
        seeds, limit = (RANKED_SEEDS if best else f"0..{MAX_SEED}"), limit or FIRST_MATCHES
    hunt = Hunt(recipe, query, best, lowest, limit, brief=format == "text")
    sys.exit(run_search(Request(hunt, seeds, skip, jobs, scheduler, format)))
