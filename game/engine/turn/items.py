"""Using an item or the hero's tool: what may be aimed at, and what it costs."""

from game.core.geometry import Pos, reach
from game.engine.state.catalog import Item
from game.engine.state.commands import Refused
from game.engine.state.costs import UNKNOWN
from game.engine.state.events import YOU
from game.engine.state.land import line
from game.engine.state.mechanic import Aim, Effect
from game.engine.state.vocabulary import USED
from game.engine.state.world import RECHARGE, World
from game.engine.turn.belongings import spend
from game.engine.turn.knowledge import hidden, in_view
from game.engine.turn.placing import drop


def use_item(world: World, name: str, target: Pos | None) -> None:
    item = world.catalog.items.get(name)
    if item is None or name not in world.hero.inventory:
        raise Refused("You have none.")
    tiles = footprint(world, item, target)
    spend(world.hero, name)
    at = _apply(world, item, target, tiles)
    if item.lands:
        drop(world.floor, name, at)


def tool_of(world: World) -> Item | None:
    return world.catalog.items.get(world.hero.hero_class.tool)


def ready_tool(world: World) -> Item:
    hero, tool = world.hero, tool_of(world)
    if tool is None:
        raise Refused("You have no tool.")
    if RECHARGE in hero.status:
        raise Refused(f"The {tool.name} will be ready in {hero.status[RECHARGE]}.")
    return tool


def use_tool(world: World, target: Pos | None) -> None:
    hero, tool = world.hero, ready_tool(world)
    tiles = footprint(world, tool, target)
    hero.status[RECHARGE] = max(2, tool.recharge + hero.perk("recharge"))
    at = _apply(world, tool, target, tiles)
    for trait in hero.traits():
        trait.after_tool(world, hero, at, tiles)


def _apply(world: World, item: Item, target: Pos | None, tiles: list[Pos]) -> Pos:
    effect = _effect(item)
    at = world.hero.at if target is None or aim_of(item) is Aim.SELF else effect.landing(target, tiles)
    world.tell(USED, at, YOU, what=item.id, tiles=tuple(tiles))
    effect.apply(world, item, at, tiles)
    return at


def _effect(item: Item) -> Effect:
    if item.effect is None:
        raise Refused("It only needs carrying.")
    return item.effect


def aim_of(item: Item) -> Aim:
    return Aim.SELF if item.effect is None or item.use == "apply" else item.effect.aim()


def range_of(world: World, item: Item) -> int:
    farthest: int = _effect(item).reach
    return farthest + (world.hero.perk("range") if item.use == "tool" else 0)


def footprint(world: World, item: Item, target: Pos | None) -> list[Pos]:
    """Return the tiles that an item would act on, or refuse the aim. Aiming shows just these."""
    effect, aim, here = _effect(item), aim_of(item), world.hero.at
    if aim is Aim.SELF:
        return effect.area(world, here)
    if target is None or not world.floor.land.inside(target):
        raise Refused("Aim at a tile of the floor.")
    if reach(here, target) > range_of(world, item):
        raise Refused("That is too far.")
    if target == here and aim is not Aim.GROUND:
        raise Refused("Aim away from yourself.")
    if aim is Aim.KNOWN:
        if world.floor.known.tile(target) == UNKNOWN:
            raise Refused("You do not know that tile.")
    elif aim is not Aim.ROCK:
        _check_throw(world, aim, target)
    return effect.area(world, target)


def _check_throw(world: World, aim: Aim, target: Pos) -> None:
    land, monster = world.floor.land, world.floor.monsters.get(target)
    if monster is not None and not in_view(world, monster):  # Or aiming would find what is hidden.
        monster = None
    if (monster is None and not world.sees(target)) or (
        aim is Aim.FREE and hidden(land, target, world.hero.at)
    ):
        raise Refused("You cannot see that tile.")
    if land.kind(target).solid:
        raise Refused("That is solid.")
    if monster is None and aim is Aim.MONSTER:
        raise Refused("Aim at a monster.")
    if monster is not None and aim is Aim.FREE:
        raise Refused("Something is standing there.")


def can_aim(world: World, item: Item, target: Pos | None) -> bool:
    try:
        footprint(world, item, target)
    except Refused:
        return False
    return True


def flight(world: World, start: Pos, target: Pos) -> list[Pos]:
    """Return a missile's way to a target in view, as far as the first body."""
    tiles = line(start, target)
    struck = next((index for index, at in enumerate(tiles) if at in world), len(tiles))
    return tiles[: struck + 1]
