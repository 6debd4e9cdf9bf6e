"""The heroes' tools. Each changes one thing about the boards: which way, where to, or the map itself."""

from typing import ClassVar

from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.engine.foresight.gaps import gap_at, stretches
from game.engine.state.catalog import Item
from game.engine.state.costs import HANDS
from game.engine.state.mechanic import Aim, Cost, Count, Effect, Trait
from game.engine.state.route import Route
from game.engine.state.world import Actor, Token, World
from game.engine.turn.knowledge import learn
from game.engine.turn.placing import lay, reshape
from game.mechanics.actions.using import RECHARGE
from game.mechanics.items.effects import beside_hazards
from game.mechanics.rules.lamp import gain_oil


class _Tool(Effect, frozen=True, kw_only=True):
    """It works through walls, since the hero reads minds through them."""

    needs_aim = True
    flies = False

    def aim(self) -> Aim:
        return Aim.KNOWN_GROUND


def _unfit(world: World, at: Pos) -> str:
    ground = world.floor.land.kind(at)
    return f"Not on the {ground.name}." if ground.machine or ground.hazard or ground.damage else ""


class Chalk(_Tool, frozen=True, kw_only=True):
    """Draws a line across a gap, up to `radius` tiles each way. For `turns`, boards charge `cost` for it."""

    by_terrain = True
    cost: Cost

    def refusal(self, world: World, target: Pos) -> str:
        return _unfit(world, target)

    def area(self, world: World, target: Pos) -> list[Pos]:
        return gap_at(world, target, self.radius)

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        return [*stretches(world, routes, 1), *stretches(world, routes, 2 * self.radius)]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        for each in tiles:
            world.floor.tokens[each] = Token(item.id, self.lasts(world))

    def goal_of(self) -> str:
        return "marks"

    def toll(self) -> int:
        return self.cost

    def token_glyphs(self) -> str:
        return "╳x"


class FalseTrail(_Tool, frozen=True, kw_only=True):
    """For `turns`, hunters run to a tile by the shortest way, blind to hazards, until one gets there."""

    by_terrain = True

    def refusal(self, world: World, target: Pos) -> str:
        return _unfit(world, target) or "Something is standing there." * (target in world)

    def area(self, world: World, target: Pos) -> list[Pos]:
        return [target]

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        """Try the far side of each hazard, and a little beyond it, so that more of a queue must cross."""
        if not routes:
            return []
        known, start, here = world.floor.known, routes[0].start, world.hero.at
        land = world.floor.land
        steps = land.steps_from(start)
        found: list[Pos] = []
        for at in beside_hazards(world):
            hazards = [near for way in DIRECTIONS[:4] if land.kind(near := moved(at, way)).hazard]
            if any(steps.at(near) < steps.at(at) for near in hazards):
                line = [at]
                while len(line) < 4:
                    onward = [
                        near
                        for near in known.ground(HANDS).neighbours(line[-1])
                        if steps.at(near) > steps.at(line[-1]) and reach(near, here) <= self.reach
                    ]
                    if not onward or known.kind(onward[0]).dangerous or onward[0] == here:
                        break
                    line.append(onward[0])
                found.append(line[-1])
        return found

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.floor.tokens[at] = Token(item.id, self.lasts(world))

    def goal_of(self) -> str:
        return "trail"

    def token_glyphs(self) -> str:
        return "◎&"


def _seems_wall(world: World, at: Pos) -> bool:
    land = world.floor.land
    return land.apparent()[at[1] * land.width + at[0]] == tile.WALL


class Mason(_Tool, frozen=True, kw_only=True):
    """Lifts a wall out for good, or sets `terrain` down for `turns`, taking it from where it last stood."""

    by_terrain = True
    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    terrain: str

    def aim(self) -> Aim:
        return Aim.KNOWN

    def refusal(self, world: World, target: Pos) -> str:
        floor = world.floor
        if _seems_wall(world, target):
            return "That wall has no open side." * floor.land.is_buried(target)
        if floor.land.kind(target).solid:
            return "Aim at open ground."
        taken = target in world or target in floor.items or target in floor.tokens or target == floor.stairs
        return _unfit(world, target) or "Something is there." * taken

    def area(self, world: World, target: Pos) -> list[Pos]:
        return [target]

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        return stretches(world, routes, 1)

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        floor = world.floor
        if _seems_wall(world, at):
            lay(floor, tiles, "rubble")
            learn(world, tiles)
            return
        old = [each for each in floor.land.find(world.catalog.tiles[self.terrain]) if each in floor.timers]
        reshape(floor, {each: floor.timers[each][1] for each in old})
        lay(floor, tiles, self.terrain, self.lasts(world))
        learn(world, [*old, at])


class Salvage(Trait, frozen=True, kw_only=True):
    """Each kill by the ground or by another monster gives `oil`, and `recharge` turns of the tool."""

    on_monsters = False
    oil: Count = 0
    recharge: Count = 0

    def on_any_death(self, world: World, hero: Actor, victim: Actor, by: Actor | None) -> None:
        endless = any(victim.breed.id in rule.endless() for rule in world.rules.all)
        if by is hero or endless or not victim.is_enemy_of(hero):
            return
        gain_oil(world, self.oil)
        if RECHARGE in hero.status:
            hero.status[RECHARGE] = max(1, hero.status[RECHARGE] - self.recharge)
