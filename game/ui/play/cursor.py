"""The modes that point at the map without taking a turn: looking, aiming and previewing a move."""

from abc import abstractmethod
from collections.abc import Callable, Iterable

from game.bots.choices import likely_aims
from game.bots.tactics import better_stand, helpful_aims
from game.bots.travel import threats
from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.core.wording import capital, with_article
from game.engine.foresight.gaps import stretches
from game.engine.foresight.routes import HORIZON, Outlook
from game.engine.state import mechanic
from game.engine.state.catalog import Item
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.costs import UNKNOWN
from game.engine.turn.errands import keys
from game.engine.turn.items import aim_of, can_aim, footprint, range_of
from game.engine.turn.verbs import command_for
from game.ui.console import Console
from game.ui.inputs import Input, Mouse
from game.ui.play.options import SLOTS
from game.ui.play.session import Session
from game.ui.play.view import Extras, View, machines
from game.ui.screen import Change, Pop, Screen
from game.ui.widgets import Line, draw_keys, flowed, wrapped
from game.ui.words.commands import offsets
from game.ui.words.routes import harm, verdict

Commit = Callable[[Command], Change]  # Gives the command and leaves the mode.

_WASTED = "That would leave the ground as it is."
_MOST_AIMS = 16
_LEAP = 5  # How far Shift moves the cursor.


class _Pointing(Screen):
    def __init__(self, view: View, stops: list[Pos]) -> None:
        self.view, self.session = view, view.session
        self.stops = stops or [view.session.world.hero.at]  # What Tab goes through.
        self.at = self.stops[0]

    @abstractmethod
    def confirm(self) -> Change: ...

    def handle(self, event: Input) -> Change:
        if isinstance(event, Mouse):
            at = self.view.tile_at(event.at)
            self.at = at or self.at
            return self.confirm() if at and event.action == "press" else None
        name, steps, runs = event.name, self.session.options.steps, self.session.options.runs
        if name in steps or name in runs:
            for _ in range(1 if name in steps else _LEAP):
                to = moved(self.at, steps.get(name) or runs[name])
                self.at = to if self.session.world.floor.land.inside(to) else self.at
        elif name in ("tab", "shift+tab"):
            place = self.stops.index(self.at) if self.at in self.stops else -1
            self.at = self.stops[(place + (1 if name == "tab" else -1)) % len(self.stops)]
        elif name in ("enter", " ") or self.session.options.action(name) in ("again", *SLOTS):
            return self.confirm()
        return Pop() if name == "esc" or self.session.options.action(name) == "look" else None


class Look(_Pointing):
    def __init__(self, view: View, travel: Callable[[Pos], Change]) -> None:
        floor, here = view.session.world.floor, view.session.world.hero.at
        items = sorted(floor.noted, key=lambda at: reach(at, here))
        # One of each kind of hazard, lock and alarm, since their glyphs do not say what they do.
        odd = [floor.known.find(tile) for tile, _ in machines(floor.known.catalog)]
        ground = [min(tiles, key=lambda at: reach(at, here)) for tiles in odd if tiles]
        bodies = [monster.at for monster in view.session.known]
        super().__init__(view, list(dict.fromkeys([*bodies, *items, *ground])))
        self.travel = travel

    def draw(self, console: Console) -> None:
        self.view.draw(console, Extras(cursor=self.at, looked_at=self.at))
        self.cursor_at = self.view.focus
        keys = [("Move", "the cursor"), ("Tab", "next thing"), ("Enter", "travel there"), ("Esc", "back")]
        draw_keys(console, keys, self.session.style)

    def confirm(self) -> Change:
        return self.travel(self.at)


