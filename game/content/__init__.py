"""Editions and mods: TOML that names mechanics and gives them numbers, read and checked."""
