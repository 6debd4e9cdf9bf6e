"""Abilities in slots: their charges, how new ones are found, and how one is honed."""

from functools import cache
from typing import ClassVar, Literal

from msgspec.structs import replace

from game.core.rng import stream
from game.core.wording import capital
from game.engine.state.catalog import Catalog, Item
from game.engine.state.commands import Command, Refused
from game.engine.state.events import YOU
from game.engine.state.mechanic import Count, Positive, Trait
from game.engine.state.rules import Listing, Offer, Rule
from game.engine.state.vocabulary import TOOK, USE, Action, EventKind
from game.engine.state.world import Actor, Slot, World
from game.engine.turn.belongings import receive
from game.engine.turn.relics import grant, suitable
from game.engine.turn.verbs import Held, Verb
from game.mechanics.actions.using import Tool
from game.mechanics.rules.lamp import burn_oil, oil_of
from game.mechanics.rules.stairs import relic_listing

LAST_LEVEL = 3
USUAL_CHARGES = 2  # For a tool that was written to recharge with time.
OFFERED = 2  # New abilities in a satchel, or relics in a reliquary.

FILLED = EventKind("refilled", "You give the {thing} a charge, for {amount} oil.")
HONED = EventKind("honed", "The {thing} is honed. {rule}", "good")
LEARNT = EventKind("learnt", "You take up the {thing}. {rule}", "good")
REKINDLED = EventKind("rekindled", "The {thing} regains a charge.", "violet")


@cache
def ability(catalog: Catalog, name: str, level: int) -> Item:
    """Each level of honing is a charge, a tile of reach, and a quarter longer."""
    item = catalog.items[name]
    effect = item.effect and replace(
        item.effect, reach=item.effect.reach + level, turns=item.effect.turns * (4 + level) // 4
    )
    return replace(item, charges=(item.charges or USUAL_CHARGES) + level, effect=effect)


def _most(world: World, slot: Slot) -> int:
    return ability(world.catalog, slot.item, slot.level).charges


def _change(world: World, old: Slot, new: Slot) -> None:
    world.hero.slots = tuple(new if slot is old else slot for slot in world.hero.slots)


def _charge(world: World, slot: Slot, more: int) -> None:
    _change(world, slot, slot._replace(charges=min(_most(world, slot), slot.charges + more)))


def _slot_of(world: World, name: str) -> Slot:
    for slot in world.hero.slots:
        if slot.item == name:
            return slot
    raise Refused("You have no such ability.")


class Invoke(Tool, frozen=True, kw_only=True):
    """Uses a charge of the ability that the command names, or else of the first."""

    def pay(self, world: World, tool: Item) -> None:
        _charge(world, _slot_of(world, tool.id), -1)

    def kit(self, world: World, action: Item) -> list[Held]:
        kit = []
        for name, charges, level in world.hero.slots:
            item = ability(world.catalog, name, level)
            kit.append(
                Held(item, charges, f"{charges}/{item.charges}", f"The {item.name} has no charge.", 0, level)
            )
        return kit


class Fill(Verb, frozen=True, kw_only=True):
    """Gives an ability one charge, for `oil`, and `rise` more for each that it has had on this floor."""

    edits: ClassVar[bool] = False
    oil: Positive
    rise: Count = 0  # Without it, the best ability would be the answer to every fight.

    def price(self, world: World) -> int:
        return self.oil + world.hero.perk("refill")

    def _price(self, world: World, slot: Slot) -> int:
        return max(1, self.price(world)) + self.rise * world.floor.counters.get(f"filled {slot.item}", 0)

    def menu(self, world: World) -> dict[str, Listing]:
        listings = {}
        for slot in world.hero.slots:
            item, price = ability(world.catalog, slot.item, slot.level), self._price(world, slot)
            why = f"The {item.name} is full." if slot.charges >= item.charges else ""
            why = why or f"That takes {price} oil, and you have too little." * (price > oil_of(world))
            aside = f"{slot.charges} of {item.charges}; one more is {price} oil"
            listings[slot.item] = Listing(capital(item.name), item.rule, aside, refusal=why)
        return listings

    def commands(self, world: World, action: Item) -> list[Command]:
        return [Command(action.id, what=name) for name, each in self.menu(world).items() if not each.refusal]

    def perform(self, world: World, action: Item, command: Command) -> Action:
        slot = _slot_of(world, command.what)
        if why := self.menu(world)[slot.item].refusal:
            raise Refused(why)
        burn_oil(world, price := self._price(world, slot))
        _charge(world, slot, 1)
        counters, name = world.floor.counters, f"filled {slot.item}"
        counters[name] = counters.get(name, 0) + 1
        world.tell(FILLED, world.hero.at, YOU, what=slot.item, amount=price)
        return USE


