"""The hero's actions, as a kind of mechanic. The rules, the keys, bots and the solver all ask it."""

from typing import ClassVar, NamedTuple, cast

from game.core.geometry import Pos
from game.engine.state.catalog import Item
from game.engine.state.commands import Command
from game.engine.state.mechanic import Aim, Effect
from game.engine.state.rules import Listing
from game.engine.state.vocabulary import USE, Action
from game.engine.state.world import World
from game.engine.turn.items import aim_of, all_aims, apply_at, footprint


class Held(NamedTuple):
    """Something that an action aims, as it stands now."""

    item: Item
    uses: int = 1
    note: str = ""  # Its state, for the sidebar.
    refusal: str = ""  # Why it has no use left.
    wait: int = 0  # Turns until it has one again, if time alone will do.
    level: int = 0  # Of honing.


class Verb(Effect, frozen=True, kw_only=True):
    """An action. Most need only what any effect does: `apply`, and perhaps `aim` and `refusal`."""

    takes_turn: ClassVar[bool] = True
    edits: ClassVar[bool] = True  # It is a move in a fight, which bots weigh as they do a tool.
    flies = False

    def aim(self) -> Aim:
        return Aim.SELF

    def perform(self, world: World, action: Item, command: Command) -> Action:
        """Do it, or raise `Refused` with the world untouched. Return what kind of act it turned out to be."""
        apply_at(world, action, command.at, footprint(world, action, command.at))
        return USE

    def kit(self, world: World, action: Item) -> list[Held]:
        """Return what it aims: itself, or else the things that it uses."""
        return [Held(action)]

    def commands(self, world: World, action: Item) -> list[Command]:
        """Return each command with this verb that would be accepted now."""
        commands, shared = list[Command](), dict[tuple[Aim, int], list[Pos]]()
        for item in [held.item for held in self.kit(world, action) if held.uses]:
            like, aimed = command_for(item, None), aim_of(item) is not Aim.SELF
            verb, what = like.verb, like.what
            commands += [Command(verb, at, what) if aimed else like for at in all_aims(world, item, shared)]
        return commands

    def menu(self, world: World) -> dict[str, Listing]:
        """Return each `what` that its key asks the player to choose from, if it asks."""
        return {}

    def price(self, world: World) -> int:
        """Return what one unit of it takes from the hero's stock."""
        return 0


def verb_of(action: Item) -> Verb:
    return cast(Verb, action.effect)


def command_for(item: Item, at: Pos | None) -> Command:
    at = None if aim_of(item) is Aim.SELF else at
    if item.use == "action":
        return Command(item.id, at)
    return (
        Command("use", at, item.id)
        if item.use != "tool"
        else Command("tool", at, item.id * bool(item.charges))
    )


def price_of(world: World, verb: str) -> int:
    action = world.catalog.actions.get(verb)
    return verb_of(action).price(world) if action else 0


def is_allowed(world: World, verb: str) -> bool:
    action = world.catalog.actions.get(verb)
    return bool(action and verb_of(action).commands(world, action))


def tools(world: World) -> list[Held]:
    """Return the hero's tool, or its abilities in the order of their slots."""
    action = world.catalog.actions.get("tool")
    return verb_of(action).kit(world, action) if action else []


def all_commands(world: World) -> list[Command]:
    """Return every command that would be accepted now, each aim included."""
    actions = [] if world.outcome else list(world.catalog.actions.values())
    actions = [action for action in actions if (action.id == "choose") == bool(world.offer)]
    return [command for action in actions for command in verb_of(action).commands(world, action)]
