"""What a monster can want. Each want either does not apply, or gives a mood and the board for it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.boards.flood import UNREACHED, Board
from game.content.kinds import Want
from game.core import terrain as tile
from game.core.geometry import reach
from game.rules.land import Goals
from game.rules.minds.boards import Boards
from game.rules.world import Monster, Pack

LEASH = 5  # How far from its post a guard will chase.
SHY = 5  # How near a shy monster lets a threat come.


class Urge(NamedTuple):
    mood: str
    name: str = ""
    board: Board | None = None
    quarry: Literal["", "hero", "foes", "kin"] = ""  # Whom it strikes on meeting.


def choose_urge(boards: Boards, monster: Monster) -> Urge:
    """Return the first of the breed's wants that applies, unless something has got into its head."""
    if "confused" in monster.status:
        return _brawl(boards, monster)
    if "afraid" in monster.status:
        return Urge("afraid", "flee", boards.flee(monster.breed.gait, ((boards.world.hero.at, 0),)))
    for want in monster.breed.wants:
        if urge := _WANTS[want](boards, monster):
            return urge
    return Urge("idle")


def is_foe(monster: Monster, other: Monster) -> bool:
    return other.breed.id in monster.breed.foes or other.breed.side in monster.breed.foes


def _pack(boards: Boards, monster: Monster) -> Pack:
    return boards.world.floor.packs[monster.pack]


def _within(board: Board | None, monster: Monster) -> bool:
    return board is not None and board.at(monster.at) != UNREACHED


def _tempted(
    boards: Boards, monster: Monster, mood: str, name: str, key: str, goals: Callable[[], Goals]
) -> Urge | None:
    """A temptation works on any monster that it can reach, but not on one that has just been struck."""
    if "provoked" in monster.status:
        return None
    board = boards.near(key, monster.breed.gait, goals)
    return Urge(mood, name, board) if _within(board, monster) else None


def _hunt(boards: Boards, monster: Monster) -> Urge | None:
    pack, gait = _pack(boards, monster), monster.breed.gait
    if pack.target is None:
        return None
    if boards.decoys and "provoked" not in monster.status and "musky" not in monster.status:
        board = boards.decoyed(gait, pack.target)
        lure = boards.world.floor.land.board(gait, boards.decoys, None, boards.bodies)
        if _within(lure, monster) and lure.at(monster.at) == board.at(monster.at):
            return Urge("lured", "hunt", board, "hero")
    board = boards.to(gait, pack.target)
    if not _within(board, monster):
        return None
    mood = "misled" if boards.world.floor.frozen else "searching" if pack.sense == "guessed" else "hunting"
    return Urge(mood, "hunt", board, "hero")


def _flank(boards: Boards, monster: Monster) -> Urge | None:
    """Whoever moves first, being nearest, leads. The rest keep out of its lane."""
    urge, target = _hunt(boards, monster), _pack(boards, monster).target
    if not (urge and target and urge.mood == "hunting"):
        return urge
    leader = boards.leaders.setdefault(monster.pack, monster)
    if leader is monster or leader.hp <= 0:
        return urge
    return Urge("flanking", "flank", boards.flank(monster.breed.gait, target, leader.at), "hero")


def _range(boards: Boards, monster: Monster) -> Urge | None:
    urge, pack = _hunt(boards, monster), _pack(boards, monster)
    if not (urge and pack.target and urge.mood == "hunting" and pack.sense == "seen" and pack.age == 0):
        return urge
    return Urge(
        "aiming", "range", boards.range(monster.breed.gait, pack.target, monster.breed.knacks["shoots"])
    )


def _ambush(boards: Boards, monster: Monster) -> Urge | None:
    urge, hero = _hunt(boards, monster), boards.world.hero
    if not (urge and urge.mood == "hunting" and _pack(boards, monster).age == 0):
        return urge
    if hero.last != "step" or reach(monster.at, hero.at) <= 1:
        return urge
    return Urge("ambushing", "ambush", boards.to(monster.breed.gait, boards.ahead_of_hero()), "hero")


def _guard(boards: Boards, monster: Monster) -> Urge | None:
    pack = _pack(boards, monster)
    near_post = pack.target and reach(pack.target, pack.lair) <= LEASH
    return _hunt(boards, monster) if near_post or "provoked" in monster.status else None


def _flee(boards: Boards, monster: Monster) -> Urge | None:
    target = _pack(boards, monster).target
    if target is None or monster.hp * 100 > monster.max_hp * monster.breed.knacks.get("flees", 0):
        return None
    return Urge("fleeing", "flee", boards.flee(monster.breed.gait, ((target, 0),)))


