"""The traits that crown a family of relics."""

from typing import ClassVar

from game.core.geometry import DIRECTIONS
from game.engine.state.mechanic import Positive, Trait
from game.engine.state.vocabulary import ASLEEP, WAIT_TURN
from game.engine.state.world import Actor, World
from game.engine.turn.harm import hurt
from game.engine.turn.noticing import by_id
from game.engine.turn.weapons import beside, land_blow, makes_way
from game.mechanics.items.effects import afflict


class _Mastery(Trait, frozen=True, kw_only=True):
    on_monsters = False


class Contagion(_Mastery, frozen=True, kw_only=True):
    """A monster with a `status` gives what is left of it to each enemy of the hero that it steps beside."""

    refers: ClassVar[dict[str, str]] = {"status": "status"}
    status: str

    def on_any_move(self, world: World, hero: Actor, mover: Actor) -> None:
        if turns := mover.status.get(self.status):
            for other in filter(None, (beside(world, mover.at, way) for way in DIRECTIONS)):
                if self.status not in other.status and other.is_enemy_of(hero):
                    afflict(world, other, self.status, turns)


class Throttle(_Mastery, frozen=True, kw_only=True):
    """An enemy that ends a turn held takes `amount`, as if from the ground."""

    amount: Positive

    def after_action(self, world: World, actor: Actor) -> None:
        for monster in by_id(world):
            if monster.delay and monster.mood is not ASLEEP and monster.is_enemy_of(actor):
                hurt(world, monster, self.amount, "snare")


class Riposte(_Mastery, frozen=True, kw_only=True):
    """A hero who waits strikes a hunter that steps up, before it can strike, once in `every` turns."""

    every: Positive

    def on_any_move(self, world: World, hero: Actor, mover: Actor) -> None:
        if hero.last is not WAIT_TURN or self.type_name() in hero.status or not mover.mood.hunts:
            return
        if world.floor.land.in_reach(hero.at, mover.at) and not makes_way(world, mover):
            hero.status[self.type_name()] = self.every
            land_blow(world, mover)

    def notes(self, hero: Actor) -> list[str]:
        turns = hero.status.get(self.type_name())
        return [f"strike first in {turns}"] if turns else []
