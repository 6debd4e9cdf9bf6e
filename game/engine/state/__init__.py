"""The world as data, and the kinds of mechanic that act on it."""
