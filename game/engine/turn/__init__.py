"""The functions that change the world. `advance` is the way in."""
