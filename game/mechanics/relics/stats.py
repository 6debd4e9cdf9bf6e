"""The perks that are only a number."""

from game.engine.state.rules import Stat
from game.engine.state.sheets import Bonus


class Health(Stat, frozen=True):
    """Added to the hero's greatest health."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.health += amount


class Might(Stat, frozen=True):
    """Added to the hero's blows."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.power += amount


class Armour(Stat, frozen=True):
    """Taken from each blow against the hero, down to 1."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.armour += amount


class Sneak(Stat, frozen=True):
    """Further times that a blow counts on a monster that is off guard."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.surprise += amount


class Noise(Stat, frozen=True):
    """Steps added to how far the hero's own are heard."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.loudness += amount


class Shroud(Stat, frozen=True):
    """Taken from the distance at which monsters see or feel the hero."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.stealth += amount


class Sense(Stat, frozen=True):
    """Tiles within which the hero senses monsters through rock."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.awareness += amount


class Lamp(Stat, frozen=True):
    """Added to how far the lamp shines."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.light += amount


class Lasting(Stat, frozen=True):
    """A percentage added to how long the hero's items and tools last."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.duration += amount


class Range(Stat, frozen=True):
    """Added to the reach of the hero's tools."""

    def improve(self, bonus: Bonus, amount: int) -> None:
        bonus.reach += amount


class Aim(Stat, frozen=True):
    """Added to the damage of what the hero throws."""


class Thrift(Stat, frozen=True):
    """Oil taken from the price of a point of health."""


class Scentless(Stat, frozen=True):
    """Any amount leaves no scent."""


class Recharge(Stat, frozen=True):
    """Turns added to a tool's recharge."""


class Springs(Stat, frozen=True):
    """Turns taken from the time that traps need to reset."""


class Spread(Stat, frozen=True):
    """Tiles added to a trap's radius, and twice that to a dart's flight."""


class Tempo(Stat, frozen=True):
    """Turns taken from a machine's beat."""


class Haste(Stat, frozen=True):
    """Turns by which a collector comes sooner."""


class Refill(Stat, frozen=True):
    """Oil added to the price of a charge."""


class Regain(Stat, frozen=True):
    """Added to the number of abilities that regain a charge on the stairs."""


class Recover(Stat, frozen=True):
    """Added to the percentage of health that the stairs give back."""
