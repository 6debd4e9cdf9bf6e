"""Phials with no label. No forecast shows what one does, so the first of each look is a gamble."""

from typing import ClassVar

from game.core.geometry import Pos
from game.core.rng import stream
from game.engine.state.catalog import Item
from game.engine.state.events import YOU
from game.engine.state.mechanic import Aim, Effect, Percent
from game.engine.state.route import Route
from game.engine.state.rules import Rule
from game.engine.state.vocabulary import EventKind
from game.engine.state.world import World
from game.engine.turn.harm import heal
from game.mechanics.living.memory import follow_on
from game.mechanics.monsters.healing import HEALED

IDENTIFIED = EventKind("identified", "So {a_whom} is {a_thing}. {rule}", "cyan")


class Unlabelled(Effect, frozen=True, kw_only=True):
    """Acts as the item that the rule `phials` has dealt to it, and is that item from then on."""

    gamble: ClassVar[bool] = True

    def aim(self) -> Aim:
        return Aim.GROUND

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        return [*(route.start for route in routes), world.hero.at]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        rule = world.catalog.rules.get(Phials.type_name())
        inside = rule.dealt(world).get(item.id) if isinstance(rule, Phials) else None
        if inside and world.offstage is None:
            world.hero.counters[f"tried {item.id}"] = 1
            world.tell(IDENTIFIED, at, YOU, item.id, inside)
            follow_on(world, inside, at)


class Phials(Rule, frozen=True, kw_only=True):
    """Each run deals the `draughts` among the items whose effect is `unlabelled`."""

    refers: ClassVar[dict[str, str]] = {"draughts": "item with an effect"}
    lesson = "A phial's look stands for one thing all run. Throw it to find out: at them, or at your feet."
    draughts: tuple[str, ...]

    def dealt(self, world: World) -> dict[str, str]:
        looks = sorted(
            name for name, item in world.catalog.items.items() if isinstance(item.effect, Unlabelled)
        )
        deck = list(self.draughts)
        stream(world.seed, "phials").shuffle(deck)
        return dict(zip(looks, deck * len(looks), strict=False))

    def known_as(self, world: World, item: str) -> str:
        return self.dealt(world).get(item, item) if f"tried {item}" in world.hero.counters else item

    def on_arrive(self, world: World) -> None:
        self.end_turn(world)

    def end_turn(self, world: World) -> None:
        """Those that have been tried are called what they are, wherever they lie."""
        if world.offstage is not None:
            return
        floor, carried = world.floor, world.hero.inventory
        for look in dict.fromkeys([*carried, *floor.items.values()]):
            if (inside := self.known_as(world, look)) == look:
                continue
            if look in carried:
                carried[inside] = carried.get(inside, 0) + carried.pop(look)
            floor.items = {at: inside if name == look else name for at, name in floor.items.items()}
            floor.noted = {at: inside if name == look else name for at, name in floor.noted.items()}


class Salve(Effect, frozen=True, kw_only=True):
    """Gives everyone within `radius` back `power` percent of their greatest health."""

    power: Percent

    def aim(self) -> Aim:
        return Aim.GROUND

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        return [world.hero.at]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        for actor in filter(None, map(world.actor_at, tiles)):
            if gained := heal(actor, actor.max_hp * self.power // 100):
                world.tell(HEALED, actor.at, whom=actor.label, amount=gained)
