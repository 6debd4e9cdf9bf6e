"""Sight, hearing and feel: how a pack comes by its target, and how it loses it."""

from typing import Final

from game.core.geometry import Pos, reach
from game.engine.state.costs import AIR
from game.engine.state.land import positions
from game.engine.state.vocabulary import ASLEEP, NOTICED, REMEMBERED, WAKING
from game.engine.state.world import PROVOKED, Actor, Pack, World
from game.engine.turn.belongings import has_prize
from game.engine.turn.knowledge import HIDING_SIGHT, hidden

SEARCH_RING: Final = 6  # How far past a cold trail a pack looks.


def numbed(world: World) -> bool:
    """Is something keeping every monster on the floor from sensing anything?"""
    for name in world.floor.status:
        status = world.catalog.statuses.get(name)
        if status is not None and status.numbs:
            return True
    return False


def by_id(world: World) -> list[Actor]:
    monsters = list(world.floor.monsters.values())
    for place in range(1, len(monsters)):
        if monsters[place].id < monsters[place - 1].id:
            count = len(monsters)
            ranks = [monster.id * count + index for index, monster in enumerate(monsters)]
            ranks.sort()
            return [monsters[rank % count] for rank in ranks]
    return monsters


def perceive(world: World, monsters: list[Actor]) -> None:
    """Bring every pack's target up to date. A surer sense overrules a vaguer one, so it comes later."""
    floor = world.floor
    noises, world.noises = world.noises, []
    if numbed(world):
        return
    patience: int = world.catalog.tuning.patience
    for pack in floor.packs:
        if pack.target is not None:
            pack.age += 1
            if pack.age > patience:
                pack.target, pack.sense = None, ""
    for monster in monsters:
        _search_on(world, monster)
        if monster.mood is not ASLEEP:
            for trait in monster.hooks().track:
                trait.track(world, monster)
    if floor.tokens:
        for at in sorted(floor.tokens):
            effect = world.catalog.items[floor.tokens[at].item].effect
            noises.append((at, effect.loudness() if effect else 0))
    for at, loudness in noises:  # One that was made on the stairs may be off this floor.
        if loudness and 0 <= at[0] < floor.land.width and 0 <= at[1] < floor.land.height:
            hear(world, monsters, at, loudness)
    if world.hero.hp > 0:
        _find_hero(world, monsters)
    _break_hushes(world, monsters)
    for monster in monsters:
        pack = floor.packs[monster.pack]
        if pack.target is not None and pack.age == 0 and (pack.sense == "seen" or pack.sense == "felt"):
            _wake(monster)


def _break_hushes(world: World, monsters: list[Actor]) -> None:
    """What kept a monster from hearing is over once its pack has a target, and must not be said to last."""
    statuses, told = world.catalog.statuses, set[int]()
    for monster in monsters:
        if monster.status and world.floor.packs[monster.pack].target is not None:
            for name in [name for name in monster.status if name in statuses and statuses[name].deafens]:
                del monster.status[name]
                if monster.pack not in told:
                    told.add(monster.pack)
                    world.tell(REMEMBERED, monster.at, monster.label)


def sees_hero(world: World, monster: Actor) -> bool:
    return world.hero.hp > 0 and would_see(world, monster, world.hero.at)


def would_see(world: World, monster: Actor, at: Pos) -> bool:
    """Would a monster that is awake see the hero on a tile?"""
    land, distance, sight = world.floor.land, reach(monster.at, at), monster.sheet.sight
    if distance > sight or numbed(world) or _is_blind(world, monster):
        return False
    if distance > HIDING_SIGHT and (
        distance > sight - world.hero.bonus().stealth or hidden(land, at, monster.at)
    ):
        return False
    if not world.rules.sees_behind and world.floor.packs[monster.pack].target is None:
        dx, dy = monster.heading
        ahead = (at[0] - monster.at[0]) * dx + (at[1] - monster.at[1]) * dy
        if (dx or dy) and ahead <= 0:
            return False
    return land.clear_line(at, monster.at) and not _is_deceived(world, monster)


def minds_the_hero(monster: Actor) -> bool:
    """Would it attack on sensing the hero, or fetch those who would?"""
    return not monster.mood.tame and any(desire.hostile or desire.alarms for desire in monster.sheet.desires)


