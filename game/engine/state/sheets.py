"""What a turn asks most often about a breed and its traits, in a form that compiled code reads directly.

Each read of a Struct's field is a look-up by name, and each call of a hook runs interpreted code.
"""

from typing import final

from mypy_extensions import mypyc_attr

from game.engine.state.catalog import Breed
from game.engine.state.mechanic import Ability, Desire, Trait


@final
@mypyc_attr(acyclic=True)
class Hooks:
    """For each hook that is called every turn, only the traits that override it."""

    def __init__(self, traits: tuple[Trait, ...]) -> None:
        self.after_action = _overriding(traits, "after_action")
        self.interrupt = _overriding(traits, "interrupt")
        self.may_step = _overriding(traits, "may_step")
        self.on_any_move = _overriding(traits, "on_any_move")
        self.on_move = _overriding(traits, "on_move")
        self.passing_blows = _overriding(traits, "passing_blows")
        self.tolls = _overriding(traits, "tolls")
        self.track = _overriding(traits, "track")
        self.widen = _overriding(traits, "widen")
        self.erratic: bool = any(trait.erratic for trait in traits)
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
