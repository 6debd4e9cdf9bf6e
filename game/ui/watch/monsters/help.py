"""The help page of the watch screen."""

from game.ui.widgets import Line, wrapped

_IDEA = (
    "No monster holds a path. Its mood names a board, or Dijkstra map: the cost of walking from each tile to "
    "the nearest goal. It steps to the lowest free neighbour. An arrow is its next step, and red is a blow."
)

_KEYS = (
    ("Space  - +", "play or pause; slower, faster"),
    (", .  < >", "one turn back or on; ten turns back or on"),
    ("r", "start again"),
    ("arrows hjkl", "pan, and farther with Shift; the wheel pans too"),
    ("c  z", "follow again whoever is chosen; change the size of tiles"),
    ("m M  click", "choose a monster; a click on bare ground unchooses it"),
    ("Tab", "choose a reader of the next board"),
    ("v", "the board as heat, numbers or arrows; worn ground; or plain"),
    ("f", "flood the board again, ring by ring; , and . then step rings"),
    ("t  a  o", "trails; the ways ahead; the route finder's way"),
    ("w  [ ]", "a stop of an errand or term of a sum; weight or flee factor"),
    ("x  d", "drop a wall across its way; drop a predator near it"),
)
_FILES = ("e  s", "edit the map; save this turn as a scene")
_FILES_AND_PICTURES = ("e  s  p", f"{_FILES[1]}; export a picture")

NINE_VALUES = (
    "In a monster's nine values, [7] is the step chosen, [!0] is the tile that it strikes, (7) is taken by "
    "another body, # is not a legal step and - has no value. A number too long for its tile is left out."
)


def help_lines(width: int, pictures: bool = True) -> list[Line]:
    offered = (*_KEYS, _FILES_AND_PICTURES if pictures else _FILES)
    keys: list[Line] = [[(f"{key:<13}", "accent"), (meaning, "text")] for key, meaning in offered]
    return [*wrapped(_IDEA, width), [], *keys, [], *wrapped(NINE_VALUES, width, "dim")]
