"""Histograms and heat maps in text."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from math import ceil, floor
from shutil import get_terminal_size
from typing import Final

import numpy as np

from game.lab.measures.heat import Heat
from game.lab.stats.tally import Spread

_MOST_BINS: Final = 12
_EIGHTHS: Final = " ▏▎▍▌▋▊▉"
_SHADES: Final = " .:-=+*#%@"


def line_length() -> int:
    return min(get_terminal_size().columns, 100)


def histograms(spreads: list[Spread], plain: bool) -> Iterator[str]:
    """Yield the rows of histograms side by side, on one scale and with the same bins."""
    values = {value for spread in spreads for value in spread.counts}
    if len(values) < 2:
        return
    whole = all(isinstance(value, int) for value in values)
    unit = 1 if whole else 100  # Values have two places at most, so bins can be counted in whole numbers.
    least, most = round(min(values) * unit), round(max(values) * unit)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if most // step - least // step < _MOST_BINS)
    shares: list[Counter[int]] = [Counter() for _ in spreads]
    for bins, spread in zip(shares, spreads, strict=True):
        for value, seeds in spread.counts.items():
            bins[round(value * unit) // step] += seeds

    def label(low: int) -> str:
        if not whole:
            return f"{low / unit:.2f}..{(low + step - 1) / unit:.2f}"
        return str(low) if step == 1 else f"{low}..{low + step - 1}"

    labels = {index: label(index * step) for index in range(least // step, most // step + 1)}
    margin = max(8, *map(len, labels.values()))
    length = max(5, (line_length() - margin - 3) // len(spreads) - 9)
    totals = [max(spread.total, 1) for spread in spreads]
    tallest = max(max(bins.values(), default=0) / total for bins, total in zip(shares, totals, strict=True))
    for index, text in labels.items():
        parts = [bins[index] / total for bins, total in zip(shares, totals, strict=True)]
        bars = (f" {part:6.1%} {_bar(part / tallest * length, plain):<{length}} " for part in parts)
        yield f"  {text:>{margin}}{''.join(bars)}".rstrip()


def _bar(cells: float, plain: bool) -> str:
    """Anything above nothing shows."""
    if plain:
        return "#" * ceil(cells)
    full, eighths = divmod(ceil(cells * 8), 8)
    return "█" * full + _EIGHTHS[eighths].strip()


def heat_map(heat: Heat, mark_anchor: bool) -> Iterator[str]:
    """Yield the map with two columns to a tile, or to a square of tiles where it would be too wide."""
    shares, (anchor_x, anchor_y) = heat.shares(), heat.anchor
    if mark_anchor:  # A few caves reach very far, and would leave the rest a speck.
        ys, xs = np.nonzero(shares >= 0.02)
        shares = shares[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
        anchor_x, anchor_y = anchor_x - int(xs.min()), anchor_y - int(ys.min())
    columns = max(get_terminal_size().columns, 20)
    across = ceil(shares.shape[1] / columns)
    wide = 2 if 2 * shares.shape[1] <= columns else 1
    down = 1 if wide == 2 else 2 * across
    for top in range(0, len(shares), down):
        means = [shares[top : top + down, x : x + across].mean() for x in range(0, shares.shape[1], across)]
        row = [_SHADES[floor(mean * (len(_SHADES) - 1) + 0.5)] * wide for mean in means]
        if mark_anchor and top <= anchor_y < top + down:
            row[anchor_x // across] = "S".ljust(wide, _SHADES[-1])
        yield "".join(row).rstrip()
    scale = f"; a character is {across}x{down} tiles" if wide == 1 else ""
    yield f"never [{_SHADES}] always{scale}"
