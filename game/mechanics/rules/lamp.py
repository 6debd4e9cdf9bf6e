"""Oil: the hero's store of it, the lamp that burns it, resting, and what comes in the dark."""

from typing import ClassVar

from game.core.geometry import DIRECTIONS, Pos
from game.engine.state.catalog import Item
from game.engine.state.events import YOU
from game.engine.state.mechanic import Count, Percent, Positive
from game.engine.state.rules import Rule
from game.engine.state.vocabulary import REST, Action, EventKind
from game.engine.state.world import World
from game.engine.turn.belongings import has_prize
from game.engine.turn.harm import heal
from game.engine.turn.placing import new_pack, spawn
from game.mechanics.actions.basics import _Plain

OIL = "oil"
LOW_OIL = 100
HAUNT_DISTANCE = 8
LAMP_LOW = EventKind("lamp_low", "Your lamp gutters. Find oil, or the stairs.", "bad", halts=True)
LAMP_OUT = EventKind("lamp_out", "Your lamp goes out. Things come in the dark.", "bad", halts=True)
RESTED = EventKind("rested", "You rest on the stairs, and regain {amount} health.", "good")
HAUNTED = EventKind("haunted", "{A_who} stirs in the rock nearby.", "violet")


def oil_of(world: World) -> int:
    return world.hero.stock.get(OIL, 0)


def gain_oil(world: World, amount: int) -> None:
    world.hero.stock[OIL] = min(max(rule.most(OIL) for rule in world.rules.all), oil_of(world) + amount)


def burn_oil(world: World, amount: int) -> None:
    hero = world.hero
    before = hero.stock.get(OIL, 0)
    left = hero.stock[OIL] = max(0, before - amount)
    if (left <= LOW_OIL < before or (before and not left)) and "wick" in world.catalog.rules:
        world.tell(LAMP_LOW if left else LAMP_OUT, hero.at, YOU)


class Oil(Rule, frozen=True, kw_only=True):
    """The hero begins with `oil_start`, holds `oil_most`, and has `oil_least` on arrival."""

    oil_start: Positive
    oil_most: Positive
    oil_least: Count = 0

    def begin(self, world: World) -> None:
        world.hero.stock[OIL] = self.oil_start

    def on_arrive(self, world: World) -> None:
        world.hero.stock[OIL] = max(oil_of(world), self.oil_least)

    def on_receive(self, world: World, item: Item) -> None:
        gain_oil(world, item.gives.get(OIL, 0))

    def score(self, world: World) -> int:
        return oil_of(world) * (world.outcome == "won")

    def most(self, stock: str) -> int:
        return self.oil_most * (stock == OIL)


class Wick(Rule, frozen=True, kw_only=True):
    """The lamp burns one measure of oil a turn, and with none it lights one tile."""

    lesson = "The lamp burns oil each turn, and resting buys health with it, so every wound is paid for."

    def pass_time(self, world: World) -> None:
        if world.hero.hp > 0:
            burn_oil(world, 1)

    def light(self, world: World, radius: int) -> int:
        return radius if world.hero.stock.get(OIL) else 1


class Resting(Rule, frozen=True, kw_only=True):
    """A turn of `rest` heals `rest_heal`, at `rest_oil` a point."""

    rest_oil: Count
    rest_heal: Positive


class Rest(_Plain, frozen=True, kw_only=True):
    """Trades oil for health, at the rates of the rule `resting`."""

    def price(self, world: World) -> int:
        rates = world.catalog.rules.get("resting")
        return max(0, rates.rest_oil - world.hero.perk("thrift")) if isinstance(rates, Resting) else 0

    def refusal(self, world: World, target: Pos) -> str:
        if world.hero.hp == world.hero.max_hp:
            return "You are not hurt."
        return "Resting takes oil, and you have too little." * (oil_of(world) <= self.price(world))

    def do(self, world: World) -> Action:
        price, rates = self.price(world), world.catalog.rules.get("resting")
        most = min((oil_of(world) - 1) // max(1, price), rates.rest_heal if isinstance(rates, Resting) else 0)
        burn_oil(world, price * heal(world.hero, most))
        return REST


class Recovery(Rule, frozen=True, kw_only=True):
    """Stairs heal `recovery_first` percent of the hero, and then `recovery_fades` less with each flight.

    So an early mistake costs a floor and not the run, and wounds begin to add up once there is a build.
    """

    lesson = "The stairs give back health: much of it at first, and less with each flight."
    recovery_first: Percent
    recovery_fades: Percent = 0

    def _below(self, world: World, depth: int) -> int:
        """Return the most health that the flight down from a depth gives back."""
        share = self.recovery_first - self.recovery_fades * (depth - 1) + world.hero.perk("recover")
        return world.hero.max_hp * max(0, share) // 100

    def on_arrive(self, world: World) -> None:
        if gained := heal(world.hero, self._below(world, world.floor.depth - 1)):
            world.tell(RESTED, world.hero.at, YOU, amount=gained)

    def notes(self, world: World) -> list[str]:
        """A badly hurt hero has to weigh oil against the way down."""
        hero = world.hero
        gain = min(hero.max_hp - hero.hp, self._below(world, world.floor.depth))
        return [f"the stairs heal {gain}"] * bool(gain and hero.hp * 2 <= hero.max_hp)


class Haunting(Rule, frozen=True, kw_only=True):
    """While the hero has no oil, a `haunt` comes out of the rock every `haunt_turns`."""

    refers: ClassVar[dict[str, str]] = {"haunt": "monster"}
    haunt: str
    haunt_turns: Positive

    def end_turn(self, world: World) -> None:
        if world.turn % self.haunt_turns == 0 and not (oil_of(world) or has_prize(world)):
            _haunt(world, self.haunt)

    def endless(self) -> tuple[str, ...]:
        return (self.haunt,)


class Pursuit(Rule, frozen=True, kw_only=True):
    """Once the hero has the prize, an `alarm`, or else a `haunt`, comes every `alarm_turns`."""

    refers: ClassVar[dict[str, str]] = {"haunt": "monster", "alarm": "monster"}
    haunt: str
    alarm: str = ""
    alarm_turns: Positive

    def end_turn(self, world: World) -> None:
        if world.turn % self.alarm_turns == 0 and has_prize(world):
            _haunt(world, self.alarm or self.haunt)


def _haunt(world: World, breed: str) -> None:
    """Bring one from a different side each time."""
    floor, (x, y) = world.floor, world.hero.at
    for turn in range(len(DIRECTIONS)) if world.hero.hp > 0 else ():
        dx, dy = DIRECTIONS[(floor.next_id + turn) % len(DIRECTIONS)]
        at = x + dx * HAUNT_DISTANCE, y + dy * HAUNT_DISTANCE
        if floor.land.inside(at) and at not in world:
            haunt = spawn(floor, world.catalog.breeds[breed], at, new_pack(floor, at))
            world.tell(HAUNTED, at, haunt.label, YOU)
            return
