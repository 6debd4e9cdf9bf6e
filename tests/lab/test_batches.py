import multiprocessing
import os
import time
from itertools import count, islice

import pytest

from game.core.errors import InputError
from game.lab.parallel.batches import LEAD, MAX_BATCH, map_batches, map_seeds
from game.lab.parallel.workers import local_workers


@pytest.mark.parametrize("jobs", [1, 3])
def test_results_keep_the_order_of_the_seeds(jobs):
    seeds = [*range(30_000, 0, -1), 7, 7]
    assert list(map_seeds(hex, seeds, jobs)) == list(map(hex, seeds))
    assert list(map_seeds(hex, [], jobs)) == []


def test_endless_seeds_are_drawn_as_needed_and_closing_ends_the_workers():
    seeds = count()
    results = map_seeds(abs, seeds, 2)
    assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    results.close()
    assert next(seeds) <= 2 * LEAD * MAX_BATCH and not multiprocessing.active_children()


def test_slow_seeds_go_one_at_a_time():
    batches = map_batches(lambda batch: time.sleep(0.11), range(3), local_workers(1))
    assert [batch for batch, _ in batches] == [[0], [1], [2]]


def test_an_error_comes_in_its_turn():
    results = map_seeds(chr, [65, -1], 2)
    assert next(results) == "A"
    with pytest.raises(ValueError, match="chr"):
        next(results)


def test_a_worker_that_dies_is_an_error_and_not_a_hang():
    with pytest.raises(InputError, match="worker process was killed"):
        list(map_seeds(os._exit, [0, 0], 2))
