"""A computer player. It gives the player's commands, and knows only what the screen would show."""
