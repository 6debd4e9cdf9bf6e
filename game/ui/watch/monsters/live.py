"""A world running by the game's rules, which can be stepped back and edited."""

from collections.abc import Callable

from game.bots.pilot import Pilot
from game.core.errors import printable
from game.engine.state.commands import WAIT, Refused
from game.engine.state.world import World
from game.engine.turn.knowledge import look_around
from game.ui.watch.monsters.frames import Frame, FrameSource, record_turn
from game.ui.watch.monsters.history import History, Moment


def play_turn(world: World, pilot: Pilot) -> Frame:
    try:
        return record_turn(world, pilot.command(world))
    except Refused:
        return record_turn(world, WAIT)


class Live(FrameSource):
    _frame: Frame
    _next: Moment  # The world as the frame's turn leaves it.

    def __init__(
        self, world: World, pilot: Pilot, title: str, caption: str, length: int | None = None
    ) -> None:
        self.title, self.caption = (printable(" ".join(text.split())) for text in (title, caption))
        self.length = length
        self._staged = pilot.role != "bot"  # A scene's depth and seed mean nothing to its viewer.
        self._history = History()
        self._history.add(Moment(world, pilot))
        self._opening = self._history.recall(0)
        self._play(self._history.recall(0))

    @property
    def pilot(self) -> Pilot:
        return self._next.pilot

    def status(self) -> str:
        return f"turn {self._frame.turn}" if self._staged else super().status()

    def frame(self) -> Frame:
        return self._frame

    def seek(self, index: int) -> None:
        history = self._history
        if index < self.index or index > self.index + 1:
            self.index = max(history.first, min(index, history.last))
            self._play(history.recall(self.index))
        while self.index < index:
            self.index += 1
            if self.index > history.last:
                history.add(self._next)
            else:  # It may hold an edit.
                self._next = history.recall(self.index)
            self._play(self._next)

    def restart(self) -> None:
        """Go back to the first turn, as it was last edited. Later edits are dropped."""
        self.index, self._history = 0, History()
        self._history.add(self._opening)
        self._play(self._history.recall(0))

    def edit(self, change: Callable[[World, Pilot], None]) -> None:
        """Change the turn on show, and forget those after it. If `change` raises, nothing has changed."""
        moment = self._history.recall(self.index)
        if not moment.edited:
            moment = Moment(self._frame.world.fork(), self.pilot.fork(), edited=True)
            moment.world.turn = self._frame.turn
        change(moment.world, moment.pilot)
        look_around(moment.world)
        self._history.forget_from(self.index)
        self._history.add(moment)
        self.length = None
        if self.index == 0:
            self._opening = self._history.recall(0)
        self._play(moment)

    def tune(self, counter: str, value: int) -> None:
        """Set a number that minds read, such as a weight. Unlike other edits, it outlasts a restart."""
        length = self.length
        self.edit(lambda world, _: world.floor.counters.update({counter: value}))
        self._opening.world.floor.counters[counter], self.length = value, length

    def _play(self, moment: Moment) -> None:
        world, pilot = moment.world, moment.pilot
        if moment.edited:
            pilot.command(world, wait=True)
        self._frame = record_turn(world, None) if moment.edited else play_turn(world, pilot)
        self._next = Moment(world, pilot)
