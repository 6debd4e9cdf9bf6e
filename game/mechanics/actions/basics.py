"""The actions that change no board: walking, waiting, doors, gear, the stairs and what is offered there."""

from typing import ClassVar

from game.core.geometry import DIRECTIONS, Pos, moved
from game.core.terrain import DOOR, OPEN_DOOR
from game.engine.state.catalog import Item
from game.engine.state.commands import Command, Refused
from game.engine.state.events import YOU
from game.engine.state.vocabulary import EQUIPPED, NOTHING, TAKE, WAIT_TURN, Action, EventKind
from game.engine.state.world import World
from game.engine.turn.belongings import GEAR, equip, gather
from game.engine.turn.placing import reshape
from game.engine.turn.stairs import descend, listing_of, maker_of, offer_named, why_not_leave
from game.engine.turn.verbs import Verb
from game.engine.turn.walking import can_go, go

CLOSE = Action("close", "closes a door")
CLOSED = EventKind("closed", "You close the door.", "dim")


class _Plain(Verb, frozen=True, kw_only=True):
    """It is done where the hero stands, and is not announced as the use of something is."""

    edits: ClassVar[bool] = False

    def perform(self, world: World, action: Item, command: Command) -> Action:
        if why := self.refusal(world, world.hero.at):
            raise Refused(why)
        return self.do(world)

    def commands(self, world: World, action: Item) -> list[Command]:
        return [] if self.refusal(world, world.hero.at) else [Command(action.id)]

    def do(self, world: World) -> Action:
        raise NotImplementedError


class Move(_Plain, frozen=True, kw_only=True):
    """Steps in a direction, or strikes whoever is in reach that way."""

    def perform(self, world: World, action: Item, command: Command) -> Action:
        if command.at is None or command.at not in DIRECTIONS:
            raise Refused("A move is one step, in one of the eight directions.")
        return go(world, command.at)

    def commands(self, world: World, action: Item) -> list[Command]:
        return [Command(action.id, way) for way in DIRECTIONS if can_go(world, way)]


class Wait(_Plain, frozen=True, kw_only=True):
    """Lets a turn pass."""

    def perform(self, world: World, action: Item, command: Command) -> Action:
        return WAIT_TURN


class Take(_Plain, frozen=True, kw_only=True):
    """Takes up the gear underfoot, and leaves what it replaces."""

    def refusal(self, world: World, target: Pos) -> str:
        name = world.floor.items.get(target)
        if name is None:
            return "There is nothing here to take."
        return "You have one just like it." * (name in (world.hero.weapon, world.hero.armour))

    def do(self, world: World) -> Action:
        here, items = world.hero.at, world.floor.items
        if world.catalog.items[name := items[here]].use in GEAR:
            items[here] = equip(world, name)
            world.tell(EQUIPPED, here, YOU, what=name)
        else:
            gather(world)
        return TAKE


def _open_doors(world: World) -> list[Pos]:
    beside = (moved(world.hero.at, way) for way in DIRECTIONS)
    return [at for at in beside if world.floor.land.tile(at) == OPEN_DOOR]


def _clear(world: World, doors: list[Pos]) -> list[Pos]:
    return [at for at in doors if at not in world and at not in world.floor.items]


class Close(_Plain, frozen=True, kw_only=True):
    """Closes the doors beside the hero."""

    def refusal(self, world: World, target: Pos) -> str:
        if not (doors := _open_doors(world)):
            return "There is no open door beside you."
        return "" if _clear(world, doors) else "Something is in the doorway."

    def do(self, world: World) -> Action:
        doors = _clear(world, _open_doors(world))
        reshape(world.floor, dict.fromkeys(doors, DOOR))
        world.tell(CLOSED, doors[0], YOU)
        return CLOSE


class Descend(_Plain, frozen=True, kw_only=True):
    """Takes the stairs."""

    takes_turn = False

    def refusal(self, world: World, target: Pos) -> str:
        return why_not_leave(world) if target == world.floor.stairs else "There are no stairs here."

    def do(self, world: World) -> Action:
        descend(world)
        return NOTHING


class Choose(_Plain, frozen=True, kw_only=True):
    """Takes one of the things on offer."""

    takes_turn = False

    def perform(self, world: World, action: Item, command: Command) -> Action:
        offer = offer_named(world.catalog, command.what)
        if why := listing_of(world, offer).refusal if offer in world.offer else "That is not on offer.":
            raise Refused(why)
        maker_of(world, offer).choose(world, offer)
        return NOTHING

    def commands(self, world: World, action: Item) -> list[Command]:
        return [
            Command(action.id, what=each.name) for each in world.offer if not listing_of(world, each).refusal
        ]
