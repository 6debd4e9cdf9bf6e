"""Caves assembled from pieces that meet at connectors. `generator.py` is the way in."""
