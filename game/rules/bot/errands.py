"""What a bot does with no fight on: explore, fetch, and leave."""

from game.core.geometry import heading
from game.rules.belongings import GEAR
from game.rules.events import Command
from game.rules.land import Goals
from game.rules.travel import explore_goals, may_leave, step_down, travel_board
from game.rules.world import Monster, World

# Worst first. The bot fights by looking one move ahead, which suits some weapons better than others.
GEAR_ORDER = (
    *("maul", "rapier", "knife", "sword", "flail", "spear", "axe"),
    *("shirt", "coat", "hide", "cloak", "spikes", "mail"),
)
BOON_ORDER = ("hide", "edge", "vigour", "hunger", "briar", "opportunist", "toymaker", "forager", "stance")


def choose_boon(world: World) -> Command:
    ranked = sorted(
        world.offer, key=lambda name: BOON_ORDER.index(name) if name in BOON_ORDER else len(BOON_ORDER)
    )
    return Command("choose", what=ranked[0])


def is_upgrade(world: World, name: str) -> bool:
    use, hero = world.catalog.items[name].use, world.hero
    worn = hero.weapon if use == "weapon" else hero.armour
    return (
        use in GEAR
        and name in GEAR_ORDER
        and worn in GEAR_ORDER
        and GEAR_ORDER.index(name) > GEAR_ORDER.index(worn)
    )


def toward(world: World, goals: Goals) -> Command | None:
    return step_down(world, travel_board(world, goals))


def close_with(world: World, monsters: list[Monster]) -> Command | None:
    """Strike the weakest in reach, or else walk at the nearest."""
    here = world.hero.at
    beside = [monster for monster in monsters if world.floor.land.in_reach(here, monster.at)]
    if beside:
        return Command("move", heading(here, min(beside, key=lambda monster: monster.hp).at))
    return toward(world, tuple((monster.at, 0) for monster in monsters)) if monsters else None


def leave(world: World) -> Command | None:
    if not may_leave(world):
        return None
    stairs = world.floor.stairs
    return Command("descend") if world.hero.at == stairs else toward(world, ((stairs, 0),))


def explore(world: World) -> Command | None:
    floor = world.floor
    if is_upgrade(world, floor.noted.get(world.hero.at, world.hero.weapon)):
        return Command("take")
    gear = tuple((at, 0) for at, name in sorted(floor.noted.items()) if is_upgrade(world, name))
    return toward(world, explore_goals(world) + gear)
