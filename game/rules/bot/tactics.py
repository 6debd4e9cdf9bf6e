"""The careful bot in a fight: it previews each choice, as a player can, and takes the best."""

from collections.abc import Callable

from game.boards.flood import UNREACHED
from game.content.kinds import Item
from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.rules.events import WAIT, Command, Refused
from game.rules.forecast import Forecast, forecast
from game.rules.harm import after_armour, off_guard
from game.rules.weapons import blows_to_kill
from game.rules.world import Monster, World

_DISTRACTED = frozenset({"lured", "misled", "feeding", "looting", "confused", "afraid", "asleep"})


def fight_cost(world: World, enemies: list[Monster]) -> float:
    """Estimate the damage of standing here and killing them, the most dangerous for the effort first."""
    here = world.hero.at
    ways_in = max(1, len(world.floor.known.ground("hands").neighbours(here)) - 1)
    fighters = []
    for monster in enemies:
        blow = after_armour(world, world.hero, monster.breed.damage) * (
            0.3 if "smashes" in monster.breed.knacks else 1
        )
        fighters.append((blows_to_kill(world, monster), blow, _turns_away(world, monster)))
    fighters.sort(key=lambda fighter: (fighter[2] > 2, fighter[0] / fighter[1]))
    clock, cost, deaths = 0, 0.0, list[int]()
    for blows, blow, away in fighters:
        room_from = deaths[-ways_in] if len(deaths) >= ways_in else 0
        clock += blows
        deaths.append(clock)
        cost += blow * max(0, clock - 1 - max(away, room_from))
    return cost


def _turns_away(world: World, monster: Monster) -> int:
    """Return how long a monster will leave the hero alone, by what its mood and the map show."""
    if monster.mood in _DISTRACTED and off_guard(monster):
        return 10
    if "shoots" in monster.breed.knacks:
        return monster.delay
    board = world.floor.known.board(monster.breed.gait, ((world.hero.at, 0),), 20)
    steps = board.at(monster.at)
    if steps == UNREACHED:
        return 20
    return monster.delay + min(steps - 1, 2 + (steps - 1) // 3)


def best_blow(world: World, enemies: list[Monster], known: list[Monster], errand: Command | None) -> Command:
    """Choose among stepping, striking and waiting. `errand` is the move that gets on with things."""
    here, ground = world.hero.at, world.floor.known.ground("hands")
    ways = [way for way in DIRECTIONS if ground.allows(here, moved(here, way)) or moved(here, way) in world]
    choices = [WAIT, *(Command("move", way) for way in ways)]
    return _best(world, enemies, known, choices, lambda command: 0.8 if command == errand else 0)[1] or WAIT


def best_item(
    world: World, enemies: list[Monster], known: list[Monster], price: float, boards: bool
) -> Command | None:
    """Return the use of an item that saves more than `price` in health, if there is one."""
    items = [world.catalog.items[name] for name in sorted(world.hero.pack)]
    uses = [
        Command("use", at, item.id)
        for item in items
        if item.effect and (boards or not item.board)
        for at in _aims(world, item, enemies)
    ]
    if not uses:
        return None
    plain = _best(world, enemies, known, [best_blow(world, enemies, known, None)], lambda _: 0)[0]
    worth, use = _best(
        world, enemies, known, uses, lambda command: 0 if command.what == "javelin" else -price
    )
    return use if worth > plain else None


def _aims(world: World, item: Item, enemies: list[Monster]) -> list[Pos | None]:
    here = world.hero.at
    if item.effect in ("reveal", "heal", "dig"):
        return []
    if item.use == "apply":
        return [None]
    strongest = max(enemies, key=lambda monster: monster.hp * monster.breed.damage)
    on: list[Pos | None] = list(dict.fromkeys(monster.at for monster in (*enemies[:2], strongest)))
    if item.effect in ("lure", "noise"):
        return [moved(monster.at, heading(here, monster.at)) for monster in enemies[:2]] + on[:1]
    if item.effect == "wall":
        return [moved(here, heading(here, enemies[0].at))]
    if item.effect == "leap":
        spots = [(here[0] + dx * far, here[1] + dy * far) for dx, dy in DIRECTIONS for far in (3, item.reach)]
        seen = [
            at
            for at in spots
            if world.floor.land.inside(at) and world.sees(at) and world.floor.known.kind(at).cost
        ]
        return [max(seen, key=lambda at: min(reach(at, monster.at) for monster in enemies))] if seen else []
    return on


def _best(
    world: World,
    enemies: list[Monster],
    known: list[Monster],
    choices: list[Command],
    bonus: Callable[[Command], float],
) -> tuple[float, Command | None]:
    best: tuple[float, Command | None] = -1e9, None
    for command in choices:
        try:
            worth = _worth(world, forecast(world, command, known), enemies) + bonus(command)
        except Refused:
            continue
        if worth > best[0]:
            best = worth, command
    return best


def _worth(world: World, seen: Forecast, enemies: list[Monster]) -> float:
    """Rate a previewed move in points of health. It reads only the monsters that were in sight."""
    if seen.fatal:
        return -1e6
    after, here = seen.after, seen.after.hero.at
    fates = {monster.id: monster for monster in after.floor.monsters.values()}
    left = [fates[monster.id] for monster in enemies if monster.id in fates]
    dealt = sum(monster.hp for monster in enemies) - sum(monster.hp for monster in left)
    burning = sum(after.floor.land.kind(monster.at).id == "fire" for monster in left)
    dodge = any(here in monster.threat for monster in left)
    hazard = after.floor.land.kind(here).damage
    return 0.5 * dealt + 2 * burning - seen.damage - 0.8 * fight_cost(after, left) - 0.5 * dodge - hazard
