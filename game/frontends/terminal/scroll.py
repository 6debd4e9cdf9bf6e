"""When a map scrolls, have the terminal move what it already shows, and paint only the rest.

Screens say nothing of scrolling: it is found by comparing frames. A wrong guess could cost bytes but
never spoil the picture, because the painter goes on to mend whatever differs.
"""

from typing import Final, TypeAlias

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64
from numpy.typing import NDArray

from game.frontends.terminal.cells import UNKNOWN

Grid: TypeAlias = NDArray[np.int64]  # Cells, indexed [y, x].
Span: TypeAlias = tuple[i64, i64, i64]  # Its gain in cells mended, its first index, and its end.

_FEWEST_VOTES: Final = 8
_TABLE_BITS: Final = 12
_HASH_BITS: Final = 31
_HASH_MASK: Final = (1 << _HASH_BITS) - 1
_SLOT_SHIFT: Final = _HASH_BITS - _TABLE_BITS
_BASE: Final = 1000003
_BASE_TO_THE_7: Final = pow(_BASE, 7, 1 << _HASH_BITS)
_MOVE_BYTES: Final = 20  # About what it takes to scroll a band or slide a row.


def scroll(
    shown: vec[i64], wanted: vec[i64], width: i64, sideways: bool, cell_bytes: int
) -> tuple[str, vec[i64]]:
    """Return the sequences that bring `shown` closer to `wanted`, and what they leave of `shown`.

    `cell_bytes` is about what it takes to paint a changed cell.
    """
    dx, dy = _find_shift(shown, wanted, width)
    if (dx and not sideways) or not (dx or dy):
        return "", shown
    before, after = (
        np.array(memoryview(shown)).reshape(-1, width),
        np.array(memoryview(wanted)).reshape(-1, width),
    )
    price = _MOVE_BYTES // cell_bytes
    codes = _scroll_rows(before, after, dx, dy, price) if dy else ""
    codes += _slide_rows(before, after, dx, price) if dx else ""
    return codes, vec[i64](before.reshape(-1))


def _find_shift(shown: vec[i64], wanted: vec[i64], width: i64) -> tuple[int, int]:
    """Patches that are in both frames, but have moved, vote for how far."""
    height = len(shown) // width
    if height < 2 or width < 8:
        return 0, 0
    before, after = _patches(shown, width), _patches(wanted, width)
    table = vec[i32]([0] * (1 << _TABLE_BITS))  # A patch that loses its slot only loses its vote.
    for place in range(len(before)):
        if before[place] != after[place]:
            table[before[place] >> _SLOT_SHIFT] = int(place)
    votes = vec[i32]([0] * (4 * width * height))  # By shift, from the farthest up and to the left.
    winner: i64 = 0
    for now in range(len(after)):
        if before[now] != after[now]:
            was: i64 = int(table[after[now] >> _SLOT_SHIFT])
            if before[was] == after[now]:
                shift = (now // width - was // width + height) * 2 * width + now % width - was % width + width
                votes[shift] += 1
                if votes[shift] > votes[winner] or (votes[shift] == votes[winner] and shift < winner):
                    winner = shift
    if votes[winner] < _FEWEST_VOTES:
        return 0, 0
    return winner % (2 * width) - width, winner // (2 * width) - height


def _patches(cells: vec[i64], width: i64) -> vec[i64]:
    """Return a hash of the 8 x 2 patch at each cell, row by row. Each comes from the one to its left."""
    columns = vec[i64]([0] * (len(cells) - width))
    hashes = vec[i64]([0] * (len(columns) - 7))
    rolling: i64 = 0
    for place in range(len(columns)):
        # Products stay under 63 bits, so that compiled and interpreted code agree.
        pair = cells[place] + (cells[place + width] >> 1)
        column = ((pair & _HASH_MASK) * 998244353 + (pair >> _HASH_BITS) * 100000007) >> 8 & _HASH_MASK
        columns[place] = column
        rolling = (rolling * _BASE + column) & _HASH_MASK
        if place >= 7:
            hashes[place - 7] = rolling
            rolling = (rolling - columns[place - 7] * _BASE_TO_THE_7) & _HASH_MASK
    return hashes


def _scroll_rows(shown: Grid, wanted: Grid, dx: int, dy: int, price: int) -> str:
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


def _slide_rows(shown: Grid, wanted: Grid, dx: int, price: int) -> str:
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


def _best_slides(shown: Grid, wanted: Grid, dx: int) -> list[Span]:
    slid = shown.copy()
    _shift(slid.T, dx)
    gains = vec[i64](_gains(shown, slid, wanted).reshape(-1))
    width: i64 = shown.shape[1]
    return [_best_span(gains, y * width, width) for y in range(len(shown))]


def _gains(before: Grid, after: Grid, wanted: Grid) -> Grid:
    """Return 1 for each cell that a move would mend, and -1 for each that it would spoil."""
    gains: Grid = np.subtract(after == wanted, before == wanted, dtype=np.int64)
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


def _shift(cells: Grid, by: int) -> None:
    """Move along the first axis, in place. Terminals differ on what fills the gap."""
    if by > 0:
        cells[by:] = cells[:-by]
        cells[:by] = UNKNOWN
    else:
        cells[:by] = cells[-by:]
        cells[by:] = UNKNOWN
