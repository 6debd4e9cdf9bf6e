"""The view's options: which monster is chosen, how its board is drawn, and whether trails are."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

import numpy as np

from game.boards.flood import UNREACHED, Board
from game.boards.sums import weighted_sum
from game.bots.travel import explore_goals, travel_board
from game.core.geometry import Pos, reach
from game.engine.state.boards import Boards
from game.engine.state.vocabulary import ARRIVED, HELD
from game.engine.state.world import Actor, World
from game.engine.turn.decide import choose_urge
from game.engine.turn.noticing import by_id
from game.storage.scenes import BoardView
from game.ui.watch.monsters.frames import Frame, Reading
from game.ui.watch.monsters.rounds import Leg, legs_of
from game.ui.watch.monsters.wear import Wear

HERO: Final = -1  # In place of a monster's number.
TRAIL_TURNS: Final = 24
_NEAR = 12  # With nobody chosen, a monster this near the hero is of more interest than the hero.


@dataclass(frozen=True)
class Subject:
    """Whoever is being read: a monster, or the hero."""

    id: int
    at: Pos
    board_name: str
    board: Board | None
    monster: Actor | None = None
    reading: Reading | None = None
    legs: Sequence[Leg] = ()  # Of its errand.

    def parts(self) -> list[str]:
        """Return the names of the other boards that can be shown for it: a sum's terms, or its stops."""
        terms = [name for name, _, _ in self.board.terms] if self.board else []
        return terms or [leg.name for leg in self.legs if leg.board]


@dataclass
class ViewOptions:
    view: BoardView = "heat"
    trails: bool = False
    route: bool = False
    chosen: int | None = None  # None leaves the choice to `subject`.
    explorer: bool = True  # Does the hero explore, so that its board is worth showing?
    ahead: bool = False  # Draw where the monsters will walk if the hero waits, as the game does.
    term: str = ""  # The one term of a sum, or stop of an errand, to show in place of its own board.
    flooded: int | None = None  # While a flood is shown spreading, the value that it has got to.
    tracks: dict[int, dict[int, Pos]] = field(default_factory=dict)  # Where all stood, by frame.
    wear: Wear = field(default_factory=Wear)

    def track(self, index: int, frame: Frame) -> None:
        world = frame.world
        if any(event.kind is ARRIVED for event in frame.events):
            self.tracks, self.chosen, self.wear = {}, None, Wear()
        self.wear.count(index, frame)
        self.tracks = {i: t for i, t in self.tracks.items() if index - 4 * TRAIL_TURNS < i < index}
        self.tracks[index] = {monster.id: at for at, monster in world.floor.monsters.items()}
        if world.hero.hp > 0:
            self.tracks[index][HERO] = world.hero.at

    def subject(self, frame: Frame) -> Subject | None:
        """Return the one chosen or, failing that, the first to act who is doing something."""
        hero = frame.world.hero
        if self.chosen is not None and (subject := _subject(frame, self.chosen)):
            return subject
        for _, decision, _ in frame.readings:
            busy = not decision.mood.roams
            near = self.ahead or not self.explorer or hero.hp <= 0 or reach(decision.start, hero.at) <= _NEAR
            if decision.board and busy and near and (subject := _subject(frame, decision.monster)):
                return subject
        explorer = _subject(frame, HERO) if self.explorer else None
        if explorer and explorer.board:
            return explorer
        readers = sorted(each.decision.monster for each in frame.readings if each.decision.board)
        return next(filter(None, (_subject(frame, each) for each in (*readers, *_cast(frame)))), explorer)

    def board_of(self, subject: Subject | None) -> Board | None:
        """Return the board to lay over the map: the subject's, or the chosen term of it."""
        board = subject.board if subject else None
        alone = [term for term in board.terms if term[0] == self.term] if board else []
        stops = [leg.board for leg in subject.legs if leg.name == self.term and leg.board] if subject else []
        return weighted_sum(board.ground, alone) if board and alone else stops[0] if stops else board

    def levels(self, frame: Frame) -> list[int]:
        """Return that board's values, in the order that a flood settles them."""
        board = self.board_of(self.subject(frame))
        return [value for value in np.unique(board.values).tolist() if value != UNREACHED] if board else []

    def focus(self, frame: Frame, subject: Subject | None) -> Pos:
        """Return the tile for the camera to follow."""
        hero = frame.world.hero
        return (
            subject.at
            if subject and (self.chosen is not None or hero.hp <= 0 or not self.explorer)
            else hero.at
        )

    def choose_next_term(self, frame: Frame) -> bool:
        """Go through the subject's `parts` and back to its own board. Return whether it has any."""
        subject = self.subject(frame)
        names = ["", *subject.parts()] if subject else [""]
        self.term = names[(names.index(self.term) + 1) % len(names)] if self.term in names else names[-1]
        return len(names) > 1

    def choose_next(self, frame: Frame, step: int) -> None:
        self._choose_among(frame, _cast(frame), step)

    def choose_next_board(self, frame: Frame, step: int) -> None:
        """Choose one reader of each board in turn."""
        now = self.subject(frame)
        readers: dict[Board, int] = {now.board: now.id} if now and now.board else {}
        order: dict[Board, None] = {}
        for _, decision, _ in sorted(frame.readings, key=lambda reading: reading.decision.monster):
            if decision.board and decision.start in frame.world.floor.monsters:
                order[decision.board] = None
                readers.setdefault(decision.board, decision.monster)
        self._choose_among(frame, list(dict.fromkeys(readers[board] for board in order)), step)

    def choose_at(self, frame: Frame, at: Pos) -> None:
        body = frame.world.actor_at(at)
        self.chosen = body.id if isinstance(body, Actor) else HERO if body and self.explorer else None

    def _choose_among(self, frame: Frame, monsters: list[int], step: int) -> None:
        ring, now = monsters + [HERO] * (self.explorer and frame.world.hero.hp > 0), self.subject(frame)
        if ring:
            self.chosen = ring[(ring.index(now.id) + step) % len(ring)] if now and now.id in ring else ring[0]


def subjects(frame: Frame) -> list[Subject]:
    """Return every monster of a frame, in order of number."""
    readings = {reading.decision.monster: reading for reading in reversed(frame.readings)}
    monsters = sorted(frame.world.floor.monsters.values(), key=lambda monster: monster.id)
    return [_reader(frame.world, monster, readings.get(monster.id)) for monster in monsters]


def _cast(frame: Frame) -> list[int]:
    return sorted(monster.id for monster in frame.world.floor.monsters.values())


def _subject(frame: Frame, number: int) -> Subject | None:
    world = frame.world
    if number == HERO:
        if world.hero.hp <= 0:
            return None
        goals = explore_goals(world)
        return Subject(
            HERO, world.hero.at, "explore" * bool(goals), travel_board(world, goals) if goals else None
        )
    monster = next((each for each in world.floor.monsters.values() if each.id == number), None)
    reading = next((each for each in frame.readings if each.decision.monster == number), None)
    return _reader(world, monster, reading) if monster else None


def _reader(world: World, monster: Actor, reading: Reading | None) -> Subject:
    if reading is None:
        return Subject(monster.id, monster.at, "", None, monster)
    name, board = reading.decision.board_name, reading.decision.board
    if reading.decision.action is HELD:
        # It reads nothing while it is held. Show what it would read, or the board would flash on and off.
        urge = choose_urge(Boards(world, by_id(world)), monster)
        name, board = urge.mood.board if urge.board else "", urge.board
    return Subject(monster.id, monster.at, name, board, monster, reading, legs_of(world, monster))
