"""`hollowstep bot`."""

import json
import sys
from collections import Counter
from contextlib import closing
from functools import partial

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.encoding import encoding_option
from game.cli.options.seeds import RANGE_HELP, hex_option, tell
from game.cli.output.progress import Progress, jobs_option
from game.lab.seeds.spelling import seed_text

EXAMPLES = """\b
Examples:
  hollowstep bot --seeds 1..20
  hollowstep bot --seeds 1..200 --style reckless --hero thief --format json
"""


@click.command(epilog=EXAMPLES)
@click.option("--seeds", required=True, metavar="RANGE", help=RANGE_HELP)
@hex_option
@encoding_option
@click.option(
    "--style",
    type=click.Choice(["careful", "greedy", "rote", "reckless"]),
    default="careful",
    show_default=True,
    help="Careful plans with the routes. Greedy spends at once on the deadliest aim. "
    "Rote uses everything at its default aim. Reckless only attacks.",
)
@click.option("--hero", metavar="NAME", help="warden, thief, tinker or piper.")
@click.option("--tier", type=click.IntRange(0), default=0, metavar="N", help="Difficulty, from 0.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@content_options
@jobs_option
def command(
    seeds: str,
    hex: bool,
    encoding: str | None,
    style: str,
    hero: str | None,
    tier: int,
    form: str,
    edition: int | None,
    mods: tuple[str, ...],
    jobs: int | None,
) -> None:
    """Let the computer play whole runs. It knows only what a player knows."""
    from game.bots.trial import play_seed
    from game.engine.turn.run import new_run
    from game.lab.parallel.batches import map_seeds
    from game.lab.seeds.ranges import parse_range

    content = content_of(edition, mods)
    new_run(content.catalog(), 0, hero, tier=tier)  # A bad mod, hero or tier is told before any job starts.
    wanted = parse_range(seeds, hex, encoding, tell)
    outcomes: Counter[str] = Counter()
    runs = map_seeds(partial(play_seed, content, hero=hero, style=style, tier=tier), wanted, jobs)
    with Progress(len(wanted), "runs") as progress, closing(runs):
        for run in runs:
            progress.clear()
            if form == "json":
                fields: tuple[str, ...] = ("seed", "outcome", "depth", "turns", "cause", "hero")
                fields += (
                    "kills",
                    "commands",
                    "threatened",
                    "edits",
                    "relics",
                    "floors",
                    "abilities",
                    "locks",
                )
                record = {name: getattr(run, name) for name in fields} | {"fights": len(run.fights)}
                click.echo(json.dumps(record))
            else:
                cause = f", killed by {run.cause}" if run.cause else ""
                seed = seed_text(run.seed, hex)
                click.echo(f"{seed:<10} {run.outcome:<5} on depth {run.depth} after {run.turns} turns{cause}")
            outcomes[run.outcome] += 1
            progress.advance(note=f"{outcomes['won']} won")
    print(
        ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("won", "died", "stuck")), file=sys.stderr
    )
