"""Using what is carried, and a tool that recharges with time."""

from game.core.geometry import Pos
from game.engine.state.catalog import Item
from game.engine.state.commands import Command, Refused
from game.engine.state.vocabulary import USE, Action
from game.engine.state.world import World
from game.engine.turn.belongings import spend
from game.engine.turn.items import apply_at, footprint
from game.engine.turn.placing import drop
from game.engine.turn.verbs import Held, Verb

RECHARGE = "recharge"  # The timer of the hero's tool.


class Use(Verb, frozen=True, kw_only=True):
    """Throws or applies an item from the inventory."""

    def perform(self, world: World, action: Item, command: Command) -> Action:
        if command.what not in world.hero.inventory:
            raise Refused("You have none.")
        item = world.catalog.items[command.what]
        tiles = footprint(world, item, command.at)
        spend(world.hero, item.id)
        at = apply_at(world, item, command.at, tiles)
        if item.lands:
            drop(world.floor, item.id, at)
        return USE

    def kit(self, world: World, action: Item) -> list[Held]:
        items = world.catalog.items
        return [
            Held(items[name], count)
            for name, count in sorted(world.hero.inventory.items())
            if items[name].effect
        ]


class Tool(Verb, frozen=True, kw_only=True):
    """Uses the hero's tool, which is ready again after its `recharge`."""

    def perform(self, world: World, action: Item, command: Command) -> Action:
        kit = [held for held in self.kit(world, action) if command.what in ("", held.item.id)]
        if not kit or not kit[0].uses:
            raise Refused(kit[0].refusal if kit else f"You have no {'such ' * bool(command.what)}tool.")
        tool, hero = kit[0].item, world.hero
        tiles: list[Pos] = footprint(world, tool, command.at)
        self.pay(world, tool)
        at = apply_at(world, tool, command.at, tiles)
        for trait in hero.traits():
            trait.after_tool(world, hero, tool, at, tiles)
        return USE

    def pay(self, world: World, tool: Item) -> None:
        world.hero.status[RECHARGE] = max(2, tool.recharge + world.hero.perk("recharge"))

    def kit(self, world: World, action: Item) -> list[Held]:
        if not (tool := world.catalog.items.get(world.hero.hero_class.tool)):
            return []
        if turns := world.hero.status.get(RECHARGE):
            return [Held(tool, 0, f"in {turns}", f"The {tool.name} will be ready in {turns}.", turns)]
        return [Held(tool, 1, "ready")]
