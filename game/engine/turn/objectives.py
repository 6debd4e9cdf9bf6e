"""Whether a floor's objective has been met, and its reward."""

from typing import Final

from game.core.geometry import Pos
from game.engine.state.catalog import Terrain
from game.engine.state.events import YOU
from game.engine.state.mechanic import Objective
from game.engine.state.vocabulary import ACHIEVED, FAILED, STANDING, TOOK
from game.engine.state.world import World
from game.engine.turn.belongings import receive
from game.engine.turn.summoning import avenge

MET: Final = 1
LOST: Final = -1


def objective_of(world: World) -> Objective | None:
    """Return the floor's objective. A scene or a user's own map has none."""
    return world.plan.objective if world.floor.plan else None


def standing(world: World) -> int:
    """Return `MET`, `LOST`, or 0 while it is undecided."""
    return world.floor.counters.get(STANDING, 0)


def task_left(world: World) -> str:
    """Return the task that taking the stairs now would leave undone, if it could still be done."""
    objective = objective_of(world)
    if objective is None or standing(world) or world.plan.last or objective.is_met(world, True):
        return ""
    return objective.brief(world.catalog)


def alarms(world: World) -> list[tuple[Terrain, list[Pos]]]:
    """Return what meeting the objective trips, with the tiles of it that have yet to go off."""
    return [each for each in world.floor.land.machines() if each[0].machine and each[0].machine.awaits_prize]


def decide_objective(world: World, leaving: bool) -> None:
    objective = objective_of(world)
    if objective is None or standing(world):
        return
    if not leaving:
        objective.tick(world)
    if world.hero.hp <= 0:
        return
    if objective.is_met(world, leaving):
        world.floor.counters[STANDING] = MET
        world.tell(ACHIEVED, world.hero.at, YOU, YOU)
        for item in world.plan.reward:
            receive(world, item)
            world.tell(TOOK, world.hero.at, YOU, what=item)
        if world.plan.reprisal and not leaving:
            avenge(world, world.plan.reprisal)
        for ground, tiles in alarms(world):
            if ground.machine is not None:
                ground.machine.on_prize(world, tiles, ground)
    elif objective.is_lost(world):
        world.floor.counters[STANDING] = LOST
        world.tell(FAILED, world.hero.at, YOU, YOU)
