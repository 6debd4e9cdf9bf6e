"""Hollowstep: a roguelike where you can read the monsters' minds."""

from game.core import compiled as _compiled

_compiled.use_compiled()  # Before anything imports a module that has a compiled form.
