"""Pikmin 2's parameter files, read from the user's own folder."""
