"""Playing a replay's commands again under today's rules, and comparing every state with the recorded one."""

from dataclasses import dataclass

from msgspec.structs import asdict, replace

from game.core.errors import printable
from game.engine.state.commands import Refused
from game.engine.state.world import World
from game.engine.turn.advance import advance
from game.engine.turn.run import new_run
from game.storage.recording import VERSION, event_records, state_hash
from game.storage.records import Record, Snapshot
from game.storage.replays import Replay
from game.storage.snapshot import snapshot_of


@dataclass(frozen=True)
class Difference:
    turn: int
    what: str


def from_seed(replay: Replay) -> bool:
    """Can the beginning be made again from the seed? Practice may be on a map that only the replay has."""
    run = replay.snapshot(0).run
    return run.turn == 0 and not run.practice


def first_difference(replay: Replay) -> Difference | None:
    world = replay.world(0)
    if from_seed(replay):
        world = new_run(replay.catalog, world.seed, world.hero.breed.id, tier=world.tier)
    for place in range(len(replay)):
        if place and not replay.command(place):
            world = replay.world(place)
        if what := _play_step(replay, place, world):
            return Difference(replay.turns[place], printable(what))
    return None


def comparable(world: World, replay: Replay, place: int) -> Snapshot:
    """Before version 3 no noises were recorded. An old replay that was continued has them in later steps."""
    now = snapshot_of(world)
    recorded = replay.heading.version >= 3 or replay.snapshot(place).run.noises
    return now if recorded else replace(now, run=replace(now.run, noises=()))


def _play_step(replay: Replay, place: int, world: World) -> str:
    events = []
    if command := replay.command(place):
        try:
            events = advance(world, command)
        except Refused as refusal:
            return f"the command `{command.verb}` is now refused ({str(refusal).rstrip('.').lower()})"
    step, then, now = replay.step(place), replay.snapshot(place), comparable(world, replay, place)
    if then != now:
        return _contrast(then, now)
    # A hash is of the state as it was written, which an older format wrote otherwise.
    hashed = step.hash is not None and replay.heading.version == VERSION
    if step.turn != now.run.turn or (hashed and step.hash != state_hash(replay.stored(place))):
        return "the recorded turn or hash is not that of the recorded state"
    return "" if step.events == event_records(events) else "other events happen"


def _contrast(then: Snapshot, now: Snapshot) -> str:
    """Name one thing that differs, the most telling first."""
    monsters = {monster.id: monster for monster in now.monsters}
    pairs: list[tuple[str, Record, Record]] = [("the hero", then.hero, now.hero)]
    pairs += [(f"{old.breed} {old.id}", old, monsters[old.id]) for old in then.monsters if old.id in monsters]
    pairs += [("the floor", then.floor, now.floor), ("the run", then.run, now.run)]
    for whose, old, new in pairs:
        for name, was in asdict(old).items():
            if was != (value := getattr(new, name)):
                if isinstance(was, bytes) or len(f"{was}{value}") > 60:
                    return f"`{name}` of {whose} is not as recorded"
                return f"`{name}` of {whose} was recorded as {was!r}, and is now {value!r}"
    return "the monsters are not as recorded"
