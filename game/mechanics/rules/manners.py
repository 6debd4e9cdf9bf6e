"""How monsters close in and get past each other, and what the hero leaves for them to follow."""

from game.boards.step import next_step
from game.engine.state.boards import Boards
from game.engine.state.events import Decision, Plan, Urge, Watcher
from game.engine.state.mechanic import Positive
from game.engine.state.rules import Rule
from game.engine.state.vocabulary import STEP, WAIT_TURN
from game.engine.state.world import WINDED, Actor, World
from game.engine.turn.decide import decide
from game.engine.turn.harm import limps
from game.engine.turn.moving import face, tread
from game.engine.turn.noticing import alert
from game.engine.turn.round import carry_out
from game.mechanics.living.errands import BLOCKED

JAMMED = 4  # Turns for which one on an errand waits, before it squeezes by another who is waiting.


class Pounce(Rule, frozen=True, kw_only=True):
    """A monster that steps up to its victim strikes in the same turn, unless it is down to `limp`."""

    lesson = "Monsters step up and strike in one turn. One that is half dead limps, and you strike first."

    def on_stepping_up(self, boards: Boards, monster: Actor, watcher: Watcher | None) -> None:
        if not limps(boards.world, monster) and (again := decide(boards, monster)).action.shape == "blow":
            carry_out(boards.world, monster, again, watcher)


class Passing(Rule, frozen=True, kw_only=True):
    """Two who meet head on change places, if they are of one pack, or one is harmless or on an errand."""

    def unblock(
        self, boards: Boards, monster: Actor, own: Decision, done: set[int], watcher: Watcher | None
    ) -> bool:
        world, here = boards.world, monster.at
        ahead = None if own.board is None else next_step(own.board, here)
        other = None if ahead is None else world.floor.monsters.get(ahead)
        if other is None:
            return False
        if monster.mood.hunts:
            _jostle(world, monster, other)
        # One who only stands about would otherwise stop the floor's traffic for good.
        # So would a knot in which each waits for the next, and no two are quite head on.
        jammed = monster.status.get(BLOCKED, 0) > JAMMED
        stands = other.last.planted or (jammed and other.last is WAIT_TURN)
        loiters = bool(monster.errand) and other.mood.roams and stands and other.sheet.pace != "still"
        if loiters and (other.delay or (own.board is not None and not own.board.at(other.at))):
            return False  # It has got there first.
        if not loiters and (other.id in done or not _would_pass(world, monster, other)):
            return False
        theirs, there = decide(boards, other), other.at
        head_on = theirs.action is WAIT_TURN and theirs.board and next_step(theirs.board, there) == here
        stays = theirs.action.planted or (jammed and theirs.action is WAIT_TURN)
        if not ((stays and theirs.mood.roams) if loiters else head_on):
            return False
        for mover, decision, to in ((monster, own, there), (other, theirs, here)):
            if watcher is not None:
                urge = Urge(decision.mood, decision.board)
                watcher(Decision(mover.id, decision.kind, mover.at, urge, Plan(STEP, to)))
            face(world, mover, to)
            mover.mood, mover.last, mover.at = decision.mood, STEP, to
            world.floor.monsters[to] = mover
            done.add(mover.id)
        tread(world, monster)
        tread(world, other)
        return True


def _jostle(world: World, hunter: Actor, other: Actor) -> None:
    """One who stands idle in a hunter's way joins the hunt, or it would block the passage for good."""
    target, theirs = world.floor.packs[hunter.pack].target, world.floor.packs[other.pack]
    if target is not None and theirs.target is None and other.is_enemy_of(world.hero) and not other.errand:
        alert(theirs, other, target, "heard")


def _would_pass(world: World, monster: Actor, other: Actor) -> bool:
    bystander = any(not each.sheet.damage and each.is_enemy_of(world.hero) for each in (monster, other))
    if monster.errand or other.errand:
        return True
    return (other.pack == monster.pack or bystander) and WINDED not in other.status


class Staggers(Rule, frozen=True, kw_only=True):
    """A confused monster with nobody to attack steps at random."""


class Scent(Rule, frozen=True, kw_only=True):
    """The hero's last `scent_turns` tiles can be smelled, but for those that wash it away."""

    scent_turns: Positive

    def pass_time(self, world: World) -> None:
        hero = world.hero
        if hero.hp > 0:
            scentless = world.floor.land.kind(hero.at).washes or hero.perk("scentless")
            hero.trail.append(None if scentless else hero.at)
            del hero.trail[: -self.scent_turns]


def _unfound(world: World) -> int:
    carried = sum(len(monster.carrying) for monster in world.floor.monsters.values())
    return len(world.floor.items) - len(world.floor.noted) + carried


class CountsFinds(Rule, frozen=True, kw_only=True):
    """The player is told how many items on the floor are still unseen."""

    def notes(self, world: World) -> list[str]:
        return [f"{left} left to find here"] if (left := _unfound(world)) else []

    def is_all_found(self, world: World) -> bool:
        return not _unfound(world)
