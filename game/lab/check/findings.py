"""Failures by their cause. They wait in files, so that memory does not grow with them."""

import json
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO

from game.core.files import writing
from game.lab.check.audit import Failure
from game.lab.check.promises import rank


class Findings(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.seeds = 0  # Those that failed.
        self._counts: Counter[str] = Counter()
        self._files: dict[str, IO[str]] = {}

    def add(self, failures: list[Failure]) -> None:
        self.seeds += len({failure.seed for failure in failures})
        with writing("a temporary file"):
            for failure in failures:
                if failure.promise not in self._files:
                    self._files[failure.promise] = self.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115
                self._files[failure.promise].write(json.dumps([failure.seed, failure.detail]) + "\n")
                self._counts[failure.promise] += 1

    def causes(self) -> list[tuple[str, int]]:
        """Return each broken promise with its count, the worst first."""
        return sorted(self._counts.items(), key=lambda pair: (rank(pair[0]), pair[0]))

    def of(self, promise: str) -> Iterator[Failure]:
        """Yield a cause's failures in the order of their seeds, once all have been added."""
        file = self._files[promise]
        file.seek(0)
        lines: Iterable[str] = iter(file.readline, "")
        return (Failure(seed, promise, detail) for seed, detail in map(json.loads, lines))
