"""Layouts from what someone else's generator made."""
