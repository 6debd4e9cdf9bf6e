"""Tools for making the project: its compiled core and its pictures."""
