"""The way from floor to floor: a relic if one was earned, then the pedlar, then a choice of stairs.

Each is an offer, a tuple of names that `choose` takes: a relic's, `BUY` or `WAY` before a name, or `LEAVE`.
"""

from typing import Final

from game.core.rng import stream
from game.engine.state.commands import Refused
from game.engine.state.events import YOU
from game.engine.state.vocabulary import ARRIVED, NOTHING, TOOK, WON
from game.engine.state.world import ARRIVAL, Floor, World
from game.engine.turn.belongings import has_prize, receive, spend
from game.engine.turn.knowledge import look_around
from game.engine.turn.objectives import MET, decide_objective, objective_of, standing
from game.engine.turn.relics import deal_relics, grant, suitable

BUY: Final = "buy "
WAY: Final = "way "
LEAVE: Final = "leave"
MONEY: Final = "coin"
WARES: Final = 3


def why_not_leave(world: World) -> str:
    """Return what keeps the hero from taking the stairs, if anything."""
    objective = objective_of(world)
    if objective is not None and objective.bars and standing(world) != MET:
        return f"The stairs are barred. First {objective.brief(world.catalog)}."
    last = world.floor.depth >= len(world.catalog.floors)
    return "There is no leaving without the Lodestone." if last and not has_prize(world) else ""


def descend(world: World) -> None:
    if world.hero.at != world.floor.stairs:
        raise Refused("There are no stairs here.")
    if why_not_leave(world):
        raise Refused(why_not_leave(world))
    if world.floor.depth >= len(world.catalog.floors):
        world.outcome = "won"
        world.tell(WON, world.hero.at, YOU)
        return
    decide_objective(world, True)
    earned = world.plan.offers and (objective_of(world) is None or standing(world) == MET)
    _go_on(world, [deal_relics(world, world.floor.depth) if earned else (), _wares(world), _ways(world)])


def choose(world: World, name: str) -> None:
    if name not in world.offer:
        raise Refused("That is not on offer.")
    if name.startswith(WAY):
        _go_down(world, _ways(world).index(name) if name in _ways(world) else 0)
    elif name == LEAVE:
        _go_on(world, [_ways(world)])
    elif name.startswith(BUY):
        _buy(world, name.removeprefix(BUY))
        world.offer = tuple([each for each in world.offer if each != name])
    else:
        grant(world, name)
        _go_on(world, [_wares(world), _ways(world)])


def _go_on(world: World, offers: list[tuple[str, ...]]) -> None:
    world.offer = next((offer for offer in offers if offer), ())
    if not world.offer:
        _go_down(world, 0)


def _wares(world: World) -> tuple[str, ...]:
    if not world.plan.pedlar:
        return ()
    rng = stream(world.seed, "pedlar", world.floor.depth)
    items = [item.id for item in world.catalog.items.values() if item.price]
    relics = [relic.id for relic in suitable(world)]
    rng.shuffle(items)
    rng.shuffle(relics)
    new = [relic for relic in relics if relic not in world.hero.relics]
    return (LEAVE, *[BUY + name for name in [*items[:WARES], *new[:1]]])


def price(world: World, name: str) -> int:
    """Return what the pedlar asks for an item or a relic."""
    item = world.catalog.items.get(name)
    asked: int = world.catalog.tuning.relic_price if item is None else item.price
    return asked


def may_choose(world: World, name: str) -> bool:
    return not name.startswith(BUY) or price(world, name.removeprefix(BUY)) <= world.hero.inventory.get(
        MONEY, 0
    )


def _buy(world: World, name: str) -> None:
    if not may_choose(world, BUY + name):
        raise Refused("You cannot pay for that.")
    for _ in range(price(world, name)):
        spend(world.hero, MONEY)
    if name in world.catalog.items:
        receive(world, name)
        world.tell(TOOK, world.hero.at, YOU, what=name)
    else:
        grant(world, name)


def _ways(world: World) -> tuple[str, ...]:
    plans = world.catalog.ways(world.seed, world.floor.depth + 1)
    return tuple([WAY + plan.id for plan in plans]) if len(plans) > 1 else ()


def _go_down(world: World, way: int) -> None:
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
    hero.oil = max(hero.oil, catalog.tuning.oil_least)
    for supplies in [hero.hero_class.supplies, *[catalog.relics[relic].supplies for relic in hero.relics]]:
        for item in supplies:
            receive(world, item)
    for trait in hero.traits():
        trait.on_arrive(world, hero)
    look_around(world)
    world.tell(ARRIVED, hero.at, YOU, floor.plan, amount=floor.depth)
