"""Monsters that mend themselves or each other."""

from game.core.geometry import DIRECTIONS, moved
from game.engine.state.boards import Boards
from game.engine.state.events import Plan, Urge
from game.engine.state.land import Goals
from game.engine.state.mechanic import Ability, Count, Desire, Perk, Positive, Trait
from game.engine.state.vocabulary import Action, EventKind, Mood
from game.engine.state.world import PROVOKED, Actor, World
from game.engine.turn.harm import heal
from game.mechanics.monsters.fleeing import FLEEING

HEAL = Action("heal", "heals a friend", planted=True)
HEALED = EventKind("healed", "{Whom} {heal|heals} {amount}.")
TENDING = Mood(
    "tending",
    "cyan",
    "It is going to a wounded friend.",
    board="tend",
    leads="steps to a wounded friend",
    wary=True,
)


def needs_tending(healer: Actor, other: Actor) -> bool:
    if other.breed.side != healer.breed.side or not 0 < other.hp < other.max_hp or other is healer:
        return False
    return not any(isinstance(ability, Heal) for ability in other.breed.abilities)


class Tend(Desire, frozen=True, kw_only=True):
    """Goes to the nearest wounded monster of its side."""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        def goals() -> Goals:
            return tuple((other.at, 0) for other in boards.monsters if needs_tending(actor, other))

        board = None if PROVOKED in actor.status else boards.near(("tend", actor.breed.side), actor, goals)
        return Urge(TENDING, board) if board else None


class Heal(Ability, frozen=True, kw_only=True):
    """Gives `amount` health to a wounded monster of its side that is beside it."""

    amount: Positive
    cooldown: Count = 3

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        for direction in DIRECTIONS:
            other = world.floor.monsters.get(moved(actor.at, direction))
            if other and needs_tending(actor, other):
                return Plan(HEAL, other.at, deed=self.perform)
        return None

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        patient = world.floor.monsters[plan.to]
        self.start_cooldown(actor)
        world.tell(HEALED, patient.at, actor.label, patient.label, amount=heal(patient, self.amount))


class Mend(Trait, frozen=True, kw_only=True):
    """Regains `amount` health each turn that it flees unstruck."""

    on_heroes = False
    amount: Positive

    def after_action(self, world: World, actor: Actor) -> None:
        if actor.mood is FLEEING and PROVOKED not in actor.status:
            heal(actor, self.amount)


class Leech(Perk, frozen=True, kw_only=True):
    """Regains `amount` health with each kill by its own hand."""

    def on_kill(self, world: World, actor: Actor, victim: Actor) -> None:
        heal(actor, self.amount)
