"""The maze generator in the lab."""

from typing import Any

import numpy as np

from game.core.terrain import WALL
from game.lab import knobs
from game.lab.measures.metrics import Measure, Metric, Value, from_layout
from game.lab.recipe import Recipe
from game.lab.subject import Broken, Subject, ends_apart
from game.mapgen.maze.generator import VERSION, MazeGenerator, maze_generator
from game.mapgen.maze.order import ORDERS


class MazeSubject(Subject):
    generator: MazeGenerator
    version = VERSION

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.generator = maze_generator(recipe.size, dict(recipe.settings))

    def knobs(self) -> list[knobs.Knob]:
        made = self.generator
        return [
            knobs.size(made.width, made.height, 4, 4),
            knobs.choice("order", made.order, list(ORDERS)),
            knobs.switch("perfect", made.perfect),
            knobs.number("braid", made.braid),
        ]

    def own_metrics(self) -> dict[str, Metric]:
        return {
            **from_layout({"walls": "walls as they were grown", "longest_wall": "posts in the longest wall"}),
            "left_posts": Metric("mean posts in a wall begun in the left half", _posts(-1)),
            "right_posts": Metric("mean posts in a wall begun in the right half", _posts(1)),
        }

    def broken_promises(self, layout: Any) -> Broken:
        yield from ends_apart(layout)
        open_ = layout.tiles != WALL
        if not open_[1::2, 1::2].all() or open_[::2, ::2].any():
            yield "on the grid", "a cell is walled up, or a post is missing"
        joins = np.count_nonzero(open_[1:] & open_[:-1]) + np.count_nonzero(open_[:, 1:] & open_[:, :-1])
        if self.generator.perfect and joins >= np.count_nonzero(open_):
            yield "perfect", "it has a loop"


def _posts(side: int) -> Measure:
    def measure(sample: Any) -> Value:
        middle = sample.layout.width // 2
        posts = [count for x, _, count in sample.layout.walls if (x - middle) * side > 0]
        return sum(posts) / len(posts) if posts else None

    return measure
