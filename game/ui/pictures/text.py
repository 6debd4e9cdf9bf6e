"""A map as text: plain, or coloured for a terminal."""

from collections.abc import Callable
from typing import Final, TypeAlias

from game.core.terrain import WALL, text_rows
from game.ui.pictures.colors import Palette, shade_colors, shades, terrain_role
from game.ui.pictures.picture import GOAL, ROUTE, START, Picture
from game.ui.style import Rgb

# Gives the escape sequence for a foreground and a background, at the terminal's depth of colour.
Ink: TypeAlias = Callable[[Rgb, Rgb], str]

_RESET: Final = "\x1b[0m"


def map_characters(picture: Picture, with_things: bool) -> list[list[str]]:
    rows = [list(row) for row in text_rows(picture.tiles)]
    for x, y in picture.route:
        rows[y][x] = ROUTE.glyph
    for (x, y), sign in picture.signs.items():
        if with_things or sign in (START, GOAL):
            rows[y][x] = sign.glyph
    return rows


def plain_text(picture: Picture) -> str:
    """Return map text, which `solve` reads back."""
    return "".join("".join(row) + "\n" for row in map_characters(picture, with_things=False))


def color_characters(rows: list[list[str]], picture: Picture, palette: Palette, ink: Ink, heat: bool) -> None:
    """Put an escape sequence before each character whose colours differ from the last one's."""
    backs, index, route = shade_colors(palette), shades(picture, heat), set(picture.route)
    for y, row in enumerate(rows):
        last = None
        kinds, row_shades = picture.tiles[y].tolist(), index[y].tolist()
        for x in range(len(row)):
            if sign := picture.signs.get((x, y)):
                colors = palette["back"], palette[sign.color]
            else:
                role = (
                    ROUTE.color if (x, y) in route else "edge" if kinds[x] == WALL else terrain_role(kinds[x])
                )
                colors = palette[role], backs[row_shades[x]]
            if colors != last:
                row[x] = ink(*colors) + row[x]
                last = colors
        if row:
            row[-1] += _RESET


def colored_text(picture: Picture, palette: Palette, ink: Ink, heat: bool) -> str:
    """Return the map with what stands on it, and a legend."""
    rows = map_characters(picture, with_things=True)
    color_characters(rows, picture, palette, ink, heat)
    legend = [""]
    used = 0
    for sign in picture.legend():
        length = len(sign.label) + 4
        if used and used + length > max(picture.tiles.shape[1], 78):
            legend.append("")
            used = 0
        legend[-1] += f"{ink(palette[sign.color], palette['back'])}{sign.glyph}{_RESET} {sign.label}  "
        used += length
    return "".join("".join(row) + "\n" for row in rows) + "".join(line.rstrip() + "\n" for line in legend)
