"""The rules that a hero carries."""
