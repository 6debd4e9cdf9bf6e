"""The hero's own boards, over remembered ground only: explore, and travel to a tile."""

from collections.abc import Sequence

import numpy as np

from game.boards.flood import UNREACHED, Board, flood
from game.boards.step import next_step
from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, heading, reach
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import WAIT, Command
from game.engine.state.costs import HANDS, UNKNOWN
from game.engine.state.land import Goals, Land, positions
from game.engine.state.vocabulary import ASLEEP
from game.engine.state.world import Actor, World
from game.engine.turn.belongings import GEAR, has_prize
from game.engine.turn.knowledge import bears_prize, known_monsters
from game.engine.turn.objectives import alarms, objective_of, standing
from game.engine.turn.stairs import why_not_leave
from game.engine.turn.weapons import reaches

HAZARD_COST = 60  # The hero will go much farther round a trap than a monster would.
ITEM_PULL = 6  # An item in sight comes before unseen ground that is up to this much nearer.
CLOSE_BEHIND = 2
FAR_OFF = 14  # Steps. Guards who hunt from farther off than this leave time to move on.
SLOW_STEPS = 7  # A slow monster that is this far off leaves time for a few turns of anything.
STALLED_TURNS = 6  # One that will neither move nor strike for this long is stuck behind something.


def travel_board(world: World, goals: Goals) -> Board:
    """Monsters are no cost: one that came in and out of sight would send the hero to and fro."""
    return safe_board(world.floor.known, goals)


def safe_board(known: Land, goals: Goals) -> Board:
    def make() -> Board:
        hazards = positions(known.mask("avoided") & (known.tiles != UNKNOWN))
        return flood(known.burdened(HANDS, tuple((at, HAZARD_COST) for at in hazards)), dict(goals))

    return known.kept(("travel", goals), make)


def may_leave(world: World) -> bool:
    return stairs_known(world) and not why_not_leave(world)


def explore_goals(world: World) -> Goals:
    """Return the things worth fetching, and the edge of the unknown for as long as it hides anything."""
    floor, kinds, here = world.floor, world.catalog.items, world.hero.at
    if has_prize(world) and may_leave(world):
        return ()
    wanted = [at for at, name in sorted(floor.noted.items()) if kinds[name].use not in GEAR and at != here]
    wanted = [
        at for at in wanted if not floor.known.kind(at).dangerous or kinds[floor.noted[at]].use == "quest"
    ]
    if alarms(world) and not (stairs_known(world) or floor.land.kind(here).indoors):
        wanted = [at for at in wanted if floor.noted[at] not in world.plan.hoard[:1]]  # The way out is first.
    wanted += [monster.at for monster in floor.monsters.values() if bears_prize(world, monster)]
    goals = tuple((at, 0) for at in wanted)
    if any(rule.is_all_found(world) for rule in world.rules.all) and may_leave(world):
        from_stairs = travel_board(world, ((floor.stairs, 0),))
        if all(from_stairs.at(at) != UNREACHED for at in (here, *wanted)):
            return goals
    unknown = floor.known.tiles == UNKNOWN
    edge = np.zeros_like(unknown)
    edge[1:-1, 1:-1] = unknown[:-2, 1:-1] | unknown[2:, 1:-1] | unknown[1:-1, :-2] | unknown[1:-1, 2:]
    edge &= (floor.known.costs(HANDS) != 0) & ~(floor.known.mask("hazard") | floor.known.mask("deliberate"))
    return (*((at, ITEM_PULL) for at in positions(edge)), *goals)


def task_goals(world: World) -> Goals:
    """Return the known places where there is something to be done for the floor's objective."""
    objective = objective_of(world)
    places = objective.goals(world) if objective and not standing(world) else []
    return tuple((at, 0) for at in places if world.floor.known.tile(at) != UNKNOWN)


def should_linger(world: World) -> bool:
    objective = objective_of(world)
    return bool(objective and not standing(world) and objective.is_worth_waiting_for(world))


def escort_goals(world: World) -> Goals:
    """Return where a companion who is under way has got to, unless the hero is close behind."""
    steps = world.floor.land.steps_from(world.hero.at)
    return tuple(goal for goal in task_goals(world) if steps.at(goal[0]) > CLOSE_BEHIND)


def stairs_known(world: World) -> bool:
    return world.floor.known.tile(world.floor.stairs) == tile.STAIRS


def toward(world: World, goals: Goals, known: Sequence[Actor] = ()) -> Command | None:
    """Return the move toward the nearest goal, round `known` if it can, or None on arrival or with no way."""
    board, here = travel_board(world, goals), world.hero.at
    best = next_step(board, here)
    step = next_step(board, here, {monster.at for monster in known})
    if step is None or (best and board.at(step) > board.at(best) + HAZARD_COST // 2):
        step = best
    return None if step is None else Command("move", heading(here, step))


def strike_weakest(world: World, monsters: Sequence[Actor]) -> Command | None:
    blows = [
        (victim.hp, way) for way in DIRECTIONS for victim in reaches(world, way)[:1] if victim in monsters
    ]
    return Command("move", min(blows)[1]) if blows else None


def close_with(world: World, monsters: Sequence[Actor]) -> Command | None:
    """Strike the weakest that the weapon reaches, or else walk at the nearest."""
    if not monsters:
        return None
    return strike_weakest(world, monsters) or toward(world, tuple((monster.at, 0) for monster in monsters))


def threats(world: World, known: list[Actor] | None = None) -> list[Actor]:
    """Return the known monsters that are awake, would do harm, and have a way to do it."""
    return [m for m in (known_monsters(world) if known is None else known) if _threatens(world, m)]


def pressing(world: World, known: list[Actor]) -> list[Actor]:
    """Return the threats that are too near for exploring or resting. A stalker is always on its way."""
    near, here = threats(world, known), world.hero.at
    steps = world.floor.land.steps_from(here)
    wild = [m for m in known if m.mood.wild and m.breed.damage and m.is_enemy_of(world.hero)]
    near += [m for m in wild if m not in near]  # It will soon come to its senses.
    near = [m for m in near if not m.errand or steps.at(m.at) <= FAR_OFF or m.mood.wild]
    near = [m for m in near if m.breed.pace != "slow" or reach(m.at, here) < 4 or steps.at(m.at) < SLOW_STEPS]
    routes = Outlook(world, WAIT, known, STALLED_TURNS).routes if near else {}
    return [m for m in near if routes[m.id].tiles or routes[m.id].fate or reach(m.at, here) <= 2 or m.delay]


def _threatens(world: World, monster: Actor) -> bool:
    breed, here = monster.breed, world.hero.at
    if bears_prize(world, monster) and world.sees(monster.at):
        return True
    hostile = [desire for desire in breed.desires if desire.hostile]
    unaware = world.floor.packs[monster.pack].target is None
    if unaware and (monster.errand or not world.rules.sees_behind):
        return False
    if monster.mood is ASLEEP or monster.mood.flees or monster.mood.tame or not hostile:
        return False
    distance = reach(monster.at, here)
    if breed.pace == "still":
        return distance <= 1
    if monster.mood.roams and all(desire.leashed for desire in hostile):
        return distance <= 2
    if distance <= max((ability.reach() for ability in breed.abilities), default=1) and world.sees(
        monster.at
    ):
        return True
    return not (unaware or monster.mood.roams)
