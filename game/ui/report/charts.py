"""Charts of what `stats` found. Each is a title and a function that draws on matplotlib's axes."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import groupby
from math import ceil, nan
from typing import Any, Final, TypeAlias

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from game.core.errors import printable
from game.lab.stats.study import Result, Study, number_or_text
from game.ui.pictures.colors import Palette

Chart: TypeAlias = tuple[str, Callable[[Any], None]]

_INCHES: Final = (5, 3.3)
_MOST_BINS: Final = 30
_MOST_CURVES: Final = 8  # A second parameter with more values than this is drawn as a grid of colours.


def histograms(results: Sequence[Result], names: Sequence[str]) -> list[Chart]:
    having = [name for name in names if any(each.spread(name).counts for each in results)]
    return [(name, partial(_histogram, results, name)) for name in having]


def _histogram(results: Sequence[Result], name: str, axes: Any) -> None:
    spreads = [each.spread(name) for each in results]
    values = [value for spread in spreads for value in spread.counts]
    bins: Any = np.histogram_bin_edges(values, _MOST_BINS)
    if all(isinstance(value, int) for value in values):  # Each bin holds as many whole numbers as the next.
        step = ceil((max(values) - min(values) + 1) / _MOST_BINS)
        bins = np.arange(min(values), max(values) + step + 1, step) - 0.5
        axes.xaxis.set_major_locator(_whole_ticks())
    for side, spread in enumerate(spreads):
        if spread.counts:
            shares = np.array(list(spread.counts.values())) / spread.total
            style = {
                "color": f"C{side}",
                "label": results[side].label.lstrip("_"),
                "alpha": 0.6 if spreads[1:] else 0.9,
            }
            axes.hist(list(spread.counts), bins, weights=shares, **style)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylabel("of seeds")
    if spreads[1:]:
        axes.legend(fontsize="small")


def scatter(results: Sequence[Result], across: str, up: str) -> Chart:
    def draw(axes: Any) -> None:
        first = next(iter(results[0].swept), None)
        groups = list(dict.fromkeys(_group(each, first) for each in results))
        shades = matplotlib.colormaps["viridis"](np.linspace(0.3, 1, len(groups)))
        for place, group in enumerate(groups):
            members = [each for each in results if _group(each, first) == group]
            rows = [row for each in members for _, row in each.tally.rows[: max(10, 2000 // len(results))]]
            points = np.array([(row.get(across, nan), row.get(up, nan)) for row in rows]).reshape(-1, 2)
            color = shades[place] if len(groups) > _MOST_CURVES else f"C{place}"
            named = len(groups) <= _MOST_CURVES or place in (0, len(groups) - 1)
            axes.scatter(*points.T, 9, [color], alpha=0.6, linewidths=0, label=group * named, rasterized=True)
        axes.set(xlabel=printable(across), ylabel=printable(up))
        if groups[1:]:
            axes.legend(markerscale=2, fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))

    def _group(result: Result, first: str | None) -> str:
        return "AB"[result.side] if results[-1].side or not first else _setting(result, first)

    return f"{up} against {across}", draw


def curves(study: Study, names: Sequence[str]) -> list[Chart]:
    """Return a chart for each figure that a sweep gives."""
    second = list(study.sweeps.values())[1:]
    gridded = second and len(second[0]) > _MOST_CURVES and len(study.points[0]) == 1
    return [(name, partial(_grid if gridded else _curve, study, name)) for name in names]


def _curve(study: Study, name: str, axes: Any) -> None:
    first, *others = study.sweeps
    places = [number_or_text(value) for value in study.sweeps[first]]
    if any(isinstance(place, str) for place in places):
        places = list(map(printable, study.sweeps[first]))
    elif all(isinstance(place, int) for place in places):
        axes.xaxis.set_major_locator(_whole_ticks())

    def label(result: Result) -> str:
        side = ["AB"[result.side]] * (len(study.points[0]) > 1)
        return ", ".join([*side, *(_setting(result, other) for other in others)])

    labels = list(dict.fromkeys(map(label, study.results)))
    for words, results in groupby(sorted(study.results, key=lambda each: labels.index(label(each))), label):
        figures = np.array([each.estimate(name) or (nan, nan, nan) for each in results], dtype=float)
        order = np.arange(len(places)) if isinstance(places[0], str) else np.argsort(places)
        xs, (means, lows, highs) = np.array(places)[order], figures[order].T
        if isinstance(places[0], str):  # Nothing lies between two words, so no line joins them.
            axes.errorbar(xs, means, abs(np.array([lows, highs]) - means), fmt="o", capsize=3, label=words)
            axes.set_xticks(range(len(xs)), xs, rotation=25, ha="right", rotation_mode="anchor")
        else:
            (line,) = axes.plot(xs, means, marker="o", markersize=3, label=words)
            axes.fill_between(xs, lows, highs, color=line.get_color(), alpha=0.25, linewidth=0)
    axes.set_xlabel(printable(first))
    if labels[1:]:
        axes.legend(fontsize="small")


def _grid(study: Study, name: str, axes: Any) -> None:
    (first, xs), (second, ys) = study.sweeps.items()
    means = np.array([(each.estimate(name) or (nan,))[0] for each in study.results]).reshape(len(xs), len(ys))
    axes.figure.colorbar(axes.imshow(means.T, origin="lower", aspect="auto"))
    for axis, values in ((axes.xaxis, xs), (axes.yaxis, ys)):
        every = ceil(len(values) / 8)
        axis.set_ticks(range(0, len(values), every), list(map(printable, values[::every])))
    axes.set(xlabel=printable(first), ylabel=printable(second))
    axes.grid(False)


def heat_maps(results: Sequence[Result]) -> list[Chart]:
    def draw(result: Result, axes: Any) -> None:
        image = axes.imshow(result.tally.heat.shares(), vmin=0, vmax=1, cmap="magma")
        axes.figure.colorbar(image, format=PercentFormatter(1))
        axes.grid(False)

    return [
        (f"open ground: {each.label}".rstrip(": "), partial(draw, each))
        for each in results
        if each.tally.heat.maps
    ]


def _whole_ticks() -> Any:
    return MaxNLocator(7, integer=True, steps=[1, 2, 5, 10])


def _setting(result: Result, name: str) -> str:
    return printable(f"{name}={result.swept[name]}").lstrip("_")  # matplotlib hides a label that begins so.


def svg_of(chart: Chart, palette: Palette) -> tuple[str, bytes]:
    return chart[0], _drawn([chart], palette, "svg")


def png_of(charts: Sequence[Chart], palette: Palette, title: str) -> bytes:
    return _drawn(charts, palette, "png", title)


def _drawn(charts: Sequence[Chart], palette: Palette, format: str, title: str = "") -> bytes:
    across = min(3, len(charts))
    down = ceil(len(charts) / across)
    with _styled(palette):
        figure = Figure((_INCHES[0] * across, _INCHES[1] * down + 0.4 * bool(title)), layout="constrained")
        for place, (words, draw) in enumerate(charts, 1):
            axes = figure.add_subplot(down, across, place)
            axes.set_title(printable(words), loc="left")
            draw(axes)
        if title:
            figure.suptitle(title, fontsize="medium", wrap=True)
        # With no date in it, the same figures give the same file.
        figure.savefig(
            file := BytesIO(), format=format, dpi=130, metadata={"Date": None} if format == "svg" else {}
        )
    return file.getvalue()


@contextmanager
def _styled(palette: Palette) -> Iterator[None]:
    def color(role: str) -> str:
        return "#" + bytes(palette[role]).hex()

    lines = ("blue", "orange", "green", "pink", "cyan", "violet", "yellow", "red")
    style: Any = {
        **dict.fromkeys(("figure.facecolor", "axes.facecolor", "legend.facecolor"), color("back")),
        **dict.fromkeys(("axes.labelcolor", "xtick.color", "ytick.color"), color("dim")),
        **dict.fromkeys(("axes.edgecolor", "grid.color", "legend.edgecolor"), color("edge")),
        **dict.fromkeys(("axes.spines.top", "axes.spines.right", "text.usetex"), False),
        **{"axes.grid": True, "axes.axisbelow": True, "grid.alpha": 0.35, "text.color": color("text")},
        "axes.prop_cycle": f"cycler(color={list(map(color, lines))})",
        "text.parse_math": False,  # A user's name stays text, whatever dollars it holds.
        "svg.fonttype": "none",  # The browser sets the words, in a font that has their letters.
        "svg.hashsalt": "hollowstep",
    }
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield
