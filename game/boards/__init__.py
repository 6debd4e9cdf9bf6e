"""Distance boards: the flood, the next step and whole routes."""
