"""`hollowstep bot`."""

import json
import sys
from collections import Counter
from contextlib import closing
from functools import partial

import click

from game.cli.progress import Progress, jobs_option

EXAMPLES = """\b
Examples:
  hollowstep bot --seeds 1..20
  hollowstep bot --seeds 1..200 --style reckless --hero thief --format json
"""


@click.command(epilog=EXAMPLES)
@click.option("--seeds", required=True, metavar="RANGE", help="A..B, a comma list, or @FILE.")
@click.option(
    "--style",
    type=click.Choice(["careful", "reckless"]),
    default="careful",
    show_default=True,
    help="Careful previews its moves, rests and uses items. Reckless explores and attacks.",
)
@click.option("--hero", metavar="NAME", help="warden, thief or tinker.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@jobs_option
def command(seeds: str, style: str, hero: str | None, form: str, jobs: int | None) -> None:
    """Let the computer play whole runs, knowing only what a player knows."""
    from game.lab.pool import map_seeds
    from game.lab.ranges import parse_range
    from game.rules.bot.trial import play_seed

    wanted = parse_range(seeds)
    outcomes: Counter[str] = Counter()
    runs = map_seeds(partial(play_seed, hero=hero, style=style), wanted, jobs)
    with Progress(len(wanted), "runs") as progress, closing(runs):
        for run in runs:
            progress.clear()
            if form == "json":
                fields = ("seed", "outcome", "depth", "turns", "cause", "hero")
                click.echo(json.dumps({name: getattr(run, name) for name in fields}))
            else:
                cause = f", killed by {run.cause}" if run.cause else ""
                click.echo(
                    f"{run.seed:<10} {run.outcome:<5} on depth {run.depth} after {run.turns} turns{cause}"
                )
            outcomes[run.outcome] += 1
            progress.advance(note=f"{outcomes['won']} won")
    print(
        ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("won", "died", "stuck")), file=sys.stderr
    )
