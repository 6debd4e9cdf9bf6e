"""Seeds on the command line, and `--hex`. `play` imports this, so it stays light."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from game.lab.seeds.spelling import hex_warning, read_seed

if TYPE_CHECKING:
    from game.lab.seeds.ranges import LongList, Seeds
    from game.lab.subject import Subject

RANGE_HELP = "A..B, after:S:N, a comma list, or @FILE."

hex_option = click.option("--hex", is_flag=True, help="Read bare seeds in hex, and print seeds in hex.")


def hex_seed_option(command: Callable[..., None]) -> Callable[..., None]:
    """`--hex` for a command that only reads a `--seed`, which then reaches it in decimal."""

    @click.option("--hex", is_flag=True, help="Read a bare seed in hex.")
    @wraps(command)
    def with_hex(seed: str | None, hex: bool, **rest: Any) -> None:
        command(seed=None if seed is None else str(seed_of(seed, hex)), **rest)

    return with_hex


def tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _is_pikmin() -> bool:
    return click.get_current_context().params.get("data") is not None


def seed_of(text: str, hex: bool) -> int:
    seed = read_seed(text, hex)
    if not hex and (warning := hex_warning(text, _is_pikmin())):
        tell(warning)
    return seed


def seeds_of(text: str | None, hex: bool, subject: Subject, default: range) -> Seeds | LongList:
    """Left out, the seeds are all of those in a file of maps, and otherwise `default`."""
    from game.lab.seeds.ranges import joined, open_range

    if text is not None:
        return open_range(text, hex, subject.recipe.encoding, tell, _is_pikmin())
    listed: Sequence[int] | None = subject.listed_seeds
    return joined([default] if listed is None else (range(seed, seed + 1) for seed in listed))
