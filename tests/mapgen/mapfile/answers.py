from game.mapgen.mapfile.doubt import Hints
from game.mapgen.mapfile.ends import marked_ends
from game.mapgen.mapfile.solving import solve


def answer(data, moves="4", **hints):
    """Return what `solve` finds in a file of this text or these bytes."""
    if isinstance(data, str):
        data = data.encode()
    return solve(data, "map", Hints(**hints), marked_ends, moves)


def solved(text, **hints):
    found = answer(text, **hints)
    return found.read.grid.redrawn(found.read.characters(found.route.tiles))
