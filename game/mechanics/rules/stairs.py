"""What is offered on the stairs: a relic if one was earned, the pedlar's wares, and a choice of ways down."""

from collections import Counter
from typing import ClassVar

from game.core.rng import stream
from game.core.wording import capital, listed, plural, with_article
from game.engine.state.catalog import Catalog, FloorPlan
from game.engine.state.events import YOU
from game.engine.state.mechanic import Count
from game.engine.state.rules import Listing, Offer, Rule
from game.engine.state.vocabulary import TOOK
from game.engine.state.works import dealt
from game.engine.state.world import World
from game.engine.turn.belongings import receive, spend
from game.engine.turn.objectives import MET, objective_of, standing
from game.engine.turn.relics import deal_relics, grant, mastery_of, relics_of, suitable
from game.engine.turn.stairs import go_down, go_on

MONEY = "coin"
WARES = 3
_MAPS = {"rooms": "rooms", "maze": "a maze", "cave": "a cave"}


def relic_listing(world: World, name: str) -> Listing:
    relic = world.catalog.relics[name]
    if (mastery := mastery_of(world, relic.family) if relic.family else None) is None:
        return Listing(relic.name, relic.rule, relic.family)
    towards = f"{relic.family}, {relics_of(world, relic.family) + 1} of {mastery.mastery} for {mastery.name}"
    return Listing(relic.name, relic.rule, towards, f"{mastery.name}: {mastery.rule}")


class Relics(Rule, frozen=True, kw_only=True):
    """On leaving a floor that `offers`, with any objective met, the hero chooses one of three relics."""

    kinds: ClassVar[tuple[str, ...]] = ("",)

    def on_the_stairs(self, world: World) -> tuple[Offer, ...]:
        earned = world.plan.offers and (objective_of(world) is None or standing(world) == MET)
        return tuple(Offer("", name) for name in deal_relics(world, world.floor.depth)) if earned else ()

    def title(self, world: World) -> str:
        return "On the stairs: choose one"

    def listing(self, world: World, offer: Offer) -> Listing:
        return relic_listing(world, offer.thing)

    def choose(self, world: World, offer: Offer) -> None:
        grant(world, offer.thing)
        go_on(world, self)


class Purse(Rule, frozen=True, kw_only=True):
    """Each coin that the hero has scores 10."""

    def score(self, world: World) -> int:
        return 10 * world.hero.inventory.get(MONEY, 0)


class Pedlar(Rule, frozen=True, kw_only=True):
    """After a floor with a `market`, he sells three items at their `price`, and a relic for `relic_price`."""

    kinds: ClassVar[tuple[str, ...]] = ("buy", "leave")
    relic_price: Count = 0

    def on_the_stairs(self, world: World) -> tuple[Offer, ...]:
        if not world.plan.market:
            return ()
        rng = stream(world.seed, "pedlar", world.floor.depth)
        items = [item.id for item in world.catalog.items.values() if item.price]
        relics = [relic.id for relic in suitable(world)]
        rng.shuffle(items)
        rng.shuffle(relics)
        new = [relic for relic in relics if relic not in world.hero.relics]
        return Offer("leave"), *(Offer("buy", name) for name in [*items[:WARES], *new[:1]])

    def title(self, world: World) -> str:
        return f"The pedlar. You have {world.hero.inventory.get(MONEY, 0)} to spend"

    def listing(self, world: World, offer: Offer) -> Listing:
        if offer.kind == "leave":
            return Listing("Go on down")
        item = world.catalog.items.get(offer.thing)
        ware = Listing(capital(item.name), item.rule) if item else relic_listing(world, offer.thing)
        price = item.price if item else self.relic_price
        too_dear = price > world.hero.inventory.get(MONEY, 0)
        return ware._replace(price=price, refusal="You cannot pay for that." * too_dear)

    def choose(self, world: World, offer: Offer) -> None:
        if offer.kind == "leave":
            go_on(world, self)
            return
        for _ in range(self.listing(world, offer).price):
            spend(world.hero, MONEY)
        world.offer = tuple(each for each in world.offer if each != offer)
        if offer.thing in world.catalog.items:
            receive(world, offer.thing)
            world.tell(TOOK, world.hero.at, YOU, what=offer.thing)
        else:
            grant(world, offer.thing)


class Ways(Rule, frozen=True, kw_only=True):
    """The hero chooses between the two floors of the next depth. With `may_stay`, it can back out."""

    kinds: ClassVar[tuple[str, ...]] = ("way", "stay")
    may_stay: bool = False

    def on_the_stairs(self, world: World) -> tuple[Offer, ...]:
        plans = world.catalog.ways(world.seed, world.floor.depth + 1)
        if len(plans) < 2:
            return ()
        # Coming back to the stairs would bring their relic and their wares a second time.
        free = self.may_stay and not (world.plan.offers or world.plan.market)
        return *(Offer("way", plan.id) for plan in plans), *[Offer("stay")] * free

    def title(self, world: World) -> str:
        return "Two stairs lead down"

    def listing(self, world: World, offer: Offer) -> Listing:
        if offer.kind == "stay":
            return Listing("Stay on this floor", declines=True)
        catalog, plan = world.catalog, world.catalog.plans[offer.thing]
        deal = dealt(catalog, world.seed, world.floor.depth + 1, plan)
        if deal.locks:
            doors = [catalog.terrain[catalog.tiles[lock.door]] for lock in deal.locks]
            nested = "".join(f" Its key is behind {with_article(door.name)}." for door in doors[1:])
            works = [each.name for each in deal.works if each.dealt and not each.alarm]
            alarms = [catalog.terrain[catalog.tiles[name]] for name in deal.alarm_sites()]
            return Listing(
                plan.name,
                f"{capital(doors[0].name)}: {doors[0].rule}{nested}",
                f"{_MAPS[plan.generator]}, with {listed(works)}",
                "".join(f"Its alarm is the {alarm.name}: {alarm.rule}" for alarm in alarms[:1]),
            )
        task = f" To earn it, {plan.objective.brief(catalog)}." if plan.objective else ""
        task += " That brings a reprisal." * bool(plan.reprisal)
        place = f"{_MAPS[plan.generator]}, with {plan.danger}"
        return Listing(plan.name, f"The prize is {_prize(catalog, plan)}.{task}", place)

    def choose(self, world: World, offer: Offer) -> None:
        if offer.kind == "stay":
            world.offer = ()
            return
        ways = [plan.id for plan in world.catalog.ways(world.seed, world.floor.depth + 1)]
        go_down(world, ways.index(offer.thing) if offer.thing in ways else 0)


def _prize(catalog: Catalog, plan: FloorPlan) -> str:
    counts = Counter(catalog.items[name].name for name in plan.reward)
    things = [f"{n} {plural(name)}" if n > 1 else with_article(name) for name, n in counts.items()]
    return listed(["a relic"] * plan.offers + things)
