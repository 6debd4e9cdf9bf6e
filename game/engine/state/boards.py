"""The boards of one turn. Each is flooded when first read, and shared by all who want the same thing."""

from collections.abc import Callable, Hashable
from typing import Final, final

from game.boards.flood import UNREACHED, Board
from game.core.geometry import Pos, reach
from game.engine.state.costs import plain_gait
from game.engine.state.land import Goals, Land
from game.engine.state.mechanic import Tolls
from game.engine.state.vocabulary import WAIT_TURN
from game.engine.state.world import Actor, Pack, World

NOSE: Final = 14  # How far off loot, bait and prey are noticed.
BODY_COST: Final = 12  # A crowd will go this far out of its way round one who is standing firm.


@final
class Boards:
    """Goals and tolls are gathered once a turn, so each further reader costs only a look-up."""

    def __init__(self, world: World, monsters: list[Actor]) -> None:
        self.world = world
        self.monsters = monsters  # In order of id. Some may have fallen since the turn began.
        self.leaders: dict[int, Actor] = {}  # By pack, the first of it to ask for one.
        self.captains = [m for m in monsters if m.hooks().order]
        # A blocked monster is no cost. If it were, it would step aside, stop being one, and step back.
        bodies = [
            (m.at, BODY_COST) for m in monsters if m.last.planted or (m.last is WAIT_TURN and m.mood.flees)
        ]
        self._bodies: Tolls = tuple(bodies)
        self._marks: Tolls = ()
        self._goals: dict[str, Goals] = {}
        self.has_goals = False
        self._land = world.floor.land
        self._read: dict[Hashable, Board] = {}
        self._sought: dict[Hashable, Goals] = {}
        self._latest: Board | None = None
        self._latest_goal: Pos = (0, 0)
        self._latest_gait = ""
        self._gather()

    def _gather(self) -> None:
        world = self.world
        tokens, marks = world.floor.tokens, list[tuple[Pos, int]]()
        if tokens:
            for at in sorted(tokens):
                effect = world.catalog.items[tokens[at].item].effect
                if effect is not None:
                    self._add_goal(effect.goal_of(), at)
                    if effect.toll():
                        marks.append((at, effect.toll()))
        for monster in self.monsters:
            for name in monster.status:
                status = world.catalog.statuses.get(name)
                if status is not None:
                    self._add_goal(status.draws, monster.at)
        for trait in world.hero.hooks().tolls:
            marks.extend(trait.tolls(world, world.hero))
        self._marks = tuple(marks)

    def _add_goal(self, name: str, at: Pos) -> None:
        if name:
            self._goals[name] = (*self._goals.get(name, ()), (at, 0))
            self.has_goals = True

    def goals(self, name: str) -> Goals:
        """Return the tokens, and the monsters with a status, that are goals on the boards of a name."""
        return self._goals.get(name, ()) if self.has_goals else ()

    def foes_of(self, actor: Actor) -> Goals:
        """Return the living monsters that an actor preys on."""
        return tuple([(other.at, 0) for other in self.monsters if other.hp > 0 and actor.preys_on(other)])

    def predators_of(self, actor: Actor) -> Goals:
        """A follower is no threat until it gives chase. One in a cage would frighten its prey for ever."""
        hunters = [other for other in self.monsters if other.hp > 0 and other.preys_on(actor)]
        return tuple([(m.at, 0) for m in hunters if not (m.mood.roams and m.sheet.side == "hero")])

    def pack(self, actor: Actor) -> Pack:
        return self.world.floor.packs[actor.pack]

    def marks(self, gait: str) -> Tolls:
        """Return the tolls that the hero has laid, as heavily as a gait counts them."""
        if not self._marks:
            return ()
        heeds: int = self.world.catalog.gaits[plain_gait(gait)].heeds
        if heeds == 100:
            return self._marks
        return tuple([(at, toll * heeds // 100) for at, toll in self._marks]) if heeds else ()

    def tolls(self, gait: str) -> Tolls:
        """Return the marks, and the bodies of those who are standing firm."""
        return self._bodies + self.marks(gait) if self._marks else self._bodies

    def flood(self, gait: str, goals: Goals, limit: int | None = None) -> Board:
        return self.world.floor.land.board(gait, goals, limit, self.tolls(gait))

    def to(self, gait: str, goal: Pos) -> Board:
        """Return the board to one tile, such as the hunt board."""
        self._refresh()
        # Nearly all who ask in a turn want the same board as the one before.
        if self._latest is not None and goal == self._latest_goal and gait == self._latest_gait:
            return self._latest
        key = gait, goal
        board = self._read.get(key)
        if board is None:
            board = self._read[key] = self.flood(gait, ((goal, 0),))
        self._latest, self._latest_goal, self._latest_gait = board, goal, gait
        return board

    def leading(self, actor: Actor, goal: Pos) -> Board | None:
        """Return the board to one tile at an actor's gait, unless there is no way there."""
        board = self.to(actor.sheet.gait, goal)
        return None if board.at(actor.at) == UNREACHED else board

    def stroll(self, gait: str, goal: Pos) -> Board:
        """Return the board to a tile with no cost for bodies, which lasts as long as the terrain does."""
        return self.world.floor.land.board(gait, ((goal, 0),), None, self.marks(gait))

    def near(
        self, key: Hashable, actor: Actor, goals: Callable[[], Goals], limit: int = NOSE
    ) -> Board | None:
        """Return a board of short reach, or None if it does not reach the actor or has nothing to lead to."""
        self._refresh()
        gait = actor.sheet.gait
        shared = key, gait, limit
        found = self._sought.get(shared)
        if found is None:
            found = self._sought[shared] = goals()
        # A step costs 1 or more, so goals that are too far as the crow flies need no flood.
        if not any(start + reach(at, actor.at) <= limit for at, start in found):
            return None
        board = self._read.get(shared)
        if board is None:
            board = self._read[shared] = self.flood(gait, found, limit)
        return board if board.at(actor.at) != UNREACHED else None

    def shared(self, key: Hashable, make: Callable[[], Board]) -> Board:
        self._refresh()
        board = self._read.get(key)
        if board is None:
            board = self._read[key] = make()
        return board

    def _refresh(self) -> None:
        land: Land = self.world.floor.land
        if self._land is not land:  # Someone has opened a door or sprung a trap.
            self._land, self._read, self._sought, self._latest = land, {}, {}, None
