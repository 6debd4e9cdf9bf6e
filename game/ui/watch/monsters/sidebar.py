"""The text beside and beneath the map: a mind, who else is about, the turn's news, and the board's key."""

from collections import Counter

from game.boards.route import Route
from game.core.geometry import Pos
from game.engine.state.dials import flee_factor
from game.engine.state.vocabulary import NOTICED
from game.engine.state.world import World
from game.ui.style import Style
from game.ui.watch.monsters import mind, overlays
from game.ui.watch.monsters.frames import Frame
from game.ui.watch.monsters.options import Subject, ViewOptions
from game.ui.widgets import Line, Span, wrapped
from game.ui.words.events import sentences
from game.ui.words.minds import EXPLORE_BOARD

_MOST_EVENTS = 100


def side_lines(
    frame: Frame, subject: Subject | None, options: ViewOptions, route: Route | None, size: Pos, style: Style
) -> list[Line]:
    world, (width, room) = frame.world, size
    lines = mind.mind_lines(world, subject, options.term, width, room >= 22, style) if subject else []
    if options.route:
        found = f"Shortest route: {len(route.tiles) - 1} steps, costing {route.length}." if route else ""
        lines += wrapped(found or "There is no route to show.", width, "good")
    told: list[Line] = []
    for text, ink in news(frame):  # A sentence is whole or left out, since its number comes last.
        if len(lines) + len(told) + len(rows := wrapped(text, width, ink)) < room:
            told += rows
    roster = _roster(frame)[: max(0, room - len(lines) - len(told) - 1 - bool(told))]
    lines = [*lines, [], *roster][: room - len(told)]
    return [*lines, *[[]] * (room - len(lines) - len(told)), *told]


def news(frame: Frame) -> list[Span]:
    """Return what happens on a turn, in sentences."""
    catalog, events = frame.world.catalog, [event for event in frame.events if event.kind is not NOTICED]
    said = sentences(catalog, events[:_MOST_EVENTS], unseen=True)
    return [(text + f" (x{n})" * (n > 1), ink) for (text, ink), n in Counter(said).items()]


def _roster(frame: Frame) -> list[Line]:
    """Return a line for each kind and mood, nearest the hero first."""
    moods = {reading.decision.monster: reading.decision for reading in frame.readings}
    counts = Counter((decision.kind, decision.mood) for decision in moods.values())
    breeds = frame.world.catalog.breeds
    return [
        [
            (f"{breeds[kind].glyph} {breeds[kind].name.split()[-1]}", breeds[kind].color),
            (f" x{count} " if count > 1 else " ", "dim"),
            (mood.name, mood.color),
        ]
        for (kind, mood), count in counts.items()
    ]


def legend(world: World, subject: Subject | None, options: ViewOptions, style: Style) -> Line:
    board = options.board_of(subject)
    if not (subject and board):
        return [("No board is being read here.", "dim")]
    name, meaning = (
        subject.board_name,
        subject.reading.decision.mood.leads if subject.reading else EXPLORE_BOARD,
    )
    stuck: Line = []
    if len(board.terms) > 1:
        meaning = " ".join(f"{'-' if n < 0 else '+'} {abs(n)} {term}" for term, n, _ in board.terms)
        meaning, stuck = meaning.removeprefix("+ "), [(f"  {style.glyph('○', 'o')} local minimum", "cyan")]
    elif board.terms:
        name, weight, _ = board.terms[0]
        meaning = f"this term alone, times {weight}"
    elif name == "flee":
        meaning = f"steps from danger times -{float(flee_factor(world)):g}, flooded again"
    if options.flooded is not None:
        count = int((board.values <= options.flooded).sum())
        meaning = f"flooded to {options.flooded}: {count} of {board.reached()} tiles"
    plain = options.view == "plain" and options.flooded is None
    return [
        *([] if plain else overlays.heat_key(*overlays.heat_range(board), style)),
        (f"{name}: ", "accent"),
        (meaning, "text"),
        *stuck,
    ]
