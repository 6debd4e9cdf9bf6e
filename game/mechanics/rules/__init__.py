"""The rules of a run, which an edition lists."""
