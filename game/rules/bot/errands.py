"""What a bot does with no fight on: explore, fetch, and leave."""

from game.rules.belongings import GEAR, replaced_by
from game.rules.events import Command
from game.rules.travel import explore_goals, may_leave, toward
from game.rules.world import World

# Worst first. The bot fights by looking one move ahead, which suits some weapons better than others.
GEAR_ORDER = (
    *("maul", "rapier", "knife", "sword", "flail", "spear", "axe"),
    *("shirt", "coat", "hide", "cloak", "spikes", "mail"),
)
BOON_ORDER = (
    *("thick_hide", "keen_edge", "vigour", "second_wind", "briar_skin"),
    *("opportunist", "toymaker", "forager", "firm_stance"),
)


def choose_boon(world: World) -> Command:
    ranked = sorted(
        world.offer, key=lambda name: BOON_ORDER.index(name) if name in BOON_ORDER else len(BOON_ORDER)
    )
    return Command("choose", what=ranked[0])


def is_upgrade(world: World, name: str) -> bool:
    use, worn = world.catalog.items[name].use, replaced_by(world, name)
    return (
        use in GEAR
        and name in GEAR_ORDER
        and worn in GEAR_ORDER
        and GEAR_ORDER.index(name) > GEAR_ORDER.index(worn)
    )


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
