"""Carrying out what a monster has decided."""

from collections.abc import Callable

from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, Pos, heading, moved
from game.rules.effects import spend
from game.rules.events import YOU, Decision
from game.rules.harm import after_armour, heal, hurt
from game.rules.minds.knacks import BROOD_COST
from game.rules.minds.senses import hear
from game.rules.moving import batter, can_slide, place, push
from game.rules.placing import cover, drop, pick_up, spawn
from game.rules.upkeep import burn_oil, wear_out
from game.rules.world import Body, Monster, World

COUNTING_TURNS = 4  # Spent over a coin.
STUN_TURNS = 3
TRICK_TURNS = 6  # Between one pull, spit or shriek and the next. A charge or a healing needs half.


def perform(world: World, monster: Monster, decision: Decision) -> None:
    monster.mood, monster.last = decision.mood, decision.action
    if act := _ACTS.get(decision.action):
        act(world, monster, decision)
    if decision.mood == "fleeing" and "provoked" not in monster.status and monster.hp > 0:
        heal(world, monster, monster.breed.knacks.get("mends", 0))


def monster_damage(world: World, monster: Monster, victim: Body, times: int = 1) -> int:
    """Return what the monster's next blow would deal."""
    damage = monster.breed.damage * times
    if "swarms" in monster.breed.knacks:
        beside = (world.floor.monsters.get(moved(victim.at, direction)) for direction in DIRECTIONS)
        fellows = sum(
            1 for other in beside if other and other is not monster and other.breed is monster.breed
        )
        damage += fellows * monster.breed.knacks["swarms"]
    return after_armour(world, victim, damage)


def _wound(world: World, monster: Monster, at: Pos, times: int = 1) -> Body | None:
    if victim := world.body_at(at):
        hurt(world, victim, monster_damage(world, monster, victim, times), monster.label, monster)
    return victim


def _strike(world: World, monster: Monster, decision: Decision) -> None:
    victim, knacks = _wound(world, monster, decision.to), monster.breed.knacks
    if victim is None or victim.hp <= 0:
        return
    if "shoves" in knacks and push(world, victim, heading(monster.at, victim.at), knacks["shoves"]):
        world.tell("knocked", victim.at, monster.label, victim.label)
    if victim is not world.hero:
        return
    if "drinks" in knacks and world.hero.oil:
        world.tell("drank", victim.at, monster.label, YOU, amount=min(world.hero.oil, knacks["drinks"]))
        burn_oil(world, knacks["drinks"])
    if "steals" in knacks and not monster.carrying:
        _steal(world, monster)
    _prick(world, monster, victim)


def _prick(world: World, monster: Monster, victim: Body | None) -> None:
    """Thorns answer any blow struck from beside the hero."""
    if victim is world.hero and victim.hp > 0 and (thorns := world.perk("thorns")):
        hurt(world, monster, thorns, "thorns", victim)


def _steal(world: World, monster: Monster) -> None:
    pack = world.hero.pack
    loose = [name for name in sorted(pack) if world.catalog.items[name].use != "quest"]
    if loose:
        name = max(loose, key=pack.__getitem__)
        spend(world, name)
        monster.carrying += (name,)
        world.tell("stole", monster.at, monster.label, YOU, name)


def _step(world: World, monster: Monster, decision: Decision) -> None:
    place(world, monster, decision.to)
    if monster.breed.pace == "slow":
        monster.status["winded"] = 2


def _flit(world: World, monster: Monster, decision: Decision) -> None:
    ways = [moved(monster.at, direction) for direction in DIRECTIONS]
    free = [at for at in ways if can_slide(world, monster, monster.at, at)]
    if free and world.cast is None:  # A forecast must not give the draw away.
        place(world, monster, world.rng.pick(free))


def _wait(world: World, monster: Monster, decision: Decision) -> None:
    if decision.mood == "wandering":  # It has arrived, or the way is blocked: on to the next.
        world.floor.packs[monster.pack].waypoint += 1


def _sit_out(world: World, monster: Monster, decision: Decision) -> None:
    monster.delay = max(0, monster.delay - 1)


def _wake(world: World, monster: Monster, decision: Decision) -> None:
    monster.mood = "woken"


def _windup(world: World, monster: Monster, decision: Decision) -> None:
    monster.threat = decision.tiles
    world.tell(
        "windup", monster.at, monster.label, what="charge" if "charges" in monster.breed.knacks else ""
    )


