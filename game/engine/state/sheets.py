"""What a turn asks most often about a breed and its traits, in a form that compiled code reads directly.

Each read of a Struct's field is a look-up by name, and each call of a hook runs interpreted code.
"""

from functools import cache
from typing import Final, final

from mypy_extensions import mypyc_attr

from game.engine.state.catalog import Breed, Catalog
from game.engine.state.mechanic import Ability, Desire, Trait
from game.engine.state.rules import Rule

FOLLOWED: Final = 60  # Steps. No mind keeps hold of another farther off than this.
READING_MARGIN: Final = 3  # The hero reads a mind this many steps before it feels the hero.


@final
@mypyc_attr(acyclic=True)
class Hooks:
    """For each hook that is called every turn, only the traits that override it."""

    def __init__(self, traits: tuple[Trait, ...]) -> None:
        self.after_action = _overriding(traits, "after_action")
        self.conceals = _overriding(traits, "conceals")
        self.interrupt = _overriding(traits, "interrupt")
        self.may_step = _overriding(traits, "may_step")
        self.on_any_move = _overriding(traits, "on_any_move")
        self.on_move = _overriding(traits, "on_move")
        self.order = _overriding(traits, "order")
        self.passing_blows = _overriding(traits, "passing_blows")
        self.shelter = _overriding(traits, "shelter")
        self.tolls = _overriding(traits, "tolls")
        self.track = _overriding(traits, "track")
        self.widen = _overriding(traits, "widen")
        self.erratic: bool = any(trait.erratic for trait in traits)
        self.conspicuous: bool = any(trait.conspicuous for trait in traits)
        self.knows_hero: bool = any(trait.knows_hero for trait in traits)


def _overriding(traits: tuple[Trait, ...], hook: str) -> tuple[Trait, ...]:
    return tuple([trait for trait in traits if getattr(type(trait), hook) is not getattr(Trait, hook)])


@final
@mypyc_attr(acyclic=True)
class Sheet:
    """Some of a breed's fields, under the same names."""

    def __init__(self, breed: Breed) -> None:
        self.breed = breed
        self.id: str = breed.id
        self.side: str = breed.side
        self.gait: str = breed.gait
        self.pace: str = breed.pace
        self.damage: int = breed.damage
        self.sight: int = breed.sight
        self.hearing: int = breed.hearing
        self.foes: tuple[str, ...] = breed.foes
        self.desires: tuple[Desire, ...] = breed.desires
        self.needs: tuple[str, ...] = tuple([desire.needs() for desire in breed.desires])
        self.abilities: tuple[Ability, ...] = breed.abilities
        self.hooks = Hooks(breed.traits)


@final
@mypyc_attr(acyclic=True)
class Bonus:
    """What an actor's perks add to the numbers that the engine reads."""

    def __init__(self) -> None:
        self.health = 0
        self.power = 0
        self.armour = 0
        self.surprise = 0  # Further times that a blow counts on one who is off guard.
        self.loudness = 0  # Of its steps.
        self.stealth = 0  # Taken from the distance at which monsters notice it.
        self.awareness = 0  # Tiles within which it senses monsters through rock.
        self.light = 0
        self.duration = 0  # A percentage, for what it uses.
        self.reach = 0  # Of its tools.


@final
@mypyc_attr(acyclic=True)
class Rulebook:
    """A catalog's senses, and for each hook that is called every turn, only the rules that override it."""

    def __init__(self, catalog: Catalog) -> None:
        tuning, rules = catalog.tuning, tuple(catalog.rules.values())
        self.all = rules
        self.pass_time = _ruling(rules, "pass_time")
        self.end_turn = _ruling(rules, "end_turn")
        self.on_stepping_up = _ruling(rules, "on_stepping_up")
        self.unblock = _ruling(rules, "unblock")
        self.light = _ruling(rules, "light")
        self.feel: int = tuning.feel
        self.hold: int = FOLLOWED * bool(self.feel) if tuning.hold is None else tuning.hold
        self.read: int = (
            (self.feel + READING_MARGIN) * bool(self.feel) if tuning.read is None else tuning.read
        )
        self.sees_behind: bool = tuning.sees_behind


def _ruling(rules: tuple[Rule, ...], hook: str) -> tuple[Rule, ...]:
    return tuple([rule for rule in rules if getattr(type(rule), hook) is not getattr(Rule, hook)])


@cache
def rulebook(catalog: Catalog) -> Rulebook:
    return Rulebook(catalog)