class Aim(_Pointing):
    """Where to aim the tool is the question that a fight asks, so it is answered only for a beginner."""

    def __init__(self, view: View, item: Item, commit: Commit) -> None:
        session, world = view.session, view.session.world
        suggests = item.use == "tool" and session.options.suggests(world.floor.depth)
        self.suggested = helpful_aims(world, item, session.known, session.outlook()) if suggests else []
        if item.use == "tool" or not session.is_aided():
            aims = _plain_aims(session, item)
            # The first move is the player's own, and the suggestions are a Tab away.
            aims = list(dict.fromkeys(aims[:1] + self.suggested)) if self.suggested else aims
        else:
            aims = likely_aims(world, item, session.known, session.outlook())[:_MOST_AIMS]
            aims.sort(key=lambda at: session.foresee(command_for(item, at)).damage > session.foresee().damage)
        aims.sort(key=lambda at: session.foresee(command_for(item, at)).fatal)
        beside = (moved(world.hero.at, way) for way in DIRECTIONS)
        super().__init__(view, aims or [at for at in beside if can_aim(world, item, at)][:1])
        self.item, self.commit = item, commit
        self._warned: Pos | None = None  # The aim at which Enter was refused once.
        self.none_helps = suggests and not self.suggested and any(session.outlook().damage)
        self.better_stand = better_stand(world, session.known) if self.none_helps else None

    def draw(self, console: Console) -> None:
        session, width = self.session, self.view.log_width(console)
        world, item = session.world, self.item
        cursor = None if aim_of(item) is mechanic.Aim.SELF else self.at
        lasts = self._lasts()
        figures = [f"reach {range_of(world, item)}"] * bool(cursor) + [f"{lasts} turns"] * (lasts > 2)
        whom = "".join(f" on the {m.breed.name}" for m in session.known if m.at == cursor)
        title = ", ".join([capital(item.name) + whom, *figures])
        rule = wrapped(f"{title}: {item.rule}", width, "dim")
        way = f"first going {_way(world.hero.at, self.better_stand)}" if self.better_stand else ""
        advice = wrapped(
            f"No good aim is suggested here. Try {way or 'standing somewhere else'}.", width, "cyan"
        )
        try:
            outlook = session.outlook(command_for(item, self.at))
            rule = advice if self.none_helps and any(outlook.damage) else rule
            area = [at for at in footprint(world, item, self.at) if world.floor.known.tile(at) != UNKNOWN]
            note = _verdict(session, outlook, width)
            if self._warned == self.at:
                note = [*wrapped(f"{self._doubt()} Press Enter to do it anyway.", width, "bad")]
            elif item.effect and item.effect.gamble:
                note = flowed(harm(world.catalog, outlook), width)  # A verdict would claim too much.
            elif self._doubt() == _WASTED:
                note = [[(_WASTED, "bad")]]
            above = (
                rule if len(rule) + len(note) <= 3 else wrapped(title, width, "dim")[: max(0, 3 - len(note))]
            )
            extras = Extras(outlook, cursor, area=area, note=[*above, *note])
        except Refused as refusal:
            extras = Extras(
                cursor=cursor, note=[*(advice if self.none_helps else rule), [(str(refusal), "bad")]]
            )
        self.view.draw(console, extras)
        self.cursor_at = self.view.focus
        place = f" ({self.stops.index(self.at) + 1} of {len(self.stops)})" if self.at in self.stops else ""
        stop = "suggestion" if self.suggested else "next aim"
        aiming = [("Move", "to aim"), *[("Tab", stop + place)] * (len(self.stops) > 1)] if cursor else []
        draw_keys(console, [*aiming, ("Enter", f"use the {item.name}"), ("Esc", "back")], session.style)

    def _lasts(self) -> int:
        """Return its turns, which are fewer on a monster that shakes things off, as a boss does."""
        world, item = self.session.world, self.item
        usual = item.effect.lasts(world) if item.effect else 0
        target = world.floor.monsters.get(self.at)
        lies = item.effect and item.effect.goal_of()  # What is left on the ground lasts, whoever is there.
        if lies or not (target and can_aim(world, item, self.at)):
            return usual
        after = self.session.outlook(command_for(item, self.at)).first.after.floor.monsters.values()
        timers = next((monster.status for monster in after if monster.id == target.id), {})
        gained = [
            n + 1
            for name, n in timers.items()
            if name in world.catalog.statuses and name not in target.status
        ]
        return min(usual, max(gained, default=usual))

    def _doubt(self) -> str:
        """Return why the aim must be confirmed, if it must."""
        item, outlook = self.item, self.session.outlook(command_for(self.item, self.at))
        if outlook.first.fatal:
            return "That would kill you."
        lays = item.use == "throw" and aim_of(item) is mechanic.Aim.GROUND
        blind = item.effect is not None and item.effect.gamble
        return _WASTED * (lays and not blind and _is_wasted(self.session, outlook))

    def confirm(self) -> Change:
        if not can_aim(self.session.world, self.item, self.at):
            return None
        if self._warned != self.at and self._doubt():
            self._warned = self.at
            return None
        if self.item.use == "throw":
            self.session.last_thrown = self.item.id
        return self.commit(command_for(self.item, self.at))


