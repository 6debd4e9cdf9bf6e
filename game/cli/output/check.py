"""What `check` found, by cause and the worst first: as text, as JSON, or as a page."""

import json
import sys
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING, Final

from game.cli.options.jobs import Jobs
from game.cli.options.report import this_command
from game.cli.options.seeds import tell
from game.cli.output.progress import Progress, seeds_in_words
from game.core.errors import printable
from game.core.files import write_file
from game.lab.check.audit import Audit, Failure
from game.lab.check.findings import Findings
from game.lab.check.shrink import SECONDS, Shrinking, Shrunk
from game.lab.command_lines import command_on
from game.lab.parallel.batches import map_batches
from game.lab.recipe import Recipe
from game.lab.seeds.spelling import seed_text

if TYPE_CHECKING:
    from game.ui.pictures.picture import Picture

_AT_A_TERMINAL: Final = 3  # Failures of each cause, so that the worst does not scroll away.
_PICTURED: Final = 4
_LISTED: Final = 200
_STARTS: Final = 20  # Shrinking begins from the smallest of so many.
_MARKS: Final = {"solvable": "out of reach", "closed at the border": "open"}


@dataclass
class Verdict:
    audit: Audit
    findings: Findings
    seeds: int
    hex: bool
    whole: bool
    shrunk: dict[str, Shrunk] = field(default_factory=dict)

    def shrink(self, sent: Audit, jobs: Jobs) -> None:
        causes = self.findings.causes()
        starts = [
            (list(islice(self.findings.of(name), _STARTS)), count / self.seeds) for name, count in causes
        ]
        with (
            Progress(len(causes), "causes shrunk") as progress,
            closing(
                map_batches(Shrinking(sent, starts), range(len(causes)), jobs.workers(progress.say))
            ) as done,
        ):
            for _, results in done:
                for each in results:
                    # The command is for this machine, and a cluster was sent whole paths.
                    recipe = replace(self.audit.recipe, size=each.recipe.size, settings=each.recipe.settings)
                    self.shrunk[each.failure.promise] = replace(each, recipe=recipe)
                progress.advance(len(results))

    def summary(self) -> str:
        what = f"{seeds_in_words(self.seeds)} of {self.audit.ready().subject.heading}"
        allowed = f", except {', '.join(self.audit.allow)}" if self.audit.allow else ""
        if self.findings.seeds:
            causes = ", ".join(f"{count:,} not {promise}" for promise, count in self.findings.causes())
            return printable(f"{self.findings.seeds:,} of {what} failed: {causes}")
        return (
            f"all {what} keep every promise{allowed}"
            if self.whole and self.seeds > 1
            else f"no failure in {what}"
        )

    def check_command(self, recipe: Recipe, seeds: str, *more: object) -> str:
        words = [word for query in self.audit.require for word in ("--require", " ".join(query.split()))]
        words += [word for promise in self.audit.allow for word in ("--allow", promise)]
        return command_on(
            "check", replace(recipe, diagonal=self.audit.diagonal), *words, "--seeds", seeds, *more
        )

    def print_text(self) -> None:
        shown = _AT_A_TERMINAL if sys.stdout.isatty() else sys.maxsize
        for promise, count in self.findings.causes():
            for failure in islice(self.findings.of(promise), shown):
                print(printable(f"{self._seed(failure)}  not {promise}: {failure.detail}"))
                print(f"    {self._gen_command(failure)}")
            if count > shown:
                print(
                    printable(
                        f"    ... and {count - shown:,} more not {promise}; a pipe or a file gets them all"
                    )
                )
            if shrunk := self.shrunk.get(promise):
                print(f"\n    {self._smallest(shrunk)}")
                print(*filter(None, [self._drawn(shrunk, "    "), f"    {self._repeat(shrunk)}\n"]), sep="\n")
        print(self.summary())

    def print_json(self) -> None:
        for promise, _ in self.findings.causes():
            shrunk = self.shrunk.get(promise)
            for failure in self.findings.of(promise):
                record = asdict(failure)
                if shrunk:
                    drawn = self._drawn(shrunk, "").splitlines()[:-1]
                    record["shrunk"] = asdict(shrunk.failure) | {
                        "command": self._repeat(shrunk),
                        "map": drawn,
                    }
                    shrunk = None
                print(json.dumps(record))
        tell(self.summary())

    def write_report(self, path: str) -> None:
        from game.ui.report.page import Page

        page = Page(f"Check of {self.audit.ready().subject.heading}", this_command())
        page.words(self.summary() + ("." if self.whole else ". It was stopped early."))
        for promise, count in self.findings.causes():
            page.heading(f"Not {promise}: {seeds_in_words(count)}")
            failures, cards = list(islice(self.findings.of(promise), _LISTED)), []
            shown = [(self.audit.recipe, each, "", self._gen_command(each)) for each in failures[:_PICTURED]]
            if shrunk := self.shrunk.get(promise):
                shown = [
                    (shrunk.recipe, shrunk.failure, self._smallest(shrunk), self._repeat(shrunk)),
                    *shown[:3],
                ]
            for recipe, failure, title, command in shown:
                title = title or f"Seed {self._seed(failure)}: {failure.detail}"
                if picture := self._picture(recipe, failure, title):
                    cards.append((picture, command))
                else:
                    page.words(title, command)
            page.maps(cards)
            if count > len(shown) - bool(shrunk):
                some = "All of them:" if count <= _LISTED else f"The first {_LISTED}:"
                page.words(some, self.check_command(self.audit.recipe, ",".join(map(self._seed, failures))))
        write_file(path, [page.html()])

    def _seed(self, failure: Failure) -> str:
        return seed_text(failure.seed, self.hex)

    def _gen_command(self, failure: Failure) -> str:
        return command_on("gen", self.audit.recipe, "--seed", self._seed(failure))

    def _repeat(self, shrunk: Shrunk) -> str:
        return self.check_command(shrunk.recipe, self._seed(shrunk.failure))

    def _smallest(self, shrunk: Shrunk) -> str:
        found = f"found in {SECONDS} s" if shrunk.cut_short else "found"
        return printable(f"The smallest {found}, seed {self._seed(shrunk.failure)}: {shrunk.failure.detail}")

    def _drawn(self, shrunk: Shrunk, indent: str) -> str:
        from game.ui.report.maps import as_text

        picture = self._picture(shrunk.recipe, shrunk.failure, "")
        return as_text(picture, indent) if picture else ""

    def _picture(self, recipe: Recipe, failure: Failure, title: str) -> "Picture | None":
        from game.ui.report.maps import marked

        if failure.promise.startswith("finished") or failure.detail.endswith(
            ("off the map", "no known kind")
        ):
            return None
        audit = replace(self.audit, recipe=recipe)
        layout, faults = audit.inspect(failure.seed, twice=False)
        tiles, at = next((fault[2:] for fault in faults if fault.promise == failure.promise), (None, None))
        why = _MARKS.get(failure.promise, "cut off")
        if layout is None:
            return None
        return marked(printable(title), layout, audit.ready().subject, tiles, at, why)
