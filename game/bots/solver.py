"""Searching for a win by giving real commands to forks of the real world. It knows no mechanic."""

from collections.abc import Callable, Generator, Hashable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from time import monotonic
from typing import Final, Literal, TypeAlias

from game.bots import keys
from game.bots.choices import usable
from game.bots.goals import Goal
from game.bots.positions import path_matters, position
from game.core.geometry import DIRECTIONS
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.land import Land
from game.engine.state.mechanic import Aim
from game.engine.state.world import World
from game.engine.turn.advance import advance
from game.engine.turn.items import aim_of, all_aims
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.verbs import command_for, is_allowed, verb_of

MOST_BYTES: Final = 400 << 20  # Of positions in waiting, as `_weight` and `_LAND_BYTES` estimate them.
SLICE_SECONDS: Final = 0.02  # How long a screen searches between two looks at the keyboard.
_LAND_BYTES: Final = 550  # For each tile of a changed terrain, with as many boards as it may keep.
_MOVES: Final = tuple(Command("move", way) for way in DIRECTIONS)
_PATIENCE: Final = 0.02  # What each command tried from a position adds to its rank.

Choices: TypeAlias = Callable[[World], Iterator[Command]]  # Some of them may be refused.
_Line: TypeAlias = "tuple[_Line, Command] | None"  # Lines share their beginnings.


@dataclass(frozen=True)
class Answer:
    """The result "none" proves that the commands offered cannot win within the goal's turns."""

    result: Literal["won", "none", "gave up"]
    line: tuple[Command, ...] = ()
    ruled_out: int = 0  # No win has this many commands or fewer. It is all that "gave up" proves.
    bound: str = ""  # That at which it gave up: "time", "memory" or "positions".


def plain_commands(world: World) -> Iterator[Command]:
    """Yield all that uses neither tool nor item: waiting, walking, hitting, doors, gear and stairs."""
    hero, floor = world.hero, world.floor
    if hero.at == floor.stairs:
        yield Command("descend")
    yield WAIT
    yield from _MOVES
    yield Command("close")
    if hero.at in floor.items:
        yield Command("take")
    if is_allowed(world, "rest"):
        try:
            yield keys.rest(world, known_monsters(world))  # No key rests in danger, so no line may.
        except Refused:
            return


def edits(world: World) -> Iterator[Command]:
    """Yield the tool and each item, at every tile that it can be aimed at."""
    items = sorted(usable(world), key=lambda item: aim_of(item) is not Aim.SELF)  # Those are quickly tried.
    return (command_for(item, at) for item in items for at in all_aims(world, item))


def every_command(world: World) -> Iterator[Command]:
    yield from plain_commands(world)
    yield from edits(world)
    for action in world.catalog.actions.values():  # Those that ask for a choice, such as buying a charge.
        yield from (Command(action.id, what=what) for what in verb_of(action).menu(world))


class Search:
    """It goes a little at a time, so that a screen can take keys and a command can show progress.

    With no `rank` it goes breadth first, and a win is a shortest one. With one, it tries the position of
    lowest rank first, and takes any win. `most` is the bound on positions tried.
    """

    def __init__(
        self,
        world: World,
        goal: Goal,
        choices: Choices = every_command,
        most: int | None = None,
        rank: Callable[[World], float] | None = None,
    ) -> None:
        self.goal, self.choices, self.most = goal, choices, most
        self.answer: Answer | None = None
        self.tried = 0
        self.ruled_out = 0
        self._with_path = path_matters(world)
        self._weight = _weight(world)
        self._lands: dict[bytes, Land] = {}
        self._land_weight = _LAND_BYTES * len(world.floor.land.flat)
        self._seen: set[Hashable] = set()
        start = world.fork()
        self._steps = self._best_first(start, rank) if rank else self._breadth_first(start)
        if outcome := goal.outcome(start):
            self.answer = Answer("won" if outcome == "won" else "none")

    def work(self, seconds: float) -> Answer | None:
        """Search for about this long, and return the answer once there is one."""
        end = monotonic() + seconds
        while self.answer is None:
            try:
                next(self._steps)
            except StopIteration as stop:
                self._end(stop.value)
            else:
                if self.most is not None and self.tried >= self.most:
                    self.give_up("positions")
                elif monotonic() >= end:
                    break
        return self.answer

    def finish(self) -> Answer:
        while (answer := self.work(60)) is None:
            pass
        return answer

    def give_up(self, bound: str) -> Answer:
        return self._end(Answer("gave up", (), self.ruled_out, bound))

    def _end(self, answer: Answer) -> Answer:
        self._steps.close()
        self.answer, self._seen, self._lands = answer, set(), {}
        return answer

    def _breadth_first(self, start: World) -> Generator[None, None, Answer]:
        layer: list[tuple[World, _Line]] = [(start, None)]
        while layer:
            onward: list[tuple[World, _Line]] = []
            self._seen = set()  # The turn is part of a position, so earlier layers hardly ever recur.
            while layer:
                world, line = layer.pop()
                for command, after in self._children(world):
                    outcome = self.goal.outcome(after)
                    if outcome == "won":
                        return Answer("won", _commands((line, command)), self.ruled_out)
                    if not outcome and self._is_new(after):
                        onward.append((after, (line, command)))
                    yield
                if self._is_full(len(layer) + len(onward)):
                    return Answer("gave up", (), self.ruled_out, "memory")
            layer = onward[::-1]
            self.ruled_out += 1
        return Answer("none")

    def _best_first(self, start: World, rank: Callable[[World], float]) -> Generator[None, None, Answer]:
        """A position gives one child at a time, so its hundreds of aims are tried only if they are needed."""
        waiting: list[tuple[float, int, _Line, Iterator[tuple[Command, World]]]] = []
        heappush(waiting, (rank(start), 0, None, self._children(start)))
        while waiting:
            worth, order, line, children = heappop(waiting)
            for command, after in children:
                outcome = self.goal.outcome(after)
                if outcome == "won":
                    return Answer("won", _commands((line, command)))
                if not outcome and self._is_new(after):
                    heappush(waiting, (rank(after), self.tried, (line, command), self._children(after)))
                heappush(waiting, (worth + _PATIENCE, order, line, children))
                break
            if self._is_full(len(self._seen)):
                return Answer("gave up", bound="memory")
            yield
        return Answer("none")

    def _children(self, world: World) -> Iterator[tuple[Command, World]]:
        after = world.fork()
        for command in self.choices(world):
            try:
                advance(after, command)
            except Refused:
                continue  # The fork is untouched, and serves for the next.
            self.tried += 1
            yield command, after
            after = world.fork()

    def _is_new(self, world: World) -> bool:
        count = len(self._seen)
        self._seen.add(position(world, self._with_path))
        if len(self._seen) == count:
            return False
        floor = world.floor  # Equal terrain is shared, and with it the boards that have been flooded.
        floor.land = self._lands.setdefault(floor.land.flat, floor.land)
        floor.known = self._lands.setdefault(floor.known.flat, floor.known)
        return True

    def _is_full(self, kept: int) -> bool:
        return kept * self._weight + len(self._lands) * self._land_weight > MOST_BYTES


def _weight(world: World) -> int:
    """Return about how many bytes a fork takes, with its key and its view."""
    floor = world.floor
    return 4000 + 900 * len(floor.monsters) + 150 * len(floor.items) + 60 * len(world.seen)


def _commands(line: _Line) -> tuple[Command, ...]:
    commands: list[Command] = []
    while line:
        line, command = line
        commands.append(command)
    return tuple(reversed(commands))