class Slots(Rule, frozen=True, kw_only=True):
    """The hero has `slots` for abilities, and so many `regain` a charge on the stairs, the emptiest first.

    A `satchel` offers new ones, a `whetstone` honing, and a `reliquary` relics. A `coffer` gives each
    ability a charge, and offers honing, a relic or a `keepsake`. What was last honed sits out the next one.
    """

    refers: ClassVar[dict[str, str]] = dict.fromkeys(
        ("satchel", "whetstone", "reliquary", "coffer", "keepsake"), "item"
    )
    kinds: ClassVar[tuple[str, ...]] = ("learn", "drop", "hone", "relic", "keep", "pass")
    lesson = "Nothing comes back by waiting. Oil buys health or charges, and the stairs give a few charges."
    slots: Positive = 3
    regain: Count = 3
    satchel: str
    whetstone: str
    reliquary: str
    coffer: str
    keepsake: str

    def begin(self, world: World) -> None:
        kind = world.hero.hero_class
        names = [name for name in (kind.tool, *kind.kit) if name]
        world.hero.slots = tuple(Slot(name, ability(world.catalog, name, 0).charges) for name in names)

    def on_arrive(self, world: World) -> None:
        spent = [slot for slot in world.hero.slots if slot.charges < _most(world, slot)]
        for slot in sorted(spent, key=lambda each: each.charges)[
            : max(0, self.regain + world.hero.perk("regain"))
        ]:
            _charge(world, slot, 1)

    def _prizes(self) -> tuple[str, ...]:
        return self.satchel, self.whetstone, self.reliquary, self.coffer

    def on_receive(self, world: World, item: Item) -> None:
        for slot in world.hero.slots if item.id == self.coffer else ():  # Its alarm is about to need them.
            _charge(world, slot, 1)
        if item.id in self._prizes():
            counters = world.hero.counters
            counters[f"unopened {item.id}"] = counters.get(f"unopened {item.id}", 0) + 1

    def end_turn(self, world: World) -> None:
        """A forecast opens nothing, since the player has yet to choose."""
        counters = world.hero.counters
        if not counters or world.offstage is not None or world.offer or world.hero.hp <= 0:
            return
        for name in self._prizes():
            if left := counters.pop(f"unopened {name}", 0):
                counters |= {f"unopened {name}": left - 1} if left > 1 else {}
                counters["opened"] = counters.get("opened", 0) + 1
                world.offer = self._contents(world, name)
                return

    def _contents(self, world: World, name: str) -> tuple[Offer, ...]:
        hero, items = world.hero, world.catalog.items
        rng = stream(world.seed, name, world.floor.depth * 100 + hero.counters["opened"] * world.practice)
        if name == self.satchel:
            deck = [item for item in items.values() if item.use == "tool" and item.weight]
            rng.shuffle(deck)
            held = {slot.item for slot in hero.slots}
            new = {item.family: item.id for item in deck if not {item.id, item.honed} & held}
            return *(Offer("learn", each) for each in list(new.values())[:OFFERED]), Offer("pass")
        hones = [Offer("hone", slot.item) for slot in hero.slots if slot.level < LAST_LEVEL]
        relics = [relic.id for relic in suitable(world) if relic.id not in hero.relics]
        rng.shuffle(relics)
        if name == self.whetstone and hones:
            return tuple(hones)
        if name == self.reliquary and relics:
            return tuple(Offer("relic", each) for each in relics[:OFFERED])
        # Or the first three coffers would finish the build, and every later fight would have one answer.
        fresh = [offer for offer in hones if not hero.counters.pop(f"honed {offer.thing}", 0)]
        gifts = relics[: 1 + len(hones) - len(fresh)]
        return *fresh, *(Offer("relic", each) for each in gifts), Offer("keep", self.keepsake)

    def title(self, world: World) -> str:
        titles = {"learn": "In the satchel: take one", "drop": "Your hands are full: leave one"}
        return titles.get(world.offer[0].kind, "Choose one")

    def listing(self, world: World, offer: Offer) -> Listing:
        if offer.kind == "pass":
            return Listing("Leave them")
        if offer.kind == "relic":
            return relic_listing(world, offer.thing)
        item = world.catalog.items[offer.thing]
        if offer.kind in ("keep", "learn"):
            return Listing(capital(item.name), item.rule, item.family)
        level = next((slot.level for slot in world.hero.slots if slot.item == item.id), 0)
        if offer.kind == "drop":
            return Listing(f"Leave the {item.name}", item.rule, f"+{level}" * bool(level))
        last = world.catalog.items.get(item.honed)
        change = f"At +{LAST_LEVEL}, {last.name}: {last.rule}" if last else ""
        gains = "It holds one more charge, is refilled, reaches farther and lasts longer."
        return Listing(f"Hone the {item.name} to +{level + 1}", gains, item.family, change)

    def choose(self, world: World, offer: Offer) -> None:
        hero, name, world.offer = world.hero, offer.thing, ()
        if offer.kind == "relic":
            grant(world, name)
        elif offer.kind == "keep":
            receive(world, name)
            world.tell(TOOK, hero.at, YOU, what=name)
        elif offer.kind == "drop":  # The newest takes its place, so that the others keep their keys.
            left, newest, hero.slots = _slot_of(world, name), hero.slots[-1], hero.slots[:-1]
            _change(world, left, newest)
        elif offer.kind == "hone":
            slot = _slot_of(world, name)
            level = slot.level + 1
            name = (level == LAST_LEVEL and world.catalog.items[name].honed) or name
            _change(world, slot, Slot(name, ability(world.catalog, name, level).charges, level))
            hero.counters |= {f"honed {name}": 1} if level < LAST_LEVEL else {}
            world.tell(HONED, hero.at, YOU, what=name)
        elif offer.kind == "learn":
            hero.slots += (Slot(name, ability(world.catalog, name, 0).charges),)
            world.tell(LEARNT, hero.at, YOU, what=name)
            if len(hero.slots) > self.slots:
                world.offer = tuple(Offer("drop", slot.item) for slot in hero.slots)
        self.end_turn(world)  # A hero who begins deep has several to open, and loses no turn between them.


class Rekindle(Trait, frozen=True, kw_only=True):
    """Each `every` deaths of a kind give a charge to the emptiest ability of a `family`.

    The kinds are a kill by the "ground", a "murder" by another monster, the death of one that is "bolting",
    and the hero's killing one "unawares".
    """

    on_monsters = False
    family: str
    when: Literal["ground", "murder", "bolting", "unawares"]
    every: Positive = 2

    def on_any_death(self, world: World, hero: Actor, victim: Actor, by: Actor | None) -> None:
        kinds = {
            "ground": by is None,
            "murder": by is not None and by is not hero,
            "bolting": victim.mood.flees and victim.mood.wild,
            "unawares": by is hero and not victim.mood.wary,
        }
        slots = [slot for slot in world.hero.slots if world.catalog.items[slot.item].family == self.family]
        if not (kinds[self.when] and victim.breed.damage and slots):
            return
        name = f"rekindle {self.family} {self.when}"
        hero.counters[name] = (hero.counters.get(name, 0) + 1) % self.every
        if not hero.counters[name]:
            slot = min(slots, key=lambda each: each.charges)
            _charge(world, slot, 1)
            world.tell(REKINDLED, hero.at, YOU, what=slot.item)
