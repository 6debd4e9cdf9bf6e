"""How monsters sense, want and act. None holds a path: each reads one board and takes one step."""
