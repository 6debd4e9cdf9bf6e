"""What a captain does for its pack. Each spoils one easy answer, until it is dealt with."""

from typing import Literal

from game.core.geometry import reach
from game.engine.state.boards import Boards
from game.engine.state.costs import RASH
from game.engine.state.events import Plan, Urge
from game.engine.state.mechanic import Ability, Count, Desire, Positive, Range, Trait
from game.engine.state.vocabulary import ASLEEP, WAKING, Action, EventKind, Mood
from game.engine.state.world import Actor, World
from game.engine.turn.harm import fellows
from game.engine.turn.placing import free_beside, spawn
from game.mechanics.monsters.hunting import Chasing, Flank, can_be_fooled

_AVENGING = "avenging"  # A counter: how many of its pack have fallen.

DRUM = Action("drum", "drums", planted=True)
RALLIED = EventKind(
    "rallied", "{Who} brings its pack to its senses.", "orange", halts=True, omen="A drum will free them."
)
RAISED = EventKind("raised", "{Who} raises {whom} again.", "orange", halts=True)
SWORN = EventKind("sworn", "{Who} grows stronger for the loss.", "orange")

DRIVEN = Chasing(
    "driven", "bad", "Its captain drives it two steps a turn by the shortest way, whatever lies on it.",
    board="hunt", leads="steps to its target, hazards counted as floor", wary=True, hunts=True, hurries=True,
)  # fmt: skip
LAGGING = Mood("lagging", "bad", "It keeps behind its pack.", wary=True, hunts=True)


def _sways(world: World, actor: Actor) -> list[str]:
    return [name for name in actor.status if name in world.catalog.statuses]


def _is_swayed(world: World, actor: Actor) -> bool:
    return bool(actor.delay or actor.mood is ASLEEP or _sways(world, actor))


class _Captaincy(Trait, frozen=True, kw_only=True):
    on_heroes = False
    radius: Range = 6

    def commands(self, boards: Boards, actor: Actor, fellow: Actor) -> bool:
        """An order needs a captain in its right mind, and a pack that is sure of its target."""
        pack = boards.pack(actor)
        sure = pack.target is not None and not pack.age and pack.sense != "guessed"
        return sure and reach(actor.at, fellow.at) <= self.radius and not _is_swayed(boards.world, actor)


class Drive(_Captaincy, frozen=True, kw_only=True):
    """Its pack within `radius` hunt at two steps a turn, blind to hazards and lures."""

    def order(self, boards: Boards, actor: Actor, fellow: Actor) -> Urge | None:
        target = boards.pack(actor).target
        if target is None or not self.commands(boards, actor, fellow):
            return None
        return Urge(DRIVEN, boards.to(RASH + fellow.breed.gait, target))


class Encircle(_Captaincy, frozen=True, kw_only=True):
    """Its pack within `radius` go far out of their way to `flank`."""

    def order(self, boards: Boards, actor: Actor, fellow: Actor) -> Urge | None:
        return _WIDE.urge(boards, fellow) if self.commands(boards, actor, fellow) else None


_WIDE = Flank(cost=8, by_board=True)


class Shelter(_Captaincy, frozen=True, kw_only=True):
    """Its pack within `radius` take only 1 of the harm that it is `against`."""

    against: Literal["blows", "ground"]

    def shelter(self, world: World, actor: Actor, fellow: Actor, damage: int, by: Actor | None) -> int:
        holds = reach(actor.at, fellow.at) <= self.radius and (by is None) == (self.against == "ground")
        return min(damage, 1) if holds else damage


class Raise(_Captaincy, frozen=True, kw_only=True):
    """Spends `cost` health to bring back, beside it, each of its pack that falls within `radius`."""

    cost: Positive

    def on_fellow_death(self, world: World, actor: Actor, fellow: Actor) -> None:
        near = reach(actor.at, fellow.at) <= self.radius
        spot = free_beside(world, actor)
        # One that has dropped something would drop it again.
        if spot and near and actor.hp > self.cost and not (fellow.breed.drops or _is_swayed(world, actor)):
            actor.hp -= self.cost
            risen = spawn(world.floor, world.catalog.breeds[fellow.breed.id], spot, actor.pack, WAKING)
            risen.errand = fellow.errand
            world.tell(RAISED, spot, actor.label, risen.label)


class Vengeance(Trait, frozen=True, kw_only=True):
    """Gains `health` and `damage` for each of its pack that falls."""

    on_heroes = False
    health: Count
    damage: Count

    def on_fellow_death(self, world: World, actor: Actor, fellow: Actor) -> None:
        actor.counters[_AVENGING] = actor.counters.get(_AVENGING, 0) + 1
        actor.hp += self.health
        actor.max_hp += self.health
        world.tell(SWORN, actor.at, actor.label)

    def more_damage(self, world: World, actor: Actor, victim: Actor) -> int:
        return self.damage * actor.counters.get(_AVENGING, 0)


class Rally(Ability, frozen=True, kw_only=True):
    """Ends whatever sways or holds its pack within `range`, unless it is swayed itself."""

    range: Range
    cooldown: Count = 3

    def _strays(self, world: World, actor: Actor) -> list[Actor]:
        near = [each for each in fellows(world, actor) if reach(each.at, actor.at) <= self.range]
        return [each for each in near if _is_swayed(world, each)]

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        needed = urge.mood.hunts and not _is_swayed(world, actor) and self._strays(world, actor)
        return Plan(DRUM, actor.at, deed=self.perform) if needed else None

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        self.start_cooldown(actor)
        for stray in self._strays(world, actor):
            for name in _sways(world, stray):
                del stray.status[name]
            stray.delay, stray.mood = 0, WAKING if stray.mood is ASLEEP else stray.mood
        world.tell(RALLIED, actor.at, actor.label)


class Lag(Desire, frozen=True, kw_only=True):
    """In a hunt, keeps `distance` steps behind the last of its pack."""

    distance: Range = 3

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        world, pack = boards.world, boards.pack(actor)
        if pack.target is None or pack.age or not can_be_fooled(world, actor):
            return None
        steps = world.floor.land.steps_from(pack.target)
        behind = [steps.at(actor.at) - steps.at(each.at) for each in fellows(world, actor)]
        # With any of them behind it, it must go on, or it would stop up a passage.
        return Urge(LAGGING) if behind and 0 <= min(behind) <= self.distance else None
