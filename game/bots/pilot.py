"""Who plays the hero while nobody does: a bot, or the actor in a scene."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from game.boards.step import next_step
from game.bots.heist import Heist
from game.bots.player import Bot
from game.core.geometry import Pos, heading
from game.engine.state.commands import WAIT, Command
from game.engine.state.costs import HANDS
from game.engine.state.world import World
from game.engine.turn.belongings import supply

Role: TypeAlias = Literal["still", "walk", "round", "bot"]

_DIN = 100_000  # A noise that carries across any map.
_STURDY = 999


@dataclass
class Pilot:
    """A hero who is not the bot is only a target: it never strikes, and is mended every turn."""

    role: Role = "bot"
    stops: tuple[Pos, ...] = ()  # Where it walks: once, or round and round.
    loud: bool = False  # All who have a way to it hear where it is.
    descends: bool = False  # Otherwise the stairs take the hero away, and the floor goes on without it.
    reached: int = 0
    bot: Bot = field(default_factory=Bot)

    def fork(self) -> "Pilot":
        own: dict[str, Any] = {
            name: value.copy()
            for name, value in vars(self.bot).items()
            if isinstance(value, dict | list | set | Heist)
        }
        return replace(self, bot=replace(self.bot, **own))

    def command(self, world: World, wait: bool = False) -> Command | None:
        """Ready the hero for a turn, and return what it does, or None once it is gone."""
        hero = world.hero
        if hero.hp <= 0 or world.outcome:
            return None
        if self.role != "bot":
            hero.hp = hero.max_hp = _STURDY
            hero.stock = dict.fromkeys(hero.stock, supply(world)[2])
        command = WAIT if wait else self.bot.command(world) if self.role == "bot" else self._walk(world)
        if command.verb == "descend" and not self.descends:
            hero.hp = 0
            return None
        if self.loud:
            hero.perks["noise"] = _DIN
            if command.verb != "move":
                world.noises.append((hero.at, _DIN))
        return command

    def _walk(self, world: World) -> Command:
        here = world.hero.at
        if self.role == "still" or not self.stops:
            return WAIT
        if here == self.stops[self.reached]:
            last = len(self.stops) - 1
            self.reached = self.reached + 1 if self.reached < last else last if self.role == "walk" else 0
        step = next_step(world.floor.land.board(HANDS, ((self.stops[self.reached], 0),)), here, world)
        return WAIT if step is None else Command("move", heading(here, step))
