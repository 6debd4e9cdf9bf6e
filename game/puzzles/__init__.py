"""Puzzles: the bundled ones, a user's own, and those made from a seed."""
