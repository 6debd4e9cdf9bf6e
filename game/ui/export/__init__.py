"""Slides written to a file: a GIF, a PNG, or one web page."""
