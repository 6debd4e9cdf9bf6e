"""Cravings: monsters that rush to something without looking where they tread, and fight over it."""

from typing import ClassVar, Literal

from game.boards.flood import UNREACHED, Board
from game.engine.state.boards import Boards
from game.engine.state.costs import RASH
from game.engine.state.events import Plan, Urge
from game.engine.state.mechanic import Cost, Desire, Positive, Trait
from game.engine.state.vocabulary import Action, Mood
from game.engine.state.world import Actor, Token, World
from game.mechanics.monsters.hunting import can_be_fooled

DEVOUR = Action("devour", "is busy with it", planted=True)
APPETITE = 4  # The turns of a token that are used up by each turn spent on it.


class Craving(Mood):
    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        """It strikes whoever has got there first."""
        return other.id == actor.grudge or bool(board and board.at(other.at) == 0 and board.at(actor.at))

    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        there = board and board.at(actor.at) == 0 and actor.at in world.floor.tokens
        return Plan(DEVOUR, actor.at, deed=_devour) if there else None


def _devour(world: World, actor: Actor, plan: Plan) -> None:
    """A mark is rubbed out at once."""
    token = world.floor.tokens.pop(plan.to)
    effect = world.catalog.items[token.item].effect
    if token.turns > APPETITE and not (effect and effect.toll()):
        world.floor.tokens[plan.to] = Token(token.item, token.turns - APPETITE)


def _craving(name: str, what: str) -> Mood:
    reason = f"It rushes to the {what} without looking where it treads, and will fight for it."
    leads = f"steps to the {what}, hazards counted as floor"
    return Craving(name, "cyan", reason, board=what, leads=leads, brawls=True)


_CRAVINGS = {
    "bait": _craving("hungry", "meat"),
    "gold": _craving("greedy", "gold"),
    "marks": _craving("meddling", "chalk"),
    "remains": _craving("ravenous", "remains"),
}


class Crave(Desire, frozen=True, kw_only=True):
    """Rushes to any token that `draws` it within `nose` steps, blind to hazards, and fights over it."""

    draws: Literal["bait", "gold", "marks", "remains"]
    nose: Cost = 16

    def needs(self) -> str:
        return self.draws

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        goals = boards.goals(self.draws)
        if not can_be_fooled(boards.world, actor):
            return None
        floor = boards.world.floor
        goals = tuple(goal for goal in goals if goal[0] in floor.tokens)  # One may be gone this turn.
        board = floor.land.board(RASH + actor.breed.gait, goals, self.nose) if goals else None
        return Urge(_CRAVINGS[self.draws], board) if board and board.at(actor.at) != UNREACHED else None


class Leave(Trait, frozen=True, kw_only=True):
    """Leaves the token of an `item` where it dies, for `turns`."""

    on_heroes = False
    refers: ClassVar[dict[str, str]] = {"item": "item"}
    item: str
    turns: Positive

    def on_death(self, world: World, actor: Actor) -> None:
        world.floor.tokens[actor.at] = Token(self.item, self.turns)
