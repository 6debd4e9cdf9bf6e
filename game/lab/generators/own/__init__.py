"""A user's own generator: a Python function, a program, or a file of maps. Each answers a seed with JSON."""
