"""What monsters want, do and are."""
