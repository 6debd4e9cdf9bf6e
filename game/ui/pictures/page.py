"""Maps as one HTML page that needs no other file and runs no script."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import Final

from game.core.geometry import Pos, heading
from game.ui.pictures.colors import Palette, ground_pixels, heat_ramp, terrain_legend
from game.ui.pictures.picture import GOAL, ROUTE, START, Overlay, Picture, Sign
from game.ui.png import png_bytes
from game.ui.style import Rgb

_STYLE: Final = """
body { margin: 1.5rem; background: var(--back); color: var(--text); font: 16px/1.5 system-ui, sans-serif }
label { margin-right: 1.5rem; cursor: pointer }
main { display: flex; flex-wrap: wrap; gap: 1rem 3rem }
figure { margin: 1rem 0; flex: 1 1 26rem; min-width: 0 }
h1 { margin: 0 0 .5rem; font-size: 1.2rem; overflow-wrap: anywhere }
svg { display: block; max-width: 100%; max-height: 74vh; overflow: visible }
image { image-rendering: pixelated }
polyline { fill: none; stroke: var(--route); stroke-linejoin: round; stroke-linecap: round }
text { fill: var(--back); font-family: monospace; font-weight: bold; text-anchor: middle; cursor: default }
ul { display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; margin: .6rem 0 0; padding: 0; list-style: none }
li b { font-family: monospace }
li i { display: inline-block; width: 1em; height: 1em; vertical-align: -2px; outline: 1px solid var(--edge) }
.facts { color: var(--dim) }
.overlay polyline, .overlay circle { fill: none; stroke: currentColor; stroke-width: .12 }
.overlay text { fill: currentColor; font-size: .9px }
.overlay text { stroke: var(--back); stroke-width: .25; paint-order: stroke }
#carry:not(:checked) ~ main .carry, #waypoints:not(:checked) ~ main .waypoints,
#spots:not(:checked) ~ main .spots, #scores:not(:checked) ~ main .scores, #names:not(:checked) ~ main .names,
#heat:checked ~ main .terrain, #heat:not(:checked) ~ main .heat,
#route:not(:checked) ~ main .route { display: none }
"""


def page_of(pictures: Sequence[Picture], palette: Palette, heat: bool) -> str:
    """`heat` only ticks the page's own box for the heat map."""
    title = pictures[0].title + (f", and {len(pictures) - 1} more" if len(pictures) > 1 else "")
    boxes = _box("route", "Route", True) if any(picture.route for picture in pictures) else ""
    for name in dict.fromkeys(overlay.name for picture in pictures for overlay in picture.overlays):
        boxes += _box(name, name.capitalize(), True)
    boxes += _box("heat", "Heat map of distances", heat)
    figures = "".join(figure(picture, palette) for picture in pictures)
    return document(title, f"{boxes}<main>\n{figures}</main>", palette)


def document(title: str, body: str, palette: Palette, more_style: str = "") -> str:
    colors = " ".join(
        f"--{role}: {_css(palette[role])};" for role in ("back", "text", "dim", "edge", "route")
    )
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n:root {{ color-scheme: dark; {colors} }}"
        f"{_STYLE}{more_style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )


def _box(name: str, label: str, ticked: bool) -> str:
    box = f'<input type="checkbox" id="{name}"{" checked" if ticked else ""}>'
    return f'{box} <label for="{name}">{label}</label>\n'


def figure(picture: Picture, palette: Palette) -> str:
    height, width = picture.tiles.shape
    # On a large map the ends and the route are drawn wider than a tile, so that they can be found.
    unit = max(width, height) / 100
    layers = [_ground(picture, palette, heat) for heat in (False, True)]
    if picture.route:
        points = " ".join(f"{x}.5,{y}.5" for x, y in _corners(picture.route))
        layers.append(f'<polyline class="route" stroke-width="{max(0.3, unit / 5):g}" points="{points}"/>')
    layers += [_overlay(overlay, palette) for overlay in picture.overlays if not overlay.captions]
    for at, sign in picture.signs.items():
        layers.append(_disc(at, sign, max(0.6, unit * 1.3) if sign in (START, GOAL) else 0.5, palette))
    layers += [_overlay(overlay, palette) for overlay in picture.overlays if overlay.captions]
    facts = "".join(
        f"<li>{escape(name.replace('_', ' '))} {round(value, 3)}</li>"
        for name, value in picture.facts.items()
    )
    drawing = "\n".join(layers)
    return (
        f"<figure>\n<h1>{escape(picture.title)}</h1>\n"
        f'<svg viewBox="0 0 {width} {height}" width="{width * 32}" preserveAspectRatio="xMinYMin" '
        f'role="img" aria-label="{escape(picture.title)}">\n{drawing}\n</svg>\n'
        f'<figcaption>\n<ul>{_legend(picture, palette)}</ul>\n<ul class="facts">{facts}</ul>\n</figcaption>\n'
        "</figure>\n"
    )


def _ground(picture: Picture, palette: Palette, heat: bool) -> str:
    """A pixel a tile keeps the page small at any size of map."""
    height, width = picture.tiles.shape
    data = b64encode(png_bytes(ground_pixels(picture, palette, heat))).decode()
    kind = "heat" if heat else "terrain"
    return f'<image class="{kind}" width="{width}" height="{height}" href="data:image/png;base64,{data}"/>'


def _overlay(overlay: Overlay, palette: Palette) -> str:
    lines = [" ".join(f"{x:.2f},{y:.2f}" for x, y in line) for line in overlay.lines]
    words = [(x, y + 0.3, text) for (x, y), text in overlay.numbers]
    words += [(x, y + 1.6, text) for (x, y), text in overlay.captions]
    parts = [
        *(f'<polyline points="{points}"/>' for points in lines),
        *(f'<circle cx="{x:.2f}" cy="{y:.2f}" r=".35"/>' for x, y in overlay.rings),
        *(f'<text x="{x:.2f}" y="{y:.2f}">{escape(text)}</text>' for x, y, text in words),
    ]
    return f'<g class="overlay {overlay.name}" color="{_css(palette[overlay.color])}">{"".join(parts)}</g>'


def _corners(route: Sequence[Pos]) -> list[Pos]:
    bends = zip(route, route[1:], route[2:], strict=False)
    return [
        route[0],
        *(at for before, at, after in bends if heading(before, at) != heading(at, after)),
        route[-1],
    ]


def _disc(at: Pos, sign: Sign, radius: float, palette: Palette) -> str:
    x, y = at
    return (
        f'<g transform="translate({x}.5 {y}.5) scale({radius / 10:g})">'
        f'<title>{escape(sign.label)} at {x},{y}</title><circle r="10" fill="{_css(palette[sign.color])}"/>'
        f'<text y="5.5" font-size="16">{escape(sign.glyph)}</text></g>'
    )


def _legend(picture: Picture, palette: Palette) -> str:
    entries = [
        f'<li><b style="color: {_css(palette[sign.color])}">'
        f"{'━' if sign == ROUTE else escape(sign.glyph)}</b> {escape(sign.label)}</li>"
        for sign in picture.legend()
    ]
    for color, name in terrain_legend(picture, palette):
        entries.append(f'<li class="terrain"><i style="background: {_css(color)}"></i> {name}</li>')
    ramp = ", ".join(_css(color) for color in heat_ramp(palette)[::7])
    entries.append(
        f'<li class="heat">0 <i style="width: 8em; background: linear-gradient(to right, {ramp})"></i> '
        f"{picture.farthest} steps from the start</li>"
    )
    return "\n".join(entries)


def _css(color: Rgb) -> str:
    return "#" + bytes(color).hex()
