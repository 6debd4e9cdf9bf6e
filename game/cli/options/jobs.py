"""Where a command's seeds are worked on: `--jobs` and `--scheduler`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from game.cli.output.progress import jobs_option
from game.core.errors import InputError

if TYPE_CHECKING:
    from game.lab.parallel.workers import Workers


@dataclass(frozen=True)
class Jobs:
    count: int | None
    scheduler: str | None

    @property
    def remote(self) -> bool:
        return self.scheduler is not None

    def workers(self, tell: Callable[[str], None]) -> Workers:
        from game.lab.parallel.batches import workers_for

        if self.remote:
            import logging

            logging.disable()  # Dask logs tracebacks for what is told here in a line.
            click.get_current_context().call_on_close(lambda: logging.disable(logging.NOTSET))
        return workers_for(self.count, self.scheduler, tell)

    def flags(self) -> list[object]:
        if self.remote:
            return ["--scheduler", self.scheduler]
        return [] if self.count is None else ["--jobs", self.count]


def jobs_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command both flags, which reach it as one argument, `jobs`."""

    @jobs_option
    @click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
    @wraps(command)
    def with_jobs(jobs: int | None, scheduler: str | None, **rest: Any) -> None:
        if jobs is not None and scheduler is not None:
            raise InputError("--jobs and --scheduler cannot go together; a cluster uses all its workers")
        command(jobs=Jobs(jobs, scheduler), **rest)

    return with_jobs
