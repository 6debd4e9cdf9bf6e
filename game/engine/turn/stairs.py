"""The way from floor to floor: whatever each rule offers on the stairs, and then the way down."""

from game.core.wording import counted
from game.engine.state.catalog import Catalog, Item
from game.engine.state.commands import Refused
from game.engine.state.events import YOU
from game.engine.state.rules import Listing, Offer, Rule
from game.engine.state.vocabulary import ARRIVED, NOTHING, WON
from game.engine.state.world import ARRIVAL, Floor, World
from game.engine.turn.belongings import has_prize, receive
from game.engine.turn.knowledge import look_around
from game.engine.turn.objectives import MET, decide_objective, objective_of, standing


def prize_of(catalog: Catalog) -> str:
    """Return the name of what a run is for."""
    quests: list[Item] = [item for item in catalog.items.values() if item.use == "quest"]
    return quests[0].name if quests else "prize"


def why_not_leave(world: World) -> str:
    """Return what keeps the hero from taking the stairs, if anything."""
    objective = objective_of(world)
    if objective is not None and objective.bars and standing(world) != MET:
        return f"The stairs are barred. First {objective.brief(world.catalog)}."
    for name, turns in world.floor.status.items():
        if name in world.catalog.statuses and world.catalog.statuses[name].bars:
            return f"The stairs are barred for {counted(turns, 'more turn')}."
    last = world.floor.depth >= len(world.catalog.floors)
    return (
        f"There is no leaving without the {prize_of(world.catalog)}." if last and not has_prize(world) else ""
    )


def descend(world: World) -> None:
    if world.floor.depth >= len(world.catalog.floors):
        world.outcome = "won"
        world.tell(WON, world.hero.at, YOU)
        return
    decide_objective(world, True)
    go_on(world, None)


def go_on(world: World, after: Rule | None) -> None:
    """Make the next offer that is due on the stairs. With none left, go down."""
    rules = world.rules.all
    for rule in rules if after is None else rules[rules.index(after) + 1 :]:
        world.offer = rule.on_the_stairs(world)
        if world.offer:
            return
    go_down(world, 0)


def offer_named(catalog: Catalog, name: str) -> Offer:
    """Return the offer that a command or a file means."""
    kind, _, thing = name.partition(" ")
    return (
        Offer(kind, thing)
        if any(kind in rule.kinds for rule in catalog.rules.values() if kind)
        else Offer("", name)
    )


def maker_of(world: World, offer: Offer) -> Rule:
    makers = [rule for rule in world.rules.all if offer.kind in rule.kinds]
    if not makers:  # A mod has dropped the rule since the run was saved.
        raise Refused("That is not on offer.")
    return makers[0]


def listing_of(world: World, offer: Offer) -> Listing:
    return maker_of(world, offer).listing(world, offer)


def go_down(world: World, way: int) -> None:
    world.offer = ()
    for trait in world.hero.traits():
        trait.on_descend(world, world.hero)
    arrive(world, world.catalog.build_floor(world.catalog, world.seed, world.floor.depth + 1, way))


def arrive(world: World, floor: Floor) -> None:
    hero, catalog = world.hero, world.catalog
    world.floor = floor
    if floor.plan:
        floor.counters[ARRIVAL] = world.turn
    hero.at, hero.trail, hero.heading, hero.last, hero.status = floor.start, [], (0, 0), NOTHING, {}
    for rule in world.rules.all:
        rule.on_arrive(world)
    for supplies in [hero.hero_class.supplies, *[catalog.relics[relic].supplies for relic in hero.relics]]:
        for item in supplies:
            receive(world, item)
    for trait in hero.traits():
        trait.on_arrive(world, hero)
    look_around(world)
    world.tell(ARRIVED, hero.at, YOU, floor.plan, amount=floor.depth)
