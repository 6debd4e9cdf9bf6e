"""Hollowstep: a roguelike where you can read the monsters' minds.

What this module exports is the public API; everything else in the package is internal.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from game.core import compiled as _compiled

_compiled.use_compiled()  # Before anything imports a module that has a compiled form.

# Each is imported on first use, so that a command does not wait for what it has no need of.
_HOMES = {
    "generate": "game.api.maps",
    "read_map": "game.api.maps",
    "flood": "game.api.boards",
    "flee": "game.api.boards",
    "picture": "game.api.boards",
    "next_step": "game.api.boards",
    "shortest_route": "game.api.boards",
    "search": "game.api.lab",
    "check": "game.api.lab",
    "stats": "game.api.lab",
    "diff": "game.api.lab",
    "Failure": "game.lab.check.audit",
    "Difference": "game.lab.diff",
    "Thing": "game.mapgen.layout",
    "start": "game.api.running",
    "Run": "game.api.running",
    "Command": "game.engine.state.commands",
    "Match": "game.lab.search",
    "Board": "game.api.boards",
    "Layout": "game.mapgen.layout",
    "Route": "game.boards.route",
    "InputError": "game.core.errors",
    "UNREACHED": "game.boards.flood",
}
__all__ = [
    "UNREACHED",
    "Board",
    "Command",
    "Difference",
    "Failure",
    "InputError",
    "Layout",
    "Match",
    "Route",
    "Run",
    "Thing",
    "check",
    "diff",
    "flee",
    "flood",
    "generate",
    "next_step",
    "picture",
    "read_map",
    "search",
    "shortest_route",
    "start",
    "stats",
]

if TYPE_CHECKING:
    from game.api.boards import Board, flee, flood, next_step, picture, shortest_route
    from game.api.lab import check, diff, search, stats
    from game.api.maps import generate, read_map
    from game.api.running import Run, start
    from game.boards.flood import UNREACHED
    from game.boards.route import Route
    from game.core.errors import InputError
    from game.engine.state.commands import Command
    from game.lab.check.audit import Failure
    from game.lab.diff import Difference
    from game.lab.search import Match
    from game.mapgen.layout import Layout, Thing
else:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'game' has no attribute {name!r}")
        return globals().setdefault(name, getattr(_import_module(_HOMES[name]), name))

    def __dir__():
        return __all__
