"""The careful bot in a fight: rules of thumb, checked by the previews that a player has too."""

from game.boards.flood import UNREACHED
from game.content.kinds import Item
from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.rules.events import WAIT, Command, Refused
from game.rules.forecast import HUNTING, Forecast, forecast
from game.rules.harm import after_armour, off_guard
from game.rules.land import positions
from game.rules.race import race_line
from game.rules.travel import close_with, toward
from game.rules.weapons import blows_to_kill, reaches
from game.rules.world import Monster, World

DOORWAY_STEPS = 4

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
    fighters.sort(key=lambda fighter: (fighter[2] > 2, fighter[0] / max(1, fighter[1])))
    clock, cost, deaths = 0, 0.0, list[int]()
    for blows, blow, away in fighters:
        room_from = deaths[-ways_in] if len(deaths) >= ways_in else 0
        clock += blows
        deaths.append(clock)
        cost += blow * max(0, clock - 1 - max(away, room_from))
    return cost


def _turns_away(world: World, monster: Monster) -> int:
    """Return how long a monster will leave the hero alone, by what its mood and the map show."""
    if monster.mood in _DISTRACTED and off_guard(world, monster):
        return 10
    if "shoots" in monster.breed.knacks:
        return monster.delay
    board = world.floor.known.board(monster.breed.gait, ((world.hero.at, 0),), 20)
    steps = board.at(monster.at)
    if steps == UNREACHED:
        return 20
    return monster.delay + min(steps - 1, 2 + (steps - 1) // 3)


def plan(
    world: World, enemies: list[Monster], known: list[Monster], idle: Forecast, errand: Command | None
) -> Command:
    """Strike if anyone is in reach; else meet a crowd in a doorway; else let them come; else go to them."""
    here, land = world.hero.at, world.floor.land
    coming = [enemy for enemy in enemies if _is_coming(enemy, idle)]
    if any("spawns" in enemy.breed.knacks for enemy in known):  # Waiting for them would never end.
        coming = []
    shot_at = any("shoots" in enemy.breed.knacks for enemy in enemies)
    strikes = [Command("move", way) for way in DIRECTIONS if reaches(world, way)]
    if not any(land.in_reach(here, enemy.at) for enemy in enemies):
        if errand:
            return safely(world, errand, known)
        if len(coming) > 1 and (retreat := _to_a_doorway(world, coming)):
            return safely(world, retreat, known)
    if strikes:
        choice = _best(world, enemies, known, strikes)[1] if len(strikes) > 1 else strikes[0]
    elif coming and not shot_at and reach(coming[0].at, here) <= 3:
        choice = WAIT
    else:
        choice = close_with(world, enemies)
    return safely(world, choice or WAIT, known)


def safely(world: World, command: Command, known: list[Monster]) -> Command:
    """Return `command`, unless its preview shows death, fire or a marked blow that a step would escape."""
    if command.verb not in ("move", "wait"):
        return command
    marked = any(monster.threat for monster in known) or world.floor.land.kind(world.hero.at).damage
    seen = forecast(world, command, known)
    burnt = world.floor.land.kind(seen.after.hero.at).id == "fire" and not world.perk("fireproof")
    if not (seen.fatal or burnt or (marked and seen.damage)):
        return command
    here, ground = world.hero.at, world.floor.known.ground("hands")
    ways = [way for way in DIRECTIONS if ground.allows(here, moved(here, way)) or reaches(world, way)]
    choices = [command, WAIT, *(Command("move", way) for way in ways)]
    return min(choices, key=lambda choice: forecast(world, choice, known).damage)


def _is_coming(monster: Monster, idle: Forecast) -> bool:
    plans = [] if "echoes" in monster.breed.knacks else idle.plans.get(monster.id, [])
    return any(each.mood in HUNTING and each.action in ("step", "pause", "flit") for each in plans)


def _to_a_doorway(world: World, hunters: list[Monster]) -> Command | None:
    """Return a step toward a near tile with at most two ways in, on the hero's side of the race line."""
    known, here = world.floor.known, world.hero.at
    ground = known.ground("hands")
    near = known.board("hands", ((here, 0),), DOORWAY_STEPS).values != UNREACHED
    narrow = [
        at
        for at in positions(near & race_line(world, hunters))
        if len(ground.neighbours(at)) <= 2 and ground.cost(at) == 1
    ]
    return None if here in narrow or not narrow else toward(world, tuple((at, 0) for at in narrow))


def better_item(
    world: World, enemies: list[Monster], known: list[Monster], rival: Command, price: float, boards: bool
) -> Command | None:
    """Return the use of an item that beats `rival` by more than `price` in health, if there is one."""
    items = [world.catalog.items[name] for name in sorted(world.hero.pack)]
    uses = [
        Command("use", at, item.id)
        for item in items
        if item.effect and (boards or not item.board)
        for at in _aims(world, item, enemies)
    ]
    if not uses:
        return None
    worth, use = _best(world, enemies, known, uses, price)
    return use if worth > _best(world, enemies, known, [rival])[0] else None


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
    world: World, enemies: list[Monster], known: list[Monster], choices: list[Command], price: float = 0
) -> tuple[float, Command | None]:
    best: tuple[float, Command | None] = -1e9, None
    for command in choices:
        try:
            worth = _worth(world, forecast(world, command, known), enemies)
        except Refused:
            continue
        worth -= 0 if command.what == "javelin" else price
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
