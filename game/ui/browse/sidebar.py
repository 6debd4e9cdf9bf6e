"""The words beside the map: metrics, the query's verdict, the legend, the parameters, and the help."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import Final

from game.core.errors import printable
from game.lab.knobs import Knob
from game.lab.query.terms import functions_of
from game.lab.subject import vocabulary
from game.ui.browse.shelf import Shelf, Specimen
from game.ui.pictures.picture import GOAL, ROUTE, START, Picture
from game.ui.widgets import Line, wrapped

WIDTH: Final = 24

_KEYS: Final = (
    ("Left Right", "the previous or next seed; PgUp and PgDn go a page"),
    ("s, a digit", "type a seed, as a number or any word"),
    ("r", "a random seed"),
    ("Tab", "the next generator"),
    ("e", "change the size and parameters, and see the map follow"),
    ("Up Down", "another depth of a floor, or another kit of a cave"),
    ("g", "a grid of thumbnails; Enter or a click opens one"),
    ("/", "type a query"),
    ("n N", "its next or previous match"),
    ("z", "zoom in on a map that is shrunk to fit; arrows then pan"),
    ("t d", "the route; ground coloured by its distance from the start"),
    ("c", "a cave's next overlay: carry paths, waypoints, spots or scores"),
    ("p w", "play this map; watch it being built"),
    ("o", "save its picture as a PNG in the current folder"),
)


def _rows(values: Mapping[str, object]) -> list[Line]:
    lines: list[Line] = []
    for name, value in values.items():
        text = "none" if value is None else str(value)
        room = WIDTH - len(text) - 1
        lines.append([(f"{printable(name)[:room]:<{room}} ", "dim"), (text, "text")])
    return lines


def facts(specimen: Specimen, picture: Picture, height: int) -> list[Line]:
    """The heading has the size. Lists of names come last, to be cut off where room is short."""
    metrics = {name: value for name, value in specimen.metrics.items() if name not in ("width", "height")}
    lines: list[Line] = []
    if specimen.matches is not None:
        verdict = ("matches the query", "good") if specimen.matches else ("does not match", "bad")
        terms = {name: value for name, value in specimen.terms.items() if name not in metrics}
        lines = [[verdict], *_rows(terms)[:6]]
    if any(overlay.name == "carry" for overlay in picture.overlays):
        lines += _carried(picture)
    if labels := specimen.sample.labels():
        lines += wrapped(printable(", ".join(labels)), WIDTH, "cyan")
    lines += _rows(metrics)
    legend: list[list[tuple[str, str]]] = []
    for sign in sorted(picture.legend(), key=lambda sign: "," in sign.label):
        if sign not in (START, GOAL, ROUTE):
            first, *rest = wrap(sign.label, WIDTH - 2) or [""]
            entry = [(sign.glyph, sign.color), (f" {first}  ", "dim")]
            if legend and not rest and sum(len(text) for text, _ in legend[-1] + entry) <= WIDTH + 2:
                legend[-1] += entry
            else:
                legend += [entry, *([(f"  {row}".ljust(WIDTH), "dim")] for row in rest)]
    gap: list[Line] = [[]] if len(lines) + len(legend) < height else []
    return [*lines, *gap, *legend]


def _carried(picture: Picture) -> list[Line]:
    """The captions of a picture, which have no room on a map made of characters."""
    lines: list[Line] = []
    for _, caption in (each for overlay in picture.overlays for each in overlay.captions):
        name, _, distance = caption.partition(" ")
        lines.append([(text, "cyan") for text, _ in _rows({name: distance})[0]])
    return lines


def parameters(knobs: Sequence[Knob], chosen: int, specimen: Specimen | None) -> list[Line]:
    lines: list[Line] = []
    for index, knob in enumerate(knobs):
        mark, color = (">", "accent") if index == chosen else (" ", "text")
        room = WIDTH - len(knob.name) - 2
        lines.append([(f"{mark}{knob.name} {printable(knob.value)[-room:]:>{room}}", color)])
    return [*lines, [], *(_rows(specimen.metrics) if specimen else [])]


def help_lines(shelf: Shelf, pictures: bool, width: int) -> list[Line]:
    def table(rows: Sequence[tuple[str, str]]) -> list[Line]:
        return [
            [(f"{'' if index else printable(name):<18}", "accent"), (part, "text")]
            for name, meaning in rows
            for index, part in enumerate(wrap(meaning, width - 18))
        ]

    words = vocabulary([shelf.subject])
    metrics = [(name, metric.meaning) for name, metric in shelf.subject.metrics.items()]
    offered = [(keys, meaning) for keys, meaning in _KEYS if pictures or keys != "o"]
    lines = [*table([(keys, meaning[:1].upper() + meaning[1:]) for keys, meaning in offered]), []]
    lines += wrapped("A query compares these, joined by & | ! and brackets: route > 60 & loops > 2", width)
    lines += table([*metrics, *((each.use, each.meaning) for each in functions_of(shelf.subject))])
    for heading, names in (("Things", words.things), ("Pieces", words.pieces)):
        if names:
            lines += [[], *wrapped(printable(f"{heading}: {', '.join(names)}"), width, "dim")]
    return lines
