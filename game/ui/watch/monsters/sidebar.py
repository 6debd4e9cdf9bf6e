"""The text beside and beneath the map: a mind, who else is about, the turn's news, and the board's key."""

from collections import Counter

from game.boards.route import Route
from game.core.geometry import Pos
from game.engine.state.costs import WARY
from game.engine.state.dials import flee_factor
from game.engine.state.vocabulary import NOTICED
from game.engine.state.world import World
from game.engine.turn.errands import next_stop
from game.ui.style import Style
from game.ui.watch.monsters import mind, overlays
from game.ui.watch.monsters.frames import Frame
from game.ui.watch.monsters.options import Subject, ViewOptions
from game.ui.watch.monsters.rounds import stop_words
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
    """Return a line for each kind and what it is doing. Those who only pass the time come last."""
    world, counts = frame.world, Counter[tuple[bool, str, str, str]]()
    moods = {reading.decision.monster: reading.decision.mood for reading in frame.readings}
    for monster in world.floor.monsters.values():
        if mood := moods.get(monster.id):
            bound = next_stop(world, monster, WARY) if mood.roams else None
            doing = stop_words(world, bound.stop) if bound else mood.name
            counts[mood.roams, monster.breed.id, doing, mood.color] += 1
    breeds = world.catalog.breeds
    return [
        [
            (f"{breeds[kind].glyph} {breeds[kind].name.split()[-1]}", breeds[kind].color),
            (f" x{count} " if count > 1 else " ", "dim"),
            (doing, ink),
        ]
        for (_, kind, doing, ink), count in sorted(counts.items())
    ]


def legend(world: World, subject: Subject | None, options: ViewOptions, style: Style) -> Line:
    if options.view == "worn" and options.flooded is None:
        key = overlays.heat_key(options.wear.most(), 1, style)
        return [*key, ("worn: ", "accent"), ("how many steps have been taken onto each tile", "text")]
    board = options.board_of(subject)
    if not (subject and board):
        return [("No board is being read here.", "dim")]
    name, meaning = (
        subject.board_name,
        subject.reading.decision.mood.leads if subject.reading else EXPLORE_BOARD,
    )
    stuck: Line = []
    if legs := [leg for leg in subject.legs if leg.board is board and leg.name == options.term]:
        name, meaning = (
            legs[0].name,
            f"{legs[0].words}, which it reads {'now' if legs[0].current else 'later'}",
        )
    elif len(board.terms) > 1:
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
