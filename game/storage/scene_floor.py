"""What a scene's map cannot show of the floor as a whole: its clock, its task, and what is lit or seen."""

from itertools import groupby
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, structs

from game.core.errors import InputError
from game.core.terrain import Mask
from game.engine.state.costs import UNKNOWN
from game.engine.state.dials import is_dial
from game.engine.state.land import Land, land_of
from game.engine.state.world import World
from game.engine.turn.knowledge import look_around
from game.storage.records import At, Count, Name, Number, Positive, Record
from game.storage.scene_states import need_known, need_on_map

Runs = tuple[Annotated[int, Meta(ge=0, le=10**6)], ...]  # Tiles in reading order: so many not, so many so...


class FloorState(Record, frozen=True):
    """What is left out stays as the map made it."""

    turn: Count | None = None  # Machines keep time by it.
    depth: Positive | None = None
    plan: Name | None = None
    generator: Name | None = None
    start: At | None = None
    stairs: At | None = None
    left_at: At | None = None  # Where a hero who is gone last stood. The nearest monsters still act first.
    next_id: Count | None = None
    status: dict[Name, Positive] | None = None
    counters: dict[Name, Number] | None = None
    lit: Runs | None = None
    seen: Runs | None = None


_PLAIN = ("depth", "plan", "generator", "start", "stairs", "next_id", "status")


def floor_state(world: World, staged: World) -> FloorState:
    """Return what `staged`, the world of the bare picture, lacks of `world`."""
    had = _fields(staged)
    return FloorState(**{key: value for key, value in _fields(world).items() if had[key] != value})


def _fields(world: World) -> dict[str, Any]:
    floor, here = world.floor, world.hero.hp > 0
    return {key: getattr(floor, key) for key in _PLAIN} | {
        "turn": world.turn,
        "left_at": None if here else world.hero.at,
        "counters": {name: count for name, count in floor.counters.items() if not is_dial(name)},
        "lit": _runs(floor.lit),
        "seen": _runs(floor.known.tiles != UNKNOWN) if here else None,
    }


def _runs(mask: Mask) -> Runs:
    return (0,) * bool(mask.flat[0]) + tuple(len(list(run)) for _, run in groupby(mask.ravel().tolist()))


def _mask(runs: Runs, land: Land, key: str) -> Mask:
    if sum(runs) != len(land.flat):
        raise InputError(f"`{key}` is for a map of another size; leave it out")
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs).reshape(land.height, land.width)


def restore_floor(world: World, state: FloorState) -> None:
    floor, land, catalog, least = world.floor, world.floor.land, world.catalog, world.floor.next_id
    need_known("floor", [state.plan], catalog.plans)
    need_on_map(world, [state.start, state.stairs, state.left_at])
    if (state.depth or 1) > len(catalog.floors):
        raise InputError(f"depths go from 1 to {len(catalog.floors)}")
    for key, value in structs.asdict(state).items():
        if value is not None and key in _PLAIN:
            setattr(floor, key, dict(value) if isinstance(value, dict) else value)
    world.turn, floor.next_id = state.turn or 0, max(least, floor.next_id)
    floor.counters |= state.counters or {}
    if state.left_at and world.hero.hp <= 0:
        world.hero.at = state.left_at
    if state.lit is not None:
        floor.lit = _mask(state.lit, land, "lit")
    if state.seen is not None:
        seen = _mask(state.seen, land, "seen")
        floor.known = land_of(
            np.where(seen, np.frombuffer(land.apparent(), np.uint8).reshape(seen.shape), UNKNOWN).astype(
                np.uint8
            ),
            catalog,
        )
        floor.noted = {(x, y): name for (x, y), name in floor.items.items() if seen[y, x]}
    look_around(world)
