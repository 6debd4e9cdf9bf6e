"""The game in a browser: what stands in there for the command line."""
