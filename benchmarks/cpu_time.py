"""Timing in CPU seconds, with rivals taking turns so that a busy machine slows them alike."""

import statistics
import time
from collections.abc import Callable

ROUNDS = 5
ROUND_SECONDS = 0.1


def seconds_each(*works: Callable[[int], object]) -> list[float]:
    """Return the median time of one call of each. A call is given its number, for use as a seed."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(ROUNDS):
        for work, taken in zip(works, times, strict=True):
            calls, began = 0, time.process_time()
            while (spent := time.process_time() - began) < ROUND_SECONDS:
                for _ in range(1 + calls // 4):  # Reading the clock takes time too.
                    work(calls)
                    calls += 1
            taken.append(spent / calls)
    return [statistics.median(taken) for taken in times]
