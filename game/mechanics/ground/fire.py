"""Ground that does something: fire, and the hazards and machines that stand at forks."""

from game.core.geometry import DIRECTIONS, Pos, moved
from game.engine.state.catalog import Terrain
from game.engine.state.mechanic import Machine, Positive
from game.engine.state.world import World
from game.engine.turn.harm import hurt
from game.engine.turn.moving import ignores
from game.engine.turn.placing import cover


def set_off(world: World, tiles: list[Pos]) -> None:
    for at in tiles:
        ground = world.floor.land.kind(at)
        if ground.machine:
            ground.machine.set_off(world, at, ground)


def harm(world: World, tiles: list[Pos], ground: Terrain) -> None:
    """Deal a terrain's damage to all on some tiles whom it can touch. Armour is no help."""
    for victim in [world.actor_at(at) for at in tiles]:
        if victim and not ignores(world, victim, ground):
            hurt(world, victim, ground.damage, ground.id)


class Blaze(Machine, frozen=True, kw_only=True):
    """Hurts whoever ends a turn in it, and spreads to what burns, where it lasts `turns`."""

    ticks = True
    turns: Positive = 4

    def tick(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        floor = world.floor
        for at in tiles:
            harm(world, [at], ground)
        beside = [moved(at, direction) for at in tiles for direction in DIRECTIONS[:4]]
        beside = [at for at in beside if floor.land.inside(at)]
        set_off(world, beside)
        cover(floor, [at for at in beside if floor.land.kind(at).burns], ground.id, self.turns)
