"""A whole run played by a bot, and what was counted on the way."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from game.bots.player import Bot
from game.bots.travel import threats
from game.content.editions import Content
from game.engine.state.commands import Command
from game.engine.state.events import YOU, Event
from game.engine.state.vocabulary import ACHIEVED, ASLEEP, BATTERED, KILLED
from game.engine.state.works import dealt
from game.engine.state.world import World
from game.engine.turn.advance import advance
from game.engine.turn.errands import keys
from game.engine.turn.run import new_run

STUCK_AFTER = 3000  # Commands on one floor.


@dataclass
class Result:
    seed: int
    hero: str
    outcome: str = "stuck"
    depth: int = 0
    turns: int = 0
    cause: str | None = None
    commands: int = 0
    threatened: int = 0  # Commands given with a threat known.
    edits: int = 0  # Uses of the tool, and of items that change a board.
    kills: dict[str, int] = field(default_factory=lambda: {"hero": 0, "ground": 0, "monsters": 0})
    used: Counter[str] = field(default_factory=Counter)
    fight_edits: int = 0  # Those made with a threat known.
    abilities: list[str] = field(default_factory=list)  # Those held at the end.
    locks: int = 0  # Prizes taken with no lock forced, and no help from a collector.
    opened: list[tuple[str, bool]] = field(
        default_factory=list
    )  # Each prize's lock, and whether that was so.
    relics: list[str] = field(default_factory=list)
    floors: list[str] = field(default_factory=list)
    fights: list[int] = field(default_factory=list)  # The monsters in each unbroken spell of threat.


def play_seed(
    content: Content, seed: int, hero: str | None = None, style: str = "careful", tier: int = 0
) -> Result:
    return play_out(new_run(content.catalog(), seed, hero, tier=tier), Bot(style))


def play_out(
    world: World, bot: Bot, give: Callable[[World, Command], list[Event] | None] = advance
) -> Result:
    """Let a bot play until the run ends, or until it has plainly stopped getting anywhere."""
    result, floor, commands = Result(world.seed, world.hero.breed.id), None, 0
    friends = {name for name, breed in world.catalog.breeds.items() if breed.side == world.hero.breed.side}
    met, fighting, forced = set[int](), set[int](), False
    while not world.outcome and commands < STUCK_AFTER:
        if world.floor is not floor:
            floor, commands, met, forced = world.floor, 0, set(), False
            result.floors.append(world.plan.name)
        threatened = _note_threats(result, world, met, fighting)
        command = bot.command(world)
        item = world.catalog.items.get(command.what) if command.verb == "use" else None
        edit = command.verb == "tool" or bool(item and item.board)
        result.edits += edit
        result.used.update(
            [item.id] if item else [command.what] * (command.verb == "tool" and bool(command.what))
        )
        result.fight_edits += edit and threatened
        shut = [key.door for key in keys(world)]
        _note_events(result, events := give(world, command) or [], friends)
        forced |= any(
            event.kind is BATTERED and event.who == YOU and not event.amount and event.at in shut
            for event in events
        )
        if world.plan.lock and any(event.kind is ACHIEVED for event in events):
            collected = any(
                m.errand and world.catalog.errands[m.errand].opens for m in world.floor.monsters.values()
            )
            result.locks += not (forced or collected)
            result.opened.append(
                (
                    dealt(world.catalog, world.seed, world.floor.depth, world.plan).locks[0].id,
                    not (forced or collected),
                )
            )
        result.commands, commands = result.commands + 1, commands + 1
    result.outcome, result.cause = world.outcome or "stuck", world.cause or None
    result.depth, result.turns, result.relics = world.floor.depth, world.turn, list(world.hero.relics)
    result.abilities = [slot.item for slot in world.hero.slots]
    return result


def _note_threats(result: Result, world: World, met: set[int], fighting: set[int]) -> bool:
    """Return whether any is known."""
    near = [monster for monster in threats(world) if monster.mood is not ASLEEP]
    result.threatened += bool(near)
    if not fighting and all(monster.id in met for monster in near):
        return bool(near)  # One who comes back to mind is the same fight going on, and no new one.
    if not fighting:
        result.fights.append(0)
    met.update(monster.id for monster in near)
    fighting.update(monster.id for monster in near)
    result.fights[-1] = len(fighting)
    if not near:
        fighting.clear()
    return bool(near)


def _note_events(result: Result, events: list[Event], friends: set[str]) -> None:
    for event in events:
        if event.kind is KILLED and event.whom not in friends:
            result.kills["hero" if event.who == YOU else "monsters" if event.who else "ground"] += 1