def _shun(boards: Boards, monster: Monster) -> Urge | None:
    """Keep away from the hero, and from whatever eats its kind."""
    target = _pack(boards, monster).target
    eaters = [
        other.at for other in boards.monsters if other.breed.foes and other.hp > 0 and is_foe(other, monster)
    ]
    threats = tuple((at, 0) for at in ([target] if target else []) + eaters)
    margin = 2 * SHY if monster.mood == "wary" else SHY  # Or it would dither at the edge of its fear.
    if not any(reach(at, monster.at) <= margin for at, _ in threats):
        return None
    return Urge("wary", "flee", boards.flee(monster.breed.gait, threats))


def _prey(boards: Boards, monster: Monster) -> Urge | None:
    def goals() -> Goals:
        return tuple((other.at, 0) for other in boards.monsters if other.hp > 0 and is_foe(monster, other))

    urge = _tempted(boards, monster, "stalking", "prey", f"prey of {monster.breed.foes}", goals)
    return urge and urge._replace(quarry="foes")


def _brawl(boards: Boards, monster: Monster) -> Urge:
    """A monster must not be its own goal, so this small board is shared with nobody."""

    def goals() -> Goals:
        kin = (other for other in boards.monsters if other.breed.side == monster.breed.side and other.hp > 0)
        return tuple((other.at, 0) for other in kin if other is not monster)

    board = boards.near(monster.id, monster.breed.gait, goals)
    return Urge("confused", "prey", board, "kin") if _within(board, monster) else Urge("confused")


def _tend(boards: Boards, monster: Monster) -> Urge | None:
    def goals() -> Goals:
        return tuple((other.at, 0) for other in boards.monsters if needs_tending(monster, other))

    return _tempted(boards, monster, "tending", "tend", f"wounded {monster.breed.side}", goals)


def needs_tending(healer: Monster, other: Monster) -> bool:
    fellow = other.breed.side == healer.breed.side and "heals" not in other.breed.knacks
    return fellow and 0 < other.hp < other.max_hp


def _bait(boards: Boards, monster: Monster) -> Urge | None:
    if not boards.world.floor.lures:
        return None
    return _tempted(boards, monster, "feeding", "bait", "bait", lambda: boards.lures("bait"))


def _loose(boards: Boards, coins_only: bool) -> Goals:
    floor, kinds = boards.world.floor, boards.world.catalog.items
    return tuple(
        (at, 0)
        for at, name in sorted(floor.items.items())
        if at not in floor.hoarded and kinds[name].use != "quest" and (name == "coin" or not coins_only)
    )


def _coin(boards: Boards, monster: Monster) -> Urge | None:
    return _tempted(boards, monster, "looting", "loot", "coins", lambda: _loose(boards, True))


def _loot(boards: Boards, monster: Monster) -> Urge | None:
    return _tempted(boards, monster, "looting", "loot", "loot", lambda: _loose(boards, False))


def _hoard(boards: Boards, monster: Monster) -> Urge | None:
    if not monster.carrying:
        return None
    return Urge("hoarding", "home", boards.to(monster.breed.gait, _pack(boards, monster).lair))


def _home(boards: Boards, monster: Monster) -> Urge | None:
    lair, land, gait = _pack(boards, monster).lair, boards.world.floor.land, monster.breed.gait
    if monster.breed.pace == "still":
        return Urge("guarding")
    if tile.FIRE in (land.tile(lair), land.tile(monster.at)):  # It waits for the flames to die, near by.
        posts = [at for at in land.around(lair, LEASH) if land.ground(gait).cost(at) == 1]
        if posts and monster.at not in posts:
            return Urge("homing", "home", land.board(gait, tuple((at, 0) for at in posts)))
        return Urge("guarding")
    if reach(monster.at, lair) <= 1:
        return Urge("guarding")
    return Urge("homing", "home", boards.patrol(gait, lair))


def _patrol(boards: Boards, monster: Monster) -> Urge | None:
    waypoints = boards.world.floor.waypoints
    if not waypoints:
        return None
    waypoint = waypoints[_pack(boards, monster).waypoint % len(waypoints)]
    return Urge("wandering", "patrol", boards.patrol(monster.breed.gait, waypoint))


_WANTS: dict[Want, Callable[[Boards, Monster], Urge | None]] = {
    "flee": _flee,
    "shun": _shun,
    "hunt": _hunt,
    "flank": _flank,
    "range": _range,
    "ambush": _ambush,
    "guard": _guard,
    "prey": _prey,
    "tend": _tend,
    "bait": _bait,
    "coin": _coin,
    "loot": _loot,
    "hoard": _hoard,
    "home": _home,
    "patrol": _patrol,
}
