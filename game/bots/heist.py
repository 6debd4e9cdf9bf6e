"""A bot's way to a floor's prize: by the lock's living key if it can, and by force if not.

It knows no kind of lock. It brings the key near, and then rehearses places to stand and things to aim.
"""

from dataclasses import dataclass, field

from game.boards.flood import UNREACHED
from game.boards.step import next_step
from game.bots.choices import usable
from game.bots.playout import plain_move
from game.bots.tactics import walk_to
from game.bots.travel import close_with, toward
from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.engine.foresight.forecast import rehearsal
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.costs import HANDS, KEYED
from game.engine.state.mechanic import Key
from game.engine.state.world import Actor, World
from game.engine.turn.advance import advance
from game.engine.turn.errands import keys
from game.engine.turn.items import can_aim
from game.engine.turn.noticing import minds_the_hero
from game.engine.turn.verbs import command_for

PATIENCE = 130  # Turns at one lock, before it is forced.
REHEARSED = 14  # Turns.
RETHINK = 7
AT_HAND = 5  # Tiles from the door.
LEAD = 4  # Steps that it keeps ahead of a key that is following.


@dataclass
class Heist:
    door: Pos | None = None
    spent: int = 0
    rethink: int = 0
    plan: list[Command] = field(default_factory=list)

    def copy(self) -> "Heist":
        return Heist(self.door, self.spent, self.rethink, self.plan.copy())

    def led(self, world: World) -> list[Actor]:
        """Return those whom it is leading to the lock, and so should not fight."""
        fit = self.door and self.spent < PATIENCE and world.hero.hp * 2 > world.hero.max_hp
        locks = [key for key in keys(world) if key.door == self.door] if fit else []
        near = [m for key in locks for m in key.bearers if not m.carrying and not _is_indoors(world, m)]
        return [m for m in near if m.breed.pace == "slow" and (self.plan or reach(m.at, world.hero.at) > 1)]

    def command(self, world: World, known: list[Actor], edits: bool, patient: bool) -> Command | None:
        locks = keys(world)
        if not locks:
            return None
        # A key that is itself shut in must be let out first.
        key = min(locks, key=lambda each: any(_is_indoors(world, m) for m in each.bearers) and len(locks) > 1)
        if key.door != self.door:
            self.door, self.spent, self.plan = key.door, 0, []
        here = world.hero.at
        self.spent += self.spent > 0 or reach(here, key.door) <= AT_HAND
        if self.plan:
            return self.plan.pop(0)
        bearers = [m for m in key.bearers if not _is_indoors(world, m)]
        if any(world.catalog.items[name].use == "key" for name in world.hero.inventory) and not bearers:
            return _force(world, key)
        if self.spent > PATIENCE or not (patient and bearers):
            return _force(world, min(locks, key=lambda each: each is key and len(locks) > 1))
        sensed = [m for m in known if m in bearers]
        near = [m for m in sensed if reach(m.at, key.door) <= AT_HAND + 2 and not _is_shy(m)]
        if near and world.turn >= self.rethink and reach(here, key.door) <= AT_HAND + 2:
            self.rethink = world.turn + RETHINK + self.spent // 8
            self.plan = _rehearse(world, sensed, key, edits)
            if self.plan:
                return self.plan.pop(0)
        return self._fetch(world, known, key, sensed)

    def _fetch(self, world: World, known: list[Actor], key: Key, sensed: list[Actor]) -> Command | None:
        here, land = world.hero.at, world.floor.land
        home = land.beside(key.door)
        if any(map(_is_shy, key.bearers)):
            bait = [at for at in _round(key.door, 3) if land.inside(at) and land.kind(at).blows == 1]
            if bait and self.spent < PATIENCE // 2:
                return _strike(world, bait[0])
            hides = [at for at in _stands(world, key) if not land.clear_line(at, key.spot)]
            return toward(world, tuple((at, 0) for at in hides if reach(at, key.door) > 3), known) or WAIT
        if not sensed:
            return toward(world, home, known) if not self.spent else None
        following = [m for m in sensed if m.mood.tame or world.floor.packs[m.pack].target]
        if any(m.carrying for m in sensed) or len(following) < min(3, len(sensed)):
            return (
                close_with(world, [m for m in sensed if m.carrying or m not in following][:1])
                if all(reach(m.at, here) > 1 or m.carrying for m in sensed if m not in following)
                else WAIT
            )
        lagging = any(land.steps_from(here).at(m.at) > LEAD and not m.mood.flees for m in following)
        return WAIT if lagging else toward(world, home, known) or WAIT


