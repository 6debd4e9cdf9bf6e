"""Relics: which are offered, and the mastery that several of one family bring."""

from typing import Final

from game.core.rng import stream
from game.engine.belongings import gain_perks
from game.engine.events import YOU
from game.engine.kinds import Boon
from game.engine.terms import BLESSED
from game.engine.world import World

BOONS_OFFERED: Final = 3


def deal_boons(world: World, depth: int) -> tuple[str, ...]:
    """Deal from a shuffled deck, so that a boon passed over stays away until the others have come up."""
    boons, hero = suitable(world), world.hero
    shuffles, hands = divmod(depth - 1, max(1, len(boons) // BOONS_OFFERED))
    stream(world.seed, "boons", shuffles).shuffle(boons)
    boons = boons[hands * BOONS_OFFERED :] + boons[: hands * BOONS_OFFERED]
    deck = [boon for boon in boons if hero.boons.count(boon.id) < boon.most]
    hand = list(dict.fromkeys([boon.id for boon in [*_favoured(world, deck), *deck]]))
    return tuple(hand[:BOONS_OFFERED])


def _favoured(world: World, deck: list[Boon]) -> list[Boon]:
    """A run opens with a choice between families, and is then offered one more of its own each time."""
    if not world.hero.boons:
        return list({boon.family: boon for boon in deck if boon.opens}.values())
    family = leading_family(world)
    kin = sorted([boon for boon in deck if family and boon.family == family], key=lambda boon: boon.id)
    stream(world.seed, "kin").shuffle(kin)
    # Taking another relic moves this on, so one that is passed over is not offered again at once.
    return [kin[len(world.hero.boons) % len(kin)]] if kin else []


def leading_family(world: World) -> str:
    """Return the unmastered family that the hero has most of. Of equals, it is the one added to last."""
    boons = [world.catalog.boons[name] for name in reversed(world.hero.boons)]
    held, mastered = [boon.family for boon in boons], [boon.family for boon in boons if boon.mastery]
    return max([family for family in held if family and family not in mastered], key=held.count, default="")


def mastery_of(world: World, family: str) -> Boon | None:
    """Return what a family's relics lead to, if this hero has yet to earn it and can be offered enough."""
    offered = sum([boon.family == family for boon in suitable(world)])
    for boon in world.catalog.boons.values():
        if boon.family == family and 0 < boon.mastery <= offered and boon.id not in world.hero.boons:
            return boon
    return None


def relics_of(world: World, family: str) -> int:
    return sum([world.catalog.boons[name].family == family for name in world.hero.boons])


def suitable(world: World) -> list[Boon]:
    hero: str = world.hero.breed.id
    dealt = [boon for boon in world.catalog.boons.values() if not boon.mastery]
    return [boon for boon in dealt if not boon.heroes or hero in boon.heroes]


def grant(world: World, boon: str) -> None:
    world.hero.boons = (*world.hero.boons, boon)
    gain_perks(world.hero, world.catalog.boons[boon].perks)
    world.tell(BLESSED, world.hero.at, YOU, what=boon)
    family: str = world.catalog.boons[boon].family
    mastery = mastery_of(world, family)
    if mastery is not None and relics_of(world, family) >= mastery.mastery:
        grant(world, mastery.id)
