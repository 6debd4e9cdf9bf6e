"""The desires that lead away, and the flee board that they share."""

from typing import ClassVar

from game.boards.flee import flee_board
from game.boards.flood import Board, flood
from game.core.geometry import Pos, reach
from game.engine.state.boards import BODY_COST, Boards
from game.engine.state.costs import RASH
from game.engine.state.dials import flee_factor
from game.engine.state.events import Urge
from game.engine.state.land import Goals
from game.engine.state.mechanic import Desire, Percent, Range, Status
from game.engine.state.vocabulary import Mood
from game.engine.state.world import Actor, World


class Cornered(Mood):
    """It strikes only a hero who leaves it no step, and keeps no grudge while it runs."""

    def strikes_hero(self, world: World, actor: Actor, board: Board | None, step: Pos | None) -> bool:
        return step is None

    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        return False


class Stampeding(Cornered):
    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        """It tramples whoever is in its way, but for another who is bolting too."""
        return bool(board and board.at(other.at) < board.at(actor.at)) and "panicked" not in other.status


_LEADS = "the hunt board turned over; lower is safer"


def _flight(name: str, reason: str, wary: bool) -> Mood:
    return Cornered(name, "good", reason, board="flee", leads=_LEADS, wary=wary, flees=True, wild=not wary)


FLEEING = _flight("fleeing", "It is hurt, and wants a way out rather than a corner.", wary=True)
WARY = _flight("wary", "It keeps its distance from danger.", wary=True)
AFRAID = _flight("afraid", "It is frightened, and wants a way out rather than a corner.", wary=False)
PANICKED = Stampeding(
    "panicked", "good", "It bolts blindly, and tramples whoever is in the way. Cornered, it strikes you.",
    board="flee", leads=_LEADS, flees=True, wild=True, brawls=True,
)  # fmt: skip


def away_from(boards: Boards, gait: str, threats: Goals) -> Board:
    """Return the flee board. Running past a threat is dear, so the way round is taken where there is one."""
    land, factor = boards.world.floor.land, flee_factor(boards.world)
    tolls = (*((at, BODY_COST) for at, _ in threats), *boards.marks(gait))

    def make() -> Board:
        ground = land.burdened(gait, tolls)
        return flee_board(flood(ground.levelled(), dict(threats)), ground, factor)

    return land.kept(("flee", gait, threats, tolls, factor), make)


class Flee(Desire, frozen=True, kw_only=True):
    """Runs from its pack's target once its health is down to `below` percent."""

    below: Percent = 50

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        target = boards.pack(actor).target
        if target is None or actor.hp * 100 > actor.max_hp * self.below:
            return None
        return Urge(FLEEING, away_from(boards, actor.breed.gait, ((target, 0),)))


class Shun(Desire, frozen=True, kw_only=True):
    """Keeps `distance` tiles from the hero, and from whatever preys on its kind."""

    distance: Range = 5

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        target = boards.pack(actor).target
        threats = (((target, 0),) if target else ()) + boards.predators_of(actor)
        # Once it is wary it keeps twice as far, or it would dither at the edge of its fear.
        margin = self.distance * (2 if actor.mood is WARY else 1)
        if not any(reach(at, actor.at) <= margin for at, _ in threats):
            return None
        return Urge(WARY, away_from(boards, actor.breed.gait, threats))


class Afraid(Status, frozen=True):
    """Runs from the hero, by the flee board."""

    words: ClassVar[str] = "afraid"
    onset: ClassVar[str] = "takes fright"

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        return Urge(AFRAID, away_from(boards, actor.breed.gait, ((boards.world.hero.at, 0),)))


class Panicked(Status, frozen=True):
    """Runs from the hero, taking hazards for floor."""

    words: ClassVar[str] = "bolting"
    onset: ClassVar[str] = "bolts blindly"

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        return Urge(PANICKED, away_from(boards, RASH + actor.breed.gait, ((boards.world.hero.at, 0),)))
