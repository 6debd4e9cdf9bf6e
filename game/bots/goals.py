"""What a puzzle asks for. A goal only looks at the world: it adds no rule to it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from game.engine.state.world import Actor, World

GoalKind: TypeAlias = Literal["kill", "stairs", "survive"]


@dataclass(frozen=True)
class Goal:
    kind: GoalKind
    last_turn: int  # It must be met by this turn; or, for "survive", the hero must live to see it.
    targets: tuple[str, ...] = ()  # The breeds to kill. If none is named, all who are not the hero's friends.
    depth: int = 1

    def quarry(self, world: World) -> list[Actor]:
        side, targets = world.hero.breed.side, self.targets
        monsters = world.floor.monsters.values()
        return [m for m in monsters if (m.breed.id in targets if targets else m.breed.side != side)]

    def outcome(self, world: World) -> str:
        """Return "won", "died" for any way of losing, or "" while it is open."""
        if world.outcome:
            return world.outcome
        if world.offer or world.floor.depth != self.depth:
            return "died" if self.kind == "kill" else "won"
        if self.kind == "survive":
            return "won" if world.turn >= self.last_turn else ""
        met = not self.quarry(world) if self.kind == "kill" else world.hero.at == world.floor.stairs
        if met and world.turn <= self.last_turn:
            return "won"
        return "died" if world.turn >= self.last_turn else ""
