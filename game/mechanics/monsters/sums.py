"""The desire that weighs several boards at once, as in Brian Walker's article on Dijkstra maps."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, field, structs

from game.boards.flood import UNREACHED, Board, board_of, flood
from game.boards.sums import weighted_sum
from game.core.geometry import Pos
from game.engine.state.boards import Boards
from game.engine.state.catalog import Breed, Catalog
from game.engine.state.dials import FLEE, MOST_WEIGHT, weight_counter
from game.engine.state.events import Plan, Urge
from game.engine.state.land import Goals
from game.engine.state.mechanic import Desire, Positive
from game.engine.state.vocabulary import TAKE, Mood
from game.engine.state.world import Actor, World
from game.engine.turn.upkeep import wear_out
from game.mechanics.monsters.fleeing import away_from
from game.mechanics.monsters.hunting import EAT
from game.mechanics.monsters.temptations import LOOTING

MOST_TERMS = 8


def term_names(catalog: Catalog) -> list[str]:
    things = ["hero", "lair", *catalog.items, *catalog.breeds, *catalog.tiles]
    return [*things, *(FLEE + name for name in things)]


def _wants(board: Board | None, name: str) -> bool:
    return board is not None and any(term == name and weight > 0 for term, weight, _ in board.terms)


class Weighing(Mood):
    """It takes, eats or strikes whatever it has a positive weight for."""

    def strikes_hero(self, world: World, actor: Actor, board: Board | None, step: Pos | None) -> bool:
        if board is None or not _wants(board, "hero"):
            return step is None
        return step is None or board.at(world.hero.at) <= board.at(step)

    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        return other.id == actor.grudge or (
            other.breed.id != actor.breed.id and _wants(board, other.breed.id)
        )

    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        floor, here = world.floor, actor.at
        if here in floor.items and _is_loose(world, here) and _wants(board, floor.items[here]):
            if world.catalog.items[floor.items[here]].use != "quest":
                return Plan(TAKE, here, deed=LOOTING.take)
        elif here in floor.tokens and _wants(board, floor.tokens[here].item):
            return Plan(EAT, here, deed=lambda world, _, plan: wear_out(world, plan.to))
        return None


WEIGHING = Weighing(
    "weighing", "yellow", "Its board is a weighted sum of others.",
    board="sum", leads="a weighted sum of boards", wary=True, brawls=True,
)  # fmt: skip


class Sum(Desire, frozen=True, kw_only=True):
    """Steps down the sum of some boards, each times its weight. A term counts only `within` so many steps."""

    refers: ClassVar[dict[str, str]] = {"weights": "term"}
    weights: Annotated[
        dict[str, Annotated[int, Meta(ge=-MOST_WEIGHT, le=MOST_WEIGHT)]],
        Meta(min_length=1, max_length=MOST_TERMS),
    ]
    within: dict[str, Positive] = field(default_factory=dict)

    def objection(self, breed: Breed) -> str:
        for name in self.within:
            if name not in self.weights or name.startswith(FLEE):
                return (
                    f"`within` names {name}, and may name only those of its weights that are not for fleeing"
                )
        for name, weight in self.weights.items():
            if name.startswith(FLEE) and weight < 0:
                return f"{name} leads away already, so its weight cannot be negative"
        return ""

    def weights_now(self, world: World, breed: str) -> dict[str, int]:
        tuned = world.floor.counters
        return {name: tuned.get(weight_counter(breed, name), each) for name, each in self.weights.items()}

    def as_dialled(self, world: World, breed: str) -> Desire:
        return structs.replace(self, weights=self.weights_now(world, breed))

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        """A term is left out while it has no goal, or no way leads to one."""
        terms = []
        for name, weight in self.weights_now(boards.world, actor.breed.id).items():
            if goals := _goals(boards, actor, name.removeprefix(FLEE)):
                board = self._term(boards, actor.breed.gait, name, weight, goals)
                if board.at(actor.at) != UNREACHED:
                    terms.append((name, weight, board))
        if not terms:
            return None
        ground = boards.world.floor.land.ground(actor.breed.gait)
        return Urge(WEIGHING, boards.shared(("sum", *terms), lambda: weighted_sum(ground, terms)))

    def _term(self, boards: Boards, gait: str, name: str, weight: int, goals: Goals) -> Board:
        if name.startswith(FLEE):
            return away_from(boards, gait, goals)
        land, most = boards.world.floor.land, self.within.get(name)

        def make() -> Board:
            if weight < 0:  # It counts plain steps. Costs times a negative weight would make hazards attract.
                board = land.kept(
                    ("steps", gait, goals), lambda: flood(land.ground(gait).levelled(), dict(goals))
                )
            else:
                board = boards.flood(gait, goals)
            if most is None:
                return board
            values = board.values
            return board_of(board.ground, np.where(values == UNREACHED, values, np.minimum(values, most)))

        return boards.shared(("term", gait, goals, weight < 0, most), make)


def _goals(boards: Boards, actor: Actor, name: str) -> Goals:
    world = boards.world
    floor, places = world.floor, list[Pos]()
    if name == "hero":
        target = boards.pack(actor).target
        places = [target] if target else []
    elif name == "lair":
        places = [boards.pack(actor).lair]
    elif name in world.catalog.items:
        places = [at for at, item in floor.items.items() if item == name and _is_loose(world, at)]
        places += [at for at, token in floor.tokens.items() if token.item == name]
    elif name in world.catalog.breeds:
        places = [m.at for m in boards.monsters if m.breed.id == name and m.hp > 0 and m is not actor]
    if name in world.catalog.tiles:  # An item may share the name of the terrain that it makes.
        places += floor.land.find(world.catalog.tiles[name])
    return tuple((at, 0) for at in sorted(places))


def _is_loose(world: World, at: Pos) -> bool:
    return at not in world.floor.hoarded
