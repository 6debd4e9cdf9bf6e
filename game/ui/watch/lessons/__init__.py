"""Two methods side by side, for teaching."""
