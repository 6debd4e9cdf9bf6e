"""The screen for looking through seeds."""
