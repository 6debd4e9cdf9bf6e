"""What the keys to fight, explore, take the stairs and rest would do: a command, or `Refused` with why not.

The play screen and `game.Run.auto` both come here.
"""

from game.boards.flood import UNREACHED
from game.boards.step import next_step
from game.bots.travel import (
    close_with,
    escort_goals,
    explore_goals,
    pressing,
    safe_board,
    should_linger,
    stairs_known,
    strike_weakest,
    task_goals,
    threats,
    toward,
    travel_board,
)
from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.core.terrain import WALL
from game.engine.foresight.forecast import Forecast, forecast
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.costs import UNKNOWN
from game.engine.state.events import Event
from game.engine.state.land import Goals
from game.engine.state.vocabulary import ASLEEP, HURT
from game.engine.state.world import Actor, World
from game.engine.turn.errands import keys
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.moving import ignores
from game.engine.turn.noticing import is_oblivious, minds_the_hero
from game.engine.turn.stairs import why_not_leave
from game.engine.turn.weapons import makes_way, reaches

WORTH_WAITING = 15  # Turns.
LONGEST_DETOUR = 24  # Steps. Past this, whether to go round a guard is for the player to decide.


class Unwise(Refused):
    """The rules would allow it, but it is not to be done without thought."""


class AtPeace(Refused):
    """Nobody is after the hero."""


class InTheWay(Refused):
    """A monster stands on the next tile of a journey, and will stay there."""

    def __init__(self, message: str, at: Pos) -> None:
        super().__init__(message)
        self.at = at


def fight(world: World, known: list[Actor]) -> Command:
    """Return a blow, a wait for one that is on its way, or a step toward it."""
    if _plays_itself_out(world, known):
        return WAIT
    here = world.hero.at
    in_sight = [monster for monster in known if monster.is_enemy_of(world.hero) and world.sees(monster.at)]
    # A worker may be a lock's key, so killing one is always the player's own doing.
    beside = [m for m in in_sight if reach(m.at, here) == 1 and not m.is_worker()]
    foes = beside + threats(world, known)
    if foes and all(makes_way(world, foe) for foe in foes) and forecast(world, WAIT, known).damage:
        raise Unwise(f"No blow can hurt the {foes[0].breed.name}. Get away, or walk into it to push past.")
    if not foes and pressing(world, known):  # They are bolting or brawling, and will be back.
        return WAIT
    unwary = [m for m in in_sight if m.errand and m.breed.damage and is_oblivious(world, m)]
    foes = foes or unwary or [monster for monster in in_sight if monster.mood is ASLEEP]
    command = close_with(world, foes)
    if command is None and foes and _worth_waiting(world, known, foes):
        command = WAIT  # It is coming through the rock, or over ground that the hero has not seen.
    if command is None:
        if foes:
            raise Refused("You know no way to them.")
        if setting_out(world, known):
            return WAIT
        if worker := next((m for m in in_sight if reach(m.at, here) == 1), None):
            raise AtPeace(f"The {worker.breed.name} is no fighter. To strike it, walk into it.")
        raise AtPeace("There is nothing in sight to fight.")
    if command.at and any(m.is_worker() for m in reaches(world, command.at)[:1]):
        command = WAIT  # A worker is on the way to them.
    elif command.at and not reaches(world, command.at):
        if (
            _is_laid(world, moved(here, command.at))
            or (foes != unwary and _worth_waiting(world, known, foes))
            or _spoils_a_kill(world, known, command)
        ):
            command = WAIT
        else:
            check_step(world, known, command)
    if (seen := forecast(world, command, known)).damage:
        if world.hero.hp * 3 <= world.hero.max_hp or _next_blow_is_last(seen):
            raise Unwise("You are too hurt to fight by rote. Choose each move, or use an item.")
        if any(here in monster.threat for monster in known):
            raise Unwise("A heavy blow is about to land on you. Step aside, or strike by hand.")
    return command


def _is_laid(world: World, at: Pos) -> bool:
    """Is a lure or a line of the hero's at work there? A scar is no reason to stay back."""
    token = world.floor.tokens.get(at)
    return token is not None and world.catalog.items[token.item].use != "token"


def setting_out(world: World, known: list[Actor]) -> list[Actor]:
    """Return those who begin to hunt this turn if the hero stays. The screen already shows them coming."""
    near = [m for m in known if m.errand and m.breed.damage and reach(m.at, world.hero.at) <= m.breed.sight]
    plans = forecast(world, WAIT, known).plans if near else {}
    return [m for m in near if not m.mood.hunts and any(plan.mood.hunts for plan in plans.get(m.id, ()))]


