"""Monsters on the hero's side. They read boards like any other, and can be lost."""

from typing import ClassVar

from game.boards.flood import UNREACHED, Board
from game.boards.step import next_step
from game.core.geometry import Pos, reach
from game.engine.foresight.gaps import stretches
from game.engine.state.boards import Boards
from game.engine.state.catalog import Item
from game.engine.state.events import Plan, Urge
from game.engine.state.land import Goals
from game.engine.state.mechanic import Aim, Cost, Count, Desire, Effect, Positive, Status, Tolls, Trait
from game.engine.state.route import Route
from game.engine.state.vocabulary import ASLEEP, REST, STEP, Action, EventKind, Mood
from game.engine.state.world import Actor, Token, World
from game.engine.turn.belongings import GEAR, receive
from game.engine.turn.placing import free_beside, new_pack, spawn
from game.mechanics.monsters.temptations import Looting

HANDED_ON = 3  # Steps from the hero at which a find is delivered. Other followers may stand between.
AT_POST = 2
CROWD = 4  # The most bodies that can be slipped past at once: a hero with three followers.

DELIVER = Action("deliver", "brings you something")
DELIVERED = EventKind("delivered", "{Who} brings you {a_thing}.", "good")
CALLED = EventKind("called", "{A_who} answers your whistle, for {amount} of your health.", "orange")


class Loyal(Mood):
    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        return other.breed.side != actor.breed.side and other.mood is not ASLEEP and other.breed.damage > 0


class Posted(Loyal):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        return slip_by(world, actor, board) if board and board.at(actor.at) else Plan(REST, actor.at)


def slip_by(world: World, actor: Actor, board: Board, most: int = 1) -> Plan | None:
    """Return a dash past up to `most` of the hero's party."""
    at: Pos | None = actor.at
    for _ in range(most):
        at = at and next_step(board, at)
        other = at and world.actor_at(at)
        if not (at and other) or other.breed.side != world.hero.breed.side or other.breed is actor.breed:
            return None
        if beyond := next_step(board, at, world):
            return Plan(STEP, beyond)
    return None


class Following(Loyal):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        beside = actor.carrying and world.floor.land.steps_from(world.hero.at).at(actor.at) <= HANDED_ON
        return Plan(DELIVER, world.hero.at, deed=_deliver) if beside else None


def _deliver(world: World, actor: Actor, plan: Plan) -> None:
    for name in actor.carrying:
        receive(world, name)
        world.tell(DELIVERED, actor.at, actor.label, what=name)
    actor.carrying = ()


class Fetching(Loyal, Looting):
    def keep(self, actor: Actor, item: str) -> None:
        actor.carrying += (item,)


POSTED = Posted(
    "posted", "good", "It goes to the whistle, and bites whoever comes near.",
    board="whistle", leads="steps to the whistle", wary=True, brawls=True,
)  # fmt: skip
FOLLOWING = Following(
    "following", "dim", "It keeps near you.",
    board="follow", leads="steps to you", wary=True, brawls=True, roams=True,
)  # fmt: skip
FETCHING = Fetching(
    "fetching", "dim", "It is fetching something for you.",
    board="loot", leads="steps to something worth fetching", wary=True, brawls=True, roams=True,
)  # fmt: skip


class Heed(Desire, frozen=True, kw_only=True):
    """Goes to the hero's whistle."""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        goals = boards.goals("whistle")
        return Urge(POSTED, boards.world.floor.land.board(actor.breed.gait, goals)) if goals else None


class Fetch(Desire, frozen=True, kw_only=True):
    """Picks up any item but gear within `nose` steps, to bring to the hero."""

    nose: Cost = 6

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        floor, kinds = boards.world.floor, boards.world.catalog.items
        if actor.carrying:
            return None
        loose = [at for at, name in floor.items.items() if kinds[name].use not in (*GEAR, "quest")]
        goals: Goals = tuple((at, 0) for at in sorted(loose) if reach(at, actor.at) <= self.nose)
        board = floor.land.board(actor.breed.gait, goals, self.nose) if goals else None
        return Urge(FETCHING, board) if board and board.at(actor.at) != UNREACHED else None


