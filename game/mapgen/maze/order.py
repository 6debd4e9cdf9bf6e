"""The order in which posts are visited. It is fixed in advance: hunting for a free post gets ever slower."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.core.rng import Rng

ORDERS: Final = ("shuffled", "columns", "scan")


def post_order(order: str, width: i64, height: i64, rng: Rng) -> vec[i64]:
    """Return every post as a flat tile number."""
    columns = vec[i64]([2 * n for n in range(1, width // 2)])
    rows = vec[i64]([2 * n for n in range(1, height // 2)])
    if order == "columns":
        shuffle(columns, rng, cyclic=True)
        shuffle(rows, rng, cyclic=True)
    posts = vec[i64](capacity=len(columns) * len(rows))
    for x in columns:
        for y in rows:
            posts = append(posts, y * width + x)
    if order == "shuffled":
        shuffle(posts, rng, cyclic=False)
    return posts


def shuffle(items: vec[i64], rng: Rng, cyclic: bool) -> None:
    """Fisher-Yates, or with `cyclic` Sattolo's form, in which no item can stay in its place."""
    last = len(items) - 1
    while last > 0:
        other = rng.below(last if cyclic else last + 1)
        items[last], items[other] = items[other], items[last]
        last -= 1
