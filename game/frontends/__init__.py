"""The terminal and the window: each presents a Console and gives back input."""
