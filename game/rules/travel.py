"""The hero's own boards, over remembered ground only: explore, and travel to a tile."""

from collections.abc import Sequence

import numpy as np

from game.boards.flood import UNREACHED, Board, flood
from game.boards.step import next_step
from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, heading, reach
from game.rules.belongings import GEAR, has_lodestone
from game.rules.events import Command
from game.rules.land import UNKNOWN, Goals, positions
from game.rules.sight import bears_lodestone, known_monsters
from game.rules.weapons import reaches
from game.rules.world import Monster, World

HAZARD_COST = 60  # The hero will go much farther round a trap than a monster would.
ITEM_PULL = 6  # An item in sight comes before unseen ground that is up to this much nearer.
THREAT_RANGE = 12


def travel_board(world: World, goals: Goals) -> Board:
    """Monsters are no cost here: one that came in and out of sight would send the hero to and fro."""
    known = world.floor.known

    def make() -> Board:
        return flood(known.burdened("hands", (), known.mask("damage") * np.uint8(HAZARD_COST)), dict(goals))

    return known.kept(("travel", goals), make)


def unfound(world: World) -> int:
    """Return how many items on this floor the hero has yet to see. It is shown, to spare an empty search."""
    carried = sum(len(monster.carrying) for monster in world.floor.monsters.values())
    return len(world.floor.items) - len(world.floor.noted) + carried


def may_leave(world: World) -> bool:
    return stairs_known(world) and (world.floor.depth < len(world.catalog.floors) or has_lodestone(world))


def explore_goals(world: World) -> Goals:
    """Return the things worth fetching, and the edge of the unknown for as long as it hides anything."""
    floor, kinds, here = world.floor, world.catalog.items, world.hero.at
    wanted = [at for at, name in sorted(floor.noted.items()) if kinds[name].use not in GEAR and at != here]
    wanted = [at for at in wanted if not floor.known.kind(at).damage or kinds[floor.noted[at]].use == "quest"]
    wanted += [monster.at for monster in floor.monsters.values() if bears_lodestone(world, monster)]
    goals = tuple((at, 0) for at in wanted)
    if not unfound(world) and may_leave(world):
        from_stairs = travel_board(world, ((floor.stairs, 0),))
        if all(from_stairs.at(at) != UNREACHED for at in (here, *wanted)):
            return goals
    unknown = floor.known.tiles == UNKNOWN
    edge = np.zeros_like(unknown)
    edge[1:-1, 1:-1] = unknown[:-2, 1:-1] | unknown[2:, 1:-1] | unknown[1:-1, :-2] | unknown[1:-1, 2:]
    return (*((at, ITEM_PULL) for at in positions(edge & (floor.known.costs("hands") != 0))), *goals)


def stairs_known(world: World) -> bool:
    return world.floor.known.tile(world.floor.stairs) == tile.STAIRS


def toward(world: World, goals: Goals, known: Sequence[Monster] = ()) -> Command | None:
    """Return the move toward the nearest goal, round `known` if it can, or None on arrival or with no way."""
    board, here = travel_board(world, goals), world.hero.at
    step = next_step(board, here, {monster.at for monster in known}) or next_step(board, here)
    return None if step is None else Command("move", heading(here, step))


def close_with(world: World, monsters: list[Monster]) -> Command | None:
    """Strike the weakest that the weapon reaches, or else walk at the nearest."""
    blows = [
        (victim.hp, way) for way in DIRECTIONS for victim in reaches(world, way)[:1] if victim in monsters
    ]
    if blows:
        return Command("move", min(blows)[1])
    return toward(world, tuple((monster.at, 0) for monster in monsters)) if monsters else None


def threats(world: World, known: list[Monster] | None = None) -> list[Monster]:
    """Return the known monsters that are awake, would do harm, and have a way to do it."""
    return [m for m in (known_monsters(world) if known is None else known) if _threatens(world, m)]


def _threatens(world: World, monster: Monster) -> bool:
    breed, here, known = monster.breed, world.hero.at, world.floor.known
    if bears_lodestone(world, monster):
        return world.sees(monster.at)
    if monster.mood in ("asleep", "fleeing") or not {"hunt", "flank", "range", "ambush", "guard"} & set(
        breed.wants
    ):
        return False
    distance = reach(monster.at, here)
    if breed.pace == "still" or ("guard" in breed.wants and monster.mood in ("guarding", "homing")):
        return distance <= 2
    if distance <= max(breed.knacks.get("shoots", 1), breed.knacks.get("pulls", 1)) and world.sees(
        monster.at
    ):
        return True
    return known.board(breed.gait, ((here, 0),), THREAT_RANGE).at(monster.at) != UNREACHED
