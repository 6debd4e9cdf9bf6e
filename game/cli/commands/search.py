"""`hollowstep search`: find the seeds that match a query."""

import sys
from typing import Final

import click

from game.cli.options.generator import GENERATOR_HELP, generator_argument, lab_options
from game.cli.options.jobs import Jobs, jobs_options
from game.cli.options.names import complete_metrics, print_names
from game.cli.options.seeds import RANGE_HELP, hex_option, seed_of
from game.core.errors import InputError
from game.core.seeds import MAX_SEED
from game.lab.recipe import Recipe

FIRST_MATCHES: Final = 10
RANKED_SEEDS: Final = 10_000

EXAMPLES = f"""{GENERATOR_HELP}

\b
Examples:
  hollowstep search cave 'route > 100 & !route_gates'
  hollowstep search floor '1..3: firepot & !archers'
  hollowstep search maze --best route --seeds 0..99999
  hollowstep search cave 'carry(hole) < 900' --data DIR --floor SH6 --seeds after:0x1234ABCD:10000
  hollowstep search cave --metrics
"""


@click.command("search", epilog=EXAMPLES)
@generator_argument()
@click.argument("query", required=False)
@click.option(
    "--seeds",
    metavar="RANGE",
    help=f"{RANGE_HELP} Left out: the first {FIRST_MATCHES} matches from 0 on, "
    f"or with --best 0..{RANKED_SEEDS - 1}.",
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
@hex_option
@click.option(
    "--steps-from", metavar="S", help="Give each match's steps from this seed, in Pikmin 2's order of seeds."
)
@jobs_options
@click.option("--format", type=click.Choice(["text", "json", "csv"], case_sensitive=False), default="text")
@lab_options
def command(
    recipe: Recipe,
    query: str | None,
    seeds: str | None,
    limit: int | None,
    best: str | None,
    lowest: bool,
    skip: int,
    metrics: bool,
    hex: bool,
    steps_from: str | None,
    jobs: Jobs,
    format: str,
) -> None:
    """Find seeds that match a query.

    A QUERY compares metrics and counts, joined by & | ! and brackets: 'route >= 120 & loops > 2'.
    """
    if metrics:
        print_names(recipe)
        return
    if query is None and best is None:
        raise InputError("give a query, like 'route > 50', or --best METRIC; --metrics lists the names")
    if lowest and best is None:
        raise InputError("--lowest goes with --best METRIC")

    from game.cli.output.search import Request, run_search
    from game.lab.search import Hunt

    hunt = Hunt(
        recipe, query, best, lowest, limit or (None if seeds else FIRST_MATCHES), brief=format == "text"
    )
    default = range(RANKED_SEEDS if best else MAX_SEED + 1)
    origin = None if steps_from is None else seed_of(steps_from, hex)
    sys.exit(run_search(Request(hunt, seeds, default, skip, jobs, format, hex, origin)))
