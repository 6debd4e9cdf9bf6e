"""Mazes with thin walls, as text and as pictures, against a plain search over their cells."""

import io
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from game.core.errors import InputError
from tests.mapgen.mapfile.answers import answer, solved

WIDTH, HEIGHT = 7, 6


def maze(seed):
    """Return walls with a node for each cell, side and corner: a random tree, and some loops."""
    chance = Random(seed)
    walls = np.ones((2 * HEIGHT + 1, 2 * WIDTH + 1), dtype=bool)
    walls[1, 1], trail = False, [(1, 1)]
    while trail:
        x, y = trail[-1]
        near = [(x + dx, y + dy) for dx, dy in ((2, 0), (-2, 0), (0, 2), (0, -2))]
        if near := [(a, b) for a, b in near if 0 < a < 2 * WIDTH and 0 < b < 2 * HEIGHT and walls[b, a]]:
            a, b = chance.choice(near)
            walls[b, a] = walls[(b + y) // 2, (a + x) // 2] = False
            trail.append((a, b))
        else:
            trail.pop()
    for _ in range(8):
        walls[chance.randrange(1, 2 * HEIGHT, 2), chance.randrange(2, 2 * WIDTH, 2)] = False
    return walls


def cells_between(walls, start, goal):
    seen, steps = {start}, 0
    while goal not in seen:
        around = {(x + dx, y + dy) for x, y in seen for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        seen |= {(x, y) for x, y in around if 0 <= y < len(walls) and not walls[y, x]}
        steps += 1
    return steps // 2


START, GOAL = (1, 2 * HEIGHT - 1), (2 * WIDTH - 3, 3)


def lined(walls, post, across, down="|", tall=1):
    rows = []
    for y, nodes in enumerate(walls):
        for repeat in range(tall if y % 2 else 1):
            row = ""
            for x, wall in enumerate(nodes):
                mark = {START: "S", GOAL: "G"}.get((x, y), " ") if repeat == 0 else " "
                if x % 2:
                    row += across if wall else mark.center(len(across))
                else:
                    row += (down if wall else " ") if y % 2 else post(walls, x, y) if callable(post) else post
            rows.append(row)
    return "\n".join(rows) + "\n"


def box_joint(walls, x, y):
    up, right, down, left = np.pad(walls, 1)[[y, y + 1, y + 2, y + 1], [x + 1, x + 2, x + 1, x]].tolist()
    return " ╵╶└╷│┌├╴┘─┴┐┤┬┼"[up + 2 * right + 4 * down + 8 * left]


def underscored(walls, wide=1):
    rows = [" " + "_" * ((wide + 1) * WIDTH - 1)]
    for y in range(1, 2 * HEIGHT, 2):
        row = "|"
        for x in range(1, 2 * WIDTH, 2):
            floor = "_" if walls[y + 1, x] else " "
            row += {START: "S", GOAL: "G"}.get((x, y), floor).ljust(wide, floor) + (
                "|" if walls[y, x + 1] else floor
            )
        rows.append(row)
    return "\n".join(rows) + "\n"


STYLES = {
    "+-+": lambda walls: lined(walls, "+", "-"),
    "+--+": lambda walls: lined(walls, "+", "--"),
    "tall cells": lambda walls: lined(walls, "+", "-----", tall=2),
    "+ - +": lambda walls: lined(walls, "+", " - "),
    "micromouse": lambda walls: lined(walls, "o", "---"),
    "dots": lambda walls: lined(walls, ".", "--"),
    "blank corners": lambda walls: lined(walls, " ", "---"),
    "blank corners, trimmed": lambda walls: "\n".join(map(str.rstrip, lined(walls, " ", "-").split("\n"))),
    "box lines": lambda walls: lined(walls, box_joint, "───", "│"),
    "titled and indented": lambda walls: "A maze\n\n  " + lined(walls, "+", "---").replace("\n", "\r\n  "),
    "_|": underscored,
    "__|": lambda walls: underscored(walls, 2),
}


@pytest.mark.parametrize("style", STYLES)
def test_the_route_crosses_the_fewest_cells(style):
    for seed in range(12):
        walls = maze(seed)
        if style == "_|":
            walls[GOAL[1] + 1, GOAL[0]] = False  # The letter takes the place of the wall under it.
        found = answer(STYLES[style](walls))
        assert found.cells == cells_between(walls, START, GOAL)
        nodes = {found.read.lattice.node(at) for at in found.route.tiles}
        assert not any(walls[y, x] for x, y in nodes) and len(nodes) == 2 * found.cells + 1


def test_naming_the_lines_as_walls_still_reads_cells():
    assert answer(STYLES["micromouse"](maze(1)), wall="o-|").cells == cells_between(maze(1), START, GOAL)


def test_a_route_drawn_in_dots_is_not_taken_for_corners():
    assert answer("+---+---+\n| S | G |\n+ . + . +\n| . . . |\n+---+---+").cells == 3


def test_a_gap_of_several_cells_is_one_opening():
    text = "+     +--+\n|        |\n+--+--+  +\n|        |\n+  +--+--+\n"
    assert answer(text).cells == 4 and solved(solved(text)) == solved(text)


def test_the_nearest_goal_is_the_nearest_in_cells():
    assert answer("o---o---o---o\n| S       G |\no   o---o---o\n|   |       |\no---o---o---o").cells == 2
    far_in_characters = "+---+---+\n|S     G|\n+   +---+\n|   |   |\n+   +   +\n|G  |   |\n+---+---+"
    assert answer(far_in_characters).goal == (7, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("┌─┬─┐\n│ └─┤\n├─╴ │\n╵ ╶─┘", "no row is left for the cells"),
        (" _____\n|S |  |\n|_|__G|", "do not line up"),
        (" ___\n|S|G|\n|$$$|\n|___|", "cannot tell whether"),
        ("+--+--+\n|S |G |\n+  +  +\n| ?   |\n+--+--+", "line 4, column 3: cannot tell whether"),
        (" -- - \n|S |G|\n      \n|    |\n -- - ", "cannot tell whether"),
    ],
)
def test_lines_that_cannot_be_read_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        answer(text)


def picture(walls, line, cell, margin=0, marks=()):
    sizes = [[cell if node % 2 else line for node in range(side)] for side in walls.shape]
    pixels = np.where(walls, 0, 255).astype(np.uint8).repeat(sizes[0], axis=0).repeat(sizes[1], axis=1)
    image = Image.fromarray(pixels).convert("RGB")
    for (x, y), color in zip((START, GOAL), marks, strict=False):
        left, top = sum(sizes[1][:x]), sum(sizes[0][:y])
        ImageDraw.Draw(image).rectangle((left, top, left + cell - 1, top + cell - 1), color)
    return ImageOps.expand(image, margin, "white")


def saved(image, kind="PNG"):
    image.save(file := io.BytesIO(), kind, quality=90)
    return file.getvalue()


def with_gaps(seed):
    walls = maze(seed)
    walls[0, 1] = walls[-1, -2] = False
    return walls, cells_between(walls, (1, 1), (2 * WIDTH - 1, 2 * HEIGHT - 1))


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP", "JPEG", "PPM", "TIFF"])
@pytest.mark.parametrize(("line", "cell", "margin"), [(1, 1, 0), (10, 10, 0), (5, 5, 7), (2, 14, 1)])
def test_pictures_at_any_scale(kind, line, cell, margin):
    walls, cells = with_gaps(3)
    found = answer(saved(picture(walls, line, cell, margin), kind))
    assert (found.route.length, found.cells) == (2 * cells + 2, None if line == cell else cells)


def test_a_green_spot_is_the_start_and_a_red_one_the_goal():
    for line, cell in ((1, 1), (2, 14)):
        found = answer(saved(picture(maze(4), line, cell, 3, ["green", "red"])))
        assert (found.start, found.goal, found.route.length) == (
            START,
            GOAL,
            2 * cells_between(maze(4), START, GOAL),
        )


def test_what_is_transparent_is_floor():
    walls, cells = with_gaps(5)
    image = Image.new("RGBA", walls.shape[::-1], "black")
    image.putalpha(Image.fromarray(walls))
    assert answer(saved(image)).route.length == 2 * cells + 2


@pytest.mark.parametrize("margin", [0, 4])
def test_light_walls_are_not_walked_on(margin):
    walls, cells = with_gaps(6)
    data = saved(ImageOps.invert(picture(walls, 2, 2, margin)))
    with pytest.raises(InputError, match=r"--wall .light."):
        answer(data)
    assert answer(data, wall="light").route.length == 2 * cells + 2
    with pytest.raises(InputError, match="two ways"):
        answer(saved(ImageOps.invert(picture(maze(6), 2, 2, margin, ["magenta", "cyan"]))))


def test_pictures_that_cannot_be_read():
    for data, cause in [
        (saved(picture(maze(1), 4, 4, 0, ["blue"])), "pixel 4,44 is neither"),
        (saved(picture(maze(1), 4, 4, 0, ["grey"])), "halfway between"),
        (saved(picture(maze(1), 4, 4, 0, ["red", "red"])), "not part of one spot"),
        (saved(picture(maze(1), 4, 4)), "no start is marked"),
        (saved(picture(maze(1), 4, 4))[:90], "damaged"),
        (saved(Image.new("1", (9, 9))), "too little contrast"),
        (saved(Image.new("1", (4002, 4001))), "limit of 16,008,001 pixels"),
    ]:
        with pytest.raises(InputError, match=cause):
            answer(data)
