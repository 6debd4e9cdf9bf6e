"""When a map scrolls, have the terminal move what it already shows, and paint only the rest.

Screens say nothing of scrolling: it is found by comparing frames. A wrong guess could cost bytes but
never spoil the picture, because the painter goes on to mend whatever differs.
"""

from typing import Final, TypeAlias

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64

from game.frontends.terminal.cells import UNKNOWN, Cells

Span: TypeAlias = tuple[i64, i64, i64]  # Its gain in cells mended, its first index, and its end.

_FEWEST_VOTES: Final = 8
_TABLE_BITS: Final = 12
_MOVE_BYTES: Final = 20  # About what it takes to scroll a band or slide a row.


def scroll(shown: Cells, wanted: Cells, sideways: bool, cell_bytes: int) -> str:
    """Return the sequences that bring `shown` closer to `wanted`, and do the same to `shown`.

    `cell_bytes` is about what it takes to paint a changed cell.
    """
    dx, dy = _find_shift(shown, wanted)
    if dx and not sideways:
        return ""
    price = _MOVE_BYTES // cell_bytes
    codes = _scroll_rows(shown, wanted, dx, dy, price) if dy else ""
    return codes + _slide_rows(shown, wanted, dx, price) if dx else codes


def _find_shift(shown: Cells, wanted: Cells) -> tuple[int, int]:
    """Patches that are in both frames, but have moved, vote for how far."""
    height, width = shown.shape
    if height < 2 or width < 8:
        return 0, 0
    before, after = _patches(shown), _patches(wanted)
    now = (before != after).nonzero()[0]
    table = np.zeros(1 << _TABLE_BITS, dtype=np.int64)  # A patch that loses its slot only loses its vote.
    table[_slots(before[now])] = now
    was = table[_slots(after[now])]
    found = before[was] == after[now]
    now, was = now[found], was[found]
    if len(now) < _FEWEST_VOTES:
        return 0, 0
    votes = np.bincount(
        (now // width - was // width + height) * 2 * width + now % width - was % width + width
    )
    winner = int(votes.argmax())
    dy, dx = divmod(winner, 2 * width)
    return (dx - width, dy - height) if votes[winner] >= _FEWEST_VOTES else (0, 0)


def _slots(hashes: Cells) -> Cells:
    return (hashes * 0x2545F4914F6CDD1D >> (64 - _TABLE_BITS)) & ((1 << _TABLE_BITS) - 1)


def _patches(cells: Cells) -> Cells:
    """Return a hash of the 8 x 2 patch at each cell, row by row, doubling the patch four times."""
    hashes = cells.reshape(-1)
    for step, odd in [(1, 1000003), (2, 998244353), (4, 2147483659), (cells.shape[1], 6700417)]:
        hashes = hashes[:-step] * odd + hashes[step:]
    return hashes


def _scroll_rows(shown: Cells, wanted: Cells, dx: int, dy: int, price: int) -> str:
    """Scroll the band of rows that gains most. It takes a sidebar along, which is counted against it."""
    scrolled = shown.copy()
    _shift(scrolled, dy)
    gains = _gains(shown, scrolled, wanted).sum(axis=1)
    if dx:
        gains += [max(0, span[0] - price) for span in _best_slides(scrolled, wanted, dx)]
    gain, first, last = _best_span(vec[i64](gains), 0, len(gains))
    top, end = _with_source(first, last, dy, len(shown))
    if gain <= price + abs(dy) * 4 or end - top <= abs(dy):
        return ""
    _shift(shown[top:end], dy)
    # Stepping out of a scroll region moves it: this way even a VT100 can.
    steps = f"\x1b[{top + 1}H" + "\x1bM" * dy if dy > 0 else f"\x1b[{end}H" + "\x1bD" * -dy
    return f"\x1b[{top + 1};{end}r{steps}\x1b[r"


def _slide_rows(shown: Cells, wanted: Cells, dx: int, price: int) -> str:
    """Slide part of each row: deleting at one end and inserting at the other leaves the rest in place."""
    count = str(abs(dx)) if abs(dx) > 1 else ""
    codes = []
    for y, (gain, first, last) in enumerate(_best_slides(shown, wanted, dx)):
        left, end = _with_source(first, last, dx, shown.shape[1])
        if gain > price + abs(dx) // 2 and end - left > abs(dx):
            delete, insert = (end - dx, left) if dx > 0 else (left, end + dx)
            codes.append(f"\x1b[{y + 1};{delete + 1}H\x1b[{count}P\x1b[{insert + 1}G\x1b[{count}@")
            _shift(shown[y, left:end], dx)
    return "".join(codes)


def _best_slides(shown: Cells, wanted: Cells, dx: int) -> list[Span]:
    slid = shown.copy()
    _shift(slid.T, dx)
    gains = vec[i64](_gains(shown, slid, wanted).reshape(-1))
    width: i64 = shown.shape[1]
    return [_best_span(gains, y * width, width) for y in range(len(shown))]


def _gains(before: Cells, after: Cells, wanted: Cells) -> Cells:
    """Return 1 for each cell that a move would mend, and -1 for each that it would spoil."""
    gains: Cells = np.subtract(after == wanted, before == wanted, dtype=np.int64)
    return gains


def _best_span(gains: vec[i64], offset: i64, length: i64) -> Span:
    """Kadane's algorithm: the neighbours with the greatest sum."""
    best: Span = 0, 0, 0
    total: i64 = 0
    first: i64 = 0
    for index in range(length):
        total += gains[offset + index]
        if total <= 0:
            total, first = 0, index + 1
        elif total > best[0]:
            best = total, first, index + 1
    return best


def _with_source(first: int, end: int, shift: int, size: int) -> tuple[int, int]:
    """Widen a span to take in where its contents come from."""
    return max(0, min(first, first - shift)), min(size, max(end, end - shift))


def _shift(cells: Cells, by: int) -> None:
    """Move along the first axis, in place. Terminals differ on what fills the gap."""
    if by > 0:
        cells[by:] = cells[:-by]
        cells[:by] = UNKNOWN
    else:
        cells[:by] = cells[-by:]
        cells[by:] = UNKNOWN
