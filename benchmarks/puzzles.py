"""How long a seed's puzzle takes to make, and how fast the solver goes: `python -m benchmarks.puzzles`."""

import time

from game.bots.solver import Search
from game.puzzles.bundled import bundled_puzzles
from game.puzzles.endless import attempts

SEEDS = 200

times = []
for seed in range(SEEDS):
    began = time.process_time()
    list(attempts(seed))
    times.append(time.process_time() - began)
times.sort()
print(f"a puzzle from each of {SEEDS} seeds: median {times[SEEDS // 2]:.2f} s, longest {times[-1]:.2f} s")

puzzles = [listed.open() for listed in bundled_puzzles().values()]
searches, began = [Search(puzzle.start, puzzle.goal) for puzzle in puzzles], time.process_time()
for search in searches:
    search.finish()
seconds, tried = time.process_time() - began, sum(search.tried for search in searches)
print(f"the pars of {len(puzzles)} puzzles: {seconds:.0f} s, at {tried / seconds:,.0f} positions a second")
