"""Brief animation. It only decorates a turn that is already over, so any key can cut it short."""

from typing import NamedTuple

from game.core.geometry import Pos
from game.engine.state.catalog import Catalog
from game.engine.state.events import YOU, Event
from game.engine.state.land import line
from game.engine.state.route import Route
from game.engine.state.vocabulary import HURT, KILLED, NOTICED, USED
from game.ui.map.actors import item_glyph
from game.ui.map.picture import Picture
from game.ui.style import Style

FRAME_SECONDS = 0.035
_MOST_FRAMES = 10


class Flash(NamedTuple):
    at: Pos
    glyph: str  # Empty keeps what is there.
    color: str


def frames_for(events: list[Event], thrower: Pos, catalog: Catalog, style: Style) -> list[list[Flash]]:
    """Return the frames for a turn: whatever flew, and then wherever it landed."""
    flights, marks = list[list[Flash]](), list[Flash]()
    deaths: list[Pos] = []
    for event in events:
        if not event.seen:
            continue
        if event.kind is USED:
            item = catalog.items.get(event.what) or catalog.actions[event.what]
            way = line(thrower, event.at)[:-1] if item.use == "throw" else []
            flights += [[Flash(at, item_glyph(item, style), item.color)] for at in way]
            marks += [Flash(at, "", "select") for at in event.tiles]
        elif event.kind.shape == "line":
            flights += [[Flash(at, style.glyph("•", "*"), "white")] for at in event.tiles[:-1]]
        elif event.kind.shape == "area":
            marks += [Flash(at, "", "blaze") for at in event.tiles]
        elif event.kind is HURT:
            marks.append(Flash(event.at, "", "danger" if event.whom == YOU else "blaze"))
        elif event.kind is KILLED:
            deaths.append(event.at)
        elif event.kind is NOTICED or (event.kind.halts and event.who not in ("", YOU)):
            marks.append(Flash(event.at, "", "danger"))
    fading = [
        [Flash(at, glyph, "white") for at in deaths] for glyph in style.glyph("✶✶∗∗∙", "**++.") if deaths
    ]
    return flights[-_MOST_FRAMES:] + [marks] * (3 if marks else 0) + fading


def turning(routes: list[Route]) -> list[list[Flash]]:
    """Return frames in which a light runs down each route, to show what an edit has made of it."""
    busy = [route.tiles[:_MOST_FRAMES] for route in routes if route.busy]
    steps = range(max(map(len, busy), default=0))
    return [[Flash(at, "", "select") for tiles in busy for at in tiles[step : step + 2]] for step in steps]


def draw_flashes(picture: Picture, frame: list[Flash], style: Style) -> None:
    for at, glyph, color in frame:
        if glyph:
            picture.put(at, glyph, style[color])
        else:
            picture.tint(at, style[color])