def _next_blow_is_last(seen: Forecast) -> bool:
    """Would one more turn of the same, after this one, kill the hero?"""
    if seen.fatal:
        return True
    known = known_monsters(seen.after)
    return forecast(seen.after, strike_weakest(seen.after, known) or WAIT, known).fatal


def _plays_itself_out(world: World, known: list[Actor]) -> bool:
    """Does waiting rid the hero of someone, at no cost? A blow or a step could only spoil that."""
    outlook = Outlook(world, WAIT, known)
    doomed = _doomed(outlook)
    harmless = not any(outlook.damage) and not hurts_a_ward(world, outlook.events)
    return bool(doomed) and world.hero.breed.side not in doomed and harmless


def _spoils_a_kill(world: World, known: list[Actor], step: Command) -> bool:
    """Would a step save a monster that is on its way to die? The player may well have arranged that."""
    side = world.hero.breed.side
    waiting, stepping = (_doomed(Outlook(world, command, known)) for command in (WAIT, step))
    return sum(each != side for each in stepping) < sum(each != side for each in waiting)


def _doomed(outlook: Outlook) -> list[str]:
    """Return the side of each monster whose route ends in death."""
    return [route.actor.breed.side for route in outlook.routes.values() if route.fate == "dies"]


def is_waiting(world: World, known: list[Actor]) -> bool:
    """Would the fight key let them come?"""
    try:
        return fight(world, known) is WAIT
    except Refused:
        return False


def _worth_waiting(world: World, known: list[Actor], foes: list[Actor]) -> bool:
    """Stepping up to those who are coming gains nothing, and would change their routes."""
    idle = forecast(world, WAIT, known)
    plans = [plan for foe in foes for plan in idle.plans.get(foe.id, [])]
    walkers = [plan for plan in plans if plan.action.shape != "line" and plan.board_name != "range"]
    if (len(walkers) < len(plans) and idle.damage > 0) or hurts_a_ward(world, idle.events):
        return False
    return any(plan.action.name not in ("wait", "rest", "sleep") for plan in walkers)


def hurts_a_ward(world: World, events: list[Event]) -> bool:
    """Is one of the hero's side being hurt who cannot fight back?"""
    hurt = (world.catalog.breeds.get(event.whom) for event in events if event.kind is HURT)
    return any(breed and breed.side == world.hero.breed.side and not breed.damage for breed in hurt)


def explore(world: World, known: list[Actor]) -> Command | None:
    """Return None when there is nothing left to explore. A companion who is under way comes first."""
    refuse_in_danger(world, known)
    if should_linger(world):
        goals = escort_goals(world)
        return (journey(world, known, goals) if goals else None) or WAIT
    # Reading minds can map a whole floor and yet miss the monster that its task is about.
    met = {monster.at for monster in known}
    unmet = tuple(goal for goal in task_goals(world) if goal[0] in world and goal[0] not in met)
    for goals in (explore_goals(world), unmet, _thresholds(world)):
        if goals and (command := journey(world, known, goals)):
            return command
    return None


def _thresholds(world: World) -> Goals:
    """Return the ground near each lock that still holds a prize, so that exploring ends there."""
    land = world.floor.land
    near = [at for key in keys(world) for at in land.around(key.spot, 2)] if task_goals(world) else []
    return tuple((at, 0) for at in near if not (land.kind(at).solid or land.kind(at).indoors))


def stairs(world: World, known: list[Actor]) -> Command:
    if not stairs_known(world):
        raise Refused("You have not found the stairs yet.")
    if why_not_leave(world):
        raise Refused(why_not_leave(world))
    if world.hero.at == world.floor.stairs:
        return Command("descend")
    return travel(world, known, world.floor.stairs)


def travel(world: World, known: list[Actor], goal: Pos) -> Command:
    command = journey(world, known, ((goal, 0),))
    if command is None:
        raise Refused("You know no way there.")
    return command


def escape(world: World, known: list[Actor], goal: Pos) -> Command:
    """As `travel`, but by a way that passes no hunter and meets no bystander, if there is one."""
    land, here = world.floor.land, world.hero.at
    shunned = {at for hunter in pressing(world, known) for at in land.around(hunter.at, 1)}
    shunned |= {m.at for m in known if m.is_enemy_of(world.hero) and reach(m.at, here) <= 2}
    return step_round(world, known, ((goal, 0),), shunned - {goal}) or travel(world, known, goal)


def rest(world: World, known: list[Actor]) -> Command:
    """Where a turn of rest is a purchase, it may be made with hunters on the way."""
    if not world.hero.slots:
        refuse_in_danger(world, known)
    if forecast(world, Command("rest"), known).damage:
        raise Unwise("Not here: you would be hurt.")
    return Command("rest")


