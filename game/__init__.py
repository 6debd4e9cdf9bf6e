"""Hollowstep: a roguelike where you can read the monsters' minds."""
