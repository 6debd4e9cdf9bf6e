"""Which generator to run and how, as plain data that can be sent to another process."""

from dataclasses import dataclass

GENERATORS = ("rooms", "maze", "cave", "floor")


@dataclass(frozen=True)
class Recipe:
    generator: str
    size: tuple[int, int] | None = None
    settings: tuple[tuple[str, str], ...] = ()
    kit: str | None = None
    data: str | None = None
    floor: str | None = None
    mode: str | None = None
    depth: int | None = None