def _is_shy(monster: Actor) -> bool:
    """Does it come to the lock of its own accord, and only if it has not been alarmed?"""
    return minds_the_hero(monster) and not monster.breed.damage


def _is_indoors(world: World, monster: Actor) -> bool:
    land = world.floor.land
    return (
        land.kind(monster.at).indoors and land.board(HANDS, ((world.hero.at, 0),)).at(monster.at) == UNREACHED
    )


def _round(at: Pos, far: int) -> list[Pos]:
    return [moved(at, (dx, dy)) for dy in range(-far, far + 1) for dx in range(-far, far + 1)]


def _stands(world: World, key: Key) -> list[Pos]:
    """Return the tiles before the door, and some of those all round the vault."""
    land = world.floor.land
    tiles = [at for at in _round(key.door, 5) if land.inside(at) and land.kind(at).cost == 1]
    outside = [at for at in tiles if not (land.kind(at).indoors or land.kind(at).solid)]
    walled = [
        at for at in outside if any(land.kind(moved(at, way)).color == "door" for way in DIRECTIONS[:4])
    ]
    return list(dict.fromkeys([*(at for at in outside if reach(at, key.door) == 1), key.spot, *walled[::2]]))


def _rehearse(world: World, known: list[Actor], key: Key, edits: bool) -> list[Command]:
    """Return commands that open the lock at little cost, if it finds any."""
    start = rehearsal(world, known)
    openings = [walk_to(start, stand, 12) for stand in (world.hero.at, *_stands(world, key))]
    for item in usable(world) if edits else ():
        for at in dict.fromkeys([key.spot, *(m.at for m in key.bearers if m in known)][:3]):
            if (item.board or item.effect) and item.use != "apply" and can_aim(world, item, at):
                advance(twin := start.fork(), command_for(item, at))
                openings.append((twin, (command_for(item, at),)))
    for twin, line in (each for place, each in enumerate(openings) if each[1] or not place):
        commands = list(line)
        while len(commands) < len(line) + REHEARSED and not twin.outcome:
            if key.door not in [each.door for each in keys(twin)] or _is_open(twin, key):
                return commands if (world.hero.hp - twin.hero.hp) * 3 < world.hero.hp else []
            try:
                advance(twin, command := _meanwhile(twin))
            except Refused:
                break
            commands.append(command)
    return []


def _is_open(world: World, key: Key) -> bool:
    land = world.floor.land
    inside = [at for at in _round(key.door, 2) if land.inside(at) and land.kind(at).indoors]
    return bool(inside) and land.board(HANDS, ((world.hero.at, 0),)).at(inside[0]) != UNREACHED


def _meanwhile(world: World) -> Command:
    """Step out of a marked line, and otherwise strike or wait."""
    here, marked = world.hero.at, {at for monster in world.floor.monsters.values() for at in monster.threat}
    ways = [
        at for at in world.floor.land.ground(HANDS).neighbours(here) if at not in marked and at not in world
    ]
    return Command("move", heading(here, ways[0])) if here in marked and ways else plain_move(world)


def _force(world: World, key: Key) -> Command | None:
    return _strike(world, key.door)


def _strike(world: World, at: Pos) -> Command | None:
    here, land = world.hero.at, world.floor.land
    if land.ground(KEYED + HANDS).allows(here, at) and reach(here, at) == 1:
        return Command("move", heading(here, at))
    beside = tuple((near, 0) for way in DIRECTIONS[:4] if not land.kind(near := moved(at, way)).indoors)
    step = next_step(land.board(HANDS, tuple(goal for goal in beside if not land.kind(goal[0]).solid)), here)
    return toward(world, beside) or (Command("move", heading(here, step)) if step else None)
