"""What is asked of every seed, as plain data that can be sent to a worker."""

import os
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from game.core.errors import InputError
from game.core.version import VERSION
from game.lab.query.compiler import Query, QueryCompiler
from game.lab.recipe import Recipe
from game.lab.subject import Subject


@dataclass(frozen=True)
class Ready:
    """A question's files and queries, which each process reads once."""

    subject: Subject
    query: Query | None
    metrics: list[Query]
    subjects: list[Subject]  # Every floor that they name.

    @property
    def notes(self) -> list[str]:
        return list(
            dict.fromkeys(note for each in (self.query, *self.metrics) if each for note in each.notes)
        )

    def digest(self) -> str:
        from hashlib import sha256

        sources = "\0".join(subject.source() for subject in self.subjects)
        return sha256(sources.encode("utf-8", "surrogatepass")).hexdigest()


@dataclass(frozen=True)
class Question:
    recipe: Recipe
    query: str | None = None
    # What it is compared with. A thing that only those have is counted as 0.
    beside: tuple[Recipe, ...] = field(default=(), kw_only=True)
    # So that a process which lives on never answers a new question from files that it read for an old one.
    token: bytes = field(default_factory=lambda: os.urandom(8), kw_only=True)
    # A worker on another machine must have the same program, and the same content in its files.
    program: str = field(default=VERSION, kw_only=True)
    digest: str | None = field(default=None, kw_only=True)

    measured_as = "metric"

    def measured(self) -> tuple[str, ...]:
        """Return the metrics that it reads besides its query."""
        return ()

    def ready(self) -> Ready:
        """Raise `InputError` if the recipe or a query is wrong."""
        return _ready(self)

    def for_cluster(self) -> Self:
        beside = tuple(map(_with_whole_paths, self.beside))
        return replace(
            self, recipe=_with_whole_paths(self.recipe), beside=beside, digest=self.ready().digest()
        )


@lru_cache(maxsize=4)
def _ready(question: Question) -> Ready:
    if question.program != VERSION:
        raise InputError(
            f"a worker has hollowstep {VERSION}, not {question.program}; install the same on all"
        )
    try:
        compiler = QueryCompiler(
            question.recipe, question.query or "", *question.measured(), beside=question.beside
        )
        query = None if question.query is None else compiler.read(question.query)
        metrics = [compiler.read(text, question.measured_as) for text in question.measured()]
    except InputError as error:
        if question.digest is None:
            raise
        raise InputError(f"a worker's files differ from those here: {error}") from None
    ready = Ready(compiler.subject, query, metrics, list(compiler.subjects.values()))
    if question.digest is not None and question.digest != ready.digest():
        raise InputError(
            f"a worker's content, kit or files for {compiler.subject.title} differ from those here, "
            "so its answers would too; copy the same to every worker, and restart them"
        )
    return ready


def _with_whole_paths(recipe: Recipe) -> Recipe:
    """A cluster's workers were started in folders of their own."""
    return replace(
        recipe,
        kit=os.path.abspath(recipe.kit) if recipe.kit and os.path.isfile(recipe.kit) else recipe.kit,
        mods=tuple(map(os.path.abspath, recipe.mods)),
        data=recipe.data and os.path.abspath(recipe.data),
        path=recipe.path or (os.path.abspath(recipe.generator) if recipe.is_file else None),
        folder=os.getcwd(),
    )
