"""Running a search at the command line: its matches, its progress, and how to go on if it is stopped."""

import json
import sys
from contextlib import closing
from dataclasses import dataclass
from typing import Final

from game.cli.options.jobs import Jobs
from game.cli.options.seeds import seeds_of, tell
from game.cli.output.csv_rows import print_row
from game.cli.output.progress import Progress, duration, seeds_in_words
from game.cli.output.stopping import Stop
from game.core.errors import InputError, printable
from game.lab.command_lines import command_on, play_command
from game.lab.search import Hunt, Match, Search
from game.lab.seeds.ranges import LongList, Seeds
from game.lab.seeds.spelling import seed_text

PATIENCE: Final = 5.0  # Seconds without a match, after which the clauses are tried one by one.
_DIAGNOSIS_SECONDS: Final = 0.5


@dataclass(frozen=True)
class Request:
    hunt: Hunt
    seeds: str | None
    default_seeds: range
    skip: int
    jobs: Jobs
    format: str
    hex: bool
    steps_from: int | None


def run_search(request: Request) -> int:
    """Return the exit status."""
    search = Search(request.hunt, request.jobs.remote)
    subject = search.subject
    whole = seeds_of(request.seeds, request.hex, subject, request.default_seeds)
    seeds = whole.after(request.skip)
    if seeds.total == 0:
        raise InputError(f"--skip {request.skip} leaves no seeds to search")
    for note in search.ready.notes:
        tell(note)
    if search.never:
        tell(f"no seed of {subject.heading} can match: {search.never}")
        return 1
    printer = _Printer(
        request, subject.fields, whole.origin if request.steps_from is None else request.steps_from
    )
    diagnosed = False
    with (
        Stop() as stop,
        Progress(seeds.total) as progress,
        closing(search.run(seeds, request.jobs.workers(progress.say))) as matches,
    ):
        for match in matches:
            if match:
                progress.clear()
                printer.print(match, search.tried)
                continue
            sys.stdout.flush()
            printer.settled = search.tried
            progress.total = seeds.total and search.likely_end(seeds.total)
            progress.advance(search.tried - progress.done, _tally(search))
            if not diagnosed and search.is_barren and progress.seconds > PATIENCE:
                diagnosed = True
                progress.say(
                    f"nothing yet in {seeds_in_words(search.tried)}; {search.diagnosis(_DIAGNOSIS_SECONDS)}"
                )
    stop.refuse_unless(printer.settled)
    seconds = progress.seconds
    for match in search.ranked():
        printer.print(match, printer.settled)
    sys.stdout.flush()

    tell(
        f"{_tally(search) or 'none found'} in {seeds_in_words(search.tried)} of {subject.heading}, "
        f"in {duration(seconds)} ({search.tried / max(seconds, 1e-9):,.0f} a second)"
    )
    if search.first_unfinished is not None:
        seed = seed_text(search.first_unfinished, request.hex)
        tell(f"the first unfinished: {command_on('gen', subject.recipe, '--seed', seed)}")
    if search.is_barren and not diagnosed and not stop.cause:
        tell(search.diagnosis(_DIAGNOSIS_SECONDS))
    if stop.cause and (resumption := _resumption(request, search, seeds, printer)):
        tell(f"to go on: {resumption}")
    stop.exit()
    if printer.first is not None and sys.stdout.isatty():
        tell(f"see it:  {command_on('browse', subject.recipe, '--seed', printer.first)}")
        tell(f"play it: {play_command(subject.recipe, printer.first)}")
    return 0 if search.found else 1


class _Printer:
    def __init__(self, request: Request, fields: dict[str, object], origin: int | None) -> None:
        self.format, self.hex, self.fields, self.origin = request.format, request.hex, fields, origin
        self.first: str | None = None
        self.printed = 0
        self.settled = 0  # The seeds whose matches have all been printed.

    def print(self, match: Match, tried: int) -> None:
        seed, steps = seed_text(match.seed, self.hex), self._steps(match.seed)
        made = {"generator": match.generator, "version": match.version}
        if self.format == "json":
            record = {
                "seed": match.seed,
                **({"hex": seed} if self.hex else {}),
                **made,
                **self.fields,
                **steps,
            }
            sys.stdout.write(json.dumps(record | {"metrics": match.metrics}) + "\n")
        elif self.format == "csv":
            if self.first is None:
                print_row(["seed", *made, *match.metrics, *steps, *self.fields])
            print_row([seed, *made.values(), *match.metrics.values(), *steps.values(), *self.fields.values()])
        else:
            pairs = [*steps.items(), *match.metrics.items()]
            values = "".join(f"  {name}={'none' if value is None else value}" for name, value in pairs)
            sys.stdout.write(printable(f"{seed}{values}") + "\n")
        self.settled, self.printed, self.first = tried, self.printed + 1, self.first or seed

    def _steps(self, seed: int) -> dict[str, int]:
        if self.origin is None:
            return {}
        from game.lab.seeds.order import steps_between

        return {"steps": steps_between(self.origin, seed)}


def _tally(search: Search) -> str:
    found = f"{search.found:,} found" if search.found else ""
    return f"{found or 'none found'}, {search.unfinished:,} unfinished" if search.unfinished else found


def _resumption(request: Request, search: Search, seeds: Seeds | LongList, printer: _Printer) -> str | None:
    hunt, rest, hex = request.hunt, seeds.after(printer.settled), request.hex
    limit = hunt.limit and hunt.limit - (0 if hunt.best else printer.printed)
    if rest.total == 0 or limit == 0:
        return None
    words: list[object] = []
    if listed := rest.listed(hex):
        # The best so far go round again, so that the next answer is that of the whole range.
        leaders = [seed_text(seed, hex) for seed in search.leaders(printer.settled)]
        words += ["--seeds", ",".join([*leaders, listed])]
    else:
        words += [
            *(["--seeds", request.seeds] if request.seeds else []),
            "--skip",
            request.skip + printer.settled,
        ]
        if hunt.best:
            tell("going on will rank the rest alone; keep the best so far, to compare")
    options = {
        "best": hunt.best,
        "limit": limit,
        "steps-from": None if printer.origin is None else seed_text(printer.origin, hex),
        "format": None if request.format == "text" else request.format,
    }
    for flag, value in options.items():
        words += [] if value is None else [f"--{flag}", " ".join(str(value).split())]
    words += [*request.jobs.flags(), *["--lowest"] * hunt.lowest, *["--hex"] * hex]
    if hunt.query is not None:
        query = " ".join(hunt.query.split())
        words += ["--", query] if query.startswith("-") else [query]
    return command_on("search", hunt.recipe, *words)
