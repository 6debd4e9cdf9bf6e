"""Puzzles on the play screen, and the lists that lead to them."""
