"""When a map scrolls, have the terminal move what it already shows, and paint only the rest.

Screens say nothing of scrolling: it is found by comparing frames. A wrong guess could cost bytes but
never spoil the picture, because the painter goes on to mend whatever differs.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from game.frontends.terminal.cells import UNKNOWN, Cells

_FEWEST_VOTES: Final = 8


def scroll(shown: Cells, wanted: Cells, sideways: bool, cell_cost: int) -> str:
    """Return the sequences that bring `shown` closer to `wanted`, and do the same to `shown`.

    `cell_cost` is about how many bytes it takes to paint a changed cell.
    """
    dx, dy = _find_shift(shown, wanted)
    if dx and not sideways:
        return ""
    slide_cost = 20 // cell_cost
    codes = _scroll_rows(shown, wanted, dx, dy, slide_cost) if dy else ""
    return codes + _slide_rows(shown, wanted, dx, slide_cost) if dx else codes


def _find_shift(shown: Cells, wanted: Cells) -> tuple[int, int]:
    """Each patch that is in both frames, but has moved, votes for how far."""
    height, width = shown.shape
    if height < 2 or width < 8:
        return 0, 0
    before, after = _patches(shown), _patches(wanted)
    moved = (before != after).nonzero()[0]
    _, was, now = np.intersect1d(before[moved], after[moved], return_indices=True)
    if len(was) < _FEWEST_VOTES:
        return 0, 0
    old_y, old_x = np.divmod(moved[was], width)
    new_y, new_x = np.divmod(moved[now], width)
    votes = np.bincount((new_y - old_y + height) * 2 * width + new_x - old_x + width)
    dy, dx = divmod(int(votes.argmax()), 2 * width)
    return (dx - width, dy - height) if votes.max() >= _FEWEST_VOTES else (0, 0)


def _patches(cells: Cells) -> Cells:
    """Return a hash of the 8 x 2 patch at each cell, row by row, doubling the patch four times."""
    hashes = cells.reshape(-1)
    for step, odd in [(1, 1000003), (2, 998244353), (4, 2147483659), (cells.shape[1], 6700417)]:
        hashes = hashes[:-step] * odd + hashes[step:]
    return hashes


def _scroll_rows(shown: Cells, wanted: Cells, dx: int, dy: int, slide_cost: int) -> str:
    """Scroll the band of rows that gains most. It takes a sidebar along, which is counted against it."""
    scrolled = _shifted(shown, dy)
    gains = (shown != wanted).sum(axis=1) - (scrolled != wanted).sum(axis=1)
    if dx:
        gains += np.maximum(_best_spans(_slide_gains(scrolled, wanted, dx))[0] - slide_cost, 0)
    best, firsts, ends = _best_spans(gains[np.newaxis])
    top, end = _with_source(int(firsts[0]), int(ends[0]), dy, len(shown))
    if best[0] <= slide_cost + abs(dy) * 4 or end - top <= abs(dy):
        return ""
    shown[top:end] = _shifted(shown[top:end], dy)
    # Stepping out of a scroll region moves it: this way even a VT100 can.
    steps = f"\x1b[{top + 1}H" + "\x1bM" * dy if dy > 0 else f"\x1b[{end}H" + "\x1bD" * -dy
    return f"\x1b[{top + 1};{end}r{steps}\x1b[r"


def _slide_rows(shown: Cells, wanted: Cells, dx: int, slide_cost: int) -> str:
    """Slide part of each row: deleting at one end and inserting at the other leaves the rest in place."""
    best, firsts, ends = _best_spans(_slide_gains(shown, wanted, dx))
    count = str(abs(dx)) if abs(dx) > 1 else ""
    codes = []
    for y in (best > slide_cost + abs(dx) // 2).nonzero()[0].tolist():
        left, end = _with_source(int(firsts[y]), int(ends[y]), dx, shown.shape[1])
        if end - left > abs(dx):
            delete, insert = (end - dx, left) if dx > 0 else (left, end + dx)
            codes.append(f"\x1b[{y + 1};{delete + 1}H\x1b[{count}P\x1b[{insert + 1}G\x1b[{count}@")
            shown[y, left:end] = _shifted(shown[y, left:end], dx)
    return "".join(codes)


def _slide_gains(shown: Cells, wanted: Cells, dx: int) -> NDArray[Any]:
    """Return 1 for each cell that sliding would mend, and -1 for each that it would spoil."""
    gains: NDArray[Any] = (wanted == _shifted(shown.T, dx).T).view(np.int8) - (shown == wanted).view(np.int8)
    return gains


def _best_spans(gains: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Return the greatest sum of neighbours in each row, where it starts, and where it ends."""
    sums = np.zeros((gains.shape[0], gains.shape[1] + 1), dtype=np.int32)
    np.cumsum(gains, axis=1, out=sums[:, 1:])
    lowest = np.minimum.accumulate(sums, axis=1)
    rises = sums - lowest
    ends = rises.argmax(axis=1)
    rows = np.arange(len(gains))
    return rises[rows, ends], (sums == lowest[rows, ends][:, np.newaxis]).argmax(axis=1), ends


def _with_source(first: int, end: int, shift: int, size: int) -> tuple[int, int]:
    """Widen a span to take in where its contents come from."""
    return max(0, min(first, first - shift)), min(size, max(end, end - shift))


def _shifted(cells: Cells, by: int) -> Cells:
    """Move along the first axis. Terminals differ on what fills the gap."""
    moved = np.full_like(cells, UNKNOWN)
    if by > 0:
        moved[by:] = cells[:-by]
    else:
        moved[:by] = cells[-by:]
    return moved
