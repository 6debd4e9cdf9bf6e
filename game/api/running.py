"""A run from Python: the same commands and the same knowledge that a player has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from game.bots import keys
from game.bots.goals import Goal
from game.content.editions import load_catalog
from game.core.errors import InputError, unknown
from game.core.geometry import Pos
from game.core.seeds import fresh_seed, parse_seed
from game.core.terrain import Tiles
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Catalog
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.world import World
from game.engine.turn.advance import advance
from game.engine.turn.errands import known_errand
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.run import new_run
from game.engine.turn.verbs import all_commands, tools
from game.storage.formats import decoded
from game.storage.recording import event_records
from game.storage.records import EventRecord, Snapshot
from game.storage.snapshot import snapshot_of, world_of

_KEYS = {"fight": keys.fight, "explore": keys.explore, "stairs": keys.stairs, "rest": keys.rest}


@dataclass(frozen=True)
class HeroView:
    at: Pos
    hp: int
    max_hp: int
    oil: int
    pack: dict[str, int]  # The inventory: a count by item name.
    tool: str  # Its id, or empty for a hero who has none.
    recharge: int  # Turns until the tool is ready. It is above 0 for as long as the tool cannot be used.
    abilities: dict[str, int]  # The uses left of each, by id.
    relics: tuple[str, ...]


@dataclass(frozen=True)
class ItemView:
    kind: str
    at: Pos


@dataclass(frozen=True)
class MonsterView:
    id: int
    kind: str
    at: Pos
    hp: int
    mood: str
    route: list[Pos]  # From its next step to where it ends, if the hero waits.
    errand: str  # Its id, or empty if it has none that the player knows.


class Run:
    """A run in progress, made by `game.start`. Nothing of it is saved or scored."""

    def __init__(self, world: World, content: Callable[[], Catalog], goal: Goal | None = None) -> None:
        self._world, self._content, self._goal = world, content, goal

    def __deepcopy__(self, memo: object) -> Run:
        return self.fork()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle holds what a save would, and says where the content is."""
        return _unpickled, (msgspec.json.encode(snapshot_of(self._world)), self._content, self._goal)

    @property
    def outcome(self) -> str:
        """Empty while it goes on, and then "won" or "died". A puzzle whose turns run out is "died" too."""
        return self._world.outcome

    @property
    def depth(self) -> int:
        return self._world.floor.depth

    @property
    def turn(self) -> int:
        return self._world.turn

    @property
    def hero(self) -> HeroView:
        hero, kit = self._world.hero, tools(self._world)
        tool, recharge = (kit[0].item.id, 0 if kit[0].uses else kit[0].wait or 1) if kit else ("", 0)
        abilities, oil = {held.item.id: held.uses for held in kit}, hero.stock.get("oil", 0)
        pack = dict(hero.inventory)
        return HeroView(hero.at, hero.hp, hero.max_hp, oil, pack, tool, recharge, abilities, hero.relics)

    @property
    def items(self) -> list[ItemView]:
        """Those on the floor that the player knows of."""
        return [ItemView(kind, at) for at, kind in sorted(self._world.floor.noted.items())]

    @property
    def tiles(self) -> Tiles:
        """The terrain as the player remembers it, indexed [y, x], with 255 for what has not been seen."""
        return self._world.floor.known.tiles

    @property
    def terrain(self) -> list[str]:
        """The name of each number in `tiles`."""
        return list(self._world.catalog.tiles)

    @property
    def monsters(self) -> list[MonsterView]:
        """Those that the player sees or senses, nearest first."""
        world = self._world
        known = known_monsters(world)
        routes = Outlook(world, WAIT, known).routes if known and not (world.outcome or world.offer) else {}
        return [
            MonsterView(
                m.id,
                m.breed.id,
                m.at,
                m.hp,
                m.mood.name,
                routes[m.id].tiles if routes else [],
                known_errand(world, m),
            )
            for m in known
        ]

    def commands(self) -> list[Command]:
        """Return every command that would be accepted now, each aim included."""
        return all_commands(self._world)

    def auto(self, key: str) -> Command | None:
        """Return what the key for "fight", "explore", "stairs" or "rest" would do, or else None."""
        if key not in _KEYS:
            raise unknown("key", str(key), _KEYS)
        world = self._world
        try:
            return None if world.outcome or world.offer else _KEYS[key](world, known_monsters(world))
        except Refused:
            return None

    def do(self, command: Command) -> list[EventRecord]:
        """Carry out a command, and return the events that the player would learn of."""
        try:
            events = advance(self._world, _checked(command))
        except Refused as refusal:
            raise InputError(
                f"{command.verb} is refused: {str(refusal)[0].lower()}{str(refusal)[1:]}"
            ) from None
        if self._goal:
            self._world.outcome = self._goal.outcome(self._world)
        return [event for event in event_records(events) if event.seen]

    def fork(self) -> Run:
        """Return a copy that goes its own way."""
        return Run(self._world.fork(), self._content, self._goal)


