"""Playing a rehearsal out with the plainest moves, to see what a position will cost."""

from typing import Final

from game.boards.flee import flee_board
from game.boards.step import next_step
from game.core.geometry import DIRECTIONS, heading, reach
from game.engine.foresight.forecast import damage_taken
from game.engine.state.commands import WAIT, Command
from game.engine.state.costs import HANDS, RASH
from game.engine.state.vocabulary import ASLEEP
from game.engine.state.world import Actor, World
from game.engine.turn.advance import advance
from game.engine.turn.belongings import supply
from game.engine.turn.harm import is_mortal, monster_damage
from game.engine.turn.noticing import is_oblivious
from game.engine.turn.verbs import price_of
from game.engine.turn.weapons import blows_to_kill, reaches

TURNS: Final = 16
STALK: Final = 6  # Steps.
DEATH: Final = 200.0


def play_on(before: World, world: World, most: float = DEATH) -> float:
    """Play `world` on, and return what has been lost since `before`, in health.

    Monsters that are still about at the end count for what it would take to kill them. It stops early once
    more than `most` is lost, for a caller who already knows a cheaper way.
    """
    shot_at = False
    slow = any(foe.sheet.pace == "slow" and is_mortal(world, foe) for foe in _foes(world))
    for _ in range(TURNS * 2 if slow else TURNS):
        foes = _foes(world)
        live = any(is_mortal(world, foe) or reach(foe.at, world.hero.at) < 4 for foe in foes)
        if before.hero.hp - world.hero.hp > most or world.outcome or not (live or easy_kills(world)):
            break
        shot_at = damage_taken(advance(world, _plain_move(world, foes, shot_at))) > 0 or shot_at
    hero = world.hero
    cost = float(before.hero.hp - hero.hp) + (supply(before)[1] - supply(world)[1]) / max(
        3, price_of(world, "rest")
    )
    cost += _health_of_followers(before) - _health_of_followers(world)
    if world.outcome == "died":
        cost += DEATH - (world.turn - before.turn)
    for foe in _foes(world):
        blows = min(6, blows_to_kill(world, foe)) or 6 * foe.hp / foe.max_hp + 6 * bool(foe.breed.becomes)
        shaken_off = world.floor.land.steps_from(hero.at).at(foe.at) > world.rules.hold > 0
        if is_mortal(world, foe):
            cost += monster_damage(world, foe, hero) * blows * (0.5 if shaken_off else 1.0)
    for monster in _put_off(world):
        cost += 0.3 * monster_damage(world, monster, hero) * min(6, blows_to_kill(world, monster))
    return cost


def _put_off(world: World) -> list[Actor]:
    """Return the fighters near by whom an ability keeps from noticing the hero. They will be back."""
    offstage, hero = world.offstage or frozenset(), world.hero
    near = [m for m in world.floor.monsters.values() if m.sheet.damage and reach(m.at, hero.at) <= STALK]
    near = [m for m in near if m.id not in offstage and m.is_enemy_of(hero)] if hero.slots else []
    return [m for m in near if is_oblivious(world, m) and not world.floor.land.kind(m.at).indoors]


def easy_kills(world: World) -> list[Actor]:
    """Return those of them whom one blow would kill, and so wake nobody."""
    steps = world.floor.land.steps_from(world.hero.at)
    return [m for m in _put_off(world) if blows_to_kill(world, m) == 1 and steps.at(m.at) <= STALK]


def _health_of_followers(world: World) -> float:
    side: str = world.hero.sheet.side
    return sum([m.hp * 0.3 + 3.0 for m in world.floor.monsters.values() if m.sheet.side == side], 0.0)


def _foes(world: World) -> list[Actor]:
    offstage, side, packs = world.offstage or frozenset(), world.hero.sheet.side, world.floor.packs
    foes: list[Actor] = []
    for monster in world.floor.monsters.values():
        idle = monster.mood is ASLEEP or monster.is_worker()
        if monster.id not in offstage and monster.sheet.side != side and not idle:
            awaits = monster.mood.roams or monster.sheet.pace == "still"
            if packs[monster.pack].target is not None and (
                not awaits or reach(monster.at, world.hero.at) == 1
            ):
                foes.append(monster)
    return foes


def _plain_move(world: World, foes: list[Actor], shot_at: bool) -> Command:
    """Strike whoever is most urgent; back away from what cannot be hurt; go for an archer; or else wait."""
    here, best, choice = world.hero.at, 0.0, WAIT
    prey = easy_kills(world)
    if any(reach(foe.at, here) <= 2 for foe in (*foes, *prey)):
        for way in DIRECTIONS:
            for victim in [each for each in reaches(world, way)[:1] if not each.is_worker()]:
                blows = blows_to_kill(world, victim) if foes or victim in prey else 0
                urgency = (1 + victim.sheet.damage) / blows if blows else 0.0
                if urgency > best:
                    best, choice = urgency, Command("move", way)
    near = [foe for foe in foes if reach(foe.at, here) <= 2] if choice is WAIT else []
    if any(foe.sheet.damage and not blows_to_kill(world, foe) for foe in near):
        return _retreat(world, near)
    archers = [foe.at for foe in foes if foe.last.shape == "line" or foe.mood.board == "range"]
    wanted = [each.at for each in prey] or archers[: int(shot_at)]
    if choice is WAIT and wanted:
        land = world.floor.land
        step = next_step(land.board(HANDS, tuple([(at, 0) for at in wanted])), here, world)
        if step is not None and not land.kind(step).avoided:
            return Command("move", heading(here, step))
    return choice


def _retreat(world: World, foes: list[Actor]) -> Command:
    land, here = world.floor.land, world.hero.at
    threats = tuple([(foe.at, 0) for foe in foes])
    if min([land.steps_from(here).at(foe.at) for foe in foes]) > 2:
        return WAIT
    ground = land.burdened(HANDS, tuple([(foe.at, 30) for foe in foes]))
    board = land.kept(("retreat", threats), lambda: flee_board(land.board(RASH + HANDS, threats), ground))
    step = next_step(board, here, world)
    return WAIT if step is None or land.kind(step).avoided else Command("move", heading(here, step))


def plain_move(world: World) -> Command:
    return _plain_move(world, _foes(world), True)
