"""What there is to aim, and the aims that are worth a look."""

from game.bots.travel import threats
from game.core.geometry import Pos, reach
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Item
from game.engine.state.commands import Command
from game.engine.state.mechanic import Aim
from game.engine.state.world import Actor, World
from game.engine.turn.items import aim_of, can_aim
from game.engine.turn.verbs import command_for, verb_of


def usable(world: World) -> list[Item]:
    """Return the tools that are ready, the items carried that do something, and any such action."""
    verbs = [(verb_of(action), action) for action in world.catalog.actions.values()]
    return [
        held.item for verb, action in verbs if verb.edits for held in verb.kit(world, action) if held.uses
    ]


def try_out(world: World, enemies: list[Actor]) -> Command | None:
    """Return a throw of something untried into a knot of enemies, too far off for it to do the hero harm."""
    here = world.hero.at
    knots = [m.at for m in enemies if sum(reach(m.at, other.at) <= 1 for other in enemies) > 1]
    untried = [item for item in usable(world) if item.effect and item.effect.gamble]
    throws = (
        command_for(i, at) for i in untried for at in knots if reach(at, here) > 3 and can_aim(world, i, at)
    )
    return next(throws, None)


def likely_aims(world: World, item: Item, known: list[Actor], outlook: Outlook) -> list[Pos]:
    """Return the aims that a bot tries, the most obvious first."""
    if item.effect is None or aim_of(item) is Aim.SELF:
        return [world.hero.at] if can_aim(world, item, None) else []
    foes = [m for m in dict.fromkeys([*threats(world, known), *known]) if m.is_enemy_of(world.hero)]
    routes = [outlook.routes[monster.id] for monster in foes if monster.id in outlook.routes]
    aims: dict[frozenset[Pos] | Pos, Pos] = {}
    for at in item.effect.suggest(world, routes):
        if at not in aims.values() and can_aim(world, item, at):
            # A shot at one monster that would hit another is that other's aim.
            tiles = item.effect.area(world, at)
            if item.effect.landing(at, tiles) == at:
                aims.setdefault(frozenset(tiles) or at, at)
    return list(aims.values())
