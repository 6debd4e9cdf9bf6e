"""A monster's mind: pick a board by mood, read the nine tiles around, and choose. It changes nothing."""

from game.boards.flood import UNREACHED
from game.boards.step import next_step
from game.core.geometry import DIRECTIONS, Pos, moved
from game.rules.events import Decision
from game.rules.minds.boards import Boards
from game.rules.minds.knacks import Deed, blow, trick
from game.rules.minds.wants import Aim, choose_aim, is_foe
from game.rules.moving import blows_to_enter
from game.rules.world import Monster, World


def decide(boards: Boards, monster: Monster) -> Decision:
    aim, deed = _think(boards, monster)
    return Decision(
        monster.id,
        monster.breed.id,
        aim.mood,
        deed.action,
        monster.at,
        deed.to,
        aim.name,
        aim.board,
        deed.tiles,
    )


def _think(boards: Boards, monster: Monster) -> tuple[Aim, Deed]:
    here = monster.at
    if monster.mood == "asleep":
        return Aim("asleep"), Deed("sleep", here)
    if monster.delay:
        return Aim(monster.mood), Deed("held", here)
    if monster.mood == "waking":
        return Aim("waking"), Deed("wake", here)
    if monster.threat:
        action = "charge" if "charges" in monster.breed.knacks else "smash"
        return Aim(monster.mood), Deed(action, monster.threat[0], monster.threat)
    world = boards.world
    aim = choose_aim(boards, monster)
    deed = trick(world, monster, aim) if monster.breed.knacks else None
    return aim, deed or _follow(world, monster, aim)


def _follow(world: World, monster: Monster, aim: Aim) -> Deed:
    here, knacks = monster.at, monster.breed.knacks
    if "flits" in knacks and (world.turn + monster.id) % knacks["flits"] == 0:
        return Deed("flit", here)
    step = next_step(aim.board, here, world) if aim.board else None
    if monster.breed.damage and (victim := _victim(world, monster, aim, step)):
        return blow(world, monster, victim)
    if aim.mood in ("looting", "hoarding", "lured", "feeding") and (deed := _arrived(world, monster, aim)):
        return deed
    if aim.board is None:
        return Deed("flit" if aim.mood == "confused" and monster.breed.pace != "still" else "rest", here)
    if step is None:
        return Deed("wait", here)
    if (
        monster.breed.pace == "still"
        or "winded" in monster.status
        or ("echoes" in knacks and world.hero.last != "step")
    ):
        return Deed("pause", here)
    return Deed("batter" if blows_to_enter(world, monster, step) else "step", step)


def _victim(world: World, monster: Monster, aim: Aim, step: Pos | None) -> Pos | None:
    """Return the tile to strike. A hunter strikes whoever stands on its lowest neighbour."""
    land, hero, gait = world.floor.land, world.hero, monster.breed.gait
    if hero.hp > 0 and land.in_reach(monster.at, hero.at, gait):
        if aim.quarry == "hero" and aim.board and aim.board.at(hero.at) <= aim.board.at(step or monster.at):
            return hero.at
        cornered = step is None and aim.mood in ("fleeing", "wary", "afraid", "aiming", "hoarding")
        out_of_breath = aim.mood == "aiming" and monster.last == "step"  # Or an archer could never be caught.
        if (cornered and not _at_goal(monster, aim)) or out_of_breath:
            return hero.at
    if aim.quarry in ("foes", "kin") or aim.mood == "lured" or monster.grudge >= 0:
        for direction in DIRECTIONS:
            other = world.floor.monsters.get(moved(monster.at, direction))
            if other and _hates(monster, aim, other) and land.in_reach(monster.at, other.at, gait):
                return other.at
    return None


def _hates(monster: Monster, aim: Aim, other: Monster) -> bool:
    if aim.quarry == "kin":
        return other.breed.side == monster.breed.side
    if aim.mood == "lured" and "marked" in other.status:
        return True
    if aim.name == "flee":
        return False
    return other.id == monster.grudge or (aim.quarry == "foes" and is_foe(monster, other))


def _at_goal(monster: Monster, aim: Aim) -> bool:
    return aim.mood == "hoarding" and aim.board is not None and aim.board.at(monster.at) == 0


def _arrived(world: World, monster: Monster, aim: Aim) -> Deed | None:
    """Return what a monster came to do, if it is there."""
    floor, here = world.floor, monster.at
    if aim.board is None or aim.board.at(here) == UNREACHED:
        return None
    if aim.mood == "hoarding":
        return Deed("stow", here) if _at_goal(monster, aim) else None
    if aim.mood == "looting":
        return Deed("take", here) if aim.board.at(here) == 0 and here in floor.items else None
    for at in sorted(floor.lures):
        if aim.board.at(at) == 0 and (at == here or floor.land.in_reach(here, at, monster.breed.gait)):
            return Deed("eat", at)
    return None
