"""The world as data, and the turn that advances it."""
