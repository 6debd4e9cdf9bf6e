"""From a cave in cells and units to a map in tiles."""
