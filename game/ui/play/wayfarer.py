"""A journey's memory of what it is going round: bodies in the way, and ground that a guard watches."""

from collections.abc import Callable

from game.bots import keys
from game.core.geometry import Pos, moved
from game.engine.state.commands import WAIT, Command
from game.engine.state.land import Goals
from game.engine.turn.noticing import watched
from game.ui.play.session import Session


class Wayfarer:
    """Shunned tiles are kept until they shut every way, so that it never goes to and fro."""

    def __init__(self, session: Session, stealthy: bool) -> None:
        self.session, self.stealthy = session, stealthy
        self._shunned: set[Pos] = set()
        self._floor = session.world.floor

    def step(self, goals: Callable[[], Goals], direct: Callable[[], Command | None]) -> Command | None:
        """Return what `direct` does, unless there is something to go round and a way round it."""
        world, known, watcher = self.session.world, self.session.known, ""
        if world.floor is not self._floor:
            self._floor, self._shunned = world.floor, set()
        while True:
            try:
                command = keys.step_round(world, known, goals(), self._shunned) if self._shunned else direct()
            except keys.InTheWay as body:
                self._shunned.add(body.at)
                continue
            if command is None:
                self._shunned.clear()
                return self._unless_busy(direct)
            heeds = self.stealthy and command.verb == "move"
            monster, _ = (heeds and keys.second_thoughts(world, known, command, set())) or (None, "")
            if not (monster and monster.errand and monster.breed.damage):
                break
            watcher = monster.breed.name
            self._shunned |= {moved(world.hero.at, command.at or (0, 0)), *watched(world, monster)}
        if watcher:
            self.session.say(f"You keep out of sight of the {watcher}.", "dim")
        return command

    def _unless_busy(self, direct: Callable[[], Command | None]) -> Command | None:
        """Wait for a harmless one who is at work in the only way, since it will soon move on."""
        try:
            return direct()
        except keys.InTheWay as body:
            other = self.session.world.floor.monsters[body.at]
            if not (other.is_worker() and other.mood.roams and other.last.planted):
                raise
            self.session.say(f"You wait for the {other.breed.name}.", "dim")
            return WAIT