class Preview(Screen):
    """Shows the routes that would follow each move."""

    def __init__(self, view: View, commit: Commit) -> None:
        self.view, self.session, self.commit = view, view.session, commit
        self.command = WAIT

    def draw(self, console: Console) -> None:
        world = self.session.world
        cursor = moved(world.hero.at, self.command.at or (0, 0))
        seems = world.floor.land.seems(cursor)
        try:
            if seems is not world.floor.land.kind(cursor) and seems.solid and cursor not in world:
                raise Refused(
                    f"{capital(with_article(seems.name))} is in the way."
                )  # Only a real step finds a false wall.
            outlook = self.session.outlook(self.command)
            extras = Extras(
                outlook, cursor, note=_verdict(self.session, outlook, self.view.log_width(console))
            )
        except Refused as refusal:
            extras = Extras(cursor=cursor, note=[[(str(refusal), "bad")]])
        self.view.draw(console, extras)
        self.cursor_at = self.view.focus
        keys = [
            ("Move", "to try a step"),
            (self.session.options.key("wait"), "try waiting"),
            ("Enter", "do it"),
        ]
        draw_keys(console, [*keys, ("Esc", "back")], self.session.style)

    def handle(self, event: Input) -> Change:
        here = self.session.world.hero.at
        if isinstance(event, Mouse):
            if at := self.view.tile_at(event.at):
                self.command = WAIT if at == here else Command("move", heading(here, at))
            return self.commit(self.command) if at and event.action == "press" else None
        action = self.session.options.action(event.name)
        if event.name in self.session.options.steps:
            self.command = Command("move", self.session.options.steps[event.name])
        elif action == "wait":
            self.command = WAIT
        elif event.name in ("enter", " "):
            return self.commit(self.command)
        return Pop() if event.name == "esc" or action == "preview" else None


def _plain_aims(session: Session, item: Item) -> list[Pos]:
    """Return the places that it makes sense to point at, in an order that says nothing of which is good."""
    world, aim = session.world, aim_of(item)
    wide = bool(item.effect and item.effect.radius and aim is mechanic.Aim.TILE)
    foes_first = dict.fromkeys([*threats(world, session.known), *session.known])
    bodies = [monster.at for monster in foes_first if can_aim(world, item, monster.at)]
    if wide or aim in (mechanic.Aim.MONSTER, mechanic.Aim.MIND):
        return bodies
    plates = [key.spot for key in keys(world) if can_aim(world, item, key.spot)]
    stops = _on_routes(session, item) or plates or _ahead(session, item)
    return stops if item.use == "tool" else list(dict.fromkeys(stops + bodies + plates))


def _on_routes(session: Session, item: Item) -> list[Pos]:
    """Return a tile near the hero's end of each hunter's route, then each gap on them, then the far ends.

    They come from the shape of the routes alone, so they save keys without saying which aim is good.
    """
    world, routes = session.world, session.outlook().routes
    coming = sorted((routes[m.id] for m in threats(world, session.known)), key=lambda r: r.turn or HORIZON)
    stops: list[Pos] = []

    def add(way: Iterable[Pos], apart: int) -> None:
        at = next((at for at in way if reach(at, world.hero.at) > 1 and can_aim(world, item, at)), None)
        if at and all(reach(at, other) > apart for other in stops):
            stops.append(at)

    for route in coming:
        add(reversed(route.tiles), 2)
    for route in coming:
        for gap in reversed(stretches(world, [route], 1)):
            add([gap], 0)
    for route in coming:
        add(route.tiles, 2)
    return stops[:_MOST_AIMS]


def _ahead(session: Session, item: Item) -> list[Pos]:
    """With nobody hunting, return a tile on the way of each monster that is going somewhere."""
    routes = session.outlook().routes.values()
    ways = ([at for at in route.tiles[1:] if can_aim(session.world, item, at)] for route in routes)
    return list(dict.fromkeys(way[0] for way in ways if way))[:_MOST_AIMS]


def _way(start: Pos, end: Pos) -> str:
    return " and ".join(f"{tiles} {side}" for tiles, side in offsets(start, end))


def _is_wasted(session: Session, outlook: Outlook) -> bool:
    """Does the turn end with the same ground, and the same wounds, as one spent waiting?"""
    worlds = outlook.first.after, session.foresee().after
    acted, idle = (world.floor for world in worlds)
    health = [(world.hero.hp, sum(m.hp for m in world.floor.monsters.values())) for world in worlds]
    return acted.land.flat == idle.land.flat and acted.tokens == idle.tokens and health[0] == health[1]


def _verdict(session: Session, outlook: Outlook, width: int) -> list[Line]:
    catalog = session.world.catalog
    stays = any(route.fate == "dies" and route.turn > 2 for route in outlook.everyone())
    if not session.is_aided():
        return flowed(harm(catalog, outlook), width)
    return flowed(
        [*verdict(catalog, outlook, session.outlook()), *[("(If you stay.)", "dim")] * stays], width
    )
