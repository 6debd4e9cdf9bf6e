"""Rooms and roads, by recursive division."""