def watched(world: World, monster: Actor) -> list[Pos]:
    """Return the tiles on which a monster would see the hero."""
    land = world.floor.land
    tiles = [(place % land.width, place // land.width) for place in land.sightlines(monster.at).places]
    return [at for at in tiles if not land.kind(at).solid and would_see(world, monster, at)]


def _is_blind(world: World, monster: Actor) -> bool:
    statuses = world.catalog.statuses
    return any(name in statuses and statuses[name].blinds for name in monster.status)


def is_deaf(world: World, monster: Actor) -> bool:
    statuses, timers = world.catalog.statuses, monster.status
    return PROVOKED not in timers and any(name in statuses and statuses[name].deafens for name in timers)


def is_oblivious(world: World, monster: Actor) -> bool:
    """Could the hero walk up to it unnoticed, whichever way it faces?"""
    if monster.mood is ASLEEP or numbed(world) or _is_deceived(world, monster):
        return True
    return _is_blind(world, monster) and world.floor.packs[monster.pack].target is None


def _is_deceived(world: World, monster: Actor) -> bool:
    return any(trait.conceals(world, world.hero, monster) for trait in world.hero.hooks().conceals)


def _knows(world: World, monster: Actor) -> bool:
    """Does it sense the hero from anywhere, by its nature or its errand?"""
    if monster.hooks().knows_hero:
        return not is_deaf(world, monster)
    errand = world.catalog.errands.get(monster.errand)
    return (
        errand is not None
        and errand.tracks
        and not (_is_blind(world, monster) or _is_deceived(world, monster))
    )


def alert(pack: Pack, monster: Actor, target: Pos, sense: str) -> None:
    pack.target, pack.sense, pack.origin, pack.age = target, sense, monster.at, 0


def _wake(monster: Actor) -> None:
    if monster.mood is ASLEEP and not monster.delay:
        monster.mood = WAKING


def hear(world: World, monsters: list[Actor], at: Pos, loudness: int) -> None:
    """Sound goes round corners and not through rock, so it is a board like any other."""
    near = [m for m in monsters if reach(m.at, at) <= loudness + m.sheet.hearing and not is_deaf(world, m)]
    if not near:
        return
    board = world.floor.land.board(AIR, ((at, 0),), loudness + max([m.sheet.hearing for m in near]))
    for monster in near:
        through_rock = world.catalog.gaits[monster.sheet.gait].digs
        if through_rock or board.at(monster.at) <= loudness + monster.sheet.hearing:
            alert(world.floor.packs[monster.pack], monster, at, "heard")
            _wake(monster)


def _find_hero(world: World, monsters: list[Actor]) -> None:
    felt, land, here = has_prize(world), world.floor.land, world.hero.at
    hold, feel = world.rules.hold, world.rules.feel - world.hero.bonus().stealth
    steps = land.steps_from(here) if hold or world.rules.feel else None
    for monster in monsters:
        pack = world.floor.packs[monster.pack]
        if not monster.is_enemy_of(world.hero):
            continue
        if monster.mood is not ASLEEP and sees_hero(world, monster):
            if pack.target is None and monster.sheet.damage and not hidden(land, monster.at, here):
                world.tell(NOTICED, monster.at, monster.label)
            alert(pack, monster, here, "seen")
        elif felt or _knows(world, monster):
            alert(pack, monster, here, "felt")
        elif steps is not None and (pack.sense != "seen" or pack.age):
            if pack.target is not None and steps.at(monster.at) <= hold:
                if not _is_deceived(world, monster):
                    alert(pack, monster, here, "felt")
            elif world.rules.feel and steps.at(monster.at) <= feel + monster.sheet.hearing:
                if monster.sheet.damage and monster.sheet.pace != "still":
                    world.tell(NOTICED, monster.at, monster.label)
                alert(pack, monster, here, "felt")


def _search_on(world: World, monster: Actor) -> None:
    """At a target where nobody is, guess that the quarry kept going. After one guess, give up."""
    floor = world.floor
    pack = floor.packs[monster.pack]
    target = pack.target
    if target is None or target != monster.at or monster.at in floor.tokens:
        return
    ring = positions(
        floor.land.board(monster.sheet.gait, ((monster.at, 0),), SEARCH_RING).values == SEARCH_RING
    )
    if pack.sense == "guessed" or not ring:
        pack.target, pack.sense = None, ""
        return
    x, y = pack.origin
    apart = [(at[0] - x) ** 2 + (at[1] - y) ** 2 for at in ring]
    pack.target, pack.sense = ring[apart.index(max(apart))], "guessed"
