"""What the commands print, and how they show progress."""
