"""The maze's work, told a step at a time."""

from librt.vecs import vec
from mypy_extensions import u8

from game.core.geometry import Pos
from game.core.terrain import ROAD, WALL
from game.mapgen.canvas import tiles_of
from game.mapgen.layout import Mark, Report, Step, ends_step

_ORDER_CAPTIONS = {
    "shuffled": "The posts are shuffled once, and will be visited in that order.",
    "columns": "The columns and the rows are each shuffled once; posts will be visited column by column.",
    "scan": "The posts will be visited column by column, from the left.",
}


class Narrator:
    def __init__(self, report: Report, width: int) -> None:
        self._report = report
        self._width = width
        self._names = {1: "east", width: "south", -1: "west", -width: "north"}
        self._wall: list[int] = []  # The tiles of the wall that is growing.

    def ordered(self, canvas: vec[u8], order: str) -> None:
        self._tell(_ORDER_CAPTIONS[order], canvas, [])

    def began(self, canvas: vec[u8], post: int, number: int) -> None:
        self._wall = [post]
        self._tell_of_wall(f"Wall {number} begins at the next post that is still free.", canvas, post)

    def grew(self, canvas: vec[u8], post: int, step: int) -> None:
        self._wall += [post - step, post]
        self._tell_of_wall(f"The wall grows {self._names[step]} to a free post.", canvas, post)

    def met_border(self, canvas: vec[u8], post: int, step: int, length: int) -> None:
        self._wall.append(post - step)
        posts = "1 post" if length == 1 else f"{length} posts"
        self._tell_of_wall(f"It meets the {self._names[step]} border and ends, after {posts}.", canvas, post)

    def stood_free(self, canvas: vec[u8], post: int) -> None:
        self._tell_of_wall("All four posts around are walls: it stands free, and makes a loop.", canvas, post)

    def closed(self, canvas: vec[u8], gap: int, loops: int) -> None:
        caption = f"A gap between two separate walls is closed. Loops left: {loops}."
        self._tell(caption, canvas, [Mark(self._pos(gap), "focus")])

    def opened(self, canvas: vec[u8], cell: int, step: int) -> None:
        marks = [Mark(self._pos(cell), "focus"), Mark(self._pos(cell + step), "new")]
        self._tell(f"A dead end is opened to the {self._names[step]}.", canvas, marks)

    def finished(self, canvas: vec[u8], start: Pos, goal: Pos) -> None:
        caption = "The start and the goal are put far apart by walking."
        self._report(ends_step(caption, tiles_of(canvas, self._width), start, goal))

    def _tell_of_wall(self, caption: str, canvas: vec[u8], tip: int) -> None:
        marks = [Mark(self._pos(tile), "new") for tile in self._wall if tile != tip]
        self._tell(caption, canvas, [*marks, Mark(self._pos(tip), "focus")])

    def _tell(self, caption: str, canvas: vec[u8], marks: list[Mark]) -> None:
        tiles = tiles_of(canvas, self._width)
        tiles[tiles != ROAD] = WALL
        rows, columns = (tiles[::2, ::2] == ROAD).nonzero()
        free_posts = [
            Mark((2 * int(x), 2 * int(y)), "guide", "+") for x, y in zip(columns, rows, strict=True)
        ]
        self._report(Step(caption, tiles, (*free_posts, *marks)))

    def _pos(self, tile: int) -> Pos:
        return tile % self._width, tile // self._width
