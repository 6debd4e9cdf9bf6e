"""`hollowstep check`: hold a range of seeds to their generator's promises."""

import sys
from contextlib import closing

import click

from game.cli.options.generator import GENERATOR_HELP, generator_argument, lab_options
from game.cli.options.jobs import Jobs, jobs_options
from game.cli.options.report import report_option
from game.cli.options.seeds import RANGE_HELP, hex_option, seeds_of, tell
from game.cli.output.progress import Progress, duration
from game.cli.output.stopping import Stop
from game.lab.recipe import Recipe

EXAMPLES = f"""{GENERATOR_HELP}

\b
Examples:
  hollowstep check cave --kit my-kit.toml --seeds 0..9999
  hollowstep check dungeon.py:generate --require 'floor > 600' --shrink
  hollowstep check 'run:node dungeon.js {{seed}}' --wall 1 -o report.html
"""


@click.command("check", epilog=EXAMPLES)
@generator_argument()
@click.option("--seeds", metavar="RANGE", help=f"{RANGE_HELP} By default 0..999.")
@hex_option
@click.option("--require", metavar="QUERY", multiple=True, help="Every map must match this too. Repeatable.")
@click.option("--allow", metavar="PROMISE", multiple=True, help="Let maps break this promise. Repeatable.")
@click.option(
    "--shrink", is_flag=True, help="Look for the smallest size and settings that fail the same way."
)
@jobs_options
@click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
@report_option(".html")
@lab_options
def command(
    recipe: Recipe,
    seeds: str | None,
    hex: bool,
    require: tuple[str, ...],
    allow: tuple[str, ...],
    shrink: bool,
    jobs: Jobs,
    format: str,
    report: str | None,
) -> None:
    """Test a generator or a kit on many seeds.

    Every map must be finished, open to its exit, solvable, the same twice, and connected, with everything
    on it within reach. A built-in generator's must also be closed at the border, and within its bounds.
    """
    from game.cli.output.check import Verdict
    from game.lab.check.audit import DEFAULT_SEEDS, Audit
    from game.lab.check.findings import Findings
    from game.lab.parallel.batches import map_batches
    from game.lab.parallel.workers import signals_held

    audit = Audit.of(recipe, require, allow)
    for note in audit.ready().notes:
        tell(note)
    numbers = seeds_of(seeds, hex, audit.ready().subject, DEFAULT_SEEDS)
    sent = audit.for_cluster() if jobs.remote else audit
    findings = click.get_current_context().with_resource(Findings())
    with (
        Stop() as stop,
        Progress(numbers.total) as progress,
        closing(map_batches(sent, numbers, jobs.workers(progress.say))) as batches,
    ):
        for batch, failures in batches:
            with signals_held():  # So that the closing line counts just what is printed.
                findings.add(failures)
                progress.advance(len(batch), f"{findings.seeds:,} failed" if findings.seeds else "")
    stop.refuse_unless(progress.done)
    verdict = Verdict(audit, findings, progress.done, hex, whole=not stop.cause)
    if shrink and findings.seeds and not stop.cause:
        with Stop() as stop:
            verdict.shrink(sent, jobs)
    verdict.print_json() if format == "json" else verdict.print_text()
    if report:
        verdict.write_report(report)
    if listed := numbers.after(progress.done).listed(hex):
        again = [
            *jobs.flags(),
            *["--hex"] * hex,
            *["--shrink"] * shrink,
            *["--format", "json"] * (format == "json"),
        ]
        tell(f"to go on: {verdict.check_command(audit.recipe, listed, *again)}")
    stop.exit()
    if findings.seeds:
        sys.exit(1)
    tell(f"checked in {duration(progress.seconds)}")
