"""The maze's three orders side by side, with walls coloured by length so that the bias of one can be seen."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean
from typing import Final, cast

import numpy as np

from game.lab.generators import prepare
from game.lab.recipe import Recipe
from game.mapgen.maze.generator import MazeLayout
from game.mapgen.maze.order import ORDERS
from game.ui.watch.generators.recording import ROLES, Comparison, Recording, record_recipe

_LONGEST: Final = (2, 5, 11)  # Posts in a wall of each tint but the last.
_KEY: Final = (("1-2", "blue"), ("3-5", "cyan"), ("6-11", "orange"), ("12+", "red"), ("start", "white"))
_SAMPLED_TILES: Final = 125_000  # One maze is noisy, so the means over this many tiles are given too.
_HALVES: Final = "left half {}, right {}"
_CAPTION: Final = (
    "Three orders of visiting the posts, with walls coloured by length in posts. The first walls have room "
    "to grow, so a scan from the left starts its long walls (white dots) in the left half."
)


def compare_orders(recipe: Recipe, seed: int) -> Comparison:
    others = tuple(pair for pair in recipe.settings if pair[0].lower() != "order")
    recipes = {order: replace(recipe, settings=(*others, ("order", order))) for order in ORDERS}
    recordings = [_measured(record_recipe(each, seed, order), each) for order, each in recipes.items()]
    return Comparison(recordings, lambda _: _CAPTION, _KEY)


def half_means(walls: Iterable[tuple[int, int, int]], width: int) -> tuple[str, str]:
    """Return the mean posts of the walls begun in each half. The middle column is in neither."""
    halves: tuple[list[int], list[int]] = [], []
    for x, _, posts in walls:
        if x != width // 2:
            halves[x > width // 2].append(posts)
    left, right = (f"{fmean(half):.1f}" if half else "-" for half in halves)
    return left, right


def _measured(recording: Recording, recipe: Recipe) -> Recording:
    maze, generator = cast(MazeLayout, recording.layout), prepare(recipe)
    count = max(1, min(200, _SAMPLED_TILES // maze.tiles.size))
    sample = [wall for seed in range(count) for wall in cast(MazeLayout, generator.build(seed)).walls]
    usual = [(f"Over {count} seeds:", "dim"), (_HALVES.format(*half_means(sample, maze.width)), "dim")]
    tints, steps, begun = np.zeros_like(maze.tiles), [], 0
    for step in recording.steps:
        marked = step.marks[step.marks[:, 2] != ROLES.index("guide"), :2].tolist()
        if begun < len(maze.walls) and marked == [list(maze.walls[begun][:2])]:
            begun += 1
        if begun and list(maze.walls[begun - 1][:2]) in marked:  # The step shows this wall growing.
            for x, y in marked:
                if 0 < x < maze.width - 1 and 0 < y < maze.height - 1:
                    tints[y, x] = 1 + bisect_left(_LONGEST, maze.walls[begun - 1][2])
            x, y, posts = maze.walls[begun - 1]
            if posts > _LONGEST[1]:
                tints[y, x] = len(_KEY)
        walls = maze.walls if step is recording.steps[-1] else maze.walls[: max(0, begun - 1)]
        halves = _HALVES.format(*half_means(walls, maze.width))
        notes = [("Mean posts in a wall:", "text"), (halves, "accent"), *usual]
        steps.append(replace(step, notes=notes))
    return replace(recording, steps=steps, tints=tints)
