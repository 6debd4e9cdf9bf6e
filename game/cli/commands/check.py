"""`hollowstep check`: hold a range of seeds to their generator's promises."""

import sys
from collections import Counter
from contextlib import closing

import click

from game.cli.options.generator import generator_argument, lab_options
from game.cli.options.jobs import Jobs, jobs_options
from game.cli.options.seeds import RANGE_HELP, hex_option, seeds_of, tell
from game.cli.output.progress import Progress, duration, seeds_in_words
from game.cli.output.stopping import Stop
from game.core.errors import printable
from game.lab.command_lines import command_on
from game.lab.recipe import Recipe
from game.lab.seeds.spelling import seed_text

EXAMPLES = """\b
Examples:
  hollowstep check cave --kit my-kit.toml --seeds 0..9999
  hollowstep check floor --depth 12
  hollowstep check dungeon.py:generate --set rooms=9
"""


@click.command("check", epilog=EXAMPLES)
@generator_argument()
@click.option("--seeds", metavar="RANGE", help=f"{RANGE_HELP} By default 0..999.")
@hex_option
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help="The time that your own function has for a map. By default 5.",
)
@click.option("--diagonal", is_flag=True, help="Count tiles that touch at a corner as connected.")
@jobs_options
@lab_options
def command(
    recipe: Recipe, seeds: str | None, hex: bool, timeout: float | None, diagonal: bool, jobs: Jobs
) -> None:
    """Test a generator or a kit on many seeds.

    G is rooms, maze, cave, floor, FILE.py:NAME, or FILE.jsonl. Every map must be finished, connected and
    the same twice, with its exit and everything on it within reach. A built-in generator's must also be
    closed at the border, and within its bounds. A floor's objective must be achievable.
    """
    from game.lab.check import DEFAULT_SEEDS, DEFAULT_TIMEOUT, Audit
    from game.lab.parallel.workers import signals_held

    audit = Audit(recipe, timeout=DEFAULT_TIMEOUT if timeout is None else timeout, diagonal=diagonal)
    subject = audit.ready().subject
    numbers = seeds_of(seeds, hex, subject, DEFAULT_SEEDS)
    sent = audit.for_cluster() if jobs.remote else audit
    broken: Counter[str] = Counter()
    failed, progress = 0, Progress(numbers.total)
    with Stop() as stop, progress, closing(sent.run(numbers, jobs.workers(progress.say))) as batches:
        for batch, failures in batches:
            with signals_held():  # So that the closing line counts just what was printed.
                for failure in failures:
                    progress.clear()
                    seed = seed_text(failure.seed, hex)
                    print(printable(f"{seed}  not {failure.promise}: {failure.detail}"))
                    print(f"    {command_on('gen', recipe, '--seed', seed)}", flush=True)
                    broken[failure.promise] += 1
                failed += len({failure.seed for failure in failures})
                progress.advance(len(batch), f"{failed:,} failed" if failed else "")
    stop.refuse_unless(progress.done)
    what = f"{seeds_in_words(progress.done)} of {subject.heading}"
    if failed:
        kinds = ", ".join(f"{count:,} not {promise}" for promise, count in broken.most_common())
        print(printable(f"{failed:,} of {what} failed: {kinds}"))
    elif stop.cause or progress.done == 1:
        print(f"no failure in {what}")
    else:
        print(f"all {what} keep every promise")
    if listed := numbers.after(progress.done).listed(hex):
        again = ["--seeds", listed, *jobs.flags(), *["--hex"] * hex, *["--diagonal"] * diagonal]
        again += [] if timeout is None else ["--timeout", timeout]
        tell(f"to go on: {command_on('check', recipe, *again)}")
    stop.exit()
    if failed:
        sys.exit(1)
    tell(f"checked in {duration(progress.seconds)}")