class Follow(Desire, frozen=True, kw_only=True):
    """Keeps near the hero, and hands over what it carries."""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        world = boards.world
        return Urge(FOLLOWING, world.floor.land.board(actor.breed.gait, ((world.hero.at, 0),)))


class Whistle(Effect, frozen=True, kw_only=True):
    """For `turns`, the hero's followers hold a tile. With none left, it `calls` one for `price` health."""

    refers: ClassVar[dict[str, str]] = {"calls": "monster"}
    flies = False
    calls: str = ""
    price: Count = 0

    def aim(self) -> Aim:
        return Aim.KNOWN_GROUND

    def area(self, world: World, target: Pos) -> list[Pos]:
        return [target]

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        return [*stretches(world, routes, 1), *(route.start for route in routes[:1])]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        floor = world.floor
        floor.tokens = {old: token for old, token in floor.tokens.items() if token.item != item.id}
        floor.tokens[at] = Token(item.id, self.lasts(world))
        alone = self.calls and all(each.breed.id != self.calls for each in floor.monsters.values())
        if alone and world.hero.hp > self.price and (spot := free_beside(world, world.hero)):
            world.hero.hp -= self.price
            spawn(floor, world.catalog.breeds[self.calls], spot, new_pack(floor, spot), FOLLOWING)
            world.tell(CALLED, spot, self.calls, amount=self.price)

    def goal_of(self) -> str:
        return "whistle"

    def token_glyphs(self) -> str:
        return "♪&"


def places_beside_hero(world: World) -> list[Pos]:
    """Return the free and harmless tiles where followers arrive on a floor, nearest first."""
    land, here = world.floor.land, world.hero.at
    near = land.around(here, 3) if land.inside(here) else []
    return [at for at in near if at not in world and land.kind(at).cost == 1]


class Flock(Trait, frozen=True, kw_only=True):
    """The hero leads `most` of a `monster` and `regains` some a floor. At a whistle, each is a `cost`."""

    on_monsters = False
    refers: ClassVar[dict[str, str]] = {"monster": "monster"}
    monster: str
    most: Positive
    regains: Positive = 1
    cost: Cost = 0

    def _members(self, world: World) -> list[Actor]:
        return [monster for monster in world.floor.monsters.values() if monster.breed.id == self.monster]

    def tolls(self, world: World, hero: Actor) -> Tolls:
        """Only those who hold a post count. Those at the hero's heels would turn every route at each step."""
        posts = [at for at, token in world.floor.tokens.items() if token.item == world.hero.hero_class.tool]
        holding = (m for at in posts for m in self._members(world) if reach(m.at, at) <= AT_POST)
        return tuple((each.at, self.cost) for each in holding)

    def on_descend(self, world: World, hero: Actor) -> None:
        hero.counters[f"lost {self.monster}"] = max(0, self.most - len(self._members(world)) - self.regains)

    def on_arrive(self, world: World, hero: Actor) -> None:
        floor = world.floor
        count = self.most - hero.counters.get(f"lost {self.monster}", 0)
        pack = new_pack(floor, hero.at)
        for at in places_beside_hero(world)[:count]:
            spawn(floor, world.catalog.breeds[self.monster], at, pack, FOLLOWING)


class Marked(Status, frozen=True):
    """Hunters make for it in place of the hero."""

    words: ClassVar[str] = "hunted"
    onset: ClassVar[str] = "becomes the hunters' quarry"
    wakes: ClassVar[bool] = False
    draws: ClassVar[str] = "hunt"


class Quarry(Trait, frozen=True, kw_only=True):
    """Hunters want it more than they want the hero."""

    on_heroes = False

    def after_action(self, world: World, actor: Actor) -> None:
        actor.status[Marked.type_name()] = 2