def second_thoughts(
    world: World, known: list[Actor], step: Command, warned: set[int]
) -> tuple[Actor, str] | None:
    """Return who makes a step worth stopping before, and why. The player may well choose to take it.

    A pack in `warned` may notice the hero.
    """
    if not known:
        return None
    seen = forecast(world, step, known)
    packs, after = world.floor.packs, seen.after.floor.packs
    for monster in known:
        if seen.blows.get(monster.id) and seen.damage:
            return monster, f"You stop: the next step is within reach of the {monster.breed.name}."
        unaware = packs[monster.pack].target is None and minds_the_hero(monster)
        if unaware and after[monster.pack].target and monster.pack not in warned:
            return monster, f"You stop: one more step, and the {monster.breed.name} will notice you."
    return None


def step_round(world: World, known: list[Actor], goals: Goals, shunned: set[Pos]) -> Command | None:
    """Return a step of a way to a goal that never enters `shunned`, or None if there is none near by."""
    here = world.hero.at
    land = world.floor.known.changed(dict.fromkeys(shunned - {here}, WALL))
    board = safe_board(land, tuple(goal for goal in goals if goal[0] not in shunned))
    step = next_step(board, here, {monster.at for monster in known}) or next_step(board, here)
    too_far = board.at(here) > travel_board(world, goals).at(here) + LONGEST_DETOUR
    if step is None or land.kind(step).avoided or too_far:
        return None
    return _checked(world, known, goals, Command("move", heading(here, step)))


def refuse_in_danger(world: World, known: list[Actor]) -> None:
    if near := pressing(world, known) or setting_out(world, known):
        close = reach(near[0].at, world.hero.at) <= near[0].breed.sight or not near[0].mood.hunts
        raise Refused(f"Not with the {near[0].breed.name} {'near' if close else 'after you'}.")


def journey(world: World, known: list[Actor], goals: Goals) -> Command | None:
    command = toward(world, goals, known) or _way_out(world, goals)
    return _checked(world, known, goals, command) if command and command is not WAIT else command


def _way_out(world: World, goals: Goals) -> Command | None:
    """A lock that has closed behind the hero opens again for whoever stands inside it."""
    land, here = world.floor.land, world.hero.at
    if not (goals and land.kind(here).indoors) or travel_board(world, goals).at(here) != UNREACHED:
        return None
    beside = [moved(key.door, way) for key in keys(world) for way in DIRECTIONS[:4]]
    latches = tuple((at, 0) for at in beside if land.kind(at).indoors)
    return WAIT if (here, 0) in latches else toward(world, latches)


def _checked(world: World, known: list[Actor], goals: Goals, command: Command) -> Command:
    ahead = moved(world.hero.at, command.at or (0, 0))
    if ahead in world and ahead not in forecast(world, WAIT, known).after:
        return WAIT  # Whoever is there is about to leave.
    if world.floor.known.kind(ahead).dangerous and _opens_soon(world, goals):
        return WAIT
    check_step(world, known, command)
    return command


def _opens_soon(world: World, goals: Goals) -> bool:
    """Will there be a way that crosses no hazard, once some fire or fallen gate has had its time?"""
    floor = world.floor
    passing = {at: under for at, (turns, under) in floor.timers.items() if turns <= WORTH_WAITING}
    if not passing or floor.known.kind(world.hero.at).dangerous:
        return False
    later = floor.known.changed(
        {at: under for at, under in passing.items() if floor.known.tile(at) != UNKNOWN}
    )
    step = next_step(safe_board(later, goals), world.hero.at)
    return step is not None and not later.kind(step).dangerous


def check_step(world: World, known: list[Actor], step: Command) -> None:
    """Refuse a step into a monster, a hazard, death, or being held while something strikes."""
    ahead = moved(world.hero.at, step.at or (0, 0))
    ground, other = world.floor.land.kind(ahead), world.floor.monsters.get(ahead)
    if other and other.is_enemy_of(world.hero):
        does = "push past" if makes_way(world, other) else "strike"
        gently = ", or step back to let it by" * other.is_worker()
        raise InTheWay(f"The {other.breed.name} is in the way. Walk into it to {does}{gently}.", ahead)
    touches = not ignores(world, world.hero, ground)
    if ground.deliberate or (ground.dangerous and touches):
        raise Refused(f"You stop short of the {ground.name}.")
    if known:
        seen = forecast(world, step, known)
        if seen.fatal:
            raise Unwise("You stop: the next step would kill you.")
        for monster in known:
            if ahead in monster.threat and seen.blows.get(monster.id):
                raise Unwise(f"You stop: the {monster.breed.name} has marked the next tile.")
        if ground.delay and touches and seen.damage:
            raise Unwise(f"You stop short of the {ground.name}: held there, you would take {seen.damage}.")
