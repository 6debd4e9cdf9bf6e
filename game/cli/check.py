"""`hollowstep check`: hold a range of seeds to their generator's promises."""

import sys
from collections import Counter
from contextlib import closing

import click

from game.cli.progress import Progress, duration, jobs_option
from game.cli.recipe import recipe_options
from game.core.errors import printable
from game.lab.commands import command_on
from game.lab.recipe import Recipe

EXAMPLES = """\b
Examples:
  hollowstep check cave --kit my-kit.toml --seeds 0..9999
  hollowstep check floor --depth 12
"""


@click.command("check", epilog=EXAMPLES)
@click.argument("generator", metavar="G")
@click.option("--seeds", metavar="RANGE", default="0..999", show_default=True, help="A..B, a list, or @FILE.")
@jobs_option
@recipe_options
def command(recipe: Recipe, seeds: str, jobs: int | None) -> None:
    """Test a generator or a kit on many seeds. G is rooms, maze, cave or floor.

    Every map must be finished, connected, closed at the border, within its bounds and the same twice,
    with its exit and everything on it within reach.
    """
    from game.lab.check import Audit
    from game.lab.crews import local_crew
    from game.lab.pool import map_batches
    from game.lab.ranges import parse_range

    audit, numbers = Audit(recipe), parse_range(seeds)
    version = audit.subject().version
    broken: Counter[str] = Counter()
    failed = 0
    with (
        Progress(len(numbers)) as progress,
        closing(map_batches(audit, numbers, local_crew(jobs))) as batches,
    ):
        for batch, failures in batches:
            for failure in failures:
                progress.clear()
                print(printable(f"{failure.seed}  not {failure.promise}: {failure.detail}"))
                print(f"    {command_on('gen', recipe, '--seed', failure.seed)}", flush=True)
                broken[failure.promise] += 1
            failed += len({failure.seed for failure in failures})
            progress.advance(len(batch), f"{failed:,} failed" if failed else "")
    what = f"{len(numbers):,} seeds of {recipe.generator} version {version}"
    if failed:
        kinds = ", ".join(f"{count:,} not {promise}" for promise, count in broken.most_common())
        print(f"{failed:,} of {what} failed: {kinds}")
        sys.exit(1)
    print(f"all {what} keep every promise")
    print(f"checked in {duration(progress.seconds)}", file=sys.stderr)
