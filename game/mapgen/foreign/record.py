"""A layout from a map as plain data: its tiles, and perhaps its ends, things and metrics."""

from dataclasses import dataclass, field
from typing import Any, Final

import numpy as np

from game.core import terrain
from game.core.errors import InputError, quoted
from game.core.geometry import Pos
from game.mapgen.far_ends import far_ends
from game.mapgen.foreign.tiles import Marked, Reading, grid_of, read_tiles
from game.mapgen.layout import Layout, Thing
from game.mapgen.metrics import walking_ground

RESERVED: Final = frozenset(
    ("route", "floor", "dead_ends", "loops", "regions", "unreachable", "choke_points", "width", "height")
)
_NEEDS: Final = ("need", "needs", "requires")
_NEEDS_OF_A_LOCK: Final = (*_NEEDS, "key", "opened_by")  # Anything else may have a "key" for its own ends.


@dataclass(eq=False)
class ForeignLayout(Layout):
    bare: bool = True  # It came as tiles alone, so its generator has no things or metrics to give.
    placed: list[Thing] = field(default_factory=list)
    metrics: dict[str, Any] = field(default_factory=dict)
    promises: dict[str, bool] = field(default_factory=dict)
    fields: dict[str, object] = field(default_factory=dict)

    def things(self) -> list[Thing]:
        return self.placed

    def own_metrics(self) -> dict[str, Any]:
        return self.metrics

    def own_promises(self) -> dict[str, bool]:
        return self.promises

    def own_fields(self) -> dict[str, object]:
        things = [
            {key: value for key, value in vars(each).items() if value is not None} for each in self.placed
        ]
        return {"things": things} | self.fields


def foreign_layout(name: str, seed: int, made: object, reading: Reading) -> ForeignLayout:
    """Raise `InputError`, with a reason that names neither generator nor seed, if `made` is no map."""
    record = made if isinstance(made, dict) else {"tiles": made}
    if "tiles" not in record:
        raise InputError(f'it has no "tiles": {quoted(str(record))}')
    given = [None if record.get(end) is None else _pair(end, record[end]) for end in ("start", "goal")]
    extras: Any = record.get("$layout")  # What only a `game.Layout` has.
    if extras:
        marked: Marked = _terrain(record["tiles"]), given[0], given[1]
    else:
        # The flags are about the user's generator, and not about what `gen` wrote down of it.
        marked = read_tiles(
            record["tiles"], Reading() if is_ours(record) else reading, f"{name}, seed {seed}", given
        )
    tiles, start, goal = marked
    things = things_of(record.get("things"))
    height, width = tiles.shape
    for what, at in (("its start", start), ("its goal", goal), *((each.name, each.at) for each in things)):
        if at is not None and not (0 <= at[0] < width and 0 <= at[1] < height):
            turned = at[0] < height and at[1] < width and min(at) >= 0 and reading.order != "xy"
            cure = "positions are (x, y)" + ", and tiles indexed [x, y] need --order xy" * turned
            raise InputError(f"{what} at {at} is off the map of {width}x{height}; {cure}")
    if start is None or goal is None:
        if not tiles.any():
            raise InputError("it is all wall")
        start, goal = far_ends(walking_ground(tiles, diagonal=reading.diagonal), start, goal)
    layout = ForeignLayout(name, 1, seed, tiles, start, goal, record is not made, things, metrics_of(record))
    layout.diagonal = reading.diagonal
    if extras:
        layout.version, layout.promises, layout.fields = extras
    return layout


def is_ours(record: dict[str, Any]) -> bool:
    """Did `gen --format json` write it?"""
    return all(record.get(key) is not None for key in ("generator", "version", "width", "metrics"))


def things_of(given: Any) -> list[Thing]:
    if not isinstance(given, list | None):
        raise InputError(f'"things" is {quoted(str(given))}, not a list')
    things = []
    for each in given or ():
        if not isinstance(each, dict) or not each.get("name") or "at" not in each:
            raise InputError(f'a thing is {quoted(str(each))}, not like {{"name": "key", "at": [4, 2]}}')
        name, group, needs = each["name"], each.get("group") or None, each.get("needs")
        if not all(isinstance(word, str | None) for word in (name, group, needs)):
            raise InputError(f'a thing\'s "name", "group" and "needs" are text, unlike {quoted(str(each))}')
        # A lock that passed for a plain thing would make any map solvable.
        spellings = _NEEDS_OF_A_LOCK if group == "lock" and not needs else _NEEDS
        if slips := [key for key in each if key != "needs" and key.strip().lower() in spellings]:
            raise InputError(f'a lock has "needs", not {quoted(slips[0])}')
        at = _pair(f"thing {quoted(name)}", each["at"])
        things.append(Thing(group or ("lock" if needs else "thing"), name, at, needs or None))
    return things


def metrics_of(record: dict[str, Any]) -> dict[str, Any]:
    """A name that the lab measures itself keeps that meaning, and the generator's value is `own_NAME`."""
    given = record.get("metrics") or {}
    if not isinstance(given, dict):
        raise InputError(f'"metrics" is {quoted(str(given))}, not numbers by name')
    metrics = {}
    for name, value in given.items():
        if not isinstance(value, int | float | None):
            raise InputError(f"its metric {quoted(name)} is {quoted(str(value))}, not a number")
        taken = name.lower() in RESERVED
        if not (taken and is_ours(record)):
            # Adding makes 1 of true. An infinity or a NaN is no value.
            metrics["own_" * taken + name] = value + 0 if value is not None and abs(value) < 1e18 else None
    return metrics


def _terrain(given: object) -> terrain.Tiles:
    grid = grid_of(given)
    if grid.min() < 0 or grid.max() >= len(terrain.NAMES):
        raise InputError(f"a Layout's tiles are kinds of terrain, from 0 to {len(terrain.NAMES) - 1}")
    tiles: terrain.Tiles = grid.astype(np.uint8, order="C")
    return tiles


def _pair(what: str, given: Any) -> Pos:
    pair = [given.get("x"), given.get("y")] if isinstance(given, dict) else given
    # Some languages write every number in JSON with a point.
    if (
        isinstance(pair, list)
        and len(pair) == 2
        and all(type(n) in (int, float) and n % 1 == 0 for n in pair)
    ):
        return int(pair[0]), int(pair[1])
    raise InputError(f"its {what} is at {quoted(str(given))}, not at a pair of whole numbers")
