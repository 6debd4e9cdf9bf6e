"""Running a search at the command line: its matches, its progress, and how to go on after Ctrl-C."""

import json
import sys
from contextlib import closing
from dataclasses import dataclass

from game.cli.progress import Progress, duration, seeds_in_words
from game.cli.tables import print_row
from game.core.errors import InputError, printable
from game.lab.commands import command_on, play_command
from game.lab.ranges import Seeds, parse_range
from game.lab.search import Hunt, Match, Search, crew_for


@dataclass(frozen=True)
class Request:
    hunt: Hunt
    seeds: str
    skip: int
    jobs: int | None
    scheduler: str | None
    format: str


def run_search(request: Request) -> int:
    """Return the exit status."""
    search = Search(request.hunt, remote=request.scheduler is not None)
    seeds = parse_range(request.seeds).after(request.skip)
    if not seeds.runs:
        raise InputError(f"--skip {request.skip} leaves no seeds to search")
    if request.scheduler is not None:
        import logging

        logging.disable()  # Dask logs tracebacks for what is told here in a line.
    printer = _Printer(request.format)
    stopped: BaseException | None = None
    with Progress(len(seeds)) as progress:
        crew = crew_for(request.jobs, request.scheduler, progress.say)
        try:
            with closing(search.run(seeds, crew)) as matches:
                for match in matches:
                    if match:
                        progress.clear()
                        printer.print(match, search.tried)
                    else:
                        sys.stdout.flush()
                        printer.settled = search.tried
                        progress.total = search.likely_end(len(seeds))
                        progress.advance(search.tried - progress.done, _tally(search))
        except (KeyboardInterrupt, InputError) as error:
            if isinstance(error, InputError) and not printer.settled:
                raise
            stopped = error
    for match in search.ranked():
        printer.print(match, printer.settled)
    sys.stdout.flush()

    subject = search.subject
    rate = search.tried / max(progress.seconds, 1e-9)
    _tell(
        f"{_tally(search) or 'none found'} in {seeds_in_words(search.tried)} of {subject.recipe.generator} "
        f"version {subject.version}, in {duration(progress.seconds)} ({rate:,.0f} a second)"
    )
    if stopped:
        if resumption := _resumption(request, search, seeds, printer):
            _tell(f"to go on: {resumption}")
        if isinstance(stopped, InputError):
            raise stopped
        return 130
    if printer.first is not None and sys.stdout.isatty():
        _tell(f"see it:  {command_on('browse', subject.recipe, '--seed', printer.first)}")
        _tell(f"play it: {play_command(subject.recipe, printer.first)}")
    return 0 if search.found else 1


class _Printer:
    def __init__(self, format: str) -> None:
        self.format = format
        self.first: int | None = None
        self.printed = 0
        self.settled = 0  # The seeds whose matches have all been printed.

    def print(self, match: Match, tried: int) -> None:
        if self.format == "json":
            record = {"seed": match.seed, "generator": match.generator, "version": match.version}
            sys.stdout.write(json.dumps(record | {"metrics": match.metrics}) + "\n")
        elif self.format == "csv":
            if self.first is None:
                print_row(["seed", "generator", "version", *match.metrics])
            print_row([match.seed, match.generator, match.version, *match.metrics.values()])
        else:
            values = "".join(f"  {name}={'none' if v is None else v}" for name, v in match.metrics.items())
            sys.stdout.write(printable(f"{match.seed}{values}") + "\n")
        self.settled, self.printed = tried, self.printed + 1
        if self.first is None:
            self.first = match.seed


def _tally(search: Search) -> str:
    found = f"{search.found:,} found" if search.found else ""
    return f"{found or 'none found'}, {search.unfinished:,} unfinished" if search.unfinished else found


def _resumption(request: Request, search: Search, seeds: Seeds, printer: _Printer) -> str | None:
    hunt, rest = request.hunt, seeds.after(printer.settled)
    limit = hunt.limit and hunt.limit - (0 if hunt.best else printer.printed)
    if not rest.runs or limit == 0:
        return None
    words: list[object] = []
    if listed := rest.listed():
        # The best so far go round again, so that the next answer is that of the whole range.
        words += ["--seeds", ",".join([*map(str, search.leaders(printer.settled)), listed])]
    else:
        words += ["--seeds", request.seeds, "--skip", request.skip + printer.settled]
        if hunt.best:
            _tell("going on will rank the rest alone; keep the best so far, to compare")
    options = {"best": hunt.best, "limit": limit, "jobs": request.jobs, "scheduler": request.scheduler}
    for flag, value in (options | {"format": None if request.format == "text" else request.format}).items():
        words += [] if value is None else [f"--{flag}", " ".join(str(value).split())]
    words += ["--lowest"] if hunt.lowest else []
    if hunt.query is not None:
        query = " ".join(hunt.query.split())
        words += ["--", query] if query.startswith("-") else [query]
    return command_on("search", hunt.recipe, *words)


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
