"""Saves, replays, scores and settings."""
