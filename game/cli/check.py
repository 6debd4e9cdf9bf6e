"""`hollowstep check`: hold a range of seeds to their generator's promises."""

import sys
from collections import Counter
from contextlib import closing, suppress

import click

from game.cli.progress import Progress, duration, jobs_option, seeds_in_words
from game.cli.recipe import generator_argument, recipe_options
from game.core.errors import printable
from game.lab.commands import command_on
from game.lab.recipe import Recipe

EXAMPLES = """\b
Examples:
  hollowstep check cave --kit my-kit.toml --seeds 0..9999
  hollowstep check floor --depth 12
"""


@click.command("check", epilog=EXAMPLES)
@generator_argument()
@click.option("--seeds", metavar="RANGE", default="0..999", show_default=True, help="A..B, a list, or @FILE.")
@jobs_option
@recipe_options
def command(recipe: Recipe, seeds: str, jobs: int | None) -> None:
    """Test a generator or a kit on many seeds. G is rooms, maze, cave or floor.

    Every map must be finished, connected, closed at the border, within its bounds and the same twice,
    with its exit and everything on it within reach.
    """
    from game.lab.check import Audit
    from game.lab.crews import ctrl_c_put_off, local_crew
    from game.lab.pool import map_batches
    from game.lab.ranges import parse_range

    audit, numbers = Audit(recipe), parse_range(seeds)
    version = audit.subject().version
    broken: Counter[str] = Counter()
    failed, progress = 0, Progress(len(numbers))
    with (
        suppress(KeyboardInterrupt),
        progress,
        closing(map_batches(audit, numbers, local_crew(jobs))) as batches,
    ):
        for batch, failures in batches:
            with ctrl_c_put_off():  # So that the closing line counts just what was printed.
                for failure in failures:
                    progress.clear()
                    print(printable(f"{failure.seed}  not {failure.promise}: {failure.detail}"))
                    print(f"    {command_on('gen', recipe, '--seed', failure.seed)}", flush=True)
                    broken[failure.promise] += 1
                failed += len({failure.seed for failure in failures})
                progress.advance(len(batch), f"{failed:,} failed" if failed else "")
    rest = numbers.after(progress.done)
    what = f"{seeds_in_words(progress.done)} of {recipe.generator} version {version}"
    if failed:
        kinds = ", ".join(f"{count:,} not {promise}" for promise, count in broken.most_common())
        print(f"{failed:,} of {what} failed: {kinds}")
    elif rest.runs or progress.done == 1:
        print(f"no failure in {what}")
    else:
        print(f"all {what} keep every promise")
    if rest.runs:
        if listed := rest.listed():
            again = ["--seeds", listed, *([] if jobs is None else ["--jobs", jobs])]
            print(f"to go on: {command_on('check', recipe, *again)}", file=sys.stderr)
        sys.exit(130)
    if failed:
        sys.exit(1)
    print(f"checked in {duration(progress.seconds)}", file=sys.stderr)