def _unpickled(snapshot: bytes, content: Callable[[], Catalog], goal: Goal | None) -> Run:
    return Run(world_of(decoded(snapshot, Snapshot), content()), content, goal)


def _checked(command: object) -> Command:
    """Take a list or numpy's integers for a position, as programs will give them."""
    if (
        not isinstance(command, Command)
        or not isinstance(command.verb, str)
        or not isinstance(command.what, str)
    ):
        raise InputError('a command is like game.Command("move", (1, 0))')
    if command.at is None:
        return command
    try:
        x, y = (each.__index__() for each in command.at)
    except (TypeError, ValueError, AttributeError):
        raise InputError("a command's `at` is two whole numbers, as in (1, 0)") from None
    return Command(command.verb, (x, y), command.what)


def _whole(given: object, what: str) -> int:
    if isinstance(given, bool) or not isinstance(given, Integral):
        raise InputError(f"{what} must be a whole number, not {given!r}")
    return int(given)


def _folders(mods: Any) -> tuple[Path, ...]:
    """Take one folder for a list of one, since a string would otherwise be read letter by letter."""
    try:
        return tuple(map(Path, [mods] if isinstance(mods, str | PathLike) else mods or ()))
    except TypeError:
        raise InputError(f"mods must be a list of folders, not {mods!r}") from None


def _start_puzzle(name: str, mods: tuple[Path, ...]) -> Run:
    from game.puzzles.bundled import bundled_puzzles, find_puzzle

    if mods and name.lower() in bundled_puzzles():
        raise InputError("a bundled puzzle has fixed rules; leave out `mods`")
    puzzle = find_puzzle(name, mods)
    return Run(puzzle.start.fork(), partial(_puzzle_content, name, mods), puzzle.goal)


@lru_cache(maxsize=16)
def _puzzle_content(name: str, mods: tuple[Path, ...]) -> Catalog:
    return _start_puzzle(name, mods)._world.catalog


def start(
    seed: int | str | None = None,
    hero: str | None = None,
    edition: int | None = None,
    tier: int = 0,
    *,
    mods: Sequence[str | Path] = (),
    puzzle: str | Path | None = None,
) -> Run:
    """Begin a run. `edition` is the newest if left out, and `mods` are folders to lay over it.

    `puzzle` is a bundled puzzle's name or a scene file, which says for itself who plays and where.
    """
    folders = _folders(mods)
    if puzzle is not None:
        if (seed, hero, edition, tier) != (None, None, None, 0):
            raise InputError("a puzzle has its own seed, hero, edition and tier; leave them out")
        return _start_puzzle(str(puzzle), folders)
    number = fresh_seed() if seed is None else parse_seed(str(seed))
    if not isinstance(hero, str | None):
        raise InputError(f'hero must be a name, such as "warden", not {hero!r}')
    catalog = load_catalog(None if edition is None else _whole(edition, "edition"), folders)
    return Run(
        new_run(catalog, number, hero, tier=_whole(tier, "tier")),
        partial(load_catalog, catalog.edition, folders),
    )
