"""Which stop of its errand a monster is bound for. Like all deciding, this changes nothing."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from game.boards.flood import UNREACHED
from game.core.geometry import Pos
from game.engine.state.costs import KEYED
from game.engine.state.land import Goals
from game.engine.state.mechanic import Key
from game.engine.state.works import Errand, Stop
from game.engine.state.world import Actor, World

STOPS_TO_LEARN: Final = 2  # The player knows an errand on having sensed so many of its stops done.


@final
@mypyc_attr(acyclic=True)
class Bound:
    def __init__(self, stop: Stop, number: int, gait: str, goals: Goals) -> None:
        self.stop = stop
        self.number = number  # Counted from the first stop of the first round, as a pack's `waypoint` is.
        self.gait = gait
        self.goals = goals


def next_stop(world: World, actor: Actor, manner: str) -> Bound | None:
    """Return the first stop from its pack's `waypoint` on that it has a reason to go to, and a way."""
    errand = world.catalog.errands.get(actor.errand)
    if errand is None:
        return None
    stops, floor = errand.stops, world.floor
    gait = _gait(actor, errand, manner)
    first = floor.packs[actor.pack].waypoint
    for number in range(first, first + len(stops)):
        stop = stops[number % len(stops)]
        if actor.carrying or not stop.gives:
            goals = _goals(world, actor, errand, stop, number // len(stops))
            if goals and floor.land.board(gait, goals).at(actor.at) != UNREACHED:
                return Bound(stop, number, gait, goals)
    return None


def whole_round(world: World, actor: Actor, manner: str) -> list[Bound]:
    """Return each stop of its errand, as it will next come round. Some may have no goal."""
    errand, first = world.catalog.errands[actor.errand], world.floor.packs[actor.pack].waypoint
    gait, count, bounds = _gait(actor, errand, manner), len(errand.stops), list[Bound]()
    for place, stop in enumerate(errand.stops):
        number = first + (place - first) % count
        bounds.append(Bound(stop, number, gait, _goals(world, actor, errand, stop, number // count)))
    return bounds


def _gait(actor: Actor, errand: Errand, manner: str) -> str:
    return (KEYED if errand.keyed else "") + manner + actor.sheet.gait


def _goals(world: World, actor: Actor, errand: Errand, stop: Stop, rounds: int) -> Goals:
    floor, to = world.floor, stop.to
    if to == "lair":
        return floor.land.beside(floor.packs[actor.pack].lair)
    if to == "about":
        places = floor.land.outskirts(floor.packs[actor.pack].lair)
        return floor.land.beside(places[rounds * 7 % len(places)]) if places else ()
    if to == "start" or to == "stairs":
        return floor.land.beside(floor.start if to == "start" else floor.stairs)
    tile = world.catalog.tiles.get(to)
    if tile is not None:
        sites = floor.land.approaches(tile)
        return sites[(rounds + actor.pack) % (len(sites) - 1)] if stop.each and len(sites) > 1 else sites[-1]
    if to in world.catalog.items:
        places = [
            at for at, name in floor.items.items() if name == to and (errand.opens or at not in floor.hoarded)
        ]
        places += [at for at, token in floor.tokens.items() if token.item == to]
    else:
        places = [other.at for other in quarry(world, actor, stop)]
    return tuple([(at, 0) for at in sorted(places)])


def quarry(world: World, actor: Actor, stop: Stop) -> list[Actor]:
    """Return the monsters that a stop is a visit to."""
    to, robs = stop.to, stop.does == "rob"
    named = [m for m in world.floor.monsters.values() if m.sheet.id == to or m.sheet.side == to]
    return [other for other in named if other.pack != actor.pack and (other.carrying or not robs)]


def known_errand(world: World, monster: Actor) -> str:
    """Return its errand, if it has one that the player has watched."""
    return monster.errand if world.hero.counters.get(watching(monster), 0) >= STOPS_TO_LEARN else ""


def watching(monster: Actor) -> str:
    """Return the hero's counter of the stops of its errand that have been seen done."""
    return f"errand {monster.errand}"


def keys(world: World) -> list[Key]:
    """Return what would open each of the floor's locks that is shut."""
    found: list[Key] = []
    for ground, tiles in world.floor.land.machines():
        at: Pos = tiles[0]
        key = ground.machine.key(world, at) if ground.machine is not None else None
        if key is not None:
            found.append(key)
    return found
