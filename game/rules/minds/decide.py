"""A monster's mind: pick a board by mood, read the nine tiles around, and choose. It changes nothing."""

from game.boards.flood import UNREACHED
from game.boards.step import next_step
from game.core.geometry import DIRECTIONS, Pos, moved
from game.rules.events import Decision
from game.rules.minds.boards import Boards
from game.rules.minds.knacks import Deed, blow, trick
from game.rules.minds.wants import Urge, choose_urge, is_foe
from game.rules.moving import blows_to_enter
from game.rules.world import Monster, World


def decide(boards: Boards, monster: Monster) -> Decision:
    urge, deed = _think(boards, monster)
    return Decision(
        monster.id,
        monster.breed.id,
        urge.mood,
        deed.action,
        monster.at,
        deed.to,
        urge.name,
        urge.board,
        deed.tiles,
    )


def _think(boards: Boards, monster: Monster) -> tuple[Urge, Deed]:
    here = monster.at
    if monster.mood == "asleep":
        return Urge("asleep"), Deed("sleep", here)
    if monster.delay:
        return Urge(monster.mood), Deed("held", here)
    if monster.mood == "waking":
        return Urge("waking"), Deed("wake", here)
    if monster.threat:
        action = "charge" if "charges" in monster.breed.knacks else "smash"
        return Urge(monster.mood), Deed(action, monster.threat[0], monster.threat)
    world = boards.world
    urge = choose_urge(boards, monster)
    deed = trick(world, monster, urge) if monster.breed.knacks else None
    return urge, deed or _follow(world, monster, urge)


def _follow(world: World, monster: Monster, urge: Urge) -> Deed:
    here, knacks = monster.at, monster.breed.knacks
    if "flits" in knacks and (world.turn + monster.id) % knacks["flits"] == 0:
        return Deed("flit", here)
    step = next_step(urge.board, here, world) if urge.board else None
    if monster.breed.damage and (victim := _victim(world, monster, urge, step)):
        return blow(world, monster, victim)
    if urge.mood in ("looting", "hoarding", "lured", "feeding") and (deed := _arrived(world, monster, urge)):
        return deed
    if urge.board is None:
        return Deed("flit" if urge.mood == "confused" and monster.breed.pace != "still" else "rest", here)
    if step is None:
        return Deed("wait", here)
    if (
        monster.breed.pace == "still"
        or "winded" in monster.status
        or ("echoes" in knacks and world.hero.last != "step")
    ):
        return Deed("pause", here)
    return Deed("batter" if blows_to_enter(world, monster, step) else "step", step)


def _victim(world: World, monster: Monster, urge: Urge, step: Pos | None) -> Pos | None:
    """Return the tile to strike. A hunter strikes whoever stands on its lowest neighbour."""
    land, hero, gait = world.floor.land, world.hero, monster.breed.gait
    if hero.hp > 0 and land.in_reach(monster.at, hero.at, gait):
        if urge.quarry == "hero" and _in_the_way(urge, monster.at, step, hero.at):
            return hero.at
        cornered = step is None and urge.mood in ("fleeing", "wary", "afraid", "aiming", "hoarding")
        # Or an archer could never be caught.
        out_of_breath = urge.mood == "aiming" and monster.last == "step"
        if (cornered and not _at_goal(monster, urge)) or out_of_breath:
            return hero.at
    if urge.quarry in ("foes", "kin") or urge.mood == "lured" or monster.grudge >= 0:
        for direction in DIRECTIONS:
            other = world.floor.monsters.get(moved(monster.at, direction))
            if other and _hates(monster, urge, other) and land.in_reach(monster.at, other.at, gait):
                return other.at
    return None


def _in_the_way(urge: Urge, here: Pos, step: Pos | None, hero: Pos) -> bool:
    board = urge.board
    if board is None:
        return False
    if urge.mood != "lured":
        return board.at(hero) <= board.at(step or here)
    # The lured have no quarrel with the hero, unless there is no way as good as through.
    lowest = board.at(here) - board.ground.cost(here)
    return board.at(hero) <= lowest and (step is None or board.at(step) > lowest)


def _hates(monster: Monster, urge: Urge, other: Monster) -> bool:
    if urge.quarry == "kin":
        return other.breed.side == monster.breed.side
    if urge.mood == "lured" and "musky" in other.status:
        return True
    if urge.name == "flee":
        return False
    return other.id == monster.grudge or (urge.quarry == "foes" and is_foe(monster, other))


def _at_goal(monster: Monster, urge: Urge) -> bool:
    return urge.mood == "hoarding" and urge.board is not None and urge.board.at(monster.at) == 0


def _arrived(world: World, monster: Monster, urge: Urge) -> Deed | None:
    """Return what a monster came to do, if it is there."""
    floor, here = world.floor, monster.at
    if urge.board is None or urge.board.at(here) == UNREACHED:
        return None
    if urge.mood == "hoarding":
        return Deed("stow", here) if _at_goal(monster, urge) else None
    if urge.mood == "looting":
        return Deed("take", here) if urge.board.at(here) == 0 and here in floor.items else None
    for at in sorted(floor.lures):
        if urge.board.at(at) == 0 and (at == here or floor.land.in_reach(here, at, monster.breed.gait)):
            return Deed("eat", at)
    return None
