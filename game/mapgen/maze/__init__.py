"""The wall-extension maze."""
