"""What there is to aim, and the aims that are worth a look."""

from game.bots.travel import threats
from game.core.geometry import Pos
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Item
from game.engine.state.mechanic import Aim
from game.engine.state.world import Actor, World
from game.engine.turn.items import aim_of, can_aim
from game.engine.turn.verbs import verb_of


def usable(world: World) -> list[Item]:
    """Return the tools that are ready, the items carried that do something, and any such action."""
    verbs = [(verb_of(action), action) for action in world.catalog.actions.values()]
    return [
        held.item for verb, action in verbs if verb.edits for held in verb.kit(world, action) if held.uses
    ]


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
