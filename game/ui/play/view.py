"""The main screen's layout: a heading, the map, the sidebar and the log. Looking and aiming draw it too."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from game.bots.travel import threats
from game.core.geometry import Pos
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Catalog
from game.engine.state.costs import UNKNOWN
from game.engine.state.mechanic import Machine
from game.engine.state.vocabulary import ASLEEP, STEP
from game.engine.state.world import World
from game.engine.turn.knowledge import light_radius
from game.ui.console import Console
from game.ui.map.actors import (
    draw_beneath,
    draw_hero,
    draw_items,
    draw_monsters,
    draw_out_of_frame,
    draw_plans,
    mark_attackers,
    shade,
)
from game.ui.map.flashes import Flash, draw_flashes
from game.ui.map.ground import draw_ground, lamplight
from game.ui.map.picture import Camera, Picture, follow, largest_tile
from game.ui.map.routes import (
    draw_counts,
    draw_counts_beneath,
    draw_fates,
    draw_fates_beneath,
    draw_hunters,
)
from game.ui.map.sight import draw_watched
from game.ui.play.describe import look_lines
from game.ui.play.overlay import Overlay
from game.ui.play.session import Message, Session
from game.ui.play.sidebar import hero_lines, sidebar_lines
from game.ui.play.traffic import is_passing
from game.ui.play.ways import draw_ways, is_bright
from game.ui.widgets import Box, Line, fill, whole, wrapped, write, write_lines

SMALL_FLOOR = 29, 19
LEAST_SPAN = 38, 19  # Tiles. On a large floor they grow for as long as so many are in view.
MOST_LOG_ROWS = 8  # A busy turn's messages may cover the foot of the map rather than be lost.


@dataclass(frozen=True)
class Extras:
    """What one mode of the screen adds to the usual picture."""

    outlook: Outlook | None = None  # What would follow a command that is being considered.
    cursor: Pos | None = None
    looked_at: Pos | None = None
    area: Sequence[Pos] = ()
    trail: Sequence[Pos] = ()
    flashes: list[Flash] | None = None
    note: Sequence[Line] = ()  # In place of the log.


class View:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.overlay = Overlay(session)
        self.camera: Camera | None = None
        self.focus: Pos | None = None  # The cell of the hero, or of the tile pointed at, as last drawn.

    def tile_at(self, cell: Pos) -> Pos | None:
        at = self.camera.tile_at(cell) if self.camera else None
        return at if at and self.session.world.floor.land.inside(at) else None

    def log_width(self, console: Console) -> int:
        return console.width - _side_width(console.width) - 2

    def outlook(self) -> Outlook | None:
        session = self.session
        return (
            session.outlook()
            if session.known and not (session.world.outcome or session.world.offer)
            else None
        )

    def draw(self, console: Console, extras: Extras) -> None:
        session, style = self.session, self.session.style
        world = session.world
        screen = whole(console)
        side, rows = _side_width(screen.width), 3 if screen.height < 34 else 5
        left = screen.width - side
        fill(console, screen, style)
        seen = extras.outlook or self.outlook()
        caption = self._draw_map(console, Box(0, 1, left, screen.height - 2 - rows), seen, extras)
        self._draw_heading(console)
        self._draw_side(console, Box(left, 1, side, screen.height - 2), seen, extras)
        note = [*wrapped(caption, left - 2, "accent"), *extras.note]
        lines = note if extras.note else [*self._log(left - 2, rows - len(note)), *note]
        strip = Box(0, screen.height - 1 - max(rows, len(lines)), left, max(rows, len(lines)))
        if len(lines) > rows and self.camera and world.hero.at[1] - self.camera.corner[1] + 3 >= strip.y:
            strip = strip._replace(y=1)  # The fight is down there, so the news goes to the top.
        fill(console, strip, style)
        write_lines(console, strip._replace(x=1, width=left - 2), lines, style)

    def _draw_map(self, console: Console, box: Box, seen: Outlook | None, extras: Extras) -> str:
        world, land = self.session.world, self.session.world.floor.land
        size = land.width, land.height
        # Small floors all get one size of tile, so that it does not change from floor to floor.
        small = size[0] <= SMALL_FLOOR[0] and size[1] <= SMALL_FLOOR[1]
        zoom, rows = max(largest_tile(SMALL_FLOOR if small else LEAST_SPAN, box), (2, 1))
        if not (small or world.floor.plan):
            zoom, rows = 2 * (size[0] < 40), 1
        self.camera = follow(
            self.camera, box, size, extras.cursor or self._middle(box, zoom, rows), zoom, rows
        )
        self.focus = self.camera.cell_of(extras.cursor or world.hero.at)
        return self.draw_floor(console, self.camera, seen, extras)

    def _middle(self, box: Box, zoom: int, rows: int) -> Pos:
        """Return where the camera should look: toward the nearest threat, without losing the hero."""
        world = self.session.world
        near = threats(world, self.session.known)
        (x, y), (far_x, far_y) = world.hero.at, near[0].at if near else world.hero.at
        across, down = box.width // max(2, zoom) // 5, box.height // rows // 6
        return x + max(-across, min(across, (far_x - x) // 2)), y + max(-down, min(down, (far_y - y) // 2))

    def draw_floor(self, console: Console, camera: Camera, seen: Outlook | None, extras: Extras) -> str:
        """Return the caption of any board that is laid over it."""
        session, style = self.session, self.session.style
        world, floor = session.world, session.world.floor
        picture = Picture(camera, (floor.land.width, floor.land.height))
        light = lamplight(picture, world.seen, floor.lit, world.hero.at, light_radius(world))
        draw_ground(
            picture, floor.known, light, style, world.catalog.plan(floor.depth).act, floor.generator == "cave"
        )
        reader = next((monster.id for monster in session.known if monster.at == extras.looked_at), None)
        caption = self.overlay.draw(picture, seen.first if seen else None, reader if extras.cursor else None)
        counts = {} if caption else _counts(world)
        if floor.plan and world.plan.lock and not (extras.cursor or threats(world, session.known)):
            counts = {at: count for at, count in counts.items() if not floor.known.kind(at).hazard}
        if not caption:
            draw_watched(picture, world, session.known, style)
            draw_counts(picture, counts, floor.known, style)
            for at in extras.trail if extras.trail and not threats(world, session.known) else ():
                picture.tint(at, style["panel"])
        self._draw_minds(picture, seen, extras, counts, routed=not caption)
        imperilled = [each.at for each in (world.hero, *session.known) if floor.known.kind(each.at).hazard]
        draw_counts_beneath(picture, imperilled, counts)
        for at in extras.area or _machine_area(world, extras.looked_at):
            bare = at not in world and not floor.known.kind(at).rule
            shade(picture, at, "select" if extras.area else "danger", style, bare)
        if extras.flashes:
            draw_flashes(picture, extras.flashes, style)
        if extras.cursor:
            picture.invert(extras.cursor)
        picture.blit(console)
        return caption

    def _draw_minds(
        self, picture: Picture, seen: Outlook | None, extras: Extras, counts: dict[Pos, int], routed: bool
    ) -> None:
        """Draw from the least important up: routes, things, fates, and then bodies."""
        session, style = self.session, self.session.style
        world, known = session.world, session.world.floor.known
        plans = [plan for each in seen.first.plans.values() for plan in each] if seen else []
        if not (
            seen and routed and draw_ways(picture, session, seen, bool(extras.outlook), extras.looked_at)
        ):
            draw_plans(picture, world, [plan for plan in plans if plan.action is STEP], style)
        draw_items(picture, seen.first.after if seen and extras.outlook else world, world.floor.noted, style)
        draw_counts_beneath(picture, world.floor.tokens, counts)
        draw_fates(
            picture,
            known,
            [r for r in seen.everyone() if r.busy or r.actor.errand] if seen and routed else [],
            style,
        )
        draw_plans(picture, world, [plan for plan in plans if plan.action is not STEP], style)
        for at, breed, _ in (
            mark for mark in session.last_seen.values() if mark[1].damage or not world.plan.lock
        ):
            picture.put(at, f"{breed.glyph}?" if picture.camera.zoom > 1 else "?", style["dim"])
        draw_monsters(picture, world, session.known, style)
        pressing = [
            m for m in session.known if seen and is_bright(seen.routes[m.id]) and m.mood is not ASLEEP
        ]
        draw_hunters(picture, world, [m for m in pressing if not is_passing(m, seen)], style)
        draw_fates_beneath(picture, seen.everyone() if seen and extras.outlook else [], session.known, style)
        draw_hero(picture, world, style)
        if picture.camera.zoom > 2:  # One glyph is easily lost in a large tile.
            picture.tint(world.hero.at, style["edge"])
        draw_beneath(picture, world, style)
        draw_out_of_frame(picture, world, [m for m in session.known if m in pressing or not m.errand], style)
        mark_attackers(picture, plans, style)

    def _draw_heading(self, console: Console) -> None:
        world, style = self.session.world, self.session.style
        width = whole(console).width
        fill(console, Box(0, 0, width, 1), style, "panel")
        name = ("Practice" if world.practice else world.plan.name) + f", tier {world.tier}" * bool(world.tier)
        write(
            console,
            1,
            0,
            [
                (f"Depth {world.floor.depth}  ", "white"),
                (name + "  (modded)" * bool(world.catalog.mods), "accent"),
            ],
            style,
        )
        count = f"seed {world.seed}   turn {world.turn:<5}"
        write(console, width - len(count), 0, [(count, "dim")], style)

    def _draw_side(self, console: Console, box: Box, seen: Outlook | None, extras: Extras) -> None:
        session, style = self.session, self.session.style
        fill(console, box, style, "panel")
        inside = Box(box.x + 1, box.y, box.width - 1, box.height)
        if looked_at := extras.looked_at:
            lines = [
                *hero_lines(session, inside.width)[:2],
                [],
                *look_lines(session, looked_at, inside.width),
            ]
        elif extras.outlook and not session.is_aided():
            # What comes of an aim is then read from the map. In words it would be a verdict after all.
            lines = sidebar_lines(session, self.outlook(), inside.width, inside.height, fates=False)
        else:
            lines = sidebar_lines(session, seen, inside.width, inside.height)
        write_lines(console, inside, lines, style)

    def _log(self, width: int, rows: int) -> list[Line]:
        """Return the last rows of the log, and more if that is what it takes to show all of the news."""
        session, lines = self.session, list[Line]()
        # In a fight the routes matter more than the news, so it may cover only the map's bottom wall.
        most = rows + 1 if threats(session.world, session.known) else MOST_LOG_ROWS
        for message in reversed(session.log):
            fresh = message.key_press == session.key_press
            if fresh and lines and len(lines) + len(wrapped(message_text(message), width)) > most:
                return [[(f"{session.options.key('history')} shows more.", "dim")], *lines[1 - most :]]
            if len(lines) >= rows and not fresh:
                break
            more = wrapped(message_text(message), width, message.color if fresh else "dim")
            if not fresh and len(lines) + len(more) > rows:
                break
            lines[:0] = more
        return lines


def _counts(world: World) -> dict[Pos, int]:
    known, land = world.floor.known, world.floor.land
    return {
        at: machine.count(world, at)
        for tile, machine in machines(world.catalog)
        if tile in known.flat
        for at in known.find(tile)
        if land.tile(at) == tile
    }


@cache
def machines(catalog: Catalog) -> list[tuple[int, Machine]]:
    return [(tile, ground.machine) for tile, ground in enumerate(catalog.terrain) if ground.machine]


def _machine_area(world: World, at: Pos | None) -> list[Pos]:
    known = world.floor.known
    machine = known.kind(at).machine if at and known.tile(at) != UNKNOWN else None
    return [near for near in machine.area(world, at) if known.tile(near) != UNKNOWN] if machine and at else []


def message_text(message: Message) -> str:
    return message.text if message.times == 1 else f"{message.text} (x{message.times})"


def _side_width(width: int) -> int:
    """At 80 columns this leaves room for 29 square tiles."""
    return min(34, max(22, width // 4))
