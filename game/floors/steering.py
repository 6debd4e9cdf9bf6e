"""How steerable a floor is: how often one line of cost sends a walker into a hazard that it was avoiding."""

from game.boards.flood import flood
from game.boards.step import descent
from game.engine.state.costs import HANDS
from game.engine.state.land import Land, positions
from game.floors.forks import narrows

WARNING = 10  # Steps between the walker and the hero when they meet.
LINE_COST = 40
MEETINGS = 24


def steerable(land: Land) -> int:
    """Return the percentage of meetings, spread evenly over the floor, that can be steered so."""
    across, down = narrows(~land.mask("solid"))
    stands = positions((land.costs(HANDS) == 1) & ~land.mask("dangerous"))
    outcomes: list[bool] = []
    for index, hero in enumerate(stands[:: max(1, len(stands) // MEETINGS)]):
        board = flood(land.ground(HANDS), {hero: 0})
        if starts := positions(board.values == WARNING):
            start = starts[index % len(starts)]
            gaps = [at for at in descent(board, start)[1:] if (across | down)[at[1], at[0]] and at != hero]
            boards = (flood(land.burdened(HANDS, ((at, LINE_COST),)), {hero: 0}) for at in gaps)
            outcomes.append(any(land.kind(at).dangerous for each in boards for at in descent(each, start)))
    return 100 * sum(outcomes) // max(1, len(outcomes))
