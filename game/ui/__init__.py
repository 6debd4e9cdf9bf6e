"""Screens that draw into a tcod Console and take neutral input."""
