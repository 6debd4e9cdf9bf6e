"""Wounds and deaths, whoever deals them. All harm goes through `hurt`.

The hooks of traits are called in this order:

1. the attacker's `more_damage`, then the victim's `more_armour`, to give the damage of a blow;
2. the hero's `sharpen`, the victim's `soften` and its pack's `shelter`, for harm of any kind;
3. if it lives, its `on_hurt`; if not, the killer's `on_kill`, its `on_death`, its pack's `on_fellow_death`,
   and the hero's `on_any_death`;
4. once a blow at arm's length has wounded all that it covers, for each who lives: the attacker's
   `on_hit`, then the victim's `on_struck`.
"""

from typing import Final

from game.core.geometry import Pos
from game.engine.state.events import YOU
from game.engine.state.vocabulary import ASLEEP, BECAME, DIED, DROPPED, HURT, KILLED, WAKING
from game.engine.state.world import HERO, PROVOKED, Actor, World
from game.engine.turn.placing import drop, spawn

PROVOKED_TURNS: Final = 4
FELLED: Final = {"ground": "felled by ground", "monsters": "felled by monsters"}  # The floor's counters.


def off_guard(world: World, monster: Actor) -> bool:
    """Does the hero's blow count double? Always on a held monster, and once on one caught unready."""
    unready = not monster.mood.wary or world.floor.land.kind(world.hero.at).hides
    return monster.delay > 0 or (unready and PROVOKED not in monster.status)


def limps(world: World, monster: Actor) -> bool:
    """Is it too hurt to strike in the turn that it steps up? This is what a wound short of a kill buys."""
    limp: int = world.catalog.tuning.limp
    return monster.hp * 100 <= monster.max_hp * limp


def after_armour(world: World, victim: Actor, damage: int) -> int:
    """Armour softens a blow, but never to nothing."""
    armour = victim.breed.armour + victim.bonus().armour
    for trait in victim.traits():
        armour += trait.more_armour(world, victim)
    return max(1, damage - armour)


def blow_damage(world: World, attacker: Actor, victim: Actor, plain: int) -> int:
    """Return what a blow of some `plain` strength comes to, between these two."""
    for trait in attacker.traits():
        plain += trait.more_damage(world, attacker, victim)
    return after_armour(world, victim, plain)


def monster_damage(world: World, monster: Actor, victim: Actor, times: int = 1) -> int:
    """Return what the monster's next blow would deal."""
    return blow_damage(world, monster, victim, monster.breed.damage * times)


def fellows(world: World, actor: Actor) -> list[Actor]:
    """Return the rest of its pack, in order of id."""
    if actor.id == HERO:
        return []
    rest = [m for m in world.floor.monsters.values() if m.pack == actor.pack and m is not actor]
    return sorted(rest, key=lambda monster: monster.id)


def softened(world: World, victim: Actor, damage: int, by: Actor | None) -> int:
    for trait in victim.traits():
        damage = trait.soften(world, victim, damage, by)
    for fellow in fellows(world, victim):
        for trait in fellow.hooks().shelter:
            damage = trait.shelter(world, fellow, victim, damage, by)
    return damage


def is_mortal(world: World, monster: Actor) -> bool:
    return softened(world, monster, 1, None) > 0


def wound(world: World, monster: Actor, at: Pos, times: int = 1) -> Actor | None:
    """Deal a monster's damage to whoever is on a tile, from any distance, and return them."""
    victim = world.actor_at(at)
    if victim is not None:
        hurt(world, victim, monster_damage(world, monster, victim, times), monster.label, monster)
    return victim


def strike(world: World, monster: Actor, tiles: list[Pos], times: int = 1) -> None:
    """Land a monster's blow, at arm's length, on all who stand on some tiles."""
    for victim in [wound(world, monster, at, times) for at in tiles]:
        if victim is not None:
            after_blow(world, monster, victim)


def after_blow(world: World, attacker: Actor, victim: Actor) -> None:
    for trait in attacker.traits():
        if victim.hp > 0:
            trait.on_hit(world, attacker, victim)
    for trait in victim.traits():
        if victim.hp > 0:
            trait.on_struck(world, victim, attacker)


def hurt(world: World, victim: Actor, damage: int, cause: str, by: Actor | None = None) -> None:
    """Take health from an actor. `cause` is the breed, terrain or item to blame."""
    if victim.hp <= 0:
        return
    for trait in world.hero.traits():
        damage = trait.sharpen(world, victim, damage, by)
    damage = softened(world, victim, damage, by)
    victim.hp = max(0, victim.hp - damage)
    world.tell(HURT, victim.at, by.label if by else "", victim.label, cause, damage)
    if victim.hp > 0:
        _react(world, victim, by)
    elif victim.id == HERO:
        world.outcome, world.cause = "died", cause
        world.tell(DIED, victim.at, whom=YOU, what=cause)
    else:
        _fall(world, victim, by)


def heal(actor: Actor, amount: int) -> int:
    gained = min(amount, actor.max_hp - actor.hp)
    actor.hp += gained
    return gained


def _react(world: World, victim: Actor, by: Actor | None) -> None:
    if victim.id != HERO:
        if victim.mood is ASLEEP:
            victim.mood, victim.delay = WAKING, 0
        if by is not None and by.id == HERO:
            victim.status[PROVOKED] = PROVOKED_TURNS
        elif by is not None:
            victim.grudge = by.id
    for trait in victim.traits():
        trait.on_hurt(world, victim, by)


def _fall(world: World, monster: Actor, by: Actor | None) -> None:
    floor, breed, hero = world.floor, monster.breed, world.hero
    del floor.monsters[monster.at]
    if breed.becomes:
        heir = spawn(floor, world.catalog.breeds[breed.becomes], monster.at, monster.pack, WAKING)
        heir.carrying = monster.carrying
        heir.status[PROVOKED] = PROVOKED_TURNS
        world.tell(BECAME, monster.at, breed.id, heir.label)
    else:
        world.tell(KILLED, monster.at, by.label if by else "", breed.id)
        for item in (*monster.carrying, *([breed.drops] if breed.drops else [])):
            if world.catalog.items[item].use != "load":
                world.tell(DROPPED, drop(floor, item, monster.at), breed.id, what=item)
        if by is hero:
            hero.kills += 1
        elif floor.plan and monster.is_enemy_of(hero):
            tally = FELLED["ground" if by is None else "monsters"]
            floor.counters[tally] = floor.counters.get(tally, 0) + 1
        if by is not None and by.hp > 0:
            for trait in by.traits():
                trait.on_kill(world, by, monster)
    for trait in monster.traits():
        trait.on_death(world, monster)
    if breed.becomes:
        return
    for fellow in fellows(world, monster):
        for trait in fellow.traits():
            trait.on_fellow_death(world, fellow, monster)
    for rule in world.rules.all:
        rule.on_death(world, monster, by)
    for trait in hero.traits() if hero.hp > 0 else ():
        trait.on_any_death(world, hero, monster, by)
