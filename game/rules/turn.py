"""The turn: a command goes in, the monsters answer, and events come out."""

from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, Pos, moved
from game.rules import effects, run, weapons
from game.rules.belongings import gather, swap_gear
from game.rules.events import YOU, Command, Event, Refused, Watcher
from game.rules.harm import heal
from game.rules.minds.round import monsters_act
from game.rules.moving import batter, blows_to_enter, place
from game.rules.placing import reshape
from game.rules.sight import look_around, note_items, vantage
from game.rules.upkeep import burn_oil, upkeep
from game.rules.world import World

RULES_VERSION = 1  # Raised whenever the same commands could play out differently.


def advance(world: World, command: Command, watcher: Watcher | None = None) -> list[Event]:
    """Carry out one command, or raise `Refused` with the world untouched."""
    if world.outcome:
        raise Refused("over")
    if bool(world.offer) != (command.verb == "choose"):
        raise Refused("choose_first" if world.offer else "no_offer")
    hero = world.hero
    if command.verb == "choose":
        run.choose(world, command.what)
    elif command.verb == "descend":
        run.descend(world)
    else:
        seen_from = vantage(world)
        hero.last = _hero_acts(world, command)
        seen_from = _keep_looking(world, seen_from)
        _play_round(world, watcher)
        while hero.delay and not world.outcome:
            hero.delay -= 1
            hero.last = "held"
            _play_round(world, watcher)
        if world.cast is None:
            _keep_looking(world, seen_from)
            note_items(world)
    return _take_events(world)


def pass_time(world: World, watcher: Watcher | None = None) -> list[Event]:
    """Let the monsters have a turn in a world whose hero is dead, or was never there."""
    _play_round(world, watcher)
    look_around(world)
    return _take_events(world)


def rest_cost(world: World) -> int:
    """Return the oil that resting burns for each point of health."""
    return max(0, world.catalog.tuning.rest_oil - world.perk("thrift"))


def _play_round(world: World, watcher: Watcher | None) -> None:
    start = world.hero.at
    monsters_act(world, watcher)
    if world.hero.at != start:
        gather(world)
    upkeep(world)


def _keep_looking(world: World, seen_from: object) -> object:
    now = vantage(world)
    if now != seen_from:
        look_around(world)
    return now


def _take_events(world: World) -> list[Event]:
    events, world.events = world.events, []
    return events


def _hero_acts(world: World, command: Command) -> str:
    """Do it, and return the name of the action that it turned out to be."""
    hero = world.hero
    match command.verb:
        case "move":
            return _move(world, command.at)
        case "rest":
            _rest(world)
        case "use":
            start = hero.at
            effects.use(world, command.what, command.at)
            if hero.at != start:
                gather(world)
        case "take":
            swap_gear(world)
        case "close":
            _close_doors(world)
    return command.verb


def _move(world: World, direction: Pos | None) -> str:
    hero, land = world.hero, world.floor.land
    if direction is None or direction not in DIRECTIONS:
        raise Refused("no_target")
    if weapons.attack(world, direction):
        return "strike"
    to = moved(hero.at, direction)
    if not land.ground("hands").allows(hero.at, to):
        raise Refused("corner" if land.kind(to).cost else "wall")
    if blows_to_enter(world, hero, to):
        batter(world, hero, to)
        return "batter"
    blows = weapons.passing_blows(world, direction)
    hero.heading = direction
    place(world, hero, to)
    noise = world.catalog.tuning.step_noise + world.perk("noise") + land.kind(to).noise
    world.noises.append((to, max(1, noise)))
    if hero.hp > 0:
        weapons.strike_in_passing(world, blows)
    gather(world)
    return "step"


def _rest(world: World) -> None:
    hero = world.hero
    if hero.hp == hero.max_hp:
        raise Refused("unhurt")
    if hero.oil <= rest_cost(world):
        raise Refused("no_oil")
    affordable = (hero.oil - 1) // max(1, rest_cost(world))
    burn_oil(world, rest_cost(world) * heal(world, hero, min(affordable, world.catalog.tuning.rest_heal)))


def _close_doors(world: World) -> None:
    floor, here = world.floor, world.hero.at
    doors = [at for way in DIRECTIONS if floor.land.tile(at := moved(here, way)) == tile.OPEN_DOOR]
    clear = [at for at in doors if at not in world and at not in floor.items]
    if not clear:
        raise Refused("door_blocked" if doors else "no_door")
    reshape(floor, dict.fromkeys(clear, tile.DOOR))
    world.tell("closed", clear[0], YOU)
