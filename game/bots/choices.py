"""Every command that the rules would accept, and the aims that are worth a look."""

from collections.abc import Iterator

from game.bots.travel import threats
from game.core.geometry import DIRECTIONS, Pos
from game.engine.foresight.forecast import rehearsal
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Item
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.mechanic import Aim
from game.engine.state.world import RECHARGE, Actor, World
from game.engine.turn.advance import advance
from game.engine.turn.items import aim_of, can_aim, range_of, tool_of
from game.engine.turn.stairs import may_choose, why_not_leave


def command_for(item: Item, at: Pos | None) -> Command:
    at = None if aim_of(item) is Aim.SELF else at
    return Command("tool", at) if item.use == "tool" else Command("use", at, item.id)


def usable(world: World) -> list[Item]:
    """Return the tool if it is ready, and the items carried that do something."""
    tool, items = tool_of(world), world.catalog.items
    ready = [tool] if tool and RECHARGE not in world.hero.status else []
    return ready + [items[name] for name in sorted(world.hero.inventory) if items[name].effect]


def all_commands(world: World) -> list[Command]:
    if world.outcome or world.offer:
        return (
            []
            if world.outcome
            else [Command("choose", what=relic) for relic in world.offer if may_choose(world, relic)]
        )
    plain = [
        *(Command("move", way) for way in DIRECTIONS),
        Command("rest"),
        Command("take"),
        Command("close"),
    ]
    commands = [WAIT, *(command for command in plain if _is_accepted(world, command))]
    if world.hero.at == world.floor.stairs and not why_not_leave(world):
        commands.append(Command("descend"))
    return commands + [command_for(item, at) for item in usable(world) for at in all_aims(world, item)]


def _is_accepted(world: World, command: Command) -> bool:
    try:
        advance(rehearsal(world, []), command)
    except Refused:
        return False
    return True


def all_aims(world: World, item: Item) -> Iterator[Pos]:
    (x, y), far = world.hero.at, 0 if aim_of(item) is Aim.SELF else range_of(world, item)
    tiles = ((x + dx, y + dy) for dy in range(-far, far + 1) for dx in range(-far, far + 1))
    return (at for at in tiles if can_aim(world, item, at))


def likely_aims(world: World, item: Item, known: list[Actor], outlook: Outlook) -> list[Pos]:
    """Return the aims that a bot tries, the most obvious first."""
    if item.effect is None or aim_of(item) is Aim.SELF:
        return [world.hero.at] if can_aim(world, item, None) else []
    foes = [
        m for m in dict.fromkeys([*threats(world, known), *known]) if m.breed.side != world.hero.breed.side
    ]
    routes = [outlook.routes[monster.id] for monster in foes if monster.id in outlook.routes]
    aims: dict[frozenset[Pos] | Pos, Pos] = {}
    for at in item.effect.suggest(world, routes):
        if at not in aims.values() and can_aim(world, item, at):
            # A shot at one monster that would hit another is that other's aim.
            tiles = item.effect.area(world, at)
            if item.effect.landing(at, tiles) == at:
                aims.setdefault(frozenset(tiles) or at, at)
    return list(aims.values())
