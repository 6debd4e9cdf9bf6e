"""What a scene's map cannot show: health, timers and memories, each under the place of its owner."""

from typing import Annotated, Any

from msgspec import Meta, structs

from game.core.errors import InputError, unknown
from game.core.geometry import Pos
from game.engine.state.vocabulary import ACTIONS, MOODS
from game.engine.state.world import Actor, Token, World
from game.storage.records import At, Count, Name, Positive, Record, Sense


class State(Record, frozen=True):
    """What is left out stays as the map and the legend made it."""

    at: At
    # A monster's or the hero's.
    hp: Positive | None = None
    max_hp: Positive | None = None
    mood: Name | None = None
    last: Name | None = None
    delay: Annotated[int, Meta(ge=0, le=200)] | None = None
    status: dict[Name, Positive] | None = None
    counters: dict[Name, Count] | None = None
    carrying: tuple[Name, ...] | None = None
    threat: tuple[At, ...] | None = None
    grudge: At | None = None  # Where the monster stands that last hurt it.
    # The monster's pack's.
    lair: At | None = None
    target: At | None = None
    sense: Sense | None = None
    origin: At | None = None
    age: Count | None = None
    waypoint: Count | None = None
    # The hero's: the tiles of its scent, oldest first, with [] for a break.
    scent: tuple[Annotated[tuple[int, ...], Meta(max_length=2)], ...] | None = None
    # An item's.
    turns: Positive | None = None
    hoarded: bool | None = None


_OF_ACTORS = ("hp", "max_hp", "delay", "status", "counters", "carrying", "threat")
_OF_PACKS = ("lair", "target", "sense", "origin", "age", "waypoint")


def states_of(world: World, staged: World) -> tuple[State, ...]:
    """Return what `staged`, the world of the bare picture, lacks of `world`."""
    floor, places = world.floor, {monster.id: at for at, monster in world.floor.monsters.items()}
    states = []
    for at in sorted({world.hero.at, *floor.monsters, *floor.tokens, *floor.hoarded}):
        had = _fields(staged, at, {})
        changed = {key: value for key, value in _fields(world, at, places).items() if had.get(key) != value}
        if changed and had:  # An item under a body is not in the picture.
            states.append(State(at, **changed))
    return tuple(states)


def _fields(world: World, at: Pos, places: dict[int, Pos]) -> dict[str, Any]:
    floor, actor = world.floor, world.actor_at(at)
    if actor is None:
        if at in floor.tokens:
            return {"turns": floor.tokens[at].turns}
        return {"hoarded": at in floor.hoarded} if at in floor.items else {}
    fields = {key: getattr(actor, key) for key in _OF_ACTORS} | {"last": actor.last.name}
    if actor is world.hero:
        return fields | {"scent": tuple(tile or () for tile in world.hero.trail)}
    fields |= {key: getattr(floor.packs[actor.pack], key) for key in _OF_PACKS}
    return fields | {"mood": actor.mood.name, "grudge": places.get(actor.grudge)}


def restore(world: World, state: State) -> None:
    """Give a state to whatever stands at its place, or raise `InputError`."""
    floor, at = world.floor, state.at
    given = {key: value for key, value in structs.asdict(state).items() if value is not None and key != "at"}
    if not (known := _fields(world, at, {})):
        raise InputError(f"nobody and nothing stands at {at[0]},{at[1]}")
    for key in given:
        if key not in known:
            raise InputError(f"what stands at {at[0]},{at[1]} has no `{key}`")
    scent = [tile for tile in state.scent or () if tile]
    for place in (state.lair, state.target, state.origin, *(state.threat or ()), *scent):
        if place and not (
            len(place) == 2 and 0 <= place[0] < floor.land.width and 0 <= place[1] < floor.land.height
        ):
            raise InputError(f"{list(place)} is not a tile of the map")
    if actor := world.actor_at(at):
        _restore_actor(world, actor, state, given)
    elif state.turns:
        floor.tokens[at] = Token(floor.tokens[at].item, state.turns)
    elif state.hoarded:
        floor.hoarded |= {at}


def _restore_actor(world: World, actor: Actor, state: State, given: dict[str, Any]) -> None:
    floor = world.floor
    for what, names, known in (
        ("mood", [state.mood], MOODS),
        ("action", [state.last], ACTIONS),
        ("item", state.carrying or (), world.catalog.items),
    ):
        for name in names:
            if name is not None and name not in known:
                raise unknown(what, name, known)
    for key, value in given.items():
        if key in _OF_PACKS:
            setattr(floor.packs[actor.pack], key, value)
        elif key in _OF_ACTORS:  # A scene is staged many times, so its tables are copied.
            setattr(actor, key, dict(value) if isinstance(value, dict) else value)
    actor.max_hp = max(actor.max_hp, actor.hp)
    if state.mood is not None:
        actor.mood = MOODS[state.mood]
    if state.last is not None:
        actor.last = ACTIONS[state.last]
    if state.grudge:
        if state.grudge not in floor.monsters:
            raise InputError(
                f"no monster stands at {state.grudge[0]},{state.grudge[1]} to bear a grudge against"
            )
        actor.grudge = floor.monsters[state.grudge].id
    if state.scent is not None:
        world.hero.trail = [(tile[0], tile[1]) if tile else None for tile in state.scent]