def _smash(world: World, monster: Monster, decision: Decision) -> None:
    monster.threat = ()
    struck = [at for at in decision.tiles if at in world]
    world.tell("smash", monster.at, monster.label, amount=len(struck), tiles=decision.tiles)
    if "sweeps" in monster.breed.knacks:
        monster.delay = 1
    for victim in [_wound(world, monster, at) for at in struck]:
        _prick(world, monster, victim)


def _charge(world: World, monster: Monster, decision: Decision) -> None:
    monster.threat = ()
    monster.status["reloading"] = TRICK_TURNS // 2
    world.tell("charge", monster.at, monster.label, tiles=decision.tiles)
    for at in decision.tiles:
        if monster.hp <= 0 or monster.delay:
            return
        if victim := _wound(world, monster, at, 2):
            _prick(world, monster, victim)
            return
        if not can_slide(world, monster, monster.at, at):
            monster.delay = STUN_TURNS
            world.tell("stunned", monster.at, monster.label)
            return
        place(world, monster, at)


def _shoot(world: World, monster: Monster, decision: Decision) -> None:
    monster.status["reloading"] = 2
    world.tell("shot", decision.to, monster.label, tiles=decision.tiles)
    _wound(world, monster, decision.to)


def _pull(world: World, monster: Monster, decision: Decision) -> None:
    monster.status["reloading"] = TRICK_TURNS
    world.tell("pulled", decision.to, monster.label, YOU, tiles=decision.tiles)
    place(world, world.hero, decision.to)


def _spit(world: World, monster: Monster, decision: Decision) -> None:
    monster.status["reloading"] = TRICK_TURNS
    world.tell("spat", decision.to, monster.label, tiles=decision.tiles)
    cover(world.floor, list(decision.tiles), tile.WEB)


def _shriek(world: World, monster: Monster, decision: Decision) -> None:
    monster.status["reloading"] = TRICK_TURNS
    world.tell("shrieked", monster.at, monster.label, YOU)
    # Heard at once: the turn's noises have been dealt with, and none may outlast it.
    listeners = sorted(world.floor.monsters.values(), key=lambda other: other.id)
    hear(world, listeners, decision.to, monster.breed.knacks["shrieks"])


def _heal(world: World, monster: Monster, decision: Decision) -> None:
    patient = world.floor.monsters[decision.to]
    monster.status["reloading"] = TRICK_TURNS // 2
    gained = heal(world, patient, monster.breed.knacks["heals"])
    world.tell("healed", patient.at, monster.label, patient.label, amount=gained)


def _spawn(world: World, monster: Monster, decision: Decision) -> None:
    monster.status["ripening"] = monster.breed.knacks["spawns"]
    monster.hp -= BROOD_COST
    child = spawn(world.floor, world.catalog.breeds[monster.breed.brood], decision.to, monster.pack, "waking")
    world.tell("spawned", child.at, monster.label, child.label)


def _rise(world: World, monster: Monster, decision: Decision) -> None:
    risen = spawn(world.floor, world.catalog.breeds[monster.breed.brood], monster.at, monster.pack, "woken")
    risen.carrying, monster.hp = monster.carrying, 0
    world.tell("became", monster.at, monster.label, risen.label)


def _take(world: World, monster: Monster, decision: Decision) -> None:
    name = pick_up(world.floor, monster.at)
    if "hoard" in monster.breed.wants:
        monster.carrying += (name,)
    else:  # The coin is gone for good, or one would buy every fight.
        monster.delay = COUNTING_TURNS
    world.tell("took", monster.at, monster.label, what=name)


def _stow(world: World, monster: Monster, decision: Decision) -> None:
    for name in monster.carrying:
        spot = drop(world.floor, name, monster.at)
        world.floor.hoarded |= {spot}
        world.tell("stowed", spot, monster.label, what=name)
    monster.carrying = ()


def _eat(world: World, monster: Monster, decision: Decision) -> None:
    wear_out(world, decision.to, world.floor.lures[decision.to])


def _batter(world: World, monster: Monster, decision: Decision) -> None:
    batter(world, monster, decision.to)


# Resting and pausing are not here, since they do nothing.
_ACTS: dict[str, Callable[[World, Monster, Decision], None]] = {
    "strike": _strike,
    "step": _step,
    "flit": _flit,
    "wait": _wait,
    "sleep": _sit_out,
    "held": _sit_out,
    "wake": _wake,
    "windup": _windup,
    "smash": _smash,
    "charge": _charge,
    "shoot": _shoot,
    "pull": _pull,
    "spit": _spit,
    "shriek": _shriek,
    "heal": _heal,
    "spawn": _spawn,
    "rise": _rise,
    "take": _take,
    "stow": _stow,
    "eat": _eat,
    "batter": _batter,
}
