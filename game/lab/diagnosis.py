"""Why a search is finding nothing: each clause of its query, tried alone."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from game.core.errors import printable
from game.lab.command_lines import command_on
from game.lab.measures.metrics import tidy
from game.lab.query.compiler import Clause
from game.lab.subject import Subject
from game.mapgen.layout import Unfinished

_TERMS_SHOWN: Final = 3


def diagnosis(subject: Subject, clauses: Sequence[Clause], seeds: Sequence[int], seconds: float) -> str:
    """Try as many of the seeds as there is time for. The clause that holds least often comes first."""
    held, tried, fault = dict.fromkeys(clauses, 0), 0, ""
    terms = {name: term for clause in clauses for name, term in clause.terms.items()}
    values: defaultdict[str, set[float | None]] = defaultdict(set)
    enough = time.monotonic() + seconds
    for seed in seeds:
        try:
            sample = subject.sample(seed)
            for name, term in terms.items():
                values[name].add(tidy(term(sample)))
            for clause in clauses:
                held[clause] += bool(clause.holds(sample))
            tried += 1
        except Unfinished as error:
            fault = fault or f" (seed {seed}: {error.reason})"
        if time.monotonic() > enough:
            break
    if not tried:
        check = command_on("check", subject.recipe)
        return printable(f"the first seeds give no whole map{fault}; `{check}` lists the faults")
    verdicts = []
    for clause, count in sorted(held.items(), key=lambda pair: pair[1]):
        spans = "; ".join(_span(name, values[name]) for name in list(clause.terms)[:_TERMS_SHOWN])
        verdicts.append(f"`{clause.text}` holds on " + (f"{count:,}" if count else f"none ({spans})"))
    return printable(f"of the first {tried:,}, {', '.join(verdicts)}")


def _span(name: str, values: set[float | None]) -> str:
    numbers = [value for value in values if value is not None]
    if not numbers:
        return f"{name} had no value"
    least, most = min(numbers), max(numbers)
    return f"{name} was always {least}" if least == most else f"{name} was {least} to {most}"
