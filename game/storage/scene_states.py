"""What a scene's map cannot show: health, gear, timers and memories, each under the place of its owner."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any

from msgspec import Meta, structs

from game.core.errors import InputError, unknown
from game.core.geometry import Pos
from game.engine.state.vocabulary import ACTIONS, MOODS
from game.engine.state.world import Actor, Pack, Slot, Token, World
from game.storage.records import At, Count, Name, Number, Positive, Record, Sense, Sign, Small


class State(Record, frozen=True):
    """What is left out stays as the map and the legend made it."""

    at: At
    # A monster's or the hero's.
    hp: Positive | None = None
    max_hp: Positive | None = None
    mood: Name | None = None
    last: Name | None = None
    delay: Annotated[int, Meta(ge=0, le=200)] | None = None
    heading: tuple[Sign, Sign] | None = None
    status: dict[Name, Positive] | None = None
    counters: dict[Name, Number] | None = None
    carrying: tuple[Name, ...] | None = None
    threat: tuple[At, ...] | None = None
    # A monster's. Ties between monsters go by `number`, and those with one `pack` share what they know.
    number: Count | None = None
    pack: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    errand: Name | None = None
    quirk: Name | None = None
    grudge: At | None = None  # Where the monster stands that last hurt it.
    # The monster's pack's.
    lair: At | None = None
    target: At | None = None
    sense: Sense | None = None
    origin: At | None = None
    age: Count | None = None
    waypoint: Count | None = None
    # The hero's. Its scent is tiles, oldest first, with [] for a break.
    scent: tuple[Annotated[tuple[int, ...], Meta(max_length=2)], ...] | None = None
    weapon: Name | None = None
    armour: Name | None = None
    relics: tuple[Name, ...] | None = None
    slots: Annotated[tuple[tuple[Name, Count, Count], ...], Meta(max_length=9)] | None = None
    inventory: dict[Name, Positive] | None = None
    perks: dict[Name, Small] | None = None
    stock: dict[Name, Count] | None = None
    waited: bool | None = None
    kills: Count | None = None
    # The tile's. A token is an item at work, for so many `turns`.
    item: Name | None = None
    hoarded: bool | None = None
    token: Name | None = None
    turns: Positive | None = None
    wear: Count | None = None  # The blows that it has taken, or its machine's state.
    lasts: Count | None = None  # Turns until it `becomes` another terrain. 0 is for good.
    becomes: Name | None = None


_OF_ACTORS = ("hp", "max_hp", "delay", "heading", "status", "counters", "carrying", "threat")
_OF_MONSTERS = ("errand", "quirk")
_OF_HEROES = ("weapon", "armour", "relics", "slots", "inventory", "perks", "stock", "waited", "kills")
_OF_PACKS = ("lair", "target", "sense", "origin", "age", "waypoint")
_OF_TILES = ("item", "token", "wear", "lasts", "becomes")


def states_of(world: World, staged: World) -> tuple[State, ...]:
    """Return what `staged`, the world of the bare picture, lacks of `world`."""
    floor, places = world.floor, {monster.id: at for at, monster in world.floor.monsters.items()}
    order, bare = ([(at, m.id, m.pack) for at, m in each.floor.monsters.items()] for each in (world, staged))
    tiles = (*floor.items, *floor.tokens, *floor.timers, *floor.wear, *staged.floor.timers)
    states = []
    for at in dict.fromkeys([*floor.monsters, world.hero.at, *tiles]):
        had = _fields(staged, at, {})
        changed = {key: value for key, value in _fields(world, at, places).items() if had.get(key) != value}
        if order != bare and (monster := floor.monsters.get(at)):
            changed |= {"number": monster.id, "pack": monster.pack}
        if changed:
            states.append(State(at, **changed))
    return tuple(states)


def _fields(world: World, at: Pos, places: dict[int, Pos]) -> dict[str, Any]:
    floor, actor, token = world.floor, world.actor_at(at), world.floor.tokens.get(at)
    lasts, becomes = floor.timers.get(at, (0, None))
    fields: dict[str, Any] = {
        "item": floor.items.get(at, ""),
        "token": token.item if token else "",
        "wear": floor.wear.get(at, 0),
        "lasts": lasts,
        "becomes": None if becomes is None else world.catalog.terrain[becomes].id,
    }
    fields |= {"hoarded": at in floor.hoarded} if at in floor.items else {}
    fields |= {"turns": token.turns} if token else {}
    if actor is None:
        return fields
    own = _OF_HEROES if actor is world.hero else _OF_MONSTERS
    fields |= {key: getattr(actor, key) for key in (*_OF_ACTORS, *own)} | {"last": actor.last.name}
    if actor is world.hero:
        return fields | {"scent": tuple(tile or () for tile in world.hero.trail)}
    fields |= {key: getattr(floor.packs[actor.pack], key) for key in _OF_PACKS}
    return fields | {
        "mood": actor.mood.name,
        "grudge": places.get(actor.grudge),
        "number": None,
        "pack": None,
    }


def renumber(world: World, states: Sequence[State]) -> None:
    """Give monsters the numbers, packs and order that their states ask for. Any others come after them."""
    floor = world.floor
    given = [(state, floor.monsters[state.at]) for state in states if state.at in floor.monsters]
    if all(state.number is None and state.pack is None for state, _ in given):
        return
    numbered = {state.number: monster for state, monster in given if state.number is not None}
    numbers = {monster: number for number, monster in numbered.items()}
    packs = {monster: state.pack for state, monster in given if state.pack is not None}
    old, moved = floor.packs, {monster.pack: pack for monster, pack in packs.items()}
    floor.packs = [Pack(floor.start) for _ in range(max(packs.values(), default=-1) + 1)]
    floor.next_id = max(numbered, default=-1) + 1
    floor.monsters = {monster.at: monster for monster in numbers} | floor.monsters
    for monster in floor.monsters.values():
        if monster.pack not in moved:
            moved[monster.pack] = len(floor.packs)
            floor.packs.append(old[monster.pack])
        pack = packs.get(monster, moved[monster.pack])
        floor.packs[pack], monster.pack = old[monster.pack].clone(), pack
        monster.id = numbers.get(monster, floor.next_id)
        floor.next_id += monster not in numbers


def need_known(what: str, names: Iterable[str | None], known: Collection[str]) -> None:
    for name in names:
        if name and name not in known:
            raise unknown(what, name, known)


def need_on_map(world: World, places: Iterable[Sequence[int] | None]) -> None:
    land = world.floor.land
    for place in places:
        if place and not (len(place) == 2 and 0 <= place[0] < land.width and 0 <= place[1] < land.height):
            raise InputError(f"{list(place)} is not a tile of the map")


def restore(world: World, state: State) -> None:
    """Give a state to whatever stands at its place, or raise `InputError`."""
    at, actor = state.at, world.actor_at(state.at)
    given = {key: value for key, value in structs.asdict(state).items() if value is not None and key != "at"}
    need_on_map(
        world, [at, state.lair, state.target, state.origin, *(state.threat or ()), *(state.scent or ())]
    )
    _restore_tile(world, state)
    known = _fields(world, at, {})
    for key in given:
        if key not in known and known.keys() == set(_OF_TILES):
            raise InputError(f"nobody and nothing stands at {at[0]},{at[1]}")
        if key not in known:
            raise InputError(f"what stands at {at[0]},{at[1]} has no `{key}`")
    if actor:
        _restore_actor(world, actor, state, given)


def _restore_tile(world: World, state: State) -> None:
    floor, at, catalog = world.floor, state.at, world.catalog
    need_known("item", [state.item], catalog.items)
    need_known("token", [state.token], [name for name, item in catalog.items.items() if item.effect])
    need_known("terrain", [state.becomes], catalog.tiles)
    if state.item:
        floor.items[at] = state.item
    elif state.item == "":
        floor.items.pop(at, None)
    old = floor.tokens.pop(at, Token("", 1))
    if name := old.item if state.token is None else state.token:
        floor.tokens[at] = Token(name, state.turns or old.turns)
    if state.hoarded:
        floor.hoarded |= {at}
    if state.wear:
        floor.wear[at] = state.wear
    lasts, becomes = floor.timers.pop(at, (0, floor.land.tile(at)))
    if lasts := lasts if state.lasts is None else state.lasts:
        if not floor.land.inside(at):
            raise InputError("the rim cannot change")
        floor.timers[at] = lasts, catalog.tiles.get(state.becomes or "", becomes)


def _restore_actor(world: World, actor: Actor, state: State, given: dict[str, Any]) -> None:
    floor, catalog = world.floor, world.catalog
    need_known("mood", [state.mood], MOODS)
    need_known("action", [state.last], ACTIONS)
    need_known("errand", [state.errand], catalog.errands)
    need_known("quirk", [state.quirk], catalog.quirks)
    need_known("relic", state.relics or (), catalog.relics)
    need_known("item", [*(state.carrying or ()), *(state.inventory or ())], catalog.items)
    for use, names in (
        ("weapon", [state.weapon]),
        ("armour", [state.armour]),
        ("tool", [name for name, _, _ in state.slots or ()]),
    ):
        need_known(use, names, [name for name, item in catalog.items.items() if item.use == use])
    if "" in (
        state.weapon,
        state.armour,
        *(state.carrying or ()),
        *(state.relics or ()),
        *(state.inventory or ()),
    ):
        raise InputError('"" is not the name of anything')
    for key, value in given.items():
        if key in _OF_PACKS:
            setattr(floor.packs[actor.pack], key, value)
        elif key == "slots":
            world.hero.slots = tuple(Slot(*each) for each in value if each[0])
        elif key in (
            *_OF_ACTORS,
            *_OF_MONSTERS,
            *_OF_HEROES,
        ):  # A scene is staged often, so tables are copied.
            setattr(actor, key, dict(value) if isinstance(value, dict) else value)
    actor.max_hp = max(actor.max_hp, actor.hp)
    if state.quirk:
        actor.breed = catalog.quirked(actor.breed.id, state.quirk)
    if state.mood is not None:
        actor.mood = MOODS.get(state.mood, actor.mood)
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
