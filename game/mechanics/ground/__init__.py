"""What terrain does, and the tasks that are set on it."""
